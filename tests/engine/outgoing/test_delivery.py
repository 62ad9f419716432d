"""Digests, reminders, each reader's choices, and the send limit."""

from datetime import timedelta

from pbm.engine.outgoing import backlog
from pbm.service import composing
from tests.rules.table import NAMES
from tests.world import at


def test_each_reader_gets_talk_once_as_they_chose(world):
    world.start()
    for name, order in [("Bram", "DELIVERY hourly"), ("Cleo", "DELIVERY daily"), ("Dov", "STOP")]:
        world.ask(name, order)
    world.send("Ada", "A heron.")
    assert not {"Bram", "Cleo", "Dov"} & world.run().readers()
    assert world.run("01-08 10:00").readers("heron") == {"Bram"}
    digests = world.run("01-08 18:00")
    assert digests.readers("digest") == set(NAMES[:9]) - {"Dov"}
    assert digests.readers("heron") == {"Cleo"}
    assert world.resolve().one("Dov").subject == "[cave] Night 1 falls"
    assert "Dov" not in world.sent.readers("heron")


def test_an_opening_carries_the_talk_that_a_reader_has_not_had(world):
    world.start(extra='delivery = "daily"').send("Ada", "A heron.", when="01-10 22:00")
    assert "A heron." in world.resolve().one("Bram").text


def test_more_talk_than_a_mail_carries_follows_in_the_next(world, monkeypatch):
    monkeypatch.setattr(backlog, "_MOST_TALK", 150)
    world.start(extra='delivery = "daily"')
    for bird in ("heron", "crane", "stork"):
        world.send("Ada", f"A {bird}.")
    assert "stork" not in world.run("01-08 18:00").one("Bram").text
    world.run("01-09 18:00")
    world.run("01-10 18:00")
    assert "Bram" in world.sent.readers("stork")


def test_one_digest_on_each_day_when_the_clocks_change(world):
    world.write_game(starts="2027-03-11T23:00:00")
    world.run("03-11 12:00")
    world.now, days = at("03-11 23:01"), []
    for _ in range(70):
        days += [world.now for mail in world.run().to("Ada") if "digest" in mail.subject]
        world.now += timedelta(minutes=59)
    assert days == [at(f"03-{day} 18:02") for day in (12, 13, 14)]


def test_the_digest_serves_as_the_reminder_when_it_is_near_enough(world):
    world.start().run("01-10 18:00")
    assert world.run("01-10 21:00") == []


def test_otherwise_those_who_have_not_voted_are_reminded_once_and_nobody_at_night(world):
    world.start(extra='digest_time = "08:00"').send("Ada", "VOTE Ada")
    world.run("01-10 19:00")
    assert world.run("01-10 20:00").readers() == set(NAMES[1:9])
    assert world.run("01-10 21:00") == []
    world.resolve()
    world.run("01-11 12:00")
    assert world.run("01-11 20:00") == []


def test_a_clock_that_jumps_past_the_deadline_sends_no_stale_mail(world):
    world.start(extra='digest_time = "08:00"')
    assert [mail.subject for mail in world.run("01-10 23:30").to("Ada")] == ["[cave] Night 1 falls"]


def test_a_deadline_is_given_in_the_readers_zone_too(world):
    world.start()
    assert "Mon 11 Jan, 5:00 AM GMT" in world.ask("Ada", "TIMEZONE Europe/London").text
    assert "Nothing was done" in world.ask("Ada", "TIMEZONE Narnia").text


def calendar_in(mail):
    [part] = [p for p in mail.message.walk() if p.get_content_type() == "text/calendar"]
    return part.get_content()


def test_the_calendar_comes_with_the_invitation_and_again_when_it_moves(world):
    world.start()
    assert "20270111T050000Z" in calendar_in(world.sent.to("Ada")[0])
    world.host("EXTEND 2h")
    assert "20270111T070000Z" in calendar_in(world.run().one("Ada"))


def test_under_a_limit_talk_is_batched_none_is_lost_and_the_result_leaves(world):
    world.configure(smtp="daily_limit = 150")
    world.start().run("01-10 01:00")
    before, birds = len(world.sent), [a + b for a in "bcdfg" for b in ("ird", "awk", "wl", "ull")]
    for bird in birds:
        world.send("Ada", f"See the {bird}.")
        world.now += timedelta(minutes=50)
        world.run()
    assert len(world.resolve().readers("Night 1")) == 10
    assert len(world.sent) - before <= 150
    heard = " ".join(mail.text for mail in world.sent.to("Bram"))
    assert [heard.count(f"See the {bird}.") for bird in birds] == [1] * len(birds)


def test_a_mail_that_cannot_be_put_together_holds_up_no_other(world, monkeypatch):
    def compose(mail):
        return real(mail) if mail.recipient != "bram@example.org" else 1 / 0

    real = composing.compose
    world.start().send("Ada", "A heron.")
    with monkeypatch.context() as patch:
        patch.setattr(composing, "compose", compose)
        assert world.run().readers("heron") == set(NAMES[2:9])
    assert world.run("01-08 11:00").readers() == {"Bram", "Host"}
