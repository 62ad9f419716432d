"""Turning a mail's order lines into a plan. The clear parts count, and the rest is named."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from pbm.api import Names, Seat, Verdict, accept, refuse
from pbm.rules.belmain import mood, words
from pbm.rules.belmain.draft import MOST_STEPS, Draft
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.naming import Directory, Fault
from pbm.rules.belmain.odds import odds
from pbm.rules.belmain.sentences import Clause, clauses
from pbm.rules.belmain.sifting import Sifter
from pbm.rules.belmain.spelling import spelt
from pbm.rules.belmain.state import Step

_MOST_FIXES = 4
_MOST_TRIES = 12  # other wordings for one clause
_MOST_CLAUSES = 3 * MOST_STEPS
_LONGEST_LINE = 600
_VERB_NAMES = Names({verb: [verb] for verb in words.VERBS if " " not in verb and len(verb) > 3})
# For a fault of each kind, the verb to put in place of the one that can't be obeyed.
_OTHER_VERB = {"asked": "charm", "no_missiles": "attack"}


def read_plan(
    own: Knowledge, queens: Mapping[Seat, str], seats: Names, lines: Sequence[str]
) -> Verdict:
    directory = Directory(own, queens, seats)
    lines = [" ".join(line.split()) for line in lines]
    if long := next((line for line in lines if len(line) > _LONGEST_LINE), None):
        return refuse("too_long", line=long[:60] + " …", most=MOST_STEPS, fixes=[], peaceful=True)
    every = (clause for line in lines for clause in clauses(line, directory))
    typed = list(islice(every, _MOST_CLAUSES + 1))
    try:
        draft, plan = _read(own, directory, typed)
    except _Stuck as stuck:
        return _refusal(own, directory, typed, stuck, lines)
    press_on = draft.press_on or (plan is None and own.party.press_on)
    # She should see the receipt before the turn is played.
    ready = draft.ready and not (draft.unsure or (draft.skimmed and plan is None))
    standing = own.party.plan if plan is None else plan
    return accept(
        "plan",
        args={"plan": plan, "press_on": press_on, "ready": ready},
        legs=own.legs(standing),
        odds=odds(own, standing),
        peace=draft.peace and not draft.fights,
        formation=draft.formation,
        changed=plan is not None,
        press_on=press_on,
        ready=ready,
        skimmed=draft.skimmed,
        talk=bool(draft.skimmed),
    )


class _Stuck(Exception):
    def __init__(self, number: int, fault: Fault) -> None:
        self.number, self.fault = number, fault


def _read(
    own: Knowledge, directory: Directory, typed: list[Clause]
) -> tuple[Draft, list[Step] | None]:
    draft = Draft(own)
    sifter, number = Sifter(draft, directory), 0
    passed: list[_Stuck] = []
    try:
        for number, clause in enumerate(typed):
            if number == _MOST_CLAUSES:
                raise Fault("too_long", most=MOST_STEPS)
            if passed_over := sifter.read(clause):
                passed.append(_Stuck(number, passed_over))
        plan = draft.finish()
        skipped = {each.number for each in passed}
        kept = " ".join(each.text for n, each in enumerate(typed) if n not in skipped)
        deed = words.VERBS.get(kept.lower())
        urgent = deed is words.Deed.FLEE and own.foes
        if passed and deed and not (urgent or draft.ready or "!" in typed[0].line):
            raise passed[0]  # one verb amid talk, as in "search and destroy", is part of the talk
        if plan is None and not (draft.press_on or draft.carries_on):
            if passed and (draft.unsure or not draft.ready):
                raise max(passed, key=lambda each: len(directory.spans(typed[each.number].text)))
            if not (draft.ready or draft.formation):
                raise Fault("unclear")
    except Fault as fault:
        raise _Stuck(number, fault) from None
    return draft, plan


def _refusal(
    own: Knowledge, directory: Directory, typed: list[Clause], stuck: _Stuck, lines: list[str]
) -> Verdict:
    fault = stuck.fault
    clause = typed[stuck.number] if typed else Clause("", "".join(lines[:1]), opens=True)
    fixes: list[list[str]] = []
    if typed and fault.note != "too_long":
        for fix in _mended(own, directory, typed, stuck, depth=2):
            if fix not in fixes and len(fixes) < _MOST_FIXES:
                fixes.append(fix)
    commands = any(words.verb_of(line) for line in lines) and directory.mentioned(" ".join(lines))
    talk = not commands or bool(re.search(r"(?i)\byour?\b", clause.text))
    mail = " ".join(lines)
    peaceful = mood.is_peaceful(mail) or mood.NEGATION.search(mail) or not mood.is_hostile(mail)
    peaceful = peaceful or bool(mood.DOUBT.search(mail))
    facts = {"fixes": fixes, "talk": talk, "peaceful": bool(peaceful), **fault.facts}
    return refuse(fault.note, line=clause.line, clause=clause.text, **facts)


def _mended(
    own: Knowledge, directory: Directory, typed: list[Clause], stuck: _Stuck, depth: int
) -> Iterator[list[str]]:
    """Whole mails that may have been meant. Each has been read back, so each will be accepted."""
    number, clause = stuck.number, typed[stuck.number]
    guesses = islice(_guesses(own, directory, clause.text, stuck.fault), _MOST_TRIES)
    found = False
    for guess in (*guesses, None):
        if guess is None and (found or stuck.fault.facts.get("fatal")):
            return  # leaving the clause out is the last resort
        other = [*typed[:number], replace(clause, text=guess or "", inert=False)]
        other += typed[number + 1 :]
        try:
            mail = _written_out(*_read(own, directory, other))
            _read(own, directory, [each for line in mail for each in clauses(line, directory)])
            mails = [mail] if mail != ["READY"] else []
        except _Stuck as again:
            further = depth > 1 and number < again.number < len(other)
            later = _mended(own, directory, other, again, depth - 1) if further else iter(())
            mails = list(islice(later, 1))
        found |= bool(mails)
        yield from mails


def _guesses(own: Knowledge, directory: Directory, text: str, fault: Fault) -> Iterator[str]:
    """Other wordings of a clause, the likeliest first."""
    facts = fault.facts
    for option in facts.get("options", ()):
        before, _, after = text.rpartition(facts["typed"]) if facts["typed"] else (text, "", "")
        yield f"{before} {option} {after}".strip()
    if fault.note in _OTHER_VERB and "who" in facts:
        yield f"{_OTHER_VERB[fault.note]} {facts['who']}"
    if fault.note == "no_magician" and "hide" in facts:
        yield f"search {facts['hide']}"
    if fault.note in ("no_hide", "looked"):
        for place in own.places_to_search[:3]:
            yield f"search {place}"
    if fault.note not in ("unclear", "hedged", "name") or facts.get("options"):
        return
    if mood.NEGATION.search(text) or mood.is_peaceful(text):
        return
    parts = re.findall(r"[\w']+", text)[:30]
    verbs = [verb for verb in words.verbs_in(text) if verb != "to"]
    if not verbs and mood.DOUBT.search(text):
        return  # "forget" is no slip for "target"
    if text.lower().startswith("follow "):
        verbs = ["go to"]
    verbs = verbs or [verb for part in parts[:1] for verb in _VERB_NAMES.find(part).suggestions]
    known = (*own.palace.places, *own.palace.hides, *own.party.seen)
    mentioned = directory.mentioned(text, slips=fault.note == "name")
    for name in [name for name in mentioned if name in known][:3]:
        if name in own.party.seen:
            usual = [] if own.party.seen[name]["side"] else ["recruit"]
        else:
            usual = ["search"] if name in own.palace.hides else ["go to"]
        yield from (f"{verb} {name}" for verb in (*verbs[:2], *usual))


def _written_out(draft: Draft, plan: list[Step] | None) -> list[str]:
    lines = [spelt(step) for step in plan or ()]
    ends = {"STAY here": draft.stays, "PRESS on": draft.press_on, "READY": draft.ready}
    return lines + [line for line, wanted in ends.items() if wanted]
