"""The mail of a seat that changes hands."""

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
    """Send a new holder the seat's private talk and the public thread. It is always one mail, and
    forged talk stands in it as real talk does."""
    whispers: list[Page] = []
    size = 0
    for mail in reversed(context.store.outbox.whispers(game.id, game.dealt)):
        own = mail.meaning == Thread("pbm_whisper", {"to": seat})
        if size < _MOST_WHISPERS and _between_players(mail) and (own or mail.seat == seat):
            posts = [block for block in context.stored_page(mail.page).blocks if block[0] == "post"]
            size += len(str(posts))
            whispers.insert(0, _as_sent(context, game, mail, posts) if own else Page("", posts))
    talk = thread.write(context, game, thread.chapters(context, game), _MOST_THREAD)
    page = context.write(game, "engine/handover.txt", whispers=whispers, thread=talk)
    queue(context, game, MailKind.LETTER, page, seated(context, game, seat))


def _as_sent(context: Context, game: Game, mail: Mail, posts: list[Block]) -> Page:
    text = "\n\n".join("\n".join(lines) for _, _, lines in posts)
    return context.write(game, "engine/own_whisper.txt", to=mail.seat, text=text)


def _between_players(mail: Mail) -> bool:
    return mail.kind is MailKind.WHISPER and mail.meaning not in (None, TO_THE_HOST)
