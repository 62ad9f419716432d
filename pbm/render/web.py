"""Pages for the static site. They hold no address, and no trace of when they were built."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from html import escape
from typing import Any

from pbm.render.functions import relative
from pbm.render.html import HtmlWriter, tag
from pbm.render.layout import WORDS, framed
from pbm.render.page import Block, Page, one_line
from pbm.render.pictures import as_svg
from pbm.render.times import TimeWords, deadline_words

_LOCAL = r"[\w.%+'=~-]"
# Starting only at the start of a word keeps the search linear.
_ADDRESS = re.compile(rf"(?<!{_LOCAL}){_LOCAL}++[@＠][\w-]++(?:\.[\w-]++)+")


def as_web(page: Page, zone: str, deadline: datetime | None) -> str:
    """A fragment, for `web_page`."""
    return _WebHtml(TimeWords(zone, deadline_words(deadline, zone))).write(page.blocks)


def web_page(title: str, body: str, links: Sequence[tuple[str, str]]) -> str:
    """A whole page around the HTML `body`. `links` are (label, relative href)."""
    nav = tag("nav", "row", _links(links, "nav")) if links else ""
    return framed("page.html", title=_masked(one_line(title)), menu=nav, body=body)


def _masked(text: str) -> str:
    return escape(_ADDRESS.sub(WORDS["masked"], text))


def _links(links: Iterable[Sequence[str]], style: str) -> str:
    return "\n".join(
        tag("a", style, _masked(label), f' href="{relative(href)}"') for label, href in links
    )


class _WebHtml(HtmlWriter):
    def text(self, text: str) -> str:
        return _masked(text)

    def target(self, block: Block) -> str:
        return tag("div", "row", _links(block[1], "button")) if block[0] == "links" else ""

    def picture(self, picture: dict[str, Any]) -> str:
        return as_svg(picture, _masked)
