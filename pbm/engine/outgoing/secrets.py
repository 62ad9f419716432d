"""A game's secrets in words, for a host who holds no seat in it."""

from collections.abc import Sequence
from typing import Any

from pbm.api import SECRET, Seat, fact
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.render import Page
from pbm.store import Received


def note_look(context: Context, game: Game, address: str) -> None:
    """A host who has seen a deal's secrets can take no seat in it."""
    if game.play and (host := context.host(address)):
        person = context.store.people.remember(host.addresses)
        if person not in game.knowing:
            context.record(game, fact("looked", SECRET, person=person))


def roles(context: Context, game: Game) -> Page:
    """What `pbm status --spoilers` shows of the rules' own state."""
    status = game.worded_status(spoilers=True)
    seats = {seat: status.players.get(seat, {}) for seat in game.seats}
    keys = [*dict.fromkeys(key for own in seats.values() for key in own if in_words(own[key]))]
    return context.write(
        game,
        "engine/secrets.txt",
        "roles",
        keys=keys,
        rows={seat: [in_words(own.get(key)) for key in keys] for seat, own in seats.items()},
        facts=[(key, in_words(value)) for key, value in status.game.items() if value],
    )


def in_words(value: Any) -> str:
    """A value from a ruleset's status."""
    if isinstance(value, dict):
        return ", ".join(f"{key} → {in_words(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(in_words, value))
    return "" if value is None else str(value)


def mail_of(context: Context, game: Game, seat: Seat) -> list[Received]:
    """The seat's, and any from its addresses that reached no game."""
    addresses = context.store.people.addresses(game.id, seat)
    found = context.store.received.about(game.id)
    return [each for each in found if each.seat == seat or each.sender in addresses]


def explained(
    context: Context, game: Game, found: Sequence[Received], hidden: bool, named: bool
) -> Page:
    """When each mail arrived, what was read in it, and which rule applied."""
    mails = [
        vars(each)
        | {
            "clock": f"{game.calendar.local(each.arrived):%a %d %b %H:%M:%S %Z}",
            "notes": [(rule, Page("", blocks)) for rule, blocks in each.detail.notes],
            "question": (asked := each.detail.question) and Page("", asked),
            "seat": each.seat if each.seat in game.holders else None,
        }
        for each in found
    ]
    return context.write(game, "engine/explain.txt", mails=mails, hidden=hidden, named=named)


def lately(context: Context, game: Game, mails: Sequence[Received], last_event: int) -> Page:
    """What the players typed in private, and the results that the rules sent them."""
    typed = [
        (each.seat, each.arrived, each.detail.typed)
        for each in mails
        if each.detail.typed and not each.published and each.detail.secret
    ]
    results = []
    for entry in context.store.events.after(game.id, last_event):
        if (event := entry.event).telling == "token":
            name, data = f"rules/letters/{event.type}.txt", {"reader": event.audience, **event.data}
            results.append((event.audience, context.write(game, name, **data)))
    return context.write(game, "engine/secrets.txt", "lately", typed=typed, results=results)
