"""Movement. All parties walk at once, an inch at a time, so none gets a head start."""

from dataclasses import dataclass, field

from pbm.rules.belmain.cards import Card
from pbm.rules.belmain.doors import opens, try_door
from pbm.rules.belmain.errands import rejoin
from pbm.rules.belmain.fighting import wants_to_fight
from pbm.rules.belmain.palace import Spot, Stride
from pbm.rules.belmain.plans import tidy
from pbm.rules.belmain.sight import note
from pbm.rules.belmain.state import Party
from pbm.rules.belmain.steps import goal, shut_doors, speed
from pbm.rules.belmain.turn import CONTACT, Turn


@dataclass
class _Walk:
    party: Party
    allowance: int | None = None  # settled at the first stride, so standing still spends nothing
    spent: int = 0
    inches: int = 0
    climbs: list[tuple[str, int]] = field(default_factory=list)
    route: list[Stride] = field(default_factory=list)


def move_parties(turn: Turn) -> None:
    turn.moved, turn.doubled, turn.blocked = {}, set(), {}
    everyone = walks = [_Walk(party) for party in turn.parties() if _can_walk(turn, party)]
    for figure in turn.board.figures.values():
        if figure.fallen and not (figure.lost or figure.stunned or figure.asleep):
            figure.fallen = False  # and that is this move gone
            turn.show([figure.at], "gets_up", who=figure.name)
    while strides := [(walk, stride) for walk in walks if (stride := _next(turn, walk))]:
        watched = [
            (party, walk.party)
            for party in turn.parties()
            for walk, _ in strides
            if turn.at(walk.party) in turn.sight(turn.at(party))
            if not turn.allied(walk.party.seat, party.seat)
        ]
        for walk, stride in strides:
            _take(turn, walk, stride)
        for party, rival in watched:  # so that a pursuer knows which door they left by
            for figure in turn.members(rival):
                note(turn, party, figure)
        rejoin(turn)
        walks = [each for each in walks if not (each.party.seat in turn.blocked or each.party.out)]
    for walk in everyone:
        if walk.inches and not walk.party.out:
            turn.moved[walk.party.seat] = walk.inches
            place = turn.palace.place_of[turn.at(walk.party)]
            turn.tell(walk.party, "moved", inches=walk.inches, climbs=walk.climbs, place=place)


def _cards(turn: Turn, party: Party) -> list[Card]:
    return [turn.card(figure) for figure in turn.members(party)]


def _can_walk(turn: Turn, party: Party) -> bool:
    waiting = [each.name for each in turn.members(party) if not each.steady or each.dropped]
    if waiting and _destination(turn, party):
        turn.tell(party, "waits", who=waiting)
    return not waiting


def _destination(turn: Turn, party: Party) -> Spot | None:
    tidy(turn, party)
    if not (steps := turn.steps(party)):
        return None
    cards = _cards(turn, party)
    if steps and steps[0]["do"] == "double":
        steps = party.plan[1:2]
    aims = [aim for step in steps if (aim := goal(turn.palace, party, cards, step))]
    if party.sender and steps[0]["do"] == "rejoin":
        aims = [(turn.at(turn.board.parties[party.sender]), CONTACT)]
    if not aims:
        return None
    spot, reach = min(aims, key=lambda aim: aim[1])
    return None if turn.near(turn.at(party), spot, reach) else spot


def _next(turn: Turn, walk: _Walk) -> Stride | None:
    party = walk.party
    if party.seat in turn.halted or not (end := _destination(turn, party)):
        return None
    if not walk.route or walk.route[-1].to != end:
        shut = shut_doors(turn.palace, party, _cards(turn, party))
        walk.route = turn.palace.route(turn.at(party), end, shut)
    stride = walk.route[0]
    if _confronted(turn, walk, stride) or not try_door(turn, party, stride):
        return None
    if walk.allowance is None:
        walk.allowance = _allowance(turn, party, speed(party, _cards(turn, party)))
    # The slowest party can still climb, by spending a whole move on it.
    return stride if not walk.spent or walk.spent + stride.cost <= walk.allowance else None


def _confronted(turn: Turn, walk: _Walk, stride: Stride) -> bool:
    """A party may back away from those who mean to fight it, but not walk through them."""
    here = turn.at(walk.party)
    # Somebody behind a door is met only by stepping into them, which ends the walk.
    barring = [stride.to] * turn.near(here, stride.to) + [here] * bool(walk.inches)
    return any(
        turn.at(rival) in barring and wants_to_fight(turn, rival, walk.party)
        for rival in turn.parties()
        if rival is not walk.party
    )


def _allowance(turn: Turn, party: Party, inches: int) -> int:
    if party.plan[0]["do"] == "double":
        del party.plan[0]
        inches *= 2
        turn.doubled.add(party.seat)
        turn.tell(party, "doubled", free=party.doubles > 0)
        if party.doubles:
            party.doubles -= 1
        else:
            party.fatigue += 1
    inches, party.pace = inches + party.pace, 0
    return inches


def _take(turn: Turn, walk: _Walk, stride: Stride) -> None:
    if stride.door:
        opens(turn, walk.party, stride.door)
    if stride.climb and stride.cost > 1:
        walk.climbs.append((stride.climb, stride.cost - 1))
    walk.spent, walk.inches = walk.spent + stride.cost, walk.inches + 1
    del walk.route[0]
    for figure in turn.members(walk.party):
        figure.at = stride.to
    if (place := turn.palace.place_of[stride.to]) not in walk.party.visited:
        walk.party.visited.append(place)
