"""What a game must supply. The rules are pure: no clock, no I/O and no prose."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from pbm.api._dice import Dice
from pbm.api._events import Event, Seat
from pbm.api._names import Names
from pbm.api._orders import Form, Order, Verdict, accept
from pbm.api._settings import Setting, Settings

State = TypeVar("State")
View = TypeVar("View")

TEMPLATES = (Path(__file__).parents[1] / "templates").resolve()
"""The built-in templates: inside the package in a wheel, linked from there in a checkout."""


@dataclass(frozen=True)
class Entrant:
    seat: Seat
    character: str | None = None
    drawn: bool = False  # the character came by lot
    settings: Settings = field(default_factory=dict)  # see Ruleset.player_settings
    orders: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """The arguments of the last accepted sign-up order of each form."""


@dataclass(frozen=True)
class Setup:
    entrants: tuple[Entrant, ...]
    settings: Settings  # as they stood at the deal


@dataclass(frozen=True)
class Pace:
    """How long a timer runs: `length` exactly or, given `weekdays` (Monday is 0), until the first
    of the game's deadline hours on one of them that is at least `length` away."""

    length: timedelta
    weekdays: tuple[int, ...] | None = None


@dataclass(frozen=True)
class Wait:
    """What the game is waiting for. All of it is public.

    When `phase`, `timer` or `turn` changes, everybody gets an opening mail with a new deadline.
    """

    phase: str
    timer: str
    turn: int = 0
    over: bool = False  # nothing is left to wait for, so it ends now
    secret: bool = False  # an answer to public mail may be a secret order, and is not published
    awaited: frozenset[Seat] = frozenset()  # who may be reminded
    sudden: bool = False
    """Its deadline is the arrival of the mail that made this true. Unlike `over`, that leaves time
    for earlier mail to show up, and shuts out later orders even in a pause."""


@dataclass(frozen=True)
class Outcome:
    """Once there is one, the seed and the secrets are out, though a last wait may still run."""

    cancelled: bool = False
    points: Mapping[Seat, int] = field(default_factory=dict)  # for the league, once no wait is left


@dataclass(frozen=True)
class Status:
    """JSON for `pbm status`, beside the fields that every game has."""

    game: Mapping[str, Any] = field(default_factory=dict)
    players: Mapping[Seat, Mapping[str, Any]] = field(default_factory=dict)
    worded: "Status | None" = None  # for mail and pages, if players know the values by other words


class Ruleset(ABC, Generic[State, View]):
    """A game. The engine makes one instance, which holds nothing, for all games of these rules.

    `start`, `obey`, `expire`, `remove`, `revive`, `posted` and `handover` decide: they yield
    events and change nothing. Each is passed to `apply` as it is yielded, so the state is up to
    date on the next line. `apply` decides nothing and rolls no dice, so stored games replay
    unchanged.
    """

    title: ClassVar[str]
    version: ClassVar[int] = 1  # raise it when the same orders and dice would give other events
    players: range
    templates: ClassVar[Path]
    forms: Sequence[Form]
    settings: ClassVar[Sequence[Setting]] = ()
    player_settings: ClassVar[Sequence[Setting]] = ()  # keys of a [[players]] table
    referee: ClassVar[str | None] = None  # the key that names a human referee, if the game has one
    league: ClassVar[str | None] = None  # a person plays one game of a league at a time
    requires: ClassVar[tuple[str, ...]] = ()  # joining takes a finished game of one of these rules
    picks_character: bool = True  # False: characters are always drawn
    # A `gather` form that gets all the plain text of a mail, and not only the lines that fit its
    # patterns. A verdict with `talk` true says that the text may be talk instead. A refusal may
    # list `fixes`, each the lines of a plan that may have been meant; YES gives a lone one.
    prose_form: ClassVar[str] = ""
    openings_a_day: ClassVar[int] = 2  # the most in 24 hours, for the send limit
    letters_a_day: ClassVar[int] = 1  # the same, of letters to one seat that deadlines cause

    # Before the deal

    def review(self, settings: Settings, players: int) -> None:
        """Raise SettingError if the settings don't fit together, or don't fit this many players."""

    def characters(self, settings: Settings) -> Sequence[str]:
        """The characters that players claim, first come first served. The rest are drawn."""
        return ()

    def check_entry(self, settings: Settings, order: Order, names: Names) -> Verdict:
        """Check an order given at sign-up. `start` finds the accepted ones in `Entrant.orders`."""
        return accept(order.form, **order.args)

    @abstractmethod
    def paces(self, settings: Settings) -> Mapping[str, Pace]:
        """Each timer's pace. These `settings` follow the host's edits, for future deadlines."""

    @abstractmethod
    def calendar(self, settings: Settings) -> Sequence[Wait]:
        """The first few waits as they are likely to run, for the invitation and `pbm check`."""

    # Play

    @abstractmethod
    def new(self, setup: Setup) -> State:
        """The state before any event."""

    @abstractmethod
    def apply(self, state: State, event: Event) -> None:
        """Fold one event into the state, in place. Ignore those that only cause mail."""

    @abstractmethod
    def start(self, state: State, dice: Dice) -> Iterable[Event]:
        """Deal."""

    @abstractmethod
    def wait(self, state: State) -> Wait | None:
        """None when the game is finished."""

    @abstractmethod
    def view(self, state: State, seat: Seat | None) -> View:
        """All that `seat` may know; for None, all that is public. Templates get nothing else."""

    @abstractmethod
    def check(self, view: View, order: Order, names: Names) -> Verdict:
        """Judge an order by its sender's view: the only source of receipts. `names` finds seats."""

    @abstractmethod
    def obey(self, state: State, order: Order, dice: Dice) -> Iterable[Event]:
        """Carry out an order that `check` accepted."""

    @abstractmethod
    def expire(self, state: State, dice: Dice) -> Iterable[Event]:
        """End the wait, at its deadline or because it is `over`. The next wait must differ."""

    @abstractmethod
    def remove(self, state: State, seat: Seat, dice: Dice) -> Iterable[Event]:
        """A player walks out, or the host puts them out. Tell the table."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None while the game is undecided."""

    def posted(self, state: State, seat: Seat) -> Iterable[Event]:
        """A player's talk was published."""
        return ()

    def referee_posted(self, state: State, text: str) -> Iterable[Event]:
        """The referee's talk was published, without SAY, and its mail's orders have been obeyed."""
        return ()

    def interpret(
        self, view: View, text: str, names: Names, given: Mapping[str, Order], answers: str | Order
    ) -> Verdict | None:
        """What the words of a mail mean, apart from the orders `given` in it, by form. The
        mail `answers` an "opening", other mail to the "table", such mail of an "earlier" wait, the
        offer of an `Order` (with the arguments of its `whole` too), or else is "private".

        The `Order`s in the verdict's `give` are given as if typed, and an `Order` as its `offer`
        waits for YES, which gives all of its `whole` if it has one. Its note, unless empty, goes
        in the receipt. With `talk` true, a referee's post does not reach `referee_posted`. With
        `spent` true, the orders hold all the words, which are then not passed on as well. A
        verdict whose `once` is the same as this sender's last is dropped. `text` may be empty.

        Under rules that define this, a mail that leaves its sender awaited is told so.
        """
        return None

    def interpret_entry(
        self, seat: Seat, text: str, given: Mapping[str, Order], entered: Collection[str]
    ) -> Verdict | None:
        """As `interpret`, for a player's mail during sign-up. Earlier mail `entered` some forms."""
        return None

    def handover(self, state: State, seat: Seat) -> Iterable[Event]:
        """The letters that somebody who takes over this seat needs."""
        return ()

    def removed(self, state: State, seat: Seat) -> bool:
        """Whether the seat is publicly out of the game, and so may only read."""
        return False

    def check_talk(self, view: View, seat: Seat, public: bool) -> Verdict | None:
        """A refusal, if this seat may not now post (`public`) or whisper."""
        return None

    def vocabularies(self, view: View) -> Mapping[str, Names]:
        """The kinds of name, other than `seat`, that the patterns in `forms` use. Their words
        alone never pick out a seat: "the Warrior" is not Raelin the Kyrie Warrior."""
        return {}

    def status(self, state: State, names: Names, spoilers: bool) -> Status:
        return Status()

    def bot(self, state: State, seat: Seat, names: Names, random: Random) -> Sequence[str]:
        """The mails that a bot in this seat types now, using only what the seat may know. It is
        asked again whenever it may have more to say, so return none once it has acted."""
        return ()

    # For the built-in games. These are not on offer, and may change or go: see docs/stable.md.

    usual_table: ClassVar[int] = 4  # how many play a demo, as far as `players` allows

    def tailored(self, settings: Settings) -> "Ruleset[State, View]":
        """These rules for one game, if its settings change such as `forms` or `players`."""
        return self

    def terms(self) -> Any:
        """What rules.txt and orders.txt get as `terms`. All of it is public."""
        return None

    def balance(self, settings: Settings, players: int) -> Sequence[str]:
        """Lines for `pbm check`, on how fair a game of this size would be."""
        return ()

    def letters_due(self, state: State, seats: int) -> int:
        """The most letters that the end of this wait could send. Room is kept for them under a
        send limit, which players can feel, so the number must not depend on a secret role."""
        return -(-self.letters_a_day // max(self.openings_a_day, 1)) * seats

    def revive(self, state: State, seat: Seat, dice: Dice) -> Iterable[Event]:
        """The host undoes a wrong removal, while the game is undecided. Tell the table, in a
        notice. Yield nothing if there is none to undo, going by public facts alone: the host is
        then refused, as they always are under rules that leave this out."""
        return ()

    def talk_form(self, view: View, seat: Seat) -> str | None:
        """A `talk` form that takes this seat's posts, if the table is not to read them."""
        return None
