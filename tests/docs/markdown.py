"""A page as Markdown, for the rulebooks in docs/."""

import re

from pbm.render.page import Block, Page, Spans
from pbm.render.times import TimeWords, deadline_words

_TIMES = TimeWords("UTC", deadline_words(None, "UTC"))
_SPECIAL = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)")
_OPENER = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[#>+=-]))")


def as_markdown(page: Page) -> str:
    """The subject, if there is one, is the title. Buttons are left out."""
    title = f"# {_escape(page.subject)}" if page.subject else ""
    parts = [title, *("\n".join(_lines(block)) for block in page.blocks)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _lines(block: Block) -> list[str]:
    match block:
        case ["heading", spans, level]:
            return [f"{'#' * (level + 1)} {_words(spans)}"]
        case ["paragraph", spans]:
            return [_start(_words(spans))]
        case ["lead", items]:
            return ["\n>\n".join(f"> {_start(_words(item))}" for item in items)]
        case ["bullets", items]:
            return [f"- {_start(_words(item))}" for item in items]
        case ["post", author, lines]:
            said = (f"> {_start(_escape(line.strip()))}".rstrip() for line in lines)
            return [f"{_start(_words(author)).removesuffix(':')}:", "", *said]
        case ["verbatim", lines]:
            fence = _fence("\n".join(lines), 3)
            return [f"{fence}text", *lines, fence]
        case ["bars", rows]:
            return [
                f"- {_start(_words(label))}: {count}" + (f" ({_words(note)})" if note else "")
                for label, count, note in rows
            ]
        case ["table", head, rows]:
            head = head or [[]] * len(rows[0])
            return [_row(head), "|" + "---|" * len(head), *map(_row, rows)]
        case ["links", links]:
            return [f"- [{_escape(label)}]({href})" for label, href in links]
        case ["picture", picture]:
            return [_start(_escape(picture["alt"]))]
    return []


def _row(cells: list[Spans]) -> str:
    return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\|", _words(cell)) for cell in cells) + " |"


def _words(spans: Spans) -> str:
    text = ""
    for style, run in _TIMES.runs(spans):
        if style == "typed":
            fence, gap = _fence(run, 1), " " if "`" in run else ""
            text += f"{fence}{gap}{run}{gap}{fence}"
        elif style == "bold":
            text += re.sub(r"\S(.*\S)?", r"**\g<0>**", _escape(run))
        else:
            text += _escape(run)
    return text


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _start(line: str) -> str:
    """Keep a line's first characters from opening a heading, a quote or a list."""
    return _OPENER.sub(r"\1\\", line)


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
