"""Trust only what is typed text in both the plain and the HTML part."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from pbm.mail.reading.text import Row, RowKind

# What a client adds when it writes HTML as text: links, list numbers and marks for emphasis.
_ADDED = re.compile(r"(?:https?://|mailto:|tel:|www\.)[^\s<>]*|^ *\d{1,3}[.)] |\[\d{1,3}\]|[*_]")
# Scripts without spaces can wrap anywhere, so each of their characters is a word.
_WORD = re.compile(r"[\u0e00-\u0eff\u2e80-\ud7ff]|[^\W\u0e00-\u0eff\u2e80-\ud7ff]+")
_REACH = 2000  # how far ahead a row is looked for, which keeps the search linear


def reconcile(plain: list[Row], html: list[Row]) -> list[Row]:
    """The plain rows as far as the HTML confirms them, then what was typed in the HTML alone."""
    typed_plain = [row for row in plain if row.kept and row.text]
    typed_html = [row for row in html if row.kept and row.text]
    if len(typed_plain) == 1 and _lost_its_breaks(typed_plain[0], typed_html, html):
        return html
    signature = {_words(row) for row in html if not row.kept and row.kind is not RowKind.QUOTE}
    seen: set[int] = set()
    for row, matches in _matches(typed_plain, typed_html):
        seen.update(map(id, matches))
        if not matches:
            row.kind = RowKind.SIGNATURE if _words(row) in signature else RowKind.DOUBTFUL
        elif any(match.kind is not RowKind.TYPED for match in matches):
            row.doubt()
        elif row.kind is RowKind.WRAPPED:
            row.kind = RowKind.TYPED
    known = {"", *(_words(row) for row in plain if row.kind is not RowKind.QUOTE)}
    extra = [row for row in typed_html if id(row) not in seen and _words(row) not in known]
    return [*plain, Row(""), *(Row(row.text, RowKind.DOUBTFUL) for row in extra)]


def _lost_its_breaks(only: Row, typed: list[Row], html: list[Row]) -> bool:
    """Whether the one plain row is several of the HTML's run together, as Samsung writes it."""
    glued, wanted = _squeezed([only]), _squeezed(typed)
    return (
        len(glued) > len(_squeezed(typed[:1])) > 0
        and glued.startswith(wanted)
        and _squeezed(html).startswith(glued)
    )


def _squeezed(rows: list[Row]) -> str:
    return "".join(word for row in rows for word in row.text.split())


def _words(row: Row) -> str:
    return "".join(f"{word} " for word in _WORD.findall(_ADDED.sub("", row.text).casefold()))


def _matches(rows: list[Row], others: list[Row]) -> Iterator[tuple[Row, list[Row]]]:
    """Each row that has words, with the other part's rows that hold those words, in order."""
    worded = [(words, other) for other in others if (words := _words(other))]
    text = " " + "".join(words for words, _ in worded)
    starts = list(accumulate((len(words) for words, _ in worded), initial=0))
    cursor, lost = 0, False
    for row in rows:
        if not (words := _words(row)):
            continue
        at = text.find(f" {words}", cursor, cursor + len(words) + _REACH)
        first = bisect_right(starts, at) - 1
        # Words from the middle of a sentence prove nothing, unless its start just failed to match.
        if at < 0 or not (at in (cursor, starts[first]) or (lost and row.kind is RowKind.TYPED)):
            lost = True
            yield row, []
        else:
            cursor, lost = at + len(words), False
            yield row, [other for _, other in worded[first : bisect_right(starts, cursor - 1)]]
