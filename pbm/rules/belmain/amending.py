"""With "also" or "first" a mail adds to the standing plan, and with "instead" not."""

from pbm.rules.belmain.clauses import Clause
from pbm.rules.belmain.phrases import Phrase
from pbm.rules.belmain.referents import Referents


def amend(meant: Referents, clause: Clause, part: Phrase, opens: bool, last: bool) -> None:
    """The clause may be one that `opens` a sentence, or the mail's `last` command."""
    draft = meant.draft
    if not draft.own.party.plan or part.deed in ("carry_on", "keep", "stay", "ignore"):
        return
    somewhere = part.having("place", "hide", "orb", "door")
    instead = any(word.text.lower() == "instead" for word in part.words)
    first = "sooner" in clause.joints or clause.words[-1].text.lower() == "first"
    first |= part.verb in ("start with", "begin with") and draft.carries_on
    first |= part.verb in ("start with", "begin with") and bool(part.having("hide"))
    meets = part.deed in ("recruit", "join", "charm") and "then" not in clause.joints
    if meets and clause.adds and draft.carries_on and not somewhere:  # "carry on, and ask Marl too"
        first = True
    if (somewhere or meets) and draft.carries_on and (instead or first):
        draft.plan[:] = [step for step in draft.plan if step not in draft.own.party.plan]
        draft.carries_on, draft.adds = False, first
        draft.guesses += instead
    if first and last and not draft.plan:
        draft.adds = True
    adds = clause.adds or (opens and clause.joints >= {"and", "then"})
    if "after" in clause.joints and part.having("place"):
        adds |= meant.places(part)[-1:] == meant.bound_for[-1:]
    if adds and not (first or draft.acts or draft.adds):
        if somewhere:
            draft.carry_on()
        else:
            draft.adds = True  # whoever is here can't wait until that plan is done
