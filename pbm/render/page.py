"""A rendered template, and the cleaning that all its text has been through.

Pages are stored, so their blocks' shapes must stay readable by later versions:

    ["heading", spans, level]      ["paragraph", spans]         ["lead", [spans, ...]]
    ["bullets", [spans, ...]]      ["post", spans, [line, ...]] ["verbatim", [line, ...]]
    ["bars", [[spans, count, spans], ...]]                      ["table", row, [row, ...]]
    ["buttons", [[label, [line, ...]], ...]]                    ["links", [[label, href], ...]]
    ["picture", {"width", "height", "alt", "shapes"}]

A row is a list of spans for each cell. A span is [style, kind, text]. Its style is "", "bold",
"typed" or "link". Its kind is "text", "when" (with an ISO time as its text) or "deadline".
"""

import re
from dataclasses import dataclass
from typing import Any

Block = list[Any]
Spans = list[list[str]]

# Controls, marks that reverse the direction of what follows, and what can't be encoded.
_UNSAFE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


@dataclass(frozen=True)
class Page:
    """`blocks` is plain JSON, and holds nothing that depends on the reader or the time."""

    subject: str
    blocks: list[Any]

    def without_deadline(self) -> "Page":
        """Without the paragraphs that give it."""
        kept = [
            block
            for block in self.blocks
            if block[0] != "paragraph" or all(kind != "deadline" for _, kind, _ in block[1])
        ]
        return Page(self.subject, kept)


def clean_lines(text: str) -> list[str]:
    """Split at everything that any program might show as a line break."""
    return [_printable(line.expandtabs(4)).rstrip() for line in text.splitlines()]


def one_line(text: str) -> str:
    return text if text.isprintable() else _printable(re.sub(r"\s", " ", text))


def _printable(line: str) -> str:
    return line if line.isprintable() else _UNSAFE.sub("", line)
