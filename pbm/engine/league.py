"""Points across games."""

from dataclasses import dataclass

from pbm.api import REFEREE
from pbm.engine.desk import Desk
from pbm.engine.game import Game


@dataclass(frozen=True)
class Standing:
    name: str
    games: int
    points: int
    average: float


def score(desk: Desk, game: Game) -> None:
    """Only for a finished game: a table that moved earlier would tell who is winning."""
    league, outcome, people = game.rules.league, game.outcome, desk.store.people
    if league is None or outcome is None:
        return
    for seat, points in outcome.points.items():
        if holder := game.holders.get(seat):
            people.score(game.id, league, holder.person, holder.name, points)
        elif seat == REFEREE and desk.config.hosts:
            host = desk.config.hosts[0]
            if desk.seat_of(host, game) is None:
                person = people.remember(host.addresses)
                people.score(game.id, league, person, host.name or desk.config.name, points)


def standings(desk: Desk, league: str | None = None) -> list[Standing]:
    """Best average first."""
    totals = sorted(desk.store.people.totals(league), key=lambda t: (-t[2] / t[1], -t[1], t[0]))
    return [Standing(name, n, points, round(points / n, 2)) for name, n, points in totals]
