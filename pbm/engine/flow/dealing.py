"""The end of sign-up: the deal, or the split of a crowd into tables."""

from datetime import datetime
from math import ceil

from pbm.api import PUBLIC, REFEREE, SECRET, Dice, Entrant, SettingError, fact, notice
from pbm.api._names import fold
from pbm.engine.context import Context
from pbm.engine.flow import lobby, phases
from pbm.engine.game.play import Cause, CauseKind, with_characters
from pbm.engine.game.state import CHILDREN, Game
from pbm.engine.outgoing import bulletins


def close_signup(context: Context, game: Game) -> None:
    """Sign-up is over: deal, split the crowd, or say that too few have come."""
    size, count = game.rules.players, len(game.seats)
    tables = ceil(count / size[-1])
    if count < size[0] or count // tables < size[0]:
        event = notice("no_deal", count=count, least=size[0], most=size[-1], fault=None)
        bulletins.notify(context, game, event)
    elif fault := _settings_fault(game, ceil(count / tables)):
        bulletins.notify(context, game, notice("no_deal", fault=fault))
    elif tables == 1:
        deal(context, game, game.deadline)
    else:
        _split(context, game, tables)


def _settings_fault(game: Game, players: int) -> str | None:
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
    # A character who shares a player's name would make a vote for either ambiguous.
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
    children = [lobby.create(context, next(free), game.options, game) for _ in range(count)]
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
        for standby in followers.standbys(game.id):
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
