from itertools import product
from math import comb, sqrt

import pytest

from pbm.api import Dice
from pbm.rules.norman.rolls import attempt, skill_test, trenchcoat_test
from tests.rules.norman.coat import FAIL, Coat, Loaded

TAKERS = {"Head": "abc", "Arm": "aaa", "Legs": "aab", "Trenchcoat": "abcd"}


def odds(type, pool, needed):
    miss = (1 / 6 if type == "Trenchcoat" else 1 / 3) ** pool
    tests = len(TAKERS[type])
    enough = range(tests if needed == "all" else tests // 2 + 1, tests + 1)
    return sum(comb(tests, n) * (1 - miss) ** n * miss ** (tests - n) for n in enough)


@pytest.mark.parametrize("pool", [1, 2, 3])
@pytest.mark.parametrize(("test", "bad_faces"), [(skill_test, 2), (trenchcoat_test, 1)])
def test_of_every_way_the_dice_can_fall_only_all_bad_faces_fail(test, bad_faces, pool):
    for faces in product(range(1, 7), repeat=pool):
        dice = Loaded()
        dice.next = list(faces)
        assert test(dice, "", "a", pool)["passed"] == (max(faces) > bad_faces)


@pytest.mark.parametrize("needed", ["all", "most"])
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("type", TAKERS)
def test_measured_pass_rates_match_the_exact_odds(type, level, needed):
    dice, tries, exact = Dice(f"{type} {level} {needed}"), 2000, odds(type, level, needed)
    passes = sum(attempt(dice, "x", type, TAKERS[type], level, needed)[1] for _ in range(tries))
    assert abs(passes - tries * exact) <= 3.5 * sqrt(tries * exact * (1 - exact)) + 1


def test_the_rulebook_gives_the_exact_odds():
    page = Coat().page("rules.txt", orders=[])
    rows = next(block[2] for block in page.blocks if block[0] == "table")
    for pool, row in enumerate(rows, 1):
        shown = [float(cell[0][2].rstrip("%")) for cell in row[1:]]
        exact = [100 * odds("Head", pool, needed) for needed in ("all", "most")]
        assert shown == pytest.approx(exact, abs=0.5)


@pytest.mark.parametrize(("needed", "passed"), [("all", False), ("most", True)])
def test_the_games_file_says_how_many_tests_must_pass(needed, passed):
    coat = Coat(3, tests_needed=needed)
    coat.load(*FAIL)
    coat.plan("Human Dialog by Ada, Bram, Cleo")
    assert coat.caper.steps[0].passed is passed
