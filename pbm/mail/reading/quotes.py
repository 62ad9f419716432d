"""Sort rows into typed text, quotes and signatures, by the shape of the text."""

import re
from itertools import groupby

from pbm.mail.reading import openers, small_print
from pbm.mail.reading.footers import are_contact_details, footer_at
from pbm.mail.reading.openers import Opener
from pbm.mail.reading.text import Row, RowKind

# ">" and the bar that our own mails put beside a post, and older clients' "|" and "JS>".
_MARK = re.compile(r" *+(?:[>│]|\|(?= |$)|[A-Z]{1,3}>(?= |$))(?: *+[>│])*+ ?")
_BBCODE = re.compile(r"(?i)(\[quote(?:[= ][^][]{0,200})?\]|\[/quote\])")
_DIVIDER = re.compile(r" *[-_=—*]{3,} *")
_ORDER_LIKE = re.compile(r"[A-Z]{3,}(?::? [A-Z][a-z]+){1,3}")
_MOST_CHECKED = 1500  # rows searched for small print; a longer text is not passed on anyway
_BLOCK_REACH = 12
_WIDEST_WRAP = 82  # a longer line shows that its client wraps nothing


def unmarked(text: str) -> str:
    mark = _MARK.match(text)
    return text[mark.end() :] if mark else text


def sort_rows(rows: list[Row]) -> list[Row]:
    _mark(rows)
    _banners(rows)
    rows = _openers(rows)
    rows = _bbcode(rows)
    _disclaimers(rows)
    rows = _signatures(rows)
    _contact_details(rows)
    return rows


def _mark(rows: list[Row]) -> None:
    """Find marked lines, and unmarked ones that a client may have wrapped off their ends."""
    marked = [bool(_MARK.match(row.text)) for row in rows]
    lengths = (len(row.text) for row, mark in zip(rows, marked, strict=True) if mark)
    width = min(max(60, max(lengths, default=0)), 72)
    above, wrapping = Row(""), False
    for row, mark in zip(rows, marked, strict=True):
        if mark and above.kept and _closes_address(above.text, row.text):
            row.text, above.text, mark = above.text + row.text, "", False
        if mark:
            row.kind = RowKind.QUOTE
        elif wrapping and row.kind is RowKind.TYPED and _overflows(above.text, row.text, width):
            row.kind = RowKind.WRAPPED
        above, wrapping = row, mark or row.kind is RowKind.WRAPPED


def _ahead(rows: list[Row], at: int) -> list[str]:
    return [row.text if row.kept else "" for row in rows[at : at + _BLOCK_REACH]]


def _banners(rows: list[Row]) -> None:
    for at, row in enumerate(rows[:_MOST_CHECKED]):
        if row.kept and row.text:
            if small_print.opens_banner(row.text):
                for added in rows[at : at + small_print.banner_length(_ahead(rows, at))]:
                    added.kind = RowKind.ADDED
            row.text = small_print.after_tag(row.text)


def _disclaimers(rows: list[Row]) -> None:
    """A disclaimer below typed text ends it. One at the top is only its own paragraph."""
    searched = rows[: _MOST_CHECKED + _BLOCK_REACH]
    if not small_print.may_hold_small_print([row.text if row.kept else "" for row in searched]):
        return
    typed = ended = False
    for at, row in enumerate(rows):
        if not (row.kept and row.text.strip()):
            ended &= not (row.kind is RowKind.QUOTE and row.text.strip())
        elif at < _MOST_CHECKED and (length := small_print.small_print_length(_ahead(rows, at))):
            for added in rows[at : at + length]:
                added.kind = RowKind.ADDED
            ended = typed
        elif ended:
            row.kind = RowKind.DOUBTFUL if _ORDER_LIKE.fullmatch(row.text) else RowKind.ADDED
        else:
            typed = True


def _closes_address(above: str, line: str) -> bool:
    """Whether the ">" of `line` is no mark, but the wrapped end of an attribution's address."""
    _, bracket, address = above.rpartition("<")
    if not bracket or "@" not in address or ">" in address or len(line.split()) > 4:
        return False
    found = len(above + line) <= openers.LONGEST and openers.attribution([], above + line)
    return bool(found and found[0] is not Opener.POSSIBLE)


def _overflows(above: str, line: str, width: int) -> bool:
    """Whether `line` starts with a word that would not have fitted on the line above."""
    words = line.split(maxsplit=1)
    return bool(words) and len(above) <= _WIDEST_WRAP and len(above) + 1 + len(words[0]) > width


def _openers(rows: list[Row]) -> list[Row]:
    """Drop attributions, and everything below the start of a quote that has no marks."""
    typed_first: dict[int, Row] = {}
    doubting = False
    for at, row in enumerate(rows):
        if row.kind is RowKind.QUOTE or not row.text.strip():
            continue
        ahead = rows[at : at + _BLOCK_REACH]
        below = [other for other in ahead[1:] if other.text.strip(" -")]
        rule = openers.rule_at(row.text, below[0].text if below else "")
        short = len(row.text) <= openers.LONGEST
        block = openers.header_block([other.text for other in ahead]) if short else None
        if rule is not None or block is Opener.SURE:
            if rule and row.text[:rule].strip():
                typed_first[at] = Row(row.text[:rule], RowKind.DOUBTFUL if doubting else row.kind)
                row.text = row.text[rule:]
            _quote(rows[at:])
            break
        doubting |= block is not None or (":" in row.text and openers.buried(row.text))
        above = [other.text if other.kept else "" for other in rows[max(at - 3, 0) : at]]
        # An attribution that wraps is judged at its last line.
        if short and (found := openers.attribution(above, row.text)) and not _unfinished(ahead):
            opener, start = found[0], at - found[1]
            marks_follow = not below or below[0].kind is RowKind.QUOTE
            if opener is Opener.SURE or (opener is Opener.LIKELY and marks_follow):
                if glued := openers.glued_text(rows[start].text):
                    typed_first[start] = Row(glued, RowKind.DOUBTFUL)
                    rows[start].text = rows[start].text[len(glued) :]
                _quote(rows[start : at + 1])
            if not marks_follow:
                # Text squeezed in between an attribution and its marked quote may well be typed.
                squeezed = any(other.text.startswith(">") for other in below[:3])
                if opener is Opener.SURE and not squeezed:
                    _quote(rows[at:])
                    break
                doubting = True
                if opener is Opener.POSSIBLE:
                    continue  # the sentence itself is the sender's
        if doubting:
            row.doubt()
    return [part for at, row in enumerate(rows) for part in (typed_first.get(at), row) if part]


def _unfinished(rows: list[Row]) -> bool:
    if len(rows) < 2 or not rows[1].kept or len(rows[1].text) > openers.LONGEST:
        return False
    longer = openers.attribution([rows[0].text], rows[1].text)
    return longer is not None and longer[1] > 0


def _quote(rows: list[Row]) -> None:
    for row in rows:
        row.kind = RowKind.QUOTE


def _bbcode(rows: list[Row]) -> list[Row]:
    """Take out [quote]...[/quote]. Where a tag lacks its partner, the quote's extent is a guess."""
    result: list[Row] = []
    depth = opened = doubted = 0
    inside: list[Row] = []
    for row in rows:
        if not row.kept or not (depth or "[" in row.text):
            result.append(row)
            continue
        pieces = _BBCODE.split(row.text)
        for number, piece in enumerate(pieces):
            if number % 2 == 0:
                if piece.strip() or len(pieces) == 1:
                    result.append(Row(piece.lstrip() if number else piece, row.kind))
                    inside += result[-1:] * bool(depth)
            elif piece[1] != "/":
                opened, depth = opened if depth else len(inside), depth + 1
            elif depth:
                depth -= 1
            else:
                for earlier in result[doubted:]:
                    earlier.doubt()
                doubted = len(result)
    closed = opened if depth else len(inside)
    _quote(inside[:closed])
    for row in inside[closed:]:
        row.doubt()
    return result


def _signatures(rows: list[Row]) -> list[Row]:
    """Leave out footers, signatures, and the dividers above a quote."""
    # People do type inside their signature's box. If nothing else was typed, it is worth asking.
    nothing_else = not any(row.kept and row.text.strip() for row in rows)
    result: list[Row] = []
    signing = None
    for row in rows:
        result.append(row)
        if row.kind is RowKind.QUOTE or row.kind is RowKind.ADDED:
            signing = None if row.kind is RowKind.QUOTE and row.text.strip() else signing
        elif row.text.strip() == "--":
            # Without its space, this is also how a person draws a line.
            signing = RowKind.DOUBTFUL if row.text == "--" and row.kept else RowKind.SIGNATURE
            row.kind = RowKind.SIGNATURE
        elif row.text and (start := footer_at(row.text)) is not None:
            result[-1:] = [Row(row.text[:start], signing or row.kind)] if start else []
            result.append(Row(row.text[start:], RowKind.SIGNATURE))
        elif signing and row.kept:
            row.kind = signing
        elif row.kind is RowKind.SIGNATURE and nothing_else:
            row.kind = RowKind.DOUBTFUL
    last = True
    for row in reversed(result):
        if last and row.kept and _DIVIDER.fullmatch(row.text):
            row.kind = RowKind.SIGNATURE
        if row.text.strip():
            last = not row.kept
    return result


def _contact_details(rows: list[Row]) -> None:
    """Doubt a last paragraph that looks like a signature, though nothing marks it as one."""
    runs = groupby(rows, lambda row: row.kept and bool(row.text.strip()))
    paragraphs = [list(run) for typed, run in runs if typed]
    if len(paragraphs) > 1 and are_contact_details([row.text for row in paragraphs[-1]]):
        for row in paragraphs[-1]:
            row.doubt()
