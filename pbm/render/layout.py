"""The design and the few words that belong to no template, from templates/layout."""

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

_DARK = "".join(
    f".{name}{{{rules.replace(';', '!important;')}!important}}"
    for name, rules in _THEMES["dark"].items()
)


def framed(name: str, **html: str) -> str:
    """The frame `name`, with its slots filled. Each value must be HTML already."""
    return _frame(name).substitute(html)


@cache
def _frame(name: str) -> Template:
    return Template(Template(_read(name)).safe_substitute(STYLES, dark=_DARK, lang=WORDS["lang"]))
