"""Addresses as they may be written in a header or an SMTP command."""

import re

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~\xa1-\U0010ffff-]+"
# Dots go unchecked before the @, since some phone carriers gave out addresses such as "a..b.@".
_ADDRESS = re.compile(rf"{_ATOM}(?:\.+{_ATOM})*\.*@{_ATOM}(?:\.{_ATOM})*")


def wire_address(address: str) -> str | None:
    """One bare address, in ASCII if it has such a form; None if the text is anything else."""
    if len(address) > 254 or not address.isprintable() or not _ADDRESS.fullmatch(address):
        return None
    local, _, domain = address.partition("@")
    if domain.isascii():
        return address
    try:
        encoded = domain.encode("idna")
        # Python's IDNA is the old one, which would turn straße.de into somebody else's strasse.de.
        same = encoded.decode("idna") == domain.lower()
    except UnicodeError:
        return None
    return f"{local}@{encoded.decode()}" if same else address
