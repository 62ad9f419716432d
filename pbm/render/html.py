"""A page's blocks as HTML, for mail and the web alike."""

from abc import ABC, abstractmethod
from html import escape
from typing import Any

from pbm.render.layout import STYLES
from pbm.render.page import Block, Spans
from pbm.render.times import TimeWords

_SHORTEST_SCALE = 4  # so that a lone vote doesn't fill its bar


def tag(name: str, style: str, inside: str, attributes: str = "") -> str:
    return f"<{name} {STYLES[style]}{attributes}>{inside}</{name}>"


class HtmlWriter(ABC):
    line_break = "<br>\n"

    def __init__(self, times: TimeWords) -> None:
        self._times = times

    @abstractmethod
    def target(self, block: Block) -> str:
        """A row of buttons or of links. Mail has only the one, and the web only the other."""

    @abstractmethod
    def picture(self, picture: dict[str, Any]) -> str: ...

    def text(self, text: str) -> str:
        return escape(text, quote=False)

    def write(self, blocks: list[Block]) -> str:
        return "\n".join(filter(None, map(self.block, blocks)))

    def block(self, block: Block) -> str:
        match block:
            case ["heading", spans, level]:
                return tag(f"h{level + 1}", f"h{level + 1}", self._words(spans))
            case ["paragraph", spans]:
                return tag("p", "p", self._words(spans))
            case ["lead", items]:
                return tag("div", "lead", "".join(tag("p", "item", self._words(i)) for i in items))
            case ["bullets", items]:
                return tag("ul", "ul", "\n".join(tag("li", "item", self._words(i)) for i in items))
            case ["post", author, lines]:
                words = self.line_break.join(map(self._spaced, lines))
                said = tag("blockquote", "said", words, ' dir="auto"')
                return tag("div", "post", tag("p", "author", self._words(author)) + said)
            case ["verbatim", lines]:
                return tag("pre", "pre", self.text("\n".join(lines)), ' tabindex="0"')
            case ["bars", rows]:
                return self._bars(rows)
            case ["table", head, rows]:
                return self._table(head, rows)
            case ["picture", picture]:
                return tag("div", "p", self.picture(picture))
        return self.target(block)

    def _words(self, spans: Spans) -> str:
        html = ""
        for style, run in self._times.runs(spans):
            text = self.text(run)
            if style == "typed":
                text = tag("code", "code", text)
            elif style == "link":
                text = tag("a", "link", text, f' href="{escape(run)}"')
            html += f"<strong>{text}</strong>" if style == "bold" else text
        return html

    def _spaced(self, line: str) -> str:
        return self.text(line).replace("  ", "\xa0 ")

    def _bars(self, rows: list[Any]) -> str:
        most = max(_SHORTEST_SCALE, *(count for _, count, _ in rows))
        items = []
        for label, count, note in rows:
            share = max(1, round(100 * count / most)) if count > 0 else 0
            fill = f'<div style="width:{share}%">{tag("div", "fill", "")}</div>'
            html = f"{self._words(label)}: <strong>{count}</strong>"
            html += tag("div", "track", fill, ' aria-hidden="true"')
            html += tag("div", "note", self._words(note)) if note else ""
            items.append(tag("li", "bar", html))
        return tag("ul", "bars", "\n".join(items))

    def _table(self, head: list[Spans], rows: list[list[Spans]]) -> str:
        top = "".join(tag("th", "th", self._words(cell), ' scope="col"') for cell in head)
        html = f"<thead><tr>{top}</tr></thead>" if any(head) else ""
        for row in rows:
            # The border is set on the row: on every cell, it would make the mail much larger.
            cells = "".join(tag("td", "td", self._words(cell)) for cell in row)
            html += "\n" + tag("tr", "tr", cells)
        return tag("div", "scroll", tag("table", "table", html))
