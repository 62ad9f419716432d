"""Kill the real process with SIGKILL while it plays games against Dovecot.

    python benchmarks/kills.py [--kills N] [--per-game N] [--first-seed N]

Twelve games in a row cover Mafia and the Curse, each server, and a send limit or none. A kill
counts only if it left work undone. Needs dovecot and faketime. See docs/faults.md.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.faults.kills import Killing
from tests.faults.providers import PROVIDERS
from tests.faults.simulation import MAFIA, SMALLEST
from tests.servers import dovecot


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--per-game", type=int, default=10, help="the most kills in one game")
    parser.add_argument("--first-seed", type=int, default=0)
    size = parser.parse_args()
    kills, seen, totals = Counter(), Counter(), Counter(games=0, failed=0)
    with dovecot() as imap:
        while (left := size.kills - kills.total()) > 0:
            seed = size.first_seed + totals["games"]
            provider, limit = (None, *PROVIDERS)[seed % 3], "daily_limit = 70" * (seed % 4 > 1)
            game = Killing(seed, min(left, size.per_game), provider, limit)
            with tempfile.TemporaryDirectory() as folder:
                if faults := game.play(Path(folder), imap, (MAFIA, SMALLEST)[seed % 2]):
                    print(f"Seed {seed}: {'; '.join(faults[:4])}", flush=True)
            kills += game.kills
            seen += game.weather.seen
            totals.update(game.totals, games=1, failed=int(bool(faults)))
            totals[f"games through {provider.__name__ if provider else 'plain servers'}"] += 1
    print(f"{kills.total()} kills.", *(f"{n} {what}." for what, n in totals.items()))
    for (command, work), count in sorted(kills.items()):
        print(f"{count:>5}  pbm {command}, during {work}")
    for fault, count in sorted(seen.items()):
        print(f"{count:>5}  {fault}")
    return bool(totals["failed"])


if __name__ == "__main__":
    sys.exit(main())
