"""Mail as a player's own program sees it: reading one, and writing an answer."""

import base64
from dataclasses import dataclass
from datetime import datetime
from email import message_from_bytes
from email.header import Header, decode_header, make_header
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import format_datetime, formataddr, make_msgid, parseaddr, parsedate_to_datetime
from functools import cached_property
from html import escape

from pbm.config import Contact
from pbm.demo.folder import DOMAIN, MAILBOX

_WIRE = compat32.clone(linesep="\r\n")


@dataclass(eq=False)
class Letter:
    raw: bytes

    @cached_property
    def _headers(self) -> Message:
        return message_from_bytes(self.raw.partition(b"\r\n\r\n")[0])

    @cached_property
    def _parts(self) -> list[Message]:
        return [part for part in message_from_bytes(self.raw).walk() if not part.is_multipart()]

    def header(self, name: str) -> str:
        return " ".join(str(make_header(decode_header(self._headers.get(name, "")))).split())

    @cached_property
    def subject(self) -> str:
        return self.header("Subject")

    @cached_property
    def author(self) -> str:
        name, address = parseaddr(self._headers["From"])
        return str(make_header(decode_header(name))) or address

    @cached_property
    def date(self) -> datetime:
        return parsedate_to_datetime(self.header("Date"))

    @property
    def private(self) -> bool:
        return "] Private: " in self.subject

    @cached_property
    def outgoing(self) -> bool:
        return self.header("To") == MAILBOX

    @cached_property
    def gist(self) -> str:
        """An inbox's preview, which for private mail shows nothing."""
        words = self.text.partition("\nOn ")[0] if self.outgoing else self.text
        hidden = self.private and not self.outgoing
        return (
            "Private" if hidden else " ".join(words[:140].replace("│", "").replace("►", "").split())
        )

    @cached_property
    def text(self) -> str:
        return self._body("text/plain")

    @property
    def html(self) -> str:
        """With its pictures in it."""
        html = self._body("text/html")
        for part in self._parts:
            if cid := part["Content-ID"]:
                data = base64.b64encode(_content(part)).decode()
                source = f"data:{part.get_content_type()};base64,{data}"
                html = html.replace(f'src="cid:{cid.strip("<>")}"', f'src="{source}"')
        return html

    @property
    def opener(self) -> str:
        return f"On {self.date:%a, %d %b %Y at %H:%M}, {self.author} <{MAILBOX}> wrote:"

    @property
    def quoted(self) -> str:
        return "\n".join([self.opener, *(f"> {line}".rstrip() for line in self.text.splitlines())])

    def _body(self, type: str) -> str:
        parts = (part for part in self._parts if part.get_content_type() == type)
        return next((_content(part).decode().replace("\r\n", "\n") for part in parts), "")


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    return content


def write(
    author: Contact,
    now: datetime,
    subject: str,
    text: str,
    answers: Letter | None = None,
    html: str | None = None,
) -> Letter:
    message: Message = MIMEText(text, "plain", "utf-8" if not text.isascii() else None)
    if html:
        message = MIMEMultipart("alternative", None, [message, MIMEText(html, "html", "utf-8")])
    message["From"] = formataddr((author.name, author.addresses[0]))
    message["To"] = MAILBOX
    message["Subject"] = Header(" ".join(subject.split())).encode()
    message["Date"] = format_datetime(now)
    message["Message-ID"] = make_msgid(domain=DOMAIN)
    if answers:
        message["In-Reply-To"] = parent = answers.header("Message-ID")
        message["References"] = f"{answers.header('References')} {parent}".strip()
    return Letter(message.as_bytes(policy=_WIRE))


def reply(author: Contact, now: datetime, text: str, to: Letter, habit: int) -> Letter:
    """Top-posted, from a desk, a phone or a web mailer, by the author's `habit`."""
    footer = ("", "Sent from my iPhone\n\n", "", "Sent from my Galaxy\n\n")[habit % 4]
    html = None
    if habit % 4 == 2:
        typed, quote = (escape(each).replace("\n", "<br>") for each in (text, to.text))
        html = (
            f'<div dir="ltr">{typed}</div><br><div class="gmail_quote">'
            f'<div class="gmail_attr">{escape(to.opener)}<br></div>'
            f'<blockquote class="gmail_quote">{quote}</blockquote></div>'
        )
    return write(author, now, f"Re: {to.subject}", f"{text}\n\n{footer}{to.quoted}\n", to, html)
