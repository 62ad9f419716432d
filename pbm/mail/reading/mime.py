"""A mail's headers and parts.

The standard parser visits every line of every photo, once for each level of nesting, and has
no limits. So bodies are split here, and `email` reads only single header values.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value
from typing import Literal

MAX_BYTES = 25 * 1024 * 1024
MAX_DEPTH = 20
MAX_PARTS = 500
MAX_HEAD = 256 * 1024
MAX_FIELD = 2000  # of one header value, for the readers in `email` that are not linear

Fault = Literal["too_large", "too_deep", "unreadable"]

_FIELD = re.compile(r"(?m)^([!-9;-~]+)[ \t]*:(.*(?:\n[ \t].*)*)")
_NOT_BASE64 = bytes(b for b in range(256) if not (bytes([b]).isalnum() or b in b"+/="))
_META_CHARSET = re.compile(rb"""(?i)<meta[^<>]{0,200}charset=["']?([\w-]{1,30})""")
# Clients that name the smaller charset send the larger one.
_WIDER = {
    "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949",
    "shift_jis": "cp932", "iso2022_jp": "iso2022_jp_ext", "big5": "cp950", "tis-620": "cp874",
}  # fmt: skip
_ALIASES = {"windows-874": "cp874", "windows-31j": "cp932", "iso-8859-8-i": "iso8859-8"}
# The first two are claimed for any text at all; the rest are codecs, but not charsets.
_GUESSED = {
    "ascii",
    "iso8859-1",
    "idna",
    "punycode",
    "unicode-escape",
    "raw-unicode-escape",
    "undefined",
}


class Refused(Exception):
    """The body is past a limit, or cannot be read."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


@dataclass(eq=False)
class Part:
    headers: list[tuple[str, str]]  # names in lower case, values unfolded
    body: bytes
    children: list["Part"] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.first = dict(reversed(self.headers))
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

    def text(self) -> str:
        data, encoding = self.body, self.get("content-transfer-encoding").lower()
        if "base64" in encoding:
            data = _from_base64(data)
        elif "quoted-printable" in encoding:
            data = binascii.a2b_qp(data)
        charset = self.param("charset")
        if not charset and self.type == "text/html" and (meta := _META_CHARSET.search(data[:4096])):
            charset = meta[1].decode()
        return decode(data, charset)


def read_part(data: bytes) -> Part:
    """Headers and body, from bytes whose lines end in a bare newline."""
    head, _, body = (b"", b"", data[1:]) if data[:1] == b"\n" else data.partition(b"\n\n")
    fields = _FIELD.findall(decode(head[:MAX_HEAD], ""))
    if not fields:
        body = data.removeprefix(b"\n")
    return Part([(name.lower(), value.replace("\n", "").strip()) for name, value in fields], body)


def split(mail: Part) -> None:
    """Fill in the children of every multipart. An enclosed mail stays whole."""
    level, count, head_bytes = [mail], 0, 0
    for _ in range(MAX_DEPTH + 1):
        for part in level:
            for piece in _pieces(part):
                count += 1
                head_bytes += 0 if piece[:1] == b"\n" else len(piece.partition(b"\n\n")[0])
                if count > MAX_PARTS or head_bytes > MAX_HEAD:
                    raise Refused("too_large")
                part.children.append(read_part(piece))
        level = [child for part in level for child in part.children]
        if not level:
            return
    raise Refused("too_deep")


def _pieces(part: Part) -> Iterator[bytes]:
    if not part.type.startswith("multipart/") or not (boundary := part.param("boundary")):
        return
    body, start = b"\n" + part.body, None
    mark = b"\n--" + re.escape(boundary.encode(errors="replace")) + rb"(--)?[ \t]*(?=\n|\Z)"
    for found in re.finditer(mark, body):
        if start is not None:
            yield body[start : found.start()]
        if found[1]:
            return
        start = found.end() + 1
    if start is not None:
        yield body[start:]


def _from_base64(data: bytes) -> bytes:
    # Some senders pad every line, and some pad none.
    runs = data.translate(None, _NOT_BASE64).split(b"=", 100_000)
    runs[-1] = runs[-1].replace(b"=", b"")
    return b"".join(binascii.a2b_base64((r[:-1] if len(r) % 4 == 1 else r) + b"==") for r in runs)


def decode(data: bytes, charset: str) -> str:
    """Text by its stated charset; failing that, UTF-8 or else Windows-1252."""
    try:
        name = codecs.lookup(_ALIASES.get(charset.lower(), charset)).name if charset else "ascii"
        if name not in _GUESSED:
            return data.decode(_WIDER.get(name, name), "replace")
    except (LookupError, ValueError):
        pass
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def decode_words(value: str) -> str:
    """A header value with its RFC 2047 words decoded."""

    def decoded(run: re.Match[str]) -> str:
        try:
            words = decode_header(run[0])
        except (HeaderParseError, ValueError):
            return run[0]
        return "".join(w if isinstance(w, str) else decode(w, c or "") for w, c in words)

    word = r"=\?[^?\s]+\?[BbQq]\?[^?]*\?="
    return re.sub(rf"{word}(?:\s*{word})*", decoded, value)
