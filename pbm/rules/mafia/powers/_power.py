"""What a power is, and what it can see and change while a Night is resolved."""

from collections import Counter
from collections.abc import Callable, Container
from dataclasses import dataclass, field

from pbm.api import Seat
from pbm.rules.hidden import night
from pbm.rules.hidden.night import Answer, Step


@dataclass
class Night(night.Night):
    look_guilty: Container[Seat]
    attacks: Counter[Seat] = field(default_factory=Counter)
    guards: Counter[Seat] = field(default_factory=Counter)  # each stops one attack
    jailed: set[Seat] = field(default_factory=set)  # no attack reaches them


@dataclass(frozen=True)
class Power:
    name: str  # in capitals, its order
    act: Callable[[Night, Seat, Seat], Answer] | None = None
    """Use it, given who does and on whom. A power with none works unasked."""
    step: Step = Step.LEARN
    on_self: bool = True
    forgery: str | None = None
    """What follows FORGE and its verb, with a slot for each key of the answer. A power with no
    forgery gets no result, since that mail would prove the role."""
    synonyms: tuple[str, ...] = ()  # other verbs for it, in plain sentences
