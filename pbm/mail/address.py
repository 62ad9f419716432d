"""Addresses as they may be written in a header or an SMTP command."""

import re

from pbm.addresses import ascii_domain

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~\xa1-\U0010ffff-]+"
# Dots go unchecked before the @, since some phone carriers gave out addresses such as "a..b.@".
_ADDRESS = re.compile(rf"{_ATOM}(?:\.+{_ATOM})*\.*@{_ATOM}(?:\.{_ATOM})*")


def wire_address(address: str) -> str | None:
    """One bare address, in ASCII if it has such a form; None if the text is anything else."""
    if len(address) > 254 or not address.isprintable() or not _ADDRESS.fullmatch(address):
        return None
    local, _, domain = address.partition("@")
    encoded = domain if domain.isascii() else ascii_domain(domain)
    return f"{local}@{encoded}" if encoded else address
