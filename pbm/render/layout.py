"""The design and the few words that belong to no template, from templates/layout."""

import re
import tomllib
from functools import cache
from string import Template

from pbm.api import TEMPLATES


def _read(name: str) -> str:
    return (TEMPLATES / "layout" / name).read_text(encoding="utf-8")


WORDS = tomllib.loads(_read("words.toml"))
_THEMES = tomllib.loads(_read("styles.toml"))

STYLES = {
    name: (f'class="{name}" ' if name in _THEMES["dark"] else "") + f'style="{rules}"'
    for name, rules in _THEMES["light"].items()
}
"""Each style as an element's attributes. Mail programs keep little else but inline styles."""

_DARK = {
    name: f".{name}{{{rules.replace(';', '!important;')}!important}}"
    for name, rules in _THEMES["dark"].items()
}
_CLASS = re.compile(r' class="([\w-]+)"')


def framed(name: str, **html: str) -> str:
    """The frame `name`, with its slots filled. Each value must be HTML already."""
    return _frame(name).substitute(html, dark="".join(_DARK.values()))


def framed_mail(**html: str) -> str:
    """A mail is sent two dozen times, so it carries only the dark styles that it uses."""
    frame = _frame("mail.html", line_end="")
    used = {name for part in (frame.template, *html.values()) for name in _CLASS.findall(part)}
    return frame.substitute(html, dark="".join(_DARK[name] for name in _DARK if name in used))


@cache
def _frame(name: str, line_end: str = "\n") -> Template:
    text = _read(name).rstrip().replace("\n", line_end) + "\n"
    return Template(Template(text).safe_substitute(STYLES, lang=WORDS["lang"]))
