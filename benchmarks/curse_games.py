"""Play seeded games of the Curse with bots and no mail, over every variant and size.

    python benchmarks/curse_games.py [GAMES]

Every other round of sizes has mishaps: players forget, drink, leave and have votes voided.
Each game must end, replay to the same draws and events, and render its page.
"""

import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from pbm.rules.curse import AdvancedCurse, Curse, TableCurse
from tests.rules.curse.caves import CurseTable, play_with_mishaps


def main(games: int) -> None:
    sizes = [(rules(), n) for rules in (Curse, AdvancedCurse, TableCurse) for n in rules.players]
    endings: Counter[tuple[str, str]] = Counter()
    began = time.process_time()
    for number in range(games):
        lap, place = divmod(number, len(sizes))
        rules, players = sizes[place]
        table = CurseTable(rules, players, seed=f"game {number}")
        try:
            if lap % 2:
                play_with_mishaps(table)
            else:
                table.play_out()
            assert table.verifies()
            table.page("page.txt", view=table.view())
        except Exception as error:
            error.add_note(f"In game {number}: {rules.variant} rules, {players} players.")
            raise
        endings[rules.variant, table.state.winner or "cancelled"] += 1
    print(f"{games} games ended and verified in {time.process_time() - began:.0f} s of CPU.")
    for (variant, ending), count in sorted(endings.items()):
        print(f"{variant:10}{ending:10}{count:5}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
