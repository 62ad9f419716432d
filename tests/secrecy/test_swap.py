"""The swap property: with one public history, other secrets change nothing that can be seen.

PBM_SWAP_SEEDS=100 plays that many more pairs of games, of many sizes.
"""

import os
from random import Random
from unittest.mock import patch

import pytest

from pbm.api import Dice
from tests.secrecy.rigging import deal_roles, new_world, number_mail_from, on_the_wire, open_game
from tests.secrecy.script import generate
from tests.secrecy.twins import MINUTE, compare

SMALLEST = {"curse": 9, "curse-advanced": 9, "curse-table": 7}


def more_cases():
    for seed in range(100, 100 + int(os.environ.get("PBM_SWAP_SEEDS", "0"))):
        random = Random(seed)
        rules = random.choice(list(SMALLEST))
        players = SMALLEST[rules] + random.choice((0, 0, 1, 2, 3, 7))
        limit = random.choice(
            (None, None, random.randrange(4 * players, 15 * players), 50 * players)
        )
        yield (rules, players, seed), limit, random.random() < 0.8


@pytest.mark.parametrize(
    ("game", "daily_limit", "host_plays"),
    [
        (("curse", 9, 0, 5), None, True),
        (("curse-advanced", 9, 1, 5), 100, True),
        (("curse", 9, 3, 3), 80, False),
        (("curse-table", 7, 2, 3), 250, False),
        *more_cases(),
    ],
    ids=str,
)
def test_other_secrets_look_the_same(tmp_path, game, daily_limit, host_plays):
    compare(tmp_path, generate(*game), daily_limit, host_plays)


def when_held_talk_leaves(folder, busy_from=None):
    """Rounds come when the engine asks for one and, once Edda is busy, with each of her mails."""
    with new_world(folder) as world:
        world.configure(smtp="daily_limit = 250")
        open_game(world, 0)
        deal_roles(world, generate("curse", 9, 0).deals[0])
        while world.send("Dov", "SAY Listen.") and world.run().to("Ada"):
            pass
        for _ in range(200):
            wake = world.context.store.games.next_wake(world.now)
            if busy_from and world.now >= busy_from:
                wake = min(wake, world.now + MINUTE)
                world.send("Edda", "FORGE ROLE Puppet", None)
            world.now = wake - MINUTE
            if world.run().to("Ada"):
                return world.now
    raise AssertionError("the talk never left")


def test_secret_mail_does_not_shake_loose_the_talk_that_a_limit_holds(tmp_path):
    quiet = when_held_talk_leaves(tmp_path / "quiet")
    assert when_held_talk_leaves(tmp_path / "busy", quiet - 5 * MINUTE) == quiet


def belmain_mail(folder, place):
    """Three turns of bots, with the Sceptre in the hiding place of this number."""
    choose = Dice.choice

    def rigged(dice, label, options):
        return options[place] if "Sceptre" in label else choose(dice, label, options)

    with new_world(folder) as world, patch.object(Dice, "choice", rigged):
        open_game(world, "palace", 3, "belmain")
        world.run("01-07 23:01")
        game, random = world.game, Random(0)
        number_mail_from(world, 0)
        for _ in range(3):
            for seat, holder in game.holders.items():
                for text in game.rules.bot(game.play.state, seat, game.names(), random):
                    world.send(holder.name, text)
            world.run()
        assert game.phase == "Turn 4"
        return game.play.state.hidden, [*map(on_the_wire, world.sent)]


def test_moving_belmains_sceptre_changes_no_mail(tmp_path):
    (here, first), (there, second) = (belmain_mail(tmp_path / str(n), n) for n in (0, -1))
    assert here != there
    assert first == second and any("image/png" in mail for mail in first)


def test_a_host_who_plays_is_not_told_that_a_private_template_was_used(world, caplog):
    own = world.folder / "own/curse/letters"
    own.mkdir(parents=True)
    (own / "team.txt").write_text("{{ nonsense }}")
    world.configure('templates_dir = "own"', hosts=("Ada", "host"))
    world.write_game()
    world.run()
    deal_roles(world, generate("curse", 9, 0).deals[0])
    world.send(world.names(role="Puppet")[0], "TEAM Anybody?")
    assert world.run().readers("team.txt") == {"Host"}
    assert "team.txt" not in caplog.text
