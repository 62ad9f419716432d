"""One queued mail as the bytes that its reader is sent."""

from datetime import datetime
from functools import lru_cache

from pbm.engine.context import Context
from pbm.engine.flow import deadlines
from pbm.engine.game.state import Game
from pbm.mail.compose import Attachment, Outgoing, compose
from pbm.render import Reader, as_mail, calendar_file
from pbm.store import Mail, MailKind


class Copies:
    """The mails of one sitting. One that was composed ahead of its turn is not composed again."""

    def __init__(self, context: Context, now: datetime) -> None:
        self._context, self.now = context, now
        self._last: tuple[object, bytes] = None, b""

    def of(self, game: Game | None, mail: Mail, deadline: datetime | None) -> bytes:
        basis = mail, deadline, game and game.last_event, self._context.config
        if basis != self._last[0]:
            self._last = basis, compose_copy(self._context, game, mail, deadline, self.now)
        return self._last[1]


def compose_copy(
    context: Context, game: Game | None, mail: Mail, deadline: datetime | None, now: datetime
) -> bytes:
    config, kind, page = context.config, mail.kind, context.stored_page(mail.page)
    domain, keyed = config.address.rpartition("@")[2], mail.kind is not MailKind.TOKEN
    tag, title = (game.id, game.options.title) if game else ("pbm", config.name)
    reader = Reader(
        mailbox=config.address,
        game=tag,
        title=title,
        zone=game.options.timezone if game else "UTC",
        now=now,
        deadline=deadline,
        own_zone=context.store.people.zone(tag, mail.seat) if mail.seat and keyed else None,
        key=mail.key if keyed else None,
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
    # The key rides in References too, since some providers rewrite Message-ID.
    thread = f"{tag}.{mail.turn}@{domain}" if kind.public else mail.reply_to
    references = (*filter(None, [thread]), f"key.{mail.key}@{domain}") if keyed else ()
    return compose(
        Outgoing(
            sender=config.sender,
            mailbox=config.address,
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
    return Attachment(f"{id}.ics", "text/calendar; method=PUBLISH; charset=utf-8", file)
