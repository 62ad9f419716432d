"""The host's orders to the clock. Each is logged, and announced to the table."""

from datetime import timedelta

from pbm.api import PUBLIC, as_duration, fact, notice
from pbm.config import parse_date
from pbm.config.coming import parse_coming
from pbm.engine.commands.host_order import Impossible, host_order, tell_table
from pbm.engine.commands.request import Request
from pbm.engine.flow import deadlines

_BRIEF_PAUSE = timedelta(minutes=10)


@host_order("PAUSE", chief_in=("play",))
def pause(request: Request) -> None:
    if request.game.paused:
        raise Impossible("already_paused")
    tell_table(request, notice("paused", since=request.arrived.isoformat()))


@host_order("RESUME", chief_in=("paused",))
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


@host_order("EXTEND {length:line}", chief_in=("signup", "play"))
def extend(request: Request, length: str) -> None:
    game = request.game
    if seconds := request.parsed(as_duration, length.removeprefix("by ").removeprefix("BY ")):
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
    if day := request.parsed(parse_date, date):
        if day < request.game.calendar.local(request.context.now).date():
            raise Impossible("date_past")
        request.context.record(request.game, fact("holiday", PUBLIC, date=day.isoformat()))
        later = deadlines.past_holidays(request.game)
        end = later or request.game.deadlines.get(request.game.turn)
        coming = deadlines.schedule(request.game, end)[:5] if end else []
        calendar = [(phase, at.isoformat()) for phase, at in coming]
        event = notice("skipped", date=day.isoformat(), calendar=calendar)
        deadlines.move(request.context, request.game, later, event)
        request.receipt.enclosures.append(request.words("new_calendar", calendar=calendar))


@host_order("DEADLINE {time:line}", chief_in=("signup", "play"))
def deadline(request: Request, time: str) -> None:
    context, game = request.context, request.game
    if game.paused:
        raise Impossible("hosting.resume_first")
    if game.opened is None or deadlines.opening_waits(context, game):
        raise Impossible("hosting.not_all_told")
    today, zone = game.calendar.local(request.arrived).date(), game.options.timezone
    if moment := request.parsed(lambda text: parse_coming(text, today, zone), time):
        new = moment.replace(second=0)
        if new < context.now.replace(second=0, microsecond=0) + deadlines.LEAST_NOTICE:
            request.refuse("hosting.short_notice", asked=new)
        else:
            deadlines.move(context, game, new, notice("deadline_set", deadline=new.isoformat()))
    if request.receipt.refused and game.stage == "signup":
        request.tell("hosting.start_early")
