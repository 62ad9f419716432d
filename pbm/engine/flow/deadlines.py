"""Setting and moving a game's deadline, and forecasting those to come."""

from datetime import datetime, timedelta
from typing import Any

from pbm.api import PUBLIC, Event, Pace, Ruleset, Settings, fact, notice
from pbm.engine.context import Context
from pbm.engine.game.calendar import HOUR, MINUTE, Calendar, first_pace
from pbm.engine.game.state import Game
from pbm.engine.outgoing import bulletins
from pbm.store import MailKind

BY_THE_MINUTE = Pace(timedelta())  # for a deadline that keeps to no hour
LEAST_NOTICE = HOUR  # of a deadline that the host sets
_SENDING_TIME = 10 * MINUTE  # which that notice may take to leave


def before_copy(context: Context, game: Game, first_try: bool) -> datetime | None:
    """The deadline to print in the copy of an opening that is about to be tried."""
    if game.opened is None:
        with context.transaction():
            deadline = game.calendar.deadline(game.pace, context.now, game.anchor)
            if earlier := attempted(context, game):  # that copy may have got through
                deadline = max(deadline, earlier)  # even if the clock has since been set back
                if deadline != earlier:
                    _held_up(context, game)
            note_attempt(context, game, deadline)
        return deadline
    if first_try:
        _move_if_too_near(context, game)
    return game.deadlines.get(game.turn)


def _move_if_too_near(context: Context, game: Game) -> None:
    """Somebody hears of this wait only now."""
    known = None if game.cut_short else game.deadline
    if known and game.calendar.too_near(game.pace, context.clock(), known):
        with context.transaction():
            deadline = game.calendar.deadline(game.pace, context.now, game.anchor)
            _open(context, game, context.now, deadline)
            _held_up(context, game)


def before_notice(context: Context, game: Game) -> datetime | None:
    """The deadline to print in word of a move. If that word is too late for a deadline that the
    host has brought forward, the old one comes back."""
    old, least = game.brought_forward_from, context.clock() + LEAST_NOTICE
    if old and game.deadline and game.deadline < least - _SENDING_TIME and not game.cut_short:
        with context.transaction():
            deadline = game.calendar.first_from(BY_THE_MINUTE, max(old, least))
            move(context, game, deadline, notice("held_up"))
    return game.deadlines.get(game.turn)


def await_cards(context: Context, game: Game, charge: int | None) -> None:
    """The first wait can't end while the send limit holds the deal's letters. That goes by their
    charge, which is the same whoever has which role."""
    context.store.put(f"cards {game.id}", str(charge) if charge else None)


def cards_released(context: Context) -> None:
    """Once held role cards may leave, they move a deadline as a late opening does."""
    for id, charge in context.store.starting("cards ").items():
        if not context.store.charges.is_held(int(charge)):
            with context.transaction():
                game = context.game(id)
                await_cards(context, game, None)
                if game.wait and game.turn == game.first_turn:
                    _move_if_too_near(context, game)


def unseen(context: Context, game: Game) -> bool:
    """Whether some players have yet to be sent what they need for this wait."""
    sooner = game.brought_forward_from is not None
    unwarned = sooner and context.store.outbox.untried(game.id, MailKind.RESCHEDULING, game.turn)
    return unwarned or opening_waits(context, game)


def opening_waits(context: Context, game: Game) -> bool:
    """Whether copies of the opening, or the role cards, have yet to leave."""
    untried = context.store.outbox.untried(game.id, MailKind.OPENING, game.turn)
    return untried or context.store.get(f"cards {game.id}") is not None


def attempted(context: Context, game: Game) -> datetime | None:
    """The deadline in a copy of the opening that the server may or may not have taken."""
    noted = context.store.get(f"attempt {game.id} {game.turn}")
    return datetime.fromisoformat(noted) if noted else None


def note_attempt(context: Context, game: Game, deadline: datetime | None) -> None:
    context.store.put(f"attempt {game.id} {game.turn}", deadline.isoformat() if deadline else None)


def opened(context: Context, game: Game, at: datetime) -> None:
    """A copy of the opening is known to be out: the server took it, or a player has answered it."""
    if game.opened is None and (deadline := attempted(context, game)):
        note_attempt(context, game, None)
        _open(context, game, at, deadline)


def _held_up(context: Context, game: Game) -> None:
    # Word of an earlier move may still wait for everybody, and it will give the newest deadline.
    unsent = context.store.sendings.seats_awaiting(game.id, MailKind.RESCHEDULING, game.turn)
    if not unsent.issuperset(game.holders):
        bulletins.notify(context, game, notice("held_up"), moved=True)


def _open(context: Context, game: Game, at: datetime, deadline: datetime) -> None:
    at = at.replace(microsecond=0)  # as coarse as the mailbox's stamps
    context.record(game, fact("opened", PUBLIC, at=at.isoformat(), deadline=deadline.isoformat()))


def move(context: Context, game: Game, deadline: datetime | None, why: Event) -> None:
    """Set this wait's deadline, if one is given, and send everybody the reason and the calendar."""
    if game.brought_forward_from and not unseen(context, game):
        context.record(game, fact("notice_given", PUBLIC))  # so this word can't be too late for it
    entry = context.record(game, why)
    if deadline:
        context.record(game, fact("deadline", PUBLIC, deadline=deadline.isoformat()))
    bulletins.announce(context, game, [entry], moved=True)


def past_holidays(game: Game) -> datetime | None:
    """Where this wait's deadline must go, if it has come to fall on a skipped date."""
    deadline, calendar = game.deadlines.get(game.turn), game.calendar
    if game.stage != "play" or not deadline or calendar.local(deadline).date() not in calendar.skip:
        return None
    return calendar.first_from(game.pace, deadline)


def forecast(
    rules: Ruleset[Any, Any],
    settings: Settings,
    calendar: Calendar,
    start: datetime,
    after: str | None = None,
) -> list[tuple[str, datetime]]:
    """The phases that should follow `start`, the end of sign-up or of the phase `after`."""
    waits, paces = list(rules.calendar(settings)), rules.paces(settings)
    plan: list[tuple[str, datetime]] = []
    timers = [wait.timer for wait in waits]
    if after is not None:
        phases = [wait.phase for wait in waits]
        waits = waits[phases.index(after) + 1 :] if after in phases else []
    for wait in waits:
        pace = paces[wait.timer] if plan or after is not None else first_pace(timers, paces)
        start = calendar.deadline(pace, start, start)
        plan.append((wait.phase, start))
    return plan


def schedule(game: Game, deadline: datetime) -> list[tuple[str, datetime]]:
    """This phase, ending at `deadline`, and the forecast from there."""
    after = game.phase if game.play else None
    rest = forecast(game.rules, game.options.settings, game.calendar, deadline, after)
    return [(game.phase, deadline), *rest]


def off_schedule(game: Game, deadline: datetime) -> bool:
    """Whether the calendar that came with the invitation has another deadline for this phase."""
    plan = forecast(game.rules, game.options.settings, game.calendar, game.options.starts)
    return dict(plan).get(game.phase, deadline) != deadline
