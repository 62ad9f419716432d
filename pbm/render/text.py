"""A page as plain text. Phones show it in a proportional font, so nothing is set in columns."""

import re
from functools import cache

from pbm.render.page import Block, Spans
from pbm.render.times import Clock

_WIDTH = 72
_LONGEST_BAR = 12
_MARGIN = "│ "
_GLUE = "\x01"  # a space that no line breaks at


def write_text(blocks: list[Block], clock: Clock) -> str:
    parts = ("\n".join(_lines(block, clock)) for block in blocks)
    return "\n\n".join(filter(None, parts)).replace(_GLUE, " ") + "\n"


def _lines(block: Block, clock: Clock) -> list[str]:
    def words(spans: Spans) -> str:
        return _words(spans, clock)

    match block:
        case ["heading", spans, level]:
            rule = "==" if level == 1 else "="
            return _wrap(f"{rule} {words(spans)}{_GLUE}{rule}")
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


def _words(spans: Spans, clock: Clock) -> str:
    text = ""
    for style, run in clock.runs(spans):
        if style == "typed":
            # Tied to the word before, since an order that starts a line might be read as one.
            before, space, opening = text.rpartition(" ")
            text = f'{before}{space and _GLUE}{opening}"{run.replace(" ", _GLUE)}"'
        else:
            text += run
    return text


def _bars(rows: list[tuple[str, float, str]]) -> list[str]:
    scale = _LONGEST_BAR / max(_LONGEST_BAR, *(count for _, count, _ in rows))
    lines = []
    for label, count, note in rows:
        bar = "■" * max(1, round(count * scale)) if count > 0 else ""
        lines += _wrap(f"{label}: {count}{bar and _GLUE}{bar}") + _wrap(note, "  ", "  ")
    return lines


def _table(head: list[str], rows: list[list[str]]) -> list[str]:
    """A row to a bullet. Past three columns nobody can count cells, so each bears its heading."""
    if len(head) > 3:
        lines = []
        labels = ["", *(f"{heading}:{_GLUE}" if heading else "" for heading in head[1:])]
        rows = [[a + cell for a, cell in zip(labels, row, strict=True) if cell] for row in rows]
    else:
        lines = _wrap(" · ".join(filter(None, head)))
    for row in rows:
        while row and not row[-1]:
            row.pop()
        lines += _wrap(f"{_GLUE}· ".join(cell or "–" for cell in row), "- ", "  ")
    return lines


def _wrap(text: str, first: str = "", rest: str = "") -> list[str]:
    lines = _breaker(_WIDTH - len(first)).findall(text)
    return [(rest if n else first) + line.rstrip(" ") for n, line in enumerate(lines)]


@cache
def _breaker(width: int) -> re.Pattern[str]:
    """As many whole words as fit, or else one long one. textwrap is too slow for each copy."""
    return re.compile(f"(.{{1,{width}}}|[^ ]+)(?: +|$)")
