"""Mail that the mailbox lists and won't hand over: how long deadlines wait, and who is told."""

import json
from collections.abc import Mapping
from datetime import datetime

from pbm.engine.context import Context
from pbm.engine.game.calendar import HOUR, MINUTE
from pbm.engine.game.state import Game
from pbm.engine.game.timing import LONG_AGO
from pbm.engine.outgoing.alerts import alert, all_clear
from pbm.mail.imap_marks import Withheld

_KEY = "withheld"
_PASSING = 15 * MINUTE  # most such faults are over sooner


def note(context: Context, folders: Mapping[str, Withheld]) -> None:
    """Take note of all that a complete poll could not get."""
    old, now = _stored(context), context.clock()
    new = {}
    for folder, mails in folders.items():
        for uid, arrived in mails.items():
            name = f"{folder} {uid}"
            first_missed = old[name][1] if name in old else now
            new[name] = (arrived, first_missed)
    if new != old:
        with context.transaction():
            context.store.put(_KEY, json.dumps(new, default=datetime.isoformat) if new else None)
            if not new:
                all_clear(context, _KEY, "handed_over")
    lasting = [arrived for arrived, missed in new.values() if now - missed >= _PASSING]
    if lasting and not context.store.alerts.get(_KEY, now):
        # To a host who plays, the hour of a mail could tell who wrote it.
        alert(
            context, _KEY, "withheld", arrived=None if context.a_host_plays() else _text(lasting[0])
        )


def any_mail(context: Context) -> bool:
    return context.store.get(_KEY) is not None


def holds(context: Context, id: str) -> bool:
    """Whether the game's deadline must wait for a mail that may have come in time for it."""
    mails = _stored(context).values()
    return any(_waits_for(context.game(id), *mail, context.clock()) for mail in mails)


def _waits_for(game: Game, arrived: datetime | None, missed: datetime, now: datetime) -> bool:
    if not game.deadline or now < game.deadline or (arrived and arrived >= game.deadline):
        return False
    if (arrived or missed) < (game.anchor or LONG_AGO):  # an earlier phase has waited for it
        return False
    # After an outage the hour may be gone before the mail is first asked for.
    return now < max(game.deadline + HOUR, missed + _PASSING)


def _stored(context: Context) -> dict[str, tuple[datetime | None, datetime]]:
    """When each mail arrived, if the server says, and when it was first missed."""
    read = datetime.fromisoformat
    stored = json.loads(context.store.get(_KEY) or "{}")
    return {name: (at and read(at), read(missed)) for name, (at, missed) in stored.items()}


def _text(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None
