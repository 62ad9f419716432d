"""Public mail: openings, notices, digests and reminders."""

from collections.abc import Sequence
from datetime import datetime

from pbm.api import SECRET, Event, Seat, fact
from pbm.engine.context import Context
from pbm.engine.game import points
from pbm.engine.game.calendar import HOUR
from pbm.engine.game.state import Game
from pbm.engine.outgoing import batches, spectators, thread
from pbm.engine.outgoing.backlog import Backlog, told
from pbm.engine.outgoing.queueing import Recipient, everybody, queue
from pbm.render import Page
from pbm.store import Entry, MailKind


def board(context: Context, game: Game) -> Page:
    if not game.play:
        return context.write(game, "engine/entrants.txt", seats=game.seats)
    present = [seat for seat in game.seats if not game.removed(seat)]
    away = game.attendance.away(context.now) if game.wait else {}
    return context.write(
        game,
        "engine/board.txt",
        board=context.write(game, "rules/board.txt", view=game.view(None)),
        posts={seat: game.chronicle.posts[seat] for seat in present},
        watched=game.watched and not game.outcome,
        away={seat: away[seat] for seat in present if seat in away},
        earlier={seat: names for seat in present if (names := game.chronicle.earlier_names(seat))},
    )


def mailed_board(context: Context, game: Game) -> Page:
    """With the way to the game's web page, if it has one."""
    page, link = board(context, game), thread.page_url(context, game)
    return context.write(game, "engine/link.txt", page=page, link=link) if link else page


def todo(context: Context, game: Game, seat: Seat | None) -> Page | None:
    if not (game.play and game.wait):
        return None
    return context.write(game, "rules/todo.txt", view=game.view(seat), reader=seat)


def opening(
    context: Context,
    game: Game,
    results: Sequence[Entry],
    latecomers: Sequence[Recipient] | None = None,
) -> None:
    """What just happened, what comes next, and whatever talk the reader has not had.

    A copy for `latecomers` opens nothing, and so moves no deadline.
    """
    backlog, view, outcome = Backlog(context, game), game.view(None), game.outcome
    scored = game.wait is None and game.rules.league and outcome and outcome.points
    # Once the game is decided, the scene may tell its whole story.
    names = game.chronicle.joint_names() if outcome else {}
    scene = {"view": view, "phase": game.phase}
    shared = {
        "phase": game.phase,
        "welcome": latecomers is not None,
        "results": [told(context, game, entry) for entry in results],
        "scene": context.write_as(names, game, "rules/opening.txt", None, scene),
        "tale": bool(outcome and game.rules.referee),
        "board": mailed_board(context, game),
        "seed": game.seed if outcome else None,
        "commitment": game.commitment if outcome or game.turn == game.first_turn else None,
        "league": points.standings(context.store, game.rules.league) if scored else [],
    }
    for reader in everybody(context, game) if latecomers is None else latecomers:
        talk = backlog.pages(backlog.take(reader.seat))
        mine = todo(context, game, reader.seat)
        page = context.write(game, "engine/opening.txt", **shared, todo=mine, talk=talk)
        queue(
            context,
            game,
            MailKind.OPENING if latecomers is None else MailKind.NOTICE,
            page,
            [reader],
        )


def announce(
    context: Context,
    game: Game,
    entries: Sequence[Entry],
    moved: bool = False,
    last_word: bool = False,
) -> None:
    """Tell everybody now. If a deadline has `moved`, they get the calendar again. The `last_word`
    on a wait does not give its deadline."""
    news = [told(context, game, entry) for entry in entries]
    running = game.running and not last_word
    page = context.write(
        game, "engine/notice.txt", phase=game.phase, news=news, moved=moved, running=running
    )
    queue(
        context,
        game,
        MailKind.RESCHEDULING if moved else MailKind.NOTICE,
        page,
        everybody(context, game),
    )


def notify(context: Context, game: Game, event: Event, moved: bool = False) -> None:
    """Log one of the engine's notices, and announce it."""
    announce(context, game, [context.record(game, event)], moved)


def digest(context: Context, game: Game) -> datetime | None:
    """Send today's digest if it is due. Returns when the next one is."""
    clock, calendar = game.options.digest_time, game.calendar
    # Between a deadline and the next opening a digest would be out of date at once.
    between = (
        game.stage == "play" and not game.paused and (game.deadline or context.now) <= context.now
    )
    if calendar.last(clock, context.now) > game.digested and not between:
        context.record(game, fact("digested", SECRET))
        status, daily = mailed_board(context, game), game.stage == "play" and not game.paused
        _queue_digests(context, game, status, daily)
        spectators.queue_digests(context, game, status, daily)
        if game.stage == "over" and not _any_untold(context, game):
            return None
    return calendar.next(clock, context.now)


def _any_untold(context: Context, game: Game) -> bool:
    """The send limit may have left no room for a digest."""
    backlog = Backlog(context, game)
    unread = (news for _, news in spectators.unread(context, game))
    return any(map(backlog.of, backlog.readers)) or any(unread)


def _queue_digests(context: Context, game: Game, status: Page, daily: bool) -> None:
    backlog = Backlog(context, game)
    seats = [
        seat
        for seat in backlog.readers
        if backlog.of(seat) or (daily and backlog.delivery(seat) != "stop")
    ]
    # Under a limit too small for both, a digest gives way to the next opening.
    if not (seats and batches.fits(context, game, len(seats), cushions=0 if daily else 1)):
        return
    for seat in seats:
        page = context.write(
            game,
            "engine/digest.txt",
            phase=game.phase,
            today=game.calendar.local(context.now).date(),
            running=game.running,
            todo=todo(context, game, seat),
            board=status,
            talk=backlog.pages(backlog.take(seat)),
        )
        queue(
            context, game, MailKind.DIGEST, page, [Recipient(backlog.readers[seat].address, seat)]
        )
    batches.schedule_next(context, game, len(seats))


def remind(context: Context, game: Game) -> datetime | None:
    """Nudge those who are awaited, unless the digest will serve. Returns when to, if later."""
    deadline = game.deadline
    if not (deadline and game.opened and game.awaited) or game.reminded == deadline:
        return None
    lead = min(3 * HOUR, (deadline - game.opened) / 4)
    last_digest = game.calendar.last(game.options.digest_time, deadline - lead / 4)
    if last_digest >= deadline - 2 * lead or context.now >= deadline - lead / 12:
        return None
    if context.now < deadline - lead:
        return deadline - lead
    context.record(game, fact("reminded", SECRET, deadline=deadline.isoformat()))
    for seat, reader in context.store.people.preferences(game.id).items():
        if seat in game.awaited and reader.delivery != "stop":
            mine = todo(context, game, seat)
            page = context.write(game, "engine/reminder.txt", phase=game.phase, todo=mine)
            queue(context, game, MailKind.REMINDER, page, [Recipient(reader.address, seat)])
    return None
