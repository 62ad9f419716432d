"""The game that a demo plays, and who sits in it. No real address gets past here."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pbm import rulesets
from pbm.api._names import fold
from pbm.config import Config, ConfigError, Contact, GameFile, Player, load_game
from pbm.demo.folder import DOMAIN, HOST, MAILBOX, unwritten_config

VISITOR = Contact("Robin", (f"you@{DOMAIN}",))
_NAMES = (
    "Ada", "Bram", "Cleo", "Dov", "Edda", "Femi", "Gus", "Hana", "Ivo", "Juno", "Kit", "Lars",
    "Mina", "Nico", "Opal", "Pia", "Quill", "Rhea", "Sol", "Tomas", "Uma", "Vic", "Wren", "Yuri",
)  # fmt: skip


def _sample(rules: str, config: Config) -> GameFile:
    """An open game with the rules' own defaults, which starts tomorrow night."""
    starts = datetime.now(UTC).date() + timedelta(days=1)
    keys = {"title": rulesets.load(rules).title, "rules": rules, "starts": f"{starts} 23:00"}
    text = "\n".join(f"{key} = {json.dumps(value)}" for key, value in keys.items())
    return load_game(Path("demo.toml"), config, text.encode())


def cast(game: Path | str, hosts: Config | None, players: int | None, visitor: bool) -> GameFile:
    """`game` is a host's file, or the name of some rules. Everybody gets a made-up address, and
    bots are listed until `players` will sit.

    A visitor joins by mail if a newcomer may, and otherwise has the first seat listed.
    """
    config = unwritten_config(hosts)
    file = load_game(game, hosts or config) if isinstance(game, Path) else _sample(game, config)
    rules, listed = rulesets.load(file.rules).tailored(file.settings), list(file.players)
    sizes = rules.players
    if players is not None and players not in sizes:
        raise ConfigError(f"--players: {rules.title} seats {sizes[0]} to {sizes[-1]}.")
    if players is not None and players < len(listed):
        raise ConfigError(f"--players: The game's file lists {len(listed)}. Give at least that.")
    usual = sizes[0] if listed else min(max(sizes[0], rules.usual_table), sizes[-1])
    room = len(listed) < (players or sizes[-1])
    joins = visitor and room and file.registration == "open" and not rules.requires

    taken = [config.name, *rules.characters(file.settings), *(p.character or "" for p in listed)]
    taken += [name for player in listed for name in (player.name, *player.nicknames)]
    taken += [file.referee.name] if file.referee else []
    spare = (name + suffix for suffix in ("", " Junior") for name in _NAMES)
    free = (name for name in spare if fold(name) not in map(fold, taken))
    settings = {
        each.key: None if each.default is None else each.read(each.default)
        for each in rules.player_settings
    }
    while len(listed) < (players or usual) - joins:
        listed.append(Player(next(free), (), None, (), settings))

    used = {MAILBOX, HOST, *VISITOR.addresses}
    listed = [replace(player, addresses=(_address(player.name, used),)) for player in listed]
    if visitor and not joins:
        listed[0] = replace(listed[0], addresses=VISITOR.addresses)
    referee = file.referee and Contact(file.referee.name, (HOST,))
    return replace(file, players=tuple(listed), referee=referee)


def _address(name: str, used: set[str]) -> str:
    word = "-".join(re.findall("[a-z0-9]+", fold(name))) or "player"
    options = (f"{word}{number or ''}@{DOMAIN}" for number in range(len(used) + 1))
    used.add(address := next(each for each in options if each not in used))
    return address
