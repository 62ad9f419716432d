"""Standing by for a seat, and giving one to somebody else."""

from pbm.api import Names, Seat, notice
from pbm.config import Contact, clean_name, parse_contact
from pbm.engine.commands.host_order import Impossible, host_order, tell_table
from pbm.engine.commands.request import Request
from pbm.engine.commands.signup import free_name, is_meant, join_queue
from pbm.engine.commands.table import Circle, command
from pbm.engine.flow import lobby, standbys
from pbm.engine.outgoing import handover
from pbm.engine.outgoing.alerts import clear_bounce
from pbm.engine.outgoing.queueing import Recipient, queue
from pbm.store import MailKind


@command(
    "STANDBY [{game:line}] [AS {name:line}]", open_to=Circle.ANYBODY, everyday=True, single=True
)
def standby(request: Request, game: str | None = None, name: str | None = None) -> None:
    here = request.game
    if not is_meant(request, game):
        request.refuse("seats.which_game", typed=game, order="STANDBY")
    elif request.seat:
        request.tell("already_in", player=request.name)
    elif here.stage == "over" or here.outcome:
        request.refuse("game_over")
    elif here.options.registration != "open" and not request.host:
        request.refuse("signup_closed")
    elif obstacle := lobby.obstacle(request.context, here, request.address):
        request.refuse(obstacle)
    elif name := free_name(request, name, "STANDBY"):
        join_queue(request, name, joining=False)


@host_order("REPLACE {seat:seat} [WITH {newcomer:line}]", chief_in=("play", "paused"))
def replace(request: Request, seat: Seat, newcomer: str = "") -> None:
    context, game, old = request.context, request.game, request.game.holders[seat]
    if game.removed(seat):
        raise Impossible("seat_gone")
    contact = _newcomer(request, seat, newcomer)
    if contact is None or not (name := request.parsed(clean_name, contact.name or old.name)):
        return
    if why := standbys.unfit(context, game, contact.addresses[0], name, seat):
        raise Impossible(why)
    before = context.store.people.addresses(game.id, seat)
    kept = {"character": old.character, "settings": old.settings, "orders": old.orders}
    lobby.seat(context, game, contact.addresses, name, seat, **kept)
    clear_bounce(context, game, seat)
    if before and contact.addresses[0] not in before:
        facts = {"old": old.name, "new": name, "secrets": bool(game.play and not game.outcome)}
        page = context.write(game, "engine/goodbye.txt", **facts)
        queue(context, game, MailKind.LETTER, page, [Recipient(before[0])])
    lobby.welcome(context, game, seat)
    if game.stage == "play":
        handover.brief(context, game, seat)
    tell_table(request, notice("replaced", seat=seat, old=old.name, new=name))
    request.tell("seats.replaced", old=old.name, new=name)


def _newcomer(request: Request, seat: Seat, typed: str) -> Contact | None:
    """Whoever has the address that was typed; else the standby who was named, or the first."""
    ready = {each.name: each for each in standbys.ready(request.context, request.game, seat)}
    if "@" in typed or (typed and not ready):
        contact: Contact | None = request.parsed(parse_contact, typed)
        return contact
    names = Names({name: [name] for name in ready})
    if name := names.find(typed).key if typed else next(iter(ready), None):
        return Contact(name, (ready[name].address,))
    request.refuse("seats.no_standby", typed=typed, names=list(ready), player=seat)
    return None
