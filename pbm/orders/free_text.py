"""Orders that take the rest of their line, or of the mail."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbm.orders import english
from pbm.orders.decoration import TypedLine, undecorated
from pbm.orders.found import Found, doubted
from pbm.orders.grammar import Rule
from pbm.orders.matching import Fit, closest, fits, is_attempt, is_marked, misnamed, names_in, skip
from pbm.orders.naming import NameIndex
from pbm.orders.patterns import Slot

# What closes the order's own words: "*SAY:* hello", but not "SAY *hello*" or "SAY :)".
_BEFORE_TEXT = re.compile(r"(?:\[/\w+\]|[*_]|[:=,]|\s+[:=](?=\s|$)){0,9}")
_BLANK_LINES = re.compile(r"\A\s*\n")


def read_line(
    rules: Sequence[Rule], lines: Sequence[TypedLine], at: int, index: NameIndex
) -> Found | None:
    line = lines[at]
    text = line.text[: line.end]
    marked = is_marked(text, line.start)
    # The reading with most of the pattern's words wins: "JOIN AS Bob" names no game.
    ways = [
        (rule, fit)
        for rule in rules
        if rule.whole_line and all(map(index.knows, rule.slots[:1]))
        for fit in fits(rule.nodes, text, Fit(end=line.start))
        if len(text) - fit.end < 40 and english.ENDS.fullmatch(text, fit.end)
        if marked or fit.colon or not rule.form.everyday
    ]
    # A pattern that starts with a slot never takes a line from one that starts with its first word.
    ways = [way for way in ways if not isinstance(way[0].nodes[0], Slot)] or ways
    ways.sort(key=lambda way: (-way[1].words, len(way[1].spans)))
    named = (way for way in ways if names_in(way[1], text, index) is not None)
    if way := next(named, ways[0] if ways else None):
        return _read_fit(*way, lines, at, index)
    meant_for = [rule for rule in rules if is_attempt(rule, text, line.start, index)]
    if not meant_for or not (rule := closest(meant_for, text, line.start)).whole_line:
        return None
    used = _rest_of_mail(lines, at) if rule.takes_text else range(at, at + 1)
    typed = undecorated(line.typed) if rule.form.gather else line.typed.strip()
    return Found(rule.form, {}, typed, used, False, "unclear")


def _read_fit(
    rule: Rule, fit: Fit, lines: Sequence[TypedLine], at: int, index: NameIndex
) -> Found | None:
    line, form = lines[at], rule.form
    used = _rest_of_mail(lines, at) if rule.takes_text else range(at, at + 1)
    typed = undecorated(line.typed) if form.gather else line.typed.strip()
    attempt = Found(form, {}, typed, used, False, "unclear")
    marked = is_marked(line.text, line.start) or fit.colon
    free = {}
    for slot, start, end in fit.spans:
        if slot.kinds == ("text",):
            first = line.typed[skip(_BEFORE_TEXT, line.typed, start) :].lstrip()
            rest = (lines[n].typed for n in used[1:] if lines[n].doubtful == line.doubtful)
            free[slot.argument] = _BLANK_LINES.sub("", "\n".join([first, *rest])).rstrip()
        elif slot.free:
            # A closing "." or "please" is part of a story, but not of a name or a length of time.
            prose = end == fit.end and len(line.text[start:end].split(maxsplit=4)) > 4
            free[slot.argument] = line.typed[start : line.end if prose else end]
    names = names_in(fit, line.text, index)
    if names is None:
        unknown, meant = misnamed(fit, line.text, index)
        if fit.spans[0][1] == line.start and (not meant or len(unknown.split()) > 3):
            return None  # "Note: ..." is no order to a figure called Note
        hopeless = form.gather or len(unknown.split()) > 2 or not all(free.values())
        suggestions = () if hopeless else tuple({**args, **free} for args in meant)
        return replace(attempt, doubt="name", unknown=unknown, suggestions=suggestions)
    if not all(free.values()) or (line.struck and not form.gather and not rule.takes_text):
        return attempt
    order = Found(form, names | free, typed, used, not line.struck, None)
    if rule.takes_text:
        return order
    if form.gather:
        return doubted(order, "hedged") if line.bare.endswith("?") and not marked else order
    if not marked and not all(_is_label(value) for value in free.values()):
        # "Join us" is talk, but two of the pattern's words in a short line are hardly chance.
        opening = next(iter(free.values())).lower().removeprefix("the ")
        deliberate = fit.words > 1 and len(typed) < 60 and not english.SMALL_WORD.match(opening)
        return doubted(order, "unclear") if deliberate else None
    # Free text of any length may hold an "if" of its own. In a few words, it governs the order.
    brief = " ".join(value for value in free.values() if len(value.split(maxsplit=7)) < 8)
    if brief.endswith("?"):
        return replace(attempt, doubt="hedged")
    return doubted(order, "hedged") if english.UNSETTLED.search(brief) else order


def _is_label(value: str) -> bool:
    """Whether it reads as "echoes" or "New York" does, and not as "me against Bob"."""
    words = value.split(maxsplit=4)
    if len(words) > 3 or any(english.SMALL_WORD.match(word) for word in words):
        return False
    return len(words) == 1 or not any(word.islower() for word in words[1:])


def _rest_of_mail(lines: Sequence[TypedLine], at: int) -> range:
    if not lines[at].doubtful:
        return range(at, len(lines))
    trusted = (number for number in range(at, len(lines)) if not lines[number].doubtful)
    return range(at, next(trusted, len(lines)))
