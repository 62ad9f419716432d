"""A plan in the Leader's own words: put in form if that takes no guess, or else drafted."""

import re
from collections.abc import Iterator, Sequence

from pbm.api import Names, Seat
from pbm.rules.norman.actions import action_names
from pbm.rules.norman.plans import EVERYBODY, LONGEST_GOAL, PERFORMERS, check_plan
from pbm.rules.norman.state import ACTIONS_A_CAPER, ARM, HEAD, LEGS, TRENCHCOAT, Action, Heist

_GOAL_LINE = re.compile(r"(?i)\W*(?:(?:the|my|our) )?goal ?(?::|=|[-–—] |is to )\s*(\S.*)")
_GOAL = re.compile(r"(?i)\b(?:goal|aim|plan is)\b[*\s]*(?:[:=–—-]|is\b)?[*\s]*(?:to )?([^.!?\n]*)")
_STEP = re.compile(r"(?i)[\s*]*(?:(?:(?:action|step) ?)?(\d)[.):]|action ?\d?:?|[-•])[*\s]+(\S.*)")
_UNSURE = re.compile(r"(?i)\?|\b(?:maybe|perhaps|draft|thoughts|if|unless|not|could|might|or)\b")
_CLAUSE_END = re.compile(r"(?i)[.!;]\s|,? (?:and )?(?:then|after that|finally),? ")
_BRACKETS = re.compile(r"\((.*)\)")
_DOING = {
    HEAD: r"talk|say|speak|ask|chat|tell|greet|bluff|dialog|convinc|persuad|head",
    ARM: r"wav(?:e|ing)|grab|pick|pay|push|pull|open|lift|hand|arm|thumb|tak(?:e|ing)|carr[yi]",
    LEGS: r"walk|run|climb|stroll|sneak|step|jump|leg|march|creep",
    TRENCHCOAT: r"wait|patien|still|hid(?:e|ing)|lurk",
}
_MOST_LINES = 40
_LONGEST_NOTE = 120


def in_form(heist: Heist, lines: Sequence[str], names: Names) -> list[str]:
    """These lines, with a Goal and the numbered list below it as a plan, if they are a good one."""
    plan: dict[int, str] = {}
    for number, line in enumerate(lines):
        if goal := _GOAL_LINE.fullmatch(line):
            plan[number] = f"GOAL: {goal[1]}"
        elif plan and (step := _STEP.fullmatch(line)):
            plan[number] = f"ACTION {step[1] or len(plan)}: {step[2]}"
    unsure = any(_UNSURE.search(line) for line in lines)
    if unsure or not check_plan(heist, list(plan.values()), names).ok:
        return list(lines)
    return [plan.get(number, line) for number, line in enumerate(lines)]


def draft(heist: Heist, text: str, names: Names) -> list[str] | None:
    """The nearest plan that the rules allow. Its Goal is dots if the text has none."""
    lines = [line[:1000] for line in text.split("\n")[:_MOST_LINES]]
    stated = next(filter(None, (_GOAL.search(x) for x in lines if not x.endswith("?"))), None)
    goal = stated[1].strip()[:LONGEST_GOAL] if stated else ""
    listed = [step[2] for line in lines if (step := _STEP.fullmatch(line))]
    steps = [_step(heist, each, names, True) for each in listed]
    if not listed:
        prose = [line.replace(stated[0], "") if stated else line for line in lines]
        clauses = [each for line in prose for each in _CLAUSE_END.split(line) if "?" not in each]
        steps = [_step(heist, each, names, False) for each in clauses]
    read = [step for step in steps if step][:ACTIONS_A_CAPER]
    if len(read) < (1 if goal or listed else 2):
        return None
    actions = [f"ACTION {place}: {step}" for place, step in enumerate(read, 1)]
    if not check_plan(heist, [f"GOAL: {goal or 'any'}", *actions], names).ok:
        return None
    return [f"GOAL: {goal or '...'}", *actions]


def _step(heist: Heist, text: str, names: Names, listed: bool) -> str | None:
    """In a list, either a deed or a performer makes a step. In prose it takes both."""
    words = _BRACKETS.sub("", text)
    seats = list(dict.fromkeys(named(heist, words, names, heist.leader)))
    if re.search(rf"(?i)\b(?:we|{'|'.join(filter(None, EVERYBODY))})\b", words):
        seats = seats or list(heist.crew)
    own = _named_action(heist, words)
    cues = [
        (m.start(), t) for t, cue in _DOING.items() if (m := re.search(rf"(?i)\b({cue})", words))
    ]
    if not (any if listed else all)([own or cues, seats]):
        return None
    type = min(cues)[1] if cues else {1: ARM, 2: LEGS}.get(len(seats), HEAD)
    action = own or max((a for a in heist.actions if a.type == type), key=lambda a: a.level)
    cast = list(dict.fromkeys([*seats, *heist.crew]))[: PERFORMERS[action.type]]
    by = f" by {', '.join(map(names.name, cast))}" if cast else ""
    bracketed = _BRACKETS.search(text)
    note = bracketed[1] if bracketed else "" if own else text.strip(" .,")
    return f"{action.name}{by}" + (f" ({note})" if 0 < len(note) <= _LONGEST_NOTE else "")


def _named_action(heist: Heist, text: str) -> Action | None:
    """One that is named in full, or by the words that the text opens with."""
    for action in sorted(heist.actions, key=lambda each: -len(each.name)):
        if action.name.lower() in text.lower():
            return action
    fits = action_names(heist).find(re.split(r"(?i) by | with |[,:]", text)[0])
    keys = [fits.key] if fits.key else fits.suggestions
    return next((action for action in heist.actions if action.name in keys), None)


def named(heist: Heist, text: str, names: Names, me: Seat | None) -> Iterator[Seat]:
    """The members of the crew whom the text mentions, in its order."""
    words = re.findall(r"[\w-]+", re.sub(r"(?i)\bI (?:have thumbs|guess|think)", "", text))[:100]
    while words:
        length = next((n for n in (3, 2, 1) if len(names.fits(" ".join(words[:n]))) == 1), 0)
        if length:
            yield from (seat for seat in names.fits(" ".join(words[:length])) if seat in heist.crew)
        elif me and words[0].lower() in ("i", "me", "myself"):
            yield me
        del words[: length or 1]
