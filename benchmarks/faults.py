"""Play seeded games through the engine while everything around it fails.

    python benchmarks/faults.py [GAMES [FIRST_SEED]]

First one calm game is played again for each place where it can crash: on both sides of every
commit and every send. Then come GAMES games with faults of every kind, and a twentieth as many
through each stand-in for a provider. See docs/faults.md.
"""

import logging
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.faults.providers import PROVIDERS
from tests.faults.simulation import SMALLEST, Simulation


def play(label, seed, fatal=None, **options):
    with tempfile.TemporaryDirectory() as folder:
        simulation = Simulation(Path(folder), seed, **options)
        simulation.weather.fatal = fatal
        if faults := simulation.play():
            print(f"{label}: {'; '.join(faults[:4])}", flush=True)
    return simulation, bool(faults)


def sweep():
    calm = {"seed": 1, "game": SMALLEST, "calm": True}
    places = play("No crash", **calm)[0].weather.moments
    failed = sum(play(f"Crash {n}", fatal=n, **calm)[1] for n in range(1, places + 1))
    print(f"One game, crashed at each of its {places} places: {failed} failed.", flush=True)
    return failed


def storms(games, first, provider=None):
    name = provider.__name__ if provider else "Plain servers"
    failed, seen, totals = 0, Counter(), Counter()
    for seed in range(first, first + games):
        simulation, wrong = play(f"{name}, seed {seed}", seed, provider=provider)
        players = simulation.players
        failed += wrong
        seen += simulation.weather.seen
        totals.update(
            phases=len(players.began) - 2,
            orders=len(players.letters),
            late=sum(m.at >= players.told[m.to_answer.turn] for m in players.letters),
            mails=len(players.copies),
            duplicates=len(players.copies) - len({copy.id for copy in players.copies}),
        )
    print(f"{name}, {games} games: {failed} failed.")
    print(*(f"{n} {what}." for what, n in totals.items()))
    for fault, count in sorted(seen.items()):
        print(f"{count:>8}  {fault}")
    return failed


def main(games=1000, first=0):
    logging.disable()
    failed = sweep() + storms(games, first)
    failed += sum(storms(games // 20, first, provider) for provider in PROVIDERS)
    print(f"{time.process_time():.0f} s of CPU.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
