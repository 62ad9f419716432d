"""A Night's actions, in their natural order: first whatever nothing else can change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from pbm.api import Seat

Answer = dict[str, Any]


class Step(IntEnum):
    """The order that settles a loop. The first two block their targets."""

    BLOCK = 1
    JAIL = 2
    PROTECT = 3
    KILL = 4
    LEARN = 5


@dataclass(frozen=True, eq=False)
class Action:
    seat: Seat
    targets: Sequence[Seat]
    step: Step
    act: Callable[[], Answer | None]  # None means that it failed


@dataclass(kw_only=True)
class Night:
    actions: list[Action] = field(default_factory=list)
    """One that fails or is blocked is struck out, so that no later power sees it."""
    answers: dict[Action, Answer | None] = field(default_factory=dict)
    blocked: set[Seat] = field(default_factory=set)

    def visited_by(self, seat: Seat) -> list[Seat]:
        return [target for each in self.actions if each.seat == seat for target in each.targets]

    def visitors_of(self, target: Seat, but: Seat) -> list[Seat]:
        return [each.seat for each in self.actions if target in each.targets and each.seat != but]

    def resolve(self) -> None:
        self.block()
        for step in (Step.PROTECT, Step.KILL, Step.LEARN):
            self.play(step)

    def block(self) -> None:
        while waiting := [a for a in self.actions if a.step <= Step.JAIL and a not in self.answers]:
            threatened = {target for action in waiting for target in action.targets}
            free = [action for action in waiting if action.seat not in threatened]
            # With none free, all that are left stand in loops.
            first = min(action.step for action in waiting)
            acting = free or [action for action in waiting if action.step == first]
            self.blocked.update(target for action in acting for target in action.targets)
            self._carry_out(acting)

    def play(self, step: Step) -> None:
        self._carry_out([action for action in self.actions if action.step == step])

    def _carry_out(self, acting: Sequence[Action]) -> None:
        self.answers |= {action: action.act() for action in acting}
        self.answers |= {action: None for action in self.actions if action.seat in self.blocked}
        self.actions = [a for a in self.actions if self.answers.get(a, {}) is not None]
