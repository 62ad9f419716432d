"""One queued mail as the bytes that its reader is sent."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from pbm.engine.context import Context
from pbm.engine.flow import deadlines
from pbm.engine.game.state import Game
from pbm.mail.compose import Attachment, Outgoing, compose
from pbm.render import Reader, as_mail, calendar_file
from pbm.store import Mail, MailKind


class Copies:
    """The mails of one sitting. One that was composed ahead of its turn is not composed again,
    and nor is what it shares with the copy before it."""

    def __init__(self, context: Context, now: datetime) -> None:
        self._context, self.now = context, now
        self._last: tuple[object, bytes] = None, b""
        self._shared: tuple[object, Outgoing] | None = None

    def of(self, game: Game | None, mail: Mail, deadline: datetime | None) -> bytes:
        state = deadline, game and game.last_event, self._context.config
        if (mail, state) != self._last[0]:
            zone = _own_zone(self._context, game, mail)
            basis = mail.page, mail.kind, mail.game, mail.turn, mail.date, zone, state
            if self._shared and self._shared[0] == basis:
                content = self._shared[1]
            else:
                content = _content(self._context, game, mail, deadline, self.now)
                # A button holds its reader's key.
                self._shared = None if mail.key in (content.html or "") else (basis, content)
            self._last = (mail, state), addressed(self._context, content, mail)
        return self._last[1]


def _own_zone(context: Context, game: Game | None, mail: Mail) -> str | None:
    keyed = mail.kind is not MailKind.TOKEN
    return context.store.people.zone(game.id, mail.seat) if game and mail.seat and keyed else None


def addressed(context: Context, content: Outgoing, mail: Mail) -> bytes:
    domain, keyed = context.config.address.rpartition("@")[2], mail.kind is not MailKind.TOKEN
    # The key rides in References too, since some providers rewrite Message-ID.
    thread = f"{mail.game or 'pbm'}.{mail.turn}@{domain}" if mail.kind.public else mail.reply_to
    return compose(
        replace(
            content,
            recipient=mail.address,
            message_id=f"{mail.key}@{domain}",
            references=(*filter(None, [thread]), f"key.{mail.key}@{domain}") if keyed else (),
            in_reply_to=mail.reply_to,
        )
    )


def _content(
    context: Context, game: Game | None, mail: Mail, deadline: datetime | None, now: datetime
) -> Outgoing:
    """All but the recipient and the identifiers."""
    config, kind, page = context.config, mail.kind, context.stored_page(mail.page)
    if game and mail.turn in game.cut_turns and kind in (MailKind.TALK, MailKind.RECEIPT):
        page = page.without_deadline()  # a time that nobody was told of; the result explains it
    tag, title = (game.id, game.options.title) if game else ("pbm", config.name)
    reader = Reader(
        mailbox=config.address,
        game=tag,
        title=title,
        zone=game.options.timezone if game else context.usual_zone(),
        now=now,
        deadline=deadline,
        own_zone=_own_zone(context, game, mail),
        key=None if kind is MailKind.TOKEN else mail.key,
        private=not kind.public,
        paused=bool(game and game.paused and mail.turn == game.turn),
    )
    body = as_mail(page, reader)
    attachments = [Attachment("picture.png", "image/png", png, cid) for cid, png in body.images]
    if game and deadline and mail.turn == game.turn and not reader.paused:
        shifted = (
            mail.kind is MailKind.OPENING and game.play and deadlines.off_schedule(game, deadline)
        )
        if kind.has_calendar or shifted:
            plan = tuple(deadlines.schedule(game, deadline))
            attachments.append(_calendar(tag, title, config.address, plan, now))
    return Outgoing(
        sender=config.sender,
        mailbox=config.address,
        sender_name=config.name,
        recipient="",
        subject=f"[{tag}] {'' if kind.public else 'Private: '}{page.subject}",
        date=game.calendar.local(mail.date) if game else mail.date,
        message_id="",
        text=body.text,
        html=body.html,
        list_id=game.id if game else None,
        attachments=tuple(attachments),
    )


@lru_cache(maxsize=4)
def _calendar(
    id: str, title: str, mailbox: str, plan: tuple[tuple[str, datetime], ...], now: datetime
) -> Attachment:
    # The sequence only has to grow. Any count of the game's own would count secrets too.
    file = calendar_file(id, title, mailbox, plan, int(now.timestamp()) // 60, now)
    return Attachment(f"{id}.ics", "text/calendar; method=PUBLISH; charset=utf-8", file)
