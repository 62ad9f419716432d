"""Orders in people's own words. What is plain is given; the rest is only ever asked about."""

import re
from collections.abc import Collection, Mapping

from pbm.api import REFEREE, Names, Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.amendments import amend
from pbm.rules.norman.clauses import bare_goal, stated_goal, unwrapped
from pbm.rules.norman.drafts import read_plan
from pbm.rules.norman.handover import read_handover
from pbm.rules.norman.mentions import (
    DENIAL,
    HEDGE,
    LONGEST_TEXT,
    OWN_DEED,
    declines,
    mentions,
    sentences,
    stem,
    values,
    words,
)
from pbm.rules.norman.plans import LONGEST_GOAL
from pbm.rules.norman.players import LONGEST_DEED, check_idea
from pbm.rules.norman.rulings import read_master
from pbm.rules.norman.sheets import read_sheet
from pbm.rules.norman.state import ELECTION, HOLD, PLAN, RULING, Heist

_VOTE_ME = re.compile(r"(?i)(?:i )?vote:? (?:for )?(?:me|myself)[.!]*")
_BACKING = re.compile(
    r"(?i)\b(?:lead|leader|in charge|boss|nominate|back|pick|choose|go\w* with)\b"
)
_FOR_LEADER = re.compile(
    r"(?i)(?:\w+ (?:for (?:leader|boss)|should (?:lead|be (?:the )?leader))"
    r"|i(?:['’]?ll)? (?:go with|pick|choose|back) \w+)[.!]*"
)
_ADDRESSING = re.compile(r"(?i)\?|\b(?:hi|hello|hey|morning|welcome|your?|u)\b")
_NO_COMMA = re.compile(r"(?i)^\W*(?:no|nope|nah)[,.!]")
_AROUND_A_NAME = re.compile(
    r"(?i)\b(?:(?:no|nope|nah)(?:,|(?= i ))|i (?:meant|said|want)|yes|sorry|actually|please)"
)
_EMOTE = re.compile(r"\*\w+s \w[^*]*\*")
_OUTSIDE = re.compile(
    r"(?i)\b(?:tonight|tomorrow|today|work|e?mails?|game|rules|dice|roll|bed|lunch|plan)\b"
    r"|\bi (?:say we|suggest|propose|understand|get it|look forward|live|prefer|doubt|expect"
    r"|assume|believe|remember|second|admit|apologi[sz]e)\b"
)
_I = r"\b(?:i|im|ill|ive|me|my)\b"
_MEDDLING = re.compile(r"(?i)\b(mischief|stunt)\b(?: time\b)?")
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
_PASSING = re.compile(
    r"(?i)\b(?:(?:nothing|no (?:mischief|ideas?)) (?:from|for) me|i(?:['’]?ll)? (?:pass|sit this)"
    r"|(?:carry|roll|crack) on|just roll|roll (?:the dice|away|it)|skip me|keep the goal|same goal"
    r"|(?:sav(?:e|ing)|keep(?:ing)?) (?:my|the) (?:free )?mischief|i['’]?m good)\b"
    r"|(?:^|, |^(?:oh|ok|okay|eh|meh|nah|just) )pass(?: then| for me| please| thanks)?\W*$"
)
_DECLINING = re.compile(r"(?i)\W*(?:nah|nope|no,? thanks?|not (?:me|this time))\b")
_WAITING = re.compile(
    r"(?i)(?:\b(?P<not>don['’]?t|do not|no need to) |^\W*|, |\b(?:please|pls|you|guys|time) )"
    r"wait (?:up )?(?:for|on) me\b(?! (?:at|by|outside|to)\b)"
    r"|\b(?P<without>(?:go|carry|play) (?:on|ahead) without me)\b"
)
_WOULD_SEIZE = re.compile(r"(?i)\b(?:i|me)\b(?: [\w'’]+){0,4} take ?over\b")
_TURNING = re.compile(r"(?i)^\W*(?:forget|never mind|scrap|sod)\b[^,.;!]*[,.;!]+ *|,? instead\b")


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
        or _hint_of_vote(heist, seat, text, names, given)
        or _hint_of_mischief(heist, seat, text, names, given)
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
        return None if "vote" in given else _vote(heist, seat, text, names, answers)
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
        skills = _skills_in(heist, seat, text)
        if len(skills) == 1 and len(words(text)) < 7 and not _doubts(_NO_COMMA.sub("", text)):
            args = {**offered.args, "skill": skills[0]}
            return accept("", give=[Order(offered.form, seat, args)])
        if declines(text) and seat not in heist.awaited:
            return None
    if {"pass", "pass_all"} & set(given):
        return None
    if idea := _great_idea(heist, seat, text, given, bool(offered) or answers == "private"):
        return idea
    if typed := given.get("mischief") or given.get("stunt"):
        # A button's line, with the player's own words around it.
        untold = len(given) == 1 and not typed.args.get("deed") and len(words(text)) > 3
        untold = untold and "?" not in text
        return _meddle(heist, typed, text, given) if untold else None
    return _mischief(heist, seat, text, given) or (None if given else _pass(heist, seat, text))


def _replaces(plan: Verdict | None, draft: Order) -> bool:
    """One step alone, in answer to a longer draft, is more likely a change to it."""
    if not plan:
        return False
    [order] = plan.data.get("give") or [plan.data["offer"]]
    return len(order.args["lines"]) >= min(len(draft.args["lines"]), 3)


def _stated(text: str) -> list[str]:
    return [each for each in sentences(text) if not HEDGE.search(each)]


def _doubts(text: str) -> bool:
    return bool(HEDGE.search(text) or DENIAL.search(text))


def _vote(
    heist: Heist, seat: Seat, text: str, names: Names, answers: str | Order
) -> Verdict | None:
    if answers == "opening" or (isinstance(answers, Order) and answers.form == "vote"):
        named = names.fits(_AROUND_A_NAME.sub("", text) if answers != "opening" else text)
        others = [each for each in heist.crew if each != seat]  # their own may be a signature
        if len(named) == 1 and named[0] in others and seat in heist.awaited and "?" not in text:
            return accept("", give=[Order("vote", seat, {"choice": named[0]})])
    if _VOTE_ME.fullmatch(text):
        return accept("", give=[Order("vote", seat, {"choice": seat})])
    for sentence in sentences(text) if seat in heist.awaited else ():
        backs = len(text.split()) == 1 or _BACKING.search(sentence)
        if backs and not ("?" in sentence or DENIAL.search(sentence)):
            others = values(mentions(heist, names, sentence), "critter")
            offers = re.search(r"(?i)\bme\b|\bI(?:.?ll| will| can) (?:lead|be)\b", sentence)
            if len(backed := others or ([seat] if offers else [])) == 1:
                order = Order("vote", seat, {"choice": backed[0]})
                if others and _FOR_LEADER.fullmatch(text):
                    return accept("", give=[order])
                return refuse("is_it_a_vote", offer=order)
    return None


def _hint_of_vote(
    heist: Heist, seat: Seat, text: str, names: Names, given: Collection[str]
) -> Verdict | None:
    """A few words about one of the others, from somebody who has yet to vote."""
    if heist.stage != ELECTION or seat not in heist.awaited or given or len(words(text)) > 8:
        return None
    named = [each for each in values(mentions(heist, names, text), "critter") if each != seat]
    if len(named) != 1 or _ADDRESSING.search(text) or DENIAL.search(text):
        return None
    return refuse("is_it_a_vote", offer=Order("vote", seat, {"choice": named[0]}))


def _great_idea(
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
    said = [each for each in _stated(text) if not DENIAL.search(each)]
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
    said = [each for each in _stated(_TURNING.sub("", text)) if len(words(each)) > 2]
    if not said or _PASSING.search(text) or _MEDDLING.search(text) or re.match(f"(?i){_I}", text):
        return None
    goal = bare_goal(max(said, key=len))[:LONGEST_GOAL]
    return refuse("is_it_the_goal", offer=Order("new_goal", seat, {"goal": goal}))


def _mischief(heist: Heist, seat: Seat, text: str, given: Collection[str]) -> Verdict | None:
    outright = _IF_FREE.sub("", text).strip()  # the rules make that condition themselves
    said = [each for each in _stated(outright) if not _NOT_NOW.search(each)]
    said = [each for each in said if not DENIAL.search(re.split(r"(?i) (?:to|so) ", each)[0])]
    own = [each for each in said if re.search(f"(?i){_I}", each) or _MEDDLING.match(each)]
    declared = any(_USING.search(each) for each in own)
    skills = _skills_in(heist, seat, " ".join(said))
    uses = [re.escape(skill) for skill in skills]
    before = r"(?i)(?:\bus(?:e|ing) (?:my )?|^(?:mischief|stunt) )"
    declared |= any(re.search(before + skill, each) for each in own for skill in uses)
    may = heist.may_meddle(seat) or not heist.caper.steps
    acting = may and any(map(OWN_DEED.search, own)) and not _PASSING.search(text)
    declared |= acting and outright != text
    # From somebody whose move it is, the name of a skill is enough.
    declared |= seat in heist.awaited and heist.may_meddle(seat) and _only_names(skills, said)
    asks = may and _MEDDLING.search(text) and _MAY_I.search(text)
    if not (declared or asks or (acting and (skills or seat in heist.awaited))):
        return None
    word = _MEDDLING.search(text)
    form = word[1].lower() if word else "mischief"
    deed = _deed(" ".join(s for s in sentences(outright) if not _asks(s)) if asks else outright)
    question = _which_skill(heist, seat, form, deed, " ".join(said) or text)
    if not may or (len(skills) == 1 and (declared or seat in heist.awaited) and not asks):
        return _meddle(heist, question.data["offer"], outright, given)
    return question


def _which_skill(heist: Heist, seat: Seat, form: str, deed: str, text: str, **more: str) -> Verdict:
    """It offers the skill that the words point to, or else says that the choice is arbitrary."""
    every = heist.critters[seat]["skills"]
    fits = _skills_in(heist, seat, text) or _skills_near(heist, seat, text)
    order = Order(form, seat, {"skill": [*fits, *every][0], "deed": deed})
    facts = {"word": form.upper(), "deed": deed, "skills": every, "fits": fits, **more}
    return refuse("which_skill", offer=order, **facts)


def _asks(sentence: str) -> bool:
    return bool(_MEDDLING.search(sentence) and _MAY_I.search(sentence))


def _skills_in(heist: Heist, seat: Seat, text: str) -> list[str]:
    stems, every = {*map(stem, words(text))}, heist.critters[seat]["skills"]
    return [skill for skill in every if stems.issuperset(map(stem, words(skill)))]


def _skills_near(heist: Heist, seat: Seat, text: str) -> list[str]:
    """Those that start or end with one of the words: "I pick it", for Lockpicking."""
    roots = {skill: " ".join(map(stem, words(skill))) for skill in heist.critters[seat]["skills"]}
    ends = tuple(each for each in map(stem, words(text)) if len(each) > 3)
    return [skill for skill, root in roots.items() if root.startswith(ends) or root.endswith(ends)]


def _hint_of_mischief(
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
    if not (deeds or any(map(_MEDDLING.search, own))) or _PASSING.search(text):
        return None
    form = "mischief" if early or caper.left else "stunt"
    deed = _deed(" ".join(deeds))
    return _which_skill(heist, seat, form, deed, text, once=f"Caper {caper.number}")


def _deed(text: str) -> str:
    deed = " ".join(re.sub(r"(?i)^\W*(?:mischief|stunt)\b(?: time)?\W*", "", text).split())
    return deed if len(deed) <= LONGEST_DEED else f"{deed[: LONGEST_DEED - 1]}…"


def _meddle(heist: Heist, order: Order, text: str, given: Collection[str]) -> Verdict:
    """The news of the roll quotes the deed, so the words need no post of their own."""
    heading = rf"(?i)^\W*(?:mischief|stunt) {re.escape(order.args['skill'])}\b\W*"
    deed = _deed(re.sub(heading, "", text))
    order = Order(order.form, order.seat, {**order.args, "deed": deed})
    whole = len(text) <= LONGEST_DEED and set(given) <= {order.form}
    return accept("", give=[order], spent=whole and heist.may_meddle(order.seat))


def _only_names(skills: list[str], said: list[str]) -> bool:
    named = [each for each in said for skill in skills if skill.lower() in each.lower()]
    return any(not re.search(r"(?i)\b(?:is|are|your?|was)\b", each) for each in named)


def _pass(heist: Heist, seat: Seat, text: str) -> Verdict | None:
    if heist.stage != HOLD or seat not in heist.awaited:
        return None
    passing = [each for each in _stated(text) if _PASSING.search(each)]
    if not (passing or _DECLINING.match(text)):
        return None
    plain = passing and len(words(text)) < 12 and not DENIAL.search(_PASSING.sub("", text))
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
