"""The engine under rules that it has never heard of, installed as a package of their own."""

import subprocess
import sys
from pathlib import Path

import pytest

from pbm import rulesets
from pbm.reports import export
from tests.world import at

TOY = Path(__file__).parents[1] / "toy"


@pytest.fixture(scope="module")
def lowball(tmp_path_factory):
    target = tmp_path_factory.mktemp("site")
    install = ["install", "-q", "--no-index", "--no-build-isolation", "--target", target, TOY]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(target)
        rulesets._points.cache_clear()
        yield
    rulesets._points.cache_clear()


@pytest.fixture
def table(lowball, world):
    return world.start(3, rules="lowball", extra="rounds = 2")


def test_a_secret_order_is_replaced_and_seen_by_nobody_else(table):
    table.send("Ada", "BID 3")
    assert table.run().readers() == {"Ada"}
    assert "Your bid is 1, in place of 3" in table.ask("Ada", "bid 1").text
    assert "digit from 1 to 9" in table.ask("Ada", "BID 12").text
    assert "Ada bid 1." in table.resolve().one("Bram").text


def test_a_wait_ends_as_soon_as_nothing_is_left_to_wait_for(table):
    for name, amount in [("Ada", 1), ("Bram", 1), ("Cleo", 2)]:
        table.send(name, f"BID {amount}")
    assert "Cleo wins the round" in table.run("01-08 10:00").one("Ada", private=False).text
    assert (table.game.phase, table.game.deadline) == ("Round 2", at("01-09 10:00"))


def test_a_wait_does_not_end_early_in_a_pause(table):
    table.host("PAUSE")
    for name in ("Ada", "Bram", "Cleo"):
        table.send(name, "BID 1")
    table.run()
    assert table.game.phase == "Round 1"
    table.host("RESUME")
    table.run()
    assert table.game.phase == "Round 2"


def test_an_order_sent_before_the_next_opening_does_not_slide_into_it(table):
    for name in ("Ada", "Bram", "Cleo", "Ada"):
        table.send(name, "BID 5")
    assert "did not count" in table.run().to("Ada", private=True)[-1].text
    assert table.game.play.state.bids == {}


def test_its_game_ends_and_verifies(table):
    assert "BID amount" in table.ask("Ada", "HELP").text
    assert "A missing bid is rolled" in table.ask("Ada", "RULES").text
    table.resolve()
    assert table.game.seed in table.resolve().one("Ada").text
    assert table.status()["phase"] == "Finished"
    assert export.verify(export.export(table.context, table.game)) == (6, 2)


def test_the_guide_shows_this_very_package():
    guide = (TOY.parents[1] / "docs" / "rulesets.md").read_text()
    files = [path for path in TOY.rglob("*") if path.suffix in (".py", ".toml", ".txt")]
    assert len(files) == 10
    assert [path.name for path in files if path.read_text() not in guide] == []


def test_the_short_way_to_our_own_rulesets_agrees_with_the_long_one(lowball):
    others = {"lowball": rulesets._points()["lowball"]}
    assert rulesets._own_points() | others == rulesets._points()
