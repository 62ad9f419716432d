"""Public mail: openings, notices, digests and relayed talk."""

from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate, groupby

from pbm.api import SECRET, Seat, fact
from pbm.engine import budget, league
from pbm.engine.calendar import HOUR, MINUTE
from pbm.engine.desk import Desk
from pbm.engine.game import Game
from pbm.engine.outbox import Recipient, everybody, queue
from pbm.render import Page
from pbm.store import Entry

_MOST_TALK = 1_000_000  # characters in a mail, so that no talker makes a result too large to send


def told(desk: Desk, game: Game, entry: Entry) -> Page:
    """A public event in words."""
    name = "engine/news.txt" if entry.origin == "engine" else "rules/news.txt"
    return desk.write(game, name, entry.event.type, **entry.event.data)


def board(desk: Desk, game: Game) -> Page:
    if game.play:
        return desk.write(game, "rules/board.txt", view=game.view(None))
    return desk.write(game, "engine/entrants.txt", seats=game.seats)


def todo(desk: Desk, game: Game, seat: Seat | None) -> Page | None:
    if not (game.play and game.wait):
        return None
    return desk.write(game, "rules/todo.txt", view=game.view(seat), reader=seat)


class Backlog:
    """The talk and news that each seat has yet to be sent."""

    def __init__(self, desk: Desk, game: Game) -> None:
        self.desk, self.game = desk, game
        self.readers = desk.store.people.preferences(game.id)
        oldest = min((reader.told for reader in self.readers.values()), default=game.last_event)
        self._entries = desk.store.events.relayed_after(game.id, oldest)
        self._pages: dict[int, Page] = {}
        self.left_over = False

    def delivery(self, seat: Seat) -> str:
        return self.readers[seat].delivery or self.game.terms.delivery

    def of(self, seat: Seat | None) -> list[Entry]:
        if seat is None or self.delivery(seat) == "stop":
            return []
        return [entry for entry in self._entries if entry.id > self.readers[seat].told]

    def pages(self, entries: Sequence[Entry]) -> list[Page]:
        for entry in entries:
            if entry.id not in self._pages:
                self._pages[entry.id] = told(self.desk, self.game, entry)
        return [self._pages[entry.id] for entry in entries]

    def take(self, seat: Seat | None) -> list[Entry]:
        """As much as one mail carries. The rest waits for the next."""
        waiting = self.of(seat)
        sizes = accumulate(len(str(entry.event.data)) for entry in waiting)
        taken = waiting[: sum(size <= _MOST_TALK for size in sizes)]
        if seat is not None and self._entries:
            last = taken[-1] if len(taken) < len(waiting) else self._entries[-1]
            self.desk.store.people.prefer(self.game.id, seat, told=last.id)
        if len(taken) < len(waiting):
            self.left_over = True
        return taken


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
        backlog, status = Backlog(desk, game), board(desk, game)
        daily = game.stage == "play" and not game.paused
        for seat, reader in backlog.readers.items():
            talk = backlog.pages(backlog.take(seat))
            if talk or (daily and backlog.delivery(seat) != "stop"):
                page = desk.write(
                    game,
                    "engine/digest.txt",
                    phase=game.phase,
                    today=calendar.local(desk.now).date(),
                    running=game.running,
                    todo=todo(desk, game, seat),
                    board=status,
                    talk=talk,
                )
                queue(desk, game, "digest", page, [Recipient(reader.address, seat)])
        if game.stage == "over":
            return None
    return calendar.next(clock, desk.now)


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


def relay(desk: Desk, game: Game) -> datetime | None:
    """Pass on talk to those who take it at once or by the hour. Returns when more is due."""
    backlog = Backlog(desk, game)
    hour = desk.now.replace(minute=0, second=0, microsecond=0)
    due, later = [], None
    for seat in backlog.readers:
        waiting = [entry for entry in backlog.of(seat) if entry.seat != seat]
        delivery = backlog.delivery(seat)
        if waiting and (delivery == "instant" or (delivery == "hourly" and waiting[0].at < hour)):
            due.append(seat)
        elif waiting and delivery == "hourly":
            later = hour + HOUR
        elif not waiting and delivery != "daily":
            backlog.take(seat)  # nobody is sent their own words alone
    # Held talk leaves on fixed marks, or a secret order that woke us would be seen to release it.
    mark = hour + desk.now.minute // 10 * 10 * MINUTE
    if due and not budget.may_relay(desk, game, len(due), mark):
        return mark + 10 * MINUTE
    mails: dict[tuple[int, ...], tuple[list[Entry], list[Recipient]]] = {}
    for seat in due:
        batches = [backlog.take(seat)]
        if backlog.delivery(seat) == "instant" and desk.config.daily_limit is None:
            batches = [list(group) for _, group in groupby(batches[0], lambda e: e.letter)]
        for batch in batches:
            if any(entry.seat != seat for entry in batch):
                _, readers = mails.setdefault(tuple(entry.id for entry in batch), (batch, []))
                readers.append(Recipient(backlog.readers[seat].address, seat))
    for _, (batch, readers) in sorted(mails.items()):
        talk = backlog.pages(batch)
        page = desk.write(
            game, "engine/talk.txt", phase=game.phase, talk=talk, running=game.running
        )
        queue(desk, game, "talk", page, readers)
    return desk.now + MINUTE if backlog.left_over else later
