"""The small markup that templates yield, and how values are kept out of it.

The template's own text travels as Markup. Any other value has the markup's characters turned to
character references, which are turned back only after the markup has been read.
"""

import json
import os
import re
from collections.abc import Iterable
from itertools import zip_longest
from urllib.parse import quote, unquote

from markupsafe import Markup

from pbm.render.page import Block, Spans, one_line

# Marks a block, time or link in a template's output. It is random, so no player can fake one.
_MARK = f"\x02{int.from_bytes(os.urandom(12))}"
_ENCODED = {ord(c): f"&#{ord(c)};" for c in "&<>'\"*`#!-"}
_DECODED = {code: chr(c) for c, code in _ENCODED.items()} | {
    "&amp;": "&", "&lt;": "<", "&gt;": ">",
}  # fmt: skip
_REFERENCE = re.compile("|".join(_DECODED))
_STYLED = re.compile(r"`([^`]*)`|\*\*(.*?)\*\*")
_MARKED = re.compile(f"{_MARK}(when|deadline|link)=(.*?)\x03")
_OPENER = re.compile(r"(#{1,2}|-|!) +(?=\S)|")


def encode(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    return Markup(one_line(_text(value)).translate(_ENCODED))


def joined(values: Iterable[object], between: object = "") -> str:
    """Join values. Markup's own joining would let a neighbour's asterisks through."""
    parts = list(values)
    if any(isinstance(part, Markup) for part in (*parts, between)):
        return encode(between).join(map(encode, parts))
    return str(between).join(map(_text, parts))


def embed(*blocks: Block) -> Markup:
    return Markup(f"\n{_MARK}{json.dumps(blocks)}\n")


def embed_time(kind: str, moment: str = "") -> Markup:
    return Markup(f"{_MARK}{kind}={moment}\x03")


def embed_link(url: str) -> Markup:
    return Markup(f"{_MARK}link={quote(url)}\x03")


def plain(value: object) -> str:
    """A value for a place that has no styles, such as a subject."""
    return _decode(_text(value)) if isinstance(value, Markup) else _text(value)


def spans(value: object) -> Spans:
    """A value for a place inside a block, such as a table's cell."""
    if isinstance(value, Markup):
        return _spans(str(value))
    text = one_line(_text(value)).strip()
    return [["", "text", text]] if text else []


def parse(output: str) -> list[Block]:
    blocks: list[Block] = []
    opener, lines = "", list[str]()

    def close() -> None:
        if lines:
            _add(blocks, opener, _spans(" ".join(lines)))
            lines.clear()

    for line in map(str.strip, output.split("\n")):
        if not line:
            close()
        elif line.startswith(f"{_MARK}["):
            close()
            blocks += json.loads(line.removeprefix(_MARK))
        else:
            start = _OPENER.match(line)
            assert start  # it matches nothing, at the least
            if start[0] or not lines or opener.startswith("#"):
                close()
                opener = start[1] or ""
            lines.append(line[start.end() :])
    close()
    return blocks


def _add(blocks: list[Block], opener: str, words: Spans) -> None:
    if kind := {"-": "bullets", "!": "lead"}.get(opener):
        if not blocks or blocks[-1][0] != kind:
            blocks.append([kind, []])
        blocks[-1][1].append(words)
    else:
        blocks.append(["heading", words, len(opener)] if opener else ["paragraph", words])


def _spans(text: str, style: str = "") -> Spans:
    if not style:
        text = " ".join(text.split())
    found: Spans = []
    position = 0
    for match in _STYLED.finditer(text):
        found += _marked(text[position : match.start()], style)
        found += _marked(match[1], "typed") if match[2] is None else _spans(match[2], "bold")
        position = match.end()
    return found + _marked(text[position:], style)


def _marked(text: str, style: str) -> Spans:
    found = []
    parts = _MARKED.split(text)
    for words, kind, value in zip_longest(parts[::3], parts[1::3], parts[2::3]):
        if words:
            found.append([style, "text", one_line(_decode(_text(words)))])
        if kind:
            found.append([kind, "text", unquote(value)] if kind == "link" else [style, kind, value])
    return found


def _text(value: object) -> str:
    text = "" if value is None else str(value)
    if _MARK in text:
        raise ValueError("Only plain words can stand here, not a time or a block.")
    return text


def _decode(text: str) -> str:
    return _REFERENCE.sub(lambda match: _DECODED[match[0]], text) if "&" in text else text
