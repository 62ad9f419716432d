"""The planner's facts, from the store: what was sent, and what each game's calendar promises."""

from collections.abc import Iterator
from datetime import datetime, time

from pbm.engine.context import Context
from pbm.engine.game.calendar import DAY, HOUR
from pbm.engine.game.state import Game
from pbm.engine.outgoing.planner import LAST_CALL, RUSH, WINDOW, Plan, Table
from pbm.store import Priority

_WAKING_HOURS = range(8, 23)  # by the game's clock; any other hour counts once somebody posts in it


def plan(context: Context, now: datetime, also: Game | None = None) -> Plan | None:
    """None if there is no limit. A game that is over is left out, unless it is named in `also`."""
    if (limit := context.config.daily_limit) is None:
        return None
    store = context.store
    paid = store.charges.paid_within(now, WINDOW)
    spent = [(min(charge.paid or now, now), charge.cost) for charge in paid]
    spent += [(min(at or now, now), count) for at, count in store.outbox.uncharged(now, WINDOW)]
    private = sum(charge.cost for charge in paid if charge.priority in Priority.players())
    ids = {*store.games.ids("signup", "play"), *([also.id] if also else [])}
    tables = [table(context, context.game(id), now) for id in sorted(ids)]
    return Plan(limit, now, sorted(spent), private, tables)


def table(context: Context, game: Game, now: datetime) -> Table:
    choices = context.store.people.preferences(game.id).values()
    deliveries = [choice.delivery or game.options.delivery for choice in choices]
    readers = sum(delivery in ("instant", "hourly") for delivery in deliveries)
    calendar, playing = game.calendar, game.stage == "play"
    posts = context.store.events.talk_times(game.id, now - DAY)
    today = calendar.local(now).date()
    awake = {calendar.at(today, time(hour)).hour for hour in _WAKING_HOURS}
    awake |= {at.hour for at in posts}
    bulletins = list(_at_deadlines(context, game, now, readers))
    digest = None
    if playing and not game.paused:
        digest = calendar.next(game.options.digest_time, now)
        copies = sum(delivery != "stop" for delivery in deliveries)
        bulletins.append((digest, copies + len(context.store.followers.spectators(game.id))))
    return Table(
        game.id,
        seats=len(game.holders) if playing else 0,
        readers=readers,
        bulletins=bulletins,
        deadline=game.deadline if playing else None,
        open_floor=not game.in_secret_wait,
        digest=digest,
        awake=frozenset(awake),
        posts_an_hour=max(len(posts) / len(awake), sum(at > now - 2 * HOUR for at in posts) / 2),
    )


def letters_due(game: Game) -> int:
    """What the letters that end this wait are charged: the same whoever has which role."""
    seats = len(game.seats)
    return game.rules.letters_due(game.play.state, seats) if game.play else seats


def _at_deadlines(
    context: Context, game: Game, now: datetime, readers: int
) -> Iterator[tuple[datetime, int]]:
    end, rules, settings = game.deadline, game.rules, game.options.settings
    if game.wait is None or end is None or end > now + DAY:
        return
    openings = len(game.holders) + len(context.config.hosts)
    yield end, openings + letters_due(game)
    if game.play and not game.wait.secret and now < end - LAST_CALL:
        yield end - LAST_CALL, readers
        if now < end - RUSH:  # those who are awaited will get a reminder or a receipt
            yield end - RUSH, len(game.awaited)
    timers, paces = [wait.timer for wait in rules.calendar(settings)], rules.paces(settings)
    following = dict(zip([game.timer if not game.play else "", *timers], timers, strict=False))
    timer = game.timer
    for _ in range(rules.openings_a_day):
        timer = following.get(timer, timer)
        if (
            timer not in paces
            or (end := game.calendar.deadline(paces[timer], end, end)) > now + DAY
        ):
            return
        yield end, openings + min(rules.letters_a_day, 1) * len(game.seats)
