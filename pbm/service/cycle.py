"""The one idempotent round: collect the mail, do what is due, send what is queued.

`pbm run`, `pbm run --once`, the demo and the tests all play through it.
"""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime

from pbm.api import notice
from pbm.config import Account, Config
from pbm.engine.context import Context
from pbm.engine.flow import timers, withheld
from pbm.engine.flow.watcher import Watcher
from pbm.engine.game.calendar import DAY, MINUTE
from pbm.engine.game.timing import LONG_AGO
from pbm.engine.intake import keeping, timeline
from pbm.engine.intake.incoming import Incoming, read_incoming
from pbm.engine.outgoing import bulletins, dropped
from pbm.engine.outgoing.alerts import alert, all_clear
from pbm.mail.imap import Inbox
from pbm.mail.imap_marks import Mark, Withheld
from pbm.mail.reading import identity
from pbm.mail.server import Server, ServerError
from pbm.mail.smtp import Sender
from pbm.service.backoff import Backoff, Protocol
from pbm.service.sending import send_queued

log = logging.getLogger("pbm")

RESTORED = "restored"  # set in a store that was restored and has not yet seen the mailbox
_DOWN_BEFORE_ALERT = 15 * MINUTE
_CLOCK_SLACK = 10 * MINUTE
_DROPPING = "The SMTP server has been dropping mail that it accepted, so sending is paused."


def server(account: Account) -> Server:
    return Server(
        host=account.host,
        port=account.port,
        security=account.security,
        username=account.username,
        secret=account.secret,
        auth=account.auth,
        ca_file=account.ca_file,
    )


def connections(config: Config) -> tuple[Inbox, Sender]:
    return Inbox(server(config.imap)), Sender(server(config.smtp))


class Cycle:
    def __init__(self, context: Context, inbox: Inbox, sender: Sender) -> None:
        self.context, self.inbox, self.sender = context, inbox, sender
        self.files = Watcher(context)
        self.troubles: dict[str, ServerError] = {}  # of the last round, by protocol
        self.tended: set[str] = set()  # games that may have changed; whoever cares empties it
        self._polled = LONG_AGO  # when this process's last complete poll began
        if context.store.get("first run") is None:
            context.store.put("first run", context.clock().replace(microsecond=0).isoformat())

    async def play(self, enough: Callable[[], bool] = lambda: False) -> bool:
        """False if `enough` cut the sending short."""
        store = self.context.store
        # One flush serves all that a round decides, and comes before its first mail leaves. A power
        # cut until then undoes only what nobody was told, and the mailbox still has the mail.
        with store.unflushed():
            await self._decide()
        if finished := await self._send(enough):
            keeping.tidy(self.context)
        store.flush()
        return finished

    async def _decide(self) -> None:
        context = self.context
        await self.catch_up()
        for id in context.store.games.due(context.clock()):
            timers.tend(context, id)
            self.tended.add(id)
            await asyncio.sleep(0)
        while context.template_faults:
            path, fault = context.template_faults.popitem()
            # That a role's or a letter's template was used at all may be a secret.
            facts = {"path": path, "fault": fault}
            alert(context, f"template {path}", "template", spoiler=True, lasts=3 * DAY, **facts)

    async def catch_up(self, quietly: bool = False) -> None:
        """Collect the mail, and let all that has happened take effect. Nothing is sent."""
        if polled := await self.collect(quietly):
            self.pause_if_restored()
            await timeline.catch_up(self.context, polled, self.files.edits.values())

    async def _send(self, enough: Callable[[], bool]) -> bool:
        context = self.context
        if await self._resting("smtp"):
            return True
        sending, finished = dropped.sending(context), True
        try:
            if sending is not dropped.Sending.PAUSED:
                finished = await send_queued(context, self.sender, enough)
            if sending is not dropped.Sending.FREE:
                if str(self.troubles.get("smtp")) != _DROPPING:
                    log.warning(_DROPPING)
                self.troubles["smtp"] = ServerError("quota", _DROPPING)
            elif self._worked("smtp"):  # which may queue the all-clear
                finished = await send_queued(context, self.sender, enough)
        except ServerError as trouble:
            await self._failed("smtp", trouble)
            return True
        return finished

    async def collect(self, quietly: bool = False) -> datetime | None:
        """Store all new mail. Returns when the poll began, if it was complete.

        `quietly` is for a command, which may lack the daemon's password: its failure alerts nobody.
        """
        context, store = self.context, self.context.store
        if await self._resting("imap"):
            return None
        began, since = context.clock(), datetime.fromisoformat(store.get("first run") or "")
        missed: dict[str, Withheld] = {}
        try:
            async for batch in self.inbox.poll(store.starting("mark "), since):
                missed[batch.folder] = Mark.read(batch.mark).withheld
                with context.transaction():
                    for mail in batch.mails:
                        new = store.received.add(identity(mail.raw, mail.at), mail.at, mail.raw)
                        if new and not withheld.any_mail(context):  # whose stamp would be old
                            self._check_clock(mail.at)
                    store.put(f"mark {batch.folder}", batch.mark)
        except ServerError as trouble:
            if not quietly:
                await self._failed("imap", trouble)
            return None
        self._worked("imap")
        withheld.note(context, missed)
        self._polled = began
        return began

    def _check_clock(self, stamp: datetime) -> None:
        """A new mail came between the last poll and now, so its stamp shows the mailbox's clock."""
        if stamp > self.context.now + _CLOCK_SLACK:
            alert(self.context, "clock", "clock", lasts=DAY)
        elif stamp < self._polled - _CLOCK_SLACK:
            alert(self.context, "clock ahead", "clock_ahead", lasts=DAY)

    def pause_if_restored(self) -> list[Incoming]:
        """Mail that the backup never saw means that the games went on past it. Returns that."""
        context, store = self.context, self.context.store
        if store.get(RESTORED) is None:
            return []
        with context.transaction():
            store.put(RESTORED, None)
            waiting = [read_incoming(context, record) for record in store.received.waiting()]
            later = [mail for mail in waiting if not mail.parsed.machine]
            games = [context.game(id) for id in store.games.ids("signup", "play") if later]
            for game in games:
                since = game.deadlines.get(game.turn, LONG_AGO).isoformat()
                bulletins.notify(context, game, notice("restored", since=since))
                alert(context, f"restored {game.id}", "restored", game_id=game.id, lasts=7 * DAY)
        return later

    async def _resting(self, protocol: Protocol) -> bool:
        if trouble := await Backoff(self.context, protocol).reason_to_wait():
            self._report(protocol, trouble)
        return trouble is not None

    async def _failed(self, protocol: Protocol, trouble: ServerError) -> None:
        await Backoff(self.context, protocol).failed(trouble)
        self._report(protocol, trouble)

    def _worked(self, protocol: Protocol) -> bool:
        """True if the server had been failing."""
        context, key = self.context, f"down {protocol}"
        self.troubles.pop(protocol, None)
        Backoff(context, protocol).worked()
        if since := context.store.get(key):
            log.info("The %s server works again.", protocol.upper())
            with context.transaction():
                context.store.put(key, None)
                all_clear(context, key, "server_back", protocol=protocol, since=since)
        return since is not None

    def _report(self, protocol: Protocol, trouble: ServerError) -> None:
        context, key = self.context, f"down {protocol}"
        since, known = context.store.get(key), self.troubles.get(protocol)
        self.troubles[protocol] = trouble
        if str(known) != str(trouble):
            log.warning("%s", trouble)
        if since is None:
            context.store.put(key, since := context.clock().isoformat())
        lasting = context.clock() - datetime.fromisoformat(since) >= _DOWN_BEFORE_ALERT
        told = context.store.alerts.get(key, context.clock())
        if (lasting or trouble.kind not in ("unreachable", "busy")) and not told:
            alert(context, key, "server", protocol=protocol, trouble=str(trouble), since=since)

    async def close(self) -> None:
        await asyncio.gather(self.inbox.close(), self.sender.close())
