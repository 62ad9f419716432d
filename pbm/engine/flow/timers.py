"""What falls due in a game with no mail to cause it: resolutions, digests, prods and relays."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pbm.engine.context import Context
from pbm.engine.flow import deadlines, dealing, phases, prods, standbys
from pbm.engine.game.calendar import MINUTE
from pbm.engine.game.play import Cause, CauseKind
from pbm.engine.outgoing import batches, bulletins
from pbm.engine.outgoing.alerts import alert, place_of

MARGIN = timedelta(seconds=15)  # for a mail stamped in time to show in the mailbox
_SOON = timedelta(seconds=10)


@contextmanager
def _alone(context: Context, id: str) -> Iterator[None]:
    """One game's transaction. A fault in its rules or templates stops no other game."""
    try:
        with context.transaction():
            yield
    except sqlite3.Error:
        raise
    except Exception as error:
        with context.transaction():
            context.store.games.set_wake(id, context.now + MINUTE)
            alert(
                context,
                f"stuck {id}",
                "stuck",
                game_id=id,
                cause=place_of(error),
                lasts=12 * 60 * MINUTE,
            )


def resolve(context: Context, id: str, polled: datetime) -> bool:
    """End the game's wait if it is due. `polled` is when the last complete poll began."""
    with _alone(context, id):
        game = context.game(id)
        turn, deadline = game.turn, game.deadline
        if deadline and polled >= deadline + MARGIN and not deadlines.unseen(context, game):
            if game.play:
                phases.advance(context, game, Cause(CauseKind.EXPIRE), anchor=deadline)
            else:
                standbys.fill_seats(context, game)
                dealing.close_signup(context, game)
            return True
        phases.end_early(context, game)
        return game.turn != turn
    return False


def tend(context: Context, id: str) -> None:
    """Queue the game's regular mail, and note when it next needs a look."""
    with _alone(context, id):
        game = context.game(id)
        standbys.fill_seats(context, game)
        jobs = (bulletins.digest, bulletins.remind, prods.prod_the_silent, batches.relay)
        wakes = [job(context, game) for job in jobs]
        # The board shows who is away. Their return must not wait for a secret order to wake us.
        wakes += game.attendance.away(context.now).values()
        if game.deadline:
            wakes.append(max(game.deadline + MARGIN, context.now + _SOON))
        context.store.games.set_stage(id, game.stage)
        context.store.games.set_wake(id, min(filter(None, wakes), default=None))
