"""The one idempotent round: collect the mail, do what is due, send what is queued.

`pbm run`, `pbm run --once`, the demo and the tests all play through it.
"""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime

from pbm.api import notice
from pbm.config import Account, Config
from pbm.engine import bulletins, clockwork, dropped, withheld
from pbm.engine.alerts import alert, all_clear
from pbm.engine.backoff import Backoff, Protocol
from pbm.engine.calendar import DAY, MINUTE
from pbm.engine.desk import Desk
from pbm.engine.dispatch import send_queued
from pbm.engine.game import LONG_AGO
from pbm.engine.intake import take_waiting
from pbm.engine.intake.incoming import Incoming
from pbm.mail.imap import Inbox
from pbm.mail.imap_marks import Mark, Withheld
from pbm.mail.reading import identity
from pbm.mail.server import Server, ServerError
from pbm.mail.smtp import Sender

log = logging.getLogger("pbm")

RESTORED = "restored"  # set in a store that was restored and has not yet seen the mailbox
_DOWN_BEFORE_ALERT = 15 * MINUTE
_CLOCK_SLACK = 10 * MINUTE
_DROPPING = "The SMTP server has been dropping mail that it accepted, so sending is paused."


def server(account: Account) -> Server:
    login = (account.username, account.secret, account.auth, account.ca_file)
    return Server(account.host, account.port, account.security, *login)


def connections(config: Config) -> tuple[Inbox, Sender]:
    return Inbox(server(config.imap)), Sender(server(config.smtp))


class Rounds:
    def __init__(self, desk: Desk, inbox: Inbox, sender: Sender) -> None:
        self.desk, self.inbox, self.sender = desk, inbox, sender
        self.troubles: dict[str, ServerError] = {}  # of the last round, by protocol
        self.tended: set[str] = set()  # games that may have changed; whoever cares empties it
        self._polled = LONG_AGO  # when this process's last complete poll began
        if desk.store.get("first run") is None:
            desk.store.put("first run", desk.clock().replace(microsecond=0).isoformat())

    async def play(self, enough: Callable[[], bool] = lambda: False) -> bool:
        """False if `enough` cut the sending short."""
        desk = self.desk
        polled = await self.collect()
        if polled:
            self.pause_if_restored()
            take_waiting(desk)
            dropped.review(desk)
            moved = False
            for id in desk.store.games.due(desk.clock()):
                if not withheld.holds(desk, id):
                    moved |= clockwork.resolve(desk, id, polled)
                await asyncio.sleep(0)
            if moved:
                take_waiting(desk)  # what came after a deadline has waited for this
        for id in desk.store.games.due(desk.clock()):
            clockwork.tend(desk, id)
            self.tended.add(id)
            await asyncio.sleep(0)
        while desk.template_faults:
            path, fault = desk.template_faults.popitem()
            # That a role's or a letter's template was used at all may be a secret.
            facts = {"path": path, "fault": fault}
            alert(desk, f"template {path}", "template", spoiler=True, lasts=3 * DAY, **facts)
        return await self._send(enough)

    async def _send(self, enough: Callable[[], bool]) -> bool:
        desk = self.desk
        if await self._resting("smtp"):
            return True
        sending, finished = dropped.sending(desk), True
        try:
            if sending is not dropped.Sending.PAUSED:
                finished = await send_queued(desk, self.sender, enough)
            if sending is not dropped.Sending.FREE:
                if str(self.troubles.get("smtp")) != _DROPPING:
                    log.warning(_DROPPING)
                self.troubles["smtp"] = ServerError("quota", _DROPPING)
            elif self._worked("smtp"):  # which may queue the all-clear
                finished = await send_queued(desk, self.sender, enough)
        except ServerError as trouble:
            await self._failed("smtp", trouble)
            return True
        return finished

    async def collect(self) -> datetime | None:
        """Store all new mail. Returns when the poll began, if it was complete."""
        desk, store = self.desk, self.desk.store
        if await self._resting("imap"):
            return None
        began, since = desk.clock(), datetime.fromisoformat(store.get("first run") or "")
        missed: dict[str, Withheld] = {}
        try:
            async for batch in self.inbox.poll(store.starting("mark "), since):
                missed[batch.folder] = Mark.read(batch.mark).withheld
                with desk.transaction():
                    for mail in batch.mails:
                        new = store.letters.add(identity(mail.raw, mail.at), mail.at, mail.raw)
                        if new and not withheld.any_mail(desk):  # whose stamp would be old
                            self._check_clock(mail.at)
                    store.put(f"mark {batch.folder}", batch.mark)
        except ServerError as trouble:
            await self._failed("imap", trouble)
            return None
        self._worked("imap")
        withheld.note(desk, missed)
        self._polled = began
        return began

    def _check_clock(self, stamp: datetime) -> None:
        """A new mail came between the last poll and now, so its stamp shows the mailbox's clock."""
        if stamp > self.desk.now + _CLOCK_SLACK:
            alert(self.desk, "clock", "clock", lasts=DAY)
        elif stamp < self._polled - _CLOCK_SLACK:
            alert(self.desk, "clock ahead", "clock_ahead", lasts=DAY)

    def pause_if_restored(self) -> list[Incoming]:
        """Mail that the backup never saw means that the games went on past it. Returns that."""
        desk, store = self.desk, self.desk.store
        if store.get(RESTORED) is None:
            return []
        with desk.transaction():
            store.put(RESTORED, None)
            waiting = [Incoming(desk, record) for record in store.letters.waiting()]
            later = [mail for mail in waiting if not mail.letter.machine]
            games = [desk.game(id) for id in store.games.ids("signup", "play") if later]
            for game in games:
                since = game.deadlines.get(game.turn, LONG_AGO).isoformat()
                bulletins.announce(desk, game, [desk.record(game, notice("restored", since=since))])
                alert(desk, f"restored {game.id}", "restored", game_id=game.id, lasts=7 * DAY)
        return later

    async def _resting(self, protocol: Protocol) -> bool:
        if trouble := await Backoff(self.desk, protocol).reason_to_wait():
            self._report(protocol, trouble)
        return trouble is not None

    async def _failed(self, protocol: Protocol, trouble: ServerError) -> None:
        await Backoff(self.desk, protocol).failed(trouble)
        self._report(protocol, trouble)

    def _worked(self, protocol: Protocol) -> bool:
        """True if the server had been failing."""
        desk, key = self.desk, f"down {protocol}"
        self.troubles.pop(protocol, None)
        Backoff(desk, protocol).worked()
        if since := desk.store.get(key):
            log.info("The %s server works again.", protocol.upper())
            with desk.transaction():
                desk.store.put(key, None)
                all_clear(desk, key, "server_back", protocol=protocol, since=since)
        return since is not None

    def _report(self, protocol: Protocol, trouble: ServerError) -> None:
        desk, key = self.desk, f"down {protocol}"
        since, known = desk.store.get(key), self.troubles.get(protocol)
        self.troubles[protocol] = trouble
        if str(known) != str(trouble):
            log.warning("%s", trouble)
        if since is None:
            desk.store.put(key, since := desk.clock().isoformat())
        lasting = desk.clock() - datetime.fromisoformat(since) >= _DOWN_BEFORE_ALERT
        told = desk.store.alerts.get(key, desk.clock())
        if (lasting or trouble.kind not in ("unreachable", "busy")) and not told:
            alert(desk, key, "server", protocol=protocol, trouble=str(trouble), since=since)

    async def close(self) -> None:
        await asyncio.gather(self.inbox.close(), self.sender.close())
