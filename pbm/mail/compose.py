"""Writes a mail as bytes.

`email` takes longer to write a mail than SMTP takes to send it. So what copies share, the MIME
frame with its files, is written once and cached, and each copy's text is set into that frame.
"""

import binascii
import re
from dataclasses import dataclass
from datetime import datetime
from email import utils
from email.encoders import encode_base64
from email.header import Header
from email.message import Message
from email.policy import compat32
from functools import lru_cache
from urllib.parse import quote

from pbm.mail.address import wire_address

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
IDENTIFIER = re.compile(r"[!-;=?-~]{1,900}")
CONTENT_TYPE = re.compile(r'[\w.+-]+/[\w.+-]+(?:; ?[\w-]+=(?:[\w.+-]+|"[\w .+-]*"))*', re.ASCII)
# compat32 is twice as fast as the default policy. A part's headers are short, and need no folding.
POLICY = compat32.clone(linesep="\r\n", max_line_length=None)
# binascii passes 76 columns when a full line ends in a space or a tab.
OVERLONG_END = re.compile(rb"=(?:20|09)\n(?<=.{77}\n)")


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
        f"Date: {_date(mail.date, mail.date.utcoffset())}",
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
    head = "\r\n".join([*headers, "MIME-Version: 1.0", ""]).encode("ascii")
    texts = [mail.text] if mail.html is None else [mail.text, mail.html]
    frame = _frame(mail.html is not None, mail.attachments)
    return head + frame % tuple(map(_quoted_printable, texts))


@lru_cache(maxsize=8)
def _date(date: datetime, _offset: object) -> str:
    """Equal times may differ in their offset, and are then written differently."""
    return utils.format_datetime(date)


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


@lru_cache(maxsize=256)
def _recipient(address: str) -> str:
    written = wire_address(address)
    if written and written.isascii() and "=?" not in written:
        return written
    return f"{_encoded(CONTROLS.sub(' ', address))} :;"  # an empty group, as in RFC 6857


@lru_cache(maxsize=8)
def _phrase(name: str) -> str:
    name = " ".join(CONTROLS.sub(" ", name).split())
    if name.isascii() and "=?" not in name and len(name) < 200:
        return f'"{utils.quote(name)}" ' if name else ""
    return f"{_encoded(name)}\r\n "


@lru_cache(maxsize=8)
def _subject(subject: str) -> str:
    subject = CONTROLS.sub(" ", subject)
    plain = subject.isascii() and "=?" not in subject and subject == subject.strip()
    return subject if plain and len(subject) < 900 else _encoded(subject)


def _encoded(text: str) -> str:
    """Folded RFC 2047 words, with room on the first line for the longest name that we use."""
    header = Header(text.encode(errors="replace"), "utf-8", 76, header_name="Reply-To")
    return header.encode(linesep="\r\n")


def _checked(form: re.Pattern[str], value: str) -> str:
    if not form.fullmatch(value):
        raise ValueError(f"{value!r} cannot stand in a mail's header")
    return value


@lru_cache(maxsize=8)
def _frame(with_html: bool, files: tuple[Attachment, ...]) -> bytes:
    """The body, with a %s in place of the plain text and of the HTML."""
    body = _text("plain")
    if with_html:
        page = _text("html")
        if images := [_file(one) for one in files if one.cid]:
            page = _multipart("related", [page, *images], type="text/html")
        body = _multipart("alternative", [body, page])
        files = tuple(one for one in files if not one.cid)
    if files:
        body = _multipart("mixed", [body, *map(_file, files)])
    return body.as_bytes(policy=POLICY).replace(b"%", b"%%").replace(b"\0", b"%s")


def _multipart(kind: str, parts: list[Message], **parameters: str) -> Message:
    # A random boundary would make each copy differ. No quoted-printable or base64 text holds "=_".
    whole = Message()
    whole.add_header("Content-Type", f"multipart/{kind}", boundary=f"=_{kind}", **parameters)
    whole.set_payload([*parts])
    return whole


def _text(kind: str) -> Message:
    part = Message()
    part["Content-Type"] = f"text/{kind}; charset=utf-8"
    part["Content-Transfer-Encoding"] = "quoted-printable"
    part.set_payload("\0")  # marks the text's place: nothing else in the frame can hold a NUL
    return part


@lru_cache(maxsize=8)
def _quoted_printable(text: str) -> bytes:
    data = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.endswith(b"\n"):
        encoded = binascii.b2a_qp(data)
    else:  # End on a soft break, or SMTP would add a hard one. The "x" keeps room for it.
        encoded = binascii.b2a_qp(data + b"x")[:-1] + b"=\n"
    return OVERLONG_END.sub(rb"=\n\g<0>", encoded).replace(b"\n", b"\r\n")


def _file(file: Attachment) -> Message:
    part = Message()
    part["Content-Type"] = _checked(CONTENT_TYPE, file.content_type)
    part.set_payload(file.data)
    encode_base64(part)
    name = CONTROLS.sub(" ", file.filename)[:80].encode(errors="replace").decode()
    part.add_header("Content-Disposition", "inline" if file.cid else "attachment", filename=name)
    if file.cid:
        part["Content-ID"] = f"<{_checked(IDENTIFIER, file.cid)}>"
    return part
