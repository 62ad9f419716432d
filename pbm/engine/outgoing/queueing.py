"""Queueing mail, and the kinds of mail that there are."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pbm.api import Seat
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.render import Page


@dataclass(frozen=True)
class Kind:
    rank: int  # lower leaves first
    public: bool
    calendar: bool = False


KINDS = {
    "invitation": Kind(0, True, calendar=True),
    "rescheduling": Kind(0, True, calendar=True),
    "notice": Kind(0, True),
    "opening": Kind(0, True),
    "token": Kind(1, False),
    "letter": Kind(1, False),
    "alert": Kind(1, False),
    "digest": Kind(2, True),
    "reminder": Kind(2, False),
    "welcome": Kind(3, False, calendar=True),
    "receipt": Kind(3, False),
    "whisper": Kind(3, False),
    "talk": Kind(4, True),
}


@dataclass(frozen=True)
class Recipient:
    address: str
    seat: Seat | None = None


def seated(context: Context, game: Game, seat: Seat) -> list[Recipient]:
    """The seat's registered address; nobody, if that has been forgotten."""
    return [
        Recipient(address, seat) for address in context.store.people.addresses(game.id, seat)[:1]
    ]


def everybody(context: Context, game: Game) -> list[Recipient]:
    """Every seat, and the hosts who only watch."""
    readers = context.store.people.preferences(game.id)
    watching = [host for host in context.config.hosts if context.seat_of(host, game) is None]
    return [
        *(Recipient(readers[seat].address, seat) for seat in game.holders if seat in readers),
        *(Recipient(host.addresses[0]) for host in watching),
    ]


def queue(
    context: Context,
    game: Game | None,
    kind: str,
    page: Page,
    recipients: Sequence[Recipient],
    *,
    date: datetime | None = None,
    reply_to: str | None = None,
    meaning: dict[str, Any] | None = None,
    charge: int | None = None,
) -> None:
    """One copy each, with a key of its own. `meaning` says what an answer to it would be."""
    if not recipients:
        return
    context.store.outbox.add(
        {"subject": page.subject, "blocks": page.blocks},
        [(to.address, to.seat) for to in recipients],
        kind=kind,
        rank=KINDS[kind].rank,
        date=date or context.now,
        game=game and game.id,
        turn=game.turn if game and kind != "token" else None,
        reply_to=reply_to,
        meaning=meaning and json.dumps(meaning),
        charge=charge,
    )
