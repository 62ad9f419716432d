"""An order told in a clause of the sender's own, which is read by its parts.

The clause is found by the form's verb. It counts if its subject is the sender or is left out, it
is in the present, its object is one name, and it stands free of the words on either side.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from pbm.orders import english
from pbm.orders.clauses import (
    Ending,
    Force,
    ending_of,
    has_no_other_subject,
    offers_choice,
    stands_free,
)
from pbm.orders.context import Context
from pbm.orders.english import ADVERB, PLACING, regex
from pbm.orders.found import Found
from pbm.orders.grammar import Rule, Verb
from pbm.orders.matching import Fit, fits, misnamed, names_in
from pbm.orders.patterns import Slot
from pbm.orders.sentences import Sentence, still_quoting

_MOST = 12  # verbs tried in one sentence
_REACH = 120  # characters before the verb in which its clause may start

_HOW = rf"(?:(?:{ADVERB}) )*"
_I = rf"(?P<own>i|i'?m|i am|this is me|i(?:'d| would) like to(?=(?: \w+){{2,5}},? please)) {_HOW}"
_KIND = r"(?:(?:final|official|actual|real|one|only|own|day \d+) )*"
_PLACE = rf"(?:{PLACING})(?: in| down)?"
_WHEN = rf"(?: (?:{ADVERB}|(?:for )?today|this (?:round|time)))*"
_AT = r" (?:for|on|to|onto|against|at)"
_GOES = r"(?:'s| is| goes| lands| falls| stays| remains)"
_GETS = r"(?:gets?|has|have|is|wins|receives|(?:is |are )?getting|(?:has |have )?(?:got|earned))"
# "Changing my vote on Bob" and "dropping my vote for Bob" may take it off him.
_REMOVING = regex(r"\b(?:(?:chang|switch|mov|shift)\w* my \w+ (?:on|for)|drop\w* my \w+ for)$")
_FROM_ME = regex(r",? from me\b")
_PARTICLE = regex(r"\s(?:out|off)\b(?! of)")


@dataclass(frozen=True)
class Statement:
    found: Found
    force: Force
    start: int
    end: int
    aside_at: int


@dataclass(frozen=True)
class _Clause:
    force: Force
    start: int
    name: Fit
    end: int
    name_first: bool = False


@cache
def _frames(verb: Verb) -> list[re.Pattern[str]]:
    """The ways in which the verb, or its noun, joins the sender to a name."""
    word, doing = verb.word, verb.doing
    act = f"(?:{word}|{doing})"
    aimed = rf"{_WHEN}(?: out| off| for| against| (?:to|(?:that )?we) (?:{verb.aims}))?"
    mine = f"(?P<own>my) {_KIND}{word}"
    name = r"(?P<name>[^\s,;:][^,;:]{0,60}?)"
    name_last = (
        rf"(?:{_I}{act}|{_HOW}{doing}){aimed}",
        rf"{_I}{act}(?: for)? you,",
        rf"(?P<sender>\w+) {_HOW}{word}s{aimed}",
        rf"(?:{_I}|{_HOW}(?=\w+ing|\w+(?: \w+)? my)){_PLACE} (?:my|a) {_KIND}{word}{_WHEN}"
        rf"(?: in| over| down| back)?(?:{_AT}|(?=:))",
        rf"(?:{_PLACE}|mark|consider|take|treat|accept) (?P<own>me|this)(?: down)?(?: as| for)? "
        rf"(?:(?:a|my) {_KIND}{word}|{doing})(?:{_AT})?",
        rf"(?:this|that|here)(?:'?s| is) {mine}(?:{_AT})?",
        rf"{mine}{_WHEN}(?:{_GOES}{_WHEN}(?: going)?(?:{_AT})?)?",
        rf"(?P<unowned>(?:(?:it'?s |that'?s )?(?:a|one|another) )?{word})(?: for| on)",
    )
    name_first = (
        rf"{name}(?:,? (?:you(?:'ve|'?re)?|ur?))? {_HOW}{_GETS} {mine}\b",
        rf"{_I}(?:{_PLACE}|(?:choos|nam)(?:e|ing)|pick(?:ing)?) {name}(?: as)? my {_KIND}{word}\b",
        rf"{name} is (?:who|the one) {_I}{act}(?: for)?\b",
        rf"{name}, {_I}{act}(?: for)? you\b",
    )
    frames = [*(rf"{each}(?=[\s:=])" for each in name_last), *name_first]
    return [regex(each.replace(" ", r"\s{1,9}")) for each in frames]


def stated(sentence: Sentence, context: Context) -> Iterator[Statement]:
    """The clauses that give an order, or lack only a certain name."""
    done = 0
    for verb in context.grammar.verbs:
        for word in islice(verb.regex.finditer(sentence.text), _MOST):
            clauses = _clauses(verb, word, sentence.text, done, context)
            read = [each for one in clauses if (each := _read(verb.rule, one, sentence, context))]
            if read:
                best = min(read, key=lambda each: bool(each.found.doubt))
                done = best.end
                yield best


def _clauses(
    verb: Verb, word: re.Match[str], text: str, done: int, context: Context
) -> Iterator[_Clause]:
    """Each way to read the words around this verb, the longest first."""
    before = english.WORD.finditer(text, max(done, word.start() - _REACH), word.end())
    slot = verb.rule.slots[0]
    for start in [each.start() for each in before][-10:]:
        for frame in _frames(verb):
            match = frame.match(text, start, word.end() + _REACH)
            if not match or match.end() < word.end() or _REMOVING.search(match[0]):
                continue
            parts = match.groupdict()
            if parts.get("sender") and not context.index.is_sender(parts["sender"]):
                continue
            clipped = not parts.get("own") and verb.doing[-3:] in match[0].lower()
            force = Force.CLIPPED if clipped and not parts.get("sender") else Force.STATED
            if parts.get("name"):
                # Only a player can be a subject: "Nobody gets my vote" is no vote for nobody.
                player = Slot(slot.argument, slot.kinds[:1], many=False)
                name = Fit(((player, match.start("name"), match.end("name")),))
                if names_in(name, text, context.index):
                    yield _Clause(force, start, name, match.end(), name_first=True)
                continue
            for name in fits((slot,), text, Fit(end=match.end())):
                last = (_FROM_ME if parts.get("unowned") else _PARTICLE).match(text, name.end)
                if last or not parts.get("unowned"):
                    yield _Clause(force, start, name, last.end() if last else name.end)


def _read(rule: Rule, clause: _Clause, sentence: Sentence, context: Context) -> Statement | None:
    text, start, index = sentence.text, clause.start, context.index
    args = names_in(clause.name, text, index)
    found = Found(rule.form, args or {}, sentence.typed, sentence.lines, False, None)
    if not args:
        _, first, last = clause.name.spans[0]
        typed = text[first:last]
        if not typed.isalpha() or english.SMALL_WORD.match(typed):
            return None
        unknown, meant = misnamed(clause.name, text, index)
        if english.NOT_A_NAME.match(typed) or not (meant or typed.istitle()):
            return None
        found = replace(found, doubt="name", unknown=unknown, suggestions=meant)
    lead = text[max(0, start - 200) : start]
    clipped = clause.force is Force.CLIPPED
    free = has_no_other_subject(lead, found.args, context) if clipped else stands_free(lead)
    if not free or still_quoting("", text[: start + 1]):
        return None
    after = ending_of(rule, clause.force, found.args, sentence, clause.end, context)
    if not after or lead.count("`") % 2 or offers_choice(text[after[1] :], found.args, context):
        return None
    if clipped and text.endswith("?"):
        return None
    if after[0] >= Ending.REASON and clause.name_first and english.PURPOSE.match(text, after[1]):
        return None  # "Bob gets my vote for ..." is as often praise
    return Statement(found, clause.force, start, clause.end, after[1])
