"""Lines of text, and the characters that they may hold."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum, auto

IMAGE = "\ufffc"  # stands where a picture was

_BREAK = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SPACE = re.compile("[\t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b\u200c\u200e\u200f"
    "\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufeff\uffa0\ufff9-\ufffb\ufffe\uffff]"
)
_EMOJI = "\u2190-\u2bff\ufe0f\U0001f000-\U0001faff"
_STRAY_JOINER = re.compile(f"\u200d(?:(?<![{_EMOJI}]\u200d)|(?![{_EMOJI}]))")
# Tag characters are invisible, and have one use: spelling a region's flag.
_FLAG_OR_TAGS = re.compile(
    "(\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f)|[\U000e0000-\U000e007f]"
)
# Normalising sorts a run of accents in quadratic time, so long runs go in pieces.
_PIECE = re.compile(r"(?s).{1,200}(?=[\x00-\x7f]|\Z)|.{200}")


@dataclass(frozen=True)
class Line:
    """A typed line. An untrusted one may earn a question, but is never obeyed or passed on."""

    text: str
    trusted: bool = True
    answers: tuple[str, ...] = ()  # the last lines of the quote that stands right above it


class RowKind(IntEnum):  # in nested HTML elements, the later kind wins
    TYPED = auto()
    WRAPPED = auto()  # may be the wrapped end of a quoted line; an HTML part can clear it
    SIGNATURE = auto()
    DOUBTFUL = auto()
    QUOTE = auto()
    ADDED = auto()  # by a mail server


@dataclass(slots=True)
class Row:
    """A line of the body while it is being sorted."""

    text: str
    kind: RowKind = RowKind.TYPED

    @property
    def kept(self) -> bool:
        return self.kind not in (RowKind.QUOTE, RowKind.SIGNATURE, RowKind.ADDED)

    def doubt(self) -> None:
        if self.kept:
            self.kind = RowKind.DOUBTFUL


def clean(text: str) -> str:
    """NFC text with one kind of line break, one kind of space and nothing invisible."""
    text = _UNSEEN.sub("", _SPACE.sub(" ", _BREAK.sub("\n", text)))
    if text.isascii():
        return text
    text = _STRAY_JOINER.sub("", _FLAG_OR_TAGS.sub(r"\1", text))
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PIECE.findall(text))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())
