"""A real install of pbm on Dovecot, with games of 23 brought to Day 1 on a clock in the past."""

import asyncio
import socket
import sqlite3
import sys
import time
import uuid
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import psutil

from benchmarks.sink import LOOPBACK, Sink, post
from pbm.config import load_config
from pbm.engine.context import Context
from pbm.engine.flow.watcher import Watcher
from pbm.service.cycle import Cycle
from pbm.store import open_store
from tests.rules.table import NAMES
from tests.servers import PASSWORD, Dovecot

PLAYERS = len(NAMES)


class _Nowhere:
    """Both servers, for the set-up that is not measured."""

    async def poll(self, *_: object) -> AsyncIterator[None]:
        for batch in ():
            yield batch

    async def send(self, *_: object) -> None:
        pass


class Install:
    def __init__(
        self, folder: Path, imap: Dovecot, sink: Sink, games: int, overdue: bool, posts: int = 0
    ) -> None:
        """Day 1 has run out if `overdue`. The first game has had `posts` in it."""
        self.folder, self.imap, self.mailbox = folder, imap, f"{folder.name}@example.org"
        (folder / "games").mkdir(parents=True)
        (folder / "pbm.toml").write_text(
            f'address = "{self.mailbox}"\ntrusted_authserv_id = "mx"\n'
            f'[imap]\nhost = "{LOOPBACK}"\nport = {imap.port}\nsecurity = "none"\n'
            f'password = "{PASSWORD}"\n'
            f'[smtp]\nhost = "localhost"\nport = {sink.port}\nsecurity = "none"\n'
        )
        now = datetime.now(UTC) - timedelta(hours=25 if overdue else 1)
        for game in range(games):
            players = [f"{name} <{name}{game}@example.org>" for name in NAMES]
            (folder / "games" / f"g{game}.toml").write_text(
                f'title = "Game"\ntimezone = "UTC"\nstarts = {now:%Y-%m-%dT%H:%M:00}\n'
                f'day_length = "24h"\nnight_length = "12h"\ndigest_time = "{now:%H:%M}"\n'
                f"players = {players}\n"
            )
        config, nowhere = load_config(folder / "pbm.toml"), _Nowhere()
        config.data_dir.mkdir()
        with closing(open_store(config.data_dir, create=True)) as store:
            store.db.execute("PRAGMA synchronous = OFF")
            now += timedelta(minutes=1)
            context = Context(config, store, lambda: now)
            Watcher(context, patient=False).look()
            both: Any = nowhere
            rounds = Cycle(context, both, both)
            asyncio.run(rounds.play())
            for number in range(posts):
                now += timedelta(seconds=10)
                store.received.add(str(number), now, self.mail(number, post(number)))
                asyncio.run(rounds.play())

    def mail(self, number: int, text: str) -> bytes:
        """A player of the first game answers the newest opening."""
        sender = f"{NAMES[number % PLAYERS].lower()}0@example.org"
        with closing(sqlite3.connect(self.folder / "data" / "pbm.sqlite")) as db:
            sql = "SELECT key FROM outbox WHERE address = ? AND kind = 'opening' ORDER BY id DESC"
            [key] = db.execute(sql, [sender]).fetchone()
        return (
            f"Authentication-Results: mx; dmarc=pass header.from=example.org\nFrom: {sender}\n"
            f"Subject: Re: [g0] Day\nMessage-ID: <{uuid.uuid4()}@x>\n"
            f"In-Reply-To: <{key}@example.org>\n\n{text}"
        ).encode()

    @contextmanager
    def running(self) -> Iterator[psutil.Process]:
        program = Path(sys.executable).with_name("pbm")
        with (self.folder / "log").open("a") as log:
            daemon = psutil.Popen([program, "run", "--config", self.folder], stderr=log)
        try:
            yield daemon
        finally:
            daemon.terminate()
            daemon.wait(30)

    def post(self, numbers: Sequence[int]) -> float:
        """Returns when the first was offered to the mailbox."""
        mails = [self.mail(number, post(number)) for number in numbers]
        began = time.monotonic()
        self.imap.deliver(self.mailbox, *mails)
        return began

    def announced(self, mail: bytes) -> float:
        """Deliver a mail. Returns when Dovecot tells an idling client, half a second later."""
        with socket.create_connection((LOOPBACK, self.imap.port), 60) as line:
            replies = line.makefile("rb")

            def until(words: bytes) -> None:
                while words not in (reply := replies.readline()):
                    assert reply, "Dovecot hung up"

            line.sendall(f"a LOGIN {self.mailbox} {PASSWORD}\r\nb EXAMINE INBOX\r\n".encode())
            until(b"b OK")
            line.sendall(b"c IDLE\r\n")
            until(b"+ idling")
            self.imap.deliver(self.mailbox, mail)
            until(b"EXISTS")
            return time.monotonic()
