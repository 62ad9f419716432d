"""A page as plain text. Phones show it in a proportional font, so nothing is set in columns."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache

from pbm.render.page import Block, Spans
from pbm.render.times import TimeWords

_WIDTH = 72
_LONGEST_BAR = 12
_MARGIN = "│ "
_NO_BREAK = "\x01"  # a space that no line breaks at


def write_text(blocks: list[Block], times: TimeWords) -> str:
    parts = ("\n".join(_lines(block, times)) for block in blocks)
    return "\n\n".join(filter(None, parts)).replace(_NO_BREAK, " ") + "\n"


def _lines(block: Block, times: TimeWords) -> Sequence[str]:
    def words(spans: Spans) -> str:
        return _words(spans, times)

    match block:
        case ["heading", spans, level]:
            rule = "==" if level == 1 else "="
            return _wrap(f"{rule} {words(spans)}{_NO_BREAK}{rule}")
        case ["paragraph", spans]:
            return _wrap(words(spans))
        case ["lead", items]:
            return [line for item in items for line in _wrap(words(item), "► ", "  ")]
        case ["bullets", items]:
            return [line for item in items for line in _wrap(words(item), "- ", "  ")]
        case ["post", author, lines]:
            said = [part for line in lines for part in _wrap(line, _MARGIN, _MARGIN) or [_MARGIN]]
            return [re.sub(r"(?<![:.?!])$", ":", words(author)), *said]
        case ["verbatim", lines]:
            return list(lines)
        case ["bars", rows]:
            return _bars([(words(label), count, words(note)) for label, count, note in rows])
        case ["table", head, rows]:
            return _table([*map(words, head)], [[*map(words, row)] for row in rows])
    return []  # buttons, links and pictures


def _words(spans: Spans, times: TimeWords) -> str:
    text = ""
    for style, run in times.runs(spans):
        if style == "typed":
            # Tied to the word before, since an order that starts a line might be read as one.
            before, space, opening = text.rpartition(" ")
            text = f'{before}{space and _NO_BREAK}{opening}"{run.replace(" ", _NO_BREAK)}"'
        else:
            text += run
    return text


def _bars(rows: list[tuple[str, float, str]]) -> list[str]:
    scale = _LONGEST_BAR / max(_LONGEST_BAR, *(count for _, count, _ in rows))
    lines: list[str] = []
    for label, count, note in rows:
        bar = "■" * max(1, round(count * scale)) if count > 0 else ""
        lines += _wrap(f"{label}: {count}{bar and _NO_BREAK}{bar}") + _wrap(note, "  ", "  ")
    return lines


def _table(head: list[str], rows: list[list[str]]) -> list[str]:
    """A row to a bullet. Past three columns nobody can count cells, so each bears its heading."""
    if len(head) > 3:
        lines: list[str] = []
        labels = ["", *(f"{heading}:{_NO_BREAK}" if heading else "" for heading in head[1:])]
        rows = [[a + cell for a, cell in zip(labels, row, strict=True) if cell] for row in rows]
    else:
        lines = list(_wrap(" · ".join(filter(None, head))))
    for row in rows:
        while row and not row[-1]:
            row.pop()
        lines += _wrap(f"{_NO_BREAK}· ".join(cell or "–" for cell in row), "- ", "  ")
    return lines


@lru_cache(maxsize=2048)  # textwrap is slow, and most lines are the same in each reader's copy
def _wrap(text: str, first: str = "", rest: str = "") -> tuple[str, ...]:
    if len(first + text) <= _WIDTH and text.isprintable() and text[-1:].strip():
        return (first + text,)
    wrapper = textwrap.TextWrapper(
        _WIDTH, first, rest, break_long_words=False, break_on_hyphens=False
    )
    return tuple(wrapper.wrap(text))
