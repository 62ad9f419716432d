"""Play seeded bot games of Queens of Belmain, verify each, and print how they ended.

Run it from the project's root: python -m benchmarks.belmain_games [GAMES]
"""

import sys
import time
from collections import Counter
from statistics import median, quantiles

from pbm.rules.belmain import Belmain
from tests.rules.table import Table


def main(count: int) -> int:
    began = time.process_time()
    games = []
    for number in range(count):
        table = Table(Belmain(), 2 + number % 5, seed=f"game {number}").play_out()
        games.append(
            (len(table.seats), table.state.turn, table.state.ending["how"], table.verifies())
        )
    for players in (*range(2, 7), None):
        group = [game for game in games if players in (None, game[0])]
        turns = [game[1] for game in group]
        endings = Counter(game[2] for game in group)
        low, _, high = quantiles(turns)
        print(
            f"{players or 'all'} players: {len(group)} games; {endings['accepted']} accepted, "
            f"{endings['survived']} survived, {endings['undecided']} undecided; median "
            f"{median(turns):g} turns, quartiles {low:g} and {high:g}, "
            f"range {min(turns)} to {max(turns)}"
        )
    verified = sum(game[3] for game in games)
    print(f"{verified} of {count} verify; {time.process_time() - began:.0f} s of CPU")
    crowned = sum(game[2] != "undecided" for game in games)
    paced = 8 <= median(game[1] for game in games) <= 20
    return 0 if verified == count and crowned >= 0.9 * count and paced else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 200))
