"""The [imap] and [smtp] tables: a server, and how to log in to it."""

import ipaddress
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, cast

from pbm.api import as_whole
from pbm.api._reading import either, one_of
from pbm.config.password import SOURCES, Password
from pbm.config.people import one_line
from pbm.config.providers import Provider
from pbm.config.section import Section

Security = Literal["tls", "starttls", "none"]
Auth = Literal["password", "xoauth2"]

KEYS = ("host", "port", "security", "username", *SOURCES, "auth", "ca_file")
_PORTS = {"imap": {"tls": 993, "none": 143}, "smtp": {"starttls": 587, "tls": 465, "none": 25}}
_SECURITY = one_of(("tls", "starttls", "none"), {"ssl": "tls", "ssl/tls": "tls"})
_AUTH = one_of(("password", "xoauth2"), {"oauth2": "xoauth2"})


@dataclass(frozen=True)
class Account:
    host: str
    port: int
    security: Security
    username: str | None  # None: the server needs no login
    auth: Auth = "password"
    ca_file: Path | None = None
    password: Password | None = None

    def secret(self) -> str:
        """Read afresh, since tokens expire. Raises OSError, naming the cause and the fix."""
        return self.password.read() if self.password else ""


def read_account(
    section: Section,
    kind: str,
    address: str,
    provider: Provider | None,
    imap: Account | None = None,
) -> Account:
    preset = provider and getattr(provider, kind)
    if preset:
        host = section.get("host", as_host, preset)
    else:
        host = section.need("host", as_host, f'"{kind}.example.org"', "localhost")
    ports = _PORTS[kind]
    port = section.get("port", as_whole(1, 65535), None)
    usual = "tls" if kind == "imap" or port == ports["tls"] else "starttls"
    security = section.get("security", _SECURITY, usual)
    if security not in ports:
        section.fault("security", 'IMAP has no "starttls" here. Write "tls", with port 993.')
    elif security == "none" and not is_loopback(host):
        section.fault(
            "security",
            f'"none" is for this machine only, since the password and the roles would travel in '
            f'the clear. Write "{usual}".',
        )

    username, auth, password = address, "password", _password(section, kind)
    if provider and host == preset:
        auth = provider.auth
        # The mailbox's password goes to no server but its own provider's.
        if imap and imap.host == provider.imap and not password:
            username, auth, password = imap.username or address, imap.auth, imap.password
    needs_login = kind == "imap" or section.has("username") or (host == preset and not imap)
    if needs_login and not password and not any(map(section.has, SOURCES)):
        section.fault(
            "password_file",
            f'There is no password. Put it in a file, and add password_file = "{kind}-password".',
        )
    return Account(
        host=host,
        port=port or ports.get(security, 0),
        security=cast(Security, security),
        username=section.get("username", one_line, username) if password else None,
        auth=cast(Auth, section.get("auth", _AUTH, auth)),
        ca_file=section.get("ca_file", section.as_path, None),
        password=password,
    )


def _password(section: Section, kind: str) -> Password | None:
    given = [key for key in SOURCES if section.has(key)]
    if not given:
        return None
    key, value = given[0], section.values[given[0]]
    if len(given) > 1:
        section.fault(given[1], f"There are several passwords. Keep one of {either(given)}.")
    if not isinstance(value, str):
        section.fault(key, "Write this as one text, in quotes.")
    elif key == "password_file":
        value = section.get(key, section.as_path, "")
    elif key == "password_env":
        value = value.strip().removeprefix("$")
    return Password(key, str(value), section.path, kind)


def as_host(value: object) -> str:
    host = str(value).strip().lower().strip("[]")
    try:
        return str(ipaddress.ip_address(host))
    except ValueError:
        if isinstance(value, str) and re.fullmatch(r"[\w-]{1,63}(?:\.[\w-]{1,63})*\.?", host):
            return host
    # The value is not echoed: a URL may hold a password.
    raise ValueError(
        'Write the server\'s name alone, like "mail.example.org"; a port goes in port.'
    )


def as_server(text: str, usual_port: int) -> tuple[str, int]:
    """From HOST or HOST:PORT."""
    if given := re.fullmatch(r"([^:]*|\[.*\]):(\d+)", text.strip()):
        return as_host(given[1]), as_whole(1, 65535)(given[2])
    return as_host(text), usual_port


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
