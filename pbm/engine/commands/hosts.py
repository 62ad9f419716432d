"""The host's orders. Each is logged, and announced to the table."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from pbm.api import PUBLIC, SECRET, Event, Ruleset, Seat, as_duration, fact, notice
from pbm.config import clean_name, parse_contact, parse_date
from pbm.engine.commands.request import Request
from pbm.engine.commands.speech import fits
from pbm.engine.commands.table import command
from pbm.engine.flow import deadlines, lobby, phases
from pbm.engine.game.play import Cause, CauseKind
from pbm.engine.outgoing import bulletins

_BRIEF_PAUSE = timedelta(minutes=10)


class Impossible(Exception):
    """Its argument is the block of receipts.txt that says why."""


def host_order(pattern: str, when_over: bool = False) -> Callable[[Callable[..., None]], Any]:
    def register(run: Callable[..., None]) -> Any:
        @wraps(run)
        def guarded(request: Request, **args: Any) -> None:
            if request.game.stage == "over" and not when_over:
                return request.refuse("game_over")
            try:
                run(request, **args)
            except Impossible as why:
                return request.refuse(str(why))
            return (
                None if request.receipt.refused else request.tell("host_done", order=run.__name__)
            )

        return command(pattern, by="host", everyday=True)(guarded)

    return register


def _parsed(request: Request, parse: Callable[[str], Any], text: str) -> Any:
    try:
        return parse(text)
    except ValueError as fault:
        request.refuse("bad_value", fault=str(fault))


def _announce(request: Request, event: Event) -> None:
    bulletins.notify(request.context, request.game, event)


def _in_play(request: Request) -> None:
    if request.game.stage != "play" or request.game.outcome:
        raise Impossible("not_in_play")


@host_order("PAUSE")
def pause(request: Request) -> None:
    if request.game.paused:
        raise Impossible("already_paused")
    _announce(request, notice("paused", since=request.arrived.isoformat()))


@host_order("RESUME")
def resume(request: Request) -> None:
    game, now = request.game, request.context.now
    if game.paused is None:
        raise Impossible("not_paused")
    deadline = game.deadlines.get(game.turn)
    if deadline and game.opened and not game.replaying:
        since, left = max(game.paused, game.opened), game.time_left
        # The next regular deadline may be days away, too much for a pause made by mistake.
        if now - since > min(_BRIEF_PAUSE, left / 20):
            pace = game.pace if game.play else deadlines.BY_THE_MINUTE
            deadline = max(deadline, game.calendar.first_from(pace, now + left))
    request.context.store.alerts.clear(f"restored {game.id}")
    deadlines.move(request.context, game, deadline, notice("resumed"))


@host_order("EXTEND {length:line}")
def extend(request: Request, length: str) -> None:
    game = request.game
    if seconds := _parsed(request, as_duration, length.removeprefix("by ").removeprefix("BY ")):
        if game.opened is None:
            raise Impossible("not_opened")
        old = game.deadlines.get(game.turn, request.context.now)
        new = game.calendar.later(old, timedelta(seconds=seconds))
        if not game.paused and new <= request.context.now:
            raise Impossible("still_past")
        new = game.calendar.first_from(deadlines.BY_THE_MINUTE, new)
        deadlines.move(request.context, game, new, notice("extended", seconds=seconds))


@host_order("SKIP {date:line}")
def skip(request: Request, date: str) -> None:
    if day := _parsed(request, parse_date, date):
        if day < request.game.calendar.local(request.context.now).date():
            raise Impossible("date_past")
        request.context.record(request.game, fact("holiday", PUBLIC, date=day.isoformat()))
        later = deadlines.past_holidays(request.game)
        deadlines.move(
            request.context, request.game, later, notice("skipped", date=day.isoformat())
        )


@host_order("REPLACE {seat:seat} WITH {newcomer:line}")
def replace(request: Request, seat: Seat, newcomer: str) -> None:
    context, game, old = request.context, request.game, request.game.holders[seat]
    contact = _parsed(request, parse_contact, newcomer)
    if contact is None or not (name := _parsed(request, clean_name, contact.name or old.name)):
        return
    address = contact.addresses[0]
    held = [
        each for each in game.holders if address in context.store.people.addresses(game.id, each)
    ]
    if any(map(context.config.is_own, contact.addresses)) or set(held) - {seat}:
        raise Impossible("address_in_use")
    if lobby.name_taken(game, name, but=seat):
        raise Impossible("name_in_use")
    if context.store.people.banned(address):
        raise Impossible("newcomer_banned")
    if game.removed(seat):
        raise Impossible("seat_gone")
    kept = {"character": old.character, "settings": old.settings, "orders": old.orders}
    lobby.seat(context, game, contact.addresses, name, seat, **kept)
    context.store.alerts.clear(f"bounce {game.id} {seat}")
    lobby.catch_up(context, game, seat)
    _announce(request, notice("replaced", old=old.name, new=name))


@host_order("SUMMON {seat:seat}")
def summon(request: Request, seat: Seat) -> None:
    game, name = request.game, request.game.holders[seat].name
    if game.stage == "signup":
        _announce(request, notice("put_out", player=name))
        lobby.unseat(request.context, game, seat)
        return
    _in_play(request)
    if game.removed(seat):
        raise Impossible("seat_gone")
    request.context.record(game, fact("put_out", PUBLIC, player=name))
    request.advance(Cause(CauseKind.REMOVE, seat=seat))


@host_order("REVIVE {seat:seat}")
def revive(request: Request, seat: Seat) -> None:
    _in_play(request)
    game, before = request.game, request.game.last_event
    if type(game.rules).revive is Ruleset.revive:
        raise Impossible("hosting.no_reviving")
    request.advance(Cause(CauseKind.REVIVE, seat=seat))
    if game.last_event == before:
        raise Impossible("hosting.nothing_to_undo")


@host_order("WARN {seat:seat}: {text:text}", when_over=True)
def warn(request: Request, seat: Seat, text: str) -> None:
    if fits(request, text):
        _announce(request, notice("warned", player=request.game.holders[seat].name, text=text))


@host_order("BAN {seat:seat}", when_over=True)
def ban(request: Request, seat: Seat) -> None:
    holder = request.game.holders[seat]
    request.context.store.people.ban(holder.person, True)
    _announce(request, notice("banned", player=holder.name))
    if request.game.stage == "signup":
        lobby.unseat(request.context, request.game, seat)


@host_order("UNBAN {address:line}", when_over=True)
def unban(request: Request, address: str) -> None:
    if contact := _parsed(request, parse_contact, address):
        if not (people := request.context.store.people.banned(contact.addresses[0])):
            raise Impossible("not_banned")
        for person in people:
            request.context.store.people.ban(person, False)
        _announce(request, notice("unbanned"))


@host_order("ANNOUNCE {text:text}", when_over=True)
def announce(request: Request, text: str) -> None:
    if fits(request, text):
        _announce(request, notice("announced", text=text))


@host_order("REDEAL")
def redeal(request: Request) -> None:
    _in_play(request)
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
    lobby.deal(context, game, None)


@host_order("CANCEL")
def cancel(request: Request) -> None:
    if request.game.outcome:
        raise Impossible("not_in_play")
    entry = request.context.record(request.game, notice("cancelled", seed=request.game.seed))
    phases.turn(request.context, request.game, None)
    bulletins.announce(request.context, request.game, [entry])
