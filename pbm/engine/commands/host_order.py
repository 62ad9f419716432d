"""What the hosts' orders share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from pbm.api import Event
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import command
from pbm.engine.outgoing import bulletins


class Impossible(Exception):
    """Its argument is the block of the receipts that says why."""


def host_order(
    pattern: str, when_over: bool = False, chief_in: tuple[str, ...] = ()
) -> Callable[[Callable[..., None]], Any]:
    """Unless the order has put words of its own in the receipt, that says that it is done."""

    def register(run: Callable[..., None]) -> Any:
        @wraps(run)
        def guarded(request: Request, **args: Any) -> None:
            receipt = request.receipt
            said = len(receipt.notes), len(receipt.enclosures)
            try:
                if request.game.stage == "over" and not when_over:
                    raise Impossible("game_over")
                run(request, **args)
            except Impossible as why:
                request.refuse(str(why))
            if said == (len(receipt.notes), len(receipt.enclosures)):
                request.tell("host_done", order=run.__name__)

        return command(pattern, by="host", everyday=True, chief_in=chief_in)(guarded)

    return register


def tell_table(request: Request, event: Event) -> None:
    bulletins.notify(request.context, request.game, event)


def in_play(request: Request) -> None:
    if request.game.stage != "play" or request.game.outcome:
        raise Impossible("not_in_play")
