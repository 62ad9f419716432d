"""Prodding the silent. Who is silent is public, so a host who plays may be told."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from pbm.api import SECRET, Seat, fact
from pbm.engine.context import Context
from pbm.engine.flow import deadlines
from pbm.engine.game.state import Game
from pbm.engine.outgoing import bulletins, charging
from pbm.engine.outgoing.queueing import hosts, queue, seated
from pbm.store import MailKind, Priority


def prod_the_silent(context: Context, game: Game) -> datetime | None:
    """Each at most once in a wait. Returns when the next will be due."""
    seconds, attendance = game.options.prod_after, game.attendance
    if not (seconds and game.opened) or game.outcome or game.closed_at(context.now):
        return None
    length, due = timedelta(seconds=seconds), {}
    for seat in game.seats:
        when = attendance.silent_for(seat, length)
        if when and seat not in attendance.prodded and not game.removed(seat):
            # Silence that is carried over must not bring a prod on the heels of the opening.
            due[seat] = max(when, game.opened + length / 4)
    silent = [seat for seat, when in due.items() if when <= context.now]
    if silent and deadlines.unseen(context, game):
        return context.now.replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    if silent:
        prod(context, game, silent, by_hand=False)
        queued = [each.name for each in context.store.followers.standbys(game.id)]
        facts = {"seats": silent, "hours": seconds / 3600, "standbys": queued}
        page = context.write(game, "engine/silent.txt", **facts)
        readers = hosts(context)
        queue(context, game, MailKind.ALERT, page, readers, charge=_charge(context, game, readers))
    return min((when for when in due.values() if when > context.now), default=None)


def prod(context: Context, game: Game, seats: Sequence[Seat], by_hand: bool) -> None:
    choices, charge = context.store.people.preferences(game.id), _charge(context, game, seats)
    for seat in seats:
        context.record(game, fact("prodded", SECRET, seat=seat))
        if by_hand or (seat in choices and choices[seat].delivery != "stop"):
            page = context.write(
                game,
                "engine/prod.txt",
                reader=seat,
                phase=game.phase,
                by_hand=by_hand,
                todo=bulletins.todo(context, game, seat),
            )
            # A reminder is dropped if its wait ends first, or if the game is paused.
            kind = MailKind.LETTER if by_hand else MailKind.REMINDER
            queue(context, game, kind, page, seated(context, game, seat), charge=charge)


def _charge(context: Context, game: Game, readers: Sequence[object]) -> int | None:
    return charging.charge(context, f"{game.id} prods", len(readers), Priority.ORDER)
