"""Paralysis and Summoning, and the wins that they bring about."""

from collections.abc import Iterator

from pbm.api import PUBLIC, SECRET, Event, Seat, fact, news, notice
from pbm.rules.curse.cave import Cave
from pbm.rules.curse.messages import mates
from pbm.rules.curse.roles import ROLES
from pbm.rules.curse.voting import shelve


def linked(cave: Cave, seat: Seat) -> list[Seat]:
    """Who is Paralyzed along with this seat."""
    if ROLES[cave.roles[seat]].partner is None:
        return []
    return [partner for partner in mates(cave, seat) if partner in cave.active]


def drink(cave: Cave, seat: Seat) -> Iterator[Event]:
    first = cave.timer != "night" and cave.day_victim is None
    if first:
        yield from shelve(cave)
    also = linked(cave, seat)
    yield notice("drank", seat=seat, linked=also, first=first, night=cave.timer == "night")
    yield fact("paralyzed", PUBLIC, seats=[seat, *also])
    yield from check_win(cave)


def summon(cave: Cave, seat: Seat) -> Iterator[Event]:
    """A player leaves, or is put out."""
    if seat not in cave.present:
        return
    ends_phase = cave.variant == "table" and not cave.revealed
    freed = [voter for voter, target in cave.votes.items() if target == seat != voter]
    yield notice(
        "summoned",
        seats=[seat],
        silent=False,
        ends_phase=ends_phase,
        freed=freed,
        night=cave.timer == "night",
    )
    if ends_phase:
        yield fact("cut_short", PUBLIC)
    yield from check_win(cave)


def revive(cave: Cave, seat: Seat) -> Iterator[Event]:
    """The host undoes a Summoning or, if there is none, a Paralysis."""
    if seat not in cave.active:
        summoned = seat not in cave.present
        state = "paralyzed" if summoned and seat in cave.paralyzed else "active"
        yield notice("revived", seat=seat, state=state, summoned=summoned)
        yield from check_win(cave)


def summon_the_silent(cave: Cave) -> Iterator[Event]:
    if cave.day == 2 and cave.silent:
        yield news("summoned", seats=cave.silent, silent=True)


def check_win(cave: Cave) -> Iterator[Event]:
    """Settle the game the moment that it is won. It is announced when the wait ends."""
    if cave.decided:
        return
    puppets = sum(seat in cave.puppets for seat in cave.active)
    if not cave.active:
        yield fact("decided", SECRET, winner=None)
    elif not puppets:
        yield fact("decided", SECRET, winner="Warriors")
    elif puppets >= len(cave.active) - puppets:
        yield fact("decided", SECRET, winner="Puppets")
