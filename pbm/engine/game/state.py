"""One game as its event log tells it: the roster, the clock, and the rules' own state."""

import hmac
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, timedelta
from typing import Any, Literal

from pbm import rulesets
from pbm.api import REFEREE, SIGNUP, Entrant, Names, Outcome, Pace, Ruleset, Seat, Settings, Wait
from pbm.api._dice import commitment
from pbm.engine.game.attendance import Attendance
from pbm.engine.game.calendar import Calendar, first_pace
from pbm.engine.game.chronicle import Chronicle
from pbm.engine.game.options import Options
from pbm.engine.game.play import Play, with_defaults
from pbm.store import Entry

REGISTRATION = Wait("Registration", SIGNUP)
CHILDREN = "caves"  # the stored name for them, which also labels their dice
LONG_AGO = datetime.fromtimestamp(0, UTC)


@dataclass
class Holder:
    """Who sits in a seat."""

    name: str
    person: int
    listed: str | None = None  # their label in the game's file
    nicknames: list[str] = field(default_factory=list)
    character: str | None = None
    settings: Settings = field(default_factory=dict)
    orders: dict[str, Any] = field(default_factory=dict)
    volunteer: bool = False  # the host may move them to another game
    readdressed: bool = False  # they have moved their own mail, so the file's address is stale


@dataclass(frozen=True)
class CutShort:
    """A deadline that an order has brought forward."""

    at: datetime
    was: datetime


class Game:
    options: Options

    def __init__(self, id: str) -> None:
        self.id = id
        self.last_event = 0
        self._rules: Ruleset[Any, Any] | None = None
        self.root = ""  # the secret from which each deal's seed comes
        self.deals = 0
        self.holders: dict[Seat, Holder] = {}
        self.departed: dict[Seat, Holder] = {}  # earlier events may still name their seats
        self.seats_made = 0
        self.play: Play | None = None
        self.dealt = LONG_AGO
        self.parent: str | None = None
        self.children: list[str] = []  # the tables into which too large a sign-up was split
        self.cancelled = False
        self.holidays: set[date] = set()
        # A turn is the number of a wait; sign-up is 0. Each mail of ours belongs to one turn.
        self.turn = self.first_turn = 0
        self.wait: Wait | None = REGISTRATION
        self.secret_turns: set[int] = set()
        self.deadlines: dict[int, datetime] = {}
        self.anchor: datetime | None = None  # the deadline that ended the last wait
        self.opened: datetime | None = None
        self.first_quarter_end = LONG_AGO
        self.cut_short: CutShort | None = None
        self.paused: datetime | None = None
        self.time_left = timedelta()  # in a pause, what RESUME must give back
        self.restore_gap: tuple[datetime, datetime] | None = (
            None  # from the backup's deadline to the restore
        )
        self.brought_forward_from: datetime | None = None  # by the host's DEADLINE
        self.digested = self.reminded = LONG_AGO
        self.story: str | None = None  # the host's words for the next opening
        self.knowing: set[int] = set()  # the hosts, as persons, who have seen this deal's secrets
        self.dealt_in: set[tuple[int, Seat]] = set()  # each person who has had a seat in this deal
        self.watched = False  # whether a host has asked for a digest of them
        self.chronicle, self.attendance = Chronicle(), Attendance()

    def fold(self, entry: Entry) -> None:
        self.last_event = entry.id
        if entry.origin == "rules":
            assert self.play
            self.rules.apply(self.play.state, entry.event)
        elif not self._fold_roster(entry.event.type, entry.event.data, entry.at):
            self._fold_clock(entry.event.type, entry.event.data, entry.at)
        if entry.origin == "engine":
            self.chronicle.fold(entry)
            self.attendance.fold(entry, bool(self.play and self.opened and not self.paused))
        if self.cut_short:  # it stands through a pause, and whatever else moves deadlines
            self.deadlines[self.turn] = self.cut_short.at
        if entry.origin != "rules" and entry.event.type in ("terms", "dealt", "undealt"):
            self._rules = None

    def _fold_roster(self, type: str, data: Any, at: datetime) -> bool:
        match type:
            case "created":
                self.root, self.parent = data["root"], data["parent"]
                self.opened = self.digested = at
            case "terms":
                self.options = Options.load(data)
            case "seated":
                self.seats_made += data["seat"] not in self.holders
                settings = with_defaults(data["holder"]["settings"], self.rules.player_settings)
                self.holders[data["seat"]] = Holder(**data["holder"] | {"settings": settings})
                if self.play:
                    self.dealt_in.add((data["holder"]["person"], data["seat"]))
            case "unseated":
                self.departed[data["seat"]] = self.holders.pop(data["seat"])
            case "dealt":
                entrants = [Entrant(**entrant) for entrant in data["entrants"]]
                self.play = Play(self.rules, self.seed, entrants, data["settings"])
                self.dealt, self.first_turn = at, self.turn + 1
                self.dealt_in = {(holder.person, seat) for seat, holder in self.holders.items()}
            case "step":
                assert self.play
                self.play.dice._recall(label for label, _, _ in data["draws"])
            case "undealt":
                self.play, self.wait, self.deals = None, REGISTRATION, self.deals + 1
                self.knowing.clear()
            case "looked":
                self.knowing.add(data["person"])
            case "watched":
                self.watched = True
            case "story_kept":
                self.story = data["text"]
            case "story_told":
                self.story = None
            case "split":
                self.children = data[CHILDREN]
            case "cancelled":
                self.cancelled = True
            case _:
                return False
        return True

    def _fold_clock(self, type: str, data: Any, at: datetime) -> None:
        def moment(key: str) -> datetime:
            return datetime.fromisoformat(data[key])

        match type:
            case "turned":
                self.turn += 1
                self.wait = data["wait"] and Wait(**data["wait"])
                self.anchor = data["anchor"] and moment("anchor")
                self.opened = self.restore_gap = self.cut_short = self.brought_forward_from = None
                self.digested = at
                if self.wait and self.wait.secret:
                    self.secret_turns.add(self.turn)
            case "opened":
                self.opened = self.opened or moment("at")
                self.deadlines[self.turn] = moment("deadline")
                self.first_quarter_end = moment("at") + (moment("deadline") - moment("at")) / 4
                self.time_left = moment("deadline") - moment("at")
                self.attendance.expected |= self.awaited
            case "acted" if self.wait and self.wait.secret:  # there is no talk for them to join
                self.attendance.expected.discard(data["seat"])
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
            case "uncut" if self.cut_short:
                self.deadlines[self.turn], self.cut_short = self.cut_short.was, None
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
    def rules(self) -> Ruleset[Any, Any]:
        if self._rules is None:
            settings = self.play.setup.settings if self.play else self.options.settings
            self._rules = rulesets.load(self.options.rules).tailored(settings)
        return self._rules

    def secret(self, label: str) -> str:
        """It follows from the root, so that a game restored from a backup deals the same again."""
        return hmac.new(self.root.encode(), label.encode(), "sha256").hexdigest()

    @property
    def seed(self) -> str:
        return self.secret(f"deal {self.deals}")

    @property
    def commitment(self) -> str:
        return commitment(self.seed)

    @property
    def running(self) -> bool:
        """Whether there is a deadline to speak of, or will be once the opening has left."""
        return self.stage == "play" or self.turn in self.deadlines

    @property
    def stage(self) -> Literal["signup", "play", "over"]:
        return "over" if self.wait is None else "play" if self.play else "signup"

    @property
    def outcome(self) -> Outcome | None:
        if self.cancelled:
            return Outcome(cancelled=True)
        return self.rules.outcome(self.play.state) if self.play else None

    @property
    def phase(self) -> str:
        if self.wait:
            return self.wait.phase
        return "Cancelled" if self.outcome and self.outcome.cancelled else "Finished"

    @property
    def timer(self) -> str:
        return self.wait.timer if self.wait else ""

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

    @property
    def pace(self) -> Pace:
        settings = self.options.settings
        paces, timers = self.rules.paces(settings), [w.timer for w in self.rules.calendar(settings)]
        is_first = self.turn == self.first_turn and timers[:1] == [self.timer]
        return first_pace(timers, paces) if is_first else paces[self.timer]

    @property
    def calendar(self) -> Calendar:
        calendar = self.options.calendar
        return replace(calendar, skip=calendar.skip | self.holidays)

    @property
    def awaited(self) -> frozenset[Seat]:
        wait = self.play and self.wait and self.rules.wait(self.play.state)
        return wait.awaited if wait else frozenset()

    @property
    def seats(self) -> list[Seat]:
        """The players' seats, in the order that they were taken."""
        return [seat for seat in self.holders if seat != REFEREE]

    @property
    def cast(self) -> dict[Seat, tuple[str, str | None]]:
        drawn = {e.seat: e.character for e in self.play.setup.entrants} if self.play else {}
        return {
            seat: (holder.name, drawn.get(seat, holder.character))
            for seat, holder in self.holders.items()
        }

    @property
    def full_cast(self) -> dict[Seat, tuple[str, str | None]]:
        """With those who have left, for telling what happened while they were here."""
        gone = {seat: (holder.name, holder.character) for seat, holder in self.departed.items()}
        return gone | self.cast

    def names(self, sender: Seat | None = None, weak: frozenset[str] = frozenset()) -> Names:
        entries = {
            seat: [name, *self.holders[seat].nicknames, *filter(None, [character])]
            for seat, (name, character) in self.cast.items()
            if seat != REFEREE
        }
        if sender in entries:
            entries[sender].append("myself")
        return Names(entries, weak)

    def view(self, seat: Seat | None) -> Any:
        return self.rules.view(self.play.state, seat) if self.play else None

    def removed(self, seat: Seat) -> bool:
        return bool(self.play and seat != REFEREE and self.rules.removed(self.play.state, seat))
