"""Belmain's loose grammar and private STATUS, through the whole engine."""

from pbm.engine.commands import COMMANDS
from pbm.orders import read
from pbm.rules.belmain.forms import FORMS


def test_no_order_of_the_engines_is_taken_for_a_plan():
    forms = [command.form for command in COMMANDS.values()]
    words = {pattern.split()[0] for form in forms for pattern in form.patterns}
    for word in filter(str.isalpha, words):
        found = read([word], [*forms, *FORMS], {}, timer="turn", phase="Turn 1")
        assert all(each.form.name != "plan" for each in found), word


def test_status_has_the_cards_and_a_suggestion_can_be_sent_back(world):
    world.start(2, rules="belmain")
    status = world.ask("Ada", "STATUS")
    assert "D-C-W is Dead, Crippled, Wounded" in status.text
    refusal = world.ask("Ada", "Great Hall?\nREADY")
    assert '"GO to the Great Hall. READY"' in refusal.text
    assert "Going to the Great Hall" in world.ask("Ada", "GO to the Great Hall. READY").text
    assert world.names(ready=True) == ["Ada"]


def test_boasts_are_passed_on_but_a_plan_under_say_is_held(world):
    world.start(2, rules="belmain")
    world.send("Ada", "SAY Bram, go home. I will kill you all!")
    assert world.run().readers("I will kill you all") >= {"Bram"}
    world.send("Ada", "WHISPER Bram: we should fight together")
    sent = world.run()
    assert "Bram" in sent.readers("fight together") and not sent.readers("YES")
    world.send("Ada", "SAY Hello\nLet's go to the Great Hall")
    assert world.run().readers() == {"Ada"}


def test_plain_text_reaches_the_reader_and_talk_is_still_talk(world):
    world.start(2, rules="belmain")
    assert "on the King's chest" in world.ask("Ada", "ok now the kings chest\nREADY").text
    assert world.names(ready=True) == ["Ada"]
    assert "Nobody has seen your words" in world.ask("Ada", "Why is it so dark?").text
    world.send("Ada", "SAY hello all")
    assert "Bram" in world.run().readers("hello all")


def test_a_plan_with_no_order_word_is_never_offered_to_the_table(world):
    world.start(2, rules="belmain")
    for text in ("the kings chest, I fancy", "kings chest or the sideboard, hmm"):
        world.send("Ada", text)
        sent = world.run()
        assert sent.readers() == {"Ada"} and "everybody" not in sent.one("Ada").text


def test_a_report_that_comes_back_unquoted_gives_no_order(world):
    report = world.start(2, rules="belmain").sent.to("Ada", private=True)[-1]
    assert "Your orders stand" in world.ask("Ada", f"READY\n\n{report.body}", report).text


def test_a_whisper_to_somebody_is_sent_and_a_ready_below_it_is_named(world):
    world.start(2, rules="belmain")
    for name, readers in (("Bram", {"Bram"}), ("Brom", set())):
        world.send("Ada", f"Go to the Great Hall\nWhisper to {name}: I like owls\nReady")
        sent = world.run()
        assert sent.readers("I like owls") - {"Ada"} == readers
        said = " ".join(sent.one("Ada").text.split())
        assert "Going to the Great Hall" in said and "Nothing was counted from “Ready”" in said


def test_a_yes_with_a_change_takes_no_plan_and_shows_the_suggestion_again(world):
    world.start(2, rules="belmain")
    offer = world.ask("Ada", "Great Hall?")
    again = world.ask("Ada", "Yes but without the attacking bit please!\nREADY", offer)
    said = " ".join(again.text.split())
    assert "suggested plan was not taken" in said and '"GO to the Great Hall"' in said
    assert "Your plan for" not in said and world.names(ready=True) == []
    assert "Going to the Great Hall" in world.ask("Ada", "yes", again).text
