"""Skill Tests."""

from collections.abc import Sequence
from typing import TypedDict

from pbm.api import Dice, Event, Seat, news
from pbm.rules.norman.state import TRENCHCOAT, Heist

MISCHIEF_DICE = 2


class Test(TypedDict):
    seat: Seat
    dice: list[int]
    passed: bool


def skill_test(dice: Dice, label: str, seat: Seat, pool: int) -> Test:
    """A 3 or more on any die passes."""
    rolls = [dice.roll(f"{label}, {seat}") for _ in range(pool)]
    return Test(seat=seat, dice=rolls, passed=max(rolls) >= 3)


def trenchcoat_test(dice: Dice, label: str, seat: Seat, pool: int) -> Test:
    """A 2 or more passes, and each die past the first is a re-roll of a 1."""
    rolls = [dice.roll(f"{label}, {seat}")]
    while rolls[-1] == 1 and len(rolls) < pool:
        rolls.append(dice.roll(f"{label}, {seat}"))
    return Test(seat=seat, dice=rolls, passed=rolls[-1] >= 2)


def meddle(heist: Heist, dice: Dice, seat: Seat, skill: str, deed: str, for_die: bool) -> Event:
    test = skill_test(dice, f"Caper {heist.caper.number}, Mischief", seat, MISCHIEF_DICE)
    free = not heist.has_own_mischief(seat)
    return news("mischief", skill=skill, deed=deed, for_die=for_die, free=free, **test)


def attempt(
    dice: Dice, label: str, type: str, seats: Sequence[Seat], pool: int, needed: str
) -> tuple[list[Test], bool]:
    """An Action's tests, one for each of `seats`, and whether `needed` (all or most) passed."""
    test = trenchcoat_test if type == TRENCHCOAT else skill_test
    tests = [test(dice, label, seat, pool) for seat in seats]
    passes = sum(each["passed"] for each in tests)
    return tests, passes == len(tests) if needed == "all" else 2 * passes > len(tests)
