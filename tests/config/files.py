"""Small files to vary, and a ruleset with one of everything that a game's file can set."""

from pathlib import Path

import pytest

from pbm.api import Setting, SettingError, as_duration, as_flag, as_whole
from pbm.config import ConfigError, load_config

TOP = 'address = "st@example.org"\nhosts = ["Zed <zed@example.org>"]\n'
IMAP = '[imap]\nhost = "imap.example.org"\npassword = "hunter2"\n'
SMTP = '[smtp]\nhost = "smtp.example.org"\n'
CAST = "Red Queen\nWhite Queen\nMad Hatter\nMarch Hare\n"


def config_in(folder, text=TOP + IMAP + SMTP):
    (folder / "pbm.toml").write_text(text, "utf-8")
    return load_config(folder / "pbm.toml")


def faults_of(load, *args, **kwargs):
    with pytest.raises(ConfigError) as caught:
        load(*args, **kwargs)
    return caught.value.faults


class Croquet:
    title = "Croquet"
    players = range(2, 5)
    referee = None
    picks_character = True
    player_settings = (Setting("left_handed", as_flag, "Swings from the left.", False),)

    def __init__(self, cast: Path):
        cast.write_text(CAST)
        self.settings = (
            Setting("turn_length", as_duration, "How long a turn lasts.", "24h"),
            Setting("mallets", as_whole(1, 9), "How many can play at once."),
            Setting("cast", lambda text: tuple(text.split("\n")[:-1]), "Who.", cast, file=True),
        )

    def tailored(self, settings):
        return self

    def review(self, settings, players):
        if (settings["mallets"] or players) < players:
            raise SettingError(f"Too few for {players} players.", "mallets")

    def characters(self, settings):
        return settings["cast"]
