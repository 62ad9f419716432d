"""What one reader may know. Until the reveal it holds no role, not even the reader's own, so
that no receipt and no public mail can depend on one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pbm.api import Picture, Seat
from pbm.rules.curse.cave import CATEGORIES, Cave, Variant
from pbm.rules.curse.deal import puppet_count
from pbm.rules.curse.scores import award_votes
from pbm.rules.hidden import chart
from pbm.rules.hidden.state import Entry
from pbm.rules.hidden.tally import tally


@dataclass(frozen=True)
class View:
    variant: Variant
    phase: str
    day: int
    timer: str
    states: Mapping[Seat, str]
    active: Sequence[Seat]
    present: Sequence[Seat]
    silent: Sequence[Seat]
    puppets_dealt: int
    candidates: Sequence[Seat]  # who may be voted for
    drinker: Seat | None  # whose drink voided today's vote
    votes: Mapping[Seat, Seat]  # by Day
    tally: Sequence[Entry]  # of those
    ballots: Sequence[Entry]  # the Day votes that are over

    # The reader's own, kept whether or not they fit the reader's role.
    orders: Mapping[str, Sequence[Seat]]
    forgeries: int

    # Empty until the reveal.
    winner: str | None
    roles: Mapping[Seat, str]
    puppets: Sequence[Seat]
    story: Sequence[Entry]
    awards: Mapping[str, Mapping[Seat, Seat]]
    award_votes: Mapping[str, Sequence[tuple[Seat, int]]]

    @property
    def curse_broken(self) -> bool:
        """So that no template compares a name, which a host may have changed there."""
        return self.winner == "Warriors"

    def chart(
        self, rows: Sequence[Entry], victim: Seat | None, names: Mapping[Seat, str], alt: str
    ) -> Picture:
        """A picture of one tally, for a template, which alone knows the names."""
        return chart.draw(rows, names, victim, self.puppets, alt)


def view_of(cave: Cave, seat: Seat | None) -> View:
    shown = cave.revealed
    return View(
        variant=cave.variant,
        phase=cave.phase,
        day=cave.day,
        timer=cave.timer,
        states=dict(cave.states),
        active=cave.active,
        present=cave.present,
        silent=cave.silent,
        puppets_dealt=puppet_count(cave.variant, len(cave.states)),
        candidates=[s for s in cave.active if cave.timer != "revote" or s in cave.tied],
        drinker=cave.day_victim if cave.timer in ("day", "revote") else None,
        votes=dict(cave.votes),
        tally=tally(cave.states, cave.votes, {}) if cave.votes else [],
        ballots=[e for e in cave.story if "tally" in e and e["phase"].startswith("Day")],
        orders=dict(cave.orders.get(seat or "", {})),
        forgeries=len(cave.forgeries.get(seat or "", [])),
        winner=cave.winner if shown else None,
        roles=dict(cave.roles) if shown else {},
        puppets=list(cave.puppets) if shown else [],
        story=list(cave.story) if shown else [],
        awards={category: dict(votes) for category, votes in cave.awards.items()},
        award_votes={c: award_votes(cave, c).most_common() for c in CATEGORIES if shown},
    )
