"""Sending through outages and limits, and what the hosts hear of them."""

import re
import sqlite3
from datetime import timedelta

import pytest

from pbm.mail.server import ServerError
from pbm.mail.smtp import Refused
from tests.world import address, at

EVERYBODY = {"Ada", "Bram", "Cleo", "Dov", "Edda", "Host"}
DOWN = ServerError("unreachable", "SMTP server: it refused the connection.")
QUOTA = ServerError("quota", "SMTP server: it takes no more mail for now.")


class Flaky:
    """The real sender, until `allowed` mails have left. Then `failure`, for `victim` or for all."""

    def __init__(self, world):
        self.real, world.cycle.sender = world.cycle.sender, self
        self.close = self.real.close
        self.fail(None)

    def fail(self, failure, allowed=0, victim=None):
        self.failure, self.allowed, self.victim = failure, allowed, victim

    async def send(self, sender, recipient, raw, following=None):
        self.allowed -= 1
        failing = self.failure and self.allowed < 0 and self.victim in (None, recipient)
        if not failing or getattr(self.failure, "maybe_sent", False):
            await self.real.send(sender, recipient, raw, following)
        if failing:
            raise self.failure


@pytest.fixture
def smtp(world):
    world.write_game(5, "curse-table")
    world.run()
    return Flaky(world)


def alerts(world):
    return [alert.key for alert in world.context.store.alerts.standing(world.now)]


def test_a_phase_opens_only_when_its_opening_leaves(world, smtp):
    smtp.fail(DOWN)
    world.run("01-07 23:01")
    assert world.run("01-12 09:00") == [] and world.game.deadline is None
    smtp.fail(None)
    assert world.run().readers("Day 1 ends Sun 17 Jan, 11:00 PM") == EVERYBODY  # a whole Day 1


@pytest.mark.parametrize("failure", [DOWN, QUOTA])
@pytest.mark.parametrize(("back", "day"), [("01-10 09:00", "Wed 13"), ("01-12 09:00", "Sun 17")])
def test_held_up_copies_move_the_deadline_and_all_are_told(world, smtp, failure, back, day):
    smtp.fail(failure, allowed=2)
    assert world.run("01-07 23:01").readers("Day 1 ends Sun 10 Jan") == {"Ada", "Bram"}
    world.run(back)
    smtp.fail(None)
    world.now += timedelta(minutes=1)  # a second refusal earns two minutes' rest
    sent = world.run()
    assert world.game.phase == "Day 1" and world.game.deadline == at(f"01-{day[-2:]} 23:00")
    assert sent.readers("held up") == sent.readers(f"Day 1 ends {day} Jan") == EVERYBODY


def test_a_short_hold_up_moves_nothing(world, smtp):
    smtp.fail(QUOTA, allowed=2)
    world.run("01-07 23:01")
    smtp.fail(None)
    assert world.run("01-08 23:01").readers("held up") == set()
    assert world.game.deadline == at("01-10 23:00")


def test_a_clock_set_back_never_shortens_a_deadline_that_may_be_out(world, smtp):
    smtp.fail(ServerError("unreachable", "SMTP server: it was cut.", maybe_sent=True))
    assert world.run("01-10 04:00").readers("Day 1 ends Wed 13 Jan") == {"Ada"}
    smtp.fail(None)
    world.run("01-10 02:00")
    assert world.game.deadline == at("01-13 23:00")


def test_a_refused_recipient_holds_up_nobody_and_gets_one_copy(world, smtp):
    smtp.fail(Refused(450), victim=address("Ada"))
    assert world.run("01-07 23:01").readers("Day 1: ") == EVERYBODY - {"Ada"}
    assert world.run("01-07 23:05") == world.run("01-07 23:15") == []
    smtp.fail(None)
    sent = world.run("01-07 23:45")
    assert sent.readers() == {"Ada"} and len(sent) == 2  # the opening and the card


def test_a_mail_is_given_up_only_after_a_week_of_final_refusals(world, smtp):
    def keep_refusing(code, hours):
        smtp.fail(Refused(code), victim=address("Ada"))
        for _ in range(hours // 6):
            world.now += timedelta(hours=6)
            world.run()
        return world.context.store.sendings.awaited_by(address("Ada"))

    world.host("CANCEL")
    assert keep_refusing(450, 8 * 24) and keep_refusing(550, 5 * 24)
    assert not keep_refusing(550, 24)


def test_a_disk_that_cannot_record_a_mail_does_not_send_it(world, smtp):
    smtp.fail(DOWN)
    world.host("ANNOUNCE Tea is served.")
    world.run()
    smtp.fail(None)
    world.context.store.db.execute("VACUUM")
    world.context.store.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError, match="full"):
        world.run()
    assert not world.office.boxes
    world.context.store.db.execute("PRAGMA max_page_count = 1000000")
    assert len(world.run()) == len(EVERYBODY)


def test_minute_limit_paces_the_mail_even_if_the_clock_is_set_back(world):
    world.configure(smtp="minute_limit = 4")
    world.write_game(9)
    counts = [len(world.run(when)) for when in ("01-07 14:00", "01-07 14:00:59", "01-07 14:01:01")]
    assert counts == [4, 0, 4]
    assert len(world.run("01-07 13:00")) == 2


@pytest.mark.parametrize(("kind", "first"), [("unreachable", 15), ("busy", 15), ("login", 0)])
def test_an_unreadable_mailbox_alerts_once_and_clears(world, monkeypatch, kind, first):
    def poll(marks, since):
        raise ServerError(kind, "IMAP server: it will not do.")

    for _ in range(2):
        with monkeypatch.context() as patch:
            patch.setattr(world.cycle.inbox, "poll", poll)
            told = [n for n in range(40) if world.run().readers("it will not do") == {"Host"}]
        assert told == [first] and alerts(world) == ["down imap"]
        world.now += timedelta(minutes=30)
        assert "works again" in world.run().one("host").text and alerts(world) == []


def test_an_alert_gives_its_times_in_the_games_zone(world, smtp):
    smtp.fail(ServerError("login", "SMTP server: the login was refused."))
    world.host("ANNOUNCE Tea is served.")
    world.run("01-07 14:00")
    [alert] = world.context.store.alerts.standing(world.now)
    assert "Thu 7 Jan, 2:00 PM CST" in alert.text
    smtp.fail(None)
    assert world.run().readers("failed since Thu 7 Jan, 2:00 PM CST") == {"Host"}


def test_a_dead_smtp_password_shows_at_once_and_is_mailed_once(world, smtp):
    smtp.fail(ServerError("login", "SMTP server: the login was refused."))
    world.host("ANNOUNCE Tea is served.")
    for _ in range(3):
        assert world.run() == [] and alerts(world) == ["down smtp"]
    smtp.fail(None)
    refused, mended = world.run().to("host", private=True)
    assert "login was refused" in refused.text and "works again" in mended.text
    assert alerts(world) == []


@pytest.mark.parametrize(
    ("minutes", "words"),
    [(30, "ahead of this machine's clock"), (-30, "clock is ahead"), (5, None), (-5, None)],
)
def test_a_stamp_far_from_the_clock_alerts_the_host_once(world, smtp, minutes, words):
    world.run("01-07 15:00")
    stamp = (world.game.calendar.local(world.now) + timedelta(minutes=minutes)).strftime("%m-%d %R")
    told = []
    for name in ("Ada", "Bram"):
        world.send(name, "STATUS", when=stamp)
        told += world.run().to("host", private=True)
    assert [words in mail.text for mail in told] == ([True] if words else [])


def test_an_alert_outlasts_a_day_of_final_refusals(world, smtp):
    smtp.fail(Refused(550), victim=address("host"))
    world.write_game(5, "curse-table", extra="dedline = 1")
    for hour in ("01-07 13:00", "01-07 20:00", "01-08 03:00", "01-08 10:00", "01-08 17:00"):
        world.run(hour)
    smtp.fail(None)
    assert world.run("01-09 01:00").readers("dedline") == {"Host"}


def test_copies_share_neither_a_time_zone_nor_a_key(world):
    world.start(5, "curse-table")
    world.ask("Cleo", "TIMEZONE Asia/Tokyo")
    world.send("Ada", "Good morning, all.")
    assert world.run().readers("JST") == {"Cleo"}
    world.all_vote("Bram", ["Ada"])
    buttons = [(m, re.findall(r"Order%20([a-z2-7]{24})", m.html)) for m in world.resolve()]
    assert sum(bool(keys) for _, keys in buttons) > 2
    assert all(key in mail.headers["Message-ID"] for mail, keys in buttons for key in keys)


@pytest.mark.parametrize("failure", [None, DOWN])
def test_all_is_on_the_disk_before_a_mail_leaves_and_after_the_round(world, failure):
    world.start(5, "curse-table")
    smtp, db, steps = Flaky(world), world.context.store.db, []
    smtp.fail(failure)
    send, flushing = smtp.send, [True]

    def note(sql):
        if sql.startswith("PRAGMA synchronous ="):
            flushing[0] = sql.endswith("2")
        elif sql.startswith(("INSERT", "UPDATE", "REPLACE")):
            steps.append("write")
        elif sql == "COMMIT" and flushing[0] and steps[-1:] == ["write"]:
            steps.append("flush")

    async def noted_send(*mail):
        steps.append("send")
        await send(*mail)

    smtp.send = noted_send
    world.send("Ada", "Good morning, all.")
    db.execute("PRAGMA synchronous = FULL")
    db.set_trace_callback(note)
    world.run()
    first = steps.index("send")
    assert steps[first - 1] == steps[-1] == "flush" and steps[:first].count("flush") == 1
