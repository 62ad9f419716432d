"""What is added to a post so that the table can follow it: the line that it answers, and a mark
on an order that did not count."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten

from pbm.engine.commands import execute
from pbm.engine.commands.request import Request
from pbm.engine.intake.parse import Content
from pbm.mail.reading import Line
from pbm.orders import Found, is_marked
from pbm.render import plain_text

_MOST_QUOTES = 10
_MOST_LINES = 200  # that are read again, one by one, for a failed order
_FEWEST_WORDS = 3  # a shorter quote must be a whole post
_WIDTH = 140


def annotated(request: Request, text: str, content: Content, within: Sequence[Found]) -> str:
    """`text` is part of `content`. `within` are the orders and attempts that were read in it."""
    counted = {each.form for each in content.found if _will_count(request, each)}
    failed = [each for each in within if each.form not in counted and _may_mislead(request, each)]
    return _with_context(request, _marked(request, text, failed), content.lines)


def _will_count(request: Request, found: Found) -> bool:
    """The post goes before the orders that it gives reasons for, so this is a forecast. Of orders
    that may build on one another it expects the best."""
    form = found.form
    if found.doubt or form.confirm or execute.barred(request, form):
        return False
    return not (form.single or form.gather) or execute.judge(request, form, found.args)[0].ok


def _may_mislead(request: Request, found: Found) -> bool:
    game, form = request.game, found.form
    if form not in game.rules.forms or execute.is_private(request, form):
        return False
    may_give = request.seat in game.awaited and not execute.barred(request, form)
    thinking_aloud = found.doubt == "hedged" and not (may_give or is_marked(found.typed, 0))
    return found.doubt != "untrusted" and not thinking_aloud


def _marked(request: Request, text: str, failed: Sequence[Found]) -> str:
    if not failed:
        return text
    mark = plain_text(request.words("posts.not_counted"))
    for each in failed:
        words = r"\s+".join(map(re.escape, each.typed.split()[:200]))
        if words and (place := re.search(rf"{words}\S*", text)):
            text = f"{text[: place.end()]} {mark}{text[place.end() :]}"
    # Two votes in a mail are one attempt, and each line of it must be marked.
    forms, lines = [each.form for each in failed], text.split("\n")
    for number, line in enumerate(lines[:_MOST_LINES]):
        again = execute.find(request, [line], forms) if line and mark not in line else []
        if any(each.doubt in (None, "name") for each in again):
            lines[number] = f"{line} {mark}"
    return "\n".join(lines)


def _with_context(request: Request, text: str, typed: Sequence[Line]) -> str:
    """The quote is never passed on. What is shown is a public post's own words."""
    replies = [line for line in typed if line.answers and line.trusted][:_MOST_QUOTES]
    if not replies:
        return text
    posts, lines = [*_public_posts(request)][::-1], text.split("\n")
    start = 0
    for reply in replies:
        at = next((n for n in range(start, len(lines)) if _same(lines[n], reply)), None)
        if at is not None and (quoted := _source(reply.answers, posts)):
            lines[at], start = f"> {quoted}\n{lines[at]}", at + 1
    return "\n".join(lines)


def _same(line: str, reply: Line) -> bool:
    """A post's line may have lost a SAY at its start, or gained a mark."""
    return bool(line) and (reply.text.endswith(line) or line.startswith(reply.text[:30].strip()))


def _public_posts(request: Request) -> Iterator[tuple[str, str]]:
    for entry in request.context.store.events.public(request.game.id):
        if entry.origin == "engine" and entry.event.type == "posted":
            own = re.sub(r"(?m)^> .*", "", entry.event.data["text"])
            yield entry.event.data["author"], " ".join(own.split())


def _source(quote: Sequence[str], posts: Sequence[tuple[str, str]]) -> str | None:
    for first in range(len(quote)):
        words = " ".join(quote[first:]).split()
        wanted = " ".join(words)
        for author, post in posts:
            if wanted == post or (len(words) >= _FEWEST_WORDS and wanted in post):
                return f"{author}: {shorten(wanted, _WIDTH, placeholder=' …')}"
    return None
