"""Silence is counted by the public record, in the hours when a player could have spoken."""

from tests.rules.table import NAMES
from tests.world import at

QUIET = 'prod_after = "24h"\ndelivery = "daily"'


def prodded(world, when):
    return world.run(when).readers("Are you still with us?")


def test_only_public_signs_of_life_count_and_one_prod_a_phase_is_enough(world):
    world.start(extra=QUIET)
    world.send("Ada", "A heron.")
    world.send("Bram", "VOTE Ada")
    world.send("Cleo", "AWAY until Sunday")
    world.send("Dov", "WHISPER Ada: I am here.")
    world.send("Edda", "STOP")
    world.run()
    assert not prodded(world, "01-08 23:00")
    sent = world.run("01-08 23:02")
    assert sent.readers("Are you still with us?") == {"Dov", *NAMES[5:9]}
    assert "Dov, Edda, Femi" in sent.one("host").text
    assert prodded(world, "01-09 09:02") == {"Ada", "Bram"}
    world.restart()
    assert not prodded(world, "01-10 22:00")


def test_pauses_nights_and_the_paralyzed_are_left_out(world):
    world.start(extra='prod_after = "80h"\ndelivery = "daily"').host("PAUSE")
    world.run()
    world.now = at("01-11 09:00")
    world.host("RESUME")  # 10 hours of Day 1 are gone, and 62 are left
    assert not prodded(world, "01-11 09:05") and not prodded(world, "01-13 22:00")
    world.resolve()
    assert not world.resolve().readers("Are you still with us?")
    assert world.game.phase == "Day 2" and not prodded(world, "01-15 19:00")
    assert prodded(world, "01-15 19:02") == set(world.names(state="active"))


def test_the_host_prods_by_hand_but_not_one_who_is_away(world):
    world.start()
    assert "Both AWAY 3d" in world.ask("Ada", "AWAY a bit").text
    assert "until Fri 15 Jan" in world.ask("Ada", "AWAY for a week").text
    assert world.sent.readers("Ada is away until") == set(NAMES[1:9])
    assert world.host("PROD Ada") == ["presence.is_away"]
    world.ask("Ada", "AWAY OFF")
    world.host("PROD Ada")
    assert world.run().readers() == {"Ada"}


def test_where_there_is_no_talk_an_order_that_shows_is_enough(world):
    world.start(2, "belmain", extra='prod_after = "12h"\nturn_length = "48h"').ask("Ada", "READY")
    assert prodded(world, "01-09 12:00") == {"Bram"}
