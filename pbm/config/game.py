"""games/ID.toml: one game."""

import os
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from math import ceil
from pathlib import Path
from typing import Any

from pbm import rulesets
from pbm.api import Ruleset, SettingError, as_duration, as_whole
from pbm.api._names import fold
from pbm.api._reading import one_of, shown
from pbm.config import roster
from pbm.config.faults import ConfigError
from pbm.config.install import Config
from pbm.config.people import Contact, as_contacts, one_line
from pbm.config.roster import Player, player_sections, read_players
from pbm.config.section import Section
from pbm.config.sheet import sheet_sections
from pbm.config.times import as_dates, as_moment, as_time
from pbm.config.toml import read_toml
from pbm.config.zones import parse_zone

KEYS = (
    "title", "rules", "starts", "timezone", "deadline", "digest_time", "delivery", "registration",
    "skip", "players", "players_file", "max_players", "prod_after", "spectators", "season",
)  # fmt: skip
DEFAULT_RULES = "curse"
DEFAULT_ZONE = "America/Chicago"
_OPENNESS = one_of(("open", "closed"), {"close": "closed"})
_PERSONAL = ("timezone", "delivery", "digest_time", "skip")  # could be meant for one player


@dataclass(frozen=True)
class GameFile:
    id: str
    title: str
    rules: str
    starts: datetime  # in UTC
    timezone: str
    deadline: time
    digest_time: time
    delivery: str
    registration: str
    skip: tuple[date, ...]  # no deadline falls on these
    players: tuple[Player, ...]
    settings: dict[str, Any]
    referee: Contact | None
    max_players: int | None
    prod_after: int | None  # seconds
    spectators: tuple[str, ...]  # their addresses, or ("open",)
    season: str | None


def game_paths(config: Config) -> dict[str, Path]:
    """Misnamed files, such as Notepad's x.toml.txt, are listed too, so that the host is told."""
    try:
        names = sorted(os.listdir(config.games_dir))  # noqa: PTH208 (faster than iterdir)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise ConfigError(
            f"{config.games_dir}: The folder can't be read ({error.strerror}). "
            "Check that it is a folder, and its permissions."
        ) from None
    return {
        name.removesuffix(".toml"): config.games_dir / name
        for name in names
        if name.lower().endswith((".toml", ".toml.txt")) and name[0] not in ".#~"
    }


def game_id(path: Path) -> str:
    """An id stands in subjects, List-Ids, file names and orders."""
    if not re.fullmatch(r"(?=.{6,37}\Z)[a-z0-9]+(?:[_-][a-z0-9]+)*\.toml", path.name):
        stem = re.sub(r"(?i)\.toml(\.txt)?$", "", path.name)
        better = "-".join(re.findall("[a-z0-9]+", fold(stem)))[:32].strip("-") or "echoes"
        raise ConfigError(
            f"{path}: The file's name is the game's id: up to 32 small letters, digits and "
            f"hyphens, then .toml. Name it {better}.toml."
        )
    return path.stem


def load_game(path: Path, config: Config, content: bytes | None = None) -> GameFile:
    id = game_id(path)
    top = Section(path, read_toml(path, content))
    sections = player_sections(top)
    for section in sections:
        top.adopt(section, ["rules"])
    top.values["rules"] = top.values.get("rules") or DEFAULT_RULES
    if not (name := top.get("rules", as_rules, None)):
        raise ConfigError(top.faults)  # without its ruleset, the rest can't be judged
    rules = rulesets.load(name)
    _sort_keys(top, sections, rules)
    sections += top.get("players_file", lambda v: sheet_sections(top, top.as_path(v)), [])
    listed = bool(sections) or top.has("players_file")
    most = top.get("max_players", as_whole(rules.players[0], 10_000), None)
    if most and len(sections) > most:
        top.fault("max_players", f"{len(sections)} players are listed. Raise it, or list fewer.")

    known = len(top.faults)
    settings = top.settings([each for each in rules.settings if each.key != rules.referee])
    registration = top.get("registration", _OPENNESS, "closed" if listed else "open")
    characters = None
    if len(top.faults) == known:
        sizes = (rules.tailored(settings) if registration == "open" else rules).players
        seats = sizes[-1] if registration == "open" else largest_table(sizes, len(sections))
        seats = min(seats, most or seats)
        characters = _review(top, rules, settings, seats)
    players = read_players(sections, rules, characters, config)
    zone = top.get("timezone", parse_zone, DEFAULT_ZONE)
    never = datetime.max.replace(tzinfo=UTC)
    game = GameFile(
        id=id,
        title=top.need("title", _as_title, '"The Cave of Echoes"', ""),
        rules=name,
        starts=top.need("starts", lambda v: as_moment(v, zone), '"2027-01-07 23:00"', never),
        timezone=zone,
        deadline=top.get("deadline", as_time, time(23)),
        digest_time=top.get("digest_time", as_time, time(18)),
        delivery=top.get("delivery", one_of(("instant", "hourly", "daily")), "instant"),
        registration=registration,
        skip=top.get("skip", as_dates, ()),
        players=players,
        settings=settings,
        referee=_referee(top, rules.referee, players, config) if rules.referee else None,
        max_players=most,
        prod_after=top.get("prod_after", as_duration, None),
        spectators=top.get("spectators", _as_spectators, ()),
        season=top.get("season", _as_season, None),
    )
    top.stop_if_faulty()
    return game


def named_files(path: Path, content: bytes) -> list[Path]:
    """The sign-up sheet and the rules' files that a game's file names, as far as it can be read."""
    try:
        top = Section(path, read_toml(path, content))
    except ConfigError:
        return []
    sections = player_sections(top)
    for section in sections:
        top.adopt(section, ["rules"])
    rules = rulesets.load(top.get("rules", as_rules, DEFAULT_RULES))
    keys = ["players_file", *(setting.key for setting in rules.settings if setting.file)]
    for section in sections:
        top.adopt(section, keys)
    return [file for key in keys if (file := top.get(key, top.as_path, None))]


def as_rules(value: object) -> str:
    name = one_of(rulesets.available())(value)
    try:
        rulesets.load(name)
    except Exception as error:  # one broken plug-in must stop no other game
        raise ValueError(
            f"{shown(name)} can't be loaded ({error}). Install its package again."
        ) from None
    return name


def _sort_keys(top: Section, sections: list[Section], rules: Ruleset[Any, Any]) -> None:
    keys = [*KEYS, *(setting.key for setting in rules.settings), *filter(None, [rules.referee])]
    own = [*roster.KEYS, *(setting.key for setting in rules.player_settings)]
    for section in sections:
        for key in [key for key in _PERSONAL if key in section.values and key not in own]:
            del section.values[key]
            section.fault(
                key, "This is set for the whole game. Move it above the first [[players]]."
            )
        top.adopt(section, {*keys} - {*own, "players"})
        section.allow(own, keys)
    for key in [key for key in top.values if key in own and key not in keys]:
        del top.values[key]
        top.fault(key, "This is a player's key. Put it under a [[players]] heading.")
    top.allow(keys)


def largest_table(sizes: range, players: int) -> int:
    """Once this many have been split into tables, or enough more have come for one."""
    tables = ceil(players / sizes[-1]) or 1
    return max(ceil(players / tables), sizes[0])


def _review(
    top: Section, rules: Ruleset[Any, Any], settings: dict[str, Any], seats: int
) -> list[str] | None:
    """The game's characters, if its settings hold together."""
    try:
        rules.review(settings, seats)
        characters = list(rules.characters(settings))
    except SettingError as error:
        top.fault(error.key or "rules", str(error))
        return None
    if 0 < len(characters) < seats:
        files = (each.key for each in rules.settings if each.file and top.has(each.key))
        top.fault(
            next(files, "players"),
            f"There are {len(characters)} characters for as many as {seats} seats. "
            'Add characters, or list fewer players with registration = "closed".',
        )
    return characters


def _referee(top: Section, key: str, players: tuple[Player, ...], config: Config) -> Contact | None:
    if config.hosts and not top.has(key):
        referee: Contact | None = config.hosts[0]
    else:
        referee = top.need(key, config.as_outsider, '"Zed <zed@example.org>"', None)
    if referee is None:
        return None
    who = "The referee" if top.has(key) else "With this key left out the first host referees, and"
    for player in players:
        if {*player.addresses} & {*referee.addresses}:
            top.fault(key, f"{who} can't also play as {player.name}. Name somebody else here.")
        elif referee.name and fold(referee.name) in map(fold, (player.name, *player.nicknames)):
            top.fault(key, f"{who} can't share the name {referee.name} with a player. Change one.")
    return Contact(referee.name or "The Game Master", referee.addresses)


def _as_title(value: object) -> str:
    title = one_line(value)
    if not 0 < len(title) <= 100:
        raise ValueError("A title stands in subjects. Write one of up to 100 characters.")
    return title


def _as_spectators(value: object) -> tuple[str, ...]:
    if isinstance(value, str) and "@" not in value:
        return ("open",) if _OPENNESS(value) == "open" else ()
    return tuple(contact.addresses[0] for contact in as_contacts(value))


def _as_season(value: object) -> str:
    if not fold(season := one_line(value)) or len(season) > 60:
        raise ValueError('Write a name of up to 60 characters, such as "Winter 2027".')
    return season
