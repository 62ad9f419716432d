"""What a role is, and what its power can see and change while a Night is resolved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pbm.api import Dice, Names, Seat
from pbm.rules.curse.cave import Cave
from pbm.rules.hidden import night
from pbm.rules.hidden.night import Answer as Answer
from pbm.rules.hidden.night import Step


@dataclass
class Night(night.Night):
    cave: Cave
    dice: Dice
    uses: dict[Seat, list[Seat]]  # whom each power names
    shielded: set[Seat] = field(default_factory=set)
    braced: set[Seat] = field(default_factory=set)  # an attack on them fails
    victims: list[Seat] = field(default_factory=list)


@dataclass(frozen=True)
class Role:
    """Its words are in templates/curse/roles/, in a file named after it."""

    name: str
    puppet: bool = False
    partner: str | None = None  # the role that it is dealt with, knows, and falls with
    order: Literal["vision", "power", "pair"] | None = None  # None: it works unasked
    step: Step = Step.LEARN
    only_night: int | None = None
    act: Callable[[Night, Seat], Answer | None] | None = None
    """Use the power. None means that it failed."""
    forgery: str | None = None
    """The order that forges its result, with a slot for each key of the answer. A role with no
    forgery gets no result, since that mail would prove the role."""
    vocabularies: Mapping[str, Names] = field(default_factory=dict)  # for the forgery's own slots
