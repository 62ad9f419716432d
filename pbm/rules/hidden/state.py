"""What every game of hidden roles keeps, and how the events that they share change it."""

from dataclasses import dataclass, field
from typing import Any

from pbm.api import Event, Seat

Entry = dict[str, Any]
"""A piece of an event's data, or all of it."""


@dataclass(kw_only=True)
class HiddenGame:
    roles: dict[Seat, str] = field(default_factory=dict)
    votes: dict[Seat, Seat] = field(default_factory=dict)  # by Day
    forgeries: dict[Seat, list[Entry]] = field(default_factory=dict)  # due at the next dawn
    results: dict[Seat, list[Entry]] = field(default_factory=dict)  # all that were sent
    decided: bool = False
    winner: str | None = None
    revealed: bool = False
    story: list[Entry] = field(default_factory=list)
    """The events that the reveal tells, each with its `type` and the `phase` that it fell in."""


def apply_shared(game: HiddenGame, event: Event) -> None:
    data = event.data
    match event.type:
        case "dealt":
            game.roles = data["roles"]
        case "voted":
            game.votes[data["voter"]] = data["target"]
        case "voided":
            del game.votes[data["voter"]]
        case "forged" if data["kind"] == "result":
            game.forgeries.setdefault(data["seat"], []).append(data["message"])
        case "told":
            game.results.setdefault(data["seat"], []).extend(data["results"])
            game.forgeries.pop(data["seat"], None)
        case "decided":
            game.decided, game.winner = True, data["winner"]
        case "revived":  # in a pause, a removal that decided the game may not have ended it yet
            game.decided, game.winner = False, None
        case "revealed":
            game.revealed = True
