"""What we have written to a sender, so as to know it when it comes back."""

import re
from collections.abc import Iterator
from typing import Any

from pbm.api._names import fold
from pbm.engine.commands.request import Request
from pbm.mail.reading import SentText
from pbm.render import Page, Reader, as_text
from pbm.store import Mail

_RECENT = 12  # how many of the last mails to a person are known if they come back unmarked
_MOST_QUOTED = 100_000  # characters
_LINK = re.compile(r"<[^<>]*>|\[[^][]*\]|\S*(?:mailto:|://)\S*")


def sent_texts(request: Request) -> Iterator[SentText]:
    """Only this person's own mail: against anybody else's, a player could test guesses."""
    recent = request.context.store.outbox.latest_to(request.address, _RECENT)
    for mail in {mail.page: mail for mail in [*filter(None, [request.parent]), *recent]}.values():
        page = request.context.stored_page(mail.page)
        yield SentText(text_of(request, mail, page), suggestions(page.blocks))


def text_of(request: Request, mail: Mail, page: Page | None = None) -> str:
    game, private = request.game, not mail.kind.public
    deadline = game.deadlines.get(mail.turn or 0)
    reader = Reader("", game.id, "", game.options.timezone, mail.date, deadline, private=private)
    return as_text(page or request.context.stored_page(mail.page), reader)


def typed_in_quote(request: Request, quoted: str) -> list[str]:
    """Lines amid a quote of our mail that are not ours. Where a mail program sets no marks beside
    its quote, that is how answers typed between the lines arrive."""
    if not (request.parent and quoted):
        return []
    text = fold(text_of(request, request.parent))
    # The quote may be of the HTML part, which lays the same words out otherwise, and adds buttons.
    blocks = request.context.stored_page(request.parent.page).blocks
    known = {*text.split(), *fold(repr(blocks)).split()}
    lines = [_LINK.sub("", line).strip() for line in quoted[:_MOST_QUOTED].splitlines()]
    words = [fold(line).split() for line in lines]
    ours = [n for n, each in enumerate(words) if len(each) > 3 and " ".join(each) in text]
    between = range(ours[0], ours[-1]) if ours else ()
    strange = {n: sum(word.isalpha() and word not in known for word in words[n]) for n in between}
    return [lines[n] for n in between if strange[n] >= max(2, len(words[n]) / 3)]


def suggestions(part: Any) -> Iterator[str]:
    """The lines that a page, or any part of one, sets out for its reader to send."""
    match part:
        case ["post", _, _]:
            pass
        case ["typed", "text", str(text)]:
            yield text
        case ["buttons", list(buttons)]:
            yield from (line for _, lines in buttons for line in lines)
        case ["verbatim", list(lines)]:
            yield from lines
        case list():
            for inner in part:
                yield from suggestions(inner)
