"""Turning a mail's text into a plan, or into a refusal with the plans that may have been meant.

words.py and senses.py tag each word, clauses.py and mood.py find the commands, deeds.py finds what
each means, and referents.py what it is about. doubts.py then checks the plan against the mail. The
same reading, made to guess, gives the suggestions.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from pbm.api import Names, Seat, Verdict, accept, refuse
from pbm.rules.belmain.clauses import sentences
from pbm.rules.belmain.doubts import attacks_unasked, guesses, omissions, skimmed, tires_unasked
from pbm.rules.belmain.draft import MOST_STEPS, Draft
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.mood import is_reported
from pbm.rules.belmain.naming import Directory, Fault
from pbm.rules.belmain.odds import odds
from pbm.rules.belmain.referents import Referents
from pbm.rules.belmain.senses import settled
from pbm.rules.belmain.sifting import Sifter, Stuck
from pbm.rules.belmain.spelling import spelt
from pbm.rules.belmain.state import Step
from pbm.rules.belmain.words import tagged

_MOST_FIXES = 4
_MOST_CLAUSES = 4 * MOST_STEPS
_MOST_CHARACTERS = 3000


def read_plan(
    own: Knowledge, queens: Mapping[Seat, str], seats: Names, lines: Sequence[str]
) -> Verdict:
    lines = [re.sub(r"^\d+[.)] ", "", " ".join(line.split())) for line in lines]
    directory = Directory(own, queens, seats)
    short = sum(map(len, lines)) <= _MOST_CHARACTERS
    sifter = _sifter(directory, lines) if short else None
    if not sifter or len(sifter.clauses) > _MOST_CLAUSES:
        line = lines[0][:60] + " …"
        return refuse("too_long", line=line, most=MOST_STEPS, fixes=[], peaceful=True)
    try:
        plan = _plan(sifter)
        _make_sure(sifter, lines, plan)
    except Stuck as stuck:
        return _refusal(sifter, stuck, lines)
    draft = sifter.draft
    press_on = draft.press_on or (plan is None and own.party.press_on)
    standing = own.party.plan if plan is None else plan
    guessed = [text for text in guesses(sifter.effects, draft) if text not in draft.skimmed]
    omitted = omissions(sifter.clauses, sifter.effects, draft, standing)
    omitted = [text for text in omitted if text not in (*draft.skimmed, *guessed)]
    passed = skimmed(sifter.clauses, draft, standing)
    # No turn is to be played early on a plan that she may not have meant.
    unsure = bool(passed or guessed or omitted or draft.singled or draft.unmet)
    held = draft.ready and (unsure or draft.formation or tires_unasked(sifter.effects, draft))
    ready = draft.ready and not held
    return accept(
        "plan",
        args={"plan": plan, "press_on": press_on, "ready": ready},
        legs=own.legs(standing),
        odds=odds(own, standing),
        peace=draft.peace and not (draft.fights or draft.press_on),
        formation=draft.formation,
        changed=plan is not None,
        dropped=bool(plan and draft.is_detour),
        press_on=press_on,
        ready=ready,
        unsure=unsure,
        held=held,
        skimmed=passed,
        pages=_pages(sifter),
        guessed=guessed,
        omitted=omitted,
        singled=draft.singled,
        unmet=draft.unmet,
    )


def _sifter(directory: Directory, lines: Sequence[str], guess: int | None = None) -> Sifter:
    draft, directory.loose = Draft(directory.own), guess is not None
    ours = Referents(draft, guess).ours
    worded = [(line, settled(tagged(line, directory))) for line in lines]
    mail = [each for line, words in worded for each in sentences(line, words, ours)]
    return Sifter(draft, directory, mail, guess)


def _plan(sifter: Sifter) -> list[Step] | None:
    """None, if the one that stands is to stand."""
    draft = sifter.draft
    sifter.read()
    plan = sifter.finish()
    weighty = [x for x in sifter.passed if not x.clause or x.clause.text in draft.skimmed]
    obeyed = [each for each in sifter.commands if each.text not in draft.skimmed]
    terse = all(len(each.words) == 1 and each.has("search") for each in obeyed)  # "and destroy"
    acts = draft.acts and (plan is not None or bool(draft.own.party.plan))
    if weighty and (terse or not acts) and (weighty[0].clause or not draft.ready):
        raise weighty[0]  # what was passed over may be all that she meant
    if plan is None and not (draft.decided or draft.ready or draft.formation):
        raise next(iter(sifter.passed), Stuck(None, Fault("unclear")))
    return plan


def _make_sure(sifter: Sifter, lines: Sequence[str], plan: list[Step] | None) -> None:
    """A plan does not count if words that were passed over may have made it another."""
    doubts = [each for each in sifter.passed if each.clause]
    with suppress(Stuck):
        if not doubts or _plan(_sifter(sifter.directory, lines, guess=0)) == plan:
            return
    raise doubts[0]


def _fixes(directory: Directory, lines: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Whole mails that may have been meant. Each has been read back, so each will be obeyed."""
    for guess in range(_MOST_FIXES):
        with suppress(Stuck):
            plan = _plan(sifter := _sifter(directory, lines, guess))
            draft = sifter.draft
            if attacks_unasked(sifter.effects, draft.own):
                continue
            ends = {"STAY here": plan == [], "PRESS on": draft.press_on, "READY": draft.ready}
            mail = (*map(spelt, plan or ()), *(line for line, wanted in ends.items() if wanted))
            again = _sifter(directory, mail)
            if plan is not None and _plan(again) is not None and not again.passed:
                yield mail


def _pages(sifter: Sifter) -> list[str]:
    """What the mail asks to be sent: "status", "rulebook" or both."""
    asking = [each for each in sifter.clauses if not (each.has("was", "not") or is_reported(each))]
    return [page for page in ("status", "rulebook") if any(each.has(page) for each in asking)]


def _refusal(sifter: Sifter, stuck: Stuck, lines: list[str]) -> Verdict:
    fault, clauses = stuck.fault, sifter.clauses
    line = stuck.clause.line if stuck.clause else "".join(lines[:1])
    fixes = [list(mail) for mail in dict.fromkeys(_fixes(sifter.directory, lines))]
    # Words that may be a plan must not be taken for talk, and offered to the table.
    ordered = fault.note != "unclear" and any(
        c.has("name", "sceptre", "orb") for c in sifter.commands
    )
    ordered |= bool(fixes) and any(clause.has("name", "sceptre", "orb") for clause in clauses)
    ordered |= bool(fault.facts.get("options"))
    facts = {
        "fixes": fixes,
        "talk": not ordered or any(clause.has("you") and clause.hostile for clause in clauses),
        "peaceful": not any(clause.hostile for clause in sifter.commands),
        "clause": stuck.clause.text if stuck.clause else line,
    }
    if (pages := _pages(sifter)) and not any(each.has("name") for each in sifter.commands):
        # "These rules are mad" may still be meant for the table.
        asked = any(
            each.has(*pages) and (each.asks or each.has("me", "please")) for each in clauses
        )
        facts |= {"fixes": [], "talk": facts["talk"] and not asked}
        return refuse("pages", line=line, pages=pages, **facts)
    return refuse(fault.note, line=line, **facts | fault.facts)
