"""Runs a ruleset, with no mail, store or clock. Live games and `pbm verify` both go through it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from pbm.api import Dice, Entrant, Event, Order, Ruleset, Setting, Settings, Setup
from pbm.api._dice import Draw


class CauseKind(StrEnum):
    START = "start"
    ORDER = "order"
    EXPIRE = "expire"
    REMOVE = "remove"
    REVIVE = "revive"
    POSTED = "posted"
    REFEREE_POSTED = "referee_posted"
    HANDOVER = "handover"


@dataclass(frozen=True)
class Cause:
    """Why the rules were asked. A game's record holds every one, so that it can be replayed."""

    kind: CauseKind
    form: str = ""
    seat: str = ""
    args: Mapping[str, Any] | None = None

    @classmethod
    def of(cls, order: Order) -> Self:
        return cls(CauseKind.ORDER, order.form, order.seat, as_stored(order.args))

    @classmethod
    def load(cls, stored: Any) -> Self:
        return cls(**stored | {"kind": CauseKind(stored["kind"])})

    def dump(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value not in ("", None)}


@dataclass(frozen=True)
class Decision:
    cause: Cause
    draws: list[Draw]
    events: list[Event]


def as_stored(data: Any) -> Any:
    """`data` as it will come back from the store, so that live play and replay agree."""
    return json.loads(json.dumps(data))


def with_defaults(stored: Settings, declared: Sequence[Setting]) -> Settings:
    """A game that was stored before a setting was added gets that setting's default."""
    values = dict(stored)
    for each in declared:
        if each.key not in values:
            default = (
                each.default.read_text("utf-8") if each.file and each.default else each.default
            )
            values[each.key] = None if default is None else as_stored(each.read(default))
    return values


class Play:
    def __init__(
        self, rules: Ruleset[Any, Any], seed: str, entrants: Sequence[Entrant], settings: Settings
    ) -> None:
        self.rules = rules
        self.dice = Dice(seed)
        entrants = [
            replace(each, settings=with_defaults(each.settings, rules.player_settings))
            for each in entrants
        ]
        self.setup = Setup(tuple(entrants), with_defaults(settings, rules.settings))
        self.state = rules.new(self.setup)

    def step(self, cause: Cause) -> Decision:
        """Ask the rules what happens, and apply it."""
        events = []
        for decided in self._decide(cause):
            stored = json.dumps(decided.data)
            # The state gets a copy of its own, so that nothing it does can rewrite the event.
            self.rules.apply(self.state, replace(decided, data=json.loads(stored)))
            events.append(replace(decided, data=json.loads(stored)))
        return Decision(cause, self.dice._take_draws(), events)

    def relay(self, order: Order) -> list[Event]:
        """The letters of a `talk` order, which leaves no mark on the game."""
        return list(self.rules.obey(self.state, order, Dice("")))

    def _decide(self, cause: Cause) -> Iterable[Event]:
        rules, state = self.rules, self.state
        match cause.kind:
            case CauseKind.START:
                return rules.start(state, self.dice)
            case CauseKind.ORDER:
                order = Order(cause.form, cause.seat, as_stored(cause.args))
                return rules.obey(state, order, self.dice)
            case CauseKind.EXPIRE:
                return rules.expire(state, self.dice)
            case CauseKind.REMOVE:
                return rules.remove(state, cause.seat, self.dice)
            case CauseKind.REVIVE:
                return rules.revive(state, cause.seat, self.dice)
            case CauseKind.POSTED:
                return rules.posted(state, cause.seat)
            case CauseKind.REFEREE_POSTED:
                return rules.referee_posted(state, as_stored(cause.args)["text"])
            case CauseKind.HANDOVER:
                return rules.handover(state, cause.seat)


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
