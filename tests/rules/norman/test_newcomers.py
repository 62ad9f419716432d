"""A table that never learns an order's word. The samples are model-written."""

import pytest

from pbm.api import Order
from pbm.reports import export
from pbm.rules.norman import Norman
from tests.rules.norman.coat import GM, Coat
from tests.rules.norman.test_meanings import FAILURE, SUCCESS, after_a_failure, meaning, steps_of
from tests.rules.norman.test_own_words import led_by_ada, say

PLAN = "PASS ALL\nGOAL: Get in\nACTION 1: Human Dialog by all"
CAKE = "You got away with it, the cake is yours. The End."


def tale_of(world):
    return world.sent.to("Ada")[-1].text.partition("Talk you had not seen")[0]


def test_what_the_master_tells_the_table_is_the_tale_and_no_talk_opens_it(world):
    say(led_by_ada(world), "host", "It is a wet Saturday in June.")
    say(world, "host", "SAY The kettle is on.")
    assert "is now over" not in say(world, "Ada", PLAN).text
    assert "each needs a 3 or more" in world.sent.to("Bram")[-1].text
    asked = say(world, "host", "The doorman hops away clutching his ankle.")
    world.ask("host", "No, I said it's a success.", asked)
    say(world, "host", "There's no Caper 2, the game is over. They won the heist!")
    tale = tale_of(world)
    assert (tale.count("wet Saturday"), tale.count("doorman hops")) == (1, 1)
    assert "kettle" not in tale and "no Caper 2" not in tale and "I said" not in tale
    assert "no Caper 2" in world.sent.to("Ada")[-1].text


@pytest.mark.parametrize("answer", ["RULING FAILURE", "That's a failure"])
@pytest.mark.parametrize("to_the_question", [True, False])
def test_unposted_words_go_out_with_any_answer(world, answer, to_the_question):
    say(led_by_ada(world), "Ada", PLAN)
    opening = world.sent.to("host", private=False)[-1]
    asked = world.ask("host", "The doorman looks at the tail.", say(world, "host", "STATUS"))
    asked = world.ask("host", "hmm, tricky", asked)
    assert "Ada" not in world.sent.readers("looks at the tail")
    world.ask("host", answer, asked if to_the_question else opening)
    say(world, "host", "HEIST LOST")
    assert tale_of(world).count("looks at the tail") == 1


def test_prose_lets_the_dice_go_on_when_they_wait_for_narration():
    coat = Coat(quiet=True, narrate_each=True)
    coat.plan("Thumbs by Ada", "Thumbs by Ada")
    assert meaning(coat, GM, "The latch gives way.")[0] == [("next",)]
    assert meaning(coat, GM, "Back after lunch")[0] == []


def test_a_signed_approval_fixes_a_draft_and_a_yes_with_a_change_does_not(world):
    draft = say(led_by_ada(world), "Ada", "Goal: get in. Bram walks up")
    draft = world.ask("Ada", "YES\n\nActually, swap Bram for Cleo", draft)
    assert world.status()["goal"] is None and "Walk by Cleo" in draft.text
    world.ask("Ada", "Perfect, go for it!\n\nAda xx", draft)
    assert world.status()["goal"] == "get in"


@pytest.mark.parametrize(
    ("text", "given", "whole"),
    [
        (
            "It is a total failure of burglary. So it's a success after all! You've learned a new "
            "trick too: Trolley Dash, for the legs, which lets you ride anything.",
            [SUCCESS, ("new_action", "Legs", "Trolley Dash", "lets you ride anything.")],
            [],
        ),
        ("A success for the nose, a failure for the rest.", [], [FAILURE]),
        ("That's a success. Well, a failure of dignity.", [], [SUCCESS]),
        (CAKE, [SUCCESS, ("heist", "won"), ("narrate", CAKE)], []),
        ("You got away with it!", [SUCCESS], []),
        ("Success! Thanks for playing", [], [SUCCESS, ("heist", "won")]),
        ("You are all caught. The End.", [], [FAILURE, ("heist", "lost")]),
    ],
)
def test_a_verdict_a_prize_and_an_ending_in_one_account(text, given, whole):
    gives, _, verdict = meaning(after_a_failure(), GM, text)
    asked = [(order.form, *order.args.values()) for order in verdict.data.get("whole", [])]
    assert (gives, asked) == (given, whole)


def test_an_answer_is_read_as_an_order_of_the_kind_asked_about():
    ruling = Order("ruling", GM, {"verdict": "failure"})
    assert meaning(after_a_failure(), GM, "no", ruling)[:2] == ([], SUCCESS)
    vote = Order("vote", "Ada", {"choice": "Bram"})
    assert meaning(Coat(elect=False), "Ada", "no I meant dov", vote)[0] == [("vote", "Dov")]
    assert meaning(Coat(elect=False), "Ada", "not Dov", vote)[:2] == ([], None)
    leap = Order("mischief", "Dov", {"skill": "Biting", "deed": "I leap"})
    assert meaning(Coat(), "Dov", "no, digging", leap)[0] == [("mischief", "Digging", "I leap")]


def test_a_description_gives_what_it_states_and_is_told_what_is_left(world):
    world.write_game(3, rules="norman")
    world.run()
    text = "I'll be a raccoon, she grew up in a hotel and dreams of a bath. She carries a spoon."
    assert "by lot: your critter's skills." in world.ask("Ada", text).text
    assert "by lot" not in world.ask("Ada", "skills lying, biting, fainting").text
    world.run("01-07 23:01")
    assert world.names(backstory="grew up in a hotel", ambition="a bath", items="a spoon")


def test_pass_gives_up_the_lead_only_in_answer_to_the_call_for_a_plan(world):
    earlier = led_by_ada(world).sent.to("Bram", private=False)[-1]
    say(world, "Ada", "pass")
    assert world.status()["leader"] == "Bram"
    world.ask("Bram", "PASS", earlier)
    asked = world.ask("Bram", "PASS", say(world, "Bram", "STATUS"))
    assert world.status()["leader"] == "Bram" and "pass the lead?" in asked.text
    world.ask("Bram", "ya", asked)
    world.run()
    say(world, "Cleo", "PASS\nGOAL: Get in\nACTION 1: Patience")
    assert (world.status()["leader"], world.status()["goal"]) == ("Cleo", "Get in")
    say(world, "host", "HEIST WON")
    assert export.verify(export.export(world.context, world.game))


def test_the_lead_goes_round_once_and_ends_no_heist():
    coat = Coat(3)
    notes = [coat.write(coat.state.leader, "PASS THE LEAD") for _ in range(4)]
    assert notes == [["hand_over"]] * 3 + [["handed_over_once"]]
    assert coat.wait.awaited == {"Ada"} and not coat.state.missed_plans


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("can someone else do it, im at work", True),
        ("make bram leader", True),
        ("Bram, you do it", True),
        ("I'd rather not lead", True),
        ("I'm at work, will plan tonight", False),
        ("Anyone got a plan?", False),
        ("we can do this", False),
    ],
)
def test_an_unwilling_leader_is_offered_a_way_out(text, offered):
    assert meaning(Coat(), "Ada", text)[:2] == ([], ("hand_over",) if offered else None)


def test_a_deed_is_offered_as_mischief_once_a_caper(world):
    say(led_by_ada(world), "Bram", "SKILLS Digging, Biting, Sulking")
    assert say(world, "Bram", "I suggest the window") is None
    asked = say(world, "Bram", "i steal the bell off the desk")
    assert say(world, "Bram", "I juggle the pens") is None
    assert "with Sulking is ready" in world.ask("Bram", "sulking", asked).text
    assert "Mischief?" in say(world, "Cleo", "can I do some mischief this time?").text


def test_a_deed_from_somebody_with_a_free_mischief_is_offered_as_a_stunt():
    coat = Coat(3, quiet=True)
    coat.load(6, 6, 6, 6, 6, 1)
    coat.plan("Human Dialog by all")
    assert meaning(coat, "Cleo", "i steal the bell")[1] == ("stunt", "Biting", "i steal the bell")
    assert meaning(coat, "Bram", "i steal the bell")[1] is None


def test_a_cheer_is_no_step_and_keeping_still_is_patience():
    text = "Last push gang! Let's escape. Cleo and Dov run out, then we all hold really still"
    [plan], _, _ = meaning(Coat(), "Ada", text)
    assert steps_of(plan)[1:] == [
        "Normal Walk by Cleo, Dov (run out)",
        "Patience (hold really still)",
    ]


@pytest.mark.parametrize("tail", [", not a handshake", " rather than thumbs", " lol sorry"])
def test_words_about_a_draft_are_no_note(tail):
    draft = Order("plan", "Ada", {"lines": ["GOAL: hide", "ACTION 1: Thumbs by Ada (hold on)"]})
    offer = meaning(Coat(), "Ada", f"The last one should be Patience{tail}", draft)[1]
    assert steps_of(offer) == ["hide", "Patience (hold on)"]


SKILLS = {"skills": "climbing, lying and juggling"}


@pytest.mark.parametrize(
    ("text", "sheet"),
    [
        ("in. raccoon. good at climbing, lying and juggling", {"species": "raccoon", **SKILLS}),
        ("I'm in, otter, good at climbing, lying and juggling", {"species": "otter", **SKILLS}),
        ("im a raccoon not a magpie", {"species": "raccoon"}),
        ("no im a stoat lol", {"species": "stoat"}),
        (
            "I'll be a red squirrel called Pip who got thrown out of the circus. She wants to eat "
            "a cake, carries an umbrella and some floss, and is good at climbing, lying and "
            "juggling. Who else is playing?? xx",
            {
                "species": "red squirrel",
                "backstory": "got thrown out of the circus",
                "ambition": "to eat a cake",
                "items": "an umbrella and some floss",
                **SKILLS,
            },
        ),
        (
            "Haha no, the climbing, lying and juggling are my skills! And my backstory is that I "
            "got thrown out of the circus.",
            {"backstory": "I got thrown out of the circus", **SKILLS},
        ),
        ("Also my skills are climbing, lying and juggling please xx", SKILLS),
        (
            "my items are a hat and my ambition is to please, thanks! 😊",
            {"ambition": "to please", "items": "a hat"},
        ),
        (
            "My backstory is I was born in a barn and ran away, and I carry a map",
            {"backstory": "I was born in a barn and ran away", "items": "a map"},
        ),
        ("I'm good at climbing, lying and juggling\nRobin", SKILLS),
        ("Count me in!\nRobin", {}),
        ("those are my items", {}),
    ],
)
def test_each_part_of_a_critter_holds_its_own_words_and_no_more(text, sheet):
    verdict = Norman().interpret_entry("Ada", text, {}, [])
    given = verdict.data["give"] if verdict else []
    assert {order.form: next(iter(order.args.values())) for order in given} == sheet


def test_a_typed_part_loses_its_courtesies_too():
    coat = Coat(elect=False)
    coat.write("Ada", "SKILLS Digging, Biting, Saying please xx\nAMBITION Planet X, thanks")
    assert coat.state.critters["Ada"]["skills"] == ["Digging", "Biting", "Saying please"]
    assert coat.state.critters["Ada"]["ambition"] == "Planet X"


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("cleo i guess", "Cleo"),
        ("eh, probably Dov\nAda", "Dov"),
        ("cleo or dov", None),
        ("not cleo", None),
        ("Dov are you alive", None),
    ],
)
def test_a_few_words_that_name_one_of_the_crew_are_offered_as_a_vote(text, choice):
    coat = Coat(elect=False)
    assert meaning(coat, "Ada", text, "table")[:2] == ([], choice and ("vote", choice))
    coat.write("Ada", "VOTE Bram")
    assert meaning(coat, "Ada", text, "table")[:2] == ([], None)


def jugglers():
    coat = Coat()
    coat.write("Dov", "SKILLS lockpicking, lying and juggling please xx")
    return coat


def test_a_deed_finds_its_skill_by_the_stem():
    coat = jugglers()
    deed = "I'm going to juggle jam jars to distract everybody"
    assert meaning(coat, "Dov", deed)[:2] == ([], ("mischief", "juggling", deed))
    readied = meaning(coat, "Dov", f"Ok if Ada doesn't need me {deed}")[0]
    assert readied == [("mischief", "juggling", f"Ok {deed}")]
    coat.plan("Walk by Ada, Bram")
    for deed, skill in (("I juggle the jam jars!", "juggling"), ("I lie to him", "lying")):
        assert meaning(coat, "Dov", deed)[0] == [("mischief", skill, deed)]
    asked = Order("mischief", "Dov", {"skill": "lying", "deed": "I leap"})
    answer = meaning(coat, "Dov", "Juggling, obviously!", asked)[0]
    assert answer == [("mischief", "juggling", "I leap")]


@pytest.mark.parametrize(
    ("deed", "words"),
    [("I pick the padlock", "like your lockpicking"), ("I leap up", "can't tell")],
)
def test_the_question_says_whether_its_skill_comes_from_the_deed(deed, words):
    coat = jugglers()
    given, _, verdict = meaning(coat, "Dov", deed)
    receipt = coat.mail("receipts.txt", verdict.note, **verdict.data).text
    assert not given and words in " ".join(receipt.split())


@pytest.mark.parametrize(
    ("opening", "goal"),
    [
        ("steal the marrow.", "steal the marrow"),
        ("Right team. Ok, rob the tent!", "rob the tent"),
        ("get inside\n", "get inside"),
        ("What a day.", "run to the tent, then grab it"),
        ("Sorry about the long wait.", "run to the tent, then grab it"),
    ],
)
def test_an_opening_command_with_no_doer_is_the_goal(opening, goal):
    given, offer, verdict = meaning(
        Coat(), "Ada", f"{opening} cleo and dov run to the tent, i grab it"
    )
    drafted, *steps = steps_of(offer or given[0])
    assert (drafted, len(steps)) == (goal, 2)
    assert goal not in " ".join(verdict.data["unread"])


def test_the_tale_tells_the_deed_and_names_the_action_only_for_want_of_one():
    coat = Coat(quiet=True)
    coat.plan("Thumbs by Ada (pick the padlock)", "Walk by Ada, Bram")
    coat.write(GM, "HEIST WON")
    tale = " ".join(coat.mail("opening.txt", view=coat.view(), phase="Finished").text.split())
    assert "sleeve (pick the padlock), and" in tale and "each for Normal Walk, and" in tale
    assert "Thumbs" not in tale


@pytest.mark.parametrize(
    ("needed", "rule"), [("all", "One failed test fails"), ("most", "needs more than half")]
)
def test_a_failed_roll_says_how_many_tests_had_to_pass(needed, rule):
    coat = Coat(quiet=True, tests_needed=needed)
    coat.load(1, 1, 6)
    coat.plan("Thumbs by Ada", "Thumbs by Ada")
    told = [coat.mail("news.txt", "rolled", **roll).text for roll in coat.told("rolled")]
    assert [rule in " ".join(text.split()) for text in told] == [True, False, False]


@pytest.mark.parametrize(
    "ending",
    [
        "You got away with it, my friends: the heist is won. The End.",
        "Well done, my friends.\nRULING SUCCESS\nHEIST WON",
    ],
)
def test_the_last_words_are_in_the_tale_once_and_teach_no_action(world, ending):
    say(led_by_ada(world), "Ada", PLAN)
    say(world, "host", f"Norman waddles out. {ending}")
    mails = " ".join(" ".join(mail.text for mail in world.sent.to("Ada")).replace("│", "").split())
    news, _, tale = mails.partition("The tale of Norman")
    tale, _, record = tale.partition("For the record")
    for words in ("waddles out", "my friends"):
        assert [part.count(words) for part in (news, tale, record)] == [0, 1, 0]
    assert "is a success" in news and "The team learns" not in news
    assert export.verify(export.export(world.context, world.game))
