"""One table of a host's file. It gathers faults, so that a host hears of them all at once."""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pbm.api import Setting
from pbm.api._reading import either, shown
from pbm.config.faults import ConfigError, nearest
from pbm.config.toml import as_strict_toml, decode, read_bytes

T = TypeVar("T")
D = TypeVar("D")


class Section:
    def __init__(
        self, path: Path, typed: Mapping[str, Any], where: str = "", faults: list[str] | None = None
    ) -> None:
        self.path, self.where = path, where
        self.faults = [] if faults is None else faults
        self.values: dict[str, Any] = {}
        for spelling, value in typed.items():
            key = re.sub(r"[\s-]+", "_", spelling.strip().lower()).replace("e_mail", "email")
            if key in self.values:
                self.fault(key, "This key is given twice, in two spellings. Remove one.")
            self.values[key] = value

    def inner(self, typed: Mapping[str, Any], where: str) -> "Section":
        return Section(self.path, typed, where, self.faults)

    def fault(self, key: str, message: str) -> None:
        key = key if key.isprintable() and len(key) < 60 else shown(key)
        self.faults.append(f"{self.path}: {key}{self.where}: {message}")

    def stop_if_faulty(self) -> None:
        if self.faults:
            raise ConfigError(self.faults)

    def has(self, key: str) -> bool:
        """A value left blank is as good as left out."""
        return key in self.values and self.values[key] != ""

    def get(self, key: str, read: Callable[[Any], T], default: D) -> T | D:
        """`default` if the key is left out, and also after a fault."""
        try:
            return read(self.values[key]) if self.has(key) else default
        except ValueError as error:
            self.fault(key, str(error))
            return default

    def need(self, key: str, read: Callable[[Any], T], example: str, default: D) -> T | D:
        if not self.has(key):
            self.fault(key, f"This is missing. Add a line such as: {key} = {example}")
        return self.get(key, read, default)

    def as_path(self, value: object) -> Path:
        if not isinstance(value, str) or not value.isprintable():
            raise ValueError("Write the name of a file or folder, in quotes.")
        try:
            return self.path.parent / Path(value.strip()).expanduser()
        except RuntimeError:
            raise ValueError("There is no such home folder. Write the path in full.") from None

    def file_of(self, setting: Setting) -> Path:
        if not self.has(setting.key):
            return Path(setting.default)
        value = self.values[setting.key]
        word = str(value).strip().lower()
        if word in setting.built_in:
            return setting.built_in[word]
        path = self.as_path(value)
        if setting.built_in and not (path.suffix or path.exists()):
            words = ", ".join(map(shown, setting.built_in))
            raise ValueError(f"{shown(value)} won't do. Write {words} or the path of a file.")
        return path

    def settings(self, declared: Sequence[Setting]) -> dict[str, Any]:
        """A ruleset's own keys, as they will come back from the store."""
        values = dict.fromkeys(setting.key for setting in declared)
        for setting in declared:
            given, source = self.has(setting.key), ""
            value = self.values[setting.key] if given else setting.default
            try:
                if value is not None and setting.file:
                    file = self.file_of(setting)
                    source = f"{file}: "
                    values[setting.key] = _from_file(setting, read_bytes(file))
                elif value is not None:
                    values[setting.key] = setting.read(value)
            except ValueError as error:
                self.fault(setting.key, f"{source}{error}")
        return dict(json.loads(json.dumps(values)))

    def adopt(self, other: "Section", keys: Collection[str]) -> None:
        """Take keys that can only be meant for this table. TOML files every line under the last
        heading, so a key added at the end of a file lands in the wrong one."""
        for key in [key for key in other.values if key in keys]:
            value = other.values.pop(key)
            if self.values.setdefault(key, value) != value:
                other.fault(key, "This key is also set elsewhere in the file. Keep one.")

    def allow(self, keys: Collection[str], elsewhere: Collection[str] = ()) -> None:
        for key in [key for key in self.values if key not in keys]:
            if near := nearest(key, [*keys, *elsewhere]):
                self.fault(key, f"There is no such key. Did you mean {near}?")
            else:
                self.fault(key, f"There is no such key. Remove it, or use {either(keys)}.")


@lru_cache(maxsize=32)
def _from_file(setting: Setting, content: bytes) -> Any:
    """Many games share a data file, which takes far longer to parse than their own."""
    text = decode(content)
    try:
        return setting.read(text)
    except ValueError:
        if not str(setting.default).endswith(".toml"):
            raise
    return setting.read(as_strict_toml(text))  # so it may be typed as loosely as a game's file


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
