"""One game as its event log tells it: the roster, the timing, and the rules' own state."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from pbm import rulesets
from pbm.api import REFEREE, Entrant, Names, Outcome, Pace, Ruleset, Seat, Settings, Status
from pbm.api._dice import commitment
from pbm.engine.game.attendance import Attendance
from pbm.engine.game.calendar import Calendar, first_pace
from pbm.engine.game.chronicle import Chronicle
from pbm.engine.game.options import Options
from pbm.engine.game.play import Play, with_defaults
from pbm.engine.game.timing import LONG_AGO, Timing
from pbm.store import Entry

# What stored games call the tables of a split sign-up. Their seeds and seating depend on the words.
CHILD, CHILDREN = "cave", "caves"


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


class Game(Timing):
    options: Options

    def __init__(self, id: str) -> None:
        super().__init__()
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
        self.story: str | None = None  # the host's words for the next opening
        self.knowing: set[int] = set()  # the hosts, as persons, who have seen this deal's secrets
        self.dealt_in: set[tuple[int, Seat]] = set()  # each person who has had a seat in this deal
        self.watched = False  # whether a host has asked for a digest of them
        self.chronicle, self.attendance = Chronicle(), Attendance()

    def fold(self, entry: Entry) -> None:
        self.last_event, event = entry.id, entry.event
        if entry.origin == "rules":
            assert self.play
            self.rules.apply(self.play.state, event)
            return
        self._fold_timing(event.type, event.data, entry.at)
        self._fold_own(event.type, event.data, entry.at)
        self.chronicle.fold(entry)
        self.attendance.fold(entry, bool(self.play and self.opened and not self.paused))
        if event.type in ("terms", "dealt", "undealt"):
            self._rules = None

    def _fold_own(self, type: str, data: Any, at: datetime) -> None:
        match type:
            case "created":
                self.root, self.parent = data["root"], data["parent"]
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
                self.dealt = at
                self.dealt_in = {(holder.person, seat) for seat, holder in self.holders.items()}
            case "step":
                assert self.play
                self.play.dice._recall(label for label, _, _ in data["draws"])
            case "undealt":
                self.play, self.deals = None, self.deals + 1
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
            case "opened":
                self.attendance.expected |= self.awaited
            case "acted" if self.in_secret_wait:  # there is no talk for them to join
                self.attendance.expected.discard(data["seat"])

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
    def claimable(self) -> Sequence[str]:
        """The characters that players may pick."""
        return self.rules.characters(self.options.settings) if self.rules.picks_character else ()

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

    def worded_status(self, spoilers: bool) -> Status:
        """The rules' own fields, in the words that players know."""
        assert self.play
        status = self.rules.status(self.play.state, self.names(), spoilers)
        return status.worded or status

    def removed(self, seat: Seat) -> bool:
        return bool(self.play and seat != REFEREE and self.rules.removed(self.play.state, seat))
