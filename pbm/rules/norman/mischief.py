"""Mischief and stunts, in a player's own words."""

import re
from collections.abc import Collection

from pbm.api import Names, Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.mentions import (
    DENIAL,
    FIRST_PERSON,
    HEDGE,
    MEDDLING,
    OWN_DEED,
    PASSING,
    mentions,
    sentences,
    stem,
    unhedged,
    values,
    words,
)
from pbm.rules.norman.players import LONGEST_DEED
from pbm.rules.norman.state import PLAN, Heist

_EMOTE = re.compile(r"\*\w+s \w[^*]*\*")
_OUTSIDE = re.compile(
    r"(?i)\b(?:tonight|tomorrow|today|work|e?mails?|game|rules|dice|roll|bed|lunch|plan)\b"
    r"|\bi (?:say we|suggest|propose|understand|get it|look forward|live|prefer|doubt|expect"
    r"|assume|believe|remember|second|admit|apologi[sz]e)\b"
)
_USING = re.compile(
    r"(?i)^\W*(?:free )?(?:mischief|stunt)\b(?: time)? ?[:!,–—-]|\b(?:us(?:e|ing)|do(?:ing)?"
    r"|spend(?:ing)?|tak(?:e|ing)|mak(?:e|ing)|caus(?:e|ing)|try(?:ing)?|pull(?:ing)?|for|as|with"
    r"|up to|cash(?:ing)? in) (?:(?:my|a|some|the|that|free|bit|of|little) )*(?:mischief|stunt)\b"
)
_MAY_I = re.compile(r"(?i)\b(?:can|may|could) i\b")
_NOT_NOW = re.compile(r"(?i)\b(?:later|next time|sav(?:e|ing)|keep(?:ing)?|when|was|wish|how)\b")
_IF_FREE = re.compile(
    r"(?i),? ?\bif (?:i(?:['’]?m| am) (?:free|spare|not (?:needed|in the plan))"
    r"|(?:\w+ do(?:es)?(?:n['’]?t| not)|nobody|no[ -]one) needs? me),?"
)


def read_mischief(heist: Heist, seat: Seat, text: str, given: Collection[str]) -> Verdict | None:
    outright = _IF_FREE.sub("", text).strip()  # the rules make that condition themselves
    said = [each for each in unhedged(outright) if not _NOT_NOW.search(each)]
    said = [each for each in said if not DENIAL.search(re.split(r"(?i) (?:to|so) ", each)[0])]
    own = [each for each in said if re.search(f"(?i){FIRST_PERSON}", each) or MEDDLING.match(each)]
    declared = any(_USING.search(each) for each in own)
    skills = skills_in(heist, seat, " ".join(said))
    uses = [re.escape(skill) for skill in skills]
    before = r"(?i)(?:\bus(?:e|ing) (?:my )?|^(?:mischief|stunt) )"
    declared |= any(re.search(before + skill, each) for each in own for skill in uses)
    may = heist.may_meddle(seat) or not heist.caper.steps
    acting = may and any(map(OWN_DEED.search, own)) and not PASSING.search(text)
    declared |= acting and outright != text
    # From somebody whose move it is, the name of a skill is enough.
    declared |= seat in heist.awaited and heist.may_meddle(seat) and _only_names(skills, said)
    asks = may and MEDDLING.search(text) and _MAY_I.search(text)
    if not (declared or asks or (acting and (skills or seat in heist.awaited))):
        return None
    word = MEDDLING.search(text)
    form = word[1].lower() if word else "mischief"
    deed = _deed(" ".join(s for s in sentences(outright) if not _asks(s)) if asks else outright)
    question = _which_skill(heist, seat, form, deed, " ".join(said) or text)
    if not may or (len(skills) == 1 and (declared or seat in heist.awaited) and not asks):
        return meddle(heist, question.data["offer"], outright, given)
    return question


def _which_skill(heist: Heist, seat: Seat, form: str, deed: str, text: str, **more: str) -> Verdict:
    """It offers the skill that the words point to, or else says that the choice is arbitrary."""
    every = heist.critters[seat]["skills"]
    fits = skills_in(heist, seat, text) or _skills_near(heist, seat, text)
    order = Order(form, seat, {"skill": [*fits, *every][0], "deed": deed})
    facts = {"word": form.upper(), "deed": deed, "skills": every, "fits": fits, **more}
    return refuse("which_skill", offer=order, **facts)


def _asks(sentence: str) -> bool:
    return bool(MEDDLING.search(sentence) and _MAY_I.search(sentence))


def skills_in(heist: Heist, seat: Seat, text: str) -> list[str]:
    stems, every = {*map(stem, words(text))}, heist.critters[seat]["skills"]
    return [skill for skill in every if stems.issuperset(map(stem, words(skill)))]


def _skills_near(heist: Heist, seat: Seat, text: str) -> list[str]:
    """Those that start or end with one of the words: "I pick it", for Lockpicking."""
    roots = {skill: " ".join(map(stem, words(skill))) for skill in heist.critters[seat]["skills"]}
    ends = tuple(each for each in map(stem, words(text)) if len(each) > 3)
    return [skill for skill, root in roots.items() if root.startswith(ends) or root.endswith(ends)]


def hint_of_mischief(
    heist: Heist, seat: Seat, text: str, names: Names, given: Collection[str]
) -> Verdict | None:
    """The word, or any deed of their own, may be only play-acting. So it is asked about once."""
    caper = heist.caper
    early = heist.stage == PLAN and not caper.steps and seat not in (heist.leader, *caper.readied)
    if given or not (early or heist.may_meddle(seat)):
        return None
    said = [s for s in sentences(text) if not (DENIAL.search(s) or {"you", "your"} & {*words(s)})]
    deeds = [s for s in said if OWN_DEED.search(s) and not (HEDGE.search(s) or _NOT_NOW.search(s))]
    deeds = [each for each in deeds if not _OUTSIDE.search(each)] + _EMOTE.findall(text)
    own = [s for s in said if set(values(mentions(heist, names, s), "critter")) <= {seat}]
    if not (deeds or any(map(MEDDLING.search, own))) or PASSING.search(text):
        return None
    form = "mischief" if early or caper.left else "stunt"
    deed = _deed(" ".join(deeds))
    return _which_skill(heist, seat, form, deed, text, once=f"Caper {caper.number}")


def _deed(text: str) -> str:
    deed = " ".join(re.sub(r"(?i)^\W*(?:mischief|stunt)\b(?: time)?\W*", "", text).split())
    return deed if len(deed) <= LONGEST_DEED else f"{deed[: LONGEST_DEED - 1]}…"


def meddle(heist: Heist, order: Order, text: str, given: Collection[str]) -> Verdict:
    """The news of the roll quotes the deed, so the words need no post of their own."""
    heading = rf"(?i)^\W*(?:mischief|stunt) {re.escape(order.args['skill'])}\b\W*"
    deed = _deed(re.sub(heading, "", text))
    order = Order(order.form, order.seat, {**order.args, "deed": deed})
    whole = len(text) <= LONGEST_DEED and set(given) <= {order.form}
    return accept("", give=[order], spent=whole and heist.may_meddle(order.seat))


def _only_names(skills: list[str], said: list[str]) -> bool:
    named = [each for each in said for skill in skills if skill.lower() in each.lower()]
    return any(not re.search(r"(?i)\b(?:is|are|your?|was)\b", each) for each in named)
