"""The ways in which a pattern fits the text at some place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product, takewhile
from typing import Any

from pbm.orders import english
from pbm.orders.found import MOST_SUGGESTIONS, Args
from pbm.orders.grammar import Rule
from pbm.orders.naming import NameIndex
from pbm.orders.patterns import Choice, Nodes, Slot, Word, key

_GAP = re.compile(r"[\s:=]{0,200}")
_NAME_END = re.compile(r"(?<=[^\s,;:!?.…=–—-])(?=[\s,;:!?.…=–—]|$)")
_NO_NAME = re.compile(r"[?≠]|^[!,]")
_COLON = re.compile(r"\s{0,40}[:=]")
# These bounds keep the work for a line constant, however long it is.
_NAME_WORDS, _LIST_WORDS, _REACH = 12, 40, 600


@dataclass(frozen=True)
class Fit:
    spans: tuple[tuple[Slot, int, int], ...] = ()
    end: int = 0
    words: int = 0  # how many of the pattern's own words were typed
    colon: bool = False  # whether one of them was a colon


def fits(nodes: Nodes, text: str, so_far: Fit) -> Iterator[Fit]:
    """Every way, shortest slots first. No name is looked up yet."""
    if not nodes:
        yield so_far
        return
    node, rest, at = nodes[0], nodes[1:], so_far.end
    if isinstance(node, Choice):
        for option in node.options + ((),) * node.optional:
            yield from fits(option + rest, text, so_far)
    elif isinstance(node, Word):
        if word := node.regex.match(text, at):
            colon = so_far.colon or node.text == ":"
            yield from fits(rest, text, Fit(so_far.spans, word.end(), so_far.words + 1, colon))
    elif so_far.words or _may_follow(rest, text, at):
        start = at if node.kinds == ("text",) else skip(_GAP, text, at)
        for end in _ends(node, text, start):
            spans = (*so_far.spans, (node, start, end))
            yield from fits(rest, text, Fit(spans, end, so_far.words, so_far.colon))


def _may_follow(nodes: Nodes, text: str, at: int) -> bool:
    """False if a word that they need is missing. Any sentence can start as "Bob gets my vote"
    does, and this spares trying each of its beginnings as a name."""
    for node in nodes:
        if isinstance(node, Word) and not node.regex.search(text, at):
            return False
        needed = node.options if isinstance(node, Choice) and not node.optional else ()
        if needed and not any(_may_follow(option, text, at) for option in needed):
            return False
    return True


def _ends(slot: Slot, text: str, start: int) -> list[int]:
    if slot.kinds == ("text",):
        return [len(text)]
    most = _LIST_WORDS if slot.many or slot.free else _NAME_WORDS
    reach = start + _REACH
    ends = [end.start() for end in islice(_NAME_END.finditer(text, start + 1, reach), most)]
    ends = [end for end in ends if start < end < reach]
    if slot.free:
        return [*ends, len(text)] if start < len(text) else []
    # Names are compared without their punctuation, which must not swallow "?", "!=", or the
    # comma that makes "Vote, Bob!" a plea to Bob.
    return [end for end in ends if not _NO_NAME.search(text[start:end])]


def skip(regex: re.Pattern[str], text: str, at: int) -> int:
    match = regex.match(text, at)
    return match.end() if match else at


def keyword(text: str, at: int) -> re.Match[str] | None:
    """An order's first telling word: that after "I" or "my"."""
    word = english.WORD.match(text, at)
    if word and key(word[0]) in english.FIRST_PERSON:
        return english.WORD.match(text, skip(_GAP, text, word.end()))
    return word


def is_marked(text: str, at: int) -> bool:
    """Whether the words here are set off as an order: by capitals, or by a colon."""
    word = keyword(text, at)
    return bool(word and (word[0].isupper() or _COLON.match(text, word.end())))


def names_in(fit: Fit, text: str, index: NameIndex) -> dict[str, Any] | None:
    """The names in its slots, if all are certain."""
    args = {}
    for slot, start, end in fit.spans:
        if not slot.free:
            if (value := index.value(slot, text[start:end])) is None:
                return None
            args[slot.argument] = value
    return args


def misnamed(fit: Fit, text: str, index: NameIndex) -> tuple[str, tuple[Args, ...]]:
    """The first name that is not certain, and the names that may have been meant."""
    unknown = ""
    choices: dict[str, list[Any]] = {}
    for slot, start, end in fit.spans:
        if slot.free:
            continue
        name = text[start:end]
        if value := index.value(slot, name):
            choices[slot.argument] = [value]
            continue
        if slot.many:
            parts = english.LIST_BREAK.split(name)[::2]
            name = next((part for part in parts if not index.value(slot, part)), name)
        unknown = unknown or " ".join(name.split())
        hopeless = slot.many or english.SMALL_WORD.fullmatch(name) or english.NEGATION.search(name)
        near = [] if hopeless else index.mentioned(name, slot.kinds) or index.near(slot, name)
        choices[slot.argument] = near
    every = (dict(zip(choices, keys, strict=True)) for keys in product(*choices.values()))
    return unknown, tuple(islice(every, MOST_SUGGESTIONS))


def is_attempt(rule: Rule, text: str, at: int, index: NameIndex) -> bool:
    """Whether words that fail this rule were still meant for it, rather than as talk."""
    word = keyword(text, at)
    if rule.sentence or isinstance(rule.nodes[0], Slot) or not word:
        return False
    personal = word.start() > at
    optional = takewhile(lambda node: isinstance(node, Choice) and node.optional, rule.nodes)
    head = tuple(takewhile(lambda node: not isinstance(node, Slot), rule.nodes))
    if not any(fits(head[: len(list(optional)) + 1 + personal], text, Fit(end=at))):
        return False
    after = [found[0] for found in islice(english.WORD.finditer(text, word.end()), 8)]
    about_it = after and english.NOT_A_NAME.fullmatch(after[0]) and not index.fits(after[0])
    if about_it and rule.slots and rule.form.public and not rule.whole_line:
        return False
    if english.EXCLAMATION.match(word[0]) and after and not _COLON.match(text, word.end()):
        return _names_follow(rule, after, index) and is_marked(text, at)
    if is_marked(text, at):
        shouting = len(after) > (5 if rule.slots else 1) and "".join(after).isupper()
        return not shouting or bool(index.fits(after[0]))
    if rule.form.everyday or personal or not after:
        return False
    if any(fit.words > 1 for fit in fits(head[:2], text, Fit(end=at))):
        return True
    if english.SMALL_WORD.fullmatch(after[0]) or text.startswith(",", word.end()):
        return False
    return _names_follow(rule, after, index)


def _names_follow(rule: Rule, after: list[str], index: NameIndex) -> bool:
    return any(
        index.fits(after[0], slot.kinds) or (len(after) < 3 and index.near(slot, after[0]))
        for slot in rule.slots
        if not slot.free
    )


def closest(rules: list[Rule], text: str, at: int) -> Rule:
    """The rule that the text follows furthest: "FORGE ROLE" is no attempt at FORGE VISION."""

    def followed(rule: Rule) -> int:
        return sum(any(fits(rule.nodes[:size], text, Fit(end=at))) for size in (1, 2))

    return max(rules, key=followed)
