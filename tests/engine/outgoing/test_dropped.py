"""Mail that the provider accepts and then drops, and players who only say that it did."""

from datetime import timedelta

import pytest

from pbm.mail.reading import parse_mail
from tests.faults.providers import EXCHANGE_WORDS, GMAIL_WORDS, OVER_THE_LIMIT, notice
from tests.world import MAILBOX, Post, at

PLAYERS = {"Ada", "Bram", "Cleo", "Dov", "Edda"}


def drop(world, mails, headers=""):
    for mail in mails:
        id, references = mail.headers["Message-ID"], mail.headers["References"] or ""
        raw = notice(OVER_THE_LIMIT, id, references, headers=headers)
        world.wait(world.office.deliver(raw, world.now, "INBOX"))


@pytest.fixture
def dealt(world):
    """The mail of the deal. Day 1 ends on 10 January."""
    world.write_game(5, "curse-table")
    world.run()
    return world.run("01-07 23:01")


@pytest.mark.parametrize(
    ("words", "ours"),
    [
        *((words, True) for words in (*GMAIL_WORDS, EXCHANGE_WORDS)),
        ("Sie haben das Sendelimit erreicht. Die Nachricht wurde nicht gesendet.", True),
        ("Your mail to {to} failed: 550 5.1.8 Access denied, bad outbound sender", True),
        ("Your message wasn't delivered to {to} because the address couldn't be found.", False),
        ("Message blocked for {to}. The response from the remote server was: 550 No", False),
        ("{to}: 552 5.2.2 The mailbox is full, and over its quota for messages", False),
        ("{to} failed.\n\nMessage-ID: <a@b>\n\nAda: I hit my daily limit!", False),
    ],
)
def test_a_notice_is_told_from_a_bounce(words, ours):
    raw = notice(words.format(to="ada@example.org"), "<a@example.org>")
    assert parse_mail(raw, None).not_sent is ours


def test_a_block_pauses_sending_and_the_phase_waits(world, dealt):
    drop(world, dealt)
    assert world.run("01-07 23:02") == [] and world.cycle.troubles
    assert world.run("01-07 23:25").readers() <= {"Teller"}  # only the test mail
    for when in ("01-09 12:00", "01-10 22:00"):
        drop(world, world.run(when))
    sent = world.run("01-11 09:00")
    assert world.game.phase == "Day 1" and world.game.deadline == at("01-13 23:00")
    assert sent.readers("Day 1: ") >= PLAYERS and sent.readers("Your role: ") == PLAYERS
    assert sent.readers("did not send it") == {"Host"} and not sent.readers("not getting through")
    assert len([mail for mail in sent.to("Ada") if "held up" in mail.text]) == 1


def test_a_dropped_test_mail_proves_one_readers_notice(world, dealt, monkeypatch):
    async def swallow(sender, recipient, raw, following):
        taken.append(type(dealt[0])(recipient, raw))

    taken = Post()
    drop(world, dealt.to("Edda", private=False))
    with monkeypatch.context() as patch:
        patch.setattr(world.cycle.sender, "send", swallow)
        world.run()
    assert [mail.to for mail in taken] == ["edda@example.org", MAILBOX]
    drop(world, taken)
    assert "Edda" in world.run("01-10 23:30").readers("Day 1 ends Wed 13 Jan")


@pytest.mark.parametrize("forgers", [["Ada"], ["Ada", "Bram"]])
def test_forgers_stall_nothing_and_cost_little(world, dealt, forgers):
    world.now = at("01-10 20:00")
    before = len(world.sent)
    for _ in range(5):
        for name in forgers:
            drop(world, world.sent.to(name))
        world.now += timedelta(minutes=30)
        world.run()
        assert not world.cycle.troubles and world.game.deadline == at("01-10 23:00")
    assert len(Post(world.sent[before:]).to("Ada")) <= 5  # the digest, and four copies
    drop(world, dealt.to("Ada"))
    assert world.run("01-10 23:01").readers("held up") == set()
    assert world.game.phase != "Day 1"


def test_a_notice_that_fails_the_senders_check_is_ignored(world, dealt):
    verdict = f"Authentication-Results: {world.office.AUTHSERV_ID}; dmarc=fail\n"
    drop(world, dealt, headers=verdict)
    assert world.run() == [] and not world.cycle.troubles


def test_a_card_is_not_sent_again_to_a_replaced_player(world, dealt):
    world.host("REPLACE Ada WITH Zoe <zoe@example.org>")
    world.run()
    drop(world, dealt)
    assert not world.run("01-08 09:00").to("Ada")


def test_a_late_notice_is_of_the_block_though_the_clock_was_set_back(world, dealt):
    late = dealt.to("Bram")
    world.now -= timedelta(minutes=30)
    drop(world, [mail for mail in dealt if mail not in late])
    world.run()
    world.run("01-08 01:00")
    drop(world, late)
    assert "Bram" in world.run("01-10 23:30").readers("Day 1 ends Wed 13 Jan")
    assert world.game.phase == "Day 1"


def test_a_block_pauses_sending_though_the_clock_is_ahead_of_the_mailbox(world, dealt):
    now, world.now = world.now, world.now - timedelta(hours=1)
    drop(world, dealt)
    world.now = now
    assert world.run() == [] and world.cycle.troubles


def test_a_copy_that_is_owed_outlasts_a_long_outage(world, dealt):
    card = dealt.to("Ada", private=True)
    for _ in range(2):  # the second copy is due only in an hour
        drop(world, card)
        sent = world.run()
    assert not sent.to("Ada")
    assert "Ada" in world.run("01-17 09:00").readers("Your role: ")
