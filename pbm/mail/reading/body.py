"""From a mail's parts to what was typed, what was left out, and whether files came with it."""

import re
from dataclasses import dataclass

from pbm.mail.reading.agreement import reconcile
from pbm.mail.reading.html import html_rows
from pbm.mail.reading.mime import Part, Unreadable
from pbm.mail.reading.plain import plain_rows
from pbm.mail.reading.quotes import sort_rows, unmarked
from pbm.mail.reading.text import IMAGE, Line, Row, RowKind

MAX_TEXT = 2_000_000  # characters, in all the text and HTML parts together
MAX_LINES = 20_000
MAX_TAGS = 40_000

_TEXT = ("text/plain", "text/html")
_REACTION = "text/vnd.google.email-reaction+json"
_NO_FILE = re.compile(r"-signature$|/pgp-keys$|^text/(?:x-amp-|watch-)html$|reaction\+json$")
_ENCRYPTED = re.compile(r"multipart/encrypted|application/(?:x-)?pkcs7-mime")
_EMBEDDED = re.compile(r"(?<=;base64,)[A-Za-z0-9+/=\r\n]{200,}")
_IMAGE_LABEL = re.compile(r"\[(?:image|cid): ?[^][]{0,200}\]")


@dataclass(frozen=True)
class Body:
    lines: tuple[Line, ...] = ()
    quoted: str = ""
    attachments: bool = False


def read_body(mail: Part) -> Body:
    if _ENCRYPTED.match(mail.type) or (mail.type.startswith("multipart/") and not mail.children):
        raise Unreadable("unreadable")
    plain, html = _shown(mail, "text/plain"), _shown(mail, "text/html")
    texts = {part: _EMBEDDED.sub("", part.text()) for part in {*plain, *html}}
    breaks = sum(text.count("\n") for text in texts.values())
    if sum(map(len, texts.values())) > MAX_TEXT or breaks > 5 * MAX_LINES:
        raise Unreadable("too_large")
    rows = _rows(plain, texts)
    other = _rows(html, texts) if html != plain else []
    pictured = any(IMAGE in row.text for row in rows + other if row.kept)
    for row in rows + other:
        row.text = _IMAGE_LABEL.sub("", row.text).replace(IMAGE, "").rstrip()
    if any(row.text for row in other):
        rows = reconcile(rows, other) if any(row.text for row in rows) else other

    leaves = [part for part in mail.walk() if not part.children]
    if any(part.type == _REACTION for part in leaves):
        # Below the emoji there is only Gmail's own sentence, in the sender's language.
        for row in [row for row in rows if row.kept and row.text][1:]:
            row.kind = RowKind.SIGNATURE
    placed = set(re.findall(r"""cid:([^\s"'>]+)""", "".join(texts[part] for part in html)))
    files = any(
        not (_is_text(part) or _NO_FILE.search(part.type))
        and not (part.type.startswith("image/") and part.get("content-id").strip("<>") in placed)
        for part in leaves
    )
    quoted = "\n".join(unmarked(row.text) for row in rows if not row.kept).strip()
    return Body(_lines(rows), quoted, pictured or files)


def _is_text(part: Part) -> bool:
    return part.type in _TEXT and not (
        part.get("content-disposition").lower().startswith("attachment")
        or part.param("filename", "content-disposition")
        or part.param("name")
    )


def _shown(part: Part, preferred: str) -> list[Part]:
    """The text parts that a reader who prefers one type would be shown."""
    if not part.children:
        return [part] if _is_text(part) else []
    views = [view for child in part.children if (view := _shown(child, preferred))]
    if part.type != "multipart/alternative" or not views:
        return [leaf for view in views for leaf in view]
    return max(views, key=lambda view: any(leaf.type == preferred for leaf in view))


def _rows(parts: list[Part], texts: dict[Part, str]) -> list[Row]:
    rows: list[Row] = []
    if sum(texts[part].count("<") for part in parts if part.type == "text/html") > MAX_TAGS:
        raise Unreadable("too_large")
    for part in parts:
        if part.type == "text/html":
            rows += html_rows(texts[part])
        else:
            flowed = part.param("format").lower() == "flowed"
            rows += plain_rows(texts[part], flowed, part.param("delsp").lower() == "yes")
        if len(rows) > MAX_LINES:
            raise Unreadable("too_large")
    return sort_rows(rows)


def _lines(rows: list[Row]) -> tuple[Line, ...]:
    """The kept rows, with one blank line for each gap, so that no sentence runs across a quote."""
    lines: list[Line] = []
    gap = False
    for row in rows:
        if row.kept and row.text:
            lines += [Line("")] * (gap and bool(lines))
            lines.append(Line(row.text, row.kind is RowKind.TYPED))
        gap = not (row.kept and row.text)
    return tuple(lines)
