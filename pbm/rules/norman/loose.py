"""Orders in people's own words. What is plain is given; the rest is only ever asked about."""

import re
from collections.abc import Collection, Mapping

from pbm.api import REFEREE, Names, Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.amendments import amend
from pbm.rules.norman.clauses import unwrapped
from pbm.rules.norman.drafts import read_plan
from pbm.rules.norman.election import hint_of_vote, read_vote
from pbm.rules.norman.handover import read_handover
from pbm.rules.norman.mentions import (
    DENIAL,
    HEDGE,
    LONGEST_TEXT,
    PASSING,
    declines,
    sentences,
    unhedged,
    words,
)
from pbm.rules.norman.mischief import hint_of_mischief, meddle, read_mischief, skills_in
from pbm.rules.norman.rulings import read_master
from pbm.rules.norman.sheets import read_sheet
from pbm.rules.norman.state import ELECTION, HOLD, PLAN, RULING, Heist
from pbm.rules.norman.takeovers import read_takeover

_NO_COMMA = re.compile(r"(?i)^\W*(?:no|nope|nah)[,.!]")
_DECLINING = re.compile(r"(?i)\W*(?:nah|nope|no,? thanks?|not (?:me|this time))\b")
_WAITING = re.compile(
    r"(?i)(?:\b(?P<not>don['’]?t|do not|no need to) |^\W*|, |\b(?:please|pls|you|guys|time) )"
    r"wait (?:up )?(?:for|on) me\b(?! (?:at|by|outside|to)\b)"
    r"|\b(?P<without>(?:go|carry|play) (?:on|ahead) without me)\b"
)


def interpret(
    heist: Heist,
    seat: Seat,
    text: str,
    names: Names,
    given: Mapping[str, Order],
    answers: str | Order,
) -> Verdict | None:
    if heist.called or heist.result:
        return None
    if seat == REFEREE:
        return read_master(heist, text, names, given, answers)
    text = text[:LONGEST_TEXT]
    offered = answers if isinstance(answers, Order) else None
    return (
        _move(heist, seat, text, names, given, answers)
        or _presence(heist, seat, text, given)
        or (
            read_sheet(seat, text, given, heist.stage != ELECTION, offered)
            if heist.caper.number == 1
            else None
        )
        or (accept("let_go") if offered and not given and declines(text) else None)
        or hint_of_vote(heist, seat, text, names, given)
        or hint_of_mischief(heist, seat, text, names, given)
    )


def _move(
    heist: Heist,
    seat: Seat,
    text: str,
    names: Names,
    given: Mapping[str, Order],
    answers: str | Order,
) -> Verdict | None:
    offered = answers if isinstance(answers, Order) else None
    if heist.stage == ELECTION:
        return None if "vote" in given else read_vote(heist, seat, text, names, answers)
    if heist.stage == PLAN and seat in heist.awaited:
        plan = None if "plan" in given else read_plan(heist, text, names)
        whole = plan and (plan.ok or len(plan.data["offer"].args["lines"]) > 2)
        if not whole and (handover := read_handover(heist, seat, text, given, answers)):
            return handover
        if offered and offered.form == "plan" and not (given or _replaces(plan, offered)):
            return amend(heist, offered, text, names)
        return plan
    text = "\n".join(unwrapped(text))
    if offered and offered.form in ("mischief", "stunt") and not given:
        skills = skills_in(heist, seat, text)
        if len(skills) == 1 and len(words(text)) < 7 and not _doubts(_NO_COMMA.sub("", text)):
            args = {**offered.args, "skill": skills[0]}
            return accept("", give=[Order(offered.form, seat, args)])
        if declines(text) and seat not in heist.awaited:
            return None
    if {"pass", "pass_all"} & set(given):
        return None
    if idea := read_takeover(heist, seat, text, given, bool(offered) or answers == "private"):
        return idea
    if typed := given.get("mischief") or given.get("stunt"):
        # A button's line, with the player's own words around it.
        untold = len(given) == 1 and not typed.args.get("deed") and len(words(text)) > 3
        untold = untold and "?" not in text
        return meddle(heist, typed, text, given) if untold else None
    return read_mischief(heist, seat, text, given) or (None if given else _pass(heist, seat, text))


def _replaces(plan: Verdict | None, draft: Order) -> bool:
    """One step alone, in answer to a longer draft, is more likely a change to it."""
    if not plan:
        return False
    [order] = plan.data.get("give") or [plan.data["offer"]]
    return len(order.args["lines"]) >= min(len(draft.args["lines"]), 3)


def _doubts(text: str) -> bool:
    return bool(HEDGE.search(text) or DENIAL.search(text))


def _pass(heist: Heist, seat: Seat, text: str) -> Verdict | None:
    if heist.stage != HOLD or seat not in heist.awaited:
        return None
    passing = [each for each in unhedged(text) if PASSING.search(each)]
    if not (passing or _DECLINING.match(text)):
        return None
    plain = passing and len(words(text)) < 12 and not DENIAL.search(PASSING.sub("", text))
    order = Order("pass", seat)
    return accept("", give=[order]) if plain else refuse("is_it_a_pass", offer=order)


def _presence(heist: Heist, seat: Seat, text: str, given: Collection[str]) -> Verdict | None:
    """Whether the dice are to wait for this player. Either answer can be undone."""
    said = [each for each in sentences(text) if not HEDGE.search(each.rstrip("?"))]
    asked = next(filter(None, map(_WAITING.search, said)), None)
    if not asked or {"wait", "pass", "pass_all"} & set(given):
        return None
    away = asked["not"] or asked["without"]
    if DENIAL.search(asked.string[: asked.start()].rpartition(",")[2]):
        return None
    if away and heist.stage == RULING:
        return accept("pass_later", watching=seat in heist.watching)
    return accept("", give=[Order("pass_all" if away else "wait", seat)])
