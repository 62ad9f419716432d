"""A heist as it stands, and what it allows each player."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final

from pbm.api import REFEREE, Seat, Settings

# The stages of a heist, which are also its timers.
ELECTION: Final = "election"
PLAN: Final = "plan"
HOLD: Final = "hold"  # the dice wait for Mischief, a great idea or narration
RULING: Final = "ruling"
STAGES: Final = (ELECTION, PLAN, HOLD, RULING)

HEAD, ARM, LEGS, TRENCHCOAT = TYPES = ("Head", "Arm", "Legs", "Trenchcoat")
SHEET = ("species", "backstory", "ambition", "items", "skills")
ACTIONS_A_CAPER = 3
TOP_LEVEL = 3
FEWEST = 3  # a Head Action takes three players
SILENCES = 3  # missed plans in a row, or missed rulings, that end the heist
LAPSES = 2  # missed holds in a row, after which the dice stop waiting for narration


@dataclass(frozen=True)
class Action:
    type: str
    level: int
    name: str
    about: str = ""  # the templates describe the four that the team starts with


PATIENCE = Action(TRENCHCOAT, 1, "Patience")
STARTING = (
    Action(HEAD, 1, "Human Dialog"),
    Action(ARM, 1, "I Have Thumbs"),
    Action(LEGS, 1, "Normal Walk"),
    PATIENCE,
)


@dataclass
class Step:
    """One of a Caper's three Actions."""

    action: Action
    tests: list[Seat]  # who takes each test; none for a Trenchcoat Action, which is everybody's
    note: str = ""
    filler: bool = False  # Patience that the Leader did not plan
    passed: bool | None = None


@dataclass
class Caper:
    number: int
    goal: str = ""
    steps: list[Step] = field(default_factory=list)
    brisk: bool = True
    """False if release 1.0.0 took the plan. Such a Caper must replay as it was played: the dice
    wait for anybody with a choice, Patience counts as rolling, and a takeover needs a hold."""
    stock_prize: bool = False  # or else an unnamed prize is called after the Goal, as in 1.0.0
    no_prize: bool = False  # the heist ends with it; older records teach an Action all the same
    described_prize: bool = False  # or else all stock prizes have one description
    needed: str = ""  # `tests_needed`, for the news of each roll; an older plan's rolls lack it
    present: set[Seat] = field(default_factory=set)  # have written since this Caper opened
    passing: set[Seat] = field(default_factory=set)  # have passed for all of it
    stood_down: set[Seat] = field(default_factory=set)  # have passed the lead, rather than plan
    readied: dict[Seat, Mapping[str, Any]] = field(default_factory=dict)  # Mischief before a plan
    challengers: set[Seat] = field(default_factory=set)  # had not rolled when an Action failed
    rolled: set[Seat] = field(default_factory=set)
    meddled: set[Seat] = field(default_factory=set)  # have used this Caper's Mischief
    effects_owed: list[Seat] = field(default_factory=list)  # by the game master, in narration
    met: bool | None = None
    prize: Action | None = None
    posts: list[str] = field(default_factory=list)  # the game master's, to the table
    story: list[tuple[str, Mapping[str, Any]]] = field(default_factory=list)  # its news

    @property
    def left(self) -> list[Step]:
        return [step for step in self.steps if step.passed is None]

    @property
    def most_passed(self) -> bool:
        return 2 * sum(bool(step.passed) for step in self.steps) > len(self.steps)

    @property
    def prize_level(self) -> int:
        lowest = min(step.action.level for step in self.steps if not step.filler)
        return min(lowest + 1, TOP_LEVEL)


@dataclass
class Hold:
    """What may happen, and has, while the dice wait."""

    takeover: bool = False  # an Action has just failed, and nobody has had a great idea yet
    new_goal: bool = False  # somebody has, and may still change the Goal
    goal_changed: bool = False
    narration: bool = False
    answered: set[Seat] = field(default_factory=set)


@dataclass
class Heist:
    settings: Settings
    crew: list[Seat]  # those still in the coat, in the order that the lead passes
    critters: dict[Seat, dict[str, Any]]
    target: str = ""
    stage: str = ELECTION
    turn: int = 0
    votes: dict[Seat, Seat] = field(default_factory=dict)
    leader: Seat | None = None
    actions: list[Action] = field(default_factory=lambda: list(STARTING))
    capers: list[Caper] = field(default_factory=lambda: [Caper(1)])
    hold: Hold = field(default_factory=Hold)
    extra_dice: int = 0  # won by Mischief, for the next Action
    free_mischief: list[Seat] = field(default_factory=list)  # a seat once for each that it holds
    watching: set[Seat] = field(default_factory=set)  # have asked the dice to wait in every Caper
    lapses: dict[Seat, int] = field(default_factory=dict)
    missed_plans: int = 0
    missed_rulings: int = 0
    called: str | None = None  # the result that the game master has just sent
    result: str | None = None  # won, lost or undecided

    @property
    def caper(self) -> Caper:
        return self.capers[-1]

    @property
    def fresh_prize(self) -> Action | None:
        """The Action just learned, which may be named afresh until a plan could have used it."""
        return None if self.caper.steps or len(self.capers) == 1 else self.capers[-2].prize

    def after(self, seat: Seat) -> Seat:
        """To whom the lead passes from this player."""
        return self.crew[(self.crew.index(seat) + 1) % len(self.crew)]

    def may_hand_over(self, seat: Seat) -> bool:
        """Once a Caper, or the lead could go round for ever."""
        return self.stage == PLAN and seat in self.awaited and seat not in self.caper.stood_down

    def is_spare(self, seat: Seat) -> bool:
        """Whether the plan gives this player no test, Patience aside."""
        return not any(
            seat in (step.tests or self.crew)
            for step in self.caper.steps
            if step.action != PATIENCE
        )

    def has_own_mischief(self, seat: Seat) -> bool:
        return self.is_spare(seat) and seat not in self.caper.meddled

    def may_meddle(self, seat: Seat) -> bool:
        if seat not in self.crew or not self.caper.steps or self.caper.met is not None:
            return False
        return self.has_own_mischief(seat) or seat in self.free_mischief

    def may_take_over(self, seat: Seat) -> bool:
        caper = self.caper
        if seat not in self.crew or seat == self.leader:
            return False
        if caper.brisk:
            return seat in caper.challengers and caper.met is None
        return self.hold.takeover and seat not in caper.rolled

    def may_change_goal(self, seat: Seat) -> bool:
        return self.hold.new_goal and seat == self.leader and self.caper.met is None

    def is_away(self, seat: Seat) -> bool:
        """Whether the dice roll on without waiting for this person's choices."""
        caper = self.caper
        if seat == REFEREE or not caper.brisk:
            return self.lapses.get(seat, 0) >= LAPSES
        return seat in caper.passing or seat not in caper.present | self.watching

    @property
    def awaited(self) -> list[Seat]:
        """Whose move it is. Once it is nobody's, the wait is over."""
        caper = self.caper
        if self.called or self.result:
            return []
        if self.stage == ELECTION:
            votes = list(self.votes.values())
            settled = any(2 * votes.count(seat) > len(self.crew) for seat in votes)
            return [] if settled else [seat for seat in self.crew if seat not in self.votes]
        if self.stage == PLAN:
            planning = not caper.steps and self.leader not in self.hold.answered
            return [seat for seat in self.crew if seat == self.leader and planning]
        if self.stage == RULING:
            return [REFEREE] if caper.met is None and not self.hold.goal_changed else []
        choices = (self.may_meddle, self.may_take_over, self.may_change_goal)
        seats = [seat for seat in self.crew if any(may(seat) for may in choices)]
        seats += [REFEREE] * self.hold.narration
        return [seat for seat in seats if seat not in self.hold.answered and not self.is_away(seat)]
