"""What is true of a mail address wherever it is used."""


def ascii_domain(domain: str) -> str | None:
    """Its xn-- form; None if it has no sure one."""
    try:
        encoded = domain.encode("idna")
        # Python's IDNA is the old one, which turns straße.de into somebody else's strasse.de.
        return encoded.decode() if encoded.decode("idna") == domain.lower() else None
    except UnicodeError:
        return None


def mailbox(address: str) -> str:
    """The address without what its provider ignores: a plus tag, and Gmail's dots."""
    local, _, domain = address.lower().rpartition("@")
    local = local.partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        local, domain = local.replace(".", ""), "gmail.com"
    return f"{local}@{domain}"
