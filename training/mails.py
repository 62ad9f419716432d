"""The sample mails as tokens, and the variations that are made of them while fitting.

A row of training/votes/*.tsv is a label (vote, none or ask), a target and a text, as in
benchmarks/reading.tsv. The rows are model-written and model-labelled. Those of lookalikes.tsv are
talk so like a vote that they are labelled ask: a question costs less than a real vote passed over.
"""

import random
import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from benchmarks.reading import PLAYERS, Row, rows_of
from pbm.api import Names
from pbm.api._names import fold
from pbm.orders.ballots.tokens import NAME, RARE, VOTING, tokens_of
from pbm.orders.context import Context
from pbm.orders.decoration import typed_lines
from pbm.orders.grammar import grammar
from pbm.orders.naming import NameIndex
from pbm.orders.passages import parts_of
from pbm.rules.curse import Curse

SEATS = Names({name: [name] for name in PLAYERS} | {"Alice": ["Alice", "myself"]})
CONTEXT = Context(grammar(tuple(Curse.forms), "day"), NameIndex({"seat": SEATS}), "Day 1")
TESTED = Path(__file__).parents[1] / "tests/orders/table_talk.tsv"
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
COMMON_FROM = 3  # mails that hold a word
TARGET = "TARGET"  # the NAME that is voted for. The network is not told which that is.


@dataclass(frozen=True)
class Mail:
    words: list[str]
    meant: bool


def all_rows() -> list[Row]:
    """The tests' cases too. They and rulings.tsv say where this engine draws the lines, which the
    other writers could not know, so they count several times."""
    folder = Path(__file__).with_name("votes")
    cases = (line.split("\t") for line in TESTED.read_text("utf-8").splitlines())
    labels = {"counts": "vote", "question": "ask"}
    ruled = [
        Row(labels.get(kind, "none"), "Bob", text.replace("\\n", "\n")) for kind, text in cases
    ]
    ruled += rows_of(folder / "rulings.tsv")
    return [row for file in sorted(folder.glob("*.tsv")) for row in rows_of(file)] + ruled * 4


def _common_words(rows: Sequence[Row]) -> set[str]:
    """No proper name but a weekday's, since any other may be a player's at some table."""
    typed = Counter(word for row in rows for word in set(_WORD.findall(row.text)))
    plain: Counter[str] = Counter()
    for word, count in typed.items():
        if not word.istitle() or word.endswith("day"):
            plain[fold(word.removesuffix("'s"))] += count
    often = {word for word, count in plain.items() if count >= COMMON_FROM and not SEATS.fits(word)}
    return {*often, "0"}


def _mail(row: Row, common: Container[str]) -> Mail:
    lines = [line for line in row.text.split("\n") if not line.startswith(">")]
    tokens = tokens_of(parts_of(typed_lines(lines, ()), CONTEXT), CONTEXT, common)
    aimed = (NAME, (row.target,)) if row.label == "vote" else None
    words = [TARGET if (each.word, each.keys) == aimed else each.word for each in tokens]
    return Mail(words, row.label != "none")


class Samples:
    def __init__(self, rows: Sequence[Row]) -> None:
        common = _common_words(rows)
        self._mails = [mail for row in rows if (mail := _mail(row, common)).words]
        self._counts = Counter(word for mail in self._mails for word in set(mail.words))
        self._talk = [mail for mail in self._mails if not mail.meant and len(mail.words) < 30]
        self.words = sorted(set(self._counts) - {TARGET})

    def varied(self) -> list[Mail]:
        return [replace(mail, words=self._varied(mail.words)) for mail in self._mails]

    def _varied(self, words: list[str]) -> list[str]:
        if random.random() < 0.15:  # typed without punctuation
            words = [word for word in words if word not in (".", ",", "!")] or words
        if NAME in words and random.random() < 0.1:  # for a name that nobody goes by
            words = [RARE if word == TARGET else word for word in words]
        if random.random() < 0.3:  # amid other talk
            talk = random.choice(self._talk).words
            first, second = (talk, words) if random.random() < 0.65 else (words, talk)
            runs_on = first[-1] in (".", "!", "?") and random.random() < 0.4
            words = [*first, *second] if runs_on else [*first, "LINE", *second]
        return [RARE if self._is_forgotten(word) else word for word in words]

    def _is_forgotten(self, word: str) -> bool:
        """Now and then, and a rare word most often, since players will use words unknown."""
        plain = word.isalpha() and word.islower() and word not in VOTING
        return plain and random.random() < 0.02 + 1.5 / (3 + self._counts[word])
