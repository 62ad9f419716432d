"""Play seeded games through the engine while everything around it fails.

    python benchmarks/faults.py [--games N] [--provider-games N] [--every N] [--first-seed N]

First a calm game of the Curse, and one of Mafia, is played again for each place where it can crash:
on both sides of every commit and every send. Then come games with faults of every kind, through
plain servers and through each stand-in for a provider. See docs/faults.md.
"""

import argparse
import logging
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.faults.providers import PROVIDERS
from tests.faults.simulation import MAFIA, SMALLEST, Simulation


def play(label, seed, fatal=None, **options):
    with tempfile.TemporaryDirectory() as folder:
        simulation = Simulation(Path(folder), seed, **options)
        simulation.weather.fatal = fatal
        if faults := simulation.play():
            print(f"{label}: {'; '.join(faults[:4])}", flush=True)
    return simulation, bool(faults)


def sweep(game, every):
    calm = {"seed": 1, "game": game, "calm": True}
    places = play("No crash", **calm)[0].weather.moments
    tried = range(1, places + 1, every)
    failed = sum(play(f"{game[0]}, crash {n}", fatal=n, **calm)[1] for n in tried)
    print(f"{game[0]}, crashed at {len(tried)} of its {places} places: {failed} failed.")
    return failed


def storms(games, first, provider=None):
    name = provider.__name__ if provider else "Plain servers"
    failed, seen, totals = 0, Counter(), Counter()
    for seed in range(first, first + games):
        simulation, wrong = play(f"{name}, seed {seed}", seed, provider=provider)
        failed += wrong
        seen += simulation.weather.seen
        totals.update(simulation.totals)
    print(f"{name}, {games} games: {failed} failed.")
    print(*(f"{n} {what}." for what, n in totals.items()))
    for fault, count in sorted(seen.items()):
        print(f"{count:>8}  {fault}")
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=1000, help="through plain servers")
    parser.add_argument("--provider-games", type=int, default=50, help="through each stand-in")
    parser.add_argument("--every", type=int, default=1, help="crash at every Nth place; 0 for none")
    parser.add_argument("--first-seed", type=int, default=0)
    size = parser.parse_args()
    logging.disable()
    failed = sum(sweep(game, size.every) for game in (SMALLEST, MAFIA) if size.every)
    failed += storms(size.games, size.first_seed)
    failed += sum(storms(size.provider_games, size.first_seed, each) for each in PROVIDERS)
    print(f"{time.process_time():.0f} s of CPU.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
