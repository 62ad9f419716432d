"""The queue of replacements, and who may take a seat that is offered."""

from pbm.api import Seat, news
from pbm.engine.context import Context
from pbm.engine.flow import lobby
from pbm.engine.game.state import Game
from pbm.store import Standby


def is_full(game: Game) -> bool:
    return game.options.max_players is not None and len(game.seats) >= game.options.max_players


def unfit(context: Context, game: Game, address: str, name: str, seat: Seat | None) -> str | None:
    """Why this person can't have `seat`, or else a new one, as a block of the receipts."""
    people, host = context.store.people, context.host(address)
    others = (people.addresses(game.id, each) for each in game.holders if each != seat)
    if context.config.is_own(address) or any(address in theirs for theirs in others):
        return "address_in_use"
    if lobby.name_taken(game, name, but=seat):
        return "name_in_use"
    if people.banned(address):
        return "newcomer_banned"
    has_looked = host and any(people.users_of(each) & game.knowing for each in host.addresses)
    return "hosting.knows_secrets" if has_looked and not game.outcome else None


def ready(context: Context, game: Game, seat: Seat | None) -> list[Standby]:
    """Those in the queue who could have that seat now. Some may have found another game."""
    return [
        each
        for each in context.store.followers.standbys(game.id)
        if not unfit(context, game, each.address, each.name, seat)
        and not lobby.obstacle(context, game, each.address)
        and not _knows_another_seat(context, game, each.address, seat)
    ]


def _knows_another_seat(context: Context, game: Game, address: str, seat: Seat | None) -> bool:
    """Somebody who was replaced still knows the secrets of their old seat."""
    users = context.store.people.users_of(address)
    return any(person in users and held != seat for person, held in game.dealt_in)


def fill_seats(context: Context, game: Game) -> None:
    """During sign-up, a seat that comes free goes to the first who found the game full."""
    while game.stage == "signup" and not is_full(game):
        if not (first := next((s for s in ready(context, game, None) if s.joining), None)):
            return
        seat = lobby.seat(context, game, [first.address], first.name)
        context.record(game, news("joined", player=first.name))
        lobby.welcome(context, game, seat)
