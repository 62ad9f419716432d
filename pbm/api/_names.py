"""Finding who or what a typed name means."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

_ARTICLES = frozenset({"the", "a", "an", "of", "and", "de", "la", "le"})
_LONGEST = 120  # characters; anything longer is a sentence, not a name


def fold(text: str) -> str:
    """A name without its case, accents, quote marks and punctuation."""
    bare = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’‘`]", "", "".join(bare).casefold())))


@dataclass(frozen=True)
class Lookup:
    """`key` if the name is certain; otherwise None, with what may have been meant."""

    key: str | None
    suggestions: tuple[str, ...] = ()


class Names:
    """Keys, each with the names that it goes by. The first name is the one shown.

    An exact name wins. Whole words that fit one key alone will do, unless they are only articles
    or `weak` words. A prefix or a typo earns only a suggestion.
    """

    def __init__(self, entries: Mapping[str, Sequence[str]], weak: Iterable[str] = ()) -> None:
        self._entries = entries
        self._weak = _ARTICLES | {word for text in weak for word in fold(text).split()}
        self._folded = [(fold(name), key) for key, names in entries.items() for name in names]

    def name(self, key: str) -> str:
        return self._entries[key][0]

    def find(self, text: str) -> Lookup:
        typed = fold(text) if len(text) <= _LONGEST else ""
        if not typed:
            return Lookup(None)
        for wanted in (typed, typed.removeprefix("the ")):
            keys = [key for name, key in self._folded if name == wanted]
            if not keys and not self._weak.issuperset(wanted.split()):
                keys = [key for name, key in self._folded if f" {wanted} " in f" {name} "]
            if fits := tuple(dict.fromkeys(keys)):
                return Lookup(fits[0]) if len(fits) == 1 else Lookup(None, fits)
        return Lookup(None, self._near(typed))

    def _near(self, typed: str) -> tuple[str, ...]:
        from rapidfuzz.distance import OSA

        slips = 1 if len(typed) < 6 else 2
        near = (
            key
            for name, key in self._folded
            for part in (name, *(word for word in name.split() if word not in self._weak))
            if (len(typed) > 1 and part.startswith(typed))
            or (len(part) > 2 and typed.startswith(part) and len(typed) - len(part) < 3)
            or (len(typed) > 2 and OSA.distance(typed, part, score_cutoff=slips) <= slips)
        )
        return tuple(dict.fromkeys(near))
