"""A name alone, in answer to "Which did you mean?"."""

import pytest


@pytest.fixture
def question(world):
    asked = world.start().ask("Cleo", "vote Eda")
    assert "Which did you mean?" in asked.text
    return asked


@pytest.mark.parametrize(("reply", "target"), [("Ada", "Ada"), ("edda.", "Edda")])
def test_an_offered_name_gives_the_order(world, question, reply, target):
    world.restart()
    world.ask("Cleo", reply, question)
    assert world.status()["votes"] == {"Cleo": target}


def test_nothing_else_does(world, question):
    for reply in ("Bram", "Ada?", "Ada...", "not Ada", "Ada\nEdda", "Ad", "YES"):
        world.send("Cleo", reply, question)
    world.send("Cleo", "Ada", world.tokens("Cleo")[0])
    world.send("Dov", "Ada", question)
    world.run()
    assert world.status()["votes"] == {}


def test_it_displaces_no_counted_vote(world, question):
    world.ask("Cleo", "VOTE Bram")
    world.ask("Cleo", "Ada", question)
    assert world.status()["votes"] == {"Cleo": "Bram"}


def test_it_lapses_with_its_phase(world, question):
    world.nightfall()
    assert "lapsed" in world.ask("Cleo", "Ada", question).text
    assert world.status(spoilers=True)["votes"] == {}


def test_a_vote_that_missed_its_phase_is_not_carried_over_by_a_name(world):
    puppet = world.start().names(role="Puppet")[0]
    day = world.sent.to(puppet, private=False)[-1]
    world.nightfall()
    question = world.ask(puppet, "vote Eda", day)
    assert "Which did you mean?" in question.text
    world.ask(puppet, "Ada", question)
    assert world.status(spoilers=True)["votes"] == {}


def test_at_night_every_role_gets_the_same_receipt(world):
    puppets, warriors = world.start().nightfall()
    pair = (puppets[0], warriors[0])
    for name in pair:
        world.send(name, "Edda", world.ask(name, "PARALYZE Eda"))
        world.run()
    first, second = (world.sent.to(name, private=True)[-1] for name in pair)
    assert (first.subject, first.text) == (second.subject, second.text)
    assert world.status(spoilers=True)["votes"] == {puppets[0]: "Edda"}
