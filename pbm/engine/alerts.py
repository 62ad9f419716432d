"""Telling the hosts what is wrong: once, by mail, in the journal and in `pbm status`."""

import logging
import traceback
from datetime import timedelta
from typing import Any

from pbm.engine.calendar import DAY
from pbm.engine.desk import Desk
from pbm.engine.outbox import KINDS, Recipient, queue
from pbm.render import plain_text
from pbm.store import Alert, Mail

log = logging.getLogger("pbm")


def alert(
    desk: Desk,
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
    page = desk.write(None, template, block, **data)
    text = plain_text(page)
    old = desk.store.alerts.get(key, desk.clock())
    if old and old.text == text and (spoiler or not old.spoiler or not desk.a_host_plays()):
        return
    with desk.transaction():
        until = desk.now + lasts if lasts else None
        desk.store.alerts.put(Alert(key, desk.now, text, spoiler), until)
        hosts = [host for host in desk.config.hosts if not (spoiler and desk.plays(host))]
        mail = desk.write(None, "engine/alert.txt", alert=page, cleared=False)
        queue(desk, None, "alert", mail, [Recipient(host.addresses[0]) for host in hosts])
    if len(hosts) == len(desk.config.hosts):
        log.warning("%s", " ".join(text.split()))


def all_clear(desk: Desk, key: str, block: str, /, **data: Any) -> None:
    """Clear an alert, and say so if the hosts had it."""
    if desk.store.alerts.get(key, desk.now):
        desk.store.alerts.clear(key)
        page = desk.write(None, "engine/alerts.txt", block, **data)
        mail = desk.write(None, "engine/alert.txt", alert=page, cleared=True)
        queue(desk, None, "alert", mail, [Recipient(h.addresses[0]) for h in desk.config.hosts])


def standing(desk: Desk) -> list[Alert]:
    """The alerts that whoever runs a command here may see."""
    alerts = desk.store.alerts.standing(desk.clock())
    return [each for each in alerts if not (each.spoiler and desk.a_host_plays())]


def place_of(error: Exception) -> str:
    """An error's own words may quote a secret; where it happened does not."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {where.filename}:{where.lineno}"


def bounced(desk: Desk, address: str, mail: Mail | None) -> None:
    """Report a player's address that takes no mail. Unless `mail` is known to have been public,
    even its existence may be a secret."""
    spoiler = not (mail and KINDS[mail.kind].public)
    for id, seat in desk.store.people.seats_of(address).items():
        if (game := desk.game(id)).stage != "over":
            player = game.holders[seat].name
            facts = {"game_id": id, "player": player, "address": address}
            alert(desk, f"bounce {id} {seat}", "bounce", spoiler=spoiler, lasts=3 * DAY, **facts)
