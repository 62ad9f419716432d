"""When a mail arrived, and which phase it is for."""

from tests.world import at


def test_the_last_second_counts_and_the_deadline_itself_does_not(world):
    world.start()
    world.send("Ada", "VOTE Bram", when="01-10 22:59:59")
    world.send("Cleo", "VOTE Dov", when="01-10 23:00:00")
    sent = world.run("01-10 23:40")
    assert world.names(state="paralyzed") == ["Bram"]
    assert "did not count" in sent.one("Cleo", private=True).text
    assert world.status(spoilers=True)["votes"] == {}


def test_nothing_resolves_early_or_within_the_margin(world):
    world.start().all_vote("Ada")
    world.run("01-10 23:00:05")
    assert world.game.phase == "Day 1"
    world.run("01-10 23:00:20")
    assert world.game.phase == "Night 1"


def test_mail_counts_in_the_order_of_arrival_whatever_its_folder(world):
    world.start()
    world.send("Ada", "VOTE Bram", folder="Junk")
    world.send("Ada", "VOTE Cleo")
    world.run()
    assert world.status()["votes"] == {"Ada": "Bram"}


def test_after_an_outage_only_the_open_phase_resolves(world):
    world.start().run("01-19 15:00")
    assert (world.game.phase, world.game.deadline) == ("Night 1", at("01-20 23:00"))


def test_a_vote_that_answers_the_night_is_never_published_by_day(world):
    (puppet, _), warriors = world.start().nightfall()
    nightfall = world.sent.to(puppet, private=False)[-1]
    world.resolve()
    target = next(name for name in warriors if name in world.names(state="active"))
    world.now = at("01-13 12:00")
    world.run()
    world.send(puppet, f"The heron.\n\nVOTE {target}\nSAY Good night", nightfall)
    sent = world.run()
    assert sent.readers() == {puppet} and world.status()["votes"] == {}
    assert "Everybody will see it" in sent.one(puppet).text
    world.send(puppet, "YES", sent.one(puppet))
    assert not world.run().readers("heron")
    assert world.status()["votes"] == {puppet: target}


def test_a_vote_that_answers_nothing_counts_only_after_the_first_quarter(world):
    (puppet, _), _ = world.start().nightfall()
    world.resolve()
    world.send(puppet, f"VOTE {puppet}", None, when="01-12 10:59")
    world.run("01-12 11:00")
    assert world.status()["votes"] == {}
    world.send(puppet, f"VOTE {puppet}", None, when="01-12 11:02")
    world.run("01-12 11:03")
    assert world.status()["votes"] == {puppet: puppet}


def test_a_night_order_counts_whatever_it_answers_and_never_by_day(world):
    world.start()
    puppet, warrior = world.names(role="Puppet")[0], world.names(role="Warrior")[0]
    invitation = world.sent.to(puppet)[0]
    world.send(puppet, f"The heron.\nPARALYZE {warrior}")
    assert world.run().readers() == {puppet}
    world.nightfall()
    world.ask(puppet, f"PARALYZE {warrior}", invitation)
    assert world.status(spoilers=True)["votes"] == {puppet: warrior}


def test_a_question_lapses_with_its_phase(world):
    world.start()
    question = world.ask("Ada", "VOTE Bramm")
    world.send("Cleo", "VOTE Cleo")
    world.resolve()
    assert "lapsed" in world.ask("Ada", "YES", question).text
    assert world.game.play.state == world.context.game("cave").play.state
    assert world.status(spoilers=True)["votes"] == {}


def test_mail_from_before_the_first_run_is_left_alone(world):
    world.write_game(extra='registration = "open"')
    world.send("old@example.net", "JOIN cave AS Old", None, when="01-07 11:59")
    assert "Old" not in world.run().readers()
    assert len(world.game.seats) == 9
