"""Bytes to text."""

import codecs
import math
import re
from email.errors import HeaderParseError
from email.header import decode_header

_ALIASES = {"windows-874": "cp874", "windows-31j": "cp932", "iso-8859-8-i": "iso8859-8"}
# Clients that name the smaller charset send the larger one.
_WIDER = {
    "gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949",
    "shift_jis": "cp932", "iso2022_jp": "iso2022_jp_ext", "big5": "cp950", "tis-620": "cp874",
}  # fmt: skip
# Clients claim the first two for any text at all. The rest are Python's codecs, but no charsets.
_MEANINGLESS = re.compile(r"ascii|iso8859-1|idna|punycode|(?:raw-)?unicode-escape|undefined")
# Given every charset to choose from, the detector reads a short "VOTE Zoë" as Chinese.
_LIKELY = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, charset: str = "") -> str:
    """Text by its declared charset, UTF-8 if it has none; where that is wrong, by detection."""
    try:
        name = codecs.lookup(_ALIASES.get(charset.lower(), charset or "ascii")).name
        declared = not _MEANINGLESS.fullmatch(name)
        text = data.decode(_WIDER.get(name, name) if declared else "utf-8", "replace")
    except (LookupError, ValueError):
        return decode(data)
    # A declared charset that reads some text beyond ASCII is right, even if a few bytes are bad.
    if "\ufffd" not in text or (declared and not text.replace("\ufffd", "").isascii()):
        return text
    from charset_normalizer import from_bytes

    # With no threshold, since a short text full of punctuation looks like noise to the detector.
    found = from_bytes(data, cp_isolation=_LIKELY, threshold=math.inf, preemptive_behaviour=False)
    return str(found.best() or text)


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
