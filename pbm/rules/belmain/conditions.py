"""What an "if" or a "when" means for the orders that hang on it. A party can test only whether the
Sceptre has been found, but many a condition only says what the rules would do anyway."""

from enum import Enum, auto

from pbm.rules.belmain.clauses import Clause
from pbm.rules.belmain.deeds import Deeds
from pbm.rules.belmain.phrases import Phrase
from pbm.rules.belmain.words import Word


class Scope(Enum):
    PLAIN = auto()  # they are obeyed, perhaps with the draft's `condition`
    NEEDLESS = auto()  # a party fights back without orders
    HARMLESS = auto()  # they can be obeyed whether it holds or not, unless they start a fight
    COMERS = auto()  # they are for anybody who turns up
    UNTESTABLE = auto()


def scope_of(clause: Clause, deeds: Deeds, before: Scope | None = None) -> Scope:
    """Given the scope `before` it, the clause is one that starts with "otherwise"."""
    draft = deeds.draft
    last = draft.steps[-1] if draft.steps else {}
    appealed = "who" in last and (last["do"] == "recruit" or "spell" in last)
    if before is not None:
        looked = any("hide" in step for step in draft.steps)
        if before is Scope.PLAIN and looked:
            draft.condition = "found" if draft.condition == "missing" else "missing"
        if before is not Scope.PLAIN or looked:
            return Scope.PLAIN
        return Scope.HARMLESS if appealed else Scope.UNTESTABLE
    draft.condition = None
    people = [w for w in clause.words if w.kind in ("they", "foe", "figure", "anyone", "them")]
    people = [word for word in people if not deeds.meant.ours(word)]
    if clause.has("failed", "found", "check", "nobody") and draft.looks and not appealed:
        people = []  # "if they are empty"
    negative = clause.has("not", "nobody", "failed")
    threat = clause.hostile or clause.has("attacked")
    if _is_about_means(clause, people) and "unless" not in clause.joints and not negative:
        return Scope.PLAIN if clause.has("bow", "magic", "feasible") else Scope.HARMLESS
    if clause.trailing and _is_idle(clause, threat):
        return Scope.HARMLESS
    if threat and (people or clause.has("attacked")) and not negative:
        aimed = clause.trailing and people and not clause.has("attacked", "party", "me")
        aimed = aimed and clause.words[-1].text.lower() != "first"
        return Scope.UNTESTABLE if aimed else Scope.NEEDLESS
    if "unless" in clause.joints:
        return Scope.UNTESTABLE
    if clause.has("door", "locked"):
        return Scope.HARMLESS
    if any(word.text.lower().startswith("did") for word in clause.words) and not draft.steps:
        return Scope.HARMLESS  # "if asking didn't work" tells of the last turn
    claimed = last.get("spell") == "acceptance" and "if" not in last
    if negative and (
        claimed or (clause.has("magic", "detect") and clause.has("failed") and not appealed)
    ):
        return Scope.NEEDLESS  # a spell is tried until it works
    if appealed and not clause.has("sceptre", "anyone"):
        return Scope.HARMLESS
    if not people and _about_sceptre(clause) and _is_looking(deeds):
        # "Once we have scanned the chest" holds whatever is in it.
        timed = "when" in clause.joints and clause.has("hide")
        timed &= not clause.has("sceptre", "it", "found")
        draft.condition = "missing" if negative else None if timed else "found"
        return Scope.PLAIN
    if clause.has("anyone", "foe") and not negative:
        return Scope.COMERS
    won = clause.has("sceptre", "it") and any(s["do"] in ("take", "attack") for s in draft.steps)
    waits = clause.has("you") or (
        people and (not draft.steps or len(clause.lead) < len(clause.words))
    )
    if won and not negative and clause.has("let", "tackle", "take") and last.get("do") == "attack":
        draft.add("take")  # "once we have it"
    if "when" in clause.joints and not waits:
        return Scope.PLAIN
    return Scope.PLAIN if won and not negative else Scope.UNTESTABLE


def _is_about_means(clause: Clause, people: list[Word]) -> bool:
    """As in "if we have a bow" or "if that is allowed". Each step is vetted for that anyway."""
    if clause.has("failed", "found", "sceptre", "attacked") or clause.hostile:
        return False
    if clause.has("bow"):
        return all(word.tag == "anyone" for word in people)
    if clause.has("check", "take", "tackle"):
        return False  # "if we can find it"
    can = any(word.text.lower() in ("can", "could") for word in clause.words)
    knows = clause.has("magic") and clause.has("let", "be", "will")
    return clause.has("feasible", "handy") or ((can or knows) and not people)


def _is_idle(clause: Clause, threat: bool) -> bool:
    """As in "recruit her if she will join", or "stay here unless attacked"."""
    if "unless" in clause.joints:
        return threat or clause.has("sceptre", "it", "check", "found")
    return clause.has("join", "locked") or (clause.has("they") and clause.has("will", "willing"))


def _about_sceptre(clause: Clause) -> bool:
    bare = all(word.tag in ("not", "nobody", "filler") for word in clause.words)
    known = all(word.tag for word in clause.words) and clause.has("sceptre", "it", "hide")
    return bare or known or clause.has("found", "failed", "nobody", "check")


def _is_looking(deeds: Deeds) -> bool:
    """Whether the plan looks for the Sceptre. To go somewhere and ask if it is there is to."""
    draft = deeds.draft
    if not draft.plan and any("hide" in step for step in draft.own.party.plan):
        draft.carry_on()
    if draft.walks and not draft.looks and draft.place in draft.own.places_to_search:
        deeds.look(Phrase("check", []))
    return draft.looks
