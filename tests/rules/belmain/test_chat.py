"""Mails from the middle of a game, which lean on the last turn and on the plan that stands."""

from tests.rules.belmain.scene import Scene, terrace
from tests.rules.belmain.test_doubts import COUNCIL, HALL
from tests.rules.belmain.test_orders import answer, told

ERRAND = "go to the Council Chamber and detect magic"


def check(scene, standing, plans):
    """Each mail gives its plan, with no doubt about it."""
    for text, steps in plans.items():
        plan, said = told(scene.plan("Ada", standing), text)
        assert plan == steps, text
        assert "Please check" not in said and "None of this" not in said, text


def fight():
    return Scene("Terrace", terrace(1), strangers={"Gro Abh": terrace(3)})


def test_the_standing_plan_is_kept_or_added_to():
    plans = {
        "Still heading for the council room": COUNCIL,
        "Ignore them all and keep going": COUNCIL,
        "Ignore them all": COUNCIL,
        "same plan, but faster": f"double; {COUNCIL}",
        "also check the kings chest": f"{COUNCIL}; cast detect King's chest",
        "After that, go to the Orchard": f"{COUNCIL}; go Orchard",
        "carry on but search the sideboard on the way": f"search sideboard; {COUNCIL}",
        "search the sideboard first": f"search sideboard; {COUNCIL}",
        "hurry to the council chamber": f"double; {COUNCIL}",
        "same plan but start with the sideboard": f"cast detect sideboard; {COUNCIL}",
        "Forget magic. Go to the Orchard": "go Orchard",
        "never mind, the sideboard": "cast detect sideboard",
        "my last orders still stand": COUNCIL,
        "once we've scanned the chest go to the Orchard": f"{COUNCIL}; go Orchard",
        "when we get there also bolt the door": f"{COUNCIL}; fasten Council Chamber door",
        "GO to the Council Chamber": "go Council Chamber",
        "head to the council chamber, then to the Orchard": "go Council Chamber; go Orchard",
        "no way am I going in. Great hall it is": "go Great Hall",
        "Right then, go to the Orchard": "go Orchard",
        "Go to the Orchard. Also check the sideboard": "go Orchard; cast detect sideboard",
    }
    check(Scene("Terrace"), ERRAND, plans)


def test_an_amendment_with_two_senses_is_named_as_a_guess():
    scene = Scene("Terrace")
    for text, steps in {
        "hold": COUNCIL,
        "same as before but go to the Orchard instead": "go Orchard",
        "swap the council chamber for the Orchard": "go Orchard",
        "jump whoever walks in with the sceptre": f"{COUNCIL}; guard",
    }.items():
        plan, said = told(scene.plan("Ada", ERRAND), text)
        assert plan == steps and "is a guess" in said, text


def test_whoever_comes_in_is_ambushed():
    ambushes = ("jump whoever walks in with the sceptre", "whoever comes in with it, jump them")
    check(Scene("Great Hall"), "stay here", dict.fromkeys(ambushes, "guard"))


def test_to_carry_on_with_no_plan_is_no_excuse_for_words_passed_over():
    text = "Have another go, and if that doesn't work never mind, on to the council chest"
    assert answer(Scene("Terrace"), text).data["fixes"]


def test_there_is_the_place_that_a_remark_named():
    text = "She has to come to the hall eventually so I'll get there first and wait"
    check(Scene("Terrace"), "stay here", {text: "go Great Hall"})


def test_remarks_on_a_fight_are_no_orders():
    plans = {
        "I'm getting killed here. Run for it": "double; go Courtyard",
        "stop her claiming": "attack Parsifa",
        "keep fighting, then when she's dead go to the hall": "attack Parsifa; go Great Hall",
    }
    check(fight(), "attack Parsifa", plans)


def test_to_wait_is_to_keep_up_an_ambush():
    plans = dict.fromkeys(("hold", "keep waiting", "sit tight", "we stay put"), "guard")
    check(Scene("Great Hall"), "guard here", plans | {"Stay here": "", "stand down": ""})


def test_a_detour_that_drops_the_plan_says_so():
    scene = Scene("Terrace", strangers={"Marl": "Terrace"})
    check(scene, ERRAND, {"recruit Marl too": f"recruit Marl; {COUNCIL}"})
    assert "replaces your old plan" in told(scene.plan("Ada", ERRAND), "recruit Marl")[1]


def test_a_pronoun_never_points_forward():
    plans = {
        "Finish her off! Then recruit Gro Abh": "attack Parsifa; recruit Gro Abh",
        "Everyone get her. Then charm Gro Abh": "attack Parsifa; cast charm Gro Abh",
        "keep at her, we're winning": "attack Parsifa",
    }
    check(fight(), "attack Parsifa", plans)
    verdict = answer(fight(), "Gro Abh looks handy. Kill her")
    assert verdict.data["fixes"] == [["ATTACK Parsifa"], ["ATTACK Gro Abh"]]


def test_a_polite_question_is_an_order():
    plans = {
        "No idea where it is, can Osric just scan for the sceptre?": HALL,
        "any chance Osric could scan the desk?": "cast detect Vizier's desk",
        "Have Osric use her magic to find the sceptre": HALL,
        "check all the spots": HALL,
    }
    check(Scene("Great Hall"), "stay here", plans)
    check(fight(), "stay here", {"can Osric put her to sleep?": "cast sleep Parsifa"})
    check(fight(), "shoot Parsifa", {"can we attack her now?": "attack Parsifa"})


def test_closing_words_are_ready_only_at_the_close():
    scene = Scene("Terrace")
    closes = ("ok I'm done, go ahead", "that's it for me", "all set!", "Go to the Orchard. Done.")
    others = ("Done. Go to the Orchard", "That's it! Go to the Orchard", "Carry on. Well done!")
    for text in (*closes, *others):
        assert answer(scene.plan("Ada", ERRAND), text).ok and scene["Ada"].plan, text
        assert bool(scene.state.ready) == (text in closes), text


def test_a_claim_is_taken_with_a_warning_while_a_foe_is_about():
    scene, warning = fight().holds("Draffa"), "cannot claim the throne while"
    assert warning in told(scene, "Ada claims the throne")[1]
    assert warning not in told(scene, "attack Parsifa")[1]
