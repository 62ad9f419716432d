"""A page as one reader's mail."""

import json
import marshal
import re
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import quote

from pbm.render.clipping import essential, essentials_first, unique_mark
from pbm.render.html import HtmlWriter, tag
from pbm.render.layout import STYLES, WORDS, framed_mail
from pbm.render.page import Block, Page, one_line
from pbm.render.text import write_text
from pbm.render.times import TimeWords, deadline_words, time_left

_KEY = "\0"  # where the reader's key goes; no page's text can hold it
_MARK = "\1"  # where the invisible marks go that stop Gmail folding a line away
_LINE_END = re.compile(r"(?=</p>|</a></div>|</td></tr>|<div [^>]*aria-hidden)")
# Blanks that an inbox counts as text, so that it looks no further for its preview.
_PADDING = "\u034f\u200c\xa0" * 150


@dataclass(frozen=True)
class Reader:
    """Whom a copy of a mail is for, and when it is sent."""

    mailbox: str
    game: str
    title: str
    zone: str
    now: datetime
    deadline: datetime | None
    own_zone: str | None = None
    key: str | None = None  # goes in the subject of each button, and nowhere else
    private: bool = False
    paused: bool = False


@dataclass(frozen=True)
class Body:
    text: str
    html: str
    images: tuple[tuple[str, bytes], ...] = ()  # Content-ID without its brackets, and PNG


def as_mail(page: Page, reader: Reader) -> Body:
    # Readers' copies differ mostly in their key, so the rest is cached. Lists can't be hashed.
    blocks = marshal.dumps(page.blocks, 2)
    text, pieces, images = _without_key(
        blocks, _times(reader), reader.mailbox, reader.game, reader.title, reader.private
    )
    key = quote(f" {reader.key}", safe="") if reader.key else ""
    # Mail with no key can be forged in play, and a mark would tell the real from the forged.
    mark = unique_mark(text.encode(errors="replace"), reader.now) if reader.key else ""
    return Body(text, key.join(pieces).replace(_MARK, mark), images)


def as_text(page: Page, reader: Reader) -> str:
    return _as_text(marshal.dumps(page.blocks, 2), _times(reader), reader.private)


@lru_cache(maxsize=32)  # each mail that comes in is held against the last dozen that went out
def _as_text(frozen: bytes, times: TimeWords, private: bool) -> str:
    return _text(essentials_first(marshal.loads(frozen)), times, private)


def plain_text(page: Page, zone: str = "UTC") -> str:
    """The text of a page that gives no deadline, outside any mail."""
    return write_text(page.blocks, TimeWords(zone, deadline_words(None, zone))).strip()


def _times(reader: Reader) -> TimeWords:
    if reader.paused:
        return TimeWords(reader.zone, WORDS["paused"])
    words = deadline_words(reader.deadline, reader.zone, reader.own_zone)
    if reader.deadline:
        words += f", {time_left(reader.deadline, reader.now)}"
    return TimeWords(reader.zone, words)


def _text(blocks: list[Block], times: TimeWords, private: bool) -> str:
    return (WORDS["private_text"] + "\n" if private else "") + write_text(blocks, times)


@lru_cache(maxsize=64)
def _without_key(
    frozen: bytes, times: TimeWords, mailbox: str, game: str, title: str, private: bool
) -> tuple[str, list[str], tuple[tuple[str, bytes], ...]]:
    blocks = essentials_first(marshal.loads(frozen))
    writer = _MailHtml(times, mailbox, game)
    html = framed_mail(
        title=escape(one_line(title)),
        preview=tag("div", "hidden", WORDS["private_preview"] + _PADDING) if private else "",
        label=" " + tag("span", "badge", WORDS["private_label"]) if private else "",
        body=writer.write(blocks),
    )
    return _text(blocks, times, private), html.split(_KEY), tuple(writer.images)


class _MailHtml(HtmlWriter):
    line_break = "<br>"  # the encoding breaks lines anyway, and a server works line by line

    def __init__(self, times: TimeWords, mailbox: str, game: str) -> None:
        super().__init__(times)
        subject = quote(f"[{game}] Order", safe="")
        self._mailto = f"mailto:{quote(mailbox, safe='@')}?subject={subject}{_KEY}&amp;body="
        self.images: list[tuple[str, bytes]] = []

    def block(self, block: Block) -> str:
        html = super().block(block)
        return _LINE_END.sub(_MARK, html) if essential(block) else html

    def target(self, block: Block) -> str:
        if block[0] != "buttons":
            return ""
        buttons = []
        for label, lines in block[1]:
            href = self._mailto + quote("\r\n".join(lines), safe="")
            buttons.append(tag("a", "button", self.text(label), f' href="{href}"'))
        return tag("div", "row", "\n".join(buttons))

    def picture(self, picture: dict[str, Any]) -> str:
        from pbm.render.raster import as_png  # Pillow is slow to import

        cid = f"picture{len(self.images) + 1}@pbm.invalid"
        self.images.append((cid, as_png(json.dumps(picture))))
        alt, width = escape(picture["alt"]), picture["width"]
        return f'<img {STYLES["picture"]} src="cid:{cid}" width="{width}" alt="{alt}">'
