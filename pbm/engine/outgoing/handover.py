"""The mail of a seat that changes hands."""

from datetime import datetime

from pbm.api import Seat
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.outgoing import thread
from pbm.engine.outgoing.queueing import queue, seated
from pbm.render import Page
from pbm.render.page import Block
from pbm.store import Mail, MailKind
from pbm.store.kinds import Thread

TO_THE_HOST = Thread("pbm_whisper_host", {})  # what an answer to the host's whisper is
_MOST_THREAD = 700_000  # characters
_MOST_WHISPERS = 300_000


def pass_queued(context: Context, game: Game, seat: Seat, address: str) -> None:
    """Players' words were meant for the seat, and the host's for the person. The rest is stale."""
    outbox = context.store.outbox
    for mail in outbox.waiting_for(game.id, seat):
        if _between_players(mail):
            outbox.readdress(mail.id, address, seat)
        elif mail.kind is MailKind.WHISPER:
            outbox.readdress(mail.id, mail.address, None)
        else:
            outbox.give_up(mail.id)


def brief(context: Context, game: Game, seat: Seat) -> None:
    """Send a new holder the seat's standing orders, its private talk and the public thread. It is
    always one mail, and forged talk stands in it as real talk does."""
    orders = None
    if context.templates.has("rules/standing.txt", rules=game.rules.templates):
        orders = context.write(game, "rules/standing.txt", view=game.view(seat))
    said = [*_whispers(context, game, seat), *_talk_sent(context, game, seat)]
    whispers = [page for _, page in sorted(said, key=lambda each: each[0])]
    talk = thread.write(context, game, thread.chapters(context, game), _MOST_THREAD)
    page = context.write(game, "engine/handover.txt", orders=orders, whispers=whispers, thread=talk)
    queue(context, game, MailKind.LETTER, page, seated(context, game, seat))


def _whispers(context: Context, game: Game, seat: Seat) -> list[tuple[datetime, Page]]:
    """The private talk that reached the seat, and its own whispers."""
    found: list[tuple[datetime, Page]] = []
    size = 0
    for mail in reversed(context.store.outbox.whispers(game.id, game.dealt)):
        own = mail.meaning == Thread("pbm_whisper", {"to": seat})
        if size < _MOST_WHISPERS and _between_players(mail) and (own or mail.seat == seat):
            posts = [block for block in context.stored_page(mail.page).blocks if block[0] == "post"]
            size += len(str(posts))
            page = _as_sent(context, game, mail, posts) if own else Page("", posts)
            found.append((mail.date, page))
    return found[::-1]


def _talk_sent(context: Context, game: Game, seat: Seat) -> list[tuple[datetime, Page]]:
    """Its lines to a team or the like, as typed. Going by what was delivered would prove a role."""
    found: list[tuple[datetime, Page]] = []
    size = 0
    for mail in reversed(context.store.received.from_seats(game.id, 0)):
        if mail.seat == seat and mail.arrived >= game.dealt and size < _MOST_WHISPERS:
            for form, text in reversed(mail.detail.talk):
                size += len(text)
                page = context.write(game, "engine/own_talk.txt", "line", form=form, text=text)
                found.append((mail.arrived, page))
    return found[::-1]


def _as_sent(context: Context, game: Game, mail: Mail, posts: list[Block]) -> Page:
    text = "\n\n".join("\n".join(lines) for _, _, lines in posts)
    return context.write(game, "engine/own_talk.txt", "whisper", to=mail.seat, text=text)


def _between_players(mail: Mail) -> bool:
    return mail.kind is MailKind.WHISPER and mail.meaning not in (None, TO_THE_HOST)
