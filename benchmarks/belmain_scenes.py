"""Moments of seeded bot games of Belmain, played through the whole engine.

`python -m benchmarks.belmain_scenes FOLDER FIRST COUNT` writes, for COUNT games from number FIRST
on, the report that one player has just received. The file's name is all that `scene` needs.
"""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count, cycle
from pathlib import Path
from random import Random
from unittest.mock import patch

from pbm.rules.belmain.knowledge import Knowledge
from tests.world import Sent, World


def _in_battle(own: Knowledge) -> bool:
    return any(own.distance(own.party.seen[foe]["at"]) <= 1 for foe in own.foes)


KINDS: dict[str, Callable[[Knowledge, int], bool]] = {
    "first turn": lambda own, turn: turn == 1,
    "exploring": lambda own, turn: turn > 1 and not own.party.in_sight,
    "hiding places": lambda own, turn: (
        turn > 1
        and not (own.foes or own.party.sceptre)
        and own.palace.place_of[own.at] in own.places_to_search
    ),
    "strangers": lambda own, turn: turn > 1 and bool(own.strangers_in_sight) and not own.foes,
    "a rival": lambda own, turn: bool(own.rivals_in_sight) and not _in_battle(own),
    "battle": lambda own, turn: _in_battle(own),
    "the Sceptre": lambda own, turn: bool(own.party.sceptre) and not _in_battle(own),
}
MIX = (*KINDS, "battle", "strangers", "battle", "the Sceptre", "battle")


@contextmanager
def _game(number: int) -> Iterator[World]:
    with tempfile.TemporaryDirectory() as folder, closing(World(Path(folder))) as world:
        world.write_game(3 + number % 4, "belmain")
        with patch("pbm.engine.flow.lobby.secrets") as secrets:
            secrets.token_hex.return_value = f"scene {number}"
            world.run()
        world.run("01-07 23:01")
        yield world


def _turns(world: World, number: int) -> Iterator[int]:
    """Stops at the start of each turn. The bots type only the orders of the rulebook."""
    random = Random(number)
    while not (state := world.game.play.state).ending:
        yield (turn := state.turn)
        game = world.game
        for seat, holder in game.holders.items():
            for text in game.rules.bot(state, seat, game.names(), random):
                world.send(holder.name, text, report(world, holder.name))
        world.run()
        if world.game.phase == f"Turn {turn}" and not world.game.outcome:
            world.resolve()


def report(world: World, name: str) -> Sent:
    """The newest mail that tells this player where she stands."""
    return [mail for mail in world.sent.to(name, True) if not mail.headers["In-Reply-To"]][-1]


@contextmanager
def scene(id: str) -> Iterator[tuple[World, str]]:
    """The install at that moment, and the name of the player."""
    number, turn, name = re.fullmatch(r"g(\d+)-t(\d+)-(\w+)", id).groups()
    with _game(int(number)) as world:
        assert int(turn) in _turns(world, int(number)), f"{id}: the game ended too soon"
        yield world, name


def _find(number: int, kind: str) -> tuple[str, str] | None:
    with _game(number) as world:
        for turn in _turns(world, number):
            game = world.game
            for seat in game.play.state.contenders:
                if KINDS[kind](game.view(seat).own, turn):
                    name = game.holders[seat].name
                    return f"g{number}-t{turn}-{name}", report(world, name).body
    return None


def main(folder: Path, first: int, wanted: int) -> None:
    numbers = count(first)
    for _, kind in zip(range(wanted), cycle(MIX)):
        id, text = next(filter(None, (_find(number, kind) for number in numbers)))
        (folder / f"{id}.txt").write_text(text, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
