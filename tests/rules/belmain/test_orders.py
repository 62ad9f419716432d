import re
from collections import Counter
from random import Random

import pytest

from pbm.api import Names
from pbm.orders import read
from pbm.rules.belmain.deeds import FACTS, Deeds, meanings
from pbm.rules.belmain.words import data_file, vocabulary
from tests.rules.belmain.scene import Scene, terrace


@pytest.fixture
def scene():
    strangers = {"Marl": "Terrace", "Perkin": terrace(2), "Gro Abh": "Landing"}
    return Scene("Terrace", terrace(9), "Cellar", strangers=strangers)


def find(scene, text):
    forms, names = scene.rules.forms, {"seat": scene.names}
    return read(text.split("\n"), forms, names, timer="turn", phase="Turn 1")


def answer(scene, text):
    """The engine gives the reader the whole of a mail."""
    return scene.order("Ada", "plan", lines=[*filter(None, text.split("\n"))])


def receipt(scene, verdict):
    text = scene.mail("receipts.txt", verdict.note, view=scene.view("Ada"), **verdict.data).text
    return " ".join(text.split())


UNDERSTOOD = {
    "go to the Bell Chamber and search the desk": "go Bell Chamber; search Bell Chamber desk",
    "Go to the hall, then search the desk.": "go Great Hall; search Vizier's desk",
    "SEARCH the great chest in the Council Chamber": "search Council chest",
    "search the sideboard and the high table": "search sideboard; search high table",
    "1. Walk to the orchard\n2. Then enter the Buttery, please": "go Orchard; go Buttery",
    "First, run to the King’s bed chamber": "double; go King's Bed Chamber",
    "cast detect magic in the Bell Chamber": "cast detect Bell Chamber desk",
    "Recruit the cook": "recruit Marl",
    "Attack: Bram": "attack Parsifa",
    "attack Rollo": "attack Parsifa",
    "shoot at Queen Parsifa's party": "shoot Parsifa",
    "cast flash and attack Parsifa": "cast flash True Parsifa; attack Parsifa",
    "Cast a Terror Shriek spell without warning": "cast shriek False",
    "go to Buttery and bolt the west door": "go Buttery; fasten Hall west door",
    "go to Kitchen, break down the Cellar door": "go Kitchen; breach Cellar door",
    "Guard the Great Hall": "go Great Hall; guard",
    "Hello!\n\nGo to the Orchard\n\nTake care,\nAda": "go Orchard",
    "stay here": "",
    "Let's head for the hall and search everything": (
        "go Great Hall; search high table; search sideboard; search Vizier's desk"
    ),
    "I'd like my magician to check the sideboard for magic": "cast detect sideboard",
    "Take everyone to the King's bedroom and open the chest": (
        "go King's Bed Chamber; search King's chest"
    ),
    "Hi all! Make for the bell tower. Thanks": "go Bell Chamber",
    "Ask the cook to join us, then on to the orb": "recruit Marl; go Great Hall",
    "Go to the Bell Chamber. If it's not there, go to the Orchard": (
        "go Bell Chamber; cast detect Bell Chamber desk; go Orchard missing"
    ),
    "go to the Orchard as fast as we can": "double; go Orchard",
    "Guard the Orchard and attack anyone who comes": "go Orchard; guard",
    "kill her": "attack Parsifa",
    "Hob and Garth hit Rollo while Tilda shoots their magician": "attack Parsifa; shoot Zenobe",
    "Osric, put Rollo to sleep and zap him": "cast sleep Rollo; cast bolt Rollo",
    "Run!": "double; go Courtyard",
    "Great Hall": "go Great Hall",
    "Disengage. Retreat toward the Orchard.": "double; go Orchard",
    "Disengage and run to the Orchard": "double; go Orchard",
    "Retreat to the Orchard. Disengage.": "double; go Orchard",
    "Attack Parsifa from behind.": "attack Parsifa",
    "go to kings chamber": "go King's Bed Chamber",
    "go to the Orchard and kill anyone we meet": "go Orchard; guard",
    "ask marl if he wants to join us": "recruit Marl",
    "Marl: charm. Perkin - recruit": "cast charm Marl; recruit Perkin",
    "recrute marl then cary on to teh orchad": "recruit Marl; go Orchard",
    "wizard knocks parsifa out, the rest of us rush her": "cast sleep Parsifa; attack Parsifa",
    "sideboard, use magic": "cast detect sideboard",
    "Shall we try the desk in the hall? Yes, do that.": "cast detect Vizier's desk",
    "Why is it so dark? Take me to the Orchard": "go Orchard",
    "Before going to the Orchard, recruit Marl": "recruit Marl; go Orchard",
    "search the hall except the sideboard": "search high table; search Vizier's desk",
    "Recruit Marl, and if he refuses charm him": "recruit Marl; cast charm Marl",
    "set an ambush in the Courtyard": "go Courtyard; guard",
    "Stay back. Let them fight.": "",
    "dont get any closer": "",
    "Enough dawdling. Draffa gathers her skirts, and she makes for the Buttery!": "go Buttery",
    "Take up position by the Orb and attack any Queen who enters.": "go Great Hall; guard",
}


def test_orders_as_people_type_them(scene):
    for text, steps in UNDERSTOOD.items():
        verdict = answer(scene, text)
        assert verdict and verdict.ok, text
        plan = "; ".join(" ".join(map(str, step.values())) for step in scene["Ada"].plan)
        assert plan == steps, text


NO_ORDERS = [
    "Attack Parsifa?",
    "ATTACK Parsifa?",
    "Attack Parsifa 🤔",
    "attack Parsifa if she comes near",
    "attack Parsifa\nif she comes near",
    "If she comes near, attack Parsifa\nREADY",
    "Should I attack Parsifa",
    "Don't go to the Orchard",
    "It would be silly to go to the Orchard",
    "Attack everybody but Rollo",
    "Can we attack Parsifa?",
    "Don't spare Parsifa",
    "The truce is over",
    "The Kitchen and the Cellar are traps, so take care",
    "Attack Parsifa tomorrow",
    "Attack Parsifa, he said",
    "Attack Parsifa, Bram",
    "Attack Parsifa or Ysolt",
    "Attack Parsifa\nJust kidding",
    "go to the Orchard but not yet",
    "Go to the Orchard next week",
    "I will kill you all",
    "Send Hob",
    "Go to the Orchard. Nope",
    "Go long",
    "Go to bed",
    "Search me",
    "Search and destroy",
    "Break a leg",
    "Hurry up, everybody",
    "Give me a day to think",
    "Cast iron plan, that",
    "Ready when you are",
    "Take care",
    "Surrender is for cowards",
    "Attacking Parsifa would be a mistake",
    "I would attack but we're outnumbered",
    "either attack her or run",
    "We fight only if she does",
    "Is it worth attacking her",
    "thinking about attacking her",
    "good fight everyone",
    "get Parsifa to leave",
    "shoot for the Great Hall",
    "my kids are killing me",
    "I need some sleep",
    "Parsifa is too strong to attack",
    "Let her attack first",
    "I doubt Marl would join us",
    "Shoot! I forgot to reply. Search the sideboard",
    "The Sceptre may be in the Great Hall, Bell Chamber",
]


def test_questions_conditions_and_chat_change_nothing(scene):
    standing = list(scene.plan("Ada", "go to Courtyard")["Ada"].plan)
    for text in NO_ORDERS:
        verdict = answer(scene, text)
        assert not (verdict and verdict.ok), text
        assert scene["Ada"].plan == standing and not scene.state.ready


REFUSALS = {
    "go to the Orkard": ("name", '"GO to the Orchard"'),
    "go to Narnia": ("name", "no place called “Narnia”"),
    "search the chest": ("name", "which hiding place is meant"),
    "search the attic": ("name", "no hiding place called"),
    "breach the wall": ("name", "no door called"),
    "cast fireball at Rollo": ("name", "The spells are"),
    "recruit Gro Abh": ("name", "Your party knows of"),
    "attack Parsifa unless she runs": ("hedged", "a question or a condition"),
    "don't go to the Orchard": ("negated", "what not to do"),
    "go past the Orchard": ("name", "GO to the Orchard"),
    "claim a refund": ("unclear", "“claim a refund” are no order"),
    "send Hob to recruit Marl": ("queen_only", "the Queen herself"),
    "send Tilda to the Cellar": ("no_implement", "Cellar door is in their way"),
    "recall Hob": ("not_away", "away on an errand"),
    "go to Orchard, go to Terrace, " * 11: ("too_long", "at most 20"),
    "guard, go to Orchard": ("after_end", "nothing can follow"),
    "wait here, then go to Orchard": ("after_end", "nothing can follow"),
    "cast acceptance on Parsifa": ("target", "Claim the throne"),
    "search the Kitchen": ("no_hide", "Kitchen has no hiding place"),
    "search the high table": ("looked", "not in the high table"),
    "bar the main door": ("broken", "is broken"),
    "claim the throne": ("no_sceptre", "does not have the Sceptre"),
    "attack Cleo": ("unseen", "does not know where Ysolt is"),
    "attack Hob": ("own", "your own party"),
    "dismiss Draffa": ("not_follower", "not one of your followers"),
    "charm Rollo": ("taken", "a rival's party"),
    "recruit Perkin": ("asked", "CAST Charm on Perkin"),
    "search the sideboard and give the Sceptre to Marl": ("stranger", "follows no Queen"),
}
UNEQUIPPED = {
    "trip Rollo": ("no_magician", "Nobody in that party has magic"),
    "shoot Rollo": ("no_missiles", "anything to shoot with"),
}


def test_a_refusal_names_its_fault_and_leaves_the_standing_orders(scene):
    standing = list(scene.plan("Ada", "go to Courtyard")["Ada"].plan)
    vars(scene["Ada"]).update(
        empty=["high table"], asked=["Perkin"], doors={"Hall main door": "broken"}
    )
    for line, (note, words) in (REFUSALS | UNEQUIPPED).items():
        if line in UNEQUIPPED:
            scene.keep("Ada")
        verdict = scene.order("Ada", "plan", lines=[line])
        assert (verdict.ok, verdict.note) == (False, note), line
        assert words in receipt(scene, verdict) and "still stand" in receipt(scene, verdict)
        assert scene["Ada"].plan == standing
        for fix in verdict.data["fixes"]:
            assert answer(scene, "\n".join(fix)).ok and answer(scene, ". ".join(fix)).ok, fix
            scene.plan("Ada", "go to Courtyard")


def test_words_with_nothing_to_point_at_are_refused_with_orders_to_try():
    scene = Scene("Orchard")
    for text, note in {"kill him": "nobody", "double move": "idle_double"}.items():
        verdict = answer(scene, text)
        assert verdict.note == note and "You might try" in receipt(scene, verdict)


def test_a_sceptre_that_somebody_else_has_found_cannot_be_taken_unseen():
    scene = Scene("Orchard")
    scene["Ada"].empty = list(scene.state.palace.hides)
    verdict = answer(scene, "take the Sceptre")
    assert verdict.note == "not_lying" and "nowhere" in receipt(scene, verdict)


def test_every_receipt_has_a_test(scene):
    blocks = (scene.rules.templates / "receipts.txt").read_text().split("{% block ")[1:]
    notes = {note for note, _ in (REFUSALS | UNEQUIPPED).values()}
    assert {block.split()[0] for block in blocks} == notes | {
        "plan",
        "pages",
        "surrender",
        "surrender_confirm",
        "not_lying",  # these four are tested in scenes of their own
        "nobody",
        "idle_double",
        "away",
    }


def test_a_misspelt_name_is_mended_in_the_whole_mail(scene):
    verdict = answer(scene, "recruit Marl\ngo to Orkard\nREADY")
    assert verdict.data["fixes"] == [["RECRUIT Marl", "GO to the Orchard", "READY"]]


def test_a_refusal_does_not_tell_an_unseen_figure_from_nobody(scene):
    unseen, nobody = (receipt(scene, answer(scene, f"recruit {n}")) for n in ("Gro Abh", "Zxq Vvv"))
    assert unseen.replace("Gro Abh", "Zxq Vvv") == nobody


def test_the_receipt_shows_the_plan_as_understood(scene):
    text = receipt(scene, answer(scene, "hurry to the Council Chamber and search the chest"))
    assert "Making a double move, which is free." in text
    assert (
        "Going to the Council Chamber: a walk of 46″ through the Courtyard, Vestibule and Long "
        "Corridor, breaking the Council Chamber door. - Searching the Council chest."
    ) in text


def test_a_plan_with_words_passed_over_stands_but_says_so_and_is_not_ready(scene):
    verdict = answer(scene, "Go to the Orchard. If it rains, go to the Buttery. What fun!\nREADY")
    assert scene["Ada"].plan == [{"do": "go", "place": "Orchard"}] and not scene.state.ready
    assert "understood in “go to the Buttery”." in receipt(scene, verdict)


def test_a_plan_does_not_count_if_a_word_passed_over_may_have_been_a_step(scene):
    verdict = answer(scene, "cozen Marl, then go to the Orchard")
    assert verdict.data["fixes"] == [["RECRUIT Marl", "GO to the Orchard"]]
    assert not scene["Ada"].plan


def told(scene, text):
    """The plan and the receipt, when the reader is given the whole of a mail."""
    verdict = scene.order("Ada", "plan", lines=text.split("\n"))
    plan = "; ".join(" ".join(map(str, step.values())) for step in scene["Ada"].plan)
    return plan, receipt(scene, verdict)


PROSE = {
    "Let's spare Parsifa and move on to the Council Chamber.": "go Council Chamber",
    "We offer Queen Parsifa a truce.": "go Kitchen",
    "dont attack bram anymore": "go Kitchen",
    "I won't attack Parsifa": "go Kitchen",
    "ok stop fighting, lets just grab the sideboard": "cast detect sideboard",
    "If they attack us we'll fight back, otherwise keep going to the Orchard.": "go Orchard",
    "If Rollo moves, shoot him, otherwise go to the Orchard": "go Orchard",
    "Could we carry on to the council room please, and keep an eye out?": "go Council Chamber",
    "ok now the kings chest": "cast detect King's chest",
    "Can someone carry the Queen? We need to get to the Great Hall.": "go Great Hall",
    "don't go to the Orchard, go to the Buttery": "go Buttery",
    "Please have Tilda shoot at Rollo, but keep the Queen out of it.": "shoot Rollo",
    "Pray continue. Should any rival bar the way, Tilda is to shoot her.": (
        "attack Parsifa; go Kitchen"
    ),
    "Go to the Orchard. Should Rollo move, shoot him.": "go Orchard",
    "Go to the Orchard. As soon as she moves, shoot Parsifa.": "go Orchard",
    "Do not attack Parsifa. Defend only.": "",
    "Break off. Fall back to the Orchard. Osric to heal the wounded.": "double; go Orchard",
    "ugh this is going badly, run away": "double; go Courtyard",
    "shoot parsifa from here, dont get any closer": "shoot Parsifa",
    "Seize the Sceptre from Parsifa, by force if need be.": "attack Parsifa; take",
}


def test_the_clear_parts_of_prose_count_and_peace_calls_off_a_standing_attack(scene):
    for text, steps in PROSE.items():
        scene.plan("Ada", "attack Parsifa, then go to the Kitchen")
        assert told(scene, text)[0] == steps, text


def test_no_attack_is_suggested_to_one_who_asked_for_none(scene):
    for text in ("Tell Parsifa a joke", "recruit Rollo", "never follow Parsifa", "Parsifa?"):
        assert "ATTACK" not in told(scene, text)[1], text


def test_a_refusal_in_a_fight_names_what_stands(scene):
    scene.plan("Ada", "attack Parsifa")
    said = told(scene, "Osric shall hurl a fireball at Parsifa whilst the others guard my person.")[
        1
    ]
    assert "These orders still stand: - Attacking Parsifa" in said and "CAST" in said


def test_a_party_that_follows_keeps_behind_and_starts_no_fight(scene):
    scene.plan("Ada", "follow parsifa\npress on").plan("Bram", "go to the Orchard\npress on")
    scene.turn().turn()
    assert (scene["Parsifa"].at, scene["Draffa"].at) == ("Orchard", terrace(13))
    assert not any(turn["sounds"] for turn in scene.view().heard)


def test_the_sceptre_alone_calls_for_what_can_be_done_with_it(scene):
    assert told(scene.holds("Rollo"), "nick the sceptre")[0] == "attack Parsifa; take"
    assert told(scene.holds("Hob"), "woohoo take it to the orb")[0] == "cast acceptance"


def test_a_player_whose_name_is_a_verb_can_sign_and_be_attacked(scene):
    scene.holds("Rollo").names = Names({"Ada": ["Nick"], "Bram": ["Will"], "Cleo": ["Rob"]})
    assert told(scene, "Go to the Orchard\nNick")[0] == "go Orchard"
    assert told(scene, "attack will")[0] == "attack Parsifa"
    assert answer(scene, "attack rob").note == "unseen"


def test_the_rules_of_meaning_name_only_what_there_is():
    english, rules = vocabulary(), meanings()
    kinds = {*english.tags.values(), "name", "place", "hide", "door", "figure", "spot"}
    for tests, actions in (rule for deed in rules.values() for rule in deed):
        assert all(action in rules or hasattr(Deeds, action) for action in actions), actions
        for test in re.findall(r"(?<![~\w])\w+", " ".join(tests)):
            assert test in {*FACTS, *kinds, "stranger", "ours"}, test
    assert english.deeds - {"send"} <= set(rules)


def test_no_phrase_of_the_vocabulary_has_two_tags():
    groups = [data_file("words")[group] for group in ("deeds", "spells", "things", "grammar")]
    listed = [phrases.split(",") for group in groups for phrases in group.values()]
    counts = Counter(phrase.strip() for phrases in listed for phrase in phrases)
    assert [phrase for phrase, count in counts.items() if count > 1] == []


def test_no_jumble_of_known_words_breaks_the_reader_and_each_suggestion_is_obeyed(scene):
    random, names = (
        Random(0),
        ["Parsifa", "Marl", "Hob", "Osric", "hall", "chest", "door", ",", "."],
    )
    by_tag = {tag: " ".join(words) for words, tag in vocabulary().tags.items()}
    words = [*by_tag.values(), *names * 8, "zork"]
    scene.plan("Ada", "detect magic in the hall")
    for _ in range(150):
        verdict = answer(scene, " ".join(random.choices(words, k=random.randint(1, 9))))
        for fix in verdict.data.get("fixes", ()):
            assert answer(scene, "\n".join(fix)).ok, fix


def test_a_receipt_warns_of_the_odds_the_stakes_and_what_cannot_be_ordered(scene):
    text = told(scene, "Tilda shoots Parsifa, queen stays back")[1]
    for words in ("about even", "out of the game for good", "drawn by lot", "Nobody can be kept"):
        assert words in text
    assert "against you" in told(scene.keep("Ada", "Hob"), "attack Parsifa")[1]
    scene["Draffa"].asleep = True
    for order in ("go to the Orchard", "wake the Queen"):
        text = told(scene, order)[1]
        assert "cannot walk while Draffa sleeps" in text and "49% a turn" in text


def test_ready_keeps_the_plan_and_a_new_plan_takes_readiness_back(scene):
    scene.plan("Ada", "go to Orchard\npress on")
    assert "Your orders stand as they were" in receipt(scene, answer(scene, "Ready"))
    assert scene["Ada"].plan and scene["Ada"].press_on and scene.wait.awaited == {"Bram", "Cleo"}
    assert "Ada" in scene.plan("Ada", "go to Courtyard").wait.awaited


def test_carry_on_keeps_the_standing_plan_after_an_errand(scene):
    scene.plan("Ada", "go to Orchard")
    for _ in range(2):
        scene.plan("Ada", "recruit Marl and carry on")
        assert [step["do"] for step in scene["Ada"].plan] == ["recruit", "go"]


def test_a_surrender_is_confirmed_secret_and_can_be_taken_back(scene):
    assert find(scene, "SURRENDER")[0].form.confirm
    assert "give up your claim" in scene.mail("receipts.txt", "surrender_confirm").text
    assert "You will surrender" in receipt(scene, scene.send("Ada", "SURRENDER")[0])
    assert not scene.view().out and not scene.plan("Ada", "stay here").turn()["Ada"].out
    assert scene.plan("Ada", "SURRENDER").turn().view().out == {"Ada": "surrendered"}


def test_each_button_of_a_report_is_an_order_that_is_accepted(scene):
    kinds = set()
    for prepare in (lambda: None, lambda: scene.holds("Rollo"), lambda: scene.holds("Hob")):
        prepare()
        for offer in scene.view("Ada").likely_orders():
            assert answer(scene, f"{offer}\nREADY").ok, offer
            kinds.add(offer.split()[0])
    assert kinds >= {"ATTACK", "CAST", "RETREAT", "CHARM", "DETECT", "SEARCH", "GO", "CLAIM"}


def test_no_step_of_a_receipt_and_no_line_of_the_position_is_an_order(scene):
    lines = []
    for text in UNDERSTOOD:
        steps = receipt(scene, answer(scene, text)).split(". ")[0].partition(": ")[2]
        lines += [steps + "."] * bool(steps)
    position = scene.mail("position.txt", view=scene.view("Ada")).text
    for line in [
        *lines,
        *(" ".join(part.split()) for part in re.split(r"\n\n|\n(?=- )", position)),
    ]:
        assert not answer(scene, line).ok, line
