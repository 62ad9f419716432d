"""Moving one's mail to another address, and one's place to another game."""

from pbm.api import REFEREE, SIGNUP, Seat, news, notice
from pbm.api._names import fold
from pbm.config import parse_contact
from pbm.engine.commands.host_order import Impossible, host_order, tell_table
from pbm.engine.commands.request import Request
from pbm.engine.commands.speech import bill
from pbm.engine.commands.table import Circle, command
from pbm.engine.flow import lobby, standbys
from pbm.engine.outgoing.alerts import clear_bounce
from pbm.engine.outgoing.queueing import Recipient, hosts, queue
from pbm.store import MailKind
from pbm.store.kinds import OrderQuestion

_MOVED = "moved"  # a player setting, by which rules may reward a volunteer


# Open to anybody, since the last YES comes from an address that has no seat yet.
@command("ADDRESS {new:line}", open_to=Circle.ANYBODY, everyday=True, single=True)
def address(request: Request, new: str, sure: bool = False, person: int | None = None) -> None:
    """Only `new` can be typed. The old address's YES adds `sure`, and the new one's `person`."""
    context, game = request.context, request.game
    if person is not None:
        return _move_mail(request, new, person)
    if request.seat is None:
        return request.refuse("no_seat", order="ADDRESS")
    if not (contact := request.parsed(parse_contact, new)):
        return None
    new = contact.addresses[0]
    if context.config.is_own(new) or new == request.address:
        return request.refuse("seats.same_address", own=new == request.address)
    request.receipt.obeyed = False  # not until the last YES
    if not sure:
        question = OrderQuestion("pbm_address", {"new": new, "sure": True})
        request.tell("seats.address_steps", new=new)
        return request.ask("seats.ask_old_address", question, new=new)
    args = {"new": new, "person": game.holders[request.seat].person}
    page = context.write(game, "engine/new_address.txt", player=request.name, phase=game.phase)
    meaning, charge = OrderQuestion("pbm_address", args), bill(request, 1)
    queue(context, game, MailKind.LETTER, page, [Recipient(new)], meaning=meaning, charge=charge)
    return request.tell("seats.new_address_asked", new=new)


def _move_mail(request: Request, new: str, person: int) -> None:
    """Only now is the address checked, so that nobody can test guesses at another player's."""
    context, game = request.context, request.game
    seat = next((seat for seat, holder in game.holders.items() if holder.person == person), None)
    if seat is None:
        return request.refuse("seats.address_lapsed")
    name = game.holders[seat].name
    if why := standbys.unfit(context, game, new, name, seat):
        return request.refuse(why)
    old = context.store.people.addresses(game.id, seat)
    context.store.people.move(game.id, seat, new, person)
    context.store.followers.drop(new, game.id)
    context.store.outbox.redirect(game.id, seat, new)
    clear_bounce(context, game, seat)
    lobby.amend(context, game, seat, readdressed=True)
    request.seat, request.address = seat, new
    page = context.write(game, "engine/goodbye.txt", old=name, new=name)
    readers = [Recipient(each) for each in old[:1] if each != new]
    queue(context, game, MailKind.LETTER, page, readers, charge=bill(request, 1))
    return request.tell("seats.address_moved")


@command("VOLUNTEER", everyday=True, during=(SIGNUP,))
def volunteer(request: Request) -> None:
    context, game, seat = request.context, request.game, request.actor
    if seat == REFEREE:
        return request.refuse("referee_stays")
    if not game.holders[seat].volunteer:
        lobby.amend(context, game, seat, volunteer=True)
        others = [id for id in context.store.games.ids("signup") if id != game.id]
        page = context.write(game, "engine/volunteer.txt", player=request.name, others=others)
        readers = hosts(context)
        queue(context, game, MailKind.ALERT, page, readers, charge=bill(request, len(readers)))
    return request.tell("seats.volunteered")


@host_order("TRANSFER {seat:seat} TO {game:line}")
def transfer(request: Request, seat: Seat, game: str) -> None:
    context, here, people = request.context, request.game, request.context.store.people
    holder, addresses = here.holders[seat], people.addresses(here.id, seat)
    if here.stage != "signup" or not holder.volunteer:
        raise Impossible("seats.no_volunteer")
    signups = [context.game(id) for id in context.store.games.ids("signup") if id != here.id]
    others = [g for g in signups if g.stage == "signup" and not g.closed_at(request.arrived)]
    meant = (each for each in others if fold(game) in (fold(each.id), fold(each.options.title)))
    if (there := next(meant, None)) is None:
        return request.refuse("seats.transfer_where", games=[each.id for each in others])
    if standbys.is_full(there):
        raise Impossible("seats.transfer_full")
    if why := standbys.unfit(context, there, addresses[0], holder.name, None):
        raise Impossible(why)
    rules, choices = there.rules, people.preferences(here.id)[seat]
    keeps = holder.character in there.claimable and not lobby.name_taken(
        there, holder.character or ""
    )
    settings = {each.key: True for each in rules.player_settings if each.key == _MOVED}
    tell_table(request, notice("transferred", player=holder.name, to=there.id))
    lobby.unseat(context, here, seat)
    character = holder.character if keeps else None
    seat = lobby.seat(
        context, there, addresses, holder.name, character=character, settings=settings
    )
    people.prefer(there.id, seat, delivery=choices.delivery, zone=choices.zone)
    context.record(there, news("joined", player=holder.name))
    return lobby.welcome(context, there, seat)
