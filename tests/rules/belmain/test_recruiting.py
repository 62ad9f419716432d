import pytest

from tests.rules.belmain.scene import Scene, terrace


def appeal(name, rolled, *others, **rolls):
    scene = Scene("Terrace", strangers=dict.fromkeys((name, *others), terrace(1)))
    return scene.plan("Ada", f"recruit {name}").move({f"recruit {name}": rolled, **rolls})


def test_lower_ranks_join_on_5_with_morale_0():
    assert appeal("Sir Gervase", 4)["Sir Gervase"].side is None
    knight = appeal("Sir Gervase", 5)["Sir Gervase"]
    assert (knight.side, knight.morale) == ("Ada", 0)


def test_a_high_courtier_with_followers_joins_on_6_with_morale_plus_2():
    assert appeal("Lord Fulke", 5, "Hamo")["Lord Fulke"].side is None
    lord = appeal("Lord Fulke", 6, "Hamo")["Lord Fulke"]
    assert (lord.side, lord.morale) == ("Ada", 2)


def test_a_high_courtier_without_followers_joins_on_5_with_morale_0():
    lord = appeal("Lord Fulke", 5)["Lord Fulke"]
    assert (lord.side, lord.morale) == ("Ada", 0)


def test_each_of_his_followers_joins_on_4():
    scene = appeal("Lord Fulke", 6, "Hamo", "Wat", **{"Hamo: follow": 4, "Wat: follow": 3})
    assert (scene["Hamo"].side, scene["Wat"].side) == ("Ada", None)
    assert len(scene.told("follower")) == 2


def test_on_1_a_courtier_runs_away():
    scene = appeal("Marl", 1)
    assert scene.told("recruit")[0]["result"] == "runs" and scene["Marl"].at == terrace(11)


def test_on_1_a_knight_attacks_the_queen():
    scene = appeal("Sir Gervase", 1, **{"Sir Gervase: melee round 1": 10})
    blow = scene.told("melee")[0]["blow"]
    assert (blow["who"], blow["whom"]) == ("Sir Gervase", "Draffa")


def test_one_who_said_no_stays_strictly_neutral():
    scene = appeal("Marl", 2)
    assert scene.send("Ada", "recruit Marl")[0].note == "asked"
    assert scene.send("Ada", "charm Marl")[0].ok


def test_a_queen_tries_one_in_each_round_and_so_two_in_a_move():
    scene = Scene("Terrace", strangers=dict.fromkeys(("Marl", "Perkin", "Wat"), "Terrace"))
    assert len(scene.plan("Ada", "recruit Marl, Perkin and Wat").move().told("recruit")) == 2


@pytest.mark.parametrize(("drawn", "winner"), [(1, "Ada"), (2, "Bram")])
def test_lots_decide_between_two_queens_who_want_one_stranger(drawn, winner):
    scene = Scene("Terrace", "Terrace", strangers={"Marl": "Terrace"})
    scene.plan("Ada", "recruit Marl").plan("Bram", "recruit Marl")
    assert scene.move({"recruit Marl": 6, "precedence": [drawn, 1]})["Marl"].side == winner
