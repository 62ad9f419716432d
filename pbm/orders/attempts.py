"""Words that are no order, but in which the sender seems to give one."""

import re
from collections.abc import Sequence
from itertools import islice

from pbm.api import Form
from pbm.orders import english, mood
from pbm.orders.clauses import Ending, Force, ending_of, force_of
from pbm.orders.context import LABEL, Context
from pbm.orders.found import Doubt, Found
from pbm.orders.grammar import NAME, Hint, Rule
from pbm.orders.matching import Fit, closest, fits, is_attempt, is_marked, misnamed, names_in, skip
from pbm.orders.patterns import Slot, slots_of
from pbm.orders.sentences import Sentence

_CAPITALS = re.compile(r"\b[A-Z]{3,}\b")
_MOST_NAMES = 8  # tried in a hint's place, in one piece of a sentence


def attempt(form: Form, sentence: Sentence, context: Context, keys: Sequence[str] = ()) -> Found:
    words = sentence.flat[:600]
    doubt: Doubt = "hedged" if english.HEDGE.search(words) else "unclear"
    meant = context.index.guesses(form, words, keys)
    return Found(form, {}, sentence.typed, sentence.lines, False, doubt, suggestions=meant)


def hinted(sentence: Sentence, context: Context) -> list[Found]:
    """An attempt for each form with a hint in this sentence. To muse aloud about a public order
    is just talk. To muse about a private one may give away a secret."""
    words, found = sentence.flat, dict[Form, Found]()
    # In pieces, so that no ruleset's expression can be slow on a long sentence.
    for piece in (words[start : start + 400] for start in range(0, len(words), 300)):
        names = list(islice(context.index.places(piece, "seat"), _MOST_NAMES))
        masked = [(piece[:start] + NAME + piece[end:], keys) for start, end, keys in names]
        for hint in context.grammar.hints:
            if (hint.named and not masked) or (found and hint.form in found):
                continue
            for text, match, keys in _hits(hint, piece, masked):
                if not (hint.form.public and mood.only_muses(text, match.start(), match.end())):
                    found[hint.form] = attempt(hint.form, sentence, context, keys)
                    break
    return list(found.values())


def _hits(
    hint: Hint, text: str, masked: list[tuple[str, list[str]]]
) -> list[tuple[str, re.Match[str], list[str]]]:
    """`masked` has the text once for each name in it, with a mark in that name's place."""
    if hint.named:
        return [(each, match, keys) for each, keys in masked if (match := hint.regex.search(each))]
    return [(text, match, []) for match in islice(hint.regex.finditer(text), 3)]


def misnaming(
    rules: list[Rule], ways: list[tuple[Rule, Fit]], sentence: Sentence, at: int, context: Context
) -> Found | None:
    """An order that lacks only a certain name."""
    text, meant_for = sentence.text, _meant_for(rules, sentence, at, context)
    hints = {found.form for found in hinted(sentence, context)} if ways else set()
    options = []
    for rule, fit in ways:
        if not fit.spans and text[fit.end :].strip() == "?" and sentence.opens_line:
            return attempt(rule.form, sentence, context)
        force = force_of(fit, sentence, at)
        if rule in meant_for or rule.form in hints or (rule.in_prose and rule.form.public):
            after = ending_of(rule, force, {}, sentence, fit.end, context)
            if isinstance(rule.nodes[0], Slot) and text.count(" ", at, fit.spans[0][2]) > 1:
                continue
            if after and _are_names(fit, text, is_marked(text, at), context):
                unknown, suggestions = misnamed(fit, text, context.index)
                loose = after[0] is Ending.ASIDE or isinstance(rule.nodes[0], Slot)
                if force is Force.BARE and rule not in meant_for:
                    loose |= not (at == 0 and sentence.fills_line)
                loose |= rule not in meant_for and " " in unknown and unknown.islower()
                if suggestions or not loose:
                    # Most words first, so that "VOTE FOR Bobby" does not ask about "FOR Bobby".
                    options.append(((-fit.words, after[0]), rule.form, unknown, suggestions))
    if not options:
        return None
    _, form, unknown, suggestions = min(options, key=lambda option: option[0])
    return Found(form, {}, sentence.typed, sentence.lines, False, "name", unknown, suggestions)


def _are_names(fit: Fit, text: str, marked: bool, context: Context) -> bool:
    """Whether what fills the slots was typed as a name, though it is not a certain one."""
    for slot, start, end in fit.spans:
        name = text[start:end]
        if not context.index.knows(slot):
            return False
        words = name.split()
        most = 2 if words[-1].islower() and not marked else 4
        wordy = len(words) > most or english.HEDGE.search(name) or "," in name
        slip = marked and len(words) == 1  # as in "VOTE: An"
        small = english.SMALL_WORD.match(name) and not (slip or name.lower().startswith("the "))
        like_talk = wordy or small or english.NOT_A_NAME.match(name)
        like_talk = like_talk or context.grammar.times.after_name.search(name)
        if like_talk and not slot.many and not context.index.fits(name, slot.kinds):
            return False
    return names_in(fit, text, context.index) is None


def near_miss(rules: list[Rule], sentence: Sentence, at: int, context: Context) -> Found | None:
    """An order's first word, set off or before a name, and then anything."""
    meant_for = _meant_for(rules, sentence, at, context)
    return (
        attempt(closest(meant_for, sentence.text, at).form, sentence, context)
        if meant_for
        else None
    )


def _meant_for(rules: list[Rule], sentence: Sentence, at: int, context: Context) -> list[Rule]:
    marked = is_marked(sentence.text, at)
    if not marked and (at or not sentence.opens_line):
        return []
    rules = [rule for rule in rules if sentence.opens_line or rule.slots]
    return [rule for rule in rules if is_attempt(rule, sentence.text, at, context.index)]


def mislabelled(sentence: Sentence, context: Context) -> Found | None:
    """An order labelled for another timer is an attempt at that timer's private order."""
    label = LABEL.match(sentence.text)
    if not label or context.is_now(label["word"]):
        return None
    for rule in context.grammar.starting(sentence.text, label.end()):
        for form in context.grammar.forms if rule.slots else ():
            alike = slots_of(form) == rule.slots
            if alike and not form.public and label["word"].lower() in (form.during or ()):
                found = attempt(form, sentence, context)
                return found if found.suggestions else None
    return None


def mistimed(sentence: Sentence, context: Context) -> Found | None:
    """A line that would be a secret order under another timer may be a late one."""
    text = sentence.text
    for form, nodes, first in context.grammar.other_timers if sentence.fills_line else ():
        for fit in fits(nodes, text, Fit()) if first.match(text) else ():
            end = skip(context.grammar.times.filler, text, fit.end)
            names = english.CLOSE.fullmatch(text, end) and names_in(fit, text, context.index)
            if names and not set(context.index.fits("myself")) & set(names.values()):
                return attempt(form, sentence, context)
    return None


def amid_talk(sentence: Sentence, context: Context) -> Found | None:
    """An order in capitals amid other words never counts, but it may be a secret."""
    text = sentence.text
    for word in () if text.isupper() else _CAPITALS.finditer(text):
        for rule in context.grammar.starting(text, word.start()):
            if rule.sentence or not rule.slots or (rule.in_prose and rule.form.public):
                continue
            near = text[word.start() : word.start() + 120]
            for fit in fits(rule.nodes, near, Fit()):
                opens = word.start() <= skip(english.LEAD_IN, text, 0)
                if names_in(fit, near, context.index) or (opens and rule.takes_text):
                    return attempt(rule.form, sentence, context)
    return None
