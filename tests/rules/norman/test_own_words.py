"""A heist played by people who have not read the rules."""

import re
from html import unescape
from urllib.parse import unquote

import pytest

from pbm.reports import export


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
    say(world, "host", "NARRATE It is dusk at the garden centre.")
    assert say(world, "host", "Back after lunch, the cat has been sick.") is None
    assert "You back Bram" in say(world, "Bram", "vote me").text
    world.ask("Cleo", "YES", say(world, "Cleo", "Bram can lead I guess"))
    world.run()
    draft = say(world, "Bram", "Ok the goal is to get in. Ada does the walking, then Cleo waves.")
    assert "so I put in Bram" in draft.text and "The plan for Caper 1 is due" in draft.text
    draft = world.ask("Bram", "yes but swap Cleo for Ada. Goal: get past the guard", draft)
    assert "Thumbs by Ada" in button(draft, "GOAL") and world.status()["goal"] is None
    world.ask("Bram", "Looks good, thanks", draft)
    world.run()
    assert world.status()["goal"] == "get past the guard"
    while world.game.timer == "hold":
        say(world, "Bram", "PASS ALL")
    assert "waiting for you" in say(world, "host", "Sorry, I'll rule tonight.").text
    asked = say(world, "host", "The guard shrugs and lets you in.")
    assert "The ruling on Caper 1 is due" in asked.text
    assert "still waiting on your ruling" in asked.text and world.game.timer == "ruling"
    world.ask("host", "success", asked)
    world.run()
    assert "no ruling yet" in " ".join(mail.text for mail in world.sent.to("Ada"))
    naming = say(world, "host", "New action: Stair Master (Legs) - climb any stairs")
    assert "learns Stair Master (Legs 2): climb any stairs" in naming.text
    say(world, "Bram", "Goal - buy the seed\n1. Human dialog, all of us (one please)")
    assert world.status()["goal"] == "buy the seed"
    while world.game.timer == "hold":
        say(world, "Bram", "nothing from me")
    asked = say(world, "host", "That's a success. The cashier nods. You win!")
    assert world.game.phase == "Caper 3" and world.status()["result"] is None
    world.ask("host", "yes", asked)
    world.run()
    tale = world.sent.to("Ada")[-1].text.partition("As ")[2]
    assert world.status()["result"] == "won"
    assert all(words in tale for words in ("It is dusk", "guard shrugs", "The cashier nods"))
    assert sum(mail.text.count("guard shrugs") for mail in world.sent.to("Ada")) == 2
    assert not any(words in tale for words in ("after lunch", "tonight", "That's a success"))
    assert export.verify(export.export(world.context, world.game))


def test_a_verdict_that_answers_an_earlier_wait_or_is_automatic_does_not_count(world):
    world.start(3, rules="norman").all_vote("Ada")
    world.run()
    world.run()
    earlier = world.sent.to("host", private=False)[-1]
    say(world, "Ada", "PASS ALL\nGOAL: Get in\nACTION 1: Human Dialog by all")
    assert "RULING SUCCESS" in world.ask("host", "That worked.", earlier).text
    assert "RULING SUCCESS" not in world.ask("host", "RULING FALIURE").text
    world.send("host", "Failure.", headers=["Auto-Submitted: auto-replied"])
    world.run()
    assert world.game.timer == "ruling"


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
    assert "part of the story" in world.ask("host", "YES", asked).text


def led_by_ada(world):
    world.start(3, rules="norman").all_vote("Ada")
    world.run()
    world.run()
    return world


def test_talk_from_somebody_awaited_is_posted_and_earns_one_reminder_a_wait(world):
    told = say(led_by_ada(world), "Ada", "Hmm, tricky one")
    assert "still waiting for you" in told.text and button(told, "GOAL")
    assert say(world, "Ada", "Really tricky") is None and say(world, "Bram", "Quite") is None
    say(world, "Ada", "GOAL: Get in\nACTION 1: Thumbs by Cleo")
    assert button(say(world, "Bram", "What a lark"), "PASS")
    assert "Cleo" in world.sent.readers("Hmm, tricky one")


def test_a_plan_in_prose_a_ruling_and_silence_take_two_waits(world):
    turn = led_by_ada(world).game.turn
    say(world, "Ada", "Goal: get in. Bram knocks, then Cleo waves, then Bram and Cleo walk in.")
    say(world, "host", "It didn't work.")
    assert (world.game.phase, world.game.turn) == ("Caper 2", turn + 2)
    assert export.verify(export.export(world.context, world.game))


def test_the_words_of_a_mischief_reach_the_table_once_and_stay_in_the_tale(world):
    say(led_by_ada(world), "Bram", "SKILLS Digging, Biting, Sulking")
    say(world, "Cleo", "SKILLS Digging, Biting, Sulking")
    say(world, "Ada", "GOAL: Get in\nACTION 1: Thumbs by Ada")
    say(world, "Bram", "I use my digging on the doormat")
    say(world, "Cleo", "STUNT Biting\n\nStraight for the left ankle!")
    say(world, "host", "RULING SUCCESS\nHEIST WON")
    mails = " ".join(mail.text for mail in world.sent.to("Ada"))
    news, _, tale = mails.partition("there never was a Norman")
    for words in ("on the doormat", "the left ankle"):
        assert (news.count(words), tale.count(words)) == (1, 1)


def test_a_late_yes_changes_a_sheet_and_does_mischief_in_the_same_caper(world):
    world.start(3, rules="norman")
    species = say(world, "Bram", "I'm a quokka")
    world.all_vote("Ada")
    world.run()
    world.run()
    world.ask("Bram", "YES", species)
    assert world.names(species="quokka") == ["Bram"]
    stunt = say(world, "Bram", "Stunt: I leap")
    say(world, "Ada", "GOAL: Get in\nACTION 1: Thumbs by Ada")
    assert "is rolled" in world.ask("Bram", "yes!!", stunt).text


def test_a_critter_is_described_in_plain_words_during_sign_up(world):
    world.write_game(3, rules="norman")
    world.run()
    told = world.ask("Ada", "Yay! I'm a raccoon, obviously. Grew up behind a diner")
    assert "backstory: Grew up behind a diner" in told.text
    world.run("01-07 23:01")
    assert "Ada" in world.names(species="raccoon")


def test_mischief_for_a_die_is_asked_afresh_once_the_dice_are_rolled(world):
    asked = say(led_by_ada(world), "Bram", "Mischief: I leap")
    say(world, "Bram", "PASS ALL")
    say(world, "Ada", "GOAL: Get in\nACTION 1: Thumbs by Ada")
    again = world.ask("Bram", "YES", asked)
    assert "has lapsed" in again.text and "is rolled" in world.ask("Bram", "YES", again).text


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    "verdict", ["You got away with it! You win, the end.", "Success. You win!"]
)
def test_an_ending_that_is_asked_about_keeps_its_ruling_and_its_story(world, private, verdict):
    earlier = led_by_ada(world).sent.to("host", private=False)[-1]
    say(world, "Ada", "PASS ALL\nGOAL: Get in\nACTION 1: Human Dialog by all")
    answered = say(world, "host", "STATUS") if private else earlier
    asked = world.ask("host", f"Norman sprints into the rain. {verdict} Thanks all x", answered)
    world.run()
    assert "HEIST WON" in asked.text and "Ada" not in world.sent.readers("sprints")
    world.ask("host", "yes", asked)
    world.run()
    tale = world.sent.to("Ada")[-1].text.partition("there never was a Norman")[2]
    assert world.status()["result"] == "won"
    assert "into the rain" in tale and "was a success" in tale and "Thanks all" not in tale
    assert export.verify(export.export(world.context, world.game))


def test_a_typed_ending_in_answer_to_an_earlier_mail_keeps_its_paragraphs(world):
    earlier = led_by_ada(world).sent.to("host", private=False)[-1]
    say(world, "Ada", "PASS ALL\nGOAL: Get in\nACTION 1: Human Dialog by all")
    told = world.ask("host", "HEIST LOST\nThe coat falls open.\n\nThe guard screams.", earlier)
    world.run()
    assert "Nobody has seen" not in told.text and world.status()["result"] == "lost"
    story = dict(world.game.play.state.caper.story)
    assert story["narrated"]["text"] == "The coat falls open.\n\nThe guard screams."


def test_private_words_that_give_no_order_are_told_what_would(world):
    world.write_game(3, rules="norman")
    world.run()
    noted = world.ask("Ada", "I'm a goose with a grudge")
    assert button(noted, "BACKSTORY")
    assert button(world.ask("Ada", "you missed a bit", noted), "SPECIES")
    world.ask("Ada", "my ambition is to own a yacht", noted)
    assert "it is no order" not in world.sent.to("host")[-1].text
    world.run("01-07 23:01")
    assert button(world.ask("Bram", "whoever really", say(world, "Bram", "HONK")), "VOTE")
