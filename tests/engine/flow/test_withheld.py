"""A mail that the mailbox lists and won't hand over."""

from dataclasses import replace

import pytest

from pbm.mail import imap


@pytest.fixture
def stuck(world, monkeypatch):
    """Mail that holds any words in this list is withheld."""
    words, real = [b"heron"], imap.fetched

    def fetched(lines):
        return {
            uid: replace(mail, raw=None) if any(w in (mail.raw or b"") for w in words) else mail
            for uid, mail in real(lines).items()
        }

    monkeypatch.setattr(imap, "fetched", fetched)
    world.start(5, "curse-table")
    return words


def test_it_holds_the_deadline_and_counts_by_its_arrival(world, stuck):
    world.send("Ada", "VOTE Bram\n\nheron", when="01-10 22:50")
    world.run("01-10 22:51")
    assert "won't hand over" in world.run("01-10 23:30").one("host").text
    assert world.game.phase == "Day 1"
    stuck.clear()
    sent = world.run()
    assert "counted" in sent.one("Ada", private=True).text and world.game.phase != "Day 1"
    assert "has been read" in sent.one("host", private=True).text


def test_it_holds_one_deadline_for_an_hour_at_most(world, stuck):
    world.send("Ada", "heron")
    world.send("Cleo", "VOTE Bram")
    world.run()
    assert world.status()["votes"] == {"Cleo": "Bram"}
    world.run("01-10 23:59")
    assert world.game.turn == 1
    world.run("01-11 00:00")
    world.resolve()
    assert world.game.turn == 3


def test_it_does_not_undo_its_senders_later_order(world, stuck):
    world.send("Ada", "VOTE Bram\n\nheron")
    world.ask("Ada", "VOTE Cleo")
    stuck.clear()
    question = world.run().one("Ada", private=True)
    assert "a later mail of yours" in question.text and world.status()["votes"] == {"Ada": "Cleo"}
    world.ask("Ada", "YES", question)
    assert "Bram" in world.sent.readers("heron")
