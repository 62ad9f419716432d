"""Points across games."""

from dataclasses import dataclass

from pbm.store import Store


@dataclass(frozen=True)
class Standing:
    name: str
    games: int
    points: int
    average: float


def standings(store: Store, league: str | None = None) -> list[Standing]:
    """Best average first."""
    totals = sorted(store.people.totals(league), key=lambda t: (-t[2] / t[1], -t[1], t[0]))
    return [Standing(name, n, points, round(points / n, 2)) for name, n, points in totals]
