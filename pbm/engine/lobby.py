"""Games before the deal: who may sit, who sits where, and how sign-up ends."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from pbm.api import PUBLIC, REFEREE, SECRET, Dice, Entrant, Seat, SettingError, fact, notice
from pbm.api._names import fold
from pbm.engine import bulletins, deadlines, phases
from pbm.engine.desk import Desk
from pbm.engine.game import Game, Holder
from pbm.engine.outbox import Recipient, queue, seated
from pbm.engine.play import with_characters
from pbm.engine.terms import Terms
from pbm.render import Page


def create(desk: Desk, id: str, terms: Terms, parent: Game | None = None) -> Game:
    desk.store.games.add(id)
    game = desk.game(id)
    root = parent.secret(f"cave {id}") if parent else secrets.token_hex(32)
    desk.record(game, fact("created", SECRET, root=root, parent=parent and parent.id))
    desk.record(game, fact("terms", SECRET, **terms.dump()))
    desk.record(game, fact("deadline", PUBLIC, deadline=terms.starts.isoformat()))
    return game


def seat(
    desk: Desk, game: Game, addresses: Sequence[str], name: str, at: Seat | None = None, **rest: Any
) -> Seat:
    """Put a person in a new seat, or `at` one in place of whoever has it."""
    at = at or f"s{game.seats_made + 1}"
    person = desk.store.people.person(addresses)
    desk.record(game, fact("seated", SECRET, seat=at, holder=vars(Holder(name, person, **rest))))
    desk.store.outbox.withdraw(game.id, at)
    desk.store.people.seat(game.id, at, addresses, person, game.last_event)
    return at


def amend(desk: Desk, game: Game, seat: Seat, **changes: Any) -> None:
    holder = replace(game.holders[seat], **changes)
    if holder != game.holders[seat]:
        desk.record(game, fact("seated", SECRET, seat=seat, holder=vars(holder)))


def unseat(desk: Desk, game: Game, seat: Seat) -> None:
    desk.record(game, fact("unseated", SECRET, seat=seat))
    desk.store.outbox.withdraw(game.id, seat)
    desk.store.people.unseat(game.id, seat)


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


def obstacle(desk: Desk, game: Game, address: str) -> str | None:
    """Why somebody whom the host has not listed may not join, as a block of receipts.txt."""
    if desk.store.people.banned(address):
        return "banned"
    seats = desk.store.people.seats_of(address)
    others = [desk.game(id) for id, seat in seats.items() if seat != REFEREE]
    league = game.rules.league
    if league and any(g.rules.league == league and g.wait and not g.outcome for g in others):
        return "one_game_at_a_time"
    finished = {g.terms.rules for g in others if g.outcome and not g.outcome.cancelled}
    if game.rules.requires and not finished.intersection(game.rules.requires):
        return "not_yet_eligible"
    return None


def prospectus(desk: Desk, game: Game) -> Page:
    """What an entrant needs to know, for the invitation and the answer to JOIN."""
    characters = game.rules.characters(game.terms.settings)
    return desk.write(
        game,
        "engine/prospectus.txt",
        about=desk.write(game, "rules/signup.txt", settings=game.terms.settings),
        calendar=deadlines.schedule(game, game.deadlines.get(game.turn, game.terms.starts)),
        entrants=bulletins.board(desk, game),
        picks_character=bool(characters) and game.rules.picks_character,
        commitment=game.commitment,
    )


def invite(desk: Desk, game: Game, readers: Sequence[Recipient]) -> None:
    about, is_open = prospectus(desk, game), game.terms.registration == "open"
    for reader in readers:
        page = desk.write(
            game,
            "engine/invitation.txt",
            reader=reader.seat,
            referee=reader.seat == REFEREE,
            prospectus=about,
            open=is_open,
            veterans=bool(game.rules.requires),
            mailbox=desk.config.address,
        )
        queue(desk, game, "invitation", page, [reader])


def catch_up(desk: Desk, game: Game, seat: Seat) -> None:
    """Send a new holder, or a corrected address, all that the seat needs."""
    if game.stage == "signup":
        invite(desk, game, seated(desk, game, seat))
    elif game.stage == "play":
        bulletins.opening(desk, game, [], seated(desk, game, seat))
        if seat != REFEREE:
            phases.advance(desk, game, {"kind": "handover", "seat": seat})


def close(desk: Desk, game: Game) -> None:
    """Sign-up is over: deal, split the crowd, or say that too few have come."""
    size, count = game.rules.players, len(game.seats)
    caves = -(-count // size[-1])
    if count < size[0] or count // caves < size[0]:
        event = notice("no_deal", count=count, least=size[0], most=size[-1], fault=None)
        bulletins.announce(desk, game, [desk.record(game, event)])
    elif fault := _unfit(game, -(-count // caves)):
        bulletins.announce(desk, game, [desk.record(game, notice("no_deal", fault=fault))])
    elif caves == 1:
        deal(desk, game, game.deadline)
    else:
        _split(desk, game, caves)


def _unfit(game: Game, players: int) -> str | None:
    """Sign-up may have brought more players than the host's settings can serve."""
    characters = game.rules.characters(game.terms.settings)
    try:
        game.rules.review(game.terms.settings, players)
    except SettingError as fault:
        return f"{fault.key}: {fault}" if fault.key else str(fault)
    return "characters: there are fewer than players." if 0 < len(characters) < players else None


def deal(desk: Desk, game: Game, anchor: datetime | None) -> None:
    settings = game.terms.settings
    entrants = [
        Entrant(seat, holder.character, False, holder.settings, holder.orders)
        for seat, holder in game.holders.items()
        if seat != REFEREE
    ]
    # A character who shares a player's name would make every vote for either a riddle.
    names = {fold(name) for h in game.holders.values() for name in (h.name, *h.nicknames)}
    characters = [name for name in game.rules.characters(settings) if fold(name) not in names]
    entrants = with_characters(entrants, characters, game.seed)
    terms = {"entrants": [*map(vars, entrants)], "settings": settings, "characters": characters}
    desk.record(game, fact("dealt", SECRET, version=game.rules.version, **terms))
    phases.advance(desk, game, {"kind": "start"}, anchor=anchor)


def _split(desk: Desk, game: Game, count: int) -> None:
    people, closed = desk.store.people, game.deadline
    drawn = Dice(game.seed).sample("caves", game.seats, len(game.seats))
    ids = (f"{game.id}-{number}" for number in range(1, 10_000))
    free = (id for id in ids if not desk.store.games.exists(id))
    caves = [create(desk, next(free), game.terms, game) for _ in range(count)]
    choices = people.preferences(game.id)
    for number, cave in enumerate(caves):
        for day in sorted(game.holidays):
            desk.record(cave, fact("holiday", PUBLIC, date=day.isoformat()))
        for seat, holder in game.holders.items():
            if seat == REFEREE or seat in drawn[number::count]:
                desk.record(cave, fact("seated", SECRET, seat=seat, holder=vars(holder)))
                addresses = people.addresses(game.id, seat)
                people.seat(cave.id, seat, addresses, holder.person, cave.last_event)
                if mine := choices.get(seat):
                    people.prefer(cave.id, seat, delivery=mine.delivery, zone=mine.zone)
    rosters = [
        [cave.id, [cave.holders[seat].name for seat in cave.seats], cave.commitment]
        for cave in caves
    ]
    phases.turn(desk, game, None)
    event = notice("split", caves=[cave.id for cave in caves], rosters=rosters, seed=game.seed)
    bulletins.announce(desk, game, [desk.record(game, event)])
    for cave in caves:
        deal(desk, cave, closed)
