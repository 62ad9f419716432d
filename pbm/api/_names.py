"""Finding who or what a typed name means."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

_SMALL_WORDS = (
    "the a an of and or de la le to for in on at by with from no not one all any it me you him her "
    "us them who"
)
_LONGEST = 120  # characters; anything longer is a sentence, not a name
_APOSTROPHE = re.compile("['’‘`ʼ]")
_WORD = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """A name without its case, accents, quote marks and punctuation."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = "".join(part for part in parts if not unicodedata.combining(part))
    return " ".join(_WORD.findall(_APOSTROPHE.sub("", text.casefold())))


_fold_short = lru_cache(maxsize=1024)(fold)  # the same words are looked up in each vocabulary


@dataclass(frozen=True)
class Lookup:
    """`key` if the name is certain; otherwise None, with what may have been meant."""

    key: str | None
    suggestions: tuple[str, ...] = ()


class Names:
    """Keys, each with the names that it goes by. The first name is the one shown.

    An exact name wins. Whole words that fit one key alone will do, unless they are only articles,
    pronouns and the like, or `weak` words. A prefix, a typo or initials earn only a suggestion.
    """

    def __init__(self, entries: Mapping[str, Sequence[str]], weak: Iterable[str] = ()) -> None:
        self._entries = entries
        self._weak = set(fold(" ".join([_SMALL_WORDS, *weak])).split())
        self._folded = [
            (_fold_short(name), key) for key, names in entries.items() for name in names
        ]
        self._text = f" {' | '.join(name for name, _ in self._folded)} "

    def name(self, key: str) -> str:
        return self._entries[key][0]

    def spellings(self) -> list[str]:
        return [name for names in self._entries.values() for name in names]

    def fits(self, text: str) -> tuple[str, ...]:
        """The keys that go by this very name or, failing that, by these whole words."""
        typed = _fold_short(text) if len(text) <= _LONGEST else ""
        article, _, rest = typed.partition(" ")
        for wanted in (typed, rest) if article in ("the", "a", "an") else (typed,):
            if not wanted or f" {wanted} " not in self._text:
                continue
            keys = [key for name, key in self._folded if name == wanted]
            definite = wanted == typed or article == "the"  # "an agent" is not Agent Carr
            if not keys and definite and not self._weak.issuperset(wanted.split()):
                keys = [key for name, key in self._folded if f" {wanted} " in f" {name} "]
                keys += self._mistyped(wanted, keys)
            if keys:
                return tuple(dict.fromkeys(keys))
        return ()

    def _mistyped(self, word: str, keys: list[str]) -> list[str]:
        """Part of a second name is no surer than a slip for a first: "Gwyn" may be Gwen."""
        from rapidfuzz.distance import OSA

        if not keys or any(f" {word} " in f" {fold(self.name(key))} " for key in keys):
            return []
        return [key for key in self._entries if OSA.distance(word, fold(self.name(key))) == 1]

    def find(self, text: str) -> Lookup:
        keys = self.fits(text)
        if len(keys) == 1:
            return Lookup(keys[0])
        return Lookup(None, keys or (self._near(fold(text)) if len(text) <= _LONGEST else ()))

    def _near(self, typed: str) -> tuple[str, ...]:
        from rapidfuzz.distance import OSA

        typed = typed.removeprefix("the ")
        slips = 1 if len(typed) < 6 else 2
        near = (
            key
            for name, key in self._folded
            for part in (name, *(word for word in name.split() if word not in self._weak))
            if (len(typed) > 1 and part.startswith(typed))
            or (len(part) > 2 and typed.startswith(part) and len(typed) - len(part) < 3)
            or (len(typed) > 2 and OSA.distance(typed, part, score_cutoff=slips) <= slips)
        )
        letters = typed.replace(" ", "")
        initialled = (key for name, key in self._folded if letters in _initials(name))
        return tuple(dict.fromkeys([*initialled, *near]))


@lru_cache(maxsize=1024)
def _initials(name: str) -> set[str]:
    """With its small words or without: "rtkw" and "rkw" for Raelin the Kyrie Warrior."""
    words = name.split()
    telling = [word for word in words if word not in _SMALL_WORDS.split()]
    return {"".join(word[0] for word in each) for each in (words, telling) if each}
