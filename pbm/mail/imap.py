"""Takes mail from the mailbox, and changes nothing there."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from aioimaplib import quoted

from pbm.mail.imap_line import Line
from pbm.mail.imap_marks import Mark
from pbm.mail.imap_replies import Fetched, fetched, folders_to_read, number
from pbm.mail.reading import MAX_BYTES
from pbm.mail.server import GOODBYE_SECONDS, Endpoint, Server, ServerError

BATCH_MAILS = 50
BATCH_BYTES = 4 * 2**20
MAX_ROUNDS = 10
WITHHELD_IN_A_ROW = 3  # so many, and nothing after them, are a fault of the whole mailbox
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
    cuts: list[tuple[str, list[int]]] = field(default_factory=list)  # fetches that ended the line

    def fatal(self, folder: str, uid: int) -> bool:
        return (folder, [uid]) in self.cuts


class Inbox:
    """The mailbox, over one kept connection."""

    def __init__(self, server: Server) -> None:
        self.folders: list[str] = []  # those that the last poll read, the main one first
        self._endpoint = Endpoint("imap", server)
        self._line: Line | None = None
        self._idle: asyncio.Task[None] | None = None
        self._selected = ""
        self._validity = 0  # of the selected folder

    async def poll(self, marks: Mapping[str, str], since: datetime) -> AsyncIterator[Batch]:
        """One complete look for mail past `marks`, or ServerError. A mail may come twice."""
        # Time stamps are whole seconds.
        poll = _Poll(dict(marks), since.astimezone(UTC).replace(microsecond=0))
        await self._end_idle()
        while True:
            line, cuts = self._line if self._line and self._line.alive else None, len(poll.cuts)
            try:
                async for batch in self._look(line or await self._connect(), poll):
                    yield batch
                    poll.marks[batch.folder] = batch.mark
                return
            except ServerError as error:
                if self._line:
                    self._line.drop()
                # A kept connection may merely have gone stale, and some servers hang up on
                # being asked for a damaged mail.
                one_mail = cuts < len(poll.cuts) <= 2 * WITHHELD_IN_A_ROW
                if error.wait_seconds or not (line or one_mail):
                    raise

    async def wait(self, seconds: float) -> None:
        """Sleep for `seconds`, or until the server announces mail in the main folder."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._end_idle()
                line = self._line
                on_main = [self._selected] == self.folders[:1]
                if not (line and line.alive and line.can_idle and on_main):
                    await asyncio.sleep(seconds)
                elif not line.news.is_set():
                    self._idle = line.start_idle()
                    try:
                        await line.news.wait()
                    finally:
                        line.stop_idle()
                    if not line.alive:
                        await asyncio.sleep(RECONNECT_SECONDS)

    async def newest_headers(self) -> list[bytes]:
        """The headers of the last few mails in the main folder. Poll first."""
        await self._end_idle()
        assert self._line, "poll first"
        top = max(await _search(self._line, "*"), default=0)
        if not top:
            return []
        uids = f"{max(1, top - BATCH_MAILS + 1)}:{top}"
        reply = await self._line.ask("UID FETCH", uids, "(UID INTERNALDATE BODY.PEEK[HEADER])")
        return [mail.raw for mail in fetched(reply).values() if mail.raw]

    async def close(self) -> None:
        if line := self._line:
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(GOODBYE_SECONDS):
                        await self._end_idle()
                        await line.hang_up()
            finally:
                line.drop()
            await self._end_idle()

    async def _end_idle(self) -> None:
        if self._line and self._idle and not self._idle.done():
            self._line.stop_idle()
            await asyncio.wait([self._idle])  # unlike a plain await, this passes no cancel on

    async def _connect(self) -> Line:
        self._selected = ""
        self._line = await Line.open(self._endpoint)
        self.folders = folders_to_read(await self._line.ask("LIST", '""', '"*"'))
        return self._line

    async def _look(self, line: Line, poll: _Poll) -> AsyncIterator[Batch]:
        """Go round the folders until those after the main one have nothing new.

        A mail can dodge one round, by moving into a folder just read from one not yet read. But it
        has then used up a UID in the folder that it left, and that brings another round.
        """
        for _ in range(MAX_ROUNDS):
            main = self.folders[0]
            async for batch in self._read(line, main, poll):
                yield batch
            # Servers make a junk folder when they first need it.
            self.folders = folders_to_read(await line.ask("LIST", '""', '"*"'))
            for folder in self.folders[1:]:
                async for batch in self._read(line, folder, poll):
                    yield batch
            if self._selected == self.folders[0]:
                return
        raise self._endpoint.error(
            "unreachable",
            "its junk or trash folder kept changing while it was read. "
            "If this lasts, stop whatever else is filing mail there.",
        )

    async def _read(self, line: Line, folder: str, poll: _Poll) -> AsyncIterator[Batch]:
        mark, since = Mark.read(poll.marks.get(folder)), poll.since
        validity, last, owed = mark.validity, mark.last, dict(mark.withheld)
        newest = 0
        if folder == self._selected:
            await line.ask("NOOP")  # or new mail shows late
        else:
            status = b" ".join(await line.ask("STATUS", quoted(folder), "(UIDVALIDITY UIDNEXT)"))
            status_validity, newest = number("UIDVALIDITY", status), number("UIDNEXT", status) - 1
            unchanged = (validity, last) == (status_validity, newest)
            if folder != self.folders[0] and unchanged and (not owed or folder in poll.retried):
                return
            self._validity = number(
                "UIDVALIDITY", b" ".join(await line.ask("EXAMINE", quoted(folder)))
            )
            self._selected = folder
            if status_validity != self._validity:
                newest = 0
            if newest < last:  # put back from a backup, so its UIDs will be used again
                last, owed = 0, {}
        if validity != self._validity:
            last, owed = 0, {}
        line.news.clear()

        top = max(await _search(line, "*"), default=0)
        # SINCE compares dates in a time zone of the server's choosing.
        day = "-".join(format_datetime(since - timedelta(days=1)).split()[1:4])
        # "n:*" holds the last mail even when n is past it.
        uids = [uid for uid in await _search(line, f"{last + 1}:* SINCE {day}") if uid > last]
        uids = sorted({*owed, *uids})
        for start in range(0, len(uids), BATCH_MAILS):
            asked = uids[start : start + BATCH_MAILS]
            listed = await self._fetch(line, asked, poll, bodies=False)
            unlisted = await _unanswered(line, asked, listed)
            wanted = {uid: mail for uid, mail in listed.items() if mail.at >= since}
            owed = {uid: at for uid, at in owed.items() if uid not in asked or uid in wanted}
            owed |= dict.fromkeys(unlisted)
            for group in _groups(wanted):
                got = await self._fetch(line, group, poll, bodies=True)
                owed = {uid: at for uid, at in owed.items() if uid not in group}
                owed |= {uid: listed[uid].at for uid in await _unanswered(line, group, got)}
                last = max(last, group[-1])
                mails = [Arrival(mail.raw, mail.at) for mail in got.values() if mail.raw]
                yield Batch(folder, str(Mark(self._validity, last, owed)), mails)
        poll.retried.add(folder)
        end = Mark(self._validity, max([last, newest, top, *uids]), owed)
        if owed or mark != end:
            yield Batch(folder, str(end), [])
        if len(owed) >= WITHHELD_IN_A_ROW and top in owed:
            raise self._endpoint.error(
                "unreachable",
                f"it lists new mail in {folder} and does not hand it over. If this lasts, "
                "write to the mailbox: once a later mail can be read, play goes on.",
            )

    async def _fetch(
        self, line: Line, uids: list[int], poll: _Poll, bodies: bool
    ) -> dict[int, Fetched]:
        """Those of these mails that the server hands over, in order."""
        item = f"BODY.PEEK[]<0.{MAX_BYTES + 1}>" if bodies else "RFC822.SIZE"

        async def ask(some: list[int]) -> dict[int, Fetched]:
            try:
                reply = await line.ask("UID FETCH", _set(some), f"(UID INTERNALDATE {item})")
            except ServerError as error:
                if line.said_goodbye and error.kind == "unreachable":
                    poll.cuts.append((self._selected, some))
                raise
            return {u: m for u, m in fetched(reply).items() if not (bodies and m.raw is None)}

        uids = [uid for uid in uids if not poll.fatal(self._selected, uid)]
        got = await ask(uids) if len(uids) > 1 and not poll.cuts else {}
        for uid in uids:
            if uid not in got:  # a server may give up at the first mail that fails
                got |= await ask([uid])
        return {uid: got[uid] for uid in uids if uid in got}


async def _unanswered(line: Line, uids: list[int], got: Mapping[int, Fetched]) -> list[int]:
    """The mails that were not handed over, less any that have left the folder meanwhile."""
    if not (missing := [uid for uid in uids if uid not in got]):
        return []
    await line.ask("NOOP")
    return await _search(line, _set(missing))


async def _search(line: Line, criteria: str) -> list[int]:
    found = b" ".join(await line.ask("UID SEARCH", "UID", criteria))
    return sorted(int(word) for word in found.split() if word.isdigit())


def _set(uids: list[int]) -> str:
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
