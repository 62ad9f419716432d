"""The patterns in force under one timer, found by their first word."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pbm.api import Form
from pbm.orders import english
from pbm.orders.patterns import Nodes, Slot, Word, first_word, key, leaves, openers, parse, slots

NAME = "{seat}"  # in a hint


@dataclass(frozen=True)
class Rule:
    form: Form
    nodes: Nodes
    slots: tuple[Slot, ...]
    sentence: bool  # from the form's `sentences`, not its `patterns`
    allowed_now: bool  # its form can be given under this timer
    whole_line: bool  # it takes free text, so no sentence can end it
    takes_text: bool

    @property
    def in_prose(self) -> bool:
        """Whether players give it amid their talk, and not just on a line of its own."""
        form = self.form
        return self.allowed_now and bool(
            self.slots and (form.sentences or form.hints or form.verbs)
        )


@dataclass(frozen=True)
class Hint:
    form: Form
    regex: re.Pattern[str]
    named: bool  # it holds a name


@dataclass(frozen=True)
class Verb:
    """The word by which players tell of giving a form's order."""

    rule: Rule  # the form's first pattern
    word: str  # "vote"
    doing: str  # "voting"
    aims: str  # what it is done to bring about, as alternatives for an expression
    regex: re.Pattern[str]  # the word in any tense


def _verb_of(form: Form) -> Verb:
    word, *aims = (each.lower() for each in form.verbs)
    nodes, stem = parse(form.patterns[0]), word.removesuffix("e")
    rule = Rule(form, nodes, tuple(slots(nodes)), True, True, False, False)
    tenses = english.regex(rf"\b(?:{word}s?|{stem}ing|{stem}ed)\b")
    return Verb(rule, word, f"{stem}ing", "|".join(map(re.escape, aims or [word])), tenses)


def _hint(form: Form, source: str) -> Hint:
    return Hint(form, english.regex(source.replace(NAME, re.escape(NAME))), NAME in source)


class Grammar:
    def __init__(self, forms: tuple[Form, ...], timer: str) -> None:
        self.forms = forms
        self.hints: list[Hint] = []
        self.verbs: list[Verb] = []
        self.undoing: dict[str, Form] = {}  # "unvote", and the form that it would take back
        self.before_names: set[str] = set()  # words after which a name may be due
        # The sentences of other timers' secret orders, each with its first word.
        self.other_timers: list[tuple[Form, Nodes, re.Pattern[str]]] = []
        self.times = english.TimePatterns({pair for form in forms for pair in form.now_words})
        self._rules: dict[str, list[Rule]] = {}
        for form in forms:
            allowed_now = form.during is None or timer in form.during
            for pattern in form.patterns + (form.sentences if allowed_now else ()):
                self._add(form, parse(pattern), pattern not in form.patterns, allowed_now)
            if allowed_now and form.single and (verb := _verb(form)):
                self.undoing[f"un{verb}"] = self.undoing[f"un{verb.removesuffix('e')}ing"] = form
            if allowed_now and form.verbs:
                self.verbs.append(_verb_of(form))
                self.before_names |= {self.verbs[-1].doing, "for", "to", "on", "is"}
            if allowed_now:
                self.hints += [_hint(form, hint) for hint in form.hints]
            elif not form.public:
                self.other_timers += [(form, n, first_word(n)) for n in map(parse, form.sentences)]
        # The form that `ballots` knows.
        self.ballot = next((each.rule.form for each in self.verbs if each.word == "vote"), None)
        self.first_words = {word.partition(" ")[0] for word in self._rules}
        self.slot_first = self._rules.get("", [])
        self.named_first = [rule for rule in self.slot_first if rule.sentence and rule.nodes[1:]]

    def _add(self, form: Form, nodes: Nodes, sentence: bool, allowed_now: bool) -> None:
        its = tuple(slots(nodes))
        whole_line = form.gather or any(slot.free for slot in its)
        takes_text = any(slot.kinds == ("text",) for slot in its)
        rule = Rule(form, nodes, its, sentence, allowed_now, whole_line, takes_text)
        for word in openers(nodes):
            self._rules.setdefault(word, []).append(rule)
        if its and not whole_line:
            self.before_names |= {key(w.text) for w in leaves(nodes) if isinstance(w, Word)}

    def starting(self, text: str, at: int) -> list[Rule]:
        """The rules whose first word stands at this place."""
        word = english.WORD.match(text, at)
        if not word:
            return []
        first = key(word[0])
        if first not in english.FIRST_PERSON:
            return self._rules.get(first, [])
        after = english.WORD.search(text, word.end(), word.end() + 80)
        both = self._rules.get(f"{first} {key(after[0])}", []) if after else []
        return both + self._rules.get(f"{first} ", [])


def _verb(form: Form) -> str:
    first = parse(form.patterns[0])[0]
    return key(first.text) if isinstance(first, Word) else ""


grammar = lru_cache(maxsize=64)(Grammar)
