"""Blanking out bbcode, bold marks, emoji and struck-out text."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from pbm.orders.english import EMOJI

_STYLE = re.compile(
    r"\[/?(?:b|i|u|colou?r|size|font|center|highlight)(?:=[^\]\[]{0,40})?\]"
    r"|</?(?:b|strong)>|\*|(?<![^\W_])_|_(?![^\W_])",
    re.IGNORECASE,
)
_BOLD = re.compile(r"\[b\]", re.IGNORECASE)
_RED = re.compile(r"\[colou?r=\W?(?:red|#?ff0000)\W?\]", re.IGNORECASE)
_ORDER_TAG = re.compile(r"\[(\w{1,12})\]([^\[]{0,120})\[/\1\]", re.IGNORECASE)
_COLOUR = re.compile(r"\[colou?r=", re.IGNORECASE)
_HIGHLIGHT = re.compile(
    r"\[(\w{1,12})(?:=[^\]\[]{0,40})?\].{0,160}?\[/\1\]|(\*\*?)[^*\s][^*]{0,160}\2", re.IGNORECASE
)
_STRIKE = re.compile(
    r"[\[<](/?)(?:s|strike|del|quote)(?:=[^\]\[]{0,80})?[\]>]|(?<!~)~~(?!~)", re.IGNORECASE
)
_OVERSTRUCK = re.compile(r"(?<!~)~\w[^~]{0,120}~(?!~)|.[\u0335-\u0338]")
_BULLET = re.compile(r"\s*+(?:[-*•–·]|\d{1,2}[.)])\s++")
_COMMAND = re.compile(r"(?<!\S)(?:[!/]|##? ?)(?=[^\W\d_]{3})")
_CODE_LINE = re.compile(r"^`([^`]{1,80})`$")
_SLANT = re.compile(r"\[i\]", re.IGNORECASE)
_UNUSUAL = re.compile(r"[^ -~]")
_DECORATED = re.compile(r"[^ -~]|[\[<*_`~/#]|(?<!\S)!")  # all decoration has one of these
_PLAIN = {
    **dict.fromkeys("’‘ʼ", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("❓❔🤔⁉❌🚫⛔🙅", "?"),  # a sign of refusal unsettles an order too
}


@dataclass(frozen=True)
class TypedLine:
    """`text` is `typed` with spaces for all decoration, so a position in one fits the other."""

    typed: str
    text: str
    highlight: bytes  # for each character, 1 if it is in bold, in colour, in a tag or a command
    start: int  # past any bullet, and the "!", "/" or "##" of chat commands
    end: int
    bulleted: bool
    struck: bool  # some of it is struck out
    doubtful: bool

    @property
    def bare(self) -> str:
        return self.text[self.start : self.end]


def typed_lines(lines: Sequence[str], doubtful: Container[int]) -> list[TypedLine]:
    seen = []
    for number, (typed, kept) in enumerate(zip(lines, _unstruck(lines), strict=True)):
        text, highlight = _blanked(kept)
        bullet = _BULLET.match(kept)
        start = len(text) - len(text[bullet.end() if bullet else 0 :].lstrip())
        unsure = number in doubtful or text.startswith(">", start)
        whole, end, struck = text.ljust(len(typed)), len(text), kept != typed
        seen.append(TypedLine(typed, whole, highlight, start, end, bool(bullet), struck, unsure))
    return seen


def _blanked(line: str) -> tuple[str, bytes]:
    """A line with spaces for its decoration, and what that highlights."""
    if not _DECORATED.search(line):
        return line.rstrip(), bytes(len(line))
    text = _STYLE.sub(_blank, _UNUSUAL.sub(_plain, line))
    text = _ORDER_TAG.sub(_untagged, _CODE_LINE.sub(r" \1 ", text))
    return _COMMAND.sub(_blank, text).rstrip(), _highlight(line, text)


def _untagged(tag: re.Match[str]) -> str:
    """A forum's "[vote]Bob[/vote]" is "vote: Bob"."""
    return (f"{tag[1]}: {tag[2]}" if tag[2].strip() else tag[1]).ljust(len(tag[0]))


def _highlight(typed: str, text: str) -> bytes:
    spans = [span.span() for span in _HIGHLIGHT.finditer(typed) if not _SLANT.match(span[0])]
    if command := _COMMAND.search(text):
        spans.append((command.start(), len(text)))
    marks = bytearray(len(typed))
    for start, end in spans:
        marks[start:end] = b"\1" * (end - start)
    return bytes(marks)


def rejoined(lines: Sequence[TypedLine]) -> TypedLine:
    """One line, from the parts that wrapping made of it."""
    typed = " ".join(line.typed for line in lines)
    text = " ".join(line.text for line in lines)
    struck = any(line.struck for line in lines)
    highlight, end = b"\0".join(line.highlight for line in lines), len(text.rstrip())
    return replace(lines[0], typed=typed, text=text, highlight=highlight, end=end, struck=struck)


def is_bold(typed: str) -> bool:
    return bool(_BOLD.search(typed))


def is_coloured(typed: str) -> bool:
    return bool(_COLOUR.search(typed))


def is_red(typed: str) -> bool:
    return bool(_RED.search(typed))


def undecorated(typed: str) -> str:
    """A line without its bullet and its bold marks."""
    bullet = _BULLET.match(typed)
    kept = next(_unstruck([typed[bullet.end() if bullet else 0 :]]))
    return _STYLE.sub("", kept).strip()


def _unstruck(lines: Sequence[str]) -> Iterator[str]:
    """Tags strike out all until they close. Tildes do so only within a paragraph."""
    tags, tildes = 0, False
    for line in lines:
        tildes = tildes and bool(line.strip())
        if not (tags or tildes or _DECORATED.search(line)):
            yield line
            continue
        parts, at = [], 0
        for mark in _STRIKE.finditer(line):
            before = line[at : mark.start()]
            parts += [" " * len(before) if tags or tildes else before, _blank(mark)]
            at = mark.end()
            if mark[0] == "~~":
                tildes = not tildes
            else:
                tags = max(0, tags + (-1 if mark[1] else 1))
        parts.append(" " * (len(line) - at) if tags or tildes else line[at:])
        yield _OVERSTRUCK.sub(_blank, "".join(parts))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _plain(match: re.Match[str]) -> str:
    char = match[0]
    category = unicodedata.category(char)
    unseen = category[0] in "CZ" or category == "Sk" or "\ufe00" <= char <= "\ufe0f"
    if "！" <= char <= "～":  # the full-width forms of ASCII
        return unicodedata.normalize("NFKC", char)
    return _PLAIN.get(char, EMOJI if category == "So" else " " if unseen else char)
