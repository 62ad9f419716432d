"""Following a game from outside, and the secrets that a host with no seat may see."""

from dataclasses import replace

from pbm.api import Seat, notice
from pbm.engine.commands.host_order import Impossible, host_order, tell_table
from pbm.engine.commands.request import Request
from pbm.engine.commands.signup import is_meant
from pbm.engine.commands.table import Circle, command
from pbm.engine.outgoing import bulletins, secrets, spectators
from pbm.store import Spectator

_MAILS_EXPLAINED = 10


@command("SPECTATE [{game:line}]", open_to=Circle.ANYBODY, everyday=True, single=True)
def spectate(request: Request, game: str | None = None) -> None:
    context, here, address = request.context, request.game, request.address
    known = context.store.followers.spectator(here.id, address)
    if not is_meant(request, game):
        request.refuse("seats.which_game", typed=game, order="SPECTATE")
    elif request.seat:
        request.tell("already_in", player=request.name)
    elif not spectators.allowed(context, here, address):
        request.refuse("following.not_allowed")
    elif here.stage == "over":
        request.refuse("game_over")
    elif not (known or spectators.has_room(context, here, address)):
        request.refuse("following.no_room")
    else:
        _watch(request, with_secrets=False)


@host_order("SPECTATE ALL [{game:line}]")
def spectate_all(request: Request, game: str | None = None) -> None:
    if not is_meant(request, game):
        return request.refuse("seats.which_game", typed=game, order="SPECTATE ALL")
    if not request.address:
        raise Impossible("following.by_mail")
    if request.seat:
        raise Impossible("following.has_seat")
    known = request.context.store.followers.spectator(request.game.id, request.address)
    _look(request)
    if not (known and known.secrets):
        tell_table(request, notice("watched"))
    return _watch(request, with_secrets=True)


def _watch(request: Request, with_secrets: bool) -> None:
    context, game, store = request.context, request.game, request.context.store
    fresh = Spectator(request.address, False, game.last_event)
    reader = store.followers.spectator(game.id, request.address) or fresh
    if not reader.secrets:  # nothing that was written before the table was told
        reader = replace(reader, shown=store.received.newest())
    store.followers.save_spectator(game.id, replace(reader, secrets=with_secrets))
    first = game.calendar.next(game.options.digest_time, context.now)
    request.tell("following.watching", first=first, secrets=with_secrets, host=request.host)
    request.receipt.enclosures.append(bulletins.mailed_board(context, game))


@host_order("ROLES", when_over=True)
def roles(request: Request) -> None:
    if not request.game.play:
        raise Impossible("following.not_dealt")
    _look(request)
    request.receipt.enclosures.append(secrets.roles(request.context, request.game))


@host_order("EXPLAIN {seat:seat}", when_over=True)
def explain(request: Request, seat: Seat) -> None:
    _look(request)
    context, game = request.context, request.game
    # Mail that reached no game may be meant for one in which a host plays.
    found = [
        each
        for each in secrets.mail_of(context, game, seat)
        if each.game or not context.a_host_plays()
    ]
    page = secrets.explained(context, game, found[-_MAILS_EXPLAINED:], hidden=False, named=False)
    request.receipt.enclosures.append(page)


def _look(request: Request) -> None:
    """Refuse a host who plays, and note that this one may now take no seat."""
    context, game = request.context, request.game
    host = context.host(request.address)
    if host is None and context.a_host_plays(game):  # any host may be at the terminal
        raise Impossible("following.a_host_plays")
    if host and context.plays(host, game):
        raise Impossible("following.has_seat")
    secrets.note_look(context, game, request.address)
