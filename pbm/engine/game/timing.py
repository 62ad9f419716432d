"""A game's waits as its event log tells them: which is open, when it ends, and any pause."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from pbm.api import SIGNUP, Wait

REGISTRATION = Wait("Registration", SIGNUP)
LONG_AGO = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class CutShort:
    """A deadline that an order has brought forward."""

    at: datetime
    was: datetime


class Timing:
    """The part of a Game that needs neither its players nor its rules."""

    def __init__(self) -> None:
        # A turn is the number of a wait; sign-up is 0. Each mail of ours belongs to one turn.
        self.turn = self.first_turn = 0
        self.wait: Wait | None = REGISTRATION
        self.secret_turns: set[int] = set()
        self.deadlines: dict[int, datetime] = {}
        self.holidays: set[date] = set()
        self.anchor: datetime | None = None  # the deadline that ended the last wait
        self.opened: datetime | None = None
        self.first_quarter_end = LONG_AGO
        self.cut_short: CutShort | None = None
        self.cut_turns: set[int] = set()  # the waits that were cut short
        self.paused: datetime | None = None
        self.time_left = timedelta()  # in a pause, what RESUME must give back
        # From the backup's deadline to the restore.
        self.restore_gap: tuple[datetime, datetime] | None = None
        self.brought_forward_from: datetime | None = None  # by the host's DEADLINE
        self.digested = self.reminded = LONG_AGO

    def _fold_timing(self, type: str, data: Any, at: datetime) -> None:
        def moment(key: str) -> datetime:
            return datetime.fromisoformat(data[key])

        match type:
            case "created":
                self.opened = self.digested = at
            case "dealt":
                self.first_turn = self.turn + 1
            case "undealt":
                self.wait = REGISTRATION
            case "turned":
                self.turn += 1
                self.wait = data["wait"] and Wait(**data["wait"])
                self.anchor = data["anchor"] and moment("anchor")
                self.opened = self.restore_gap = self.cut_short = self.brought_forward_from = None
                self.digested = at
                if self.in_secret_wait:
                    self.secret_turns.add(self.turn)
            case "opened":
                self.opened = self.opened or moment("at")
                self.deadlines[self.turn] = moment("deadline")
                self.first_quarter_end = moment("at") + (moment("deadline") - moment("at")) / 4
                self.time_left = moment("deadline") - moment("at")
            case "deadline_set":
                self._note_set_deadline(moment("deadline"))
            case "held_up" | "notice_given":
                self.brought_forward_from = None
            case "extended":
                self.time_left += timedelta(seconds=data.get("seconds", 0))
            case "start_moved":  # the host has named the time, so a pause adds nothing to it
                self.time_left = timedelta()
            case "deadline":
                self.deadlines[self.turn] = moment("deadline")
            case "cut_short":
                self.cut_short = CutShort(moment("at"), self.deadlines[self.turn])
                self.cut_turns.add(self.turn)
            case "uncut" if self.cut_short:
                self.deadlines[self.turn], self.cut_short = self.cut_short.was, None
                self.cut_turns.discard(self.turn)
            case "no_deal":
                del self.deadlines[self.turn]
            case "paused":
                self._pause(moment("since"))
            case "restored":
                self._pause(at)
                self.restore_gap = (moment("since"), at)
            case "resumed":
                self.paused = None
            case "holiday":
                self.holidays.add(date.fromisoformat(data["date"]))
            case "digested":
                self.digested = at
            case "reminded":
                self.reminded = moment("deadline")
        if self.cut_short:  # it stands through a pause, and whatever else moves deadlines
            self.deadlines[self.turn] = self.cut_short.at

    def _note_set_deadline(self, new: datetime) -> None:
        old = self.brought_forward_from or self.deadlines.get(self.turn)
        self.brought_forward_from = old if old and new < old else None
        if self.opened:
            quarter = self.opened + (new - self.opened) / 4
            self.first_quarter_end = min(self.first_quarter_end, quarter)

    def _pause(self, at: datetime) -> None:
        if not self.paused:
            self.paused = at
            since = max(at, self.opened or at)
            self.time_left = max(self.deadlines.get(self.turn, since) - since, timedelta())

    @property
    def timer(self) -> str:
        return self.wait.timer if self.wait else ""

    @property
    def in_secret_wait(self) -> bool:
        return bool(self.wait and self.wait.secret)

    @property
    def deadline(self) -> datetime | None:
        """None in a pause, before the opening has left, and when nothing is awaited."""
        return None if self.paused else self.deadlines.get(self.turn)

    def closed_at(self, when: datetime) -> bool:
        """Whether the open wait had ended by then. Nothing that came so late may change it."""
        return self.deadline is not None and when >= self.deadline

    @property
    def replaying(self) -> bool:
        """Whether a restore has brought back a wait that had ended. Its result may be known, so it
        takes no new orders, unless the host gives it more time."""
        deadline = self.deadlines.get(self.turn)
        return bool(self.restore_gap and deadline and deadline <= self.restore_gap[1])
