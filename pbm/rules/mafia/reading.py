"""Reading the words and tables that a host types."""

import re
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pbm.api import SettingError, as_text
from pbm.api._reading import one_of, under

_LONGEST_NAME = 40
_LONGEST_TEXT = 2000


def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))


def as_name(value: object) -> str:
    name = as_text(value)
    if len(name) > _LONGEST_NAME or not any(map(str.isalpha, name)) or not name.isprintable():
        raise SettingError(f"{name[:60]!r} won't do. Write a name of 1 to {_LONGEST_NAME} letters.")
    return name


def without_the(name: str) -> str:
    return re.sub("(?i)^the ", "", name)


def as_prose(value: object) -> str:
    text = "" if value == "" else as_text(value)
    if len(text) > _LONGEST_TEXT:
        raise SettingError(f"This is over {_LONGEST_TEXT} characters. Shorten it.")
    return text


def as_table(readers: Mapping[str, Callable[[Any], Any]]) -> Callable[[object], dict[str, Any]]:
    """A table with some of these keys, in any letter case."""

    def read(value: object) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise SettingError("This must be a table. Write its keys under a [heading].")
        table: dict[str, Any] = {}
        for typed, each in value.items():
            try:
                key = one_of(readers)(typed)
            except SettingError as fault:
                raise SettingError(
                    f"The key {fault} If it belongs elsewhere, move it above this [heading]."
                ) from None
            if key in table:
                raise SettingError(f"{key} is given twice, in two spellings. Remove one.")
            table[key] = under(key, readers[key], each)
        return table

    return read
