"""Which table `pbm check` gives the odds for."""

import re

import pytest

ROLES = "roles = { Cop = 1, Doctor = 1, Goon = 2 }\n"
OPEN = 'registration = "open"\n'


@pytest.mark.parametrize(
    ("seated", "keys", "tables"),
    [
        (6, ROLES, [("With the 6 seated", "6")]),
        (6, ROLES + OPEN, [("With the 6 seated", "6")]),
        (2, ROLES + OPEN, [("If 5 play, the fewest", "5")]),
        (0, 'setup = "matrix6"\nmax_players = 9', [("If 9 play, the fewest", "9")]),
        (6, OPEN + "max_players = 8", [("With the 6 seated", "6"), ("If 8 play, the most", "8")]),
        (26, "", [("With the 26 seated, at the largest of their tables", "13")]),
    ],
)
def test_the_odds_are_for_the_table_as_it_stands_or_say_what_they_assume(
    world, pbm, seated, keys, tables
):
    world.write_game([f"P{n}" for n in range(seated)], "mafia", extra=keys)
    out = pbm("check").out
    found = re.findall(r"  (.+):\n +Roles for (\d+)", out)
    assert found == tables
