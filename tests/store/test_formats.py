"""Every release must open what earlier ones stored. Add a sample for each format; change none."""

import lzma
import sqlite3
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest

from pbm.engine.game import points
from pbm.reports import export
from pbm.store import StoreError, files, open_store
from tests.world import at

SAMPLE = Path(__file__).with_name("format-1.sqlite.xz")
PHASES = {
    "belmain-now": "Turn 2",
    "belmain-old": "Finished",
    "curse-now": "Day 2",
    "curse-old": "Finished",
    "norman-now": "Caper 1",
    "norman-old": "Finished",
}
POINTS = {"Bram": 5, "Ada": 3, "Cleo": 3, "Edda": 3, "The Storyteller": 2, "Dov": 1}


def play_a_wait(world, id, random):
    """The bots write just before the deadline, which then passes."""
    game = world.context.game(id)
    end = game.deadline
    world.now = max(world.now, end - timedelta(minutes=2))
    for seat, holder in game.holders.items():
        for text in game.rules.bot(game.play.state, seat, game.names(), random):
            world.send(holder.name, text, None, f"Re: [{id}]")
    world.now = max(world.now, end)
    world.run()


def test_format_1_opens_and_plays_on(world):
    world.stop()
    (world.folder / "data" / "pbm.sqlite").write_bytes(lzma.decompress(SAMPLE.read_bytes()))
    world.now = at("01-12 00:02")
    world.restart()
    context = world.context
    assert {id: context.game(id).phase for id in context.store.games.ids()} == PHASES
    kept = sqlite3.connect(world.folder / "data/before-upgrade-from-format-1.backup")
    assert kept.execute("PRAGMA user_version").fetchone() == (1,)
    assert {row.name: row.points for row in points.standings(context.store)} == POINTS

    # One vote waits to be read, and one announcement to be sent.
    sent = world.run()
    assert len(sent.readers("Tea is served.")) == 10
    assert sent.readers("is counted") == {"Ada"}

    random = Random(1)
    for _ in range(100):
        if running := context.store.games.ids("play"):
            play_a_wait(world, min(running, key=lambda id: context.game(id).deadline), random)
    for id in PHASES:
        assert context.game(id).phase == "Finished"
        draws, _ = export.verify(export.export(context, context.game(id)))
        assert draws


def test_an_upgrade_that_fails_leaves_the_old_format_whole(tmp_path, monkeypatch):
    (tmp_path / "pbm.sqlite").write_bytes(lzma.decompress(SAMPLE.read_bytes()))
    before = list(sqlite3.connect(tmp_path / "pbm.sqlite").iterdump())
    monkeypatch.setattr(files, "MIGRATIONS", (*files.MIGRATIONS, "DROP TABLE no_such_table"))
    with pytest.raises(sqlite3.OperationalError):
        open_store(tmp_path)
    assert list(sqlite3.connect(tmp_path / "pbm.sqlite").iterdump()) == before


def test_nothing_is_upgraded_under_an_older_daemon(tmp_path):
    (tmp_path / "pbm.sqlite").write_bytes(lzma.decompress(SAMPLE.read_bytes()))
    with files.lock(tmp_path):
        with pytest.raises(StoreError, match="Restart the daemon"):
            open_store(tmp_path)
        assert files.scratch_copy(tmp_path).games.ids() == sorted(PHASES)  # for `pbm check`
    assert sqlite3.connect(tmp_path / "pbm.sqlite").execute("PRAGMA user_version").fetchone() == (
        1,
    )
    assert open_store(tmp_path).games.ids() == sorted(PHASES)


def test_format_2_opens_and_plays_on(world):
    world.stop()
    sample = lzma.decompress(SAMPLE.with_name("format-2.sqlite.xz").read_bytes())
    (world.folder / "data" / "pbm.sqlite").write_bytes(sample)
    world.now = at("01-08 09:05")
    world.restart()
    context, random = world.context, Random(1)
    phases = {id: context.game(id).phase for id in context.store.games.ids()}
    assert phases == {"curse-now": "Day 1", "mafia-now": "Day 1", "mafia-old": "Finished"}
    assert "Ada" in world.run().readers("Tea is served.")  # it was waiting to be read
    for _ in range(40):
        if running := context.store.games.ids("play"):
            play_a_wait(world, min(running, key=lambda id: context.game(id).deadline), random)
    for id in phases:
        assert context.game(id).phase == "Finished"
        draws, _ = export.verify(export.export(context, context.game(id)))
        assert draws
