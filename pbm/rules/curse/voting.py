"""Counting votes, by Day or by Night."""

from collections.abc import Iterator, Mapping, Sequence

from pbm.api import PUBLIC, SECRET, Dice, Event, Seat, fact
from pbm.rules.curse.cave import Cave, Entry


def tally(cave: Cave, real: Mapping[Seat, Seat], random: Mapping[Seat, Seat]) -> list[Entry]:
    """One row for each target, the most voted first."""
    rows: list[Entry] = []
    for target in cave.states:
        voters = [seat for seat in cave.states if real.get(seat) == target]
        drawn = [seat for seat in cave.states if random.get(seat) == target]
        if count := len(voters) + len(drawn):
            rows.append({"target": target, "count": count, "voters": voters, "random": drawn})
    return sorted(rows, key=lambda row: -row["count"])


def count(
    cave: Cave, dice: Dice, label: str, voters: Sequence[Seat], fallback: Sequence[Seat]
) -> tuple[list[Entry], list[Seat]]:
    """The tally and its leaders. A missing vote goes to somebody who has a real one or, if nobody
    has, to one of `fallback`."""
    real = cave.counted_votes
    pool = [seat for seat in cave.active if seat in real.values()] or fallback
    missing = [seat for seat in voters if seat not in real]
    rows = tally(cave, real, {seat: dice.choice(f"{label} of {seat}", pool) for seat in missing})
    return rows, [row["target"] for row in rows if row["count"] == rows[0]["count"]]


def lot(cave: Cave, dice: Dice, leaders: Sequence[Seat]) -> Seat:
    return dice.choice(f"{cave.phase} lot", leaders) if len(leaders) > 1 else leaders[0]


def shelve(cave: Cave) -> Iterator[Event]:
    """Keep for the record a vote that will never be counted."""
    if cave.counted_votes:
        audience = SECRET if cave.timer == "night" else PUBLIC
        yield fact("shelved", audience, tally=tally(cave, cave.counted_votes, {}))
