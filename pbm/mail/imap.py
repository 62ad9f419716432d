"""Takes mail from the mailbox, and changes nothing there."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

from aioimaplib import quoted

from pbm.mail.imap_line import Line
from pbm.mail.imap_replies import Fetched, fetched, folders_to_read, number
from pbm.mail.reading import MAX_BYTES
from pbm.mail.server import GOODBYE_SECONDS, Endpoint, Server, ServerError

BATCH_MAILS = 50
BATCH_BYTES = 4 * 2**20
MAX_ROUNDS = 10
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
        marks = dict(marks)
        since = since.astimezone(UTC).replace(microsecond=0)  # time stamps are whole seconds
        await self._end_idle()
        while True:
            line = self._line if self._line and self._line.alive else None
            try:
                async for batch in self._look(line or await self._connect(), marks, since):
                    yield batch
                    marks[batch.folder] = batch.mark
                return
            except ServerError:
                if self._line:
                    self._line.drop()
                if line is None:  # a kept connection may merely have gone stale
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

    async def _look(
        self, line: Line, marks: Mapping[str, str], since: datetime
    ) -> AsyncIterator[Batch]:
        """Go round the folders until those after the main one have nothing new.

        A mail can dodge one round, by moving into a folder just read from one not yet read. But it
        has then used up a UID in the folder that it left, and that brings another round.
        """
        for _ in range(MAX_ROUNDS):
            main = self.folders[0]
            async for batch in self._read(line, main, marks.get(main), since):
                yield batch
            # Servers make a junk folder when they first need it.
            self.folders = folders_to_read(await line.ask("LIST", '""', '"*"'))
            for folder in self.folders[1:]:
                async for batch in self._read(line, folder, marks.get(folder), since):
                    yield batch
            if self._selected == self.folders[0]:
                return
        raise self._endpoint.error(
            "unreachable",
            "its junk or trash folder kept changing while it was read. "
            "If this lasts, stop whatever else is filing mail there.",
        )

    async def _read(
        self, line: Line, folder: str, mark: str | None, since: datetime
    ) -> AsyncIterator[Batch]:
        validity, last = map(int, (mark or "0:0").split(":"))
        newest = 0
        if folder == self._selected:
            await line.ask("NOOP")  # or new mail shows late
        else:
            status = b" ".join(await line.ask("STATUS", quoted(folder), "(UIDVALIDITY UIDNEXT)"))
            status_validity, newest = number("UIDVALIDITY", status), number("UIDNEXT", status) - 1
            if folder != self.folders[0] and mark == f"{status_validity}:{newest}":
                return
            self._validity = number(
                "UIDVALIDITY", b" ".join(await line.ask("EXAMINE", quoted(folder)))
            )
            self._selected = folder
            if status_validity != self._validity:
                newest = 0
            if newest < last:  # put back from a backup, so its UIDs will be used again
                last = 0
        if validity != self._validity:
            last = 0
        line.news.clear()

        newest = max(last, newest, *await _search(line, "*"))
        # SINCE compares dates in a time zone of the server's choosing.
        day = "-".join(format_datetime(since - timedelta(days=1)).split()[1:4])
        # "n:*" holds the last mail even when n is past it.
        uids = [uid for uid in await _search(line, f"{last + 1}:* SINCE {day}") if uid > last]
        for start in range(0, len(uids), BATCH_MAILS):
            listed = await self._fetch(line, uids[start : start + BATCH_MAILS], bodies=False)
            for group in _groups({uid: mail for uid, mail in listed.items() if mail.at >= since}):
                mails = (await self._fetch(line, group, bodies=True)).values()
                mark = f"{self._validity}:{group[-1]}"
                yield Batch(folder, mark, [Arrival(m.raw, m.at) for m in mails if m.raw])
        if mark != (end := f"{self._validity}:{max([newest, *uids])}"):
            yield Batch(folder, end, [])

    async def _fetch(self, line: Line, uids: list[int], bodies: bool) -> dict[int, Fetched]:
        """These mails in order, less any that have left the folder meanwhile."""
        item = f"BODY.PEEK[]<0.{MAX_BYTES + 1}>" if bodies else "RFC822.SIZE"
        got = fetched(await line.ask("UID FETCH", _set(uids), f"(UID INTERNALDATE {item})"))
        mails = {u: got[u] for u in uids if u in got and not (bodies and got[u].raw is None)}
        if missing := [uid for uid in uids if uid not in mails]:
            await line.ask("NOOP")
            if stuck := await _search(line, _set(missing)):
                raise self._endpoint.error(
                    "unreachable",
                    f"it lists a mail that it does not hand over (UID {stuck[0]} in "
                    f"{self._selected}). If this lasts, delete that mail for good.",
                )
        return mails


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
