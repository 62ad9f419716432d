"""The files that a host writes, read as people type them and checked. See docs/config.md."""

from pbm.config.account import Account
from pbm.config.faults import ConfigError
from pbm.config.game import GameFile, game_paths, load_game
from pbm.config.install import Config, find, load_config
from pbm.config.people import Contact, clean_name, parse_contact
from pbm.config.roster import Player
from pbm.config.times import parse_date
from pbm.config.zones import parse_zone

__all__ = [
    "Account", "Config", "ConfigError", "Contact", "GameFile", "Player", "clean_name", "find",
    "game_paths", "load_config", "load_game", "parse_contact", "parse_date", "parse_zone",
]  # fmt: skip
