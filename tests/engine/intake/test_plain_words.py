"""Posts and answers in a player's own words, and advice that can be followed."""

import pytest


def reports(world, name="Ada"):
    return world.sent.to(name, private=True)[-1]


def plan(world):
    [seat] = [seat for seat, holder in world.game.holders.items() if holder.name == "Ada"]
    return [step.get("place") for step in world.game.view(seat).own.party.plan]


@pytest.mark.parametrize("rules", ["belmain", "curse"])
def test_words_for_the_table_are_offered_and_only_yes_posts_them(world, rules):
    world.start(2 if rules == "belmain" else 9, rules=rules)
    private = world.ask("Ada", "STATUS")
    for lead in ("say ", "Say to everyone - ", "tell the others: ", "tell everyone that "):
        world.send("Ada", f"{lead}Bram help me stop the rot", private)
        sent = world.run()
        asked = sent.one("Ada")
        assert sent.readers() == {"Ada"}
        assert "no order that is known" not in asked.text
        assert "You wrote: Bram help me stop the rot" in asked.text
    world.send("Ada", "ok", asked)
    assert "Bram" not in world.run().readers("stop the rot")
    world.send("Ada", "YES", asked)
    world.run()
    assert "stop the rot" in world.ask("Bram", "HISTORY").text + world.ask("Bram", "THREAD").text


def test_a_cheer_is_no_answer_and_hides_no_plan(world):
    world.start(2, rules="belmain")
    world.ask("Ada", "YES!! What a start. Let's go to the Great Hall.", reports(world))
    assert plan(world) == ["Great Hall"]


def test_words_for_the_table_are_no_step_and_hide_none(world):
    world.start(2, rules="belmain")
    asked = world.ask("Ada", "say go to the Orchard, Bram\ngo to the Great Hall", reports(world))
    assert plan(world) == ["Great Hall"] and "You wrote: go to the Orchard, Bram" in asked.text
    assert "You wrote" not in world.ask("Ada", "tell everyone to go to the Orchard", asked).text


@pytest.mark.parametrize(
    ("answer", "places", "ready"),
    [
        ("yes that one", ["Great Hall"], []),
        ("YES", ["Great Hall"], []),
        ("Looks good, ready", ["Great Hall"], ["Ada"]),
        ("Yes\nGo to the Orchard", ["Orchard"], []),
        ("that one?", [], []),
    ],
)
def test_plain_assent_sends_the_one_plan_that_was_suggested(world, answer, places, ready):
    world.start(2, rules="belmain")
    asked = world.ask("Ada", "Great Hall?", reports(world))
    world.ask("Ada", answer, asked)
    assert (plan(world), world.names(ready=True)) == (places, ready)


def test_assent_to_several_suggestions_picks_none_and_is_not_passed_on(world):
    world.start(2, rules="belmain")
    world.send("Ada", "yes that one", world.ask("Ada", "blah blah", reports(world)))
    sent = world.run()
    assert sent.readers() == {"Ada"} and "one of these" in sent.one("Ada").text
    assert plan(world) == []


def test_what_is_final_takes_the_word_yes(world):
    world.start(2, rules="belmain")
    asked = world.ask("Ada", "SURRENDER", reports(world))
    assert "needs the plain word" in world.ask("Ada", "ok that one", asked).text
    assert plan(world) == []


def test_somebody_who_is_out_is_never_told_to_say(world):
    world.start(3, rules="belmain")
    world.ask("Ada", "YES", world.ask("Ada", "SURRENDER"))
    world.resolve()
    for mail in (reports(world), world.sent.to("Ada", private=False)[-1]):
        for words in ("nooo so close. gg everyone", "say well played"):
            text = world.ask("Ada", words, mail).text
            assert "SAY" not in text and "YES" not in text


def test_the_report_is_the_newest_mail_once_a_turn_is_played(world):
    world.start(2, rules="belmain")
    world.send("Ada", "READY")
    world.send("Bram", "READY")
    sent = world.run()
    for name in ("Ada", "Bram"):
        assert "Your report of turn 1" in sent.to(name)[-1].subject
    assert sent.readers("Turn 1 is now over") == {"Bram"}
    world.ask("Bram", "same as before, ready", sent.to("Bram")[-1])
    assert world.names(ready=True) == ["Bram"]
