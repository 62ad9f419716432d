"""Filling a pattern's slots with the names that were typed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from pbm.api import Form, Names
from pbm.api._names import fold
from pbm.orders import english
from pbm.orders.found import Args, distinct
from pbm.orders.patterns import Slot, parse, slots


class NameIndex:
    """All the vocabularies of one reading. A kind that is missing matches nothing."""

    def __init__(self, names: Mapping[str, Names]) -> None:
        self._names = names
        self._whole = {fold(name) for each in names.values() for name in each.spellings()}
        self._words = set(" ".join(self._whole).split())

    def fits(self, text: str, kinds: Iterable[str] | None = None) -> list[str]:
        if self._is_foreign(text.rpartition(" ")[2]):
            return []
        known = self._names if kinds is None else [kind for kind in kinds if kind in self._names]
        return list(dict.fromkeys(key for kind in known for key in self._names[kind].fits(text)))

    def _is_foreign(self, word: str) -> bool:
        """Whether it is surely in no name, as nearly every word of a post is."""
        return word.isascii() and word.isalpha() and word.lower() not in self._words

    def is_whole(self, text: str) -> bool:
        """Whether it is all of a name, and not just some of its words."""
        return fold(text) in self._whole

    def knows(self, slot: Slot) -> bool:
        return slot.free or any(kind in self._names for kind in slot.kinds)

    def is_sender(self, text: str) -> bool:
        return (keys := self.fits(text)) != [] and keys == self.fits("myself")

    def value(self, slot: Slot, text: str) -> str | list[str] | None:
        """What the slot certainly holds."""
        if not slot.many:
            return self._key(slot, text)
        # Longest first, since a name may itself hold "and" or a comma.
        parts, keys, start = english.LIST_BREAK.split(text), [], 0
        while start < len(parts):
            for stop in range(min(start + 5, len(parts)), start, -2):
                if found := self._key(slot, "".join(parts[start:stop])):
                    keys.append(found)
                    start = stop + 1
                    break
            else:
                return None
        return list(dict.fromkeys(keys))

    def _key(self, slot: Slot, text: str) -> str | None:
        keys = self.fits(text, slot.kinds)
        if not keys and text.lower() == "me":
            keys = self.fits("myself", slot.kinds)
        if not keys and (alias := english.ALIAS.fullmatch(text[:200])):
            first, second = (self.fits(name, slot.kinds) for name in alias.groups())
            keys = first if len(first) == 1 and first[0] in second else []
        # "Ann", then "Marie" on the next line, may be a name or a name and a signature.
        above = self.fits(text.partition("\n")[0], slot.kinds) if "\n" in text else []
        return keys[0] if len(keys) == 1 and (len(above) != 1 or above == keys) else None

    def near(self, slot: Slot, text: str) -> list[str]:
        """The keys that this may be a slip for."""
        lookups = [self._names[kind].find(text) for kind in slot.kinds if kind in self._names]
        return [key for found in lookups for key in (found.key, *found.suggestions) if key]

    def mentioned(self, text: str, kinds: Iterable[str] | None = None) -> list[str]:
        """The keys named anywhere near the start of a sentence."""
        words = [word[0] for word in islice(english.WORD.finditer(text[:600]), 60)]
        keys: list[str] = []
        at = 0
        while at < len(words):
            pair = self.fits(" ".join(words[at : at + 2]), kinds)
            keys += pair or self.fits(words[at], kinds)
            at += 2 if pair else 1
        return list(dict.fromkeys(keys))

    def places(self, text: str, kind: str) -> Iterator[tuple[int, int, list[str]]]:
        """Where a name of this kind stands, or a capitalised slip for one, with its keys."""
        words, at = list(english.WORD.finditer(text)), 0
        while at < len(words) and kind in self._names:
            word = words[at][0]
            if not word[0].isupper() and self._is_foreign(word):
                at += 1
                continue
            start, size = words[at].start(), 1
            keys = self.fits(word, [kind])
            for last in words[at + 1 : at + 4] if keys else ():
                gap = text[words[at + size - 1].end() : last.start()]
                if "," in gap or not (longer := self.fits(text[start : last.end()], [kind])):
                    break
                keys, size = longer, size + 1
            if not keys and at and word.isalpha() and word[0].isupper():
                plain = english.SMALL_WORD.match(word)
                keys = [] if plain else list(self._names[kind].find(word).suggestions)
            if keys:
                yield start - (text[start - 1 : start] == "@"), words[at + size - 1].end(), keys
            at += size

    def without_names(self, text: str) -> str:
        for start, end, _ in reversed(list(self.places(text, "seat"))):
            text = text[:start] + text[end:]
        return text

    def guesses(self, form: Form, sentence: str, keys: Sequence[str] = ()) -> tuple[Args, ...]:
        """What a sentence outside the grammar may have meant, if its form takes just one name.
        `keys` are given if it is known which of the sentence's names is meant."""
        nodes = parse(form.patterns[0])
        needed = [node for node in nodes if isinstance(node, Slot)]
        if form.gather or (not keys and english.NEGATION.search(sentence)):
            return ()
        if not slots(nodes):
            return ({},)
        if len(needed) != 1 or needed[0].free or needed[0].many:
            return ()
        if not keys or "seat" not in needed[0].kinds:
            keys = self.mentioned(sentence, needed[0].kinds)
        return distinct({needed[0].argument: key} for key in keys)
