"""Passing on talk: as it comes while the send limit has room, and otherwise in batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pbm.api import Seat
from pbm.engine.context import Context
from pbm.engine.game.calendar import DAY, HOUR, MINUTE
from pbm.engine.game.state import Game
from pbm.engine.game.timing import LONG_AGO
from pbm.engine.outgoing import quota
from pbm.engine.outgoing.alerts import alert
from pbm.engine.outgoing.backlog import Backlog
from pbm.engine.outgoing.planner import LAST_CALL, Plan, Table
from pbm.engine.outgoing.queueing import Recipient, queue
from pbm.store import Entry, MailKind
from pbm.store.events import SIGNUP_NEWS

_OVERDUE = 45 * MINUTE  # talk that has waited so long may take half of the cushion
_FAR_BEHIND = 3 * HOUR


@dataclass(frozen=True)
class Schedule:
    """When a game's last batch left, and when its readers were told to expect the next."""

    last: datetime = LONG_AGO
    next: datetime = LONG_AGO


def schedule(context: Context, game: Game) -> Schedule:
    stored = context.store.get(f"batches {game.id}") if context.config.daily_limit else None
    known = Schedule(*map(datetime.fromisoformat, (stored or "").split()))
    return known if known.last <= context.now else Schedule()  # the clock was set back


def fits(context: Context, game: Game, copies: int, cushions: float) -> bool:
    """Mail that room was kept for needs no cushion."""
    plan = quota.plan(context, context.now, game)
    return plan is None or plan.fits_batch(_table(plan, game), copies, cushions)


def schedule_next(
    context: Context, game: Game, copies: int, queued: bool = True
) -> datetime | None:
    """Note that a batch leaves now. Returns when the next may, if talk has to wait for that."""
    plan = quota.plan(context, context.now, game)
    if plan is None:
        return None
    if not queued:
        plan = replace(plan, spent=[*plan.spent, (context.now, copies)])
    due = plan.next_batch(_table(plan, game), copies)
    context.store.put(f"batches {game.id}", f"{context.now.isoformat()} {due.isoformat()}")
    return due if due > context.now else None


def relay(context: Context, game: Game) -> datetime | None:
    """Queue the talk that is due. Returns when to look again."""
    backlog, planned, now = Backlog(context, game), schedule(context, game), context.now
    last_call = game.deadline - LAST_CALL if game.deadline and game.play else None
    closing = bool(last_call and planned.last < last_call <= now)
    hour = now.replace(minute=0, second=0, microsecond=0)
    waiting = dict(_waiting(backlog))
    due = [
        seat
        for seat, since in waiting.items()
        if backlog.delivery(seat) == "instant"
        or since < hour
        or (last_call and since <= last_call <= now)
    ]
    wakes = [hour + HOUR] if len(due) < len(waiting) else []
    since = min((waiting[seat] for seat in due), default=now)
    cushions = 0 if closing else 1 / 2 if now - since > _OVERDUE else 1
    if due and (closing or planned.next <= now) and fits(context, game, len(due), cushions):
        _queue_batch(context, game, backlog, due)
        wakes += [now + MINUTE] if backlog.left_over else []
    elif due:
        # Whole minutes, so that the time of a batch does not show when a secret order woke us.
        wakes.append(max(planned.next, now.replace(second=0, microsecond=0) + MINUTE))
        if game.stage == "play" and wakes[-1] - since > _FAR_BEHIND:
            alert(
                context,
                f"behind {game.id}",
                "talk_behind",
                template="engine/quota.txt",
                lasts=7 * DAY,
                game_id=game.id,
                limit=context.config.daily_limit,
            )
    if wakes and last_call and last_call > now:
        wakes.append(last_call)
    return min(wakes, default=None)


def _table(plan: Plan, game: Game) -> Table:
    return next(table for table in plan.tables if table.id == game.id)


def _worth_a_mail(entry: Entry, seat: Seat) -> bool:
    """A reader's own words and news of sign-up only ride along with other talk, or a digest."""
    return entry.seat != seat and not (entry.origin == "engine" and entry.event.type in SIGNUP_NEWS)


def _waiting(backlog: Backlog) -> Iterator[tuple[Seat, datetime]]:
    """The readers who take talk between digests and have some waiting, and since when."""
    for seat in backlog.readers:
        if backlog.delivery(seat) in ("instant", "hourly"):
            entries = backlog.of(seat)
            if first := next((each for each in entries if _worth_a_mail(each, seat)), None):
                yield seat, first.at
            elif all(entry.seat == seat for entry in entries):
                backlog.take(seat)


def _queue_batch(context: Context, game: Game, backlog: Backlog, due: Sequence[Seat]) -> None:
    limited = context.config.daily_limit is not None
    mails: dict[tuple[int, ...], tuple[list[Entry], list[Recipient]]] = {}
    for seat in due:
        entries = backlog.take(seat)
        singly = backlog.delivery(seat) == "instant" and not limited
        for batch in _by_post(entries, seat) if singly else [entries]:
            _, readers = mails.setdefault(tuple(entry.id for entry in batch), (batch, []))
            readers.append(Recipient(backlog.readers[seat].address, seat))
    upcoming = schedule_next(context, game, len(due), queued=False)
    has_tally = game.play and context.templates.has("rules/tally.txt", rules=game.rules.templates)
    tally = None
    for _, (batch, readers) in sorted(mails.items()):
        several = limited or len({entry.mail for entry in batch}) > 1
        if several and has_tally and tally is None:
            tally = context.write(game, "rules/tally.txt", view=game.view(None))
        page = context.write(
            game,
            "engine/talk.txt",
            phase=game.phase,
            talk=backlog.pages(batch),
            running=game.running,
            tally=tally if several else None,
            next_batch=upcoming,
            with_result=bool(upcoming and game.deadline and upcoming > game.deadline),
        )
        queue(context, game, MailKind.TALK, page, readers)


def _by_post(entries: Sequence[Entry], seat: Seat) -> list[list[Entry]]:
    """One mail for each that caused talk. News that is worth none rides with its neighbour."""
    mails: list[list[Entry]] = []
    riding: list[Entry] = []
    for entry in entries:
        if not _worth_a_mail(entry, seat):
            riding += [entry] if entry.seat != seat else []
        elif mails and mails[-1][-1].mail == entry.mail and not riding:
            mails[-1].append(entry)
        else:
            mails.append([*riding, entry])
            riding = []
    return [*mails[:-1], mails[-1] + riding] if mails else []
