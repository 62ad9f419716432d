"""Orders that are one sentence of words and names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from pbm.api import Form
from pbm.orders import english
from pbm.orders.decoration import is_emphasised
from pbm.orders.found import Args, Doubt, Found, doubted
from pbm.orders.grammar import Grammar, Rule
from pbm.orders.matching import Fit, closest, fits, is_attempt, is_marked, misnamed, names_in, skip
from pbm.orders.naming import NameIndex
from pbm.orders.patterns import key, parse, slots
from pbm.orders.sentences import Sentence

_LABEL = re.compile(r"(?:my\s)?(?P<label>(?P<word>[^\W\d]+)(?:\s?\d{1,3})?)[\s:,–-]{1,5}", re.I)
_CAPITALS = re.compile(r"\b[A-Z]{3,}\b")
_ME = re.compile(r"\bme\b", re.IGNORECASE)

Ending = Literal["bare", "padded", "reasoned"]


@dataclass(frozen=True)
class SentenceParser:
    grammar: Grammar
    index: NameIndex
    phase: str

    def read(self, sentence: Sentence, bulleted: bool) -> Found | None:
        """The order that this sentence is, or the attempt that it starts with."""
        for at in self._starts(sentence.text):
            starting = self.grammar.starting(sentence.text, at)
            rules = [rule for rule in starting if not rule.whole_line]
            if rules and (found := self._read_at(rules, sentence, at, bulleted)):
                return found
        return self._mislabelled(sentence) or self._mistimed(sentence) or self._amid_talk(sentence)

    def lone_name(self, sentence: Sentence, all_there_is: bool) -> Found | None:
        """A sentence pattern that is only a slot counts in bold or red bbcode. A plain name may
        be a greeting or a signature, so it is an attempt at most."""
        text = sentence.text
        if len(text) > 80 or text.count(" ") > 9 or not sentence.fills_line:
            return None
        for rule in self.grammar.slot_first:
            for fit in () if rule.whole_line else fits(rule.nodes, text, Fit()):
                args = names_in(fit, text, self.index)
                ending = args and self._ending(rule.form, text, fit.end, args)
                if not args or ending not in ("bare", "padded") or text.endswith(","):
                    continue
                order = Found(rule.form, args, sentence.typed, sentence.lines, False, None)
                signed = self.index.is_sender(text[: fit.end])
                if fit.words or (is_emphasised(sentence.typed) and not signed):
                    return replace(order, exact=ending == "bare" and not rule.sentence)
                timed = any(word["time"] for word in self.grammar.times.filler.finditer(text))
                if timed or is_emphasised(sentence.typed) or (all_there_is and not signed):
                    return doubted(order, "unclear")
        return None

    def attempt(self, form: Form, sentence: Sentence) -> Found:
        words = sentence.flat[:600]
        doubt: Doubt = "hedged" if english.HEDGE.search(words) else "unclear"
        meant = self.index.guesses(form, words)
        return Found(form, {}, sentence.typed, sentence.lines, False, doubt, suggestions=meant)

    def _starts(self, text: str) -> Iterator[int]:
        yield 0
        if at := skip(english.LEAD_IN, text, 0):
            yield at
        label = _LABEL.match(text, at)
        if label and self._is_now(label["label"]):
            yield label.end()
        so = english.CONSEQUENCE.search(text, at)
        if so and not english.INTRODUCTION.search(english.NEGATION.sub("", text[: so.start()])):
            yield so.end()

    def names_other_phase(self, words: str) -> bool:
        """Whether these words are only a heading such as "Day 2", and that is not now."""
        label = _LABEL.fullmatch(words[:40] + " ")
        if not label or self._is_now(label["label"]):
            return False
        return any(label["word"].lower() in (form.during or ()) for form in self.grammar.forms)

    def _is_now(self, label: str) -> bool:
        words = self.phase.lower().split()
        return "".join(label.lower().split()) in ("".join(words), *words[:1])

    def _read_at(
        self, rules: list[Rule], sentence: Sentence, at: int, bulleted: bool
    ) -> Found | None:
        text = sentence.text
        marked = is_marked(text, at)
        rules = [rule for rule in rules if marked or not rule.form.everyday]
        ways = [(rule, fit) for rule in rules for fit in fits(rule.nodes, text, Fit(end=at))]
        for rule, fit in ways:
            args = names_in(fit, text, self.index)
            if args is not None and (ending := self._ending(rule.form, text, fit.end, args)):
                return self._order_or_talk(rule, args, ending, sentence, at, bulleted)
        meant_for = [rule for rule in rules if is_attempt(rule, text, at, self.index)]
        if at and not marked:
            meant_for = []
        if not sentence.opens_line:
            meant_for = [rule for rule in meant_for if marked and rule.slots]
        hinted = set(self.grammar.hinted(sentence.flat)) if ways else set()
        # Most words first, so that "VOTE FOR Bobby" does not ask about "FOR Bobby".
        for rule, fit in sorted(ways, key=lambda way: -way[1].words):
            if not fit.spans and text[fit.end :].strip() == "?" and sentence.opens_line:
                return self.attempt(rule.form, sentence)
            meant = rule in meant_for or rule.form in hinted
            ending = self._ending(rule.form, text, fit.end, {}) if meant else None
            if ending and self._are_names(fit, text, marked):
                unknown, suggestions = misnamed(fit, text, self.index)
                found = self.attempt(rule.form, sentence)
                return replace(found, doubt="name", unknown=unknown, suggestions=suggestions)
        if not meant_for:
            return None
        return self.attempt(closest(meant_for, text, at).form, sentence)

    def _are_names(self, fit: Fit, text: str, marked: bool) -> bool:
        """Whether what fills the slots was typed as a name, though it is not a certain one."""
        for slot, start, end in fit.spans:
            name = text[start:end]
            if not self.index.knows(slot):
                return False
            words = name.split()
            most = 2 if words[-1].islower() and not marked else 4
            wordy = len(words) > most or english.HEDGE.search(name) or "," in name
            slip = marked and len(words) == 1  # as in "VOTE: An"
            small = english.SMALL_WORD.match(name) and not (slip or name.lower().startswith("the "))
            like_talk = wordy or small or self.grammar.times.after_name.search(name)
            if like_talk and not slot.many and not self.index.fits(name, slot.kinds):
                return False
        return names_in(fit, text, self.index) is None

    def _order_or_talk(
        self, rule: Rule, args: Args, ending: Ending, sentence: Sentence, at: int, bulleted: bool
    ) -> Found | None:
        """Words that fit may still be talk: "Vote Bob" amid a speech may be urging others to."""
        text = sentence.text
        marked = is_marked(text, at)
        first = text[at : at + 40].split()[0]
        personal = key(first) in english.FIRST_PERSON
        polite = bool(english.PLEASE.fullmatch(text, 0, at))
        # "Please vote Bob" is said to the table. A private order can only be said to us.
        opens = sentence.opens_line and (at == 0 or (polite and not rule.form.public))
        alone = opens and sentence.closes_line and ending == "bare"
        order = Found(rule.form, args, sentence.typed, sentence.lines, False, None)
        if not (args or alone or personal or rule.sentence):
            return doubted(order, "unclear") if marked and ending != "reasoned" else None
        if opens and (marked or personal or not bulleted):
            stands = True
        elif rule.allowed_now and rule.form.sentences:
            stands = marked or personal or (first.lower().endswith("ing") and not bulleted)
        else:
            stands = personal and rule.form.confirm
        if not marked and not personal:
            stands = stands and ending != "reasoned" and not _ME.search(text)
        if not stands:
            return doubted(order, "unclear")
        return replace(order, exact=alone and not rule.sentence)

    def _ending(self, form: Form, text: str, at: int, args: Args) -> Ending | None:
        """What follows the order's own words, if it leaves the order standing."""
        if english.ENDS.fullmatch(text, at):
            return "bare"
        for _ in range(4):
            if filler := self.grammar.times.filler.match(text, at):
                now = [word for phase, word in form.now_words if phase in self.phase.lower()]
                if filler["time"] and filler["time"].lower() not in (now or ["today"]):
                    return None
                at = filler.end()
            elif contrast := english.CONTRAST.match(text, at):
                others = self.index.fits(contrast["name"])
                if not others or any(other in args.values() for other in others):
                    return None
                at = contrast.end()
        if english.CLOSE.fullmatch(text, at):
            return "padded"
        reason = english.REASON.match(text, at)
        return "reasoned" if reason and not english.RESERVATION.search(text, at) else None

    def _mislabelled(self, sentence: Sentence) -> Found | None:
        """An order labelled for another timer is an attempt at that timer's private order."""
        label = _LABEL.match(sentence.text)
        if not label or self._is_now(label["word"]):
            return None
        for rule in self.grammar.starting(sentence.text, label.end()):
            for form in self.grammar.forms if rule.slots else ():
                alike = tuple(slots(parse(form.patterns[0]))) == rule.slots
                if alike and not form.public and label["word"].lower() in (form.during or ()):
                    found = self.attempt(form, sentence)
                    return found if found.suggestions else None
        return None

    def _mistimed(self, sentence: Sentence) -> Found | None:
        """A line that would be a secret order under another timer may be a late one."""
        text = sentence.text
        for form, nodes in self.grammar.other_timers if sentence.fills_line else ():
            for fit in fits(nodes, text, Fit()):
                end = skip(self.grammar.times.filler, text, fit.end)
                if english.CLOSE.fullmatch(text, end) and names_in(fit, text, self.index):
                    return self.attempt(form, sentence)
        return None

    def _amid_talk(self, sentence: Sentence) -> Found | None:
        """An order in capitals amid other words never counts, but it may be a secret."""
        text = sentence.text
        for word in () if text.isupper() else _CAPITALS.finditer(text):
            for rule in self.grammar.starting(text, word.start()):
                if rule.sentence or not rule.slots:
                    continue
                near = text[word.start() : word.start() + 120]
                for fit in fits(rule.nodes, near, Fit()):
                    opens = word.start() <= skip(english.LEAD_IN, text, 0)
                    if names_in(fit, near, self.index) or (opens and rule.takes_text):
                        return self.attempt(rule.form, sentence)
        return None
