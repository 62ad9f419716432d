"""Play seeded games of Mafia with bots and no mail, over random set-ups, sizes and options.

    python benchmarks/mafia_games.py [GAMES]

In every other game the host removes, revives and replaces players, and voids votes. Each game must
end, replay to the same draws and events, and render its page.
"""

import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.rules.mafia.towns import bot_game


def main(games: int) -> None:
    endings: Counter[str] = Counter()
    began = time.process_time()
    for number in range(games):
        try:
            table = bot_game(number)
            assert table.verifies()
            table.page("page.txt", view=table.view())
        except Exception as error:
            error.add_note(f"In game {number}.")
            raise
        endings[table.winner] += 1
    print(f"{games} games ended and verified in {time.process_time() - began:.0f} s of CPU.")
    for ending, count in endings.most_common():
        print(f"{ending:15}{count:5}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
