"""What happened, who may know it, and how they are told."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Literal

Seat = str
"""A place at the table. It outlives its player, and is never shown: templates turn it to a name."""

REFEREE: Final = "referee"
"""The seat of a human referee, or of the host in a game that scores one. It is not a player's."""

PUBLIC: Final = "public"
SECRET: Final = "secret"

Telling = Literal["silent", "news", "notice", "letter", "token", "card"]


@dataclass(frozen=True)
class Event:
    """One stored fact. `data` is JSON: a tuple comes back as a list, and keys are strings."""

    type: str
    audience: str  # PUBLIC, SECRET or one seat
    data: Mapping[str, Any]
    telling: Telling = "silent"
    version: int = 1


def fact(type: str, audience: str, /, **data: Any) -> Event:
    """An event that changes the state and causes no mail."""
    return Event(type, audience, data)


def news(type: str, /, **data: Any) -> Event:
    """A public event, told by block `type` of news.txt, and delivered as each reader's talk is."""
    return Event(type, PUBLIC, data, "news")


def notice(type: str, /, **data: Any) -> Event:
    """News that cannot wait: it reaches every reader at once, whatever their delivery."""
    return Event(type, PUBLIC, data, "notice")


def letter(type: str, seat: Seat, /, **data: Any) -> Event:
    """A private mail, from letters/`type`.txt. If a `talk` form is also named `type`, then an
    answer to the mail is that order."""
    return Event(type, seat, data, "letter")


def token(type: str, seat: Seat, /, **data: Any) -> Event:
    """A letter that may be passed on or forged. It belongs to no phase, carries no key, and its
    template sees nothing but `data`. Those of one step leave shuffled, under one date."""
    return Event(type, seat, data, "token")


def card(type: str, seat: Seat, /, **data: Any) -> Event:
    """A token that bears the date of the deal, whenever it is sent."""
    return Event(type, seat, data, "card")
