"""Players' words, on their way to other players."""

from pbm.api import Order, Seat, news
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import UNFINISHED, Circle, command
from pbm.engine.game.play import Cause, CauseKind
from pbm.engine.outgoing import charging
from pbm.engine.outgoing.handover import TO_THE_HOST
from pbm.engine.outgoing.queueing import Recipient, queue, seated
from pbm.render import plain_text
from pbm.store import MailKind, Priority
from pbm.store.kinds import Thread

LONGEST_TEXT = 20_000  # characters


def fits(request: Request, text: str) -> bool:
    if len(text) > LONGEST_TEXT:
        request.refuse("too_long", most=LONGEST_TEXT)
    return len(text) <= LONGEST_TEXT


def may_speak(request: Request, text: str, public: bool) -> bool:
    game = request.game
    if request.seat and game.removed(request.seat):
        request.refuse("out_of_game")
        return False
    if request.seat and game.stage == "play":
        view = game.view(request.seat)
        if refusal := game.rules.check_talk(view, request.seat, public):
            request.ruling(refusal, view)
            return False
    return fits(request, text)


def can_post(request: Request) -> bool:
    """Whether a SAY from this sender would now reach the table."""
    game, seat = request.game, request.seat
    if not seat or game.removed(seat):
        return False
    if game.stage != "play":
        return True
    view = game.view(seat)
    return not (game.rules.check_talk(view, seat, True) or game.rules.talk_form(view, seat))


def diverted(request: Request, text: str) -> bool:
    """Whether the rules keep this seat's posts from the table. If so, the text goes their way."""
    game, seat = request.game, request.seat
    if not (seat and game.play and game.stage == "play") or game.removed(seat):
        return False
    view = game.view(seat)
    if (form := game.rules.talk_form(view, seat)) is None:
        return False
    if fits(request, text):
        order = Order(form, seat, {"text": text})
        request.ruling(verdict := game.rules.check(view, order, game.names()), view)
        if verdict.ok:
            request.receipt.relayed += 1
            request.relay(order, bill(request, verdict.copies, form))
    return True


def publish(request: Request, text: str, type: str = "posted") -> bool:
    if diverted(request, text) or not may_speak(request, text, public=True):
        return False
    name, character = request.game.cast[request.actor]
    request.record(news(type, author=name, character=character, text=text))
    if request.game.stage == "play":
        request.advance(Cause(CauseKind.POSTED, seat=request.actor))
    request.receipt.published = True
    return True


def bill(request: Request, copies: int, topic: str | None = None) -> int | None:
    """Charge the sender for the mail that they cause, and say so if it must wait."""
    context, payer = request.context, request.payer or request.address
    if copies and charging.starts_to_wait(context, payer, copies):
        charging.note_told_to_wait(context, payer)
        request.receipt.urgent = True
        request.tell("must_wait")
    priority = Priority.TALK if request.game.stage == "play" else Priority.SIGNUP
    return charging.charge(context, payer, copies, priority, topic and f"{request.game.id} {topic}")


def neutral_hosts(request: Request) -> list[Recipient]:
    """Those who may read the sender's private words: any but the sender who does not play."""
    context = request.context
    hosts = [host for host in context.config.hosts if not context.plays(host, request.game)]
    return [Recipient(h.addresses[0]) for h in hosts if request.address not in h.addresses]


def pass_on(
    request: Request,
    text: str,
    readers: list[Recipient],
    shown: bool = False,
    meant: bool = False,
    read: bool = False,
) -> None:
    """An answer to it comes back as a whisper. Words for the host were `meant` for them, or else
    were `read` by the rules, or only held no order."""
    context, game = request.context, request.game
    meaning = Thread("pbm_whisper", {"to": request.seat}) if request.seat else TO_THE_HOST
    page = context.write(
        game,
        "engine/whisper.txt",
        author=request.seat,
        text=text,
        shown=shown,
        meant=meant,
        read=read,
        to_host=not any(reader.seat for reader in readers),
    )
    charge = bill(request, len(readers), f"{request.actor} to {readers[0].seat if readers else ''}")
    queue(context, game, MailKind.WHISPER, page, readers, meaning=meaning, charge=charge)


def _send_whisper(request: Request, to: Seat, text: str, shown: bool = False) -> bool:
    if to not in request.game.holders or (request.seat and request.game.removed(to)):
        request.refuse("reader_gone")
    elif may_speak(request, text, public=False):
        pass_on(request, text, seated(request.context, request.game, to), shown)
        return True
    return False


@command("SAY {text:text}", everyday=True, public=True, chief_in=UNFINISHED)
def say(request: Request, text: str) -> None:
    if publish(request, text):
        request.tell("said")


@command(
    "WHISPER {to:seat}: {text:text}",
    "WHISPER TO {to:seat}: {text:text}",
    open_to=Circle.HOSTS,
    chief_in=UNFINISHED,
    everyday=True,
    talk=True,
)
def whisper(request: Request, to: Seat, text: str) -> None:
    if _send_whisper(request, to, text):
        request.tell("whispered", to=to)


@command(
    "WHISPER HOST: {text:text}",
    "WHISPER [TO] [THE] (HOST|HOSTS|STORYTELLER): {text:text}",
    everyday=True,
    talk=True,
)
def whisper_host(request: Request, text: str) -> None:
    """Even a player who is out of the game may write. A host who plays is whispered to by name."""
    readers = neutral_hosts(request)
    if not readers:
        request.refuse("hosting.host_plays")
    elif fits(request, text):
        pass_on(request, text, readers, meant=True)
        request.tell("hosting.whispered")


@command("SHOW [{to:seat}]", everyday=True)
def show(request: Request, to: Seat | None = None) -> None:
    context, game, shown = request.context, request.game, request.parent
    if shown is None or shown.kind is not MailKind.TOKEN:
        return request.refuse("nothing_to_show")
    wrapped = plain_text(context.stored_page(shown.page), game.options.timezone)
    text = "\n\n".join(" ".join(paragraph.split()) for paragraph in wrapped.split("\n\n"))
    if _send_whisper(request, to, text, shown=True) if to else publish(request, text, "shown"):
        request.tell("shown", to=to)
    return None
