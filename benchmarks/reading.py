"""How table talk is read: `python -m benchmarks.reading [FILE] [--show]`.

A row of the file is a label (vote, none or ask), a target and a text. Alice, who has yet to vote,
mails each text in answer to the opening of a Day of the Curse. `--show` lists the rows misread.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from pathlib import Path

from tests.world import World

PLAYERS = "Alice Bob Robert Ann Anna José Gwen Hiro Imani Kofi Lucia Mateo".split()  # noqa: SIM905
ROWS_A_GAME = 8  # few enough that no limit on one sender's mail is reached


class Outcome(StrEnum):
    COUNTED = "counted"
    MISCOUNTED = "counted for somebody else"
    ASKED = "asked"  # any private answer, with no vote counted
    SILENCE = "silence"


EXPECTED = {"vote": Outcome.COUNTED, "none": Outcome.SILENCE, "ask": Outcome.ASKED}


@dataclass(frozen=True)
class Row:
    label: str
    target: str
    text: str


def rows_of(path: Path) -> list[Row]:
    cells = (line.split("\t", 2) for line in path.read_text("utf-8").split("\n") if line)
    return [Row(label, target, text.replace("\\n", "\n")) for label, target, text in cells]


def outcomes(rows: list[Row]) -> Iterator[Outcome]:
    """A new game follows each counted vote, since a vote is final."""
    left = iter(rows)
    done = 0
    while done < len(rows):
        with tempfile.TemporaryDirectory() as folder:
            world = World(Path(folder))
            seats = [f'name = "{name}"\nemail = "{_address(name)}"' for name in PLAYERS]
            world.start(seats, extra='delivery = "daily"')
            opening = world.sent.to("Alice", private=False)[-1]
            for row in islice(left, ROWS_A_GAME):
                done += 1
                world.send("Alice", row.text, answers=opening)
                answered = world.run().to("Alice", private=True)
                if voted := world.status()["votes"].get("Alice"):
                    wrong = row.label == "vote" and voted != row.target
                    yield Outcome.MISCOUNTED if wrong else Outcome.COUNTED
                    break
                yield Outcome.ASKED if answered else Outcome.SILENCE
            world.close()


def _address(name: str) -> str:
    return f"{name.lower().replace('é', 'e')}@example.org"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_suffix(".tsv"))
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    rows = rows_of(options.file)
    counts: dict[str, Counter[Outcome]] = {label: Counter() for label in EXPECTED}
    for row, outcome in zip(rows, outcomes(rows), strict=True):
        counts[row.label][outcome] += 1
        if options.show and outcome is not EXPECTED[row.label]:
            print(f"{row.label} {row.target}: {outcome}: {row.text!r}")
    for label, count in counts.items():
        total = count.total() or 1
        shares = (f"{each} {count[each]} ({count[each] / total:.1%})" for each in Outcome)
        print(f"{label}, {count.total()} mails: {', '.join(shares)}")


if __name__ == "__main__":
    main()
