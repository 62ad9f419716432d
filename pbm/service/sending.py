"""Sending what the outbox holds: results first, within the provider's limits."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from itertools import zip_longest

from pbm.engine.context import Context
from pbm.engine.flow import deadlines
from pbm.engine.game.calendar import DAY, HOUR, MINUTE
from pbm.engine.outgoing import dropped
from pbm.engine.outgoing.alerts import alert, bounced
from pbm.engine.outgoing.charging import release_held
from pbm.engine.outgoing.room import Room
from pbm.mail.server import ServerError
from pbm.mail.smtp import Refused, Sender
from pbm.service.composing import Copies
from pbm.store import Mail, MailKind
from pbm.store.outbox import AT_A_TIME

_START = (-1, 0)  # of the queue, by rank and id
_BURST = 10  # fewer mails than this are not worth a second connection
_LONGEST_PAUSE = 6 * HOUR  # between tries at a mail that was refused
_MOST_REFUSALS = 30  # final ones take a week to come to this, and passing ones never do
_REFUSALS_BEFORE_ALERT = 8  # of the passing kind: about two hours


async def send_queued(context: Context, sender: Sender, enough: Callable[[], bool]) -> bool:
    """Try each mail that is ready, once. False if `enough` cut it short. Raises ServerError."""
    outbox, now = context.store.outbox, context.clock()
    release_held(context)
    deadlines.cards_released(context)
    place, room, copies = _START, None, Copies(context, now)
    on_trial = dropped.sending(context) is dropped.Sending.ON_TRIAL
    while batch := outbox.ready(now, now + _LONGEST_PAUSE, place):
        room = room or Room(context, now)
        # The last of a full batch is only announced, so that a burst runs on into the next.
        taken = batch[: AT_A_TIME - 1]
        for mail, following in zip_longest(taken, batch[1:]):
            if on_trial and mail.address != context.config.address:
                continue
            if not room.admits(mail):
                return True
            if enough():
                return False
            if place == _START:
                # A disk that can't record a sending must not let the same mail go again and again.
                # And no power cut may undo what a mail has told.
                context.store.prove_room()
            place = (mail.rank, mail.id)
            if on_trial or len(batch) < _BURST or not _may_follow(mail, following, room):
                following = None
            try:
                room.spend(mail, await _send(context, sender, copies, mail, following))
            except (ServerError, sqlite3.Error):
                raise
            except Exception as error:  # such as a ruleset's bad picture: it holds up no other mail
                context.store.outbox.mark_refused(mail.id, now + HOUR, max(mail.refusals, 1))
                cause = type(error).__name__
                alert(context, "unsendable", "unsendable", spoiler=True, lasts=DAY, cause=cause)
        place = (taken[-1].rank, taken[-1].id)
        if len(batch) == AT_A_TIME:
            context.store.flush()
        else:
            context.store.checkpoint()
    return True


def _may_follow(mail: Mail, following: Mail | None, room: Room) -> bool:
    """Whether the next mail can be got ready now: it gives the same deadline, and settles none."""
    if not following or mail.kind not in (MailKind.TALK, MailKind.DIGEST):
        return False
    left = copy(room)
    left.spend(mail, True)
    alike = (following.kind, following.game, following.turn) == (mail.kind, mail.game, mail.turn)
    return alike and left.admits(following)


async def _send(
    context: Context, sender: Sender, copies: Copies, mail: Mail, following: Mail | None
) -> bool:
    outbox, now = context.store.outbox, copies.now
    if outbox.unsent(mail.id) != mail.address:
        return False  # a host's order has just withdrawn or redirected it
    game = context.game(mail.game) if mail.game else None
    deadline = game.deadlines.get(mail.turn or 0) if game else None
    current = game if game and game.wait and mail.turn == game.turn else None
    if mail.kind is MailKind.REMINDER and not (current and (current.deadline or now) > now):
        outbox.give_up(mail.id)
        return False
    unopened = current if current and current.opened is None else None
    doubted = unopened and deadlines.attempted(context, unopened)
    if current and mail.kind is MailKind.OPENING and mail.seat:
        deadline = deadlines.before_copy(context, current, first_try=mail.refusals == 0)
    elif unopened:
        return False  # it gives the deadline, which only the opening can settle
    elif current and mail.kind is MailKind.RESCHEDULING and mail.seat and not mail.refusals:
        deadline = deadlines.before_notice(context, current)
    raw, began = copies.of(game, mail, deadline), context.clock()
    upcoming = None
    if following:
        with suppress(Exception):  # it fails again in its own turn, and is reported then
            upcoming = following.address, copies.of(game, following, deadline)
    try:
        await sender.send(context.config.sender, mail.address, raw, upcoming)
    except (Refused, ServerError) as failure:
        if unopened and not doubted and not getattr(failure, "maybe_sent", False):
            deadlines.note_attempt(context, unopened, None)
        if isinstance(failure, ServerError):
            raise
        _put_off(context, mail, failure.permanent)
        return False
    # Losing this mark costs only a duplicate, so it shares a flush with the rest of its batch.
    # The opening of a phase does not.
    if not unopened:
        context.now = context.clock()
        with context.store.unflushed():
            outbox.mark_sent(mail.id, context.now)
        return True
    with context.transaction():
        outbox.mark_sent(mail.id, context.now)
        if (opened := context.game(unopened.id)).turn == mail.turn:
            deadlines.opened(context, opened, began)
    return True


def _put_off(context: Context, mail: Mail, permanent: bool) -> None:
    """Even "no such user" is tried again: mailboxes fill and empty, and hosts correct addresses."""
    with context.transaction():
        first, longest = (HOUR, _LONGEST_PAUSE) if permanent else (MINUTE, 30 * MINUTE)
        pause = min(first * 2 ** min(mail.refusals, 10), longest)
        counts = permanent or mail.refusals <= _REFUSALS_BEFORE_ALERT
        context.store.outbox.mark_refused(mail.id, context.now + pause, mail.refusals + counts)
        to_stranger = mail.seat is None and context.host(mail.address) is None
        # By tries and not by its age, since an outage or a block may have held it for a week.
        if permanent and mail.refusals > (2 if to_stranger else _MOST_REFUSALS):
            context.store.outbox.give_up(mail.id)
        if permanent or mail.refusals == _REFUSALS_BEFORE_ALERT:
            bounced(context, mail.address, mail)
