"""Setting a deadline, undoing a removal, and the host's story."""

from datetime import date

import pytest

from pbm.config.coming import parse_coming
from pbm.reports import export
from tests.world import at


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Sunday 21:00", "01-10 21:00"),
        ("Friday at 9 pm", "01-08 21:00"),
        ("to tomorrow, noon", "01-09 12:00"),
        ("12 Jan 9.30pm", "01-12 21:30"),
        ("Tue Jan 12th 21:30", "01-12 21:30"),
        ("2027-01-12T21:30", "01-12 21:30"),
        ("2 Jan 21:00", "01-02 21:00"),
        *((text, None) for text in ("21:00", "Sunday", "Sunday 9", "2/3 21:00", "Mon 12 Jan 9pm")),
        *((text, None) for text in ("Sunday midnight", "Sunday 21:00 EST", "soon 9pm")),
    ],
)
def test_a_day_and_a_time_are_read_or_refused_and_never_guessed(text, meant):
    if meant:
        assert parse_coming(text, date(2027, 1, 8), "America/Chicago") == at(meant)
    else:
        with pytest.raises(ValueError):
            parse_coming(text, date(2027, 1, 8), "America/Chicago")


def test_a_deadline_comes_forward_with_notice_and_a_later_move_keeps_it(world):
    assert world.start().host("DEADLINE today 09:59") == ["hosting.short_notice"]
    world.host("DEADLINE today 12:00")
    assert len(world.run().readers("moved the deadline to Fri 8 Jan, 12:00 PM")) == 10
    world.now = at("01-08 11:45")
    world.host("EXTEND 10m")
    world.run()
    assert world.game.deadline == at("01-08 12:10")
    world.run("01-08 12:11")
    assert world.game.phase == "Night 1"


@pytest.mark.parametrize("back", ["01-08 11:30", "01-08 13:00"])
def test_a_deadline_that_nobody_heard_of_in_time_goes_back(world, back):
    world.start().host("DEADLINE today 12:00")
    assert all("Day 1 ends Sun 10 Jan" in mail.text for mail in world.run(back))
    world.run()
    assert len(world.sent.readers("My mail was held up")) == 10
    assert (world.game.phase, world.game.deadline) == ("Day 1", at("01-10 23:00"))


def test_a_mended_game_still_verifies(world):
    world.start(14)
    name = world.names(role="Warrior")[0]
    assert world.host(f"REVIVE {name}") == ["hosting.nothing_to_undo"]
    for order in (f"SUMMON {name}", f"REVIVE {name}", "DEADLINE Saturday 21:00"):
        assert world.host(order) == ["host_done"]
    assert name in world.names(state="active")
    world.host("CANCEL")
    record = export.export(world.context, world.game)
    assert "revive" in [step["cause"]["kind"] for step in record["steps"]]
    assert export.verify(record)


def test_rules_that_cannot_revive_say_so(world):
    assert world.start(2, "belmain").host("REVIVE Ada") == ["hosting.no_reviving"]


def test_the_last_story_is_told_once_in_the_next_opening(world):
    world.start().ask("host", "STORY A ferret.")
    assert "in place of" in world.ask("host", "STORY A stoat.").text
    assert "stoat" not in world.ask("Ada", "THREAD ALL").text
    sent = world.resolve()
    assert len(sent.readers("A stoat.")) == 10 and not sent.readers("ferret")
    assert not world.resolve().readers("A stoat.")
