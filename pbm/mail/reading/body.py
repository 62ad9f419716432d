"""From a mail's parts to what was typed, what was left out, and whether files came with it."""

import re
from dataclasses import dataclass

from pbm.mail.reading.agreement import reconcile
from pbm.mail.reading.html import html_rows
from pbm.mail.reading.mime import Part, Unreadable
from pbm.mail.reading.plain import plain_rows
from pbm.mail.reading.quotes import sort_rows, unmarked
from pbm.mail.reading.signed import opened, without_armour
from pbm.mail.reading.text import IMAGE, Line, Row, RowKind

MAX_TEXT = 2_000_000  # characters, in all the text and HTML parts together
MAX_LINES = 20_000
MAX_TAGS = 40_000

_TEXT = ("text/plain", "text/html")
_NO_FILE = re.compile(r"-signature$|/pgp-keys$|^text/(?:x-amp-|watch-)html$|/smil$")
_TEXT_MESSAGE = re.compile(r"(?i)(?:text|sms|mms)[-_]?\d*\.txt")  # as phone networks name one
_EMBEDDED = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=\r\n]{200,}")
_IMAGE_LABEL = re.compile(r"\[(?:image|cid): ?[^][]{0,200}\]")


@dataclass(frozen=True)
class Body:
    lines: tuple[Line, ...] = ()
    quoted: str = ""
    attachments: bool = False


def read_body(mail: Part) -> Body:
    mail = opened(mail)
    if mail.type.startswith("multipart/") and not mail.children:
        raise Unreadable("unreadable")
    leaves = [part for part in mail.walk() if not part.children]
    written = _written(leaves)
    plain, html = _shown(mail, "text/plain", written), _shown(mail, "text/html", written)
    texts = {part: _EMBEDDED.sub("", part.text()) for part in {*plain, *html}}
    breaks = sum(text.count("\n") for text in texts.values())
    if sum(map(len, texts.values())) > MAX_TEXT or breaks > 5 * MAX_LINES:
        raise Unreadable("too_much_text")
    rows = _rows(plain, texts)
    other = _rows(html, texts) if html != plain else []
    pictured = any(IMAGE in row.text for row in rows + other if row.kept)
    for row in rows + other:
        row.text = _IMAGE_LABEL.sub("", row.text).replace(IMAGE, "").rstrip()
    if any(row.text for row in other):
        rows = reconcile(rows, other) if any(row.text for row in rows) else other

    placed = set(re.findall(r"""cid:([^\s"'>]+)""", "".join(texts[part] for part in html)))
    files = any(
        not (part in written or _NO_FILE.search(part.type))
        and not (part.type.startswith("image/") and part.get("content-id").strip("<>") in placed)
        for part in leaves
    )
    quoted = "\n".join(unmarked(row.text) for row in rows if not row.kept).strip()
    return Body(_lines(rows), quoted, pictured or files)


def _written(leaves: list[Part]) -> set[Part]:
    """The text parts that are the message, and not files that came with it."""
    texts = [part for part in leaves if part.type in _TEXT]
    names = {p: p.param("filename", "content-disposition") or p.param("name") for p in texts}
    inline = [p for p in texts if not p.get("content-disposition").lower().startswith("attachment")]
    unnamed = {part for part in inline if not names[part]}
    if any(part.type == "text/plain" and part.body.strip() for part in unnamed):
        return unnamed
    if messages := {part for part in texts if _TEXT_MESSAGE.fullmatch(names[part])}:
        return messages  # any HTML beside it is the network's own
    return unnamed or set(inline[:1])


def _shown(part: Part, preferred: str, written: set[Part]) -> list[Part]:
    """The text parts that a reader who prefers one type would be shown."""
    if not part.children:
        return [part] if part in written else []
    views = [view for child in part.children if (view := _shown(child, preferred, written))]
    if part.type != "multipart/alternative" or not views:
        return [leaf for view in views for leaf in view]
    return max(views, key=lambda view: any(leaf.type == preferred for leaf in view))


def _rows(parts: list[Part], texts: dict[Part, str]) -> list[Row]:
    rows: list[Row] = []
    if sum(texts[part].count("<") for part in parts if part.type == "text/html") > MAX_TAGS:
        raise Unreadable("too_much_text")
    for part in parts:
        if part.type == "text/html":
            rows += html_rows(texts[part])
        else:
            flowed = part.param("format").lower() == "flowed"
            rows += plain_rows(texts[part], flowed, part.param("delsp").lower() == "yes")
        if len(rows) > MAX_LINES:
            raise Unreadable("too_much_text")
    for row, text in zip(rows, without_armour([row.text for row in rows]), strict=True):
        row.text = text
    return sort_rows(rows)


def _lines(rows: list[Row]) -> tuple[Line, ...]:
    """The kept rows, with one blank line for each gap, so that no sentence runs across a quote."""
    lines: list[Line] = []
    quote: list[str] = []
    gap = False
    for row in rows:
        if row.kept and row.text:
            lines += [Line("")] * (gap and bool(lines))
            lines.append(Line(row.text, row.kind is RowKind.TYPED, tuple(quote[-3:])))
            quote = []
        elif row.kind is RowKind.QUOTE and (words := unmarked(row.text).strip()):
            quote.append(words)
        gap = not (row.kept and row.text)
    return tuple(lines)
