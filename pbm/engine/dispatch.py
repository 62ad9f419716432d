"""Sending what the outbox holds: results first, within the provider's limits."""

import sqlite3
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime

from pbm.engine import deadlines, dropped
from pbm.engine.alerts import alert, bounced
from pbm.engine.calendar import DAY, HOUR, MINUTE
from pbm.engine.composing import compose_copy
from pbm.engine.desk import Desk
from pbm.engine.outgoing.charging import release_held
from pbm.engine.outgoing.room import Room
from pbm.mail.server import ServerError
from pbm.mail.smtp import Refused, Sender
from pbm.store import Mail

_START = (-1, 0)  # of the queue, by rank and id
_LONGEST_PAUSE = 6 * HOUR  # between tries at a mail that was refused
_PATIENCE = 7 * DAY  # after which a mail that is refused for good is given up
_REFUSALS_BEFORE_ALERT = 8  # of the passing kind: about two hours


async def send_queued(desk: Desk, sender: Sender, enough: Callable[[], bool]) -> bool:
    """Try each mail that is ready, once. False if `enough` cut it short. Raises ServerError."""
    outbox, now = desk.store.outbox, desk.clock()
    release_held(desk)
    place, room = _START, None
    on_trial = dropped.sending(desk) is dropped.Sending.ON_TRIAL
    while batch := outbox.ready(now, now + _LONGEST_PAUSE, place):
        room = room or Room(desk, now)
        for mail in batch:
            if on_trial and mail.address != desk.config.address:
                continue
            if not room.admits(mail):
                return True
            if enough():
                return False
            if place == _START:
                # A disk that can't record a sending must not let the same mail go again and again.
                desk.store.prove_room()
            place = (mail.rank, mail.id)
            try:
                room.spend(mail, await _send(desk, sender, mail, now))
            except (ServerError, sqlite3.Error):
                raise
            except Exception as error:  # such as a ruleset's bad picture: it holds up no other mail
                desk.store.outbox.mark_refused(mail.id, now + HOUR)
                cause = type(error).__name__
                alert(desk, "unsendable", "unsendable", spoiler=True, lasts=DAY, cause=cause)
        place = (batch[-1].rank, batch[-1].id)
        desk.store.flush()
    return True


async def _send(desk: Desk, sender: Sender, mail: Mail, now: datetime) -> bool:
    outbox = desk.store.outbox
    if outbox.unsent(mail.id) != mail.address:
        return False  # a host's order has just withdrawn or redirected it
    game = desk.game(mail.game) if mail.game else None
    deadline = game.deadlines.get(mail.turn or 0) if game else None
    current = game if game and game.wait and mail.turn == game.turn else None
    if mail.kind == "reminder" and not (current and (current.deadline or now) > now):
        outbox.give_up(mail.id)
        return False
    unopened = current if current and current.opened is None else None
    doubted = unopened and deadlines.attempted(desk, unopened)
    if current and mail.kind == "opening" and mail.seat:
        deadline = deadlines.before_copy(desk, current, first_try=mail.refusals == 0)
    elif unopened:
        return False  # it gives the deadline, which only the opening can settle
    raw, began = compose_copy(desk, game, mail, deadline, now), desk.clock()
    try:
        await sender.send(desk.config.sender, mail.address, raw)
    except (Refused, ServerError) as failure:
        if unopened and not doubted and not getattr(failure, "maybe_sent", False):
            deadlines.note_attempt(desk, unopened, None)
        if isinstance(failure, ServerError):
            raise
        _put_off(desk, mail, failure.permanent)
        return False
    # Losing this mark costs only a duplicate, so it shares a flush with the rest of its batch.
    # The opening of a phase does not.
    with nullcontext() if unopened else desk.store.unflushed(), desk.transaction():
        outbox.mark_sent(mail.id, desk.now)
        if unopened and (opened := desk.game(unopened.id)).turn == mail.turn:
            deadlines.opened(desk, opened, began)
    return True


def _put_off(desk: Desk, mail: Mail, permanent: bool) -> None:
    """Even "no such user" is tried again: mailboxes fill and empty, and hosts correct addresses."""
    with desk.transaction():
        first, longest = (HOUR, _LONGEST_PAUSE) if permanent else (MINUTE, 30 * MINUTE)
        pause = min(first * 2 ** min(mail.refusals, 10), longest)
        desk.store.outbox.mark_refused(mail.id, desk.now + pause)
        to_stranger = mail.seat is None and desk.host(mail.address) is None
        if permanent and (to_stranger or desk.now - mail.date > _PATIENCE) and mail.refusals > 2:
            desk.store.outbox.give_up(mail.id)
        if permanent or mail.refusals == _REFUSALS_BEFORE_ALERT:
            bounced(desk, mail.address, mail)
