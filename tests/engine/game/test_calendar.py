from datetime import date, time, timedelta

import pytest

from pbm.api import Pace
from pbm.engine.game.calendar import Calendar
from tests.world import at

CENTRAL = Calendar("America/Chicago", time(23))
WEEKLY = Pace(timedelta(hours=20), (2, 6))
NIGHTLY = Pace(timedelta(hours=12), tuple(range(7)))
DAILY = Pace(timedelta(hours=24))


@pytest.mark.parametrize(
    ("pace", "opens", "ends"),
    [
        (WEEKLY, "01-07 23:01", "01-10 23:00"),
        (WEEKLY, "01-10 03:00", "01-10 23:00"),
        (WEEKLY, "01-10 03:00:01", "01-13 23:00"),
        (NIGHTLY, "01-11 11:00", "01-11 23:00"),
        (NIGHTLY, "01-11 11:00:01", "01-12 23:00"),
        (WEEKLY, "03-11 23:01", "03-14 23:00"),
        (WEEKLY, "11-04 23:01", "11-07 23:00"),
    ],
)
def test_a_wait_ends_at_the_first_deadline_far_enough_away(pace, opens, ends):
    assert CENTRAL.deadline(pace, at(opens), None) == at(ends)


@pytest.mark.parametrize(
    ("last", "opens", "ends"),
    [
        ("01-07 23:00", "01-07 23:02", "01-08 23:00"),
        ("03-13 23:00", "03-13 23:02", "03-14 23:00"),
        ("01-07 23:00", "01-08 06:00", "01-09 23:00"),
        ("01-07 23:00", "01-15 15:00", "01-16 23:00"),
    ],
)
def test_a_fixed_length_keeps_its_rhythm_and_is_not_cut_short(last, opens, ends):
    assert CENTRAL.deadline(DAILY, at(opens), at(last)) == at(ends)


def test_no_deadline_falls_on_a_holiday():
    calendar = Calendar("America/Chicago", time(23), frozenset({date(2027, 1, 10)}))
    assert calendar.deadline(WEEKLY, at("01-07 23:01"), None) == at("01-13 23:00")
    assert calendar.deadline(DAILY, at("01-09 23:01"), at("01-09 23:00")) == at("01-11 23:00")


def test_an_hour_that_the_clocks_skip_or_repeat_is_read_as_the_later():
    assert CENTRAL.at(date(2027, 3, 14), time(2, 30)) == at("03-14 03:30")
    assert CENTRAL.at(date(2027, 11, 7), time(1, 30)) == at("11-07 02:30") - timedelta(hours=1)
