"""Runs a ruleset, with no mail, store or clock. Live games and `pbm verify` both go through it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pbm.api import Dice, Entrant, Event, Order, Ruleset, Settings, Setup
from pbm.api._dice import Draw

Cause = Mapping[str, Any]
"""Why the rules were asked: {"kind": "start" | "expire"}, {"kind": "remove" | "posted" |
"handover", "seat": ...} or {"kind": "order", "form": ..., "seat": ..., "args": ...}."""


@dataclass(frozen=True)
class Step:
    cause: Cause
    draws: list[Draw]
    events: list[Event]


def cause_of(order: Order) -> Cause:
    return {"kind": "order", "form": order.form, "seat": order.seat, "args": order.args}


def as_stored(data: Any) -> Any:
    """`data` as it will come back from the store, so that live play and replay agree."""
    return json.loads(json.dumps(data))


class Play:
    def __init__(
        self, rules: Ruleset[Any, Any], seed: str, entrants: Sequence[Entrant], settings: Settings
    ) -> None:
        self.rules = rules
        self.dice = Dice(seed)
        self.setup = Setup(tuple(entrants), settings)
        self.state = rules.new(self.setup)

    def step(self, cause: Cause) -> Step:
        """Ask the rules what happens, and apply it."""
        cause = as_stored(cause)
        events = []
        for decided in self._decide(cause):
            stored = json.dumps(decided.data)
            # The state gets a copy of its own, so that nothing it does can rewrite the event.
            self.rules.apply(self.state, replace(decided, data=json.loads(stored)))
            events.append(replace(decided, data=json.loads(stored)))
        return Step(cause, self.dice._take_draws(), events)

    def relay(self, order: Order) -> list[Event]:
        """The letters of a `talk` order, which leaves no mark on the game."""
        return list(self.rules.obey(self.state, order, Dice("")))

    def _decide(self, cause: Cause) -> Iterable[Event]:
        rules, state = self.rules, self.state
        match cause["kind"]:
            case "start":
                return rules.start(state, self.dice)
            case "order":
                order = Order(cause["form"], cause["seat"], as_stored(cause["args"]))
                return rules.obey(state, order, self.dice)
            case "expire":
                return rules.expire(state, self.dice)
            case "remove":
                return rules.remove(state, cause["seat"], self.dice)
            case "posted":
                return rules.posted(state, cause["seat"])
            case "handover":
                return rules.handover(state, cause["seat"])
        raise ValueError(f"unknown cause {cause['kind']!r}")


def with_characters(
    entrants: Sequence[Entrant], characters: Sequence[str], seed: str
) -> list[Entrant]:
    """Draw a character for each entrant who has none."""
    dice = Dice(seed)
    free = [name for name in characters if all(name != other.character for other in entrants)]
    dealt = []
    for entrant in entrants:
        if entrant.character is None and free:
            drawn = free.pop(dice.roll(f"character of {entrant.seat}", len(free)) - 1)
            entrant = replace(entrant, character=drawn, drawn=True)
        dealt.append(entrant)
    return dealt
