"""What we have written to a sender, so as to know it when it comes back."""

from collections.abc import Iterator
from typing import Any

from pbm.engine.commands.request import Request
from pbm.mail.reading import SentText
from pbm.render import Reader, as_text
from pbm.store import Mail

_RECENT = 12  # how many of the last mails to a person are known if they come back unmarked


def sent_texts(request: Request) -> Iterator[SentText]:
    """Only this person's own mail: against anybody else's, a player could test guesses."""
    recent = request.context.store.outbox.latest_to(request.address, _RECENT)
    for mail in {mail.page: mail for mail in [*filter(None, [request.parent]), *recent]}.values():
        blocks = request.context.stored_page(mail.page).blocks
        yield SentText(text_of(request, mail), [*suggestions(blocks)])


def text_of(request: Request, mail: Mail) -> str:
    game, private = request.game, not mail.kind.public
    deadline = game.deadlines.get(mail.turn or 0)
    reader = Reader("", game.id, "", game.options.timezone, mail.date, deadline, private=private)
    return as_text(request.context.stored_page(mail.page), reader)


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
