"""Our own words, when they come back with no quote marks."""

import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from pbm.mail.reading.text import Line

_RUN = 5  # this many words in a row, found in a mail of ours, are a match
_FEWEST = 8  # fewer matching words than this are chance
_ONE_ORDER = 14  # a line of up to this many words may be an order that was copied on purpose
_LABEL = 8  # a button or a table cell has at most this many words
_LONGEST_KEPT = 10_000  # characters of a mail whose runs are worth their memory
_MARGIN = "│"  # our mails put it beside a player's words
_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))

Words = list[bytes]


@dataclass(frozen=True)
class SentText:
    text: str
    suggestions: Iterable[str] = ()  # the lines that it invites its reader to send; read once


def without_echo(lines: Sequence[Line], sent: Iterable[SentText]) -> tuple[Line, ...]:
    """`lines` without what they repeat of `sent`, our mails to the same person."""
    each = [_words(line.text) for line in lines]
    words = [word for line in each for word in line]
    if len(words) < _FEWEST or (len(words) <= _ONE_ORDER and sum(map(bool, each)) == 1):
        return tuple(lines)
    runs = list(_runs(words))
    wanted, matched, sources = set(runs), set(), []
    hashes = set(map(hash, wanted))
    for mail in sent:
        if len(mail.text) <= _LONGEST_KEPT and hashes.isdisjoint(_hashed_runs(mail.text)):
            continue
        if shared := wanted.intersection(_runs(_words(mail.text))):
            matched |= shared.intersection(_telling_runs(mail))
            sources.append(mail.text)
    if not matched:
        return tuple(lines)

    covered = bytearray(len(words))
    for at, run in enumerate(runs):
        if run in matched:
            covered[at : at + _RUN] = b"\1" * _RUN
    starts = list(accumulate(map(len, each), initial=0))
    counts = [sum(covered[starts[n] : starts[n + 1]]) for n in range(len(lines))]
    repeated = [n for n, count in enumerate(counts) if count > min(0.7 * len(each[n]), 30)]
    total = sum(counts[n] for n in repeated)
    if total < _FEWEST or (len(repeated) == 1 and total <= _ONE_ORDER):
        return tuple(lines)

    source_lines = [line for text in sources for line in text.splitlines()]
    relayed = [
        w for line in source_lines if line.lstrip().startswith(_MARGIN) for w in _words(line)
    ]
    players_only = matched <= set(_runs(relayed))
    lead = lines[repeated[0]].text.split()[0]
    if players_only and len(lead) > 2 and lead.isupper() and not covered[starts[repeated[0]]]:
        return tuple(lines)  # a post that we showed back to its author, sent again after an order
    if players_only or total <= _ONE_ORDER:
        doubted = set(repeated)
        return tuple(_doubted(line) if n in doubted else line for n, line in enumerate(lines))

    def typed_too(n: int) -> bool:
        """Whether a short line comes again lower down, so that this copy is the sender's own."""
        return 0 < len(each[n]) <= _ONE_ORDER and _phrase(each[n]) in _phrase(
            words[starts[n + 1] :]
        )

    def joins_next(n: int) -> bool:
        return any(run in matched for run in runs[max(starts[n + 1] - _RUN + 1, 0) : starts[n + 1]])

    first = repeated[0]
    if len(repeated) > 1 and not joins_next(first) and typed_too(first):
        first = repeated[1]
    ours, in_echo = {_phrase(_words(line)) for line in source_lines}, set(repeated)
    result = []
    for n, line in enumerate(lines):
        if n < first:
            # A short line of ours just above the echo may be where it really starts.
            stray = first - n <= 20 and _phrase(each[n]) in ours and not typed_too(n)
            result.append(_doubted(line) if stray else line)
            continue
        starts_typed = n == first and not covered[starts[n]]
        if starts_typed or n > repeated[-1] or not (n in in_echo or len(each[n]) <= _LABEL):
            result.append(_doubted(line))
    while result and not result[-1].text:
        result.pop()
    return tuple(result)


@lru_cache(maxsize=16)  # a table's mails are held against much the same dozen of ours
def _hashed_runs(text: str) -> frozenset[int]:
    return frozenset(map(hash, _runs(_words(text))))


def _telling_runs(mail: SentText) -> Iterator[tuple[bytes, ...]]:
    """All but those that lie within suggestions, which come back because we asked for them."""
    words = _words(mail.text)
    suggested = bytearray(len(words))
    text = _phrase(words)
    for suggestion in filter(None, map(_words, set(mail.suggestions))):
        at = -1
        while (at := text.find(_phrase(suggestion), at + 1)) >= 0:
            first = text.count(b" ", 0, at)
            suggested[first : first + len(suggestion)] = b"\1" * len(suggestion)
    return (run for at, run in enumerate(_runs(words)) if not all(suggested[at : at + _RUN]))


def _words(text: str) -> Words:
    spaced = text.replace(_MARGIN, " ").replace("\xa0", " ")
    return spaced.encode(errors="replace").lower().translate(_SPACES).split()


def _runs(words: Words) -> Iterator[tuple[bytes, ...]]:
    return zip(*(words[skip:] for skip in range(_RUN)), strict=False)


def _phrase(words: Words) -> bytes:
    return b" " + b" ".join(words) + b" "


def _doubted(line: Line) -> Line:
    return Line(line.text, trusted=not line.text)
