"""Sending what the outbox holds: results first, within the provider's limits."""

import sqlite3
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime
from functools import lru_cache

from pbm.engine import budget, deadlines
from pbm.engine.alerts import alert, bounced
from pbm.engine.calendar import DAY, HOUR, MINUTE
from pbm.engine.desk import Desk
from pbm.engine.game import Game
from pbm.engine.outbox import KINDS, UNRESERVED
from pbm.mail.compose import Attachment, Outgoing, compose
from pbm.mail.server import ServerError
from pbm.mail.smtp import Refused, Sender
from pbm.render import Reader, as_mail, calendar_file
from pbm.store import Mail

_START = (-1, 0)  # of the queue, by rank and id
_LONGEST_PAUSE = 6 * HOUR  # between tries at a mail that was refused
_PATIENCE = 7 * DAY  # after which a mail that is refused for good is given up
_REFUSALS_BEFORE_ALERT = 8  # of the passing kind: about two hours


async def send_queued(desk: Desk, sender: Sender, enough: Callable[[], bool]) -> bool:
    """Try each mail that is ready, once. False if `enough` cut it short. Raises ServerError."""
    outbox, now = desk.store.outbox, desk.clock()
    if desk.store.charges.unpaid():
        with desk.transaction():
            budget.settle(desk)
    place, room = _START, None
    while batch := outbox.ready(now, now + _LONGEST_PAUSE, place):
        room = room or _Room(desk, now)
        for mail in batch:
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
        desk.store.flush()
    return True


class _Room:
    """What the limits leave for this sitting."""

    def __init__(self, desk: Desk, now: datetime) -> None:
        sent, shares = desk.store.outbox.sent_within, budget.shares(desk)
        self.any = self.unreserved = float("inf")
        if desk.config.minute_limit:
            self.any = desk.config.minute_limit - sent(now, MINUTE)
        if shares:
            self.any = min(self.any, shares.limit - sent(now, DAY))
            self.unreserved = shares.spare - sent(now, DAY, UNRESERVED)

    def admits(self, mail: Mail) -> bool:
        return self.any > 0 and (mail.rank < UNRESERVED or self.unreserved > 0)

    def spend(self, mail: Mail, sent: bool) -> None:
        self.any -= sent
        self.unreserved -= sent and mail.rank >= UNRESERVED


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
    raw, began = _compose(desk, game, mail, deadline, now), desk.clock()
    try:
        await sender.send(desk.config.address, mail.address, raw)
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


def _compose(
    desk: Desk, game: Game | None, mail: Mail, deadline: datetime | None, now: datetime
) -> bytes:
    config, kind, page = desk.config, KINDS[mail.kind], desk.stored_page(mail.page)
    domain, keyed = config.address.rpartition("@")[2], mail.kind != "token"
    tag, title = (game.id, game.terms.title) if game else ("pbm", config.name)
    reader = Reader(
        *(config.address, tag, title, game.terms.timezone if game else "UTC", now, deadline),
        own_zone=desk.store.people.zone(tag, mail.seat) if mail.seat and keyed else None,
        key=mail.key if keyed else None,
        private=not kind.public,
        paused=bool(game and game.paused and mail.turn == game.turn),
    )
    body = as_mail(page, reader)
    attachments = [Attachment("picture.png", "image/png", png, cid) for cid, png in body.images]
    if game and deadline and mail.turn == game.turn and not reader.paused:
        shifted = mail.kind == "opening" and game.play and deadlines.off_schedule(game, deadline)
        if kind.calendar or shifted:
            plan = tuple(deadlines.schedule(game, deadline))
            attachments.append(_calendar(tag, title, config.address, plan, now))
    # The key rides in References too, since some providers rewrite Message-ID.
    thread = f"{tag}.{mail.turn}@{domain}" if kind.public else mail.reply_to
    references = (*filter(None, [thread]), f"key.{mail.key}@{domain}") if keyed else ()
    return compose(
        Outgoing(
            sender=config.address,
            sender_name=config.name,
            recipient=mail.address,
            subject=f"[{tag}] {'' if kind.public else 'Private: '}{page.subject}",
            date=game.calendar.local(mail.date) if game else mail.date,
            message_id=f"{mail.key}@{domain}",
            text=body.text,
            html=body.html,
            references=references,
            in_reply_to=mail.reply_to,
            list_id=game.id if game else None,
            attachments=tuple(attachments),
        )
    )


@lru_cache(maxsize=4)
def _calendar(
    id: str, title: str, mailbox: str, plan: tuple[tuple[str, datetime], ...], now: datetime
) -> Attachment:
    # The sequence only has to grow. Any count of the game's own would count secrets too.
    file = calendar_file(id, title, mailbox, plan, int(now.timestamp()) // 60, now)
    return Attachment(f"{id}.ics", "text/calendar", file)
