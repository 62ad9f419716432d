"""Sends mail, and tells one mail's refusal from trouble with the whole server."""

import asyncio
import re
from collections.abc import Awaitable
from contextlib import suppress

from aiosmtplib import SMTP, SMTPException, SMTPResponseException

from pbm.mail.address import wire_address
from pbm.mail.server import GOODBYE_SECONDS, TEMPORARY, Endpoint, Server, ServerError

MAILS_A_CONNECTION = 50  # Gmail is reported to cut one after 70 to 90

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


class Sender:
    """The outgoing server, over one kept connection."""

    def __init__(self, server: Server) -> None:
        self._endpoint = Endpoint("smtp", server)
        self._smtp: SMTP | None = None
        self._lock = asyncio.Lock()
        self._mails_sent = 0  # on this connection

    async def send(self, sender: str, recipient: str, raw: bytes) -> None:
        """Returns once the server has taken the mail; else Refused or ServerError."""
        origin, target = wire_address(sender), wire_address(recipient)
        if origin is None:
            raise self._endpoint.error("login", "address in pbm.toml is not valid. Correct it.")
        if target is None:
            raise Refused(553, "the recipient is not a valid address")
        async with self._lock:
            if self._mails_sent >= MAILS_A_CONNECTION:
                await self._quit()
            try:
                await self._deliver(origin, target, raw)
            except Refused:
                raise
            except BaseException:
                self._drop()  # half a transaction would spoil the next one
                raise
            self._mails_sent += 1

    async def _deliver(self, origin: str, target: str, raw: bytes) -> None:
        """A kept connection may have gone stale, or be cut for all that it has carried. The mail
        then gets a new one, unless it may have left."""
        if self._smtp and self._smtp.is_connected:
            try:
                return await self._transact(self._smtp, origin, target, raw)
            except ServerError as error:
                if error.maybe_sent or error.wait_seconds:
                    raise
        return await self._transact(await self.connect(), origin, target, raw)

    async def connect(self) -> SMTP:
        """Log in afresh. `send` does so by itself when it needs to."""
        self._drop()
        endpoint, server = self._endpoint, self._endpoint.server
        secret = await endpoint.secret()
        smtp = self._smtp = SMTP(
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
        except BaseException as failure:
            self._drop()
            if isinstance(failure, SMTPResponseException):
                raise self._server_error(failure) or self._turned_away(failure) from None
            raise
        return smtp

    async def close(self) -> None:
        if self._lock.locked():
            self._drop()
        await self._quit()

    async def _quit(self) -> None:
        try:
            if self._smtp and self._smtp.is_connected:
                with suppress(SMTPException, OSError):
                    async with asyncio.timeout(GOODBYE_SECONDS):
                        await self._smtp.execute_command(b"QUIT")
        finally:
            self._drop()

    async def _start_tls(self, smtp: SMTP) -> None:
        if smtp.supports_extension("starttls"):
            with suppress(SMTPResponseException):
                await self._exchange(smtp.starttls())
                await self._exchange(smtp.ehlo())
                return
        raise self._endpoint.error(
            "tls",
            "it does not offer STARTTLS, so nothing was sent. "
            'Under [smtp] in pbm.toml, try port 587, or port 465 with security = "tls".',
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

    async def _transact(self, smtp: SMTP, origin: str, target: str, raw: bytes) -> None:
        await self._begin(smtp, origin, ascii_only=origin.isascii() and target.isascii())
        try:
            await self._exchange(smtp.rcpt(target, encoding="utf-8"))
            try:
                await self._exchange(smtp.data(raw))
            except ServerError as error:
                error.maybe_sent = True
                raise
        except SMTPResponseException as reply:
            if trouble := self._server_error(reply):
                raise trouble from None
            try:
                await self._exchange(smtp.rset())
            except (SMTPResponseException, ServerError):
                self._drop()
            raise Refused(reply.code) from None

    async def _begin(self, smtp: SMTP, origin: str, ascii_only: bool) -> None:
        if not ascii_only and not smtp.supports_extension("smtputf8"):
            raise Refused(553, "the server takes only addresses in ASCII")
        try:
            options = [] if ascii_only else ["SMTPUTF8"]
            await self._exchange(smtp.mail(origin, options=options, encoding="utf-8"))
        except SMTPResponseException as reply:
            refusal = self._not_allowed if reply.code >= 500 else self._turned_away
            raise self._server_error(reply) or refusal(reply) from None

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

    def _drop(self) -> None:
        if smtp := self._smtp:
            if isinstance(smtp.transport, asyncio.WriteTransport):
                smtp.transport.abort()  # a close would wait on a server that may be hanging
            smtp.close()
        self._smtp, self._mails_sent = None, 0


def _codes(reply: SMTPResponseException) -> str:
    status = STATUS.match(reply.message)
    return f"{reply.code} {status[0]}" if status else str(reply.code)
