"""A takeover and its new Goal, in a player's own words."""

import re
from collections.abc import Collection

from pbm.api import Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.clauses import bare_goal, stated_goal
from pbm.rules.norman.mentions import (
    DENIAL,
    FIRST_PERSON,
    HEDGE,
    MEDDLING,
    PASSING,
    sentences,
    unhedged,
    words,
)
from pbm.rules.norman.plans import LONGEST_GOAL
from pbm.rules.norman.players import check_idea
from pbm.rules.norman.state import Heist

_IDEA = re.compile(
    r"(?i)\b(?:i(?:['’]?ve| have| just)?(?: got| had)?|got) (?:an?|another) "
    r"(?:\w+ ){0,2}(?:idea|plan)\b"
    r"|^\W*(?:(?:wait|hang on|hold on)\W+)?(?:better idea|new plan|change of plan)\b"
)
_HALT = re.compile(r"(?i)\b(?:hang on|hold on|hold up|wait|stop)\b")
_SEIZING = re.compile(
    r"(?i)(?:\b(?:i|i['’]?ll|i['’]?m|i am|i will|let me|i want to|i['’]d like to) |^\W*)"
    r"(?:tak(?:e|ing) (?:over|charge|the lead|command)|in charge now)\b"
)
_WOULD_SEIZE = re.compile(r"(?i)\b(?:i|me)\b(?: [\w'’]+){0,4} take ?over\b")
_TURNING = re.compile(r"(?i)^\W*(?:forget|never mind|scrap|sod)\b[^,.;!]*[,.;!]+ *|,? instead\b")


def read_takeover(
    heist: Heist, seat: Seat, text: str, given: Collection[str], private: bool
) -> Verdict | None:
    """A takeover, the new Leader's Goal, or both."""
    goal, called_so = ("", False) if "new_goal" in given else stated_goal(text)
    plain = called_so or (bool(re.search(r"(?i)\binstead\b", text)) and not HEDGE.search(text))
    change = [Order("new_goal", seat, {"goal": goal})] if goal else []
    if heist.may_change_goal(seat) or ("great_idea" in given and heist.may_take_over(seat)):
        if not change:
            asked = private or seat in heist.awaited or _TURNING.search(text)
            return _unmarked_goal(seat, text) if asked and not given else None
        return accept("", give=change) if plain else refuse("is_it_the_goal", offer=change[0])
    said = [each for each in unhedged(text) if not DENIAL.search(each)]
    idea = any(map(_IDEA.search, said))
    elsewhere = re.search(r"(?i)\b(?:idea|plan) (?:for|about|of)\b", text)
    order = Order("great_idea", seat)
    if "great_idea" in given or seat == heist.leader:
        return None
    seizes = any(map(_SEIZING.search, said))
    would = any(_WOULD_SEIZE.search(s) and not DENIAL.search(s) for s in sentences(text))
    halts = idea and any(map(_HALT.search, said)) and not elsewhere
    if not heist.may_take_over(seat):
        return check_idea(heist, seat) if seizes or would or (halts and heist.caper.steps) else None
    if seizes or halts:
        return accept("", give=[order, *(change if plain else [])])
    if idea or would or (called_so and "new goal" in text.lower()):
        return refuse("is_it_a_takeover", offer=order, whole=[order, *change], goal=goal)
    return None


def _unmarked_goal(seat: Seat, text: str) -> Verdict | None:
    """The game has just asked this player for a Goal."""
    said = [each for each in unhedged(_TURNING.sub("", text)) if len(words(each)) > 2]
    if (
        not said
        or PASSING.search(text)
        or MEDDLING.search(text)
        or re.match(f"(?i){FIRST_PERSON}", text)
    ):
        return None
    goal = bare_goal(max(said, key=len))[:LONGEST_GOAL]
    return refuse("is_it_the_goal", offer=Order("new_goal", seat, {"goal": goal}))
