"""A plan is what its mail meant, or else its receipt says that it may not be."""

import pytest

from tests.rules.belmain.scene import Scene, terrace
from tests.rules.belmain.test_orders import told

HALL = "cast detect high table; cast detect sideboard; cast detect Vizier's desk"
COUNCIL = "go Council Chamber; cast detect Council chest"


@pytest.fixture
def scene():
    return Scene("Terrace", terrace(9), "Cellar", strangers={"Marl": "Terrace"})


SURE = {
    "Gosh, 7 of them. Head for the Orchard": "go Orchard",
    "So many of them! Go to the Orchard": "go Orchard",
    "Look, let's go to the Orchard": "go Orchard",
    "Try the Great Hall": HALL,
    "Go for Parsifa!": "attack Parsifa",
    "Good evening Marl, would you join us?": "recruit Marl",
    "They will all go to the Hall, so I go to the Orchard": "go Orchard",
    "Stab Parsifa": "attack Parsifa",
    "Sleep on Parsifa, then get her": "cast sleep Parsifa; attack Parsifa",
    "Great Hall": "go Great Hall",
    "the sideboard": "cast detect sideboard",
    "Everyone go to the Orchard": "go Orchard",
    "We are going to the Orchard": "go Orchard",
    "Parsifa looks cross. Go to the Orchard. Thanks, Ada": "go Orchard",
    "We storm out. Detect magic in the Hall": HALL,
    "We sweep out. Detect magic in the Hall": HALL,
    "Go to the Council Chamber because it is near and detect magic": COUNCIL,
    "Go to my husband's room to see what is hidden in the chest": (
        "go King's Bed Chamber; cast detect King's chest"
    ),
    "Search the Council Chamber, then the Bell Chamber": (
        "search Council chest; search Bell Chamber desk"
    ),
}


def test_a_plain_plan_is_ready_at_once(scene):
    for text, steps in SURE.items():
        plan, said = told(scene, f"{text}\nREADY")
        assert (plan, scene.state.ready) == (steps, ["Ada"]), text
        assert "Please check" not in said, text


UNSURE = {
    "At them!": ("attack Parsifa", "“At them” is a guess"),
    "Go after Parsifa": ("attack Parsifa", "“Go after Parsifa” is a guess"),
    "Confront Parsifa": ("attack Parsifa", "“Confront Parsifa” is a guess"),
    "Deal with her": ("attack Parsifa", "“Deal with her” is a guess"),
    "Charge past them to the Orchard": ("go Orchard", "is a guess"),
    "The others will go to the Buttery. We go to the Orchard": (
        "go Buttery; go Orchard",
        "“The others will go to the Buttery” is a guess",
    ),
    "Hob searches the Council chest while Osric has another go at the spell": (
        "search Council chest; cast detect Council chest",
        "“Osric has another go at the spell” is a guess",
    ),
    "Try Marl": ("recruit Marl", "“Try Marl” is a guess"),
    "Go to the Council Chamber, detect, then Great Hall": (
        f"{COUNCIL}; go Great Hall",
        "“Great Hall” is a guess",
    ),
    "Everybody is heading for the Bell Chamber, so I'll go to the Orchard": (
        "go Orchard",
        "leave out what you meant by “Everybody is heading for the Bell Chamber”",
    ),
    "Everyone will go to the Bell Chamber but we go to the Orchard": ("go Orchard", "leave out"),
    "Rally Hob, then attack Parsifa": ("attack Parsifa", "you meant by “Rally Hob”"),
    "Go to the Orchard since they are slow and recruit Marl": ("go Orchard", "“recruit Marl”"),
    "Go to the Orchard. If they attack us, flee to the Buttery": ("go Orchard", "the Buttery”"),
    "Attack her magician": ("attack Parsifa", "can't be aimed at Zenobe alone"),
}


def test_a_guess_or_an_omission_is_named_and_holds_ready_back(scene):
    for text, (steps, words) in UNSURE.items():
        plan, said = told(scene, f"{text}\nREADY")
        assert (plan, scene.state.ready) == (steps, []), text
        assert words in said and "READY was held back" in said, text
        assert told(scene, "READY")[0] == steps and scene.state.ready == ["Ada"], text
        scene.plan("Ada", "stay here")


def test_a_fight_for_the_sceptre_is_a_guess_unless_it_is_asked_for(scene):
    assert "“Take the Sceptre” is a guess" in told(scene.holds("Rollo"), "Take the Sceptre")[1]
    plan, said = told(scene, "Attack Parsifa. Once we have the Sceptre go to the Orchard")
    assert plan == "attack Parsifa; take; go Orchard" and "Please check" not in said


def test_nobody_is_recruited_unseen_and_the_receipt_says_why():
    plan, said = told(Scene("Terrace"), "Go to the Orchard. Recruit anybody we meet")
    assert plan == "go Orchard" and "halts when it meets somebody" in said


def test_a_walk_to_an_unknown_room_is_no_order_to_stay(scene):
    scene.plan("Ada", "go to the Orchard")
    plan, said = told(scene, "We go to the dusty room, to see what happens")
    assert plan == "go Orchard" and "still stand" in said


def test_the_turn_waits_for_a_guess_to_be_confirmed(world):
    world.start(2, rules="belmain")
    world.ask("Bram", "READY")
    receipt = world.ask("Ada", "Charge into the Great Hall\nREADY")
    assert "is a guess" in receipt.text and world.game.phase == "Turn 1"
    world.send("Ada", "READY", receipt)
    world.run()
    assert world.game.phase == "Turn 2"


def test_a_remark_beside_a_plan_starts_no_fight(scene):
    meant = {
        "Rude woman! Right, have Osric put Bram's wizard to sleep": "cast sleep Zenobe",
        "Can we stand still? Weapons out just in case.": "",
        "Weapons out just in case. Go to the Orchard": "go Orchard",
    }
    for text, steps in meant.items():
        plan, said = told(scene, text)
        assert plan == steps and "is now this" in said and "ATTACK" not in said, text


def test_no_attack_is_suggested_without_a_word_of_fighting(scene):
    for text in ("Rude woman!", "Silly Parsifa", "The Sceptre!"):
        assert "ATTACK" not in told(scene.holds("Rollo"), text)[1], text
    assert 'The plan "ATTACK Parsifa"' in told(scene, "Weapons out!")[1]


def test_the_place_that_is_meant_is_the_one_that_is_taken(scene):
    meant = {
        "Lovely orchard! Osric, would you lead us to the Buttery?": "go Buttery",
        "They can squabble, were heading for the Orchard": "go Orchard",
        "Charm Marl. Afterwards the Buttery rather than the Orchard": "cast charm Marl; go Buttery",
        "They all were heading for the Orchard. Go to the Buttery": "go Buttery",
    }
    for text, steps in meant.items():
        plan, said = told(scene, text)
        assert plan == steps and "Please check" not in said, text


def test_a_place_that_is_in_no_step_and_not_denied_is_named(scene):
    for text in (
        "I thought the Buttery",
        "Go to the Orchard. Is the Buttery any use?",
        "Go to the Orchard. The Buttery not the Cellar",
    ):
        said = told(scene, f"{text}\nREADY")[1]
        assert "Buttery" in said and not scene.state.ready, text


def test_to_keep_running_is_to_keep_the_plan(scene):
    scene.holds("Draffa").plan("Ada", "CLAIM the throne")
    assert told(scene, "keep running!!")[0] == "double; cast acceptance"


def test_ready_waits_for_a_refused_part_or_a_cost_that_was_not_asked_for(scene):
    waits = {
        "Hob and Garth stay behind and hold them off. Go to the Orchard": True,
        "Run to the Orchard": True,
        "Hurry to the Orchard": False,
        "Double move. Go to the Orchard": False,
    }
    assert "You are ready" in told(scene, "Run to the Orchard\nREADY")[1]
    scene["Ada"].doubles = 0
    for text, held in waits.items():
        scene.plan("Ada", "stay here")
        said = told(scene, f"{text}\nREADY")[1]
        assert ("READY was held back" in said, not scene.state.ready) == (held, held), text


def test_done_for_this_turn_is_ready(scene):
    assert "You are ready" in told(scene, "Go to the Orchard. That's me done for this turn x")[1]


def test_a_thing_may_be_named_by_what_came_before(scene):
    meant = {
        "Search the Council chest, then go on to the King's one": "King's chest",
        "Search the sideboard. If we find it go straight for the throne": "cast acceptance found",
        "Put Parsifa to sleep while my people lay into hers": "attack Parsifa",
        "Can Osric put this idiot Parsifa to sleep?": "cast sleep Parsifa",
    }
    for text, last in meant.items():
        assert told(scene, text)[0].endswith(last), text
