"""Points across games."""

from dataclasses import dataclass

from pbm.api._names import fold
from pbm.store import Store


@dataclass(frozen=True)
class Standing:
    name: str
    games: int
    points: int
    average: float


def standings(store: Store, league: str | None = None, season: str | None = None) -> list[Standing]:
    """Best average first. With no `season`, over all of them."""
    games = None
    if season is not None:
        games = [id for id, its in store.people.seasons().items() if fold(its) == fold(season)]
    totals = sorted(store.people.totals(league, games), key=lambda t: (-t[2] / t[1], -t[1], t[0]))
    return [Standing(name, n, points, round(points / n, 2)) for name, n, points in totals]
