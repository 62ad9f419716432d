"""A theme: a game's words, and nothing that bears on its play."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pbm.api import SettingError, as_text
from pbm.api._reading import plain
from pbm.rules.mafia.powers import ORDERED
from pbm.rules.mafia.reading import as_name, as_prose, as_table, without_the
from pbm.rules.mafia.roles import BUILT_IN, MAFIA, TOWN
from pbm.rules.mafia.wins import DRAW

Theme = Mapping[str, Any]

THEMES = {name: Path(__file__).parent / f"themes/{name}.toml" for name in ("mafia", "werewolf")}
TAKEN_WORDS = frozenset(
    """ADDRESS ANNOUNCE AWAY BAN CANCEL CHARACTER CHARACTERS DEADLINE DELIVERY EXPLAIN EXTEND FORGE
    GRAVEYARD HELP HISTORY JOIN LEAGUE LEAVE MY NO PAUSE POSTS PROD REDEAL REPLACE RESUME REVIVE
    ROLE ROLES RULES SAY SHOW SKIP SPECTATE STANDBY STATUS STOP STORY SUMMON TEAM THREAD TIME
    TIMEZONE TRANSFER UNBAN UNVOTE VOID VOLUNTEER VOTE VOTING WARN WHISPER YES""".split()  # noqa: SIM905
)
_MOMENTS = (
    "signup", "began", "day", "night", "eliminated", "killed", "quiet", "town_wins", "mafia_wins",
    "killer_wins", "draw",
)  # fmt: skip


def _as_verb(value: object) -> str:
    verb = as_text(value).upper()
    if not re.fullmatch("[A-Z]{2,20}", verb):
        raise SettingError(f"{verb[:60]!r} won't do. Write one word, of the letters A to Z.")
    if verb in TAKEN_WORDS:
        raise SettingError(f"{verb} begins another order. Choose another word.")
    return verb


def _as_side(value: object) -> str:
    return without_the(as_name(value))


def _as_lines(value: object) -> list[str]:
    return [as_prose(line) for line in (value if isinstance(value, list) else [value])] or [""]


def _as_characters(value: object) -> list[str]:
    if not isinstance(value, list):
        raise SettingError('Write a list, such as ["The Baker", "The Smith"].')
    names = [as_name(each) for each in value]
    _all_differ("characters", {f"number {n}": name for n, name in enumerate(names, 1)})
    return names


_KEYS = as_table(
    {
        "characters": _as_characters,
        "sides": as_table(dict.fromkeys((TOWN, MAFIA), _as_side)),
        "verbs": as_table(dict.fromkeys(ORDERED, _as_verb)),
        "story": as_table(dict.fromkeys(_MOMENTS, _as_lines)),
        "roles": as_table(dict.fromkeys(BUILT_IN, as_table({"name": as_name, "text": as_prose}))),
    }
)


def as_theme(text: str) -> dict[str, Any]:
    """What the file leaves out is as in the theme `mafia`."""
    own, usual = _parsed(text), _usual()
    if not own:  # more likely half saved than meant
        raise SettingError("The file sets nothing. Write some words in it, or delete this key.")
    theme = {key: usual[key] | own.get(key, {}) for key in ("sides", "verbs", "story")}
    theme["characters"] = own.get("characters", [])
    # A role that is renamed loses the usual text, which would tell of another world.
    theme["roles"] = {
        role: {"name": role, "text": ""} | own.get("roles", {}).get(role, words)
        for role, words in usual["roles"].items()
    }
    roles = {role: words["name"] for role, words in theme["roles"].items()}
    _all_differ("roles", roles)
    _all_differ("verbs", theme["verbs"])
    lone = {role: name for role, name in roles.items() if BUILT_IN[role].side not in (TOWN, MAFIA)}
    _all_differ("sides", theme["sides"] | lone | {DRAW: DRAW})
    return theme


@cache
def _usual() -> dict[str, Any]:
    return _parsed(THEMES["mafia"].read_text("utf-8"))


def _parsed(text: str) -> dict[str, Any]:
    try:
        return _KEYS(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SettingError(f"This is not TOML: {error}.") from None


def _all_differ(table: str, words: Mapping[str, str]) -> None:
    """The standard words go on working, so none may be given to something else either."""
    meanings = {plain(key): key for key in words}
    for key, word in words.items():
        if (other := meanings.setdefault(plain(word), key)) != key:
            raise SettingError(
                f"{table}: {word!r} would mean both {other} and {key}. Change one of them."
            )
