"""The table of the engine's own orders, and who may give each."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

from pbm.api import Form
from pbm.engine.commands.request import Request
from pbm.engine.outgoing import spectators

Handler = TypeVar("Handler", bound=Callable[..., None])

UNFINISHED = ("signup", "play", "paused")


class Circle(IntEnum):
    """How near to a game a sender is. What is open to one circle is open to those within it."""

    PLAYERS = 0
    HOSTS = 1
    SPECTATORS = 2
    STANDBYS = 3
    ANYBODY = 4


@dataclass(frozen=True)
class Command:
    form: Form
    run: Callable[..., None]  # takes the Request, and the order's arguments by name
    open_to: Circle
    chief_in: tuple[str, ...]  # when HELP explains it: stages of a game, or "paused"


COMMANDS: dict[str, Command] = {}


def command(
    *patterns: str, open_to: Circle = Circle.PLAYERS, chief_in: tuple[str, ...] = (), **traits: Any
) -> Callable[[Handler], Handler]:
    """Its form is named `pbm_` and the function's name, apart from any ruleset's forms."""

    def register(run: Handler) -> Handler:
        form = Form(f"pbm_{run.__name__}", patterns, timed=False, **traits)
        COMMANDS[form.name] = Command(form, run, open_to, chief_in)
        return run

    return register


def circle(request: Request) -> Circle:
    if request.seat or request.host:
        return Circle.PLAYERS if request.seat else Circle.HOSTS
    context, game, address = request.context, request.game, request.address
    followers = context.store.followers
    if followers.spectator(game.id, address) and spectators.allowed(context, game, address):
        return Circle.SPECTATORS
    return Circle.STANDBYS if game.id in followers.games_of(address) else Circle.ANYBODY


def admitted(request: Request, form: Form) -> bool:
    """Whether the sender is near enough to the game for an order of this form."""
    if form.by == "host":
        return request.host
    own = COMMANDS.get(form.name)
    return circle(request) <= (own.open_to if own else Circle.PLAYERS)


def has_a_way_in(request: Request) -> bool:
    """Whether a sender with no seat has business here: to join, to stand by or to watch."""
    game = request.game
    invited = game.options.registration == "open" or game.options.admits_spectator(request.address)
    return (invited and game.stage != "over") or circle(request) < Circle.ANYBODY
