"""A post office on loopback: real SMTP and IMAP, on the caller's event loop and clock."""

import asyncio
import logging
import re
import secrets
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from typing import Any, Self
from weakref import WeakSet

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import DictBackend
from pymap.backend.dict.filter import FilterSet
from pymap.backend.dict.mailbox import MailboxData, MailboxSet
from pymap.concurrent import Event, Subsystem
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.selected import SelectedMailbox
from pysasl.hashing import Cleartext

LOOPBACK = "127.0.0.1"


class PostOffice:
    """Mail for `mailbox` is served over IMAP, and everybody else's lands in `boxes`.

    Log in as `mailbox` with `password`. SMTP also takes mail with no login.
    """

    AUTHSERV_ID = "post-office.test"
    imap_port: int
    smtp_port: int

    def __init__(self, mailbox: str, clock: Callable[[], datetime]) -> None:
        self.mailbox = mailbox
        self.password = secrets.token_hex(12)
        self.boxes: dict[str, list[bytes]] = {}
        self._clock = clock
        self._readers: dict[asyncio.Task[None], asyncio.StreamWriter] = {}
        self._senders: WeakSet[SMTP] = WeakSet()

    async def __aenter__(self) -> Self:
        logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd tells of every command
        logging.getLogger("pymap").setLevel(logging.ERROR)
        self._folders = _Folders()
        await self._folders.add_mailbox("Junk")
        await self._folders.add_mailbox("Trash")
        self._imap = await self._imap_server()
        self._servers = [
            await asyncio.start_server(self._serve_imap, LOOPBACK, 0),
            await asyncio.get_running_loop().create_server(self._serve_smtp, LOOPBACK, 0),
        ]
        self.imap_port, self.smtp_port = (s.sockets[0].getsockname()[1] for s in self._servers)
        return self

    async def __aexit__(self, *_: object) -> None:
        for server in self._servers:
            server.close()
        for session in self._senders:
            if session.transport:
                session.transport.close()
        for writer in self._readers.values():
            writer.transport.abort()
        await asyncio.gather(*self._readers)

    async def deliver(self, raw: bytes, at: datetime | None = None, folder: str = "INBOX") -> None:
        """Put a mail in the mailbox as it is, with nothing to vouch for its sender."""
        box = await self._folders.get_mailbox(folder)
        await box.append(AppendMessage(raw, at or self._clock()))

    async def handle_DATA(self, server: SMTP, session: object, envelope: Envelope) -> str:
        """aiosmtpd's hook for a finished mail."""
        raw = envelope.original_content or b""
        for recipient in map(str.lower, envelope.rcpt_tos):
            if recipient == self.mailbox.lower():
                await self.deliver(vouched(raw))
            else:
                self.boxes.setdefault(recipient, []).append(raw)
        return "250 OK"

    async def _imap_server(self) -> IMAPServer:
        settings = Namespace(
            host=LOOPBACK, port=0, debug=False, cert=None, key=None, tls=False, proxy_protocol=None,
            demo_data=False, demo_user=self.mailbox, demo_password=self.password,
        )  # fmt: skip
        # The password lasts one run, so a slow hash would guard nothing.
        backend, config = await DictBackend.init(
            settings, hash_context=Cleartext(), cpu_subsystem=Subsystem.for_asyncio()
        )
        config.set_cache[self.mailbox] = (self._folders, FilterSet())
        return IMAPServer(backend.login, config)

    def _serve_imap(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def serve() -> None:
            with suppress(OSError):
                await self._imap(reader, writer, SocketInfoLocal(writer))

        task = asyncio.create_task(serve())
        self._readers[task] = writer
        task.add_done_callback(self._readers.pop)

    def _serve_smtp(self) -> SMTP:
        session = SMTP(
            self,
            hostname=self.AUTHSERV_ID,
            enable_SMTPUTF8=True,
            authenticator=self._authenticate,
            auth_require_tls=False,
        )
        self._senders.add(session)
        return session

    def _authenticate(self, *details: Any) -> AuthResult:
        expected = LoginPassword(self.mailbox.encode(), self.password.encode())
        return AuthResult(success=details[-1] == expected, handled=False)


def vouched(raw: bytes) -> bytes:
    """The mail as the post office files it, with its word that the sender is real."""
    author = parseaddr(str(BytesHeaderParser().parsebytes(raw).get("From", "")))[1]
    domain = re.search(r"@([A-Za-z0-9.-]+)$", author)
    verdict = f"dmarc=pass header.from={domain[1]}" if domain else "dmarc=none"
    return f"Authentication-Results: {PostOffice.AUTHSERV_ID}; {verdict}\r\n".encode() + raw


class _Inbox(MailboxData):
    """pymap's IDLE sleeps through mail that came just before it began; this one does not."""

    async def update_selected(
        self, selected: SelectedMailbox, *, wait_on: Event | None = None
    ) -> SelectedMailbox:
        behind = selected.mod_sequence != self._mod_sequences.highest
        return await super().update_selected(selected, wait_on=None if behind else wait_on)


class _Folders(MailboxSet):
    def __init__(self) -> None:
        super().__init__()
        self._inbox = _Inbox(self._content_cache, self._thread_cache)
