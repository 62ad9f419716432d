"""Readers that pbm's own files and the built-in games share. They are not on offer."""

from collections.abc import Callable, Collection, Iterable, Mapping
from types import MappingProxyType
from typing import Any, TypeVar
from unicodedata import normalize

from pbm.api._names import Names
from pbm.api._settings import SettingError

T = TypeVar("T")


def plain(text: object) -> str:
    """For comparing: without case, spaces or punctuation."""
    return "".join(filter(str.isalnum, normalize("NFKC", str(text)).casefold()))


def one_of(
    words: Collection[str], synonyms: Mapping[str, str] = MappingProxyType({})
) -> Callable[[object], str]:
    """A reader that gives the word as it is spelt in `words`, however it was typed."""

    def read(value: object) -> str:
        typed = " ".join(str(value).split())
        for compared in (str.casefold, plain):  # two words may differ only in their punctuation
            for word in (*words, *synonyms):
                if compared(word) == compared(typed):
                    return synonyms.get(word, word)
        near = Names({word: [word] for word in words}).find(typed)
        guess = near.key or next(iter(near.suggestions), None)
        hint = f" Did you mean {guess}?" if guess else ""
        fix = f"Write {either(map(shown, words))}." if words else "Define it, or leave it out."
        raise SettingError(f"{shown(value)} won't do.{hint} {fix}")

    return read


def under(key: str, read: Callable[[Any], T], value: object) -> T:
    """Read one value of a table. A fault names its key."""
    try:
        return read(value)
    except SettingError as fault:
        raise SettingError(f"{key}: {fault}") from None


def shown(value: object) -> str:
    """A value in quotes, short and on one line, since it may have come by mail."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[:61])
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def either(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} or {last}" if most else last
