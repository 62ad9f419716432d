"""Mails from Alice by Day, model-written and model-labelled. Each vote in them is for Bob."""

from pathlib import Path

import pytest

from pbm.api import Names
from pbm.orders import read
from pbm.rules.curse import Curse

SEATS = Names(
    {"Alice": ["Alice", "myself"]} | {name: [name] for name in ("Bob", "Ann", "Gwen", "Hiro")}
)
ROWS = Path(__file__).with_name("table_talk.tsv").read_text("utf-8").splitlines()


def outcome(text):
    finds = read(text.split("\\n"), Curse.forms, {"seat": SEATS}, timer="day", phase="Day 1")
    if counted := [found.args for found in finds if not found.doubt]:
        return "counts" if counted == [{"target": "Bob"}] else counted
    return "question" if finds else "silence"


@pytest.mark.parametrize(
    ("label", "allowed"),
    [
        ("counts", ["counts"]),
        ("question", ["question"]),
        ("silence", ["silence"]),
        ("never", ["question", "silence"]),  # talk so like a vote that a question is fair
    ],
)
def test_each_kind_of_mail(label, allowed):
    texts = [row.partition("\t")[2] for row in ROWS if row.startswith(f"{label}\t")]
    assert texts and [text for text in texts if outcome(text) not in allowed] == []
