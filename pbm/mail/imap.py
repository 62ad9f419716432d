"""Takes mail from the mailbox, and changes nothing there."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from aioimaplib import quoted

from pbm.mail.imap_connection import Connection
from pbm.mail.imap_marks import Mark
from pbm.mail.imap_replies import Fetched, fetched, folders_to_read, number
from pbm.mail.reading import MAX_BYTES
from pbm.mail.server import GOODBYE_SECONDS, Endpoint, Server, ServerError

BATCH_MAILS = 50
BATCH_BYTES = 4 * 2**20
MAX_ROUNDS = 10
WITHHELD_IN_A_ROW = 3  # with this many withheld, the newest among them, the mailbox is at fault
RECONNECT_SECONDS = 5  # so that a server which cuts every IDLE is not flooded with logins


@dataclass(frozen=True)
class Arrival:
    raw: bytes  # cut at MAX_BYTES + 1
    at: datetime  # the mailbox's own time stamp, in UTC


@dataclass(frozen=True)
class Batch:
    folder: str
    mark: str  # how far the folder has been read, once these mails are stored
    mails: list[Arrival]


@dataclass
class _Poll:
    """What one poll has learnt. It outlives a cut connection."""

    marks: dict[str, str]
    since: datetime
    retried: set[str] = field(default_factory=set)  # folders whose withheld mail was asked for
    hang_ups: list[tuple[str, list[int]]] = field(default_factory=list)  # each FETCH that got BYE


class Inbox:
    """The mailbox, over one kept connection."""

    def __init__(self, server: Server) -> None:
        self.folders: list[str] = []  # those that the last poll read, the main one first
        self._endpoint = Endpoint("imap", server)
        self._imap: Connection | None = None
        self._idle: asyncio.Task[None] | None = None
        self._selected = ""
        self._validity = 0  # of the selected folder

    async def poll(self, marks: Mapping[str, str], since: datetime) -> AsyncIterator[Batch]:
        """One complete look for mail past `marks`, or ServerError. A mail may come twice."""
        # Time stamps are whole seconds.
        poll = _Poll(dict(marks), since.astimezone(UTC).replace(microsecond=0))
        await self._end_idle()
        while True:
            kept = self._imap if self._imap and self._imap.alive else None
            hang_ups = len(poll.hang_ups)
            try:
                async for batch in self._scan_all(kept or await self._connect(), poll):
                    yield batch
                    poll.marks[batch.folder] = batch.mark
                return
            except ServerError as error:
                if self._imap:
                    self._imap.drop()
                # Try again if the connection was an old one, which may have gone stale, or if the
                # server hung up on a FETCH, as some do when they are asked for a damaged mail.
                one_mail = hang_ups < len(poll.hang_ups) <= 2 * WITHHELD_IN_A_ROW
                if error.wait_seconds or not (kept or one_mail):
                    raise

    async def wait(self, seconds: float) -> None:
        """Sleep for `seconds`, or until the server announces mail in the main folder."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._end_idle()
                imap = self._imap
                on_main = [self._selected] == self.folders[:1]
                if not (imap and imap.alive and imap.can_idle and on_main):
                    await asyncio.sleep(seconds)
                elif not imap.woken.is_set():
                    self._idle = imap.start_idle()
                    try:
                        await imap.woken.wait()
                    finally:
                        imap.stop_idle()
                    if not imap.alive:
                        await asyncio.sleep(RECONNECT_SECONDS)

    async def newest_headers(self) -> list[bytes]:
        """The headers of the last few mails in the main folder. Poll first."""
        await self._end_idle()
        assert self._imap, "poll first"
        top = max(await _search(self._imap, "*"), default=0)
        if not top:
            return []
        uids = f"{max(1, top - BATCH_MAILS + 1)}:{top}"
        reply = await self._imap.ask("UID FETCH", uids, "(UID INTERNALDATE BODY.PEEK[HEADER])")
        return [mail.raw for mail in fetched(reply).values() if mail.raw]

    async def close(self) -> None:
        if imap := self._imap:
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(GOODBYE_SECONDS):
                        await self._end_idle()
                        await imap.log_out()
            finally:
                imap.drop()
            await self._end_idle()

    async def _end_idle(self) -> None:
        if self._imap and self._idle and not self._idle.done():
            self._imap.stop_idle()
            await asyncio.wait([self._idle])  # unlike `await`, this can't cancel the task

    async def _connect(self) -> Connection:
        self._selected = ""
        self._imap = await Connection.open(self._endpoint)
        self.folders = folders_to_read(await self._imap.ask("LIST", '""', '"*"'))
        return self._imap

    async def _scan_all(self, imap: Connection, poll: _Poll) -> AsyncIterator[Batch]:
        """Go round the folders until those after the main one have nothing new.

        A mail that moves from an unread folder into one just read is missed in that round. But
        it has used up a UID in the folder that it left, which looks new and brings another round.
        """
        for _ in range(MAX_ROUNDS):
            main = self.folders[0]
            async for batch in self._scan(imap, main, poll):
                yield batch
            # Servers make a junk folder when they first need it.
            self.folders = folders_to_read(await imap.ask("LIST", '""', '"*"'))
            for folder in self.folders[1:]:
                async for batch in self._scan(imap, folder, poll):
                    yield batch
            if self._selected == self.folders[0]:  # no other folder had to be opened
                return
        raise self._endpoint.error(
            "unreachable",
            "its junk or trash folder kept changing while it was read. "
            "If this lasts, stop whatever else is filing mail there.",
        )

    async def _scan(self, imap: Connection, folder: str, poll: _Poll) -> AsyncIterator[Batch]:
        mark, since = Mark.read(poll.marks.get(folder)), poll.since
        validity, last, withheld = mark.validity, mark.last, dict(mark.withheld)
        newest = 0
        if folder == self._selected:
            await imap.ask("NOOP")  # or new mail shows late
        else:
            status = b" ".join(await imap.ask("STATUS", quoted(folder), "(UIDVALIDITY UIDNEXT)"))
            status_validity, newest = number("UIDVALIDITY", status), number("UIDNEXT", status) - 1
            unchanged = (validity, last) == (status_validity, newest)
            if folder != self.folders[0] and unchanged and (not withheld or folder in poll.retried):
                return
            self._validity = number(
                "UIDVALIDITY", b" ".join(await imap.ask("EXAMINE", quoted(folder)))
            )
            self._selected = folder
            if status_validity != self._validity:
                newest = 0
            if newest < last:  # put back from a backup, so its UIDs will be used again
                last, withheld = 0, {}
        if validity != self._validity:
            last, withheld = 0, {}
        imap.woken.clear()

        top = max(await _search(imap, "*"), default=0)
        # SINCE compares dates in a time zone of the server's choosing.
        day = "-".join(format_datetime(since - timedelta(days=1)).split()[1:4])
        # "n:*" holds the last mail even when n is past it.
        uids = [uid for uid in await _search(imap, f"{last + 1}:* SINCE {day}") if uid > last]
        uids = sorted({*withheld, *uids})
        for start in range(0, len(uids), BATCH_MAILS):
            asked = uids[start : start + BATCH_MAILS]
            listed = await self._fetch(imap, asked, poll, bodies=False)
            unlisted = await _unanswered(imap, asked, listed)
            wanted = {uid: mail for uid, mail in listed.items() if mail.at >= since}
            withheld = {u: at for u, at in withheld.items() if u not in asked or u in wanted}
            withheld |= dict.fromkeys(unlisted)
            for group in _groups(wanted):
                got = await self._fetch(imap, group, poll, bodies=True)
                withheld = {uid: at for uid, at in withheld.items() if uid not in group}
                withheld |= {uid: listed[uid].at for uid in await _unanswered(imap, group, got)}
                last = max(last, group[-1])
                mails = [Arrival(mail.raw, mail.at) for mail in got.values() if mail.raw]
                yield Batch(folder, str(Mark(self._validity, last, withheld)), mails)
        poll.retried.add(folder)
        end = Mark(self._validity, max([last, newest, top, *uids]), withheld)
        if withheld or mark != end:
            yield Batch(folder, str(end), [])
        if len(withheld) >= WITHHELD_IN_A_ROW and top in withheld:
            raise self._endpoint.error(
                "unreachable",
                f"it lists new mail in {folder} and does not hand it over. If this lasts, "
                "write to the mailbox: once a later mail can be read, play goes on.",
            )

    async def _fetch(
        self, imap: Connection, uids: list[int], poll: _Poll, bodies: bool
    ) -> dict[int, Fetched]:
        """Those of these mails that the server hands over, in order."""
        item = f"BODY.PEEK[]<0.{MAX_BYTES + 1}>" if bodies else "RFC822.SIZE"

        async def ask(some: list[int]) -> dict[int, Fetched]:
            try:
                reply = await imap.ask("UID FETCH", _uid_set(some), f"(UID INTERNALDATE {item})")
            except ServerError as error:
                if imap.goodbye and error.kind == "unreachable":
                    poll.hang_ups.append((self._selected, some))
                raise
            return {u: m for u, m in fetched(reply).items() if not (bodies and m.raw is None)}

        uids = [uid for uid in uids if (self._selected, [uid]) not in poll.hang_ups]
        got = await ask(uids) if len(uids) > 1 and not poll.hang_ups else {}
        for uid in uids:
            if uid not in got:  # a server may give up at the first mail that fails
                got |= await ask([uid])
        return {uid: got[uid] for uid in uids if uid in got}


async def _unanswered(imap: Connection, uids: list[int], got: Mapping[int, Fetched]) -> list[int]:
    """The mails that were not handed over, less any that have left the folder meanwhile."""
    if not (missing := [uid for uid in uids if uid not in got]):
        return []
    await imap.ask("NOOP")
    return await _search(imap, _uid_set(missing))


async def _search(imap: Connection, criteria: str) -> list[int]:
    found = b" ".join(await imap.ask("UID SEARCH", "UID", criteria))
    return sorted(int(word) for word in found.split() if word.isdigit())


def _uid_set(uids: list[int]) -> str:
    return ",".join(map(str, uids))


def _groups(mails: dict[int, Fetched]) -> Iterator[list[int]]:
    """UIDs in runs that are small enough to hold in memory."""
    group: list[int] = []
    weight = 0
    for uid, mail in mails.items():
        group.append(uid)
        weight += min(mail.size, MAX_BYTES)
        if weight >= BATCH_BYTES:
            yield group
            group, weight = [], 0
    if group:
        yield group
