"""Tagging each word of a line: as a name that the party knows, or by data/words.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Protocol

Fits = Mapping[str, tuple[str, ...]]
"""The names that some words may mean, by kind: place, figure, hide or door. The likeliest first."""

_TOKEN = re.compile(
    r"[^\W_]+(?:['’][^\W_]+)*|-+>| - |[&+@>:/.!;?,—–()…？\u2600-\u27bf\U0001f300-\U0001faff]"
)
# Any other mark is a "comma".
_MARKS = dict.fromkeys(".!;", "stop") | dict.fromkeys("?❓❔？🤔", "query")
_CONTRACTED = {"ll": "will", "re": "are", "m": "am", "d": "would", "ve": "have"}
_ENDS_A_PHRASE = ("and", "so", "then", "but", "or", "if", "to", "at", "with", "via", "be", "while")
_AFTER_IS = "at the a was not asleep here found nearest open locked past from failed".split()  # noqa: SIM905
_OWN = r"(?i) (?:own|whole|entire|one|things?|stuff|little|best|second|first|turn|way|next)\b"
_CARRYING = ("bring", "run", "head")
_PERSONS = ("", "them", "foe", "party", "fighters", "bearer", "you", "anyone", "their")
_LONGEST = 6  # words in a phrase


@dataclass
class Word:
    text: str  # as typed
    span: tuple[int, int]
    tag: str = ""  # a key of words.toml, "name" or a kind of mark; nothing for an unknown word
    form: str = ""  # "s" or "ing" if it has that ending; "noun" for the deed in "a search"
    fits: Fits = field(default_factory=dict)
    role: str = ""  # the tag of the preposition that governs it
    side: str = ""  # by its determiner, such as "ours"
    owner: "Word | None" = None  # Ysolt, in "Ysolt's archer"
    trait: str = ""  # such as "wounded" or "nearest"

    @property
    def kind(self) -> str:
        """What sort of thing a name is; or else the tag."""
        return next(iter(self.fits), self.tag)

    @property
    def is_deed(self) -> bool:
        return self.tag in vocabulary().deeds

    @property
    def is_verb(self) -> bool:
        return self.is_deed and self.form != "noun"

    @property
    def is_thing(self) -> bool:
        return self.tag == "name" or self.tag in vocabulary().things


class Known(Protocol):
    def match(self, words: Sequence[str]) -> tuple[int, Fits, bool]:
        """How many of the first words make a name, which, and whether they are the whole of it."""

    def mended(self, word: str) -> str:
        """The word that an unknown one is a slip for, or else itself."""


class Vocabulary:
    def __init__(self, data: Mapping[str, dict[str, str]]) -> None:
        self.spelling, self.also = data["spelling"], data["also"]
        self.spells, self.things = set(data["spells"]), set(data["things"])
        self.deeds = {*data["deeds"], *self.spells}
        self.weak, self.mended = (set(_listed(data["names"][key])) for key in ("weak", "mended"))
        self.mild = {tuple(self.plain(phrase)) for phrase in _listed(data["names"]["mild"])}
        self.blunt = {tuple(self.plain(phrase)) for phrase in _listed(data["names"]["blunt"])}
        self.adding = {tuple(self.plain(phrase)) for phrase in _listed(data["names"]["adding"])}
        self.tags = {
            tuple(self.plain(phrase)): tag
            for group in ("deeds", "spells", "things", "grammar")
            for tag, phrases in data[group].items()
            for phrase in _listed(phrases)
            if "*" not in phrase
        }
        self.parted: dict[str, list[tuple[tuple[str, ...], str]]] = {}  # "knock * out", by verb
        for tag, phrases in (data["deeds"] | data["spells"]).items():
            for verb, _, end in (each.partition(" * ") for each in _listed(phrases)):
                self.parted.setdefault(verb, []).extend([(tuple(self.plain(end)), tag)] * bool(end))

    def plain(self, text: str) -> list[str]:
        return [part for word in _fold(text).split() for part in self.spelt(word)]

    def spelt(self, word: str) -> list[str]:
        return self.spelling.get(word, word).split()

    def is_mild(self, word: Word) -> bool:
        return self._is_among(word, self.mild)

    def is_blunt(self, word: Word) -> bool:
        return self._is_among(word, self.blunt)

    def _is_among(self, word: Word, verbs: set[tuple[str, ...]]) -> bool:
        first, *rest = self.plain(word.text) or [""]
        return any((stem, *rest) in verbs for stem, _ in _stems(first))

    def is_adding(self, word: Word) -> bool:
        return tuple(self.plain(word.text)) in self.adding

    def match_parted(self, words: Sequence[str]) -> tuple[range, str, str] | None:
        """Where the end of a verb such as "knock her out" is, its tag, and its ending."""
        for at in range(2, min(len(words), _LONGEST)):
            inside = self.tags.get((words[at - 1],))
            if inside in _ENDS_A_PHRASE or not words[at - 1].isalnum():
                break
            for stem, form in _stems(words[0]):
                for end, tag in self.parted.get(stem, ()):
                    ends = tuple(words[at : at + len(end)]) == end and form != "ed"
                    if ends and self._may_part(stem, tag, words[1:at], words[at + 1 :]):
                        return range(at, at + len(end)), tag, form
        return None

    def _may_part(self, verb: str, tag: str, inside: Sequence[str], rest: Sequence[str]) -> bool:
        """Not in "run back down", "bring it down to the Hall" or "do the three in order"."""
        if verb in _CARRYING and "to" in rest[:1]:
            return False
        tags = {self.tags.get((word,), "") for word in inside}
        return tag not in ("attack", "strike", "chase") or not tags.isdisjoint(_PERSONS)

    def match(self, words: Sequence[str]) -> tuple[int, str, str]:
        """How many of the first words make a phrase, its tag, and the ending of its verb."""
        for size in range(min(_LONGEST, len(words)), 0, -1):
            for stem, form in _stems(words[0]):
                tag = self.tags.get((stem, *words[1:size]))
                if tag == "assent" and words[size - 1] == "that" and self._is_noun(words[size:]):
                    continue  # "try that door"
                if (
                    tag == "filler"
                    and stem == "if"
                    and words[size - 1] == "can"
                    and self._goes_on(words[size:])
                ):
                    continue  # "if we can win"
                if tag and (not form or tag in self.deeds):
                    return size, tag, form
        return 0, "", ""

    def _goes_on(self, words: Sequence[str]) -> bool:
        return self.match(words)[1] in (*self.deeds, "not", "be")

    def _is_noun(self, words: Sequence[str]) -> bool:
        return any(
            word == "one" or (word.isalpha() and (word,) not in self.tags) for word in words[:1]
        )


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(data_file("words"))


def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def tagged(line: str, known: Known) -> list[Word]:
    english, tokens = vocabulary(), list(_tokens(line))
    plain = [word for word, _ in tokens]
    for at in reversed(range(1, len(plain))):  # "side board"
        if plain[at].isalpha() and known.match([joined := plain[at - 1] + plain[at]])[2]:
            plain[at - 1 : at + 1] = [joined]
            tokens[at - 1 : at + 1] = [(joined, (tokens[at - 1][1][0], tokens[at][1][1]))]
    words: list[Word] = []
    at = 0
    while at < len(plain):
        if not (english.match(plain[at:])[0] or plain[at] in english.parted):
            plain[at] = known.mended(plain[at])
        ahead = plain[at : at + 2 * _LONGEST]
        (size, tag, form), (length, fits, whole) = english.match(ahead), known.match(ahead)
        # Nick or Will is a person with a capital within a sentence, as a target, or at an end.
        person = at > 0 and line[tokens[at][1][0]].isupper() and plain[at - 1].isalpha()
        person |= any(word.tag in ("attack", "shoot", "at") for word in words[-1:])
        person |= not "".join(ahead[1:2]).isalpha()
        if size < 2 and not whole and (parted := english.match_parted(ahead)):
            end, tag, form = parted
            size, length = 1, 0
            plain[at + end.start : at + end.stop] = ["ok"] * len(end)
        if length > size or (whole and length == size and (person or "figure" not in fits)):
            size, tag = length, "name"
            form = "s" * ahead[size - 1].endswith("s")
        elif not size:
            size, tag = 1, "filler" if re.search(r"\w\wly$|^\d+$", ahead[0]) else ""
            tag = tag if ahead[0].isalnum() else _MARKS.get(ahead[0], "comma")
        span = tokens[at][1][0], tokens[at + size - 1][1][1]
        words.append(Word(line[slice(*span)], span, tag, form, fits if tag == "name" else {}))
        at += size
    return words


def _tokens(line: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Plain words and marks, each with where it was typed."""
    english = vocabulary()
    for token in _TOKEN.finditer(line):
        typed = token[0].strip()
        head, _, ending = typed.lower().replace("’", "'").partition("'")
        if ending in _CONTRACTED:
            parts = [_fold(head), _CONTRACTED[ending]]
        elif ending == "s" and head + ending not in english.spelling:
            # "Ysolt's asleep", but "Ysolt's archer".
            following = english.match(english.plain(line[token.end() :][:30])[:1] or [""])
            state = following[1] in _AFTER_IS
            state |= following[1] in ("filler", "so") and not re.match(_OWN, line[token.end() :])
            state |= english.match([head])[1] in ("they", "anyone", "it", "that", "there", "here")
            state |= following[2] == "ing" and head not in english.weak
            name = _fold(head) + "s" * (head in english.weak)
            parts = [*english.spelt(name), *["is"] * state]
        else:
            parts = english.spelt(_fold(typed) or typed[-2:])
        yield from ((part, token.span()) for part in parts)


def _fold(text: str) -> str:
    """Without case, accents, apostrophes and punctuation."""
    bare = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(re.findall(r"[^\W_]+", bare))


def _listed(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


def _stems(word: str) -> list[tuple[str, str]]:
    """What "goes", "hurries", "moving" or "running" may be a form of."""
    stems = []
    if word.endswith("ing"):
        stems = [(stem, "ing") for stem in (word[:-3], word[:-3] + "e", word[:-4])]
    elif word.endswith("ed"):
        stems = [(stem, "ed") for stem in (word[:-2], word[:-1], word[:-3])]
    elif word.endswith("s"):
        stems = [(stem, "s") for stem in (word[:-1], word.removesuffix("es"), word[:-3] + "y")]
    return [(word, ""), *stems]
