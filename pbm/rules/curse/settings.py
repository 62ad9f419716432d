"""The Curse's keys in a game's file."""

from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path

from pbm.api import (
    Names,
    Pace,
    Setting,
    SettingError,
    Settings,
    as_flag,
    as_texts,
)
from pbm.rules.curse.roles import SPECIAL
from pbm.rules.hidden.pace import PACE_KEYS, day_and_night


def as_characters(text: str) -> dict[str, list[str]]:
    """One name a line, under optional headings such as [Utgar] that name their general."""
    armies: dict[str, list[str]] = {}
    general, seen = "", set()
    for number, line in enumerate(text.splitlines(), 1):
        name = " ".join(line.split())
        if not name or name.startswith("#"):
            continue
        if name.startswith("[") and name.endswith("]"):
            general = name[1:-1].strip().title()
        elif "\t" in line.strip() or len(name) > 60 or not any(map(str.isalnum, name)):
            raise SettingError(f"Line {number} is not a name. Write one character on each line.")
        elif name.casefold() in seen:
            raise SettingError(f"{name!r} is there twice. Delete line {number}.")
        else:
            seen.add(name.casefold())
            armies.setdefault(general, []).append(name)
    return armies


def as_special_roles(value: object) -> list[str]:
    known = [role.name for role in SPECIAL]
    names = Names({name: [name] for name in known})
    chosen = set()
    for typed in as_texts(value):
        if (name := names.find(typed).key) is None:
            raise SettingError(f"{typed!r} is not a special role. Choose from {', '.join(known)}.")
        chosen.add(name)
    return [name for name in known if name in chosen]


COMMON = (
    *PACE_KEYS,
    Setting("allow_utgar", as_flag, "Whether Utgar's followers may be characters.", False),
    Setting(
        "characters",
        as_characters,
        "A file of characters, one a line, in place of Heroscape's.",
        Path(__file__).with_name("characters.txt"),
        file=True,
    ),
)
ADVANCED = (
    Setting(
        "special_roles",
        as_special_roles,
        "The special roles that may be dealt.",
        [role.name for role in SPECIAL],
    ),
    Setting(
        "announce_special_count",
        as_flag,
        "Whether players are told the number of special roles, not just its range.",
        False,
    ),
)
PLAYER = (Setting("moved", as_flag, "They agreed to move from another game: one fun vote.", False),)


def allowed_characters(settings: Settings) -> list[str]:
    return [
        name
        for general, names in settings["characters"].items()
        if general != "Utgar" or settings["allow_utgar"]
        for name in names
    ]


def paces_of(settings: Settings) -> Mapping[str, Pace]:
    paces = day_and_night(settings)
    return paces | {"revote": paces["night"], "awards": Pace(timedelta(hours=96))}
