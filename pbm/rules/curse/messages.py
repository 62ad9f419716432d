"""Whom the Curse's cards name, and who reads its team's mail."""

from collections.abc import Iterator

from pbm.api import Event, Seat
from pbm.rules.curse.cave import Cave
from pbm.rules.curse.roles import ROLES
from pbm.rules.hidden.messages import past_results, real_card


def mates(cave: Cave, seat: Seat) -> list[Seat]:
    """The players whom this seat's card names."""
    if seat in cave.puppets:
        return [other for other in cave.puppets if other != seat]
    partner = ROLES[cave.roles[seat]].partner
    return [other for other, role in cave.roles.items() if role == partner]


def own_card(cave: Cave, seat: Seat) -> Event:
    return real_card(seat, cave.roles[seat], mates(cave, seat))


def team_of(cave: Cave, author: Seat) -> list[Seat]:
    return [mate for mate in mates(cave, author) if author in cave.puppets and mate in cave.present]


def hand_over(cave: Cave, seat: Seat) -> Iterator[Event]:
    yield own_card(cave, seat)
    yield from past_results(cave, seat)
