"""Telling the hosts what is wrong: once, by mail, in the journal and in `pbm status`."""

import logging
import traceback
from datetime import timedelta
from typing import Any

from pbm.api import Seat
from pbm.engine.context import Context
from pbm.engine.game.calendar import DAY
from pbm.engine.game.state import Game
from pbm.engine.outgoing.queueing import Recipient, hosts, queue
from pbm.render import plain_text
from pbm.store import Alert, Mail, MailKind

log = logging.getLogger("pbm")


def alert(
    context: Context,
    key: str,
    block: str,
    /,
    *,
    spoiler: bool = False,
    lasts: timedelta | None = None,
    template: str = "engine/alerts.txt",
    **data: Any,
) -> None:
    """It stands until `key` is cleared or `lasts` has passed, and is repeated only if it changes.

    A `spoiler` is about a single mail: that there was one at all may be a secret.
    """
    page = context.write(None, template, block, **data)
    text = plain_text(page, context.usual_zone())
    old = context.store.alerts.get(key, context.clock())
    if old and old.text == text and (spoiler or not old.spoiler or not context.a_host_plays()):
        return
    with context.transaction():
        until = context.now + lasts if lasts else None
        context.store.alerts.put(Alert(key, context.now, text, spoiler), until)
        told = [host for host in context.config.hosts if not (spoiler and context.plays(host))]
        mail = context.write(None, "engine/alert.txt", alert=page, cleared=False)
        queue(context, None, MailKind.ALERT, mail, [Recipient(host.addresses[0]) for host in told])
    if len(told) == len(context.config.hosts):
        log.warning("%s", " ".join(text.split()))


def all_clear(context: Context, key: str, block: str, /, **data: Any) -> None:
    """Clear an alert, and say so if the hosts had it."""
    if context.store.alerts.get(key, context.now):
        context.store.alerts.clear(key)
        page = context.write(None, "engine/alerts.txt", block, **data)
        mail = context.write(None, "engine/alert.txt", alert=page, cleared=True)
        queue(context, None, MailKind.ALERT, mail, hosts(context))


def standing(context: Context) -> list[Alert]:
    """The alerts that whoever runs a command here may see."""
    alerts = context.store.alerts.standing(context.clock())
    return [each for each in alerts if not (each.spoiler and context.a_host_plays())]


def place_of(error: Exception) -> str:
    """An error's own words may quote a secret; where it happened does not."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {where.filename}:{where.lineno}"


def bounced(context: Context, address: str, mail: Mail | None) -> None:
    """Report a player's address that takes no mail. Unless `mail` is known to have been public,
    even its existence may be a secret."""
    spoiler = not (mail and mail.kind.public)
    for id, seat in context.store.people.seats_of(address).items():
        if (game := context.game(id)).stage != "over":
            player = game.holders[seat].name
            facts = {"game_id": id, "player": player, "address": address}
            alert(context, f"bounce {id} {seat}", "bounce", spoiler=spoiler, lasts=3 * DAY, **facts)


def clear_bounce(context: Context, game: Game, seat: Seat) -> None:
    context.store.alerts.clear(f"bounce {game.id} {seat}")
