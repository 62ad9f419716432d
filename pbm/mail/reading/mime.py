"""A mail's headers and parts, as `email` parses them, within limits that it lacks."""

import binascii
import re
from collections.abc import Iterator, Sequence
from email.message import Message
from email.parser import BytesParser
from email.utils import collapse_rfc2231_value
from typing import Any, Literal, cast

from pbm.mail.reading.charsets import decode

MAX_BYTES = 25 * 1024 * 1024
MAX_DEPTH = 20
MAX_PARTS = 500
MAX_RAW_LINES = 500_000  # `email` visits each one
MAX_HEAD = 256 * 1024
MAX_FIELD = 2000  # characters of one header value: `email` takes quadratic time over some

Fault = Literal[
    "too_large", "too_much_text", "too_many_parts", "too_deep", "encrypted", "unreadable"
]
Headers = list[tuple[str, str]]

# `email` would take the first broken line for the end of the headers, and lose all below it.
_FIELD = re.compile(r"(?m)^([!-9;-~]+)[ \t]*:(.*(?:\n[ \t].*)*)")
_NOT_BASE64 = bytes(b for b in range(256) if not (bytes([b]).isalnum() or b in b"+/="))
_LARGE_FILE = 50_000
_FILE_TYPE = re.compile(rb"(?im)^content-type: *(?:image|video|audio|application)/")
_META_CHARSET = re.compile(rb"""(?i)<meta[^<>]{0,200}charset=["']?([\w-]{1,30})""")


class Unreadable(Exception):
    """The body is past a limit, or cannot be read."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Part:
    def __init__(self, headers: Headers, body: bytes, children: Sequence["Part"] = ()) -> None:
        self.headers = [(name.lower(), value.replace("\n", "").strip()) for name, value in headers]
        self.body, self.children = body, children
        self.first = dict(reversed(self.headers))  # the topmost value of each header
        named = re.match(r"[\w.+-]+/[\w.+-]+", self.get("content-type").lower())
        self.type = named[0] if named else "text/plain"

    def get(self, name: str) -> str:
        return self.first.get(name, "")[:MAX_FIELD]

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.headers if key == name]

    def param(self, name: str, header: str = "content-type") -> str:
        if name not in self.get(header).lower():
            return ""
        message = Message()
        message[header] = self.get(header)
        try:
            return collapse_rfc2231_value(message.get_param(name, "", header))
        except (ValueError, TypeError):  # malformed RFC 2231 pieces
            return ""

    def walk(self) -> Iterator["Part"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def data(self) -> bytes:
        encoding = self.get("content-transfer-encoding").lower()
        if "base64" in encoding:
            return _from_base64(self.body)
        return binascii.a2b_qp(self.body) if "quoted-printable" in encoding else self.body

    def text(self) -> str:
        data, charset = self.data(), self.param("charset")
        if not charset and self.type == "text/html" and (meta := _META_CHARSET.search(data[:4096])):
            charset = meta[1].decode()
        return decode(data, charset)


def read_part(data: bytes) -> Part:
    """Headers and an unsplit body, from bytes whose lines end in a bare newline."""
    head, _, body = (b"", b"", data[1:]) if data[:1] == b"\n" else data.partition(b"\n\n")
    fields = _FIELD.findall(decode(head[:MAX_HEAD]))
    return Part(fields, body if fields else data.removeprefix(b"\n"))


def split(mail: Part) -> None:
    """Fill in the children of every multipart."""
    if not mail.type.startswith("multipart/"):
        return
    body = b"\n--".join(map(_without_file, mail.body.split(b"\n--", MAX_PARTS)))
    if body.count(b"\n") + body.count(b"\r") > MAX_RAW_LINES:
        raise Unreadable("too_much_text")
    head = f"Content-Type: {mail.get('content-type')}\n\n".encode(errors="replace")
    try:
        mail.children = BytesParser(_Node).parsebytes(head + body).part().children
    except (ValueError, TypeError):  # a boundary in malformed RFC 2231 pieces
        raise Unreadable("unreadable") from None


def _without_file(piece: bytes) -> bytes:
    """Only the headers of a large photo or the like. Nothing reads it, and `email` is slow to."""
    end = piece.find(b"\n\n", 0, MAX_FIELD) if len(piece) > _LARGE_FILE else -1
    is_file = end > 0 and _FILE_TYPE.search(piece, 0, end) and piece.find(b" ", end) < 0
    return piece[: end + 2] if is_file else piece


class _Node(Message):
    """The parser builds its tree of these, and they stop it as soon as it passes a limit."""

    def __init__(self) -> None:
        super().__init__()
        self.root, self.depth = self, 0
        self.parts = self.head_size = 0  # counted on the root

    def attach(self, child: Any) -> None:
        child.root, child.depth = self.root, self.depth + 1
        self.root.parts += 1
        if child.depth > MAX_DEPTH or self.root.parts > MAX_PARTS:
            raise Unreadable("too_deep" if child.depth > MAX_DEPTH else "too_many_parts")
        super().attach(child)

    def set_raw(self, name: str, value: str) -> None:
        self.root.head_size += len(name) + len(value)
        if self.root.head_size > MAX_HEAD:
            raise Unreadable("too_many_parts")
        super().set_raw(name, value[:MAX_FIELD])

    def get_content_type(self) -> str:
        """Only multiparts are to be opened: an enclosed mail or report stays whole."""
        named = super().get_content_type()
        return named if named.startswith("multipart/") else "text/plain"

    def part(self) -> Part:
        headers = [(k, decode(v.encode(errors="surrogateescape"))) for k, v in self.raw_items()]
        del self["content-transfer-encoding"]  # Part.text undoes it, and only for text
        if self.is_multipart():
            return Part(headers, b"", [node.part() for node in cast(Any, self.get_payload())])
        return Part(headers, cast(bytes, self.get_payload(decode=True)))


def _from_base64(data: bytes) -> bytes:
    # Some senders pad every line, and `email` would drop all the text after the first padding.
    runs = data.translate(None, _NOT_BASE64).split(b"=", 100_000)
    runs[-1] = runs[-1].replace(b"=", b"")
    return b"".join(binascii.a2b_base64((r[:-1] if len(r) % 4 == 1 else r) + b"==") for r in runs)
