"""Points: for the factions, the Storyteller and the two awards."""

from collections import Counter
from collections.abc import Iterator

from pbm.api import REFEREE, Event, Seat, news
from pbm.rules.curse.cave import CATEGORIES, Cave
from pbm.rules.hidden.state import Entry


def award_votes(cave: Cave, category: str) -> Counter[Seat]:
    """The votes that each has received, with those that the rules give."""
    received = Counter(cave.awards[category].values())
    for entrant in cave.setup.entrants:
        drawn = entrant.drawn and cave.variant != "table"
        earned = drawn if category == "rp" else entrant.settings.get("moved")
        if earned and entrant.seat in cave.present:
            received[entrant.seat] += 1
    return received


def score_sheet(cave: Cave) -> list[Entry]:
    """A row for each seat and the Storyteller, the most points first."""
    prizes = {category: _prizes(cave, category) for category in CATEGORIES}
    rows: list[Entry] = []
    for seat in [*cave.states, REFEREE]:
        parts = {category: prizes[category].get(seat, 0) for category in CATEGORIES}
        parts["game"] = _game_points(cave, seat)
        rows.append({"seat": seat, **parts, "total": sum(parts.values())})
    return sorted(rows, key=lambda row: -row["total"])


def close_awards(cave: Cave) -> Iterator[Event]:
    rows = score_sheet(cave)
    best = [row["seat"] for row in rows if row["total"] == rows[0]["total"]]
    yield news("scored", rows=rows, best=best)


def _game_points(cave: Cave, seat: Seat) -> int:
    if seat == REFEREE:
        return 2
    if seat not in cave.present:
        return 0
    return 3 if (seat in cave.puppets) == (cave.winner == "Puppets") else 1


def _prizes(cave: Cave, category: str) -> dict[Seat, int]:
    """Those who tie share the higher prize, and the next is skipped."""
    first_prize = 1 if cave.variant == "table" else 3
    received = award_votes(cave, category)
    return {
        seat: max(0, first_prize - sum(other > votes for other in received.values()))
        for seat, votes in received.items()
    }
