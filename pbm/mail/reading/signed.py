"""Mail that is signed but not encrypted. The signature is set aside, and proves nothing here."""

import re

from pbm.mail.reading.mime import Part, Unreadable, read_part, split

_OPAQUE = re.compile(r"application/(?:x-)?pkcs7-mime")
_ARMOUR = re.compile(r"-----(BEGIN|END) PGP ([A-Z ]{3,30})-----\s*")


def opened(mail: Part) -> Part:
    """The mail's body. S/MIME may have wrapped it inside its signature."""
    if mail.type == "multipart/encrypted":
        raise Unreadable("encrypted")
    if not _OPAQUE.match(mail.type):
        return mail
    from asn1crypto.cms import ContentInfo

    try:
        wrapper = ContentInfo.load(mail.data())
        if wrapper["content_type"].native != "signed_data":
            raise Unreadable("encrypted")
        content = bytes(wrapper["content"]["encap_content_info"]["content"])
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Unreadable("unreadable") from None
    inner = read_part(content.replace(b"\r\n", b"\n"))
    if _OPAQUE.match(inner.type):  # encrypted first, and then signed
        raise Unreadable("encrypted")
    split(inner)
    return inner


def without_armour(lines: list[str]) -> list[str]:
    """The same lines, with PGP's own left blank (RFC 4880, section 7)."""
    result, block, in_heading = [], "", False
    for line in lines:
        if mark := _ARMOUR.fullmatch(line):
            block, in_heading = mark[2] if mark[1] == "BEGIN" else "", True
            result.append("")
        elif block == "SIGNED MESSAGE":
            in_heading &= line.startswith(("Hash:", "Charset:"))
            result.append("" if in_heading else line.removeprefix("- "))
        else:
            result.append("" if block else line)
    if not any(map(str.strip, result)) and "-----BEGIN PGP MESSAGE-----" in map(str.strip, lines):
        raise Unreadable("encrypted")
    return result
