"""The real daemon, with a post office of its own and bots who mail it over SMTP."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

from aiosmtplib import SMTP

from pbm.config import Config
from pbm.demo.bots import Bots, StuckError
from pbm.demo.folder import MAILBOX, claimed, write_config
from pbm.demo.post_office import LOOPBACK, PostOffice
from pbm.engine.context import Context
from pbm.service.daemon import Daemon
from pbm.store import open_store


class Stage(Bots):
    def __init__(self) -> None:
        super().__init__(Random())
        self._office = PostOffice(MAILBOX, lambda: self.now)
        self._running: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def set_in(self, folder: Path, hosts: Config | None) -> AsyncIterator[None]:
        with claimed(folder):
            async with self._office:
                config = write_config(folder, self._office, hosts)
                with closing(open_store(config.data_dir, create=True)) as store:
                    store.db.execute("PRAGMA synchronous = OFF")  # no demo outlives a power cut
                    self.context = Context(config, store, lambda: self.now)
                    try:
                        yield
                    finally:
                        if self._running:
                            self._daemon.stop()
                            await self._running

    async def _carry(self, author: str, raw: bytes) -> None:
        port = self._office.smtp_port
        async with SMTP(
            hostname=LOOPBACK, port=port, local_hostname="localhost", start_tls=False
        ) as client:
            await client.sendmail(author, [MAILBOX], raw)

    async def _round(self) -> dict[str, list[bytes]]:
        if self._running is None:  # not sooner, as it ignores mail from before its clock's start
            self._daemon = Daemon(self.context)
            self._running = asyncio.create_task(self._daemon.run())
        self._daemon.wake()
        idle = asyncio.create_task(self._daemon.idle.wait())
        try:
            await asyncio.wait([idle, self._running], return_when=asyncio.FIRST_COMPLETED)
        finally:
            idle.cancel()
        if self._running.done():
            self._running.result()
        for trouble in self._daemon.cycle.troubles.values():
            raise StuckError(str(trouble))
        sent, self._office.boxes = self._office.boxes, {}
        return sent
