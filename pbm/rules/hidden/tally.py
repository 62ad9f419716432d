"""Counting votes."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pbm.api import Dice, Seat
from pbm.rules.hidden.state import Entry


def tally(
    choices: Iterable[Seat], real: Mapping[Seat, Seat], random: Mapping[Seat, Seat]
) -> list[Entry]:
    """One row for each choice that has a vote, the most voted first. `choices` holds every seat."""
    order, rows = list(choices), list[Entry]()
    for target in order:
        voters = [seat for seat in order if real.get(seat) == target]
        drawn = [seat for seat in order if random.get(seat) == target]
        if count := len(voters) + len(drawn):
            rows.append({"target": target, "count": count, "voters": voters, "random": drawn})
    return sorted(rows, key=lambda row: -row["count"])


def leaders(rows: Sequence[Entry]) -> list[Seat]:
    return [row["target"] for row in rows if row["count"] == rows[0]["count"]]


def lot(dice: Dice, phase: str, among: Sequence[Seat]) -> Seat:
    return dice.choice(f"{phase} lot", among) if len(among) > 1 else among[0]


def without(votes: Mapping[Seat, Seat], seats: Collection[Seat]) -> dict[Seat, Seat]:
    """The votes that are neither by these seats nor for them."""
    return {by: target for by, target in votes.items() if by not in seats and target not in seats}
