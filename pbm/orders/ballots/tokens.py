"""A mail as the model sees it: plain words and marks, with the players' names picked out.

The weights were fitted to these very tokens. After a change here, fit them again.
"""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from pbm.api._names import fold
from pbm.orders import english
from pbm.orders.context import Context
from pbm.orders.naming import NameIndex
from pbm.orders.passages import Part

# In capitals, as no typed word is.
NAME, SLIP, SENDER, RARE = "NAME", "SLIP", "SENDER", "RARE"
VOTING = frozenset({"vote", "votes", "voted", "voting", "votin", "VOTE", "ballot", "revote"})

# The model is slow beside the grammar, so it is shown only short mails and what surrounds these.
_CUE = english.regex(
    r"vot|ballot|\b(?:v:|cast|lynch|elim|hammer|banish|exil|evict|hang|gallows|noose|rope|kick|"
    r"boot|chop|paraly|drink|pick|cho[io]|select|nominat|verdict|final answer|lock|wagon|train|"
    r"switch|swap|chang|mov(?:e|ing)|shift|onto|"
    r"tally|mine\b|go(?:ing)? (?:with|for)|count (?:me|that|this|it|mine)|"
    r"(?:me|name|mine|one) (?:down|in|on|up|for|against|next))"
)
_SHORT = 160  # characters
_ABOVE, _BELOW = 2, 3  # sentences
_EACH_END = 1200  # characters. Of more than that, the middle is left to the grammar.

_PIECE = english.regex(
    r"(?P<word>\w[\w\u0300-\u036f]*(?:'(?!s\b)\w+)?)|'s\b|\.{2,}|[-–—]>?|[.!?,;:…()\"=+/\t\n]"
)
_OWNING = english.regex(r"'s\b")
_MARKS = {"\t": "EMOJI", "\n": "LINE", "–": "-", "—": "-", ";": ",", "=": ":", "'S": "'s"}
_DRAWN_OUT = re.compile(r"(\w)\1{2,}")  # "voteeee"
_DAY_AND_NIGHT = {"today": "tonight", "tonight": "today"}


@dataclass(frozen=True, slots=True)
class Token:
    word: str
    part: int  # the number of its sentence
    start: int = 0
    end: int = 0
    keys: tuple[str, ...] = ()  # the players whom it may name, even as a plain word such as "will"


def tokens_of(parts: Sequence[Part], context: Context, common: Container[str]) -> list[Token]:
    """Any word that is not `common` is RARE. "Today" stands for the present phase's own word."""
    tokens: list[Token] = []
    for number in _shown(parts):
        part = parts[number]
        if tokens and (part.sentence.opens_line or tokens[-1].part < number - 1):
            tokens.append(Token("LINE", tokens[-1].part))
        if part.bulleted and part.sentence.opens_line:
            tokens.append(Token("BULLET", number))
        tokens += _sentence(part, number, context.index, common)
    if (form := context.grammar.ballot) and context.means_now(form, "tonight"):
        return [replace(each, word=_DAY_AND_NIGHT.get(each.word, each.word)) for each in tokens]
    return tokens


def _shown(parts: Sequence[Part]) -> list[int]:
    own = {
        at: part.sentence.text
        for at, part in enumerate(parts)
        if not (part.whole or part.doubtful) and len(part.sentence.text) <= _EACH_END
    }
    if sum(map(len, own.values())) <= _SHORT:
        return list(own)
    cued = (at for at, text in own.items() if _CUE.search(text))
    near = sorted({n for at in cued for n in range(at - _ABOVE, at + _BELOW + 1) if n in own})
    ends = list(accumulate(len(own[at]) for at in near))
    return [
        at
        for at, end in zip(near, ends, strict=True)
        if end <= _EACH_END or ends[-1] - end < _EACH_END
    ]


def _sentence(part: Part, number: int, index: NameIndex, common: Container[str]) -> Iterator[Token]:
    text, bold = part.sentence.text, part.sentence.highlight
    places = index.places(_OWNING.sub("  ", text), "seat")
    names = {start + (text[start] == "@"): (end, tuple(keys)) for start, end, keys in places}
    done, was_bold, shouted = 0, False, text.isupper()
    for piece in _PIECE.finditer(text):
        start, typed = piece.start(), piece[0]
        if start < done:
            continue
        if bool(bold[start]) != was_bold:
            was_bold = not was_bold
            yield Token("BOLD" if was_bold else "PLAIN", number, start, start)
        done, keys = names.get(start, (piece.end(), ()))
        name = text[start:done]
        word = _as_name(name, bool(start) and not shouted, index, common) if keys else ""
        if not piece["word"]:
            word = "…" if typed[:2] == ".." else _MARKS.get(typed, typed)
        elif typed == "VOTE" and not shouted:
            word = typed
        elif not word:
            plain = "0" if typed[0].isdigit() else _DRAWN_OUT.sub(r"\1", fold(typed))
            word = plain if plain in common else RARE
            done, keys = piece.end(), keys if keys and index.is_whole(name) else ()
        yield Token(word, number, start, done, keys)


def _as_name(typed: str, case_tells: bool, index: NameIndex, common: Container[str]) -> str:
    """Nothing for the words of "I will mark it" and "a major clue", whoever is playing."""
    sure = len(index.fits(typed, ["seat"])) == 1
    if fold(typed) in common and not (sure and case_tells and typed.istitle()):
        return ""
    if typed.islower() and not index.is_whole(typed):
        return SLIP
    return SENDER if index.is_sender(typed) else NAME if sure else SLIP
