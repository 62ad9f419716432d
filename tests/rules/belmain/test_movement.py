import pytest

from tests.rules.belmain.scene import Scene, terrace


def walked(scene, seat="Ada"):
    return [line["inches"] for line in scene.told("moved", seat)]


def test_a_party_moves_as_far_as_its_slowest_card():
    assert walked(Scene("Terrace").plan("Ada", "go to Orchard").move()) == [5]
    assert walked(Scene("Terrace").card("Hob", move=3).plan("Ada", "go to Orchard").move()) == [3]


def test_the_first_double_move_is_free():
    scene = Scene("Terrace").plan("Ada", "hurry to the Orchard").move(moves=2)
    assert walked(scene) == [10, 5]
    assert scene.told("doubled")[0]["free"] and scene["Ada"].fatigue == 0


def test_each_later_double_move_takes_an_inch_from_every_move_for_good():
    scene = Scene("Herb Garden")
    for _ in range(3):
        scene.plan("Ada", "hurry to Tower Top").move()
    assert walked(scene) == [8]
    assert walked(scene.move()) == [3]


def test_each_later_double_move_takes_one_from_melee():
    scene = Scene(terrace(0), terrace(11))
    scene["Ada"].doubles = 0
    scene.plan("Ada", "double move\nattack Parsifa").move()
    [ours, theirs] = scene.told("melee")[0]["scores"]
    assert dict(ours["throws"][0]["factors"])["fatigue"] == -1
    assert "fatigue" not in dict(theirs["throws"][0]["factors"])


def test_a_double_move_is_not_spent_by_standing_still():
    scene = Scene("Great Hall").plan("Ada", "double move\nsearch the sideboard").move()
    assert scene["Ada"].doubles == 1 and scene.told("given_up") and scene.told("search")


@pytest.mark.parametrize(
    ("start", "place", "inches"),
    [
        pytest.param("Long Corridor/Landing/3", "Landing", 4, id="ascending stairs cost 1 inch"),
        pytest.param("Long Corridor/Landing/6", "Long Corridor", 5, id="descending stairs cost 0"),
        pytest.param("Ringing Loft/Bell Chamber/3", "Bell Chamber", 3, id="a ladder costs 2"),
        pytest.param("Ringing Loft/Bell Chamber/6", "Ringing Loft", 3, id="so it does going down"),
        pytest.param("Tower Foot/Ringing Loft/5", "Ringing Loft", 3, id="a newel stair costs 2"),
    ],
)
def test_climbing(start, place, inches):
    assert walked(Scene(start).plan("Ada", f"go to {place}").move()) == [inches]


def test_orders_stand_until_done():
    scene = Scene("Tower Foot").plan("Ada", "go to the Bell Chamber and search the desk")
    scene.turn().turn()
    assert scene["Draffa"].at == "Bell Chamber" and scene.told("search")
    assert scene.turn({"search": 5})["Ada"].plan == []


def test_a_party_halts_on_meeting_somebody_and_carries_on_if_told_nothing():
    scene = Scene("Herb Garden", strangers={"Marl": "Courtyard"}).plan("Ada", "go to Terrace")
    assert walked(scene.turn()) == [5] and scene.told("halted") and scene.told("sighted")
    assert walked(scene.turn()) == [5, 5, 5]


def test_press_on_halts_for_nobody():
    scene = Scene("Herb Garden", "Courtyard").plan("Ada", "go to Terrace\npress on").turn()
    assert walked(scene) == [5, 5, 5] and not scene.told("melee")


def test_a_party_waits_for_a_sleeper_unless_he_is_dismissed():
    scene = Scene("Terrace")
    scene["Hob"].asleep = True
    assert scene.plan("Ada", "go to Orchard").move().told("waits")[0]["who"] == ["Hob"]
    assert walked(scene.plan("Ada", "dismiss Hob and go to Orchard").move()) == [5]
    assert scene.told("dismissed") and scene["Hob"].side is None


@pytest.mark.parametrize("post", ["Terrace/Great Hall/11", "Terrace/Great Hall/9"])
def test_nobody_walks_through_a_guard_even_one_behind_a_door(post):
    scene = Scene("Terrace/Great Hall/8", post).plan("Bram", "guard")
    scene.plan("Ada", "go to Great Hall").move()
    assert walked(scene)[0] < 3 and scene.told("melee")


def test_a_pursuer_follows_through_a_door():
    scene = Scene("Terrace/Great Hall/2", "Terrace/Great Hall/6").plan("Ada", "attack Parsifa")
    assert scene.plan("Bram", "go to Great Hall").turn().told("melee")


def test_doors_and_stairs_block_sight():
    assert not Scene("Terrace/Great Hall/8", "Terrace/Great Hall/9")["Ada"].in_sight
    assert not Scene("Long Corridor", "Landing")["Ada"].in_sight
    assert Scene(terrace(0), terrace(15))["Ada"].in_sight
    assert not Scene(terrace(0), "Orchard")["Ada"].in_sight


def test_a_chance_card_is_drawn_for_each_move_outside_the_buildings():
    scene = Scene("Terrace", "Kitchen").turn()
    assert len(scene.told("chance")) == 3 and not scene.told("chance", "Bram")


def drawing(effect, **rolls):
    scene = Scene("Terrace")
    scene["Hob"].wounded = True
    deck = [card for card in scene.state.settings["chance"] for _ in range(card["copies"])]
    number = [card["effect"] for card in deck].index(effect) + 1
    assert scene.move({"chance card": number, **rolls}).told("chance")
    return scene


def test_a_chance_card_gives_a_free_double_move():
    assert drawing("double")["Ada"].doubles == 2


def test_a_chance_card_lengthens_just_the_next_move():
    assert walked(drawing("pace").plan("Ada", "go to Orchard").move(moves=2)) == [7, 5]


def test_the_other_chance_cards():
    assert not drawing("heal")["Hob"].wounded
    assert drawing("morale").told("heart")[0]["morale"] == 5
    assert drawing("strike", mishap=10).told("mishap")[0]["result"] == "wounded"
    assert drawing("glimpse").told("glimpse")[0]["place"] == "Cellar"
