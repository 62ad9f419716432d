"""The rows of a text/html part, sorted as far as its markup tells."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from pbm.mail.reading.mime import Unreadable
from pbm.mail.reading.text import IMAGE, Row, RowKind, clean

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

MAX_NESTING = 1000

_SKIPPED = {"head", "title", "style", "script", "template", "-comment", "xml", "svg"}
_BLOCKS = {
    "address", "article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr",
    "li", "main", "ol", "p", "pre", "section", "summary", "table", "tr", "ul",
}  # fmt: skip
_NEEDS_NO_END = {
    "br", "hr", "img", "meta", "link", "col", "wbr", "p", "li", "td", "th", "tr", "o:p",
}  # fmt: skip
_QUOTE = re.compile(
    r"yahoo_quoted|protonmail_quote|moz-forward-container|olk_src_body_section|zmail_extra"
    r"|mail-editor-reference-message-container|tutanota_quote|ms-outlook-mobile-reference-message"
)
_ALL_BELOW_QUOTED = re.compile(r"divrplyfwdmsg|stopspelling|\borigbody|\boriginalmessage\b")
_SIGNATURE = re.compile(
    r"gmail_signature|moz-signature|protonmail_signature|mobile-signature|composer_signature"
    r"|(?<![\w-])(?:x_)*signature(?![\w-])"
)
_STRUCK_OR_HIDDEN = re.compile(
    r"line-through|display:none|visibility:(?:hidden|collapse)|mso-hide:all"
    r"|(?<![\w-])(?:opacity|font-size|max-height):(?:0|0?\.0\d*|0\.0*)(?:px|pt|em|%)?(?:[;!]|$)"
    r"|(?<![\w-])font-size:1p[xt]|(?<![\w-])color:transparent"
)
_WHITE = re.compile(r"(?<![\w-])color:(?:white|#fff|#ffffff|rgb\(255,255,255\))(?:[;!]|$)")
_TAG = re.compile(
    r"""(?s)<!--.*?(?:-->|\Z)"""
    r"""|<(/?)([a-zA-Z][^\s/>]*+)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>=]++|=)*+)"""
)
# Left open, these tags are reopened in every later block and swell the tree. So they are renamed.
_FORMATTING = re.compile(
    r"(?i)<(/?)(?=(?:[abisu]|big|code|em|font|nobr|small|strike|strong|tt)[\s/>])"
)


def html_rows(markup: str) -> list[Row]:
    from selectolax.lexbor import LexborHTMLParser

    _check_limits(markup)
    tree = LexborHTMLParser(_FORMATTING.sub(r"<\1x-", markup.encode(errors="replace").decode()))
    hiding = _hiding_selectors("".join(style.text() for style in tree.css("style")))
    writer, floor = _RowWriter(), RowKind.TYPED
    # Each entry: a node, its parent's kind, whether spaces are kept, whether it is being closed.
    stack = [(tree.body, RowKind.TYPED, False, False)] if tree.body else []
    while stack:
        node, kind, verbatim, closing = stack.pop()
        tag = (node.tag or "").removeprefix("x-")
        if closing:
            writer.end_block(spaced=tag == "p" and _is_spaced(node))
        elif tag == "-text":
            writer.write(node.text_content or "", max(kind, floor), verbatim)
        elif tag == "br":
            writer.end_line()
        elif tag not in _SKIPPED and not tag.startswith("-"):
            attributes = {name: (value or "").lower() for name, value in node.attributes.items()}
            if _ALL_BELOW_QUOTED.search(attributes.get("id", "")):
                writer.end_block()
                floor = RowKind.QUOTE
            children = list(node.iter(include_text=True))
            own = _kind(tag, attributes, children, hiding)
            kind = max(kind, own, floor)
            if tag in _BLOCKS or own is RowKind.QUOTE:
                writer.end_block()
                stack.append((node, kind, verbatim, True))
            if tag in ("td", "th"):
                writer.write(" ", kind, False)
            elif tag == "img":
                writer.write(_picture(attributes), kind, False)
            elif "@" in tag:  # some clients leave <name@example.org> unescaped
                writer.write(f"<{tag}>", kind, False)
            verbatim |= tag == "pre" or "white-space:pre" in _style(attributes)
            stack += [(child, kind, verbatim, False) for child in reversed(children)]
    writer.end_block()
    return writer.rows


class _RowWriter:
    """Gathers pieces of text into rows. A row is trusted no more than its least trusted piece."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.pieces: list[str] = []
        self.kinds: set[RowKind] = set()

    def write(self, text: str, kind: RowKind, verbatim: bool) -> None:
        for number, piece in enumerate(text.split("\n") if verbatim else [text]):
            if number:
                self.end_line()
            self.pieces.append(piece)
            if piece.strip():
                self.kinds.add(kind)

    def end_line(self) -> None:
        text = clean(re.sub(r"[ \t\r\n]+", " ", "".join(self.pieces)).lstrip(" "))
        kind = RowKind.DOUBTFUL if len(self.kinds) > 1 else next(iter(self.kinds), RowKind.TYPED)
        self.rows += [Row(line, kind) for line in text.split("\n")]
        self.pieces, self.kinds = [], set()

    def end_block(self, spaced: bool = False) -> None:
        if self.kinds or "\xa0" in "".join(self.pieces):
            self.end_line()
        self.pieces = []
        if spaced:
            self.rows.append(Row(""))


def _check_limits(markup: str) -> None:
    """Refuse what would take the parser quadratic time: deep nesting, or countless attributes."""
    depth, unclosed = 0, Counter[str]()
    for closing, name, attributes in _TAG.findall(markup):
        if len(attributes) > 2000 and len(re.findall(r"""[\s/"']+""", attributes)) > 2000:
            raise Unreadable("too_much_text")
        name = name.lower()
        if name and name not in _NEEDS_NO_END and (unclosed[name] or not closing):
            step = -1 if closing else 1
            unclosed[name] += step
            depth += step
            if depth > MAX_NESTING:
                raise Unreadable("too_deep")


def _style(attributes: dict[str, str]) -> str:
    return "".join(attributes.get("style", "").split())


def _is_spaced(paragraph: "LexborNode") -> bool:
    """Outlook makes a paragraph of every line, with no space between them."""
    markup = " ".join(value or "" for value in paragraph.attributes.values())
    return not re.search(r"(?i)MsoNormal|MsoPlainText|margin(?:-bottom)?: ?0", markup)


def _hiding_selectors(sheet: str) -> set[str]:
    """The classes and ids that a style sheet hides or strikes out."""
    rules = (rule.rpartition("{") for rule in sheet.lower().split("}"))
    return {
        name
        for selectors, _, style in rules
        if "@media" not in selectors and _STRUCK_OR_HIDDEN.search("".join(style.split()))
        for name in re.findall(r"[.#]([\w-]++)\s*+(?:,|$)", selectors)
    }


def _kind(
    tag: str, attributes: dict[str, str], inside: list["LexborNode"], hiding: set[str]
) -> RowKind:
    names, style = f"{attributes.get('class', '')} {attributes.get('id', '')}", _style(attributes)
    if tag == "blockquote" or _QUOTE.search(names):
        return RowKind.QUOTE
    # Gmail keeps an inline reply in this box, beside the blockquote. A forward has none.
    if "gmail_quote" in names and not any(child.tag == "blockquote" for child in inside):
        return RowKind.QUOTE
    if (
        tag in ("s", "strike", "del")
        or "hidden" in attributes
        or _STRUCK_OR_HIDDEN.search(style)
        or (_WHITE.search(style) and "background" not in style)
        or not hiding.isdisjoint(names.split())
    ):
        return RowKind.DOUBTFUL
    return RowKind.SIGNATURE if _SIGNATURE.search(names) else RowKind.TYPED


def _picture(attributes: dict[str, str]) -> str:
    """An emoji drawn as an image is text, and a tracking dot is nothing."""
    alt = attributes.get("alt", "")
    if 0 < len(alt) <= 12 and not any(char.isascii() or char.isalpha() for char in alt):
        return alt
    return "" if attributes.get("width") in ("0", "1") else IMAGE
