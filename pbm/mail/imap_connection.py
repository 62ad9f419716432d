"""One IMAP connection: aioimaplib's protocol, made to fail promptly and quietly.

Left alone, the library waits for ever on a lost connection, overflows its stack on a long reply,
drops news of mail that comes during another command, and leaves a rejected token hanging.
"""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self

from aioimaplib import aioimaplib

from pbm.mail.server import GOODBYE_SECONDS, TEMPORARY, Endpoint, ServerError

# Below this level the library logs passwords, tokens and whole mails.
aioimaplib.log.setLevel(logging.WARNING)

# The parser recurses once a line; this many bytes hold too few lines to overflow the stack.
SLICE = 4096
NEW_MAIL = re.compile(rb"\* \d+ EXISTS", re.IGNORECASE)
WARNING = re.compile(rb"(NO|BAD) (?!\[ALERT\])", re.IGNORECASE)
OVERUSE = re.compile(rb"throttl|quota|limit|too many|not connected", re.IGNORECASE)
RESPONSE_CODE = re.compile(rb"\[([A-Z-]{2,24})[] ]")

Reply = list[bytes | bytearray]  # a literal is a bytearray


class Connection(aioimaplib.IMAP4ClientProtocol):  # type: ignore[misc]
    """Runs one command at a time. Any failure raises ServerError."""

    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(asyncio.get_running_loop())
        self.endpoint = endpoint
        self.alive = True
        self.can_idle = False
        self.woken = asyncio.Event()  # mail was announced, or the connection died
        self._greeted = asyncio.Event()
        self._timeout: asyncio.Timeout | None = None
        self._idle_wanted = self._idling = False  # IDLE was asked for; the server has begun it
        self.goodbye = b""  # what the server said, if it hung up on purpose

    @classmethod
    async def open(cls, endpoint: Endpoint) -> Self:
        server, imap = endpoint.server, cls(endpoint)
        secret, tls = await endpoint.secret(), await endpoint.tls()
        await imap._guard(
            lambda: imap.loop.create_connection(lambda: imap, server.host, server.port, ssl=tls)
        )
        try:
            await imap._guard(imap._greeted.wait)
            if imap.state == aioimaplib.NONAUTH:
                await imap._log_in(server.username or "", secret)
            imap.can_idle = b"IDLE" in b" ".join(await imap.ask("CAPABILITY")).upper().split()
        except BaseException:
            imap.drop()
            raise
        return imap

    async def _log_in(self, username: str, secret: str) -> None:
        if self.endpoint.server.auth == "xoauth2":
            reply = await self._guard(lambda: self.xoauth2(username, secret))
        else:
            reply = await self._guard(lambda: self.login(aioimaplib.quoted(username), secret))
        if reply.result != "OK":
            code = _code(reply)
            if code == "WEBALERT":
                raise self.endpoint.error(
                    "login",
                    "the provider wants its owner first (WEBALERT). "
                    "Sign in to the account in a browser, and answer what it asks.",
                )
            busy = None if code == "AUTHENTICATIONFAILED" else self._busy(reply.lines[-1], code)
            raise busy or self.endpoint.login_refused(code)

    async def ask(self, words: str, *arguments: str) -> Reply:
        """The untagged lines that answer a command, such as "NOOP" or "UID SEARCH".

        A FETCH that fails for some mails gives the others.
        """
        prefix, _, name = words.rpartition(" ")
        if name == "FETCH":
            command = aioimaplib.FetchCommand(self.new_tag(), *arguments, prefix=prefix)
        else:
            command = aioimaplib.Command(name, self.new_tag(), *arguments, prefix=prefix)
        reply = await self._guard(lambda: self.execute(command))
        if reply.result != "OK":
            busy = self._busy(reply.lines[-1], _code(reply))
            # NO to a FETCH may mean one damaged mail, so the caller checks which ones are missing.
            partial = name == "FETCH" and reply.result == "NO"
            if not partial or (busy and OVERUSE.search(reply.lines[-1])):
                raise busy or self._declined(name, _code(reply))
        if name == "NOOP" and any(map(WARNING.match, reply.lines[:-1])):
            # Dovecot, unable to look at the folder, sends an untagged NO and then answers OK.
            self.drop()
            raise self._declined(name, "NO")
        if name == "EXAMINE":
            self.state = aioimaplib.SELECTED  # the library notes this only for SELECT
        return list(reply.lines[:-1])

    def start_idle(self) -> asyncio.Task[None]:
        """Listen for mail until `stop_idle`. The task ends when the connection is free, or dead."""
        self._idle_wanted = True
        return asyncio.create_task(self._idle())

    async def _idle(self) -> None:
        with suppress(ServerError):
            await self.ask("NOOP")  # not every server's IDLE tells of mail that came before it
            if self._idle_wanted and not self.woken.is_set():
                await self.ask("IDLE")
        self._idling = False

    def stop_idle(self) -> None:
        self._idle_wanted = False
        if self._idling and self.alive:
            self._idling = False
            self.idle_done()
            self._restart_timeout()

    async def log_out(self) -> None:
        try:
            with suppress(ServerError, TimeoutError):
                async with asyncio.timeout(GOODBYE_SECONDS):
                    await self.ask("LOGOUT")
        finally:
            self.drop()

    def drop(self) -> None:
        self.alive = False
        self.woken.set()
        self._restart_timeout()
        if self.transport:
            self.transport.abort()

    async def _guard(self, step: Callable[[], Awaitable[Any]]) -> Any:
        try:
            if not self.alive:
                raise ConnectionResetError
            async with asyncio.timeout(self.endpoint.server.timeout) as self._timeout:
                return await step()
        except BaseException as failure:
            cut = not self.alive
            self._timeout = None
            self.drop()  # its answer might still come, and be taken for the next command's
            if isinstance(failure, OSError | ValueError | aioimaplib.AioImapException):
                cause = ConnectionResetError() if cut else failure
                busy = self._busy(self.goodbye, "BYE")
                raise busy or self.endpoint.connection_failed(cause) from None
            raise
        finally:
            self._timeout = None

    def _restart_timeout(self) -> None:
        if self._timeout is None or self._timeout.expired():
            return
        if not self.alive:
            self._timeout.reschedule(self.loop.time())
        elif self._idling:
            self._timeout.reschedule(None)
        else:
            self._timeout.reschedule(self.loop.time() + self.endpoint.server.timeout)

    def _busy(self, reply: bytes, code: str) -> ServerError | None:
        words = reply.decode(errors="replace")
        return self.endpoint.busy(code, words) if TEMPORARY.search(words) else None

    def _declined(self, command: str, code: str) -> ServerError:
        return self.endpoint.error(
            "unreachable",
            f"it declined {command} ({code}). "
            "If this lasts, check in the mailbox's settings that IMAP is allowed.",
        )

    # The rest are the library's own hooks.

    async def welcome(self, greeting: bytes) -> None:
        if greeting.upper().startswith(b"* OK"):
            self.state = aioimaplib.NONAUTH
        elif greeting.upper().startswith(b"* PREAUTH"):
            self.state = aioimaplib.AUTH
        else:
            self.goodbye = greeting
            self.drop()
        self._greeted.set()

    def data_received(self, data: bytes) -> None:
        try:
            for start in range(0, len(data), SLICE):
                super().data_received(data[start : start + SLICE])
        except (aioimaplib.AioImapException, ValueError, RecursionError):
            self.drop()  # asyncio would log the error, and with it the server's words
        self._restart_timeout()

    def connection_lost(self, exc: Exception | None) -> None:
        self.transport = None
        self.drop()

    def _untagged_response(self, line: bytes) -> Any:
        if NEW_MAIL.match(line):
            self.woken.set()
        elif line.upper().startswith(b"* BYE"):
            self.goodbye = line
        return super()._untagged_response(line)

    def _continuation(self, line: bytes) -> None:
        if not self.has_pending_idle_command():
            self.send("")  # a server that rejects a token waits for this before it says NO
            return
        self._idling = True
        if not self._idle_wanted:
            self.stop_idle()


def _code(reply: Any) -> str:
    code = RESPONSE_CODE.match(reply.lines[-1])
    return code[1].decode() if code else "BAD" if reply.result == "BAD" else "NO"
