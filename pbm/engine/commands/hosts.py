"""The host's orders. Each is logged, and announced to the table."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from pbm.api import PUBLIC, SECRET, Event, Seat, as_duration, fact, notice
from pbm.config import clean_name, parse_contact, parse_date
from pbm.engine import bulletins, deadlines, lobby, phases
from pbm.engine.case import Case
from pbm.engine.commands.speech import fits
from pbm.engine.commands.table import command

_BRIEF_PAUSE = timedelta(minutes=10)


class Impossible(Exception):
    """Its argument is the block of receipts.txt that says why."""


def host_order(pattern: str, when_over: bool = False) -> Callable[[Callable[..., None]], Any]:
    def register(run: Callable[..., None]) -> Any:
        @wraps(run)
        def guarded(case: Case, **args: Any) -> None:
            if case.game.stage == "over" and not when_over:
                return case.refuse("game_over")
            try:
                run(case, **args)
            except Impossible as why:
                return case.refuse(str(why))
            return None if case.receipt.refused else case.tell("host_done", order=run.__name__)

        return command(pattern, by="host", everyday=True)(guarded)

    return register


def _parsed(case: Case, parse: Callable[[str], Any], text: str) -> Any:
    try:
        return parse(text)
    except ValueError as fault:
        case.refuse("bad_value", fault=str(fault))


def _announce(case: Case, event: Event) -> None:
    bulletins.announce(case.desk, case.game, [case.desk.record(case.game, event)])


def _in_play(case: Case) -> None:
    if case.game.stage != "play" or case.game.outcome:
        raise Impossible("not_in_play")


@host_order("PAUSE")
def pause(case: Case) -> None:
    if case.game.paused:
        raise Impossible("already_paused")
    _announce(case, notice("paused", since=case.arrived.isoformat()))


@host_order("RESUME")
def resume(case: Case) -> None:
    game, now = case.game, case.desk.now
    if game.paused is None:
        raise Impossible("not_paused")
    deadline = game.deadlines.get(game.turn)
    if deadline and game.opened and not game.replaying:
        since = max(game.paused, game.opened)
        left = max(deadline - since, timedelta())
        # A slip of the thumb should not cost half a week.
        if now - since > min(_BRIEF_PAUSE, left / 20):
            pace = game.pace if game.play else deadlines.BY_THE_MINUTE
            deadline = game.calendar.first_from(pace, now + left)
    case.desk.store.alerts.clear(f"restored {game.id}")
    deadlines.move(case.desk, game, deadline, notice("resumed"))


@host_order("EXTEND {length:line}")
def extend(case: Case, length: str) -> None:
    game = case.game
    if seconds := _parsed(case, as_duration, length.removeprefix("by ").removeprefix("BY ")):
        if game.opened is None:
            raise Impossible("not_opened")
        old = game.deadlines.get(game.turn, case.desk.now)
        new = game.calendar.later(old, timedelta(seconds=seconds))
        if not game.paused and new <= case.desk.now:
            raise Impossible("still_past")
        new = game.calendar.first_from(deadlines.BY_THE_MINUTE, new)
        deadlines.move(case.desk, game, new, notice("extended"))


@host_order("SKIP {date:line}")
def skip(case: Case, date: str) -> None:
    if day := _parsed(case, parse_date, date):
        if day < case.game.calendar.local(case.desk.now).date():
            raise Impossible("date_past")
        case.desk.record(case.game, fact("holiday", PUBLIC, date=day.isoformat()))
        later = deadlines.past_holidays(case.game)
        deadlines.move(case.desk, case.game, later, notice("skipped", date=day.isoformat()))


@host_order("REPLACE {seat:seat} WITH {newcomer:line}")
def replace(case: Case, seat: Seat, newcomer: str) -> None:
    desk, game, old = case.desk, case.game, case.game.holders[seat]
    contact = _parsed(case, parse_contact, newcomer)
    if contact is None or not (name := _parsed(case, clean_name, contact.name or old.name)):
        return
    address = contact.addresses[0]
    held = [each for each in game.holders if address in desk.store.people.addresses(game.id, each)]
    if address == desk.config.address or set(held) - {seat}:
        raise Impossible("address_in_use")
    if lobby.name_taken(game, name, but=seat):
        raise Impossible("name_in_use")
    if desk.store.people.banned(address):
        raise Impossible("newcomer_banned")
    if game.removed(seat):
        raise Impossible("seat_gone")
    kept = {"character": old.character, "settings": old.settings, "orders": old.orders}
    lobby.seat(desk, game, contact.addresses, name, seat, **kept)
    desk.store.alerts.clear(f"bounce {game.id} {seat}")
    lobby.catch_up(desk, game, seat)
    _announce(case, notice("replaced", old=old.name, new=name))


@host_order("SUMMON {seat:seat}")
def summon(case: Case, seat: Seat) -> None:
    game, name = case.game, case.game.holders[seat].name
    if game.stage == "signup":
        _announce(case, notice("put_out", player=name))
        lobby.unseat(case.desk, game, seat)
        return
    _in_play(case)
    if game.removed(seat):
        raise Impossible("seat_gone")
    case.desk.record(game, fact("put_out", PUBLIC, player=name))
    phases.advance(case.desk, game, {"kind": "remove", "seat": seat})


@host_order("WARN {seat:seat}: {text:text}", when_over=True)
def warn(case: Case, seat: Seat, text: str) -> None:
    if fits(case, text):
        _announce(case, notice("warned", player=case.game.holders[seat].name, text=text))


@host_order("BAN {seat:seat}", when_over=True)
def ban(case: Case, seat: Seat) -> None:
    holder = case.game.holders[seat]
    case.desk.store.people.ban(holder.person, True)
    _announce(case, notice("banned", player=holder.name))
    if case.game.stage == "signup":
        lobby.unseat(case.desk, case.game, seat)


@host_order("UNBAN {address:line}", when_over=True)
def unban(case: Case, address: str) -> None:
    if contact := _parsed(case, parse_contact, address):
        if not (people := case.desk.store.people.banned(contact.addresses[0])):
            raise Impossible("not_banned")
        for person in people:
            case.desk.store.people.ban(person, False)
        _announce(case, notice("unbanned"))


@host_order("ANNOUNCE {text:text}", when_over=True)
def announce(case: Case, text: str) -> None:
    if fits(case, text):
        _announce(case, notice("announced", text=text))


@host_order("REDEAL")
def redeal(case: Case) -> None:
    _in_play(case)
    desk, game = case.desk, case.game
    gone = [seat for seat in game.seats if game.removed(seat)]
    if len(game.seats) - len(gone) < game.rules.players[0]:
        raise Impossible("too_few_to_redeal")
    for seat in gone:
        lobby.unseat(desk, game, seat)
    old_seed = game.seed
    desk.store.outbox.withdraw(game.id)
    desk.record(game, fact("undealt", SECRET))
    entry = desk.record(game, notice("redealt", seed=old_seed, commitment=game.commitment))
    bulletins.announce(desk, game, [entry], last_word=True)
    lobby.deal(desk, game, None)


@host_order("CANCEL")
def cancel(case: Case) -> None:
    if case.game.outcome:
        raise Impossible("not_in_play")
    entry = case.desk.record(case.game, notice("cancelled", seed=case.game.seed))
    phases.turn(case.desk, case.game, None)
    bulletins.announce(case.desk, case.game, [entry])
