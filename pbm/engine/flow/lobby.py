"""Games before the deal: who may sit, who sits where, and how sign-up ends."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from pbm.api import PUBLIC, REFEREE, SECRET, Dice, Entrant, Seat, SettingError, fact, notice
from pbm.api._names import fold
from pbm.engine.context import Context
from pbm.engine.flow import deadlines, phases
from pbm.engine.game.options import Options
from pbm.engine.game.play import Cause, CauseKind, with_characters
from pbm.engine.game.state import CHILDREN, Game, Holder
from pbm.engine.outgoing import bulletins, handover
from pbm.engine.outgoing.queueing import Recipient, queue, seated
from pbm.render import Page
from pbm.store import MailKind


def create(context: Context, id: str, options: Options, parent: Game | None = None) -> Game:
    context.store.games.add(id)
    game = context.game(id)
    root = parent.secret(f"{CHILDREN[:-1]} {id}") if parent else secrets.token_hex(32)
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


def prospectus(context: Context, game: Game) -> Page:
    """What an entrant needs to know, for the invitation and the answer to JOIN."""
    characters = game.rules.characters(game.options.settings)
    return context.write(
        game,
        "engine/prospectus.txt",
        about=context.write(game, "rules/signup.txt", settings=game.options.settings),
        calendar=deadlines.schedule(game, game.deadlines.get(game.turn, game.options.starts)),
        entrants=bulletins.board(context, game),
        picks_character=bool(characters) and game.rules.picks_character,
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
            prospectus=about,
            open=is_open,
            veterans=bool(game.rules.requires),
            mailbox=context.config.address,
        )
        queue(context, game, MailKind.INVITATION, page, [reader])


def catch_up(context: Context, game: Game, seat: Seat) -> None:
    """Send a new holder, or a corrected address, all that the seat needs."""
    if game.stage == "signup":
        invite(context, game, seated(context, game, seat))
    elif game.stage == "play":
        bulletins.opening(context, game, [], seated(context, game, seat))
        if seat != REFEREE:
            phases.advance(context, game, Cause(CauseKind.HANDOVER, seat=seat))


def close(context: Context, game: Game) -> None:
    """Sign-up is over: deal, split the crowd, or say that too few have come."""
    size, count = game.rules.players, len(game.seats)
    children = -(-count // size[-1])
    if count < size[0] or count // children < size[0]:
        event = notice("no_deal", count=count, least=size[0], most=size[-1], fault=None)
        bulletins.notify(context, game, event)
    elif fault := _unfit(game, -(-count // children)):
        bulletins.notify(context, game, notice("no_deal", fault=fault))
    elif children == 1:
        deal(context, game, game.deadline)
    else:
        _split(context, game, children)


def _unfit(game: Game, players: int) -> str | None:
    """Sign-up may have brought more players than the host's settings can serve."""
    characters = game.rules.characters(game.options.settings)
    try:
        game.rules.review(game.options.settings, players)
    except SettingError as fault:
        return f"{fault.key}: {fault}" if fault.key else str(fault)
    return "characters: there are fewer than players." if 0 < len(characters) < players else None


def deal(context: Context, game: Game, anchor: datetime | None) -> None:
    settings = game.options.settings
    entrants = [
        Entrant(seat, holder.character, False, holder.settings, holder.orders)
        for seat, holder in game.holders.items()
        if seat != REFEREE
    ]
    # A character who shares a player's name would make every vote for either a riddle.
    names = {fold(name) for h in game.holders.values() for name in (h.name, *h.nicknames)}
    characters = [name for name in game.rules.characters(settings) if fold(name) not in names]
    entrants = with_characters(entrants, characters, game.seed)
    dealt = {"entrants": [*map(vars, entrants)], "settings": settings, "characters": characters}
    context.record(game, fact("dealt", SECRET, version=game.rules.version, **dealt))
    phases.advance(context, game, Cause(CauseKind.START), anchor=anchor)


def _split(context: Context, game: Game, count: int) -> None:
    people, followers, closed = context.store.people, context.store.followers, game.deadline
    drawn = Dice(game.seed).sample(CHILDREN, game.seats, len(game.seats))
    ids = (f"{game.id}-{number}" for number in range(1, 10_000))
    free = (id for id in ids if not context.store.games.exists(id))
    children = [create(context, next(free), game.options, game) for _ in range(count)]
    choices = people.preferences(game.id)
    for number, child in enumerate(children):
        for day in sorted(game.holidays):
            context.record(child, fact("holiday", PUBLIC, date=day.isoformat()))
        if game.watched:
            context.record(child, fact("watched", PUBLIC))
        if game.story:
            context.record(child, fact("story_kept", SECRET, text=game.story))
        for spectator in followers.spectators(game.id):
            followers.save_spectator(child.id, spectator)
        for standby in followers.queue(game.id):
            followers.save_standby(child.id, standby)
        for seat, holder in game.holders.items():
            if seat == REFEREE or seat in drawn[number::count]:
                context.record(child, fact("seated", SECRET, seat=seat, holder=vars(holder)))
                addresses = people.addresses(game.id, seat)
                people.seat(child.id, seat, addresses, holder.person, child.last_event)
                if mine := choices.get(seat):
                    people.prefer(child.id, seat, delivery=mine.delivery, zone=mine.zone)
    rosters = [
        [child.id, [child.holders[seat].name for seat in child.seats], child.commitment]
        for child in children
    ]
    phases.turn(context, game, None)
    event = notice(
        "split", rosters=rosters, seed=game.seed, **{CHILDREN: [child.id for child in children]}
    )
    bulletins.notify(context, game, event)
    for child in children:
        deal(context, child, closed)
