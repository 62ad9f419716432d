"""Seating: who may sit, who sits where, and what a newcomer is sent."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pbm.api import PUBLIC, REFEREE, SECRET, Seat, fact
from pbm.api._names import fold
from pbm.engine.context import Context
from pbm.engine.flow import deadlines, phases
from pbm.engine.game.options import Options
from pbm.engine.game.play import Cause, CauseKind
from pbm.engine.game.state import CHILD, Game, Holder
from pbm.engine.outgoing import bulletins, handover
from pbm.engine.outgoing.queueing import Recipient, queue, seated
from pbm.render import Page
from pbm.store import MailKind


def create(context: Context, id: str, options: Options, parent: Game | None = None) -> Game:
    context.store.games.add(id)
    game = context.game(id)
    root = parent.secret(f"{CHILD} {id}") if parent else secrets.token_hex(32)
    context.record(game, fact("created", SECRET, root=root, parent=parent and parent.id))
    context.record(game, fact("terms", SECRET, **options.dump()))
    context.record(game, fact("deadline", PUBLIC, deadline=options.starts.isoformat()))
    return game


def seat(
    context: Context,
    game: Game,
    addresses: Sequence[str],
    name: str,
    at: Seat | None = None,
    **rest: Any,
) -> Seat:
    """Put a person in a new seat, or `at` one in place of whoever has it."""
    at = at or f"s{game.seats_made + 1}"
    person = context.store.people.person(addresses)
    context.record(game, fact("seated", SECRET, seat=at, holder=vars(Holder(name, person, **rest))))
    handover.pass_queued(context, game, at, addresses[0])
    for address in addresses:
        context.store.followers.drop(address, game.id)
    context.store.people.seat(game.id, at, addresses, person, game.last_event)
    return at


def amend(context: Context, game: Game, seat: Seat, **changes: Any) -> None:
    holder = replace(game.holders[seat], **changes)
    if holder != game.holders[seat]:
        context.record(game, fact("seated", SECRET, seat=seat, holder=vars(holder)))


def unseat(context: Context, game: Game, seat: Seat) -> None:
    """What is already queued for them still goes, such as the reason."""
    context.record(game, fact("unseated", SECRET, seat=seat))
    context.store.people.unseat(game.id, seat)


def name_taken(game: Game, name: str, but: Seat | None = None) -> bool:
    """Whether a vote for `name` could mean another seat."""
    cast = game.cast
    taken = [
        each
        for seat, holder in game.holders.items()
        if seat != but
        for each in (holder.name, *holder.nicknames, cast[seat][1] or "")
    ]
    return fold(name) in map(fold, [*taken, "myself"])


def obstacle(context: Context, game: Game, address: str) -> str | None:
    """Why somebody whom the host has not listed may not join, as a block of receipts.txt."""
    if context.store.people.banned(address):
        return "banned"
    seats = context.store.people.seats_of(address)
    others = [context.game(id) for id, seat in seats.items() if seat != REFEREE]
    league = game.rules.league
    if league and any(g.rules.league == league and g.wait and not g.outcome for g in others):
        return "one_game_at_a_time"
    finished = {g.options.rules for g in others if g.outcome and not g.outcome.cancelled}
    if game.rules.requires and not finished.intersection(game.rules.requires):
        return "not_yet_eligible"
    return None


def prospectus(context: Context, game: Game, referee: bool = False) -> Page:
    """What an entrant needs to know, for the invitation and the answer to JOIN."""
    return context.write(
        game,
        "engine/prospectus.txt",
        about=context.write(
            game, "rules/signup.txt", settings=game.options.settings, referee=referee
        ),
        calendar=deadlines.schedule(game, game.deadlines.get(game.turn, game.options.starts)),
        entrants=bulletins.board(context, game),
        picks_character=bool(game.claimable),
        commitment=game.commitment,
    )


def invite(context: Context, game: Game, readers: Sequence[Recipient]) -> None:
    about, is_open = prospectus(context, game), game.options.registration == "open"
    for reader in readers:
        page = context.write(
            game,
            "engine/invitation.txt",
            reader=reader.seat,
            referee=reader.seat == REFEREE,
            prospectus=prospectus(context, game, referee=True) if reader.seat == REFEREE else about,
            open=is_open,
            veterans=bool(game.rules.requires),
            mailbox=context.config.address,
        )
        queue(context, game, MailKind.INVITATION, page, [reader])


def welcome(context: Context, game: Game, seat: Seat) -> None:
    """Send a new holder, or a corrected address, all that the seat needs."""
    if game.stage == "signup":
        invite(context, game, seated(context, game, seat))
    elif game.stage == "play":
        bulletins.opening(context, game, [], seated(context, game, seat))
        if seat != REFEREE:
            phases.advance(context, game, Cause(CauseKind.HANDOVER, seat=seat))
