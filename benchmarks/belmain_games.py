"""Play seeded bot games of Queens of Belmain at each size, and print how fair and long they were.

Run it from the project's root: python -m benchmarks.belmain_games [GAMES [PLAYERS...]]
"""

import sys
import time
from collections import Counter
from dataclasses import dataclass
from random import Random
from statistics import median

from tests.rules.belmain.scene import Quick
from tests.rules.table import Table

MOST_SHARES = 1.5
GOOD_LENGTH = range(6, 21)
VERIFY_EVERY = 20  # a replay costs as much as the game


@dataclass(frozen=True)
class Result:
    starts: dict[str, str]  # by Queen
    winner: str | None
    turns: int
    how: str


def play(players: int, number: int, **settings: object) -> Result:
    table = Table(Quick(), players, seed=f"game {players} {number}", **settings)
    state, random = table.state, Random(table.seed)
    starts = {queen: state.board.figures[queen].at for queen in state.queens.values()}
    while not state.ending:
        for seat in state.contenders:
            for text in table.rules.bot(state, seat, table.names, random):
                table.order(seat, "plan", lines=text.split("\n"))
        table.expire()
    assert number % VERIFY_EVERY or table.verifies()
    winner = state.queens.get(state.ending["winner"])
    return Result(starts, winner, state.turn, state.ending["how"])


def shares(played: list[str], won: list[str], players: int) -> dict[str, float]:
    """Each one's wins, over the wins that an even chance in each of its games would bring."""
    wins = Counter(won)
    return {name: wins[name] * players / games for name, games in sorted(Counter(played).items())}


def report(players: int, games: list[Result]) -> bool:
    """Print one size's figures, and say whether they are good enough."""
    won = [(game.winner, game.starts[game.winner]) for game in games if game.winner]
    dealt = [pair for game in games for pair in game.starts.items()]
    queens, starts = (
        shares([pair[n] for pair in dealt], [pair[n] for pair in won], players) for n in (0, 1)
    )
    turns = [game.turns for game in games]
    good = sum(length in GOOD_LENGTH for length in turns) / len(games)
    short = sum(length < GOOD_LENGTH.start for length in turns) / len(games)
    print(
        f"{players} players: {good:.1%} last 6 to 20 turns, and {short:.1%} less; median "
        f"{median(turns):g}, range {min(turns)} to {max(turns)};",
        dict(Counter(game.how for game in games)),
    )
    for group in (starts, queens):
        print("  " + ", ".join(f"{name} {share:.2f}" for name, share in group.items()), flush=True)
    return good >= 0.9 and max(*starts.values(), *queens.values()) <= MOST_SHARES


def main(count: int = 1000, *sizes: int) -> int:
    met = [report(size, [play(size, n) for n in range(count)]) for size in sizes or range(2, 7)]
    print(f"{time.process_time():.0f} s of CPU")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
