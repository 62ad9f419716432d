"""A ruleset's own keys in a game's file, and readers for values as people type them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Settings = Mapping[str, Any]

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_UNITS = {"weeks": 604800, "days": 86400, "hours": 3600, "hrs": 3600, "minutes": 60, "mins": 60}
_AMOUNT = r"(\d{1,6}(?:\.\d+)?)\s*([a-z]+)[\s,]*(?:and\s+)?"


class SettingError(ValueError):
    """A value that won't do. The message says what is wrong and what to write instead."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


@dataclass(frozen=True)
class Setting:
    """`read` turns what the host wrote, or else `default`, into JSON, or raises SettingError.

    With no value and no default the setting is None. If `file` is set, the host writes a path and
    `read` gets that file's text; `default` is then the Path of the built-in file.
    """

    key: str
    read: Callable[[Any], Any]
    help: str
    default: Any = None
    file: bool = False
    built_in: Mapping[str, Path] = field(default_factory=dict, hash=False)
    """Files that the host may name by a word, in place of a path."""
    example: str = ""
    """The TOML that `pbm new` shows in a comment, if the default would not do."""


def as_flag(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise SettingError(f"{value!r} is neither true nor false. Write true or false.")
    return word in ("true", "yes", "on", "1")


def as_whole(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        text = str(value).strip().removesuffix(".0")
        if not (text.isdecimal() and len(text) < 19 and least <= int(text) <= most):
            raise SettingError(f"{value!r} won't do. Write a whole number from {least} to {most}.")
        return int(text)

    return read


def as_text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise SettingError(f"{value!r} won't do. Write some words in quotes.")
    return " ".join(value.split())


def as_texts(value: object) -> list[str]:
    """A list of texts, or one text with commas between them."""
    items = re.split("[,;]", value) if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        raise SettingError(f'{value!r} is not a list. Write it like ["one", "two"].')
    return [as_text(item) for item in items if str(item).strip()]


def as_duration(value: object) -> int:
    """Seconds, from "24h", "2 days" or "1h 30m"."""
    text = str(value).strip().lower()
    fix = 'Write a length with its unit, such as "24h", "90m" or "2d".'
    if len(text) > 60 or not re.fullmatch(f"(?:{_AMOUNT})+", text):
        raise SettingError(f"{value!r} is not a length of time. {fix}")
    total = 0.0
    for amount, unit in re.findall(_AMOUNT, text):
        seconds = next((size for name, size in _UNITS.items() if name.startswith(unit)), None)
        if seconds is None:
            raise SettingError(f"{unit!r} is not a unit of time here. {fix}")
        total += float(amount) * seconds
    if not 60 <= total <= 366 * 86400:
        raise SettingError(f"{value!r} is not between a minute and a year. {fix}")
    return round(total)


def as_weekdays(value: object) -> list[int]:
    """Days of the week, Monday being 0, from "Sun", "Sunday" or "Sundays"."""
    fix = 'Write days of the week, such as ["Sun", "Wed"].'
    days = set()
    for word in re.findall(r"[^\s/&.]+", " ".join(as_texts(value)).lower()):
        stem = word.removesuffix("s") if len(word) > 3 else word
        fits = [n for n, day in enumerate(_WEEKDAYS) if len(stem) > 1 and day.startswith(stem)]
        if len(fits) != 1 and word != "and":
            raise SettingError(f"{word!r} is not a day of the week. {fix}")
        days.update(fits)
    if not days:
        raise SettingError(f"No day is named. {fix}")
    return sorted(days)
