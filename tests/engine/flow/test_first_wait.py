"""The first wait is as long as its kind, from when the players have their cards."""

import pytest

from pbm.engine.flow import deadlines
from tests.world import at


@pytest.mark.parametrize(
    ("starts", "days_end", "ends"),
    [
        ("01-09", '["Sun", "Wed"]', "01-13"),
        ("01-08", '["Sun", "Wed"]', "01-10"),
        ("01-08", '["Sun"]', "01-17"),
        ("01-09", '["Sun", "Tue", "Thu"]', "01-10"),
    ],
)
def test_day_one_is_no_shorter_than_the_shortest_day(world, starts, days_end, ends):
    world.write_game(starts=f"2027-{starts}T23:00:00", extra=f"days_end = {days_end}")
    world.run()
    promised = dict(deadlines.schedule(world.game, world.game.deadline))["Day 1"]
    world.run(f"{starts} 23:01")
    assert world.game.deadline == promised == at(f"{ends} 23:00")


def test_role_cards_that_the_limit_holds_move_the_deadline(world):
    world.configure(smtp="daily_limit = 25")
    world.write_game(extra='day_length = "6h"')
    world.run()
    with pytest.MonkeyPatch.context() as held:
        held.setattr("pbm.service.sending.release_held", lambda _: None)
        assert len(world.run("01-07 23:01").readers("Day 1 ends")) == 10
        world.run("01-08 06:00")
    assert world.game.phase == "Day 1" and not world.tokens("Ada")
    world.configure(smtp="daily_limit = 100")
    sent = world.run("01-08 13:00")
    assert world.tokens("Ada") and len(sent.readers("My mail was held up")) == 10
    assert world.game.phase == "Day 1" and world.game.deadline >= at("01-08 18:00")
