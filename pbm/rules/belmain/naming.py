"""The names that a party knows: of places, hiding places, doors and figures. No secret is among
them, so a figure that it has not seen is as unknown a word as any other."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pbm.api import Names
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.words import Fits, vocabulary

_SOUNDS = (
    (r"^k(?=n)|gh|(?<=[^aeiou])e$", ""),
    (r"sc|z|c(?=[ei])", "s"),
    (r"ck|c(?!h)|q", "k"),
    (r"j", "g"),
    (r"w?[aeiouy]+(?:w|r$)?", "a"),
    (r"(.)\1", r"\1"),
)


class Fault(Exception):
    """What is wrong with a clause. `note` is a block of receipts.txt, which `facts` fill in."""

    def __init__(self, note: str, /, **facts: Any) -> None:
        self.note, self.facts = note, facts


@dataclass(frozen=True)
class _Entry:
    kind: str
    name: str
    words: frozenset[str]  # any of which, in any order, may stand for it
    whole: frozenset[str]


class Directory:
    def __init__(self, own: Knowledge, queens: Mapping[str, str], seats: Names) -> None:
        self.own, self._queens, self._seats = own, queens, seats
        self._entries = list(self._listing())
        self._words = {word for entry in self._entries for word in entry.words}
        self._mendable = sorted((self._words | vocabulary().mended) - vocabulary().weak)
        self._people = {word for name in own.party.seen for word in _bag(name) if len(word) > 5}
        self.loose = False  # take any near word for a slip

    def _listing(self) -> Iterator[_Entry]:
        own, palace, also = self.own, self.own.palace, vocabulary().also
        for name in palace.places:
            yield _Entry("place", name, _bag(f"{name} {also.get(name, '')}"), _bag(name))
        for name in dict.fromkeys((*own.people, *own.party.seen, *self._queens.values())):
            card = own.cards[name]
            others = "magician" if card.magic and name in own.people else also.get(card.title, "")
            for whole in (name, card.title):
                yield _Entry("figure", name, _bag(f"{name} {card.title} {others}"), _bag(whole))
        for player in self._seats.spellings():
            for seat in set(self._seats.fits(player)) & set(self._queens):
                yield _Entry("figure", self._queens[seat], _bag(player), _bag(player))
        for kind, names in (("hide", palace.hides), ("door", palace.doors)):
            yield from (_Entry(kind, name, _bag(name), _bag(name)) for name in names)

    def match(self, words: Sequence[str]) -> tuple[int, Fits, bool]:
        run: set[str] = set()
        entries, length = self._entries, 0
        for number, word in enumerate(map(_stem, words), 1):
            if word not in run and (fewer := [each for each in entries if word in each.words]):
                run, entries, length = run | {word}, fewer, number
            elif not (
                run and "of" in (word, words[number - 2]) and word in ("of", "the")
            ):  # "the chest of the King"
                break
        whole = [each for each in entries if each.whole == run]
        weak = vocabulary().weak.issuperset(words[:length])
        if not run or (weak and (not whole or run == {"myself"})):
            return 0, {}, False
        fits: dict[str, tuple[str, ...]] = {}
        exact = {each.kind for each in whole} - {"figure"}
        for each in (*whole, *(each for each in entries if each.kind not in exact)):
            fits[each.kind] = tuple(dict.fromkeys((*fits.get(each.kind, ()), each.name)))
        return length, fits, bool(whole)

    def mended(self, word: str) -> str:
        if len(word) < 4 or _stem(word) in self._words or word.endswith("ed"):
            return word
        near = [each for each in self._mendable if _is_slip(word, each, self.loose)]
        near = near or [each for each in self._people if each.startswith(word)]
        return near[0] if len(near) == 1 or (near and self.loose) else word

    def is_player(self, text: str) -> bool:
        """By the player's own name, and not her Queen's."""
        fits = self._seats.fits(text)
        return bool(fits) and not _bag(text) & _bag(self._queens.get(fits[0], ""))


def _is_slip(word: str, meant: str, loose: bool) -> bool:
    """Of the finger or of the ear. A short word with one letter changed is another word."""
    from rapidfuzz.distance import OSA

    slips, size = OSA.distance(word, meant, score_cutoff=3), min(len(word), len(meant))
    if slips > 2 + (size > 4) or len(meant) < 4:
        return False
    if len(meant) > 4 and _sound(word) == _sound(meant):
        return True
    if loose and size > 4:
        return slips <= 1 + (size > 5)
    typo = len(word) != len(meant) or size > 5 or sorted(word) == sorted(meant)
    return len(word) > 4 and word[0] == meant[0] and typo and slips <= 1 + (size > 7)


def _sound(word: str) -> str:
    for spelling, sound in _SOUNDS:
        word = re.sub(spelling, sound, word)
    return word


def _bag(name: str) -> frozenset[str]:
    return frozenset(map(_stem, vocabulary().plain(name)))


def _stem(word: str) -> str:
    """A plural or a possessive is as good as the name."""
    return word.removesuffix("s") if len(word) > 3 else word
