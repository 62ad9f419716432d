"""Conditions, idioms and requests, as a newcomer words them."""

from tests.rules.belmain.scene import Scene, terrace
from tests.rules.belmain.test_chat import ERRAND, check, fight
from tests.rules.belmain.test_doubts import COUNCIL, HALL
from tests.rules.belmain.test_orders import answer, told


def test_a_request_for_the_rules_or_the_map_is_no_bad_plan():
    scene = Scene("Terrace")
    for text, order in {"Can you send me the rules?": "RULES", "is there a map?": "STATUS"}.items():
        plan, said = told(scene.plan("Ada", ERRAND), text)
        assert plan == COUNCIL and f'send "{order}"' in said and "trouble" not in said
    plan, said = told(scene, "Go to the Orchard. And who is in my party?")
    assert plan == "go Orchard" and 'send "STATUS"' in said


def test_a_condition_that_decides_nothing_is_no_obstacle():
    plans = {
        "Shoot Parsifa if we have anyone with a bow": "shoot Parsifa",
        "Go to the Orchard if that is possible at all": "go Orchard",
        "Wait. Only fight if they start it": "",
        "Not sure what's going on. Stay here and defend if anyone tries anything": "",
        "If asking didn't work, charm Gro Abh": "cast charm Gro Abh",
        "scan the sideboard, and if it's a no then off to the Orchard": (
            "cast detect sideboard; go Orchard missing"
        ),
        "If it's not here we go to the Orchard": f"{COUNCIL}; go Orchard missing",
    }
    check(fight(), ERRAND, plans)


def test_no_attack_is_suggested_that_was_only_supposed():
    for text in ("attack Parsifa if she comes near", "hit it again", "I could attack, but no"):
        assert "ATTACK" not in str(answer(fight(), text).data["fixes"]), text


def test_no_fight_is_started_on_a_guess_at_the_odds_or_on_an_idiom():
    for text in ("If we can win, attack Parsifa", "Attack her if she can be beaten", "blast it"):
        assert not answer(fight(), text).ok, text
    assert "is a guess" in told(fight(), "Take Parsifa out for dinner")[1]


def test_idioms():
    plans = {
        "I bet it's in the sideboard, do that one first": "cast detect sideboard",
        "do the same spell in the Great Hall": HALL,
        "scan the high table and the rest": HALL,
        "Nothing in one empty box 😂 On to the Orchard": "go Orchard",
        "look in his chest": "search King's chest",
        "Orchard, quickly": "double; go Orchard",
        "Go to the Orchard. I have to run": "go Orchard",
        "stupid sideboard. Go to the Orchard": "go Orchard",
        "see if marl and perkin will join": "recruit Marl; recruit Perkin",
        "I offer Marl a place in my royal guard": "recruit Marl",
        "charm Marl and bring him along to the Orchard": "cast charm Marl; go Orchard",
        "recruit Marl and come back to the Orchard": "recruit Marl; go Orchard",
    }
    check(Scene("Terrace", strangers={"Marl": "Terrace", "Perkin": terrace(2)}), "stay here", plans)


def test_words_for_the_claim():
    claims = ("have Osric say what he must to make me ruler", "the magician does the recital")
    check(Scene("Great Hall").holds("Hob"), "stay here", dict.fromkeys(claims, "cast acceptance"))


def test_to_hit_a_door_again_keeps_the_plan_beyond_it():
    scene = Scene("Terrace")
    outer = scene.state.palace.doors["Council Chamber door"].outer
    check(Scene(outer), ERRAND, {"hit it again": f"breach Council Chamber door; {COUNCIL}"})


def test_chat_gives_no_step_and_spoils_none():
    remarks = (
        "Bram keeps following me around.",
        "Three queens and one chest, no thanks.",
        "We broke the door with a table!",
        "I'll just wave at Gro Abh.",
        "Bram's right on top of us!",
        "I'm bored of walking.",
        "Love the table as a battering ram.",
        "Wait, Draffa is me right?",
        "I'm done searching.",
        "Running late!",
        "I'm going to the pub.",
        "Go to the Kitchen. Scratch that.",
    )
    check(fight(), ERRAND, {f"{text} Go to the Orchard": "go Orchard" for text in remarks})


def test_a_fight_is_ordered_only_by_words_that_ask_for_one():
    plans = {
        "Put Rollo to sleep as revenge": "cast sleep Rollo",
        "Put Rollo to sleep and wade in": "cast sleep Rollo; attack Parsifa",
        "Fire off a detect spell at the sideboard": "cast detect sideboard",
        "Stop guarding and get stuck in": "attack Parsifa",
        "can Tilda hit Rollo from here?": "shoot Rollo",
        "Tilda, shoot Rollo for me would you?": "shoot Rollo",
        "Could we block the Orchard and fight anyone who comes?": "go Orchard; guard",
        "do the other three in order, council, hall, with magic": (
            f"cast detect Council chest; {HALL}"
        ),
    }
    check(fight(), "stay here", plans)


def test_a_stranger_is_won_over_in_many_words():
    plans = {
        "magic the cook into joining us": "cast charm Marl",
        "If he's up for it take Marl with us": "recruit Marl",
        "Talk to her, and if she won't join hit her with the charm spell": (
            "recruit Marl; cast charm Marl"
        ),
        "go on then, I'll have the cook": "recruit Marl",
        "Charm Marl. After that back to the original plan": f"cast charm Marl; {COUNCIL}",
    }
    check(Scene("Terrace", strangers={"Marl": "Terrace"}), ERRAND, plans)


def test_what_a_spell_finds_is_picked_up_before_it_is_carried_off():
    text = "scan the sideboard, and if it's there go to the Orchard"
    check(Scene("Terrace"), ERRAND, {text: "cast detect sideboard; take found; go Orchard found"})


def test_a_stranger_is_asked_before_the_party_walks_on():
    scene = Scene("Terrace", strangers={"Marl": "Terrace"})
    check(scene, ERRAND, {"Keep at it and ask Marl along too": f"recruit Marl; {COUNCIL}"})


def test_a_question_about_what_comes_first_gets_a_suggestion():
    verdict = answer(Scene("Terrace").plan("Ada", ERRAND), "Is the sideboard first?")
    assert verdict.data["fixes"] == [["CAST Detect Magic on the sideboard"]]
