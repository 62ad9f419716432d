"""The end of the secrets, and what `pbm status` shows before and after it."""

from collections.abc import Mapping
from typing import Any

from pbm.api import Event, Seat, Status, news
from pbm.rules.hidden.state import HiddenGame


def reveal(game: HiddenGame, **more: Any) -> Event:
    return news("revealed", winner=game.winner, roles=game.roles, **more)


def status(
    game: HiddenGame,
    states: Mapping[Seat, str],
    votes: Mapping[str, str],
    spoilers: bool,
    known: Mapping[Seat, str],
) -> Status:
    """`votes` is by name, and `known` is what the table has been told of roles so far."""
    roles = game.roles if spoilers or game.revealed else known
    return Status(
        {"winner": game.winner if game.revealed else None, "votes": votes},
        {seat: {"state": now, "role": roles.get(seat)} for seat, now in states.items()},
    )
