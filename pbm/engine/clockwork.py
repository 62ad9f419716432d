"""What falls due in a game with no mail to cause it: resolutions, digests, reminders and relays."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from pbm.engine import bulletins, lobby, phases
from pbm.engine.alerts import alert, place_of
from pbm.engine.calendar import MINUTE
from pbm.engine.desk import Desk
from pbm.engine.outgoing import batches

MARGIN = timedelta(seconds=15)  # for a mail stamped in time to show in the mailbox
_SOON = timedelta(seconds=10)


@contextmanager
def _alone(desk: Desk, id: str) -> Iterator[None]:
    """One game's transaction. A fault in its rules or templates stops no other game."""
    try:
        with desk.transaction():
            yield
    except sqlite3.Error:
        raise
    except Exception as error:
        with desk.transaction():
            desk.store.games.set_wake(id, desk.now + MINUTE)
            alert(
                desk,
                f"stuck {id}",
                "stuck",
                game_id=id,
                cause=place_of(error),
                lasts=12 * 60 * MINUTE,
            )


def resolve(desk: Desk, id: str, polled: datetime) -> bool:
    """End the game's wait if it is due. `polled` is when the last complete poll began."""
    with _alone(desk, id):
        game = desk.game(id)
        turn, deadline = game.turn, game.deadline
        # While copies of the opening are held up, some players have not seen this phase at all.
        unseen = desk.store.outbox.untried(id, "opening", turn)
        if deadline and polled >= deadline + MARGIN and not unseen:
            if game.play:
                phases.advance(desk, game, {"kind": "expire"}, anchor=deadline)
            else:
                lobby.close(desk, game)
            return True
        phases.end_early(desk, game)
        return game.turn != turn
    return False


def tend(desk: Desk, id: str) -> None:
    """Queue the game's regular mail, and note when it next needs a look."""
    with _alone(desk, id):
        game = desk.game(id)
        wakes = [job(desk, game) for job in (bulletins.digest, bulletins.remind, batches.relay)]
        if game.deadline:
            wakes.append(max(game.deadline + MARGIN, desk.now + _SOON))
        desk.store.games.set_stage(id, game.stage)
        desk.store.games.set_wake(id, min(filter(None, wakes), default=None))
