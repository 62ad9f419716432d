"""Kill the real process with SIGKILL while it plays games against Dovecot.

    python benchmarks/kills.py [KILLS]

A kill counts only if it left work undone. Needs dovecot and faketime. See docs/faults.md.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.faults.kills import Killing
from tests.servers import dovecot, smtp_sink


def main(wanted=200):
    kills, totals = Counter(), Counter(games=0, failed=0)
    with dovecot() as imap, smtp_sink() as sink:
        while kills.total() < wanted:
            game = Killing(totals["games"], wanted - kills.total())
            with tempfile.TemporaryDirectory() as folder:
                if faults := game.play(Path(folder), imap, sink):
                    print(f"Game {totals['games']}: {'; '.join(faults[:4])}", flush=True)
            copies = game.players.copies
            kills += game.kills
            totals.update(
                games=1,
                failed=bool(faults),
                orders=len(game.players.letters),
                mails=len(copies),
                duplicates=len(copies) - len({copy.id for copy in copies}),
            )
    print(f"{kills.total()} kills.", *(f"{n} {what}." for what, n in totals.items()))
    for (command, work), count in sorted(kills.items()):
        print(f"{count:>5}  pbm {command}, during {work}")
    return bool(totals["failed"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
