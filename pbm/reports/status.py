"""Where things stand, for the host: status, and why a mail did what it did."""

from typing import Any

from pbm.api import Entrant, Setup, Status
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.outgoing.secrets import mail_of
from pbm.store import Received


def status(game: Game, spoilers: bool) -> dict[str, Any]:
    if game.play:
        state = game.play.state
    else:
        entrants = [Entrant(seat, settings=game.holders[seat].settings) for seat in game.seats]
        state = game.rules.new(Setup(tuple(entrants), game.options.settings))
    names = game.names()
    own: Status = game.rules.status(state, names, spoilers)
    cast, deadline = game.cast, game.deadline
    return {
        "game": game.id,
        "rules": game.options.rules,
        "phase": game.phase,
        "deadline": deadline and game.calendar.local(deadline).isoformat(),
        "paused": bool(game.paused and game.wait),
        **own.game,
        "players": [
            {"name": cast[seat][0], "character": cast[seat][1], **own.players.get(seat, {})}
            for seat in game.seats
        ],
    }


def blind(context: Context, game: Game) -> bool:
    """Whether whoever runs a command here may be one of this game's players."""
    return game.play is not None and context.a_host_plays(game)


def mails(context: Context, game: Game, seat: str | None, spoilers: bool) -> list[Received]:
    """A seat's mail, or all; for a host who plays, only what gives nothing away."""
    found = mail_of(context, game, seat) if seat else context.store.received.about(game.id)
    if spoilers or not context.a_host_plays():
        return found
    return [each for each in found if each.game and not each.detail.secret]
