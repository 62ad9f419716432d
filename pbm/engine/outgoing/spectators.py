"""Spectators: who may be one, and their one mail a day."""

from dataclasses import replace

from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.outgoing import batches, secrets
from pbm.engine.outgoing.backlog import told, within
from pbm.engine.outgoing.queueing import Recipient, queue
from pbm.render import Page
from pbm.store import Entry, MailKind, Spectator

_SHARE_OF_LIMIT = 1 / 20
_MOST = 100  # with or without a limit
_MOST_MAILS = 500  # of the players', in one digest


def allowed(context: Context, game: Game, address: str) -> bool:
    if host := context.host(address):
        return context.seat_of(host, game) is None
    return game.options.admits_spectator(address) and not context.store.people.banned(address)


def has_room(context: Context, game: Game, address: str) -> bool:
    """Those whom the host has not named can't take more than a small share of the mail."""
    if context.host(address) or "open" not in game.options.spectators:
        return True
    store, limit = context.store, context.config.daily_limit
    watching = sum(len(store.followers.spectators(id)) for id in store.games.ids("signup", "play"))
    return watching < (min(_MOST, limit * _SHARE_OF_LIMIT) if limit else _MOST)


def unread(context: Context, game: Game) -> list[tuple[Spectator, list[Entry]]]:
    """Each who may still watch, with the news that they have yet to be sent."""
    return [
        (each, context.store.events.public(game.id, each.told))
        for each in context.store.followers.spectators(game.id)
        if allowed(context, game, each.address)
    ]


def queue_digests(context: Context, game: Game, board: Page, daily: bool) -> None:
    """Whether one is sent depends on public news alone, and secrets ride in that same mail."""
    store = context.store
    readers = [(each, news) for each, news in unread(context, game) if news or daily]
    if not (readers and batches.fits(context, game, len(readers), cushions=0 if daily else 1)):
        return
    entries = {entry.id: entry for _, news in readers for entry in within(news)}
    pages = {id: told(context, game, entry) for id, entry in entries.items()}
    for reader, news in readers:
        taken, shown, hidden = within(news), reader.shown, []
        if reader.secrets and game.play and context.host(reader.address):
            secrets.note_look(context, game, reader.address)
            mails = store.received.from_seats(game.id, shown)[:_MOST_MAILS]
            shown = max((each.id for each in mails), default=shown)
            hidden.append(secrets.roles(context, game))
            hidden.append(secrets.lately(context, game, mails, reader.told))
        page = context.write(
            game,
            "engine/spectator.txt",
            phase=game.phase,
            today=game.calendar.local(context.now).date(),
            running=game.running,
            board=board,
            secrets=hidden,
            talk=[pages[entry.id] for entry in taken],
        )
        kind = MailKind.LETTER if hidden else MailKind.DIGEST
        queue(context, game, kind, page, [Recipient(reader.address)])
        last = taken[-1].id if len(taken) < len(news) else game.last_event
        store.followers.save_spectator(game.id, replace(reader, told=last, shown=shown))
