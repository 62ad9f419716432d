"""Counting votes, by Day or by Night."""

from collections.abc import Iterator, Sequence

from pbm.api import PUBLIC, SECRET, Dice, Event, Seat, fact
from pbm.rules.curse.cave import Cave
from pbm.rules.hidden.state import Entry
from pbm.rules.hidden.tally import leaders, tally


def count(
    cave: Cave, dice: Dice, label: str, voters: Sequence[Seat], fallback: Sequence[Seat]
) -> tuple[list[Entry], list[Seat]]:
    """The tally and its leaders. A missing vote goes to somebody who has a real one or, if nobody
    has, to one of `fallback`."""
    real = cave.counted_votes
    pool = [seat for seat in cave.active if seat in real.values()] or fallback
    missing = [seat for seat in voters if seat not in real]
    drawn = {seat: dice.choice(f"{label} of {seat}", pool) for seat in missing}
    rows = tally(cave.states, real, drawn)
    return rows, leaders(rows)


def shelve(cave: Cave) -> Iterator[Event]:
    """Keep for the record a vote that will never be counted."""
    if cave.counted_votes:
        audience = SECRET if cave.timer == "night" else PUBLIC
        yield fact("shelved", audience, tally=tally(cave.states, cave.counted_votes, {}))
