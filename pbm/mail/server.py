"""Where a mail server is, how to log in to it, and how its failures are told."""

import asyncio
import re
import socket
import ssl
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Kind = Literal["unreachable", "busy", "tls", "login", "quota"]

# How long to wait for an answer to LOGOUT or QUIT, which must not hold up a stopping daemon.
GOODBYE_SECONDS = 2

NO_TLS = 'A server on this machine can do without TLS, under security = "none".'

# Providers have no common status code for temporary trouble, so their wording is matched too.
TEMPORARY = re.compile(
    r"\[(UNAVAILABLE|INUSE|LIMIT|SERVERBUG|OVERQUOTA)\]|throttl|back-?off|not connected"
    r"|too many (\w+ ){0,2}(connections|sessions|logins?|requests|commands)|rate[ -]?limit"
    r"|(concurrent|simultaneous|maximum number of) (\w+ )?(connections|sessions)|bandwidth"
    r"|temporar|try (again )?later|(server|service|system) (is )?(too )?(busy|unavailable)",
    re.IGNORECASE,
)
_SUGGESTED_WAIT = re.compile(r"back-?off time:? (\d{1,12}) milli", re.IGNORECASE)


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Literal["tls", "starttls", "none"]
    username: str | None
    secret: Callable[[], str] = field(repr=False)  # asked at each login, since tokens expire
    auth: Literal["password", "xoauth2"] = "password"
    ca_file: Path | None = None
    timeout: float = 60  # seconds of silence


class ServerError(Exception):
    """Trouble with a whole server.

    The text goes to logs and to hosts who may be playing. So it quotes a server's codes but never
    its words, which can echo a login, a recipient or a mail.
    """

    def __init__(self, kind: Kind, message: str, maybe_sent: bool = False) -> None:
        super().__init__(message)
        self.kind = kind
        self.maybe_sent = maybe_sent
        self.wait_seconds = 0.0  # how long the server asked us to wait


@dataclass(frozen=True)
class Endpoint:
    """What IMAP and SMTP share in reaching a server."""

    section: Literal["imap", "smtp"]
    server: Server

    def error(self, kind: Kind, trouble: str) -> ServerError:
        name = f"{self.section.upper()} server {self.server.host}:{self.server.port}"
        return ServerError(kind, f"{name}: {trouble}")

    async def secret(self) -> str:
        """The password or token, or nothing for a server that needs no login."""
        if self.server.username is None:
            return ""
        try:
            secret = await asyncio.to_thread(self.server.secret)
        except OSError as cause:
            raise self.error("login", str(cause)) from None
        token = self.server.auth == "xoauth2"
        if not secret or not secret.isprintable() or (token and not secret.isascii()):
            raise self.error(
                "login",
                f"the {'token' if token else 'password'} is empty, or holds a line break or "
                f"another stray character. Check where [{self.section}] in pbm.toml gets it.",
            )
        return secret

    async def tls(self) -> ssl.SSLContext | None:
        if self.server.security == "none":
            return None
        try:
            return await asyncio.to_thread(ssl.create_default_context, cafile=self.server.ca_file)
        except OSError:
            raise self.error(
                "tls",
                f"no certificate can be read from {self.server.ca_file}. "
                f"Point ca_file under [{self.section}] in pbm.toml at a PEM file, or remove it.",
            ) from None

    def login_refused(self, code: str) -> ServerError:
        if self.server.auth == "xoauth2":
            fix = "that password_command prints a fresh access token for it"
        else:
            fix = "the password. Gmail, iCloud and Fastmail need an app password, Outlook a token"
        return self.error(
            "login",
            f"the login was refused ({code}). "
            f"Check the username under [{self.section}] in pbm.toml, and {fix}.",
        )

    def busy(self, code: str, words: str) -> ServerError:
        error = self.error(
            "busy",
            f"it asks pbm to wait ({code}), which mostly passes by itself. If it lasts, close "
            f"other programs that use the account, and see that it allows {self.section.upper()}.",
        )
        if suggested := _SUGGESTED_WAIT.search(words):
            error.wait_seconds = int(suggested[1]) / 1000
        return error

    def connection_failed(self, failure: BaseException) -> ServerError:
        """Explain an error from the socket or from TLS, however a library wrapped it."""
        while failure.__cause__ and isinstance(failure.__cause__, OSError):
            failure = failure.__cause__
        keys = f"under [{self.section}] in pbm.toml"
        match failure:
            case ssl.SSLCertVerificationError():
                return self.error(
                    "tls",
                    f"its certificate is not trusted ({failure.verify_message.rstrip('.')}). Check "
                    f"this machine's date, and host {keys}; a private authority needs ca_file. "
                    + NO_TLS,
                )
            case ssl.SSLError():
                return self.error(
                    "tls",
                    f"TLS failed ({failure.reason}). Check that port and security {keys} agree: "
                    f'993 and 465 take "tls", and 587 takes "starttls". {NO_TLS}',
                )
            case socket.gaierror() | UnicodeError():
                cause = "its name was not found"
            case TimeoutError():
                cause = f"it was silent for {self.server.timeout:g} seconds"
            case ConnectionRefusedError():
                cause = "it refused the connection"
            case _:
                cause = "the connection failed or was cut"
        return self.error(
            "unreachable",
            f"{cause}. If this lasts, check the network, and host, port and security {keys}.",
        )
