"""How to spend the daily send limit: a pure function of it, the last 24 hours and the calendars.

The limit rolls, so each mail takes up room for 24 hours. The planner looks a day ahead. It keeps
room for the bulletins that the calendars promise and for as much private mail as is usual, and
finds the shortest gap between batches of talk that never passes the limit on the way.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import accumulate
from math import ceil, sqrt

from pbm.engine.game.calendar import DAY, HOUR, MINUTE

WINDOW = DAY + MINUTE  # a mail leaves a moment after it is counted
LAST_CALL = 14 * MINUTE  # before a deadline, a batch carries all that waits
RUSH = 2 * HOUR  # before a deadline, batches come oftener
_RUSH_PACE = 1.6
_STEP = 15 * MINUTE
_USUAL_PRIVATE = 5  # mails a seat and day, expected even after a quiet day

Spending = Sequence[tuple[datetime, int]]  # when, and how many mails


@dataclass(frozen=True)
class Table:
    """What the planner knows of one game. All of it is public."""

    id: str
    seats: int  # of a game in play; none for one that is signing up or over
    readers: int  # the copies in a batch of talk
    bulletins: Spending = ()  # those of the next 24 hours
    deadline: datetime | None = None
    open_floor: bool = True  # whether talk is expected before that deadline
    digest: datetime | None = None
    awake: frozenset[int] = frozenset(range(24))  # the hours, in UTC, in which people write
    posts_an_hour: float = 0  # while they are awake

    @property
    def last_call(self) -> datetime | None:
        return self.deadline - LAST_CALL if self.deadline else None

    def pace(self, at: datetime) -> float:
        """How many batches an hour gets, beside an ordinary one."""
        end = self.deadline
        return _RUSH_PACE if end and self.open_floor and end - RUSH <= at < end else 1


@dataclass(frozen=True)
class Plan:
    limit: int
    now: datetime
    spent: Spending  # in the last 24 hours, oldest first; mail that is about to leave counts
    private: int  # how much of that was players' receipts, whispers and team lines
    tables: Sequence[Table]

    @cached_property
    def used(self) -> int:
        return self._still_counted(self.now)

    @cached_property
    def seats(self) -> int:
        return sum(table.seats for table in self.tables)

    @cached_property
    def spare(self) -> int:
        """What the coming bulletins leave of a whole day's limit."""
        return self.limit - self._reserved(self.now + DAY)

    @cached_property
    def room(self) -> int:
        """How many mails can leave now and hold up no bulletin."""
        times = [self.now, *(at for at, _ in self._bulletins)]
        return min(self._free(at) for at in times)

    @cached_property
    def cushion(self) -> int:
        """The room that talk leaves alone, so that a flurry of private mail need not wait."""
        return min(max(self.seats, self.limit // 25), self.limit // 10)

    def fits_batch(self, table: Table, copies: int, cushions: float = 1) -> bool:
        """A game that is not in play leaves a second cushion to those that are."""
        cushions += bool(self.seats and not table.seats)
        return copies + cushions * self.cushion <= self.room

    def gap(self, table: Table) -> timedelta:
        """The least time from one batch to the next, in ordinary hours; none if all posts fit."""
        mean = self._mean_gap(table)
        # A table that is often silent for longer than the gap needs fewer batches than it may have.
        silence = 1 / max(table.posts_an_hour, 0.01)
        return sqrt(max(mean**2 - silence**2, 0)) * HOUR

    def next_batch(self, table: Table, copies: int) -> datetime:
        """When the batch after this one is due. `spent` must already hold this one's `copies`."""
        gap = self.gap(table) * min(copies / max(table.readers, 1), 1)
        if gap < 2 * MINUTE:
            return self.now
        minutes = (self.now + count * MINUTE for count in range(1, 24 * 60))
        # These mails carry talk anyway, so batches are spread evenly up to the first of them.
        result = table.deadline and table.deadline + MINUTE
        fixed = [at for at in (table.digest, table.last_call, result) if at and at > self.now]
        end = min([*fixed, self.now + DAY])
        steps = [(at, table.pace(at) * MINUTE) for at in minutes if at < end]
        passed = list(accumulate(length for _, length in steps))
        batches = ceil(passed[-1] / gap - 1 / 4) if passed else 0
        if batches < 2:
            return end
        return steps[bisect_right(passed, passed[-1] / batches)][0].replace(second=0, microsecond=0)

    def _mean_gap(self, own: Table) -> float:
        """In hours. All games get the same, so that every reader is served alike."""
        tables = [table for table in self.tables if table.readers]
        hours = [list(self._talking_hours(table)) for table in tables]
        so_far = [list(accumulate(column)) for column in hours]
        free = self._free_for_talk()

        def fits(gap: float) -> bool:
            for step, room in enumerate(free):
                cost = 0
                for table, lengths, totals in zip(tables, hours, so_far, strict=True):
                    batches = totals[step] * _rate(table, gap, table is own)
                    # Once a table has gone to bed, one more batch must have carried its last words.
                    asleep = table is own and not lengths[step] and room >= table.readers
                    cost += table.readers * (ceil(batches) if asleep else int(batches))
                if cost > room:
                    return False
            return True

        short, long = 0.0, 24.0
        while long - short > 1 / 120:
            middle = (short + long) / 2
            short, long = (short, middle) if fits(middle) else (middle, long)
        return long

    def _talking_hours(self, table: Table) -> Iterator[float]:
        for at in self._steps:
            awake = at.hour in table.awake or at < self.now + HOUR
            yield awake * table.pace(at) * (_STEP / HOUR)

    def _free_for_talk(self) -> list[float]:
        """At the end of each step, the room that talk from now on could have taken."""
        awake = [any(at.hour in table.awake for table in self.tables) for at in self._steps]
        a_step = max(self.private, _USUAL_PRIVATE * self.seats) / max(sum(awake), 1)
        return [
            max(self._free(at + _STEP) - self.cushion - steps * a_step, 0)
            for at, steps in zip(self._steps, accumulate(awake), strict=True)
        ]

    def _free(self, at: datetime) -> int:
        return self.limit - self._still_counted(at) - self._reserved(at)

    def _reserved(self, until: datetime) -> int:
        """Under a limit too small for the bulletins, a quarter still goes to receipts."""
        return min(sum(cost for at, cost in self._bulletins if at <= until), self.limit * 3 // 4)

    def _still_counted(self, at: datetime) -> int:
        times, totals = self._ledger
        return totals[-1] - totals[bisect_right(times, at - WINDOW)]

    @cached_property
    def _ledger(self) -> tuple[list[datetime], list[int]]:
        return [at for at, _ in self.spent], [0, *accumulate(cost for _, cost in self.spent)]

    @cached_property
    def _bulletins(self) -> Spending:
        return [(max(at, self.now), cost) for table in self.tables for at, cost in table.bulletins]

    @cached_property
    def _steps(self) -> list[datetime]:
        return [self.now + count * _STEP for count in range(DAY // _STEP)]


def _rate(table: Table, gap: float, own: bool) -> float:
    """Batches an hour. Another game needs no more of them than it has posts."""
    return 1 / gap if own else min(1 / gap, table.posts_an_hour)
