"""Telling where sentences start and end, in mail that wraps lines wherever it likes."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from pbm.orders import english
from pbm.orders.decoration import TypedLine

# Mail programs wrap at 65 to 78 columns. A far longer line shows that this one does not.
_FULL, _UNWRAPPED = 60, 100
_QUOTE_MARK = re.compile(r"\"|(?<![\w.!?,])'(?!cause|em\b|til)(?=\w)|(?<=\S)'(?!\w)")


@dataclass(frozen=True)
class Sentence:
    text: str  # without decoration; a wrap is a line break
    highlight: bytes  # as a `TypedLine` has, for each character of `text`
    typed: str
    lines: range
    opens_line: bool
    closes_line: bool

    @property
    def fills_line(self) -> bool:
        return self.opens_line and self.closes_line

    @property
    def flat(self) -> str:
        return " ".join(self.text.split())


def is_full(line: TypedLine, below: TypedLine) -> bool:
    """Whether the first word below may have been pushed there for want of room."""
    room = len(line.typed) + 1 + len(below.bare[:_FULL].partition(" ")[0])
    return room >= _FULL and (len(line.typed) <= _UNWRAPPED or below.bare[:1].islower())


def wraps(line: TypedLine, below: TypedLine, times: english.TimePatterns) -> bool:
    """Whether a sentence may run on from one line to the next."""
    end = line.bare[-40:]
    if not end or not below.bare or below.bulleted or english.FINISHED.search(end):
        return False
    last = end.rpartition(" ")[2]
    dangling = english.DANGLING.search(last) and (
        last == end or last[0] == "I" or not last.istitle()
    )
    start = below.bare[:20]
    runs_on = times.runs_on.match(start.lower() if start[:2].isupper() else start)
    return bool(dangling or runs_on) or (is_full(line, below) and not end.endswith(":"))


def split(lines: Sequence[TypedLine], numbers: range) -> Iterator[Sentence]:
    """The sentences of lines that run on into each other."""
    passage = [lines[number] for number in numbers]
    text = "\n".join(line.bare for line in passage)
    typed = " ".join(line.typed[line.start : line.end] for line in passage)
    highlight = b"\0".join(line.highlight[line.start : line.end] for line in passage)
    starts = list(accumulate((line.end - line.start + 1 for line in passage), initial=0))
    ends = [
        stop.end()
        for stop in english.SENTENCE_END.finditer(text)
        if not english.ABBREVIATION.search(text, max(0, stop.start() - 5), stop.end())
    ]
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        words = text[start:end].rstrip()
        stop = start + len(words)
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, stop) - 1
        opens, closes = start == starts[first], stop == starts[last + 1] - 1
        whole = " ".join(line.typed.strip() for line in passage[first : last + 1] if opens & closes)
        used = numbers[first : last + 1]
        yield Sentence(
            words, highlight[start:stop], whole or typed[start:stop], used, opens, closes
        )


def still_quoting(mark: str, text: str) -> str:
    """The quote mark that is open after this text, given the one open before it."""
    for found in _QUOTE_MARK.finditer(text):
        opening = text[found.end() : found.end() + 1].strip() != ""
        if found[0] == mark and (mark == '"' or not opening or not text[found.end()].isalnum()):
            mark = ""
        elif not mark and opening and not text[found.start() - 1 : found.start()].isalnum():
            mark = found[0]
    return mark
