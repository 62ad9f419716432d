"""When deadlines fall. Each is built from its date by the wall clock, and kept in UTC."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

import pytz

from pbm.api import Pace

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
_A_MONDAY = date(2024, 1, 1)
_LONG = 6 * HOUR  # a length from here up follows the wall clock when it changes


@dataclass(frozen=True)
class Calendar:
    zone: str
    hour: time
    skip: frozenset[date] = frozenset()

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(pytz.timezone(self.zone))

    def at(self, day: date, clock: time) -> datetime:
        return _in_utc(self.zone, datetime.combine(day, clock))

    def later(self, moment: datetime, length: timedelta) -> datetime:
        if length < _LONG:
            return moment + length
        wall = self.local(moment).replace(tzinfo=None) + length
        return self.at(wall.date(), wall.time())

    def last(self, clock: time, now: datetime) -> datetime:
        """The latest time, up to now, that the wall clock showed `clock`."""
        today = self.local(now).date()
        moment = self.at(today, clock)
        return moment if moment <= now else self.at(today - DAY, clock)

    def next(self, clock: time, now: datetime) -> datetime:
        return self.at(self.local(self.last(clock, now)).date() + DAY, clock)

    def deadline(self, pace: Pace, now: datetime, anchor: datetime | None) -> datetime:
        """The end of a wait that opens now. `anchor` is the deadline that ended the last one."""
        if pace.weekdays is not None:
            return self.first_from(pace, now + pace.length)
        if anchor is None:
            return self.first_from(pace, self.later(now, pace.length))
        while anchor < now - _grace(pace):
            anchor = self.later(anchor, min(pace.length, DAY))
        return self.first_from(pace, self.later(anchor, pace.length))

    def first_from(self, pace: Pace, earliest: datetime) -> datetime:
        """The first deadline of this pace at or after `earliest`."""
        if pace.weekdays is None:
            whole = earliest.replace(second=0, microsecond=0)
            return self._past_holidays(whole if whole == earliest else whole + MINUTE)
        day = self.local(earliest).date()
        while (
            day.weekday() not in pace.weekdays
            or day in self.skip
            or self.at(day, self.hour) < earliest
        ):
            day += DAY
        return self.at(day, self.hour)

    def too_near(self, pace: Pace, now: datetime, deadline: datetime) -> bool:
        """Whether a player who hears of a wait only now would have less than their due."""
        if pace.weekdays is not None:
            return deadline - now < pace.length
        return self.later(now - _grace(pace), pace.length) > deadline

    def _past_holidays(self, deadline: datetime) -> datetime:
        while self.local(deadline).date() in self.skip:
            deadline = self.later(deadline, DAY)
        return deadline


def first_pace(timers: Sequence[str], paces: Mapping[str, Pace]) -> Pace:
    """The pace of the first of these waits. One that ends on set weekdays can start on any day,
    so it is made no shorter than the later waits of its timer, but for an hour of grace."""
    first, *later = timers
    pace = paces[first]
    if pace.weekdays is None or first not in later:
        return pace
    plain, lengths = Calendar("UTC", time()), []
    for weekday in pace.weekdays:
        end = plain.at(_A_MONDAY + weekday * DAY, time())
        for timer in later[: later.index(first)]:
            end = plain.deadline(paces[timer], end, end)
        lengths.append(plain.deadline(pace, end, end) - end)
    return replace(pace, length=max(pace.length, min(lengths) - HOUR))


def _grace(pace: Pace) -> timedelta:
    """How late a wait of fixed length may open and still end on the beat."""
    return min(pace.length / 4, HOUR)


@lru_cache(maxsize=256)
def _in_utc(name: str, wall: datetime) -> datetime:
    """Of a time that the clocks skip or repeat, the later reading: nobody is cut short."""
    zone = pytz.timezone(name)
    return max(zone.localize(wall, is_dst=dst).astimezone(UTC) for dst in (False, True))
