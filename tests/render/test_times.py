from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from pbm.render import as_text, calendar_file, format_time
from tests.render.sample import DEADLINE, NOW, reader, render


def told(**changes):
    return " ".join(as_text(render("{{ deadline() }}"), reader(**changes)).split())


@pytest.mark.parametrize(
    ("moment", "zone", "words"),
    [
        ("2027-01-11T05:00", "America/Chicago", "Sun 10 Jan, 11:00 PM CST"),
        ("2027-03-15T04:00", "America/Chicago", "Sun 14 Mar, 11:00 PM CDT"),
        ("2027-01-11T00:00:07", "UTC", "Mon 11 Jan, 12:00:07 AM UTC"),
        ("2027-01-11T09:05", "Europe/Istanbul", "Mon 11 Jan, 12:05 PM UTC+03"),
    ],
)
def test_format_time(moment, zone, words):
    assert format_time(datetime.fromisoformat(moment).replace(tzinfo=UTC), zone) == words


def test_a_deadline_is_told_in_both_zones_unless_they_agree():
    assert told(own_zone="Europe/London") == (
        "Sun 10 Jan, 11:00 PM CST (Mon 11 Jan, 5:00 AM GMT for you), in 2 days 14 hours"
    )
    assert told(own_zone="US/Central") == "Sun 10 Jan, 11:00 PM CST, in 2 days 14 hours"


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (86400 + 3599, "in 1 day"),
        (86399, "in 23 hours"),
        (7199, "in 1 hour 45 minutes"),
        (3599, "in 55 minutes"),
        (119, "in 1 minute"),
        (59, "in under a minute"),
        (0, "which has passed"),
    ],
)
def test_time_left_is_rounded_down(seconds, words):
    assert told(now=DEADLINE - timedelta(seconds=seconds)).endswith(f"CST, {words}")


def test_time_left_is_real_time_when_the_clocks_change():
    saturday = datetime(2027, 3, 13, 23, tzinfo=ZoneInfo("America/Chicago"))
    assert told(now=saturday, deadline=saturday + timedelta(days=1)).endswith("in 23 hours")


def test_no_time_is_named_in_a_pause_or_without_a_deadline():
    assert "no deadline runs while the game is paused" in told(paused=True)
    assert "Jan" not in told(paused=True) + told(deadline=None)


def test_a_calendar_sent_again_moves_its_events():
    def events(sequence, *entries):
        file = calendar_file("echoes", "A, b;\nEND:VEVENT", "s@example.org", entries, sequence, NOW)
        return Calendar.from_ical(file).walk("VEVENT")

    later = DEADLINE + timedelta(days=1)
    first = events(0, ("Day 1", NOW), ("Day 2", DEADLINE), ("Day 2", later))
    [moved] = events(1, ("Day 2", later))
    assert len({event["uid"] for event in first}) == 3
    assert (moved["uid"], moved["sequence"], moved["dtstart"].dt) == (first[1]["uid"], 1, later)
    assert moved["summary"] == "A, b; END:VEVENT: Day 2 ends"
