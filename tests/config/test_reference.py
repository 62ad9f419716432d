"""docs/config.md is the one reference of the keys."""

import re
from pathlib import Path

import pytest

from pbm import rulesets
from pbm.config import account, game, install, roster
from pbm.config.providers import PROVIDERS
from tests.config.files import config_in

PAGE = (Path(__file__).parents[2] / "docs/config.md").read_text("utf-8")
ROWS = {*re.findall(r"(?m)^\| `(\w+)` \|", PAGE)}


def test_every_key_and_provider_has_a_row():
    assert {*install.KEYS, *install.SENDING, *account.KEYS, *game.KEYS, *roster.KEYS} <= ROWS
    assert {*PROVIDERS} <= ROWS


@pytest.mark.parametrize("name", rulesets.available())
def test_every_key_of_a_ruleset_has_a_row(name):
    rules = rulesets.load(name)
    assert {setting.key for setting in (*rules.settings, *rules.player_settings)} <= ROWS


def test_the_example_loads(tmp_path):
    assert config_in(tmp_path, re.search(r"(?s)```toml(.*?)```", PAGE)[1]).daily_limit == 500
