"""Sends mail, one at a time and in order, over a kept connection.

A mail takes four exchanges with the server, or two if that offers pipelining. So in a burst, a
second connection offers the next mail meanwhile, all but its last line. That line is written only
when `send` is called for that very mail, so a mail that is withdrawn by then, or that a crash
overtakes, never leaves. The second connection is kept for the next burst.
"""

import asyncio

from pbm.mail.address import wire_address
from pbm.mail.server import Endpoint, Server, ServerError
from pbm.mail.smtp_connection import Connection, Letter, Refused

__all__ = ["Refused", "Sender"]

MAILS_A_CONNECTION = 50  # Gmail is reported to cut one after 70 to 90


class Sender:
    def __init__(self, server: Server) -> None:
        self._endpoint = Endpoint("smtp", server)
        self._line, self._spare = Connection(self._endpoint), Connection(self._endpoint)
        self._lock = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None  # the spare's: it logs in, or makes an offer
        self._offered: Letter | None = None  # on the spare
        self._resting = False  # the spare was kept from an earlier burst, and may be stale
        self._one_only = False  # the server has failed us while we had two connections

    async def send(
        self, sender: str, recipient: str, raw: bytes, following: tuple[str, bytes] | None = None
    ) -> None:
        """Returns once the server has taken the mail; else Refused or ServerError.

        `following` is the recipient and the mail that the next call will probably bring.
        """
        origin, target = wire_address(sender), wire_address(recipient)
        if origin is None:
            raise self._endpoint.error("login", "address in pbm.toml is not valid. Correct it.")
        if target is None:
            raise Refused(553, "the recipient is not a valid address")
        upcoming = None
        if following and (address := wire_address(following[0])):
            upcoming = Letter(origin, address, following[1])
        async with self._lock:
            try:
                await self._deliver(Letter(origin, target, raw), upcoming)
            except Refused:
                raise
            except BaseException:
                await self._drop_spare()
                raise

    async def connect(self) -> None:
        """Log in afresh. `send` does so by itself when it needs to."""
        await self._line.connect()

    async def close(self) -> None:
        if self._lock.locked():
            self._line.drop()
        await self._drop_spare()
        await self._line.quit()

    async def _deliver(self, letter: Letter, upcoming: Letter | None) -> None:
        """A kept connection may have gone stale, or be cut for all that it has carried. The mail
        then gets a new one, unless it may have left."""
        offer = None
        if self._offered == letter:
            self._line, self._spare = self._spare, self._line
            offer, self._task, self._offered = self._task, None, None
        kept = bool(offer) or _has_room(self._line)
        try:
            if not kept:
                if self._resting:  # it must not count against a login that a mail waits for
                    await self._drop_spare()
                await self._line.connect()
            await self._use_spare(upcoming)
            await (offer or self._line.offer(letter))
            return await self._line.finish()
        except ServerError as error:
            self._one_only |= not self._resting and (bool(self._task) or self._spare.is_open)
            if not kept or error.maybe_sent or error.wait_seconds:
                raise
        except asyncio.CancelledError:
            if offer:
                offer.cancel()
            self._line.drop()
            raise
        await self._drop_spare()
        await self._line.connect()
        await self._line.offer(letter)
        await self._line.finish()

    async def _use_spare(self, upcoming: Letter | None) -> None:
        """No mail waits for the spare to log in, since a server may take only one connection."""
        busy = self._task is not None and not self._task.done()
        if self._offered or self._one_only or (upcoming is None and busy):
            await self._drop_spare()
        elif upcoming is None:
            self._resting = True
        elif not busy:
            if _has_room(self._spare) and not self._resting:
                self._offered = upcoming
                self._task = asyncio.create_task(self._offer_ahead(self._spare, upcoming))
            else:
                self._task = asyncio.create_task(self._open_spare())

    async def _offer_ahead(self, connection: Connection, letter: Letter) -> None:
        await connection.offer(letter)
        if connection is self._spare:  # or else its turn has come, and it goes in one piece
            connection.write_ahead()

    async def _open_spare(self) -> None:
        usable = self._resting and _has_room(self._spare) and await self._spare.answers()
        self._resting = False
        try:
            if not usable:
                await self._spare.connect()
        except ServerError:
            self._one_only = True

    async def _drop_spare(self) -> None:
        task, self._task, self._offered = self._task, None, None
        self._resting = False
        if task:
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
        self._spare.drop()


def _has_room(connection: Connection) -> bool:
    return connection.is_open and connection.mails_sent < MAILS_A_CONNECTION
