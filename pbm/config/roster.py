"""The players that a game's file lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pbm.api import Names, Ruleset, as_texts
from pbm.api._names import fold
from pbm.api._reading import either, shown
from pbm.config.install import Config
from pbm.config.people import (
    Contact,
    as_contacts,
    clean_name,
    one_line,
)
from pbm.config.section import Section, as_list

KEYS = ("name", "email", "character", "nicknames")
_FORMS = (
    "Give each player a [[players]] heading with name and email below it, or write players = "
    '["Alice <alice@example.org>"].'
)


@dataclass(frozen=True)
class Player:
    name: str
    addresses: tuple[str, ...]
    character: str | None
    nicknames: tuple[str, ...]
    settings: dict[str, Any]


def player_sections(top: Section) -> list[Section]:
    tables: list[dict[str, Any]] = []
    for item in top.get("players", as_list, list[Any]()):
        try:
            if isinstance(item, dict):
                tables.append(item)
            elif isinstance(item, str):
                tables += ({"name": c.name, "email": c.addresses[0]} for c in as_contacts(item))
            else:
                top.fault("players", _FORMS)
        except ValueError as error:
            top.fault("players", str(error))
    sections = [top.inner(table, f" of player {n}") for n, table in enumerate(tables, 1)]
    for section in sections:
        if section.has("name"):
            section.where += f" ({shown(section.values['name'])[1:-1]})"
    return sections


def read_players(
    sections: Sequence[Section],
    rules: Ruleset[Any, Any],
    characters: Sequence[str] | None,
    config: Config,
) -> tuple[Player, ...]:
    """`characters` is None if a fault elsewhere has left them unknown."""
    players: list[Player] = []
    holders: dict[str, Section] = {}
    for section in sections:
        player = _read_player(section, rules, characters, config)
        players.append(player)
        claims = [("email", address, address) for address in player.addresses]
        for key, names in (
            ("name", [player.name]),
            ("character", [player.character]),
            ("nicknames", player.nicknames),
        ):
            claims += [(key, name, fold(name)) for name in names if name]
        for key, text, folded in claims:
            holder = holders.setdefault(folded, section)
            if holder is not section:
                other = holder.where.removeprefix(" of ")
                section.fault(key, f"{shown(text)} is taken by {other}. Change one of the two.")
            elif key != "email" and folded == fold(config.name):
                section.fault(key, f"{shown(text)} is the mailbox's own name. Choose another.")
    return tuple(players)


def _read_player(
    section: Section, rules: Ruleset[Any, Any], characters: Sequence[str] | None, config: Config
) -> Player:
    def as_character(value: object) -> str | None:
        if characters is None or fold(typed := one_line(value)) in ("", "random"):
            return None
        if not characters or not rules.picks_character:
            raise ValueError(f"Players don't pick characters in {rules.title}. Remove this line.")
        found = _index(tuple(characters)).find(typed)
        if found.key is None and found.suggestions:
            meant = either(map(shown, found.suggestions[:5]))
            raise ValueError(f"{shown(typed)} is not one character's name. Did you mean {meant}?")
        if found.key is None:
            raise ValueError(
                f"{shown(typed)} is not on this game's list. Choose one that is, such as "
                f"{shown(characters[0])}, or remove the line to have one drawn."
            )
        return found.key

    contact = section.need("email", config.as_outsider, '"alice@example.org"', Contact("", ()))
    if contact.name and not section.has("name"):
        section.values["name"] = contact.name
    return Player(
        name=section.need("name", clean_name, '"Alice"', ""),
        addresses=contact.addresses,
        character=section.get("character", as_character, None),
        nicknames=section.get("nicknames", _as_nicknames, ()),
        settings=section.settings(rules.player_settings),
    )


def _as_nicknames(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(clean_name, as_texts(value))))


@lru_cache(maxsize=16)
def _index(characters: tuple[str, ...]) -> Names:
    return Names({name: [name] for name in characters})
