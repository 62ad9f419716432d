"""Reading a host's TOML data file, with faults that name the place and the fix."""

import tomllib
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any

from pbm.api import SettingError, _reading, as_text
from pbm.api._reading import either, shown, under

Read = Callable[[Any], Any]
Row = dict[str, Any]
Keys = Mapping[str, Read | tuple[Read, Any]]
"""Each key's reader; paired with a default if the key may be left out."""


def load(text: str, keys: Keys) -> Row:
    lines = text.replace("\xa0", " ").splitlines()
    try:
        table = tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as fault:
        raise SettingError(
            f"This is not TOML: {fault}. Look there for a missing comma or bracket, or for words "
            'that are not in straight "quotes".'
        ) from None
    return row(keys)(table)


def row(keys: Keys) -> Callable[[Any], Row]:
    def read(table: object) -> Row:
        if not isinstance(table, dict):
            raise SettingError(f"{table!r} is not a table. Write {{ {next(iter(keys))} = ... }}.")
        if unknown := [key for key in table if key not in keys]:
            raise SettingError(f"{unknown[0]!r} is not a key here. Use {either(map(shown, keys))}.")
        values = {}
        for key, spec in keys.items():
            if key in table:
                values[key] = under(key, spec[0] if isinstance(spec, tuple) else spec, table[key])
            elif isinstance(spec, tuple):
                values[key] = spec[1]
            else:
                raise SettingError(f"{key} is missing. Add {key} = ...")
        return values

    return read


def rows(keys: Keys) -> Read:
    def read(tables: object) -> list[Row]:
        if not isinstance(tables, list) or not tables:
            raise SettingError("Write a list of one or more tables, like [{ ... }, { ... }].")
        return [under(entry(n, table), row(keys), table) for n, table in enumerate(tables, 1)]

    return read


def named_rows(keys: Keys) -> Read:
    def read(tables: object) -> dict[str, Row]:
        if not isinstance(tables, dict):
            raise SettingError("Write a [heading], and under it lines like name = { ... }.")
        return {as_text(name): under(name, row(keys), table) for name, table in tables.items()}

    return read


def entry(number: int, table: object) -> str:
    """A list's entry as its writer would find it."""
    name = isinstance(table, dict) and (table.get("name") or table.get("text") or table.get("to"))
    return f"entry {number} ({name})" if name else f"entry {number}"


def one_of(options: Collection[str], where: str = "") -> Callable[[Any], str]:
    """`where` is the place that a fault names, with its colon."""
    read = _reading.one_of(options)
    return partial(under, where.removesuffix(": "), read) if where else read


def as_number(least: int, most: int) -> Read:
    """Like as_whole, for numbers that may be below zero."""

    def read(value: object) -> int:
        text = str(value).strip().replace("−", "-").removeprefix("+").removesuffix(".0")
        if text not in map(str, range(least, most + 1)):
            raise SettingError(f"{value!r} won't do. Write a whole number from {least} to {most}.")
        return int(text)

    return read


def as_name(value: object) -> str:
    """A name that players can type in an order."""
    name = as_text(value)
    plain = all(letter.isalnum() or letter in " '’-" for letter in name)
    if len(name) > 40 or not plain or {"and", "then"} & set(name.lower().split()):
        raise SettingError(
            f"{name!r} could not be typed in an order. Use up to 40 letters, digits, spaces, "
            'hyphens and apostrophes, without the words "and" and "then".'
        )
    return name


def distinct(names: Iterable[str], where: str) -> None:
    taken = set()
    for name in names:
        if _bare(name) in taken:
            raise SettingError(f"{where}: {name!r} is there twice. Rename or remove one.")
        taken.add(_bare(name))


def _bare(name: str) -> str:
    return " ".join(name.replace("’", "'").casefold().split())
