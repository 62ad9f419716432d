"""A heist played by people who have not read the rules."""

import re
from html import unescape
from urllib.parse import unquote

import pytest

from pbm.reports import export
from pbm.rules.norman import drafts, loose
from tests.rules.norman.coat import GM, Coat


def button(mail, start):
    bodies = (unquote(unescape(body)) for body in re.findall(r'body=([^"]*)', mail.html))
    return next(body for body in bodies if body.startswith(start)).replace("\r", "")


def say(world, name, text):
    """The private answers, once any wait that the mail ended has made way for the next."""
    world.send(name, text)
    answers = world.run().to(name, private=True)
    world.run()
    return answers[0] if answers else None


def test_a_heist_in_plain_words_ends_with_all_the_masters_prose(world):
    world.start(3, rules="norman")
    assert "SPECIES" in world.sent.to("Ada")[0].text
    assert "Describe my critter" not in world.sent.to("host")[0].html
    assert say(world, "host", "It is dusk at the garden centre.") is None
    say(world, "host", "SAY Back after lunch.")
    assert "You back Bram" in say(world, "Bram", "vote me").text
    world.ask("Cleo", "YES", say(world, "Cleo", "Bram can lead I guess"))
    world.run()
    prose = "Ok the goal is to get past the guard. Me and Ada do the walking, then Cleo waves."
    plan = button(say(world, "Bram", prose), "GOAL")
    assert world.status()["goal"] is None
    say(world, "Bram", plan)
    assert world.status()["goal"] == "get past the guard"
    while world.game.timer == "hold":
        say(world, "Bram", "PASS ALL")
    asked = say(world, "host", "Yes that worked, the guard shrugs and lets you in.")
    assert "still waiting on your ruling" in asked.text and world.game.timer == "ruling"
    world.ask("host", "YES", asked)
    world.run()
    assert "no ruling yet" in " ".join(mail.text for mail in world.sent.to("Ada"))
    naming = say(world, "host", "New action: Stair Master (Legs) - climb any stairs")
    assert "learns Stair Master (Legs 2): climb any stairs" in naming.text
    say(world, "Bram", "Goal - buy the seed\n1. Human dialog, all of us (one please)")
    assert world.status()["goal"] == "buy the seed"
    asked = say(world, "host", "Ruling: success\nThe cashier nods. You won the heist! The end.")
    assert button(asked, "HEIST WON") and world.status()["result"] is None
    say(world, "host", "Heist won")
    tale = world.sent.to("Ada")[-1].text.partition("As ")[2]
    assert world.status()["result"] == "won"
    assert all(words in tale for words in ("It is dusk", "guard shrugs", "The cashier nods"))
    assert "after lunch" not in tale
    assert export.verify(export.export(world.context, world.game))


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (
            "Goal: get in\nAction 1: me and Cleo walk in\nAction 2: Bram waves",
            [
                "Normal Walk by Ada, Cleo (me and Cleo walk in)",
                "I Have Thumbs by Bram (Bram waves)",
            ],
        ),
        ("Goal: get in\n1) Human dialog by all of us", ["Human Dialog by Ada, Bram, Cleo"]),
        ("GOAL: get in\nACTION 1: Normal Wlak by Dov (go)", ["Normal Walk by Dov, Ada (go)"]),
    ],
)
def test_a_plan_that_takes_a_guess_is_only_drafted_and_the_draft_works(text, steps):
    coat = Coat()
    assert drafts.in_form(coat.state, text.split("\n"), coat.names) == text.split("\n")
    plan = drafts.draft(coat.state, text, coat.names)
    assert [line.partition(": ")[2] for line in plan] == ["get in", *steps]
    assert coat.write("Ada", "\n".join(plan)) == ["plan"]


def test_a_plan_that_is_only_floated_is_not_put_in_form():
    coat, lines = Coat(), ["Goal - get in", "1. Thumbs by Bram", "What do you all think?"]
    assert drafts.in_form(coat.state, lines, coat.names) == lines


@pytest.mark.parametrize(
    ("elect", "seat", "text"),
    [
        (False, "Ada", "Bram should not lead"),
        (False, "Ada", "Who wants to lead, Bram?"),
        (False, "Ada", "Hello Bram, nice hat"),
        (True, "Ada", "What should our goal be? Bram, can you walk?"),
        (True, "Ada", "I will take a look tonight."),
        (True, GM, "A light burns at the end of the aisle."),
    ],
)
def test_talk_draws_no_question(elect, seat, text):
    coat = Coat(elect=elect)
    assert loose.suggest(coat.state, seat, text, coat.names, True) is None


def test_a_stunt_with_no_skill_gets_a_button_for_each(world):
    world.start(3, rules="norman").all_vote("Ada")
    world.run()
    world.run()
    asked = say(world, "Bram", "Stunt: I squeeze through the shelves and push the sacks off")
    assert "skill[" not in asked.text
    assert "is ready" in say(world, "Bram", button(asked, "STUNT")).text


def test_prose_in_answer_to_a_private_mail_is_offered_back_as_narration(world):
    receipt = say(world.start(3, rules="norman"), "host", "NARRATE Dusk.")
    asked = world.ask("host", "A bored guard stands by the door.", receipt)
    assert "Ada" not in world.sent.readers("bored guard")
    assert "part of the story" in say(world, "host", button(asked, "NARRATE A bored")).text
