"""Putting mail in the outbox."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pbm.api import Seat
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.render import Page
from pbm.store import MailKind
from pbm.store.kinds import Meaning, dump_meaning


@dataclass(frozen=True)
class Recipient:
    address: str
    seat: Seat | None = None


def seated(context: Context, game: Game, seat: Seat) -> list[Recipient]:
    """The seat's registered address; nobody, if that has been forgotten."""
    return [
        Recipient(address, seat) for address in context.store.people.addresses(game.id, seat)[:1]
    ]


def hosts(context: Context) -> list[Recipient]:
    return [Recipient(host.addresses[0]) for host in context.config.hosts]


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
    kind: MailKind,
    page: Page,
    recipients: Sequence[Recipient],
    *,
    date: datetime | None = None,
    reply_to: str | None = None,
    meaning: Meaning | None = None,
    charge: int | None = None,
) -> None:
    """One copy each, with a key of its own. `meaning` says what an answer to it would be."""
    if not recipients:
        return
    context.store.outbox.add(
        {"subject": page.subject, "blocks": page.blocks},
        [(to.address, to.seat) for to in recipients],
        kind=kind,
        rank=kind.rank,
        date=date or context.now,
        game=game and game.id,
        turn=game.turn if game and kind is not MailKind.TOKEN else None,
        reply_to=reply_to,
        meaning=dump_meaning(meaning),
        charge=charge,
    )
