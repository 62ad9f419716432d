"""Commands and their replies, on a connection that aiosmtplib has opened and logged in.

aiosmtplib takes one reply at a time, so it can't pipeline. Nor can it hold back a mail's end.
"""

import asyncio
import re
from collections import deque
from collections.abc import Sequence

from aiosmtplib import SMTPResponse, SMTPServerDisconnected

_REPLY = re.compile(rb"(?:\d{3}-.*\n)*+(\d{3})(?: .*|\r)?\n")
_BEGUN = re.compile(rb"(?:\d{3}-.*\n)*+(?:\d{0,3}|\d{3}[- \r].*)")
_LONGEST_REPLY = 2**15


class Dialogue(asyncio.Protocol):
    def __init__(self, transport: asyncio.Transport, pipelining: bool, timeout: float) -> None:
        self._transport, self._pipelining, self._timeout = transport, pipelining, timeout
        self._loop = asyncio.get_running_loop()
        self._heard = b""
        self._unsaid: deque[bytes] = deque()
        self._owed = 0  # replies
        self._replies: list[SMTPResponse] = []
        self._answer: asyncio.Future[list[SMTPResponse]] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._silent_since = 0.0
        transport.set_protocol(self)

    @property
    def is_open(self) -> bool:
        return not self._transport.is_closing()

    def write(self, data: bytes) -> None:
        """For what gets no reply."""
        if not self.is_open:
            raise SMTPServerDisconnected("Connection lost")
        self._transport.write(data)

    def ask(self, commands: Sequence[bytes]) -> asyncio.Future[list[SMTPResponse]]:
        """The replies, in order. Where the server can't take the commands together, each waits for
        the reply to the last, and a refusal ends them."""
        self._unsaid = deque([b"".join(commands)] if self._pipelining else commands)
        self.write(self._unsaid.popleft())
        self._owed, self._replies = len(commands) if self._pipelining else 1, []
        self._answer = self._loop.create_future()
        self._silent_since = self._loop.time()
        self._timer = self._timer or self._loop.call_later(self._timeout, self._check_silence)
        return self._answer

    def close(self, cause: Exception | None = None) -> None:
        """Whoever awaits a reply gets the refusal that came first, if any, or else `cause`."""
        self._transport.abort()  # a close would wait on a server that may be hanging
        if self._timer:
            self._timer.cancel()
        refused = any(reply.code >= 400 for reply in self._replies)
        self._end(None if refused else cause or SMTPServerDisconnected("Connection lost"))

    def data_received(self, data: bytes) -> None:
        self._heard += data
        while self._owed and (reply := _REPLY.match(self._heard)):
            self._heard = self._heard[reply.end() :]
            words = b"\n".join(line[4:].strip() for line in reply[0].splitlines())
            self._take(SMTPResponse(int(reply[1]), words.decode(errors="replace")))
        # What nobody asked for, such as a goodbye, must not be taken for the next command's reply.
        if self._heard and not (
            self._owed and len(self._heard) < _LONGEST_REPLY and _BEGUN.fullmatch(self._heard)
        ):
            self.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.close()

    def _take(self, reply: SMTPResponse) -> None:
        self._replies.append(reply)
        self._owed -= 1
        if self._unsaid and reply.code < 300 and not self._heard:
            self._transport.write(self._unsaid.popleft())
            self._owed = 1
        if self._owed:
            self._silent_since = self._loop.time()
        elif self._unsaid and reply.code < 400:
            self.close()
        else:
            self._end(None)

    def _check_silence(self) -> None:
        """One timer serves many commands."""
        self._timer, limit = None, self._silent_since + self._timeout
        if self._owed and self._loop.time() >= limit:
            self.close(TimeoutError())
        elif self._owed:
            self._timer = self._loop.call_at(limit, self._check_silence)

    def _end(self, failure: Exception | None) -> None:
        answer, self._answer, self._owed = self._answer, None, 0
        if answer and not answer.done():
            if failure:
                answer.set_exception(failure)
            else:
                answer.set_result(self._replies)
