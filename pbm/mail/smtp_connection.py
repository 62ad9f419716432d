"""One SMTP connection. It tells one mail's refusal from trouble with the whole server."""

import asyncio
import re
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from aiosmtplib import (
    SMTP,
    SMTPException,
    SMTPResponse,
    SMTPResponseException,
    SMTPServerDisconnected,
)

from pbm.mail.server import GOODBYE_SECONDS, NO_TLS, TEMPORARY, Endpoint, ServerError
from pbm.mail.smtp_dialogue import Dialogue

_END = b".\r\n"  # a server delivers nothing of a mail until it has this line

STATUS = re.compile(r"[245]\.\d{1,3}\.\d{1,3}\b")
# Providers have no common status code for a sending limit, so their wording is matched too.
OUR_LIMIT = re.compile(
    r"^(5\.4\.5|4\.7\.28|5\.1\.90|5\.7\.23[23])\b"
    r"|storedrv\.submission.*(quota|limit|spam)|submissionquota|concurrent connections"
    r"|(send(ing|er)?|submission|relay|daily|hourly|message|mail) (rate|quota)"
    r"|(send(ing|er)?|submission|relay|daily|hourly|rate)[ -]?limit"
    r"|too (many|much) (messages|e?-?mails?)|limit on the number of .*messages",
    re.IGNORECASE | re.DOTALL,
)
LONG_LIMIT = re.compile(r"daily|hourly|quota|per day", re.IGNORECASE)
THROTTLED = re.compile(r"throttl|back-?off|server busy|too many (\w+ )?connections", re.IGNORECASE)
THEIR_LIMIT = re.compile(r"^[45]\.2\.[12]\b(?!.*storedrv\.submission)", re.IGNORECASE | re.DOTALL)
# Many servers keep a complaint about the sender until RCPT or DATA.
NOT_ALLOWED = re.compile(
    r"^(5\.1\.[78]|5\.7\.(8|57|60))\b|authentication (is )?required|not authenticated"
    r"|relay(ing)? (access )?(denied|not permitted)|unable to relay|sendasdenied"
    r"|(sender address|client host|helo command) rejected",
    re.IGNORECASE,
)


class Refused(Exception):
    """This one recipient or message was refused. Other mail can still be sent."""

    def __init__(self, code: int, reason: str = "") -> None:
        super().__init__(reason or f"the server refused this mail ({code})")
        self.code = code
        self.permanent = code >= 500


@dataclass(frozen=True)
class Letter:
    origin: str  # both as `wire_address` gives them
    target: str
    raw: bytes


class Connection:
    """A mail is offered, and then finished. After any failure but a refusal, this is closed."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._dialogue: Dialogue | None = None
        self._takes_utf8 = False
        self._unwritten = b""  # of the mail on offer
        self.mails_sent = 0

    @property
    def is_open(self) -> bool:
        return bool(self._dialogue and self._dialogue.is_open)

    async def connect(self) -> None:
        await self.quit()
        endpoint, server = self._endpoint, self._endpoint.server
        secret = await endpoint.secret()
        smtp = SMTP(
            hostname=server.host,
            port=server.port,
            use_tls=server.security == "tls",
            start_tls=False,
            tls_context=await endpoint.tls(),
            local_hostname="[127.0.0.1]",  # the machine's own name would show in every mail
            timeout=None,  # its own timer can swallow a cancellation on Python 3.11
        )
        try:
            await self._exchange(smtp.connect())
            await self._exchange(smtp.ehlo())
            if server.security == "starttls":
                await self._start_tls(smtp)
            if server.username is not None:
                await self._log_in(smtp, server.username, secret)
            if not (transport := cast(asyncio.Transport | None, smtp.transport)):
                raise endpoint.connection_failed(ConnectionResetError())
        except BaseException as failure:
            if isinstance(smtp.transport, asyncio.WriteTransport):
                smtp.transport.abort()  # a close would wait on a server that may be hanging
            smtp.close()
            if isinstance(failure, SMTPResponseException):
                raise self._server_error(failure) or self._turned_away(failure) from None
            raise
        self._takes_utf8 = smtp.supports_extension("smtputf8")
        self._dialogue = Dialogue(transport, smtp.supports_extension("pipelining"), server.timeout)

    async def answers(self) -> bool:
        """Whether the server is still there. If not, this is closed."""
        with suppress(ServerError):
            if (await self._ask(b"NOOP\r\n"))[0].code == 250:
                return True
        self.drop()
        return False

    async def offer(self, letter: Letter) -> None:
        """Ask the server to take a mail. It can't leave yet, and `drop` takes it back."""
        origin, target = letter.origin, letter.target
        ascii_only = origin.isascii() and target.isascii()
        if not (ascii_only or self._takes_utf8):
            raise Refused(553, "the server takes only addresses in ASCII")
        try:
            replies = await self._ask(
                f"MAIL FROM:<{origin}>{'' if ascii_only else ' SMTPUTF8'}\r\n".encode(),
                f"RCPT TO:<{target}>\r\n".encode(),
                b"DATA\r\n",
            )
            if replies[0].code != 250:
                reply = self._objection(replies[0])
                refusal = self._not_allowed if reply.code >= 500 else self._turned_away
                raise self._server_error(reply) or refusal(reply)
            agreed = zip(replies[1:], [(250, 251), (354,)], strict=False)
            if not (objection := next((r for r, codes in agreed if r.code not in codes), None)):
                self._unwritten = _as_data(letter.raw)
                return
        except BaseException:
            self.drop()  # half a transaction would spoil the next one
            raise
        if replies[-1].code == 354:  # it refused the recipient, and still waits for a text
            self.drop()
        raise await self._refusal(objection)

    def write_ahead(self) -> None:
        """Hand over the mail on offer, all but the line that would let it leave."""
        if self._dialogue and self.is_open:
            self._dialogue.write(self._unwritten.removesuffix(_END))
            self._unwritten = _END

    async def finish(self) -> None:
        """Let the mail on offer leave. Returns once the server has taken it."""
        rest, self._unwritten, reachable = self._unwritten, b"", self.is_open
        try:
            [reply] = await self._ask(rest)
            if reply.code != 250:
                self._objection(reply)
        except BaseException as failure:
            self.drop()
            if isinstance(failure, ServerError):
                failure.maybe_sent = reachable
            raise
        if reply.code != 250:
            raise await self._refusal(reply)
        self.mails_sent += 1

    async def quit(self) -> None:
        try:
            if self.is_open and not self._unwritten:
                with suppress(ServerError, TimeoutError):
                    async with asyncio.timeout(GOODBYE_SECONDS):
                        await self._ask(b"QUIT\r\n")
        finally:
            self.drop()

    async def _start_tls(self, smtp: SMTP) -> None:
        if smtp.supports_extension("starttls"):
            with suppress(SMTPResponseException):
                await self._exchange(smtp.starttls())
                await self._exchange(smtp.ehlo())
                return
        raise self._endpoint.error(
            "tls",
            "it does not offer STARTTLS, so nothing was sent. "
            'Under [smtp] in pbm.toml, try port 587, or port 465 with security = "tls". ' + NO_TLS,
        )

    async def _log_in(self, smtp: SMTP, username: str, secret: str) -> None:
        token = self._endpoint.server.auth == "xoauth2"
        if not ("xoauth2" in smtp.server_auth_methods if token else smtp.supported_auth_methods):
            raise self._endpoint.error(
                "login",
                f"it offers no login by {'token' if token else 'password'}. Check port and "
                "security under [smtp] in pbm.toml, or leave out username if it needs no login.",
            )
        try:
            await self._exchange((smtp.auth_xoauth2 if token else smtp.login)(username, secret))
        except SMTPResponseException as reply:
            if reply.code < 500 or TEMPORARY.search(reply.message):
                raise self._endpoint.busy(_codes(reply), reply.message) from None
            raise self._endpoint.login_refused(_codes(reply)) from None

    async def _ask(self, *commands: bytes) -> list[SMTPResponse]:
        try:
            if not self._dialogue:
                raise SMTPServerDisconnected("Connection lost")
            return await self._dialogue.ask(commands)
        except (SMTPException, OSError) as failure:
            raise self._endpoint.connection_failed(failure) from None

    def _objection(self, reply: SMTPResponse) -> SMTPResponseException:
        """A reply that neither agrees nor refuses shows that the line is bad."""
        objection = SMTPResponseException(reply.code, reply.message)
        if not 400 <= reply.code < 600:
            self.drop()
            raise self._endpoint.connection_failed(objection)
        return objection

    async def _refusal(self, reply: SMTPResponse) -> Exception:
        if trouble := self._server_error(self._objection(reply)):
            self.drop()
            return trouble
        try:
            if (await self._ask(b"RSET\r\n"))[0].code != 250:
                self.drop()
        except BaseException as failure:
            self.drop()
            if not isinstance(failure, ServerError):
                raise
        return Refused(reply.code)

    async def _exchange(self, command: Awaitable[object]) -> None:
        """A refusal stays an SMTPResponseException; any other failure becomes a ServerError."""
        try:
            async with asyncio.timeout(self._endpoint.server.timeout):
                await command
        except (SMTPException, OSError, UnicodeError) as failure:
            if isinstance(failure, SMTPResponseException) and 400 <= failure.code < 600:
                raise
            raise self._endpoint.connection_failed(failure) from None

    def _server_error(self, reply: SMTPResponseException) -> ServerError | None:
        """The error, if this refusal would meet any other mail too."""
        words = re.sub(r"\S+@\S+", "", reply.message)  # an echoed address must not sway this
        limited = OUR_LIMIT.search(words) or THROTTLED.search(words)
        if reply.code == 421 or (limited and not THEIR_LIMIT.match(words)):
            if (reply.code < 500 or THROTTLED.search(words)) and not LONG_LIMIT.search(words):
                return self._endpoint.busy(_codes(reply), words)
            return self._endpoint.error(
                "quota",
                f"it takes no more mail for now ({_codes(reply)}). Mail waits and is tried again. "
                "If this recurs, set a lower daily_limit under [smtp] in pbm.toml.",
            )
        if reply.code == 530 or NOT_ALLOWED.search(words):
            return self._not_allowed(reply)
        return None

    def _not_allowed(self, reply: SMTPResponseException) -> ServerError:
        return self._endpoint.error(
            "login",
            f"it takes no mail from this sender ({_codes(reply)}). Check that [smtp] in pbm.toml "
            "has a username and the right security, and that the account may send as address.",
        )

    def _turned_away(self, reply: SMTPResponseException) -> ServerError:
        return self._endpoint.error(
            "unreachable",
            f"it turned the connection away ({_codes(reply)}). "
            "If this lasts, check the account, and host and port under [smtp] in pbm.toml.",
        )

    def drop(self) -> None:
        if self._dialogue:
            self._dialogue.close()
        self._dialogue, self._unwritten, self.mails_sent = None, b"", 0


def _as_data(raw: bytes) -> bytes:
    """Each line ends in CRLF, and a dot that starts one is doubled, so that none reads as _END."""
    lines = b"\r\n".join([b"", *raw.splitlines(), b""])
    return lines.replace(b"\n.", b"\n..")[2:] + _END


def _codes(reply: SMTPResponseException) -> str:
    status = STATUS.match(reply.message)
    return f"{reply.code} {status[0]}" if status else str(reply.code)
