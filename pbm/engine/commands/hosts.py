"""The host's word to the table, and rulings on it. Each is logged, and announced."""

from pbm.api import PUBLIC, SECRET, Ruleset, Seat, fact, notice
from pbm.config import parse_contact
from pbm.engine.commands.host_order import Impossible, host_order, in_play, tell_table
from pbm.engine.commands.request import Request
from pbm.engine.commands.speech import fits
from pbm.engine.commands.table import UNFINISHED
from pbm.engine.flow import dealing, lobby, phases
from pbm.engine.game.play import Cause, CauseKind
from pbm.engine.outgoing import bulletins


@host_order("SUMMON {seat:seat}")
def summon(request: Request, seat: Seat) -> None:
    game, name = request.game, request.game.holders[seat].name
    if game.stage == "signup":
        tell_table(request, notice("put_out", player=name))
        lobby.unseat(request.context, game, seat)
        return
    in_play(request)
    if game.removed(seat):
        raise Impossible("seat_gone")
    request.context.record(game, fact("put_out", PUBLIC, player=name))
    request.advance(Cause(CauseKind.REMOVE, seat=seat))


@host_order("REVIVE {seat:seat}")
def revive(request: Request, seat: Seat) -> None:
    in_play(request)
    game, before = request.game, request.game.last_event
    if type(game.rules).revive is Ruleset.revive:
        raise Impossible("hosting.no_reviving")
    request.advance(Cause(CauseKind.REVIVE, seat=seat))
    if game.last_event == before:
        raise Impossible("hosting.nothing_to_undo")


@host_order("WARN {seat:seat}: {text:text}", when_over=True)
def warn(request: Request, seat: Seat, text: str) -> None:
    if fits(request, text):
        tell_table(request, notice("warned", player=request.game.holders[seat].name, text=text))


@host_order("BAN {seat:seat}", when_over=True)
def ban(request: Request, seat: Seat) -> None:
    holder = request.game.holders[seat]
    request.context.store.people.ban(holder.person, True)
    tell_table(request, notice("banned", player=holder.name))
    if request.game.stage == "signup":
        lobby.unseat(request.context, request.game, seat)


@host_order("UNBAN {address:line}", when_over=True)
def unban(request: Request, address: str) -> None:
    if contact := request.parsed(parse_contact, address):
        if not (people := request.context.store.people.banned(contact.addresses[0])):
            raise Impossible("not_banned")
        for person in people:
            request.context.store.people.ban(person, False)
        tell_table(request, notice("unbanned"))


@host_order("STORY {text:text}", chief_in=("signup", "play"))
def story(request: Request, text: str) -> None:
    if fits(request, text):
        request.tell("hosting.story_kept", replaces=request.game.story is not None)
        request.context.record(request.game, fact("story_kept", SECRET, text=text))


@host_order("ANNOUNCE {text:text}", when_over=True, chief_in=(*UNFINISHED, "over"))
def announce(request: Request, text: str) -> None:
    if fits(request, text):
        tell_table(request, notice("announced", text=text))


@host_order("REDEAL")
def redeal(request: Request) -> None:
    in_play(request)
    context, game = request.context, request.game
    gone = [seat for seat in game.seats if game.removed(seat)]
    if len(game.seats) - len(gone) < game.rules.players[0]:
        raise Impossible("too_few_to_redeal")
    old_seed = game.seed
    context.store.outbox.withdraw_tokens(game.id)
    context.record(game, fact("undealt", SECRET))
    entry = context.record(game, notice("redealt", seed=old_seed, commitment=game.commitment))
    bulletins.announce(context, game, [entry], last_word=True)
    for seat in gone:
        lobby.unseat(context, game, seat)
    dealing.deal(context, game, None)


@host_order("CANCEL")
def cancel(request: Request) -> None:
    if request.game.outcome:
        raise Impossible("not_in_play")
    entry = request.context.record(request.game, notice("cancelled", seed=request.game.seed))
    phases.turn(request.context, request.game, None)
    bulletins.announce(request.context, request.game, [entry])
