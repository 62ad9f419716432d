"""Writes a mail as bytes.

It runs once for every copy, and the standard library's generator would take longer than sending.
"""

import base64
import binascii
import re
from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime
from functools import lru_cache
from urllib.parse import quote

from pbm.mail.address import wire_address

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
PLAIN_WORDS = re.compile(r"(?:[!-~]{1,68}(?: [!-~]{1,68})*)?")
IDENTIFIER = re.compile(r"[!-;=?-~]{1,900}")
CONTENT_TYPE = re.compile(r'[\w.+-]+/[\w.+-]+(?:; ?[\w-]+=(?:[\w.+-]+|"[\w .+-]*"))*', re.ASCII)
# binascii passes 76 columns when a full line ends in a space or a tab.
OVERLONG_END = re.compile(rb"=(?:20|09)\n(?<=.{77}\n)")
# Whole UTF-8 characters, few enough that a header's first line stays within 76 columns.
ENCODED_WORD = re.compile(rb".{1,39}(?![\x80-\xbf])", re.DOTALL)


@dataclass(frozen=True)
class Attachment:
    filename: str
    content_type: str
    data: bytes
    cid: str | None = None  # makes it an image inside the HTML


@dataclass(frozen=True)
class Outgoing:
    sender: str
    sender_name: str
    recipient: str
    subject: str
    date: datetime  # aware, and written in its own offset
    message_id: str  # this and the references go without <>
    text: str
    html: str | None
    references: tuple[str, ...] = ()
    in_reply_to: str | None = None
    list_id: str | None = None  # a game's id
    attachments: tuple[Attachment, ...] = ()
    mailbox: str | None = None  # where answers go, if not to the sender


def compose(mail: Outgoing) -> bytes:
    """Seven-bit lines with CRLF, the same each time.

    What may come from other people is made harmless: a control character in a header becomes a
    space, and a malformed reference is left out. A malformed sender, id or type is a ValueError.
    """
    sender = _own_address(mail.sender)
    mailbox = _own_address(mail.mailbox) if mail.mailbox else sender
    headers = [
        f"From: {_phrase(mail.sender_name)}<{sender}>",
        f"To: {_recipient(mail.recipient)}",
        f"Subject: {_subject(mail.subject)}",
        f"Date: {format_datetime(mail.date)}",
        f"Message-ID: <{_checked(IDENTIFIER, mail.message_id)}>",
    ]
    if mailbox != sender:
        headers.append(f"Reply-To: {_phrase(mail.sender_name)}<{mailbox}>")
    if mail.in_reply_to and IDENTIFIER.fullmatch(mail.in_reply_to):
        headers.append(f"In-Reply-To: <{mail.in_reply_to}>")
    if references := [f"<{one}>" for one in mail.references if IDENTIFIER.fullmatch(one)]:
        headers.append("References: " + "\r\n ".join(references))
    if mail.list_id:
        headers += _list_headers(mail.list_id, mailbox)
    headers += ["Auto-Submitted: auto-generated", "X-Auto-Response-Suppress: All"]
    return "\r\n".join([*headers, "MIME-Version: 1.0", ""]).encode("ascii") + _body(mail)


@lru_cache(maxsize=8)
def _own_address(address: str) -> str:
    written = wire_address(address)
    if written is None or not written.isascii():
        raise ValueError("the sender must be one bare address, in ASCII before the @")
    return written


@lru_cache(maxsize=8)
def _list_headers(game: str, mailbox: str) -> list[str]:
    label = re.sub(r"[^A-Za-z0-9_-]", "-", game)
    mailto = f"mailto:{quote(mailbox, safe='@')}"
    tag = quote(f"[{game}] ", safe="", errors="replace")
    return [
        f"List-Id: <{label}.{mailbox.partition('@')[2]}>",
        f"List-Post: <{mailto}>",
        f"List-Help: <{mailto}?subject={tag}HELP>",
        f"List-Unsubscribe: <{mailto}?subject={tag}STOP>",
        "Precedence: list",
    ]


def _recipient(address: str) -> str:
    written = wire_address(address)
    if written and written.isascii() and "=?" not in written:
        return written
    return f"{_encoded(CONTROLS.sub(' ', address))} :;"  # an empty group, as in RFC 6857


def _phrase(name: str) -> str:
    name = " ".join(CONTROLS.sub(" ", name).split())
    if name.isascii() and "=?" not in name and len(name) < 200:
        return '"{}" '.format(re.sub(r'(["\\])', r"\\\1", name)) if name else ""
    return f"{_encoded(name)}\r\n "


def _subject(subject: str) -> str:
    subject = CONTROLS.sub(" ", subject)
    if "=?" in subject or not PLAIN_WORDS.fullmatch(subject):
        return _encoded(subject)
    return "\r\n ".join(re.findall(r"(.{1,68})(?: |$)", subject))


def _encoded(text: str) -> str:
    pieces = ENCODED_WORD.findall(text.encode(errors="replace"))
    return "\r\n ".join(f"=?utf-8?b?{base64.b64encode(piece).decode()}?=" for piece in pieces)


def _checked(form: re.Pattern[str], value: str) -> str:
    if not form.fullmatch(value):
        raise ValueError(f"{value!r} cannot stand in a mail's header")
    return value


def _body(mail: Outgoing) -> bytes:
    body = _text("plain", mail.text)
    attached = mail.attachments
    if mail.html is not None:
        page = _text("html", mail.html)
        if images := [_file(one) for one in attached if one.cid]:
            page = _multipart("related", [page, *images], '; type="text/html"')
        body = _multipart("alternative", [body, page])
        attached = tuple(one for one in attached if not one.cid)
    return _multipart("mixed", [body, *map(_file, attached)]) if attached else body


def _multipart(kind: str, parts: list[bytes], parameters: str = "") -> bytes:
    # Neither quoted-printable nor base64 can hold "=_", so a fixed boundary is safe.
    head = f'Content-Type: multipart/{kind}; boundary="=_{kind}"{parameters}\r\n'.encode()
    boundary = f"\r\n--=_{kind}".encode()
    return b"".join(
        [head, *(b"%s\r\n%s" % (boundary, part) for part in parts), boundary, b"--\r\n"]
    )


@lru_cache(maxsize=8)  # the copies of a post differ only in their headers
def _text(kind: str, text: str) -> bytes:
    data = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.endswith(b"\n"):
        encoded = binascii.b2a_qp(data)
    else:  # End on a soft break, or SMTP would add a hard one. The "x" keeps room for it.
        encoded = binascii.b2a_qp(data + b"x")[:-1] + b"=\n"
    encoded = OVERLONG_END.sub(rb"=\n\g<0>", encoded)
    return (
        f"Content-Type: text/{kind}; charset=utf-8\r\n"
        "Content-Transfer-Encoding: quoted-printable\r\n\r\n"
    ).encode() + encoded.replace(b"\n", b"\r\n")


def _file(file: Attachment) -> bytes:
    name = CONTROLS.sub(" ", file.filename)[:80]
    if re.fullmatch(r"[\w.-]+", name, re.ASCII):
        parameter = f'filename="{name}"'
    else:
        parameter = f"filename*=utf-8''{quote(name, safe='', errors='replace')}"
    headers = [
        f"Content-Type: {_checked(CONTENT_TYPE, file.content_type)}",
        "Content-Transfer-Encoding: base64",
        f"Content-Disposition: {'inline' if file.cid else 'attachment'};\r\n {parameter}",
    ]
    if file.cid:
        headers.append(f"Content-ID: <{_checked(IDENTIFIER, file.cid)}>")
    data = base64.encodebytes(file.data).replace(b"\n", b"\r\n")
    return "\r\n".join([*headers, "", ""]).encode() + data
