"""The send limit as the host is shown it: how much is used, and what delay to expect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time

from pbm.engine.context import Context
from pbm.engine.game.calendar import HOUR, MINUTE
from pbm.engine.game.state import Game
from pbm.engine.outgoing import batches, quota
from pbm.engine.outgoing.backlog import Backlog
from pbm.engine.outgoing.planner import WINDOW, Plan, Table

_POSTS_A_DAY = 60
_PRIVATE_A_SEAT = 6  # receipts, whispers and team lines, in a day
_SLOW_MINUTES = 120


@dataclass(frozen=True)
class Usage:
    """Private mail counts as it is charged, so none of this depends on a role."""

    limit: int
    used: int
    bulletins: int  # that wait
    private: int
    talk: list[tuple[Game, int, datetime]]  # how many items wait, and when the next batch is due


@dataclass(frozen=True)
class Outlook:
    limit: int
    posts: int
    games: list[tuple[str, int, int | None]]  # id, players, and minutes between batches if any go
    slow: bool


def usage(context: Context) -> Usage | None:
    if (plan := quota.plan(context, context.now)) is None:
        return None
    unsent = dict(context.store.outbox.uncharged(context.now, WINDOW)).get(None, 0)
    private = sum(charge.cost for charge in context.store.charges.held())
    # Whether a team line was really queued depends on a role, so only a watching host is told.
    private += 0 if context.a_host_plays() else context.store.charges.cleared_to_leave()
    talk = []
    for game in (context.game(table.id) for table in plan.tables if table.seats):
        backlog = Backlog(context, game)
        seats = [seat for seat in backlog.readers if backlog.delivery(seat) == "instant"]
        if items := max((len(backlog.of(seat)) for seat in seats), default=0):
            talk.append((game, items, batches.schedule(context, game).next))
    return Usage(plan.limit, plan.used - unsent, unsent, private, talk)


def expect(context: Context, games: Sequence[Game]) -> Outlook:
    """The planner's answer for a lively day that ends in a deadline in each of these games."""
    limit = context.config.daily_limit or 0
    start = games[0].calendar.next(time(3), context.now)
    tables = [_lively(context, game, start) for game in games]
    plan = Plan(limit, start, [], _PRIVATE_A_SEAT * sum(table.seats for table in tables), tables)
    gaps = [(table.id, table.seats, plan.gap(table)) for table in tables]
    rows = [(id, seats, gap // MINUTE if gap < 12 * HOUR else None) for id, seats, gap in gaps]
    slow = any(gap > _SLOW_MINUTES * MINUTE for _, _, gap in gaps)
    return Outlook(limit, _POSTS_A_DAY, rows, slow)


def _lively(context: Context, game: Game, start: datetime) -> Table:
    table = quota.table(context, game, start)
    seats = max(len(game.holders), game.rules.players[0])
    readers = table.readers + (seats - len(game.holders)) * (game.options.delivery != "daily")
    end = game.calendar.next(game.options.deadline, start)
    opening = seats + len(context.config.hosts)
    digest = seats + len(context.store.followers.spectators(game.id))
    return replace(
        table,
        seats=seats,
        readers=readers,
        bulletins=[(end, opening + digest + readers)],  # the last call too
        deadline=end,
        open_floor=True,
        posts_an_hour=_POSTS_A_DAY / len(table.awake),
    )
