"""What ordinary words are taken to mean. The samples are model-written."""

import pytest

from pbm.api import Order
from pbm.rules.norman.narration import told
from tests.rules.norman.coat import FAIL, GM, Coat


def meaning(coat, seat, text, answers="opening"):
    """The orders given and the one offered, each as its form and arguments, and the verdict."""
    verdict = coat.rules.interpret(coat.view(seat), text, coat.names, {}, answers)
    data = verdict.data if verdict else {}
    given = [(order.form, *order.args.values()) for order in data.get("give", ())]
    offer = data.get("offer")
    return given, offer and (offer.form, *offer.args.values()), verdict


def steps_of(order):
    return [line.partition(": ")[2] for line in order[1]]


def after_a_failure():
    coat = Coat(quiet=True)
    coat.load(*FAIL)
    coat.plan("Walk by Ada, Bram", goal="get past the guard")
    return coat


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        (
            "Cleo uses I Have Thumbs to grab the key, then Bram and Dov walk out",
            [
                "grab the key, then walk out",
                "I Have Thumbs by Cleo (grab the key)",
                "Normal Walk by Bram, Dov (walk out)",
            ],
        ),
        (
            "Right team. We need to get in. Bram and I stroll up, Cleo knocks, and then me, Dov\n"
            "and Edda talk nicely. Let's go!",
            [
                "get in",
                "Normal Walk by Bram, Ada (stroll up)",
                "I Have Thumbs by Cleo (knocks)",
                "Human Dialog by Ada, Dov, Edda (talk nicely)",
            ],
        ),
        (
            "Normal walk (Ada, Bram) -> thumbs (Cleo) -> patience. Trying to reach the till",
            ["reach the till", "Normal Walk by Ada, Bram", "I Have Thumbs by Cleo", "Patience"],
        ),
        (
            "legs: ada, bram\narm: cleo\ngoal is steal the cake",
            ["steal the cake", "Normal Walk by Ada, Bram", "I Have Thumbs by Cleo"],
        ),
        (
            "Plan: sneak in. Dov is left leg, Edda is right leg, while the rest of us keep still",
            ["sneak in", "Normal Walk by Dov, Edda", "Patience"],
        ),
        (
            "Goal = get in\n* run down the hall - Bram & Cleo\n* Normal Wlak by Dov, me (go)",
            [
                "get in",
                "Normal Walk by Bram, Cleo (run down the hall)",
                "Normal Walk by Dov, Ada (go)",
            ],
        ),
    ],
)
def test_a_plan_whose_every_step_is_plain_is_taken(text, plan):
    [order], _, _ = meaning(Coat(), "Ada", text)
    assert steps_of(order) == plan


def test_a_critter_goes_by_its_species_too():
    coat = Coat()
    coat.order("Dov", "species", animal="great crested newt")
    [order], _, _ = meaning(coat, "Ada", "Goal: get in. The newt picks the lock")
    assert steps_of(order)[1] == "I Have Thumbs by Dov (picks the lock)"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Cleo uses Sticky Paws to grab the key, then Bram and Dov walk out", "Sticky Paws is not"),
        ("Goal: get in\n1) Human dialog, all of us", "put in Ada, Bram and Cleo"),
        ("Goal: get in. Bram and Cleo pick the lock", "left out Cleo"),
        ("Goal: get in. Bram waves, Cleo waves, Dov waves, Edda juggles", "“Edda juggles”"),
        ("Goal: get in. Bram waves, Cleo waves, Dov waves, Edda knocks", "“Edda knocks”"),
        ("Goal: get in\n1. Thumbs by Bram\n3. Thumbs by Cleo", "not numbered"),
        ("Goal: get in\nBram and Cleo walk up and ask for it", "who does it"),
        ("Goal - get in\n1. Thumbs by Bram\nWhat do you all think?", "thinking aloud"),
        ("Goal: get in. Bram doesn't wave", "thinking aloud"),
        ("GOAL: ...\nACTION 1: Normal Walk by Ada, Bram", "no Goal"),
        pytest.param(
            f"Goal: get in. Bram waves.{' Ha!' * 400} Cleo knocks", "Cleo knocks", id="long"
        ),
        ("The vault is next on my list. Bram knocks, then Cleo waves", "“The vault is next"),
    ],
)
def test_a_draft_names_each_guess_and_all_that_it_leaves_out(text, named):
    coat = Coat()
    given, offer, verdict = meaning(coat, "Ada", text)
    receipt = coat.mail("receipts.txt", verdict.note, **verdict.data).text
    assert not given and named in " ".join(receipt.split())
    assert coat.write("Ada", "\n".join(offer[1])) == ["plan"]


def test_an_answer_that_changes_nothing_in_a_draft_is_named():
    lines = ["GOAL: get in", "ACTION 1: I Have Thumbs by Bram"]
    given, offer, verdict = meaning(
        Coat(), "Ada", "but louder", Order("plan", "Ada", {"lines": lines})
    )
    assert (given, offer, verdict.data["unread"]) == ([], ("plan", lines), ["but louder"])


SUCCESS, FAILURE = ("ruling", "success"), ("ruling", "failure")


@pytest.mark.parametrize(
    ("seat", "text", "orders"),
    [
        (GM, "Yes that worked, the guard shrugs.", [SUCCESS]),
        (GM, "You're in! That counts as a success.", [SUCCESS]),
        (GM, "Bram fails miserably but you get past the guard anyway.", [SUCCESS]),
        (GM, "Not a success, sorry", [FAILURE]),
        (GM, "Unfortunately not. It is raining.", [FAILURE]),
        (GM, "They don't make it.", [FAILURE]),
        (GM, "the heist is won", [SUCCESS, ("heist", "won")]),
        (GM, "The game is over, they won!", [SUCCESS, ("heist", "won")]),
        (GM, "Caper failed, heist lost.", [FAILURE, ("heist", "lost")]),
        (
            GM,
            "Goal met. You learn Sticky Paws (arm): lift anything",
            [SUCCESS, ("new_action", "Arm", "Sticky Paws", "lift anything")],
        ),
        (
            GM,
            "They've unlocked a new head action called patter - sell anything",
            [("new_action", "Head", "patter", "sell anything")],
        ),
        ("Dov", "hang on, I've got a better idea!", [("great_idea",)]),
        ("Dov", "I'm taking over. Let's run instead", [("great_idea",), ("new_goal", "run")]),
        ("Dov", "Stunt: digging a pit", [("stunt", "Digging", "digging a pit")]),
        ("Dov", "wait for me next time guys, I was at work", [("wait",)]),
        ("Dov", "stunt biting\nThe ankle!", [("stunt", "Biting", "The ankle!")]),
        ("Dov", "species squirrel", [("species", "squirrel")]),
        ("Dov", "can I be a goose", [("species", "goose")]),
        ("Dov", "change my species to a quokka please", [("species", "quokka")]),
        ("Dov", "I use my Biting", [("mischief", "Biting", "I use my Biting")]),
    ],
)
def test_plain_words_give_their_orders(seat, text, orders):
    assert meaning(after_a_failure(), seat, text)[0] == orders


@pytest.mark.parametrize(
    ("seat", "text", "form"),
    [
        (GM, "The guard yawns and waves Norman through.", "ruling"),
        (GM, "If Dov helps, it is a success", "ruling"),
        (GM, "Norman tries the handle. It doesn't work. But the window is open.", "ruling"),
        (GM, "Norman fails to notice the dog", "ruling"),
        (GM, "No, the guard has no dog.", "ruling"),
        (GM, 'The guard reads the sign. "Success!"', "ruling"),
        (GM, "You learn that the guard is called Bob, and has a new skill at darts.", "ruling"),
        (GM, "You are lost.", "heist"),
        ("Dov", "I use my free mischief to trip the guard", "mischief"),
        ("Dov", "I bite the guard", "mischief"),
        ("Dov", "I have an idea", "great_idea"),
        ("Dov", "hang on, I wanted to take over!", "great_idea"),
        ("Dov", "Like I said, I bite as hard as I can to distract him", "mischief"),
        ("Dov", "I'm a night owl", "species"),
        ("Dov", "wait I have a plan for dinner", "great_idea"),
        ("Dov", "Can I do mischief?", "mischief"),
        (GM, "The last caper was a failure, remember", "ruling"),
    ],
)
def test_words_that_leave_a_doubt_are_asked_about(seat, text, form):
    given, offer, _ = meaning(after_a_failure(), seat, text)
    assert not given and offer[0] == form


def test_a_bare_yes_rules_only_in_answer_to_the_question():
    coat = after_a_failure()
    assert meaning(coat, GM, "Yes!")[0] == [SUCCESS]
    assert meaning(coat, GM, "Yes!", "table")[:2] == ([], SUCCESS)


@pytest.mark.parametrize(
    ("stage", "seat", "text"),
    [
        ("election", "Ada", "Bram should not lead"),
        ("election", "Ada", "Who wants to lead, Bram?"),
        ("election", "Ada", "Hello Bram, nice hat"),
        ("plan", "Ada", "What should our goal be? Bram, can you walk?"),
        ("plan", "Ada", "I'll grab a coffee and then I'll open the rulebook"),
        ("plan", "Ada", "Thanks for your patience everyone, plan coming soon"),
        ("plan", "Ada", "Bram takes ages to answer"),
        ("plan", "Ada", "Human Dialog is useless, we all know that"),
        ("plan", "Ada", "Cleo keeps asking me to hurry up, and Bram says I'm slow"),
        ("plan", "Bram", "Cleo grabs the key, then Ada and Dov walk out"),
        ("plan", GM, "A light burns at the end of the aisle."),
        ("ruling", GM, "Sorry, I'll rule tonight"),
        ("ruling", GM, "hang on, putting the kids to bed, will rule in 10"),
        ("ruling", "Dov", "great idea Bram"),
        ("ruling", "Dov", "I have no idea"),
        ("ruling", "Dov", "I love this game"),
        ("ruling", "Dov", "I won't use my mischief"),
        ("ruling", "Dov", "I don't want to take over"),
        ("ruling", "Dov", "I'm a bit lost. If I'm a goose, can I fly?"),
        ("ruling", "Dov", "The guard will wait for me"),
        ("ruling", GM, "Oof. Did you even roll anything above a 3 Bram?"),
    ],
)
def test_talk_gives_no_order_and_draws_no_question(stage, seat, text):
    coat = after_a_failure() if stage == "ruling" else Coat(elect=stage == "plan")
    given, offer, verdict = meaning(coat, seat, text)
    assert not (given or offer or (verdict and verdict.note))


@pytest.mark.parametrize(("flags", "about"), [({}, "Get in"), ({"stock_prize": True}, "A knack")])
def test_a_plan_from_an_earlier_record_teaches_the_prize_that_it_did(flags, about):
    coat = Coat(quiet=True)
    order = Order("plan", "Ada", {"lines": ["GOAL: Get in", "ACTION 1: Patience"]})
    steps = coat.rules.check(coat.view("Ada"), order, coat.names).args["steps"]
    args = {"goal": "Get in", "steps": steps, **flags}
    coat.step({"kind": "order", "form": "plan", "seat": "Ada", "args": args})
    while not coat.told("settled"):
        coat.expire()
    assert coat.told("settled")[0]["prize"]["about"].startswith(about)


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        (
            "We need to steal it. I shove the wheel under the coat, then I grab some crackers",
            [
                "steal it",
                "I Have Thumbs by Ada (shove the wheel under the coat)",
                "I Have Thumbs by Ada (grab some crackers)",
            ],
        ),
        ("I jimmy the lock", ["jimmy the lock", "I Have Thumbs by Ada (jimmy the lock)"]),
        (
            "Goal: get in. Cleo strolls up. Ada and Bram stay out of it.",
            ["get in", "Normal Walk by Cleo, Dov (strolls up)"],
        ),
    ],
)
def test_any_deed_of_the_leaders_is_drafted_and_nobody_left_out_is_cast(text, plan):
    assert steps_of(meaning(Coat(), "Ada", text)[1]) == plan


@pytest.mark.parametrize(
    ("text", "goal", "cast"),
    [
        ("the goal is to get past the gate, otherwise yes", "get past the gate", "Ada Bram Cleo"),
        ("drop action 3", "get in", "Ada Bram"),
        ("Fine, but lose the first step. Goal: run", "run", "Bram Cleo"),
        ("remove steps 1 and 2", "get in", "Cleo"),
        ("don't drop action 3", "get in", "Ada Bram Cleo"),
        ("action 2 should be Dov knocks", "get in", "Ada Dov Cleo"),
        ("Drop the last one. Add Edda waves", "get in", "Ada Bram Edda"),
    ],
)
def test_a_draft_is_amended(text, goal, cast):
    steps = [f"ACTION {n}: I Have Thumbs by {s}" for n, s in enumerate(["Ada", "Bram", "Cleo"], 1)]
    coat, draft = Coat(), Order("plan", "Ada", {"lines": ["GOAL: get in", *steps]})
    given, offer, _ = meaning(coat, "Ada", text, draft)
    assert not given and coat.write("Ada", "\n".join(offer[1])) == ["plan"]
    planned = [step.tests[0] for step in coat.caper.steps if not step.filler]
    assert (coat.caper.goal, planned) == (goal, cast.split())


def test_plain_words_before_the_plan_and_in_a_hold():
    coat = Coat()
    readied = ("mischief", "Digging", "I'll dig under the mat")
    assert meaning(coat, "Dov", "If I'm free I'll dig under the mat")[0] == [readied]
    assert meaning(coat, "Dov", "I'm busy tomorrow, don't wait for me")[0] == [("pass_all",)]
    assert meaning(coat, "Dov", "hang on, I wanted to take over!")[2].note == "no_window"
    coat.plan("Walk by Ada, Bram")
    assert meaning(coat, "Dov", "oh. pass")[0] == [("pass",)]
    assert meaning(coat, "Dov", "nah, Ada can keep this mess")[:2] == ([], ("pass",))


def test_a_new_leader_who_turns_elsewhere_is_asked_if_that_is_the_goal():
    coat = after_a_failure()
    coat.write("Dov", "TAKEOVER")
    offer = meaning(coat, "Dov", "forget the door, we're going down the chute instead", "private")
    assert offer[:2] == ([], ("new_goal", "we're going down the chute"))


def test_a_story_with_no_verdict_draws_the_dices_and_names_the_stunts():
    coat = Coat(quiet=True)
    coat.load(*FAIL * 3)
    coat.plan(*["Walk by Ada, Bram"] * 3)
    coat.write("Dov", "STUNT Biting: the guard's ankle")
    coat.write(GM, "NARRATE It rains.")
    _, offer, verdict = meaning(coat, GM, "The guard looks Norman up and down.")
    assert offer == FAILURE
    for page in (
        coat.page("receipts.txt", verdict.note, **verdict.data),
        coat.page("todo.txt", view=coat.view(GM), reader=GM),
    ):
        [buttons] = [block[1] for block in page.blocks if block[0] == "buttons"]
        assert [label for label, _ in buttons[:2]] == ["Failure", "Success"]
        assert "ankle" in str(page.blocks)


@pytest.mark.parametrize(
    ("post", "story"),
    [
        ("Maya it's waiting on you I think", ""),
        ("Away this weekend so replies may be slow", ""),
        ("Sorry all, hectic week. Will catch up tomorrow.", ""),
        ("Yes, you can use your skill for that.", ""),
        ("Dov, you're up.", ""),
        ("Where is Dov?", ""),
        ("The dog lifts one ear. What do you do?", "The dog lifts one ear."),
        ("She rings for security, so I'm afraid that one's a failure.", "She rings for security."),
        ("The guard shrugs and lets you in.", None),
        ("A clock strikes nine, and the wedding is tomorrow.", None),
        ("Who could that be? The bride has a great idea. We see only her hat.", None),
        ("Ouch, terrible rolls. The hat falls off. Your move!", "The hat falls off."),
        ("I'm afraid the guard is waiting for you.\n\nHe frowns.", None),
        ("\"I know you. Who are you?\" she asks. 'I think so. Do you?' says Norman.", None),
    ],
)
def test_only_narration_is_kept_for_the_tale(post, story):
    assert told(post) == (post if story is None else story)


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        (
            "I'll be a raccoon, used to work the bins. I'm good at picking, lying and napping",
            [
                ("species", "raccoon"),
                ("backstory", "used to work the bins"),
                ("skills", "picking, lying and napping"),
            ],
        ),
        ("I'm a fox and my skills are a, b, c", [("species", "fox"), ("skills", "a, b, c")]),
        ("my ambition is to own a yacht", [("ambition", "to own a yacht")]),
        ("my skills are useless", []),
        ("I'm good at this", []),
        ("I'll go with bram", [("vote", "Bram")]),
        ("I won't go with Bram", []),
    ],
)
def test_plain_words_during_the_election(text, orders):
    assert meaning(Coat(elect=False), "Ada", text, "private")[:2] == (orders, None)


def after_a_success():
    coat = after_a_failure()
    coat.write(GM, "RULING SUCCESS\nNEW ACTION Arm Firm Handshake: Greet a human")
    return coat


def test_an_action_goes_by_its_last_word_and_a_bracket_may_rule_somebody_out():
    coat = after_a_success()
    text = "Ada in charge 😎 we sneak in and get it open. cleo does the handshake on it"
    goal, _, last = steps_of(meaning(coat, "Ada", text)[1])
    assert goal == "sneak in and get it open" and "Firm Handshake by Cleo" in last
    offer = meaning(coat, "Ada", "Let's get in. Dov does the legs (NOT Ada)")[1]
    assert steps_of(offer) == ["get in", "Normal Walk by Dov, Bram"]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            "can we call the new action Puppy Eyes instead, it's a head thing: look so sad",
            [("new_action", "Head", "Puppy Eyes", "look so sad")],
        ),
        ("Could we rename the new action to Grip?", [("new_action", "Arm", "Grip", "")]),
        ("What shall we call the new action then?", []),
        ("I like the new action a lot", []),
    ],
)
def test_a_new_action_is_renamed_on_request(text, named):
    assert meaning(after_a_success(), GM, text)[0] == named


def test_a_verdict_in_answer_to_an_ending_keeps_the_story_and_asks_about_the_end():
    offered = Order("heist", GM, {"result": "won", "text": "Norman runs."})
    given, offer, _ = meaning(after_a_failure(), GM, "success", offered)
    assert (given, offer) == ([SUCCESS, ("narrate", "Norman runs.")], ("heist", "won"))


def test_now_is_no_part_of_a_new_goal():
    coat = after_a_failure()
    coat.write("Dov", "TAKEOVER")
    assert meaning(coat, "Dov", "the goal is now to escape")[0] == [("new_goal", "escape")]
