"""How Belmain's orders are read: `python -m benchmarks.belmain_reading FILE... [--show]`.

A row is a scene (see `belmain_scenes`), a text and the gist of what its writer meant. The player
mails the text in answer to her report. Only a reader can say whether a plan is the one that was
meant, so `--show` prints each beside its gist.
"""

import argparse
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from pathlib import Path

from benchmarks.belmain_scenes import report, scene
from tests.world import Sent, World

_PLAN = re.compile(r"Your plan for turn \d+ is now this|Your orders stand as they were")
_AFTER_PLAN = re.compile(
    r"Your party walks \d|You are ready|This counts as it is|The fight looks|To change your orders"
    r"|These orders still stand|Turn \d+ ends"
)
_SUGGESTION = re.compile(r'- (?:The plan|Either) "(.+?)"|You might try "(.+?)"')


class Outcome(StrEnum):
    OBEYED = "obeyed whole"
    SKIMMED = "obeyed, with words queried"
    MENDED = "refused, with a suggestion that works"
    STOCK = "refused, with a stock order that works"
    BROKEN = "refused, with a suggestion that fails"
    REFUSED = "refused or asked, with no suggestion"
    TALK = "treated as talk"
    LEAKED = "sent on to other players"


@dataclass(frozen=True)
class Row:
    number: int
    scene: str
    text: str
    gist: str


def rows_of(path: Path) -> list[Row]:
    lines = enumerate(path.read_text("utf-8").split("\n"), 1)
    cells = ((number, *line.split("\t", 2)) for number, line in lines if line.strip())
    return [Row(n, id, text.replace("\\n", "\n"), gist) for n, id, text, gist in cells]


@contextmanager
def undone(world: World) -> Iterator[None]:
    """Put the store back afterwards, but for how far the mailbox has been read."""
    store = world.context.store
    with closing(sqlite3.connect(":memory:")) as before:
        store.db.backup(before)
        yield
        marks = store.starting("mark ")
        before.backup(store.db)
    for folder, mark in marks.items():
        store.put(f"mark {folder}", mark)
    world.context._games.clear()


def answer(world: World, name: str, text: str, parent: Sent) -> tuple[str, bool]:
    """The receipt, and whether any other player got a mail."""
    world.send(name, text, parent)
    sent = world.run()
    receipt = " ".join(mail.text.partition("is below.")[2] for mail in sent.to(name, private=True))
    return receipt.strip(), bool(sent.readers() - {name, "Host"})


def outcome_of(world: World, name: str, text: str, parent: Sent) -> tuple[Outcome, str]:
    """With the part of the receipt that says what was understood."""
    receipt, passed_on = answer(world, name, text, parent)
    shown = _AFTER_PLAN.split(receipt)[0]
    if _PLAN.search(receipt):
        queried = "Please check this" in receipt
        return Outcome.SKIMMED if queried else Outcome.OBEYED, _PLAN.sub("", shown).strip(":. ")
    shown = shown.rpartition("still stand. ")[2]
    if passed_on:
        return Outcome.LEAKED, shown
    if suggestion := _SUGGESTION.search(receipt):
        if not _PLAN.search(answer(world, name, suggestion[1] or suggestion[2], parent)[0]):
            return Outcome.BROKEN, shown
        return Outcome.MENDED if suggestion[1] else Outcome.STOCK, shown
    asked = "was taken" in receipt or "YES" in receipt
    return Outcome.REFUSED if asked else Outcome.TALK, shown


def outcomes(rows: list[Row]) -> Iterator[tuple[Row, Outcome, str]]:
    for id, tries in groupby(sorted(rows, key=lambda row: row.scene), lambda row: row.scene):
        with scene(id) as (world, name):
            parent = report(world, name)
            for row in tries:
                with undone(world):
                    outcome, shown = outcome_of(world, name, row.text, parent)
                yield row, outcome, shown


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    counts: Counter[Outcome] = Counter()
    for row, outcome, shown in outcomes([row for path in options.files for row in rows_of(path)]):
        counts[outcome] += 1
        if options.show:
            print(f"{row.number} {row.scene} {row.text!r}\n  meant: {row.gist}")
            print(f"  {outcome}: {shown}")
    for outcome in Outcome:
        print(f"{outcome}: {counts[outcome]} ({counts[outcome] / counts.total():.1%})")


if __name__ == "__main__":
    main()
