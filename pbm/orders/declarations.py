"""What the sender declares in one sentence, before anything around it is weighed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from pbm.orders import attempts, english, mood
from pbm.orders.clauses import (
    Ending,
    Force,
    breaks_in,
    ending_of,
    force_of,
    has_no_other_subject,
    is_subject,
    offers_choice,
    opens_clause,
)
from pbm.orders.context import LABEL, Context
from pbm.orders.found import Args, Found, doubted
from pbm.orders.grammar import Rule
from pbm.orders.matching import Fit, fits, is_marked, names_in, skip
from pbm.orders.passages import Part
from pbm.orders.patterns import Slot, key
from pbm.orders.sentences import still_quoting
from pbm.orders.statements import stated
from pbm.orders.withdrawals import withdrawal_in

_MOST = 6  # in one sentence. Each is weighed against the whole of it, and that must stay linear.
_MOST_TRIED = 40
_ME = english.regex(r"\bme\b")
_YOU = english.regex(r"\byou\b")
# "Ann's vote: Bob", "Worst vote: Bob", "Yet to vote: Bob"
_LABELLING = english.regex(
    r"(?:\w(?<!today)'s|\wst|\b(?:his|her|your|second|(?:yet|still) to))\s+\Z"
)
_SUBJECT_OF_IT = english.regex(
    r"\b(?:to|i|you|we|they|all|\w+body|\w+one|people|\w+'(?:d|ll|t|s)|should|would|could|lets|pls|"
    r"please)(?: (?:\w+ly|just|all|ever|still|go))?\s+\Z"
)


@dataclass(frozen=True)
class Declaration:
    found: Found
    force: Force = Force.BARE
    lead: str = ""  # the words before it in its sentence
    aside: str = ""  # the clauses after it


@dataclass(frozen=True)
class _Wording:
    """An order's words and names, at one place in the sentence."""

    rule: Rule
    args: Args
    force: Force
    start: int
    end: int
    ending: Ending | None  # None if their clause goes on
    aside_at: int


def declared(part: Part, context: Context) -> list[Declaration]:
    """The orders that this sentence gives, and the attempts that it makes in an order's words."""
    return _Finder(part, context).declarations()


class _Finder:
    def __init__(self, part: Part, context: Context) -> None:
        self.part = part
        self.sentence = part.sentence
        self.text = part.sentence.text
        self.context = context
        self.withdrawal, self.begins = withdrawal_in(self.sentence, context)
        # Where the sentence may be said to start: also after "So," or "Day 1:".
        self.openings = {self.begins, skip(english.LEAD_IN, self.text, self.begins)}
        label = LABEL.match(self.text, max(self.openings))
        if label and context.is_now(label["label"]):
            self.openings.add(label.end())

    def declarations(self) -> list[Declaration]:
        if secret := attempts.mislabelled(self.sentence, self.context):
            return [Declaration(secret)]
        said = self._with_statements([each for each in islice(self._each_place(), _MOST) if each])
        forms = {each.found.form for each in said}
        if len(said) > len(forms):  # a chant, or a change of mind
            said = [replace(each, found=doubted(each.found, "hedged")) for each in said]
        undoing = self.withdrawal
        if undoing and (undoing.doubt == "withdrawn" or undoing.form not in forms):
            said.insert(0, Declaration(undoing))
        secret = None if said else attempts.mistimed(self.sentence, self.context)
        secret = secret or attempts.amid_talk(self.sentence, self.context)
        return [*said, Declaration(secret)] if secret and secret.form not in forms else said

    def _with_statements(self, patterned: list[Declaration]) -> list[Declaration]:
        """A clause read by its parts takes the place of what no pattern could make an order."""
        for each in stated(self.sentence, self.context):
            if self.part.bulleted and each.force is Force.CLIPPED:
                continue
            lead = self.text[self.begins : each.start]
            span = range(len(lead), each.end - self.begins)
            same = [one for one in patterned if len(one.lead) in span]
            if not any(each.found.doubt or not one.found.doubt for one in same):
                told = Declaration(each.found, each.force, lead, self.text[each.aside_at :])
                patterned = [*(one for one in patterned if one not in same), told]
        return sorted(patterned, key=lambda one: len(one.lead))

    def _each_place(self) -> Iterator[Declaration | None]:
        """One for each place where an order's words stand: None if they are talk there."""
        done = self.begins
        words = english.WORD.finditer(self.text, self.begins)
        places = ((word.start(), rules) for word in words if (rules := self._rules_at(word)))
        for at, rules in islice(places, _MOST_TRIED):
            if at < done:
                continue
            start = Fit(end=at)
            ways = [(rule, fit) for rule in rules for fit in fits(rule.nodes, self.text, start)]
            named = [each for rule, fit in ways if (each := self._wording(rule, fit, at))]
            if whole := [each for each in named if self._is_whole(each)]:
                # The one that leaves nothing over, or else the one with the shortest name.
                best = min(whole, key=lambda each: min(each.ending or 0, Ending.REASON))
                done = best.end
                yield self._declare(best)
            elif at in self.openings or self._is_firm_clause(ways, at):
                attempt = self._attempt(rules, ways, named, at)
                done = max((each.end for each in named if attempt), default=at)
                yield Declaration(attempt, lead=self.text[self.begins : at]) if attempt else None
            elif named and self.sentence.highlight[at] and self._stands_out(named[0]):
                done = named[0].end
                yield Declaration(self._query(named[0]), lead=self.text[self.begins : at])

    def _rules_at(self, word: re.Match[str]) -> list[Rule]:
        at, grammar = word.start(), self.context.grammar
        rules = grammar.starting(self.text, at) if key(word[0]) in grammar.first_words else []
        opening = at in self.openings
        if grammar.named_first and (
            opening or (self.context.index.fits(word[0]) and opens_clause(self.text, at))
        ):
            rules = rules + grammar.named_first
        return rules and [
            rule
            for rule in rules
            if not rule.whole_line and (opening or rule.in_prose)
            if not rule.form.everyday or is_marked(self.text, at)
        ]

    def _wording(self, rule: Rule, fit: Fit, at: int) -> _Wording | None:
        if (args := names_in(fit, self.text, self.context.index)) is None:
            return None
        force = force_of(fit, self.sentence, at)
        after = ending_of(rule, force, args, self.sentence, fit.end, self.context)
        ending, aside_at = after or (None, fit.end)
        return _Wording(rule, args, force, at, fit.end, ending, aside_at)

    def _is_firm_clause(self, ways: list[tuple[Rule, Fit]], at: int) -> bool:
        forces = (force_of(fit, self.sentence, at) for _, fit in ways)
        return any(force >= Force.CAPITALS for force in forces) and opens_clause(self.text, at)

    def _is_whole(self, said: _Wording) -> bool:
        """Whether the order ends with its name, and no other name follows as in "Bob (Ann)"."""
        if said.ending is not Ending.ASIDE:
            return said.ending is not None
        rule = said.rule
        firm = said.force is Force.SET_OFF or rule.form.public
        if not (rule.in_prose and firm and len(set(rule.slots)) == 1):
            return False
        return not offers_choice(self.text[said.aside_at :], said.args, self.context)

    def _declare(self, said: _Wording) -> Declaration | None:
        sentence, text, rule, at = self.sentence, self.text, said.rule, said.start
        form, lead = rule.form, text[self.begins : at]
        order = Found(form, said.args, sentence.typed, sentence.lines, False, None)
        attempt = Declaration(doubted(order, "unclear"), lead=lead)
        # "Please vote Bob" is said to the table. A private order can only be said to us.
        polite = bool(english.PLEASE.fullmatch(lead)) and not form.public
        opens = sentence.opens_line and (at == 0 or polite)
        alone = opens and sentence.closes_line and said.ending is Ending.NONE
        if self.withdrawal and self.withdrawal.form is form and not rule.in_prose:
            opens = True  # "He convinced me. Unvote." can mean nothing else
        elif not (said.args or alone or said.force is Force.STATED or rule.sentence):
            marked = is_marked(text, at) and not english.EXCLAMATION.match(text, at)
            return attempt if marked and said.ending is not Ending.REASON else None
        if form.public and (still_quoting("", text[: at + 1]) or lead.count("`") % 2):
            # Alone on its line, it may be our own example with its quote marks copied too.
            return attempt if at == 1 and sentence.fills_line and len(text) < said.end + 3 else None
        if at in self.openings or opens_clause(text, at):
            if not self._is_senders_own(said, opens):
                return None if form.public and self._is_remark(said) else attempt
        elif not (said.force is Force.SET_OFF and breaks_in(sentence, at, said.end, self.context)):
            return attempt if self._stands_out(said) else None
        exact = alone and not (rule.sentence or self.part.struck)
        return Declaration(replace(order, exact=exact), said.force, lead, text[said.aside_at :])

    def _is_senders_own(self, said: _Wording, opens: bool) -> bool:
        """Whether a clause in an order's words has the sender for its subject."""
        rule, force, at = said.rule, said.force, said.start
        if force >= Force.CAPITALS:
            return opens or rule.in_prose or (force is Force.STATED and rule.form.confirm)
        if self.part.bulleted or (force is Force.BARE and _ME.search(self.text)):
            return False
        if force is Force.BARE and not (rule.in_prose and rule.form.public):
            return opens and said.ending in (Ending.NONE, Ending.PADDED)
        lead = self.text[max(0, at - 200) : at]
        if at in self.openings:
            return True
        discussed = self.text[at : at + 3].lower() in lead.lower()
        return not discussed and has_no_other_subject(lead, said.args, self.context)

    def _stands_out(self, said: _Wording) -> bool:
        """Whether an order's words in the middle of another clause are still worth a question."""
        at, lead = said.start, self.text[max(0, said.start - 60) : said.start]
        ends = said.ending is Ending.NONE and not _LABELLING.search(lead)
        if said.force is Force.BARE:  # as the last words of a line typed without punctuation
            last = lead.split()[-1] if lead.strip() else ""
            wanted = english.DANGLING.search(last) or _SUBJECT_OF_IT.search(lead)
            deliberate = ends and not (wanted or self.context.index.fits(last))
            deliberate = deliberate and said.rule.form.public and self.text[-1].isalnum()
        elif said.force in (Force.SET_OFF, Force.CAPITALS):
            deliberate = bool(self.sentence.highlight[at]) or self.text[at].isupper() or ends
        else:
            return False
        musing = said.rule.form.public and mood.only_muses(self.text, at, said.end)
        return deliberate and not musing

    def _is_remark(self, said: _Wording) -> bool:
        """Whether a public order's words, which do not count here, are not worth a question."""
        force, at, end = said.force, said.start, said.end
        if force in (Force.SET_OFF, Force.CAPITALS):
            return False
        lead, rest = self.text[max(0, at - 200) : at], self.text[end : end + 200]
        if force is Force.BARE:
            if "\n" in rest or (not lead and rest.startswith("?")):
                return False
            if _YOU.search(lead + rest) or self.context.index.fits(lead):
                return True
        subject = force is not Force.STATED and is_subject(rest, self.context)
        return subject or mood.only_muses(self.text, at, end)

    def _attempt(
        self, rules: list[Rule], ways: list[tuple[Rule, Fit]], named: list[_Wording], at: int
    ) -> Found | None:
        """What to ask about words that start as an order does, and then leave the grammar."""
        sentence, context = self.sentence, self.context
        public = (each for each in named if each.rule.in_prose and each.rule.form.public)
        said = next((each for each in public if not isinstance(each.rule.nodes[0], Slot)), None)
        if said and self._is_remark(said):
            return None
        if found := attempts.misnaming(rules, ways, sentence, at, context):
            return found
        if said:
            return self._query(said)
        return attempts.near_miss(rules, sentence, at, context)

    def _query(self, said: _Wording) -> Found:
        keys = list(said.args.values())
        return attempts.attempt(said.rule.form, self.sentence, self.context, keys)
