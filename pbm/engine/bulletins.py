"""Public mail: openings, notices, digests and reminders."""

from collections.abc import Sequence
from datetime import datetime

from pbm.api import SECRET, Seat, fact
from pbm.engine import league
from pbm.engine.calendar import HOUR
from pbm.engine.desk import Desk
from pbm.engine.game import Game
from pbm.engine.outbox import Recipient, everybody, queue
from pbm.engine.outgoing import batches
from pbm.engine.outgoing.backlog import Backlog, told
from pbm.render import Page
from pbm.store import Entry


def board(desk: Desk, game: Game) -> Page:
    if game.play:
        return desk.write(game, "rules/board.txt", view=game.view(None))
    return desk.write(game, "engine/entrants.txt", seats=game.seats)


def todo(desk: Desk, game: Game, seat: Seat | None) -> Page | None:
    if not (game.play and game.wait):
        return None
    return desk.write(game, "rules/todo.txt", view=game.view(seat), reader=seat)


def opening(
    desk: Desk, game: Game, results: Sequence[Entry], latecomers: Sequence[Recipient] | None = None
) -> None:
    """What just happened, what comes next, and whatever talk the reader has not had.

    A copy for `latecomers` opens nothing, and so moves no deadline.
    """
    backlog, view, outcome = Backlog(desk, game), game.view(None), game.outcome
    scored = game.wait is None and game.rules.league and outcome and outcome.points
    shared = {
        "phase": game.phase,
        "welcome": latecomers is not None,
        "results": [told(desk, game, entry) for entry in results],
        "scene": desk.write(game, "rules/opening.txt", view=view, phase=game.phase),
        "board": board(desk, game),
        "seed": game.seed if outcome else None,
        "commitment": game.commitment if outcome or game.turn == game.first_turn else None,
        "league": league.standings(desk, game.rules.league) if scored else [],
    }
    for reader in everybody(desk, game) if latecomers is None else latecomers:
        talk = backlog.pages(backlog.take(reader.seat))
        mine = todo(desk, game, reader.seat)
        page = desk.write(game, "engine/opening.txt", **shared, todo=mine, talk=talk)
        queue(desk, game, "opening" if latecomers is None else "notice", page, [reader])


def announce(
    desk: Desk, game: Game, entries: Sequence[Entry], moved: bool = False, last_word: bool = False
) -> None:
    """Tell everybody now. If a deadline has `moved`, they get the calendar again. The `last_word`
    on a wait does not give its deadline."""
    news = [told(desk, game, entry) for entry in entries]
    running = game.running and not last_word
    page = desk.write(
        game, "engine/notice.txt", phase=game.phase, news=news, moved=moved, running=running
    )
    queue(desk, game, "rescheduling" if moved else "notice", page, everybody(desk, game))


def digest(desk: Desk, game: Game) -> datetime | None:
    """Send today's digest if it is due. Returns when the next one is."""
    clock, calendar = game.terms.digest_time, game.calendar
    # Past a deadline the result is about to say it all, and more truly.
    between = game.stage == "play" and not game.paused and (game.deadline or desk.now) <= desk.now
    if calendar.last(clock, desk.now) > game.digested and not between:
        desk.record(game, fact("digested", SECRET))
        _queue_digests(desk, game)
        if game.stage == "over":
            return None
    return calendar.next(clock, desk.now)


def _queue_digests(desk: Desk, game: Game) -> None:
    backlog, status = Backlog(desk, game), board(desk, game)
    daily = game.stage == "play" and not game.paused
    seats = [
        seat
        for seat in backlog.readers
        if backlog.of(seat) or (daily and backlog.delivery(seat) != "stop")
    ]
    # Under a limit too small for both, a digest gives way to the next opening.
    if not (seats and batches.fits(desk, game, len(seats), cushions=0 if daily else 1)):
        return
    for seat in seats:
        page = desk.write(
            game,
            "engine/digest.txt",
            phase=game.phase,
            today=game.calendar.local(desk.now).date(),
            running=game.running,
            todo=todo(desk, game, seat),
            board=status,
            talk=backlog.pages(backlog.take(seat)),
        )
        queue(desk, game, "digest", page, [Recipient(backlog.readers[seat].address, seat)])
    batches.schedule_next(desk, game, len(seats))


def remind(desk: Desk, game: Game) -> datetime | None:
    """Nudge those who are awaited, unless the digest will serve. Returns when to, if later."""
    deadline = game.deadline
    if not (deadline and game.opened and game.awaited) or game.reminded == deadline:
        return None
    lead = min(3 * HOUR, (deadline - game.opened) / 4)
    last_digest = game.calendar.last(game.terms.digest_time, deadline - lead / 4)
    if last_digest >= deadline - 2 * lead or desk.now >= deadline - lead / 12:
        return None
    if desk.now < deadline - lead:
        return deadline - lead
    desk.record(game, fact("reminded", SECRET, deadline=deadline.isoformat()))
    for seat, reader in desk.store.people.preferences(game.id).items():
        if seat in game.awaited and reader.delivery != "stop":
            mine = todo(desk, game, seat)
            page = desk.write(game, "engine/reminder.txt", phase=game.phase, todo=mine)
            queue(desk, game, "reminder", page, [Recipient(reader.address, seat)])
    return None
