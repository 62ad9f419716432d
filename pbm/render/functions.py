"""The functions that templates call. Each checks its arguments at once, so that a host's mistake
shows while the built-in template can still take over, and not when the mail is sent."""

import math
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from markupsafe import Markup

from pbm.api import Picture
from pbm.render.markup import embed, embed_link, embed_time, plain, spans
from pbm.render.page import Page, clean_lines, one_line
from pbm.render.pictures import as_json
from pbm.render.times import in_utc


def deadline() -> Markup:
    return embed_time("deadline")


def when(moment: datetime | str) -> Markup:
    """An ISO text will do, since events hold only JSON."""
    exact = moment if isinstance(moment, datetime) else datetime.fromisoformat(moment)
    return embed_time("when", in_utc(exact).isoformat())


def web_link(url: str) -> Markup:
    if not re.fullmatch(r"(?i)https?://[!-~]+", url):
        raise ValueError('A web link must start with "https://", and hold no space.')
    return embed_link(url)


def post(author: object, text: object) -> Markup:
    lines = re.sub(r"\n{3,}", "\n\n", _trimmed(text)).split("\n")
    return embed(["post", spans(author), lines])


def verbatim(text: object) -> Markup:
    return embed(["verbatim", _trimmed(text).split("\n")])


def bars(rows: Iterable[tuple[object, float, object]]) -> Markup:
    found = [(spans(label), count, spans(note)) for label, count, note in rows]
    if not all(math.isfinite(count) for _, count, _ in found):
        raise ValueError("A bar's count must be a number.")
    return _unless_empty("bars", found)


def table(head: Iterable[object], rows: Iterable[Iterable[object]]) -> Markup:
    top = [spans(cell) for cell in head]
    body = [[spans(cell) for cell in row] for row in rows]
    if top and any(len(row) != len(top) for row in body):
        raise ValueError("Each row of a table needs one cell for each heading.")
    return _unless_empty("table", top, body)


def buttons(orders: Iterable[tuple[object, object]]) -> Markup:
    # An order that ends in a space, such as "SAY ", is there for the player to finish.
    found = [(_line(label), [*map(one_line, plain(order).splitlines())]) for label, order in orders]
    return _unless_empty("buttons", found)


def links(targets: Iterable[tuple[object, object]]) -> Markup:
    return _unless_empty("links", [(_line(text), relative(plain(href))) for text, href in targets])


def picture(drawing: Picture) -> Markup:
    return embed(["picture", as_json(drawing)])


def insert(page: Page) -> Markup:
    return embed(*page.blocks)


def relative(href: str) -> str:
    if not re.fullmatch(r"(?!/)[\w./#%~+-]+", href):
        raise ValueError('A link must be relative, such as "rules.html" or "../index.html#top".')
    return href


def _line(value: object) -> str:
    return one_line(plain(value))


def _trimmed(text: object) -> str:
    return "\n".join(clean_lines(plain(text))).strip("\n")


def _unless_empty(kind: str, *parts: Sequence[Any]) -> Markup:
    return embed([kind, *parts]) if parts[-1] else embed()


FUNCTIONS = {
    function.__name__: function
    for function in (
        deadline, when, web_link, post, verbatim, bars, table, buttons, links, picture, insert,
    )
}  # fmt: skip
