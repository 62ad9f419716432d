"""A plan in the Leader's own words: taken if every step is plain, or else shown back as a draft."""

import re
from dataclasses import dataclass, field
from typing import Any

from pbm.api import Names, Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.clauses import Clause, Outline, outline
from pbm.rules.norman.mentions import DENIAL, HEDGE, OWN_DEED, mentions, values, words
from pbm.rules.norman.plans import LONGEST_GOAL, PERFORMERS, check_plan
from pbm.rules.norman.state import ACTIONS_A_CAPER, ARM, HEAD, LEGS, TRENCHCOAT, Action, Heist

_ANNOUNCED = re.compile(
    r"(?im)\b(?:here['’]?s|here is|this is) (?:the|my|our) plan\b|\bplan(?: is\b|:)"
    r"|^\W*(?:\w+,? )?(?:(?:the|my|our|new) )?plan\W*$"
)
_PUT_OFF = re.compile(
    r"(?i)\b(?:tonight|tomorrow|later|last time|yesterday|was|were|had|used|instead of|except"
    r"|actually|scratch that|ignore|kidding|joking|hang on|hold on)\b"
)
_LEFT_OUT = re.compile(
    r"(?i)\b(?:mischief|stunt|(?:is|are) free|sits? (?:this \w+ )?out"
    r"|(?:stay|sit|keep|leave)s? (?:(?!look|watch)\w+ )?out(?= of (?:it|this|the way)\b|\W*$))\b"
)
_TOOL = re.compile(r"\b(?:uses?|using|does|do) ((?:[A-Z]\w+ ?){2,})")
_LINKS = re.compile(
    r"(?i)^(?:\W|(?:and|with|by|to|will|can|all|of|us|uses?|using|do|does|for|so|is|are|on"
    r"|you|going|gonna)\b)+"
)
_BEFORE_NAMES = re.compile(r"(?i)(?:[,:–—-]|\bby|\bwith)\s*$")
_VAGUE = re.compile(r"(?i)(?:take|give|show|put|turn|hit|point|wait)s?\b")
# Words in brackets, unless they give the Action's type or say who is not to do it.
_NOT_THEM = r"(?:but )?not (\w+)\W*"
_NOTE = re.compile(
    rf"(?i)\((?!(?:(?:head|arm|legs|trenchcoat) ?\d?|{_NOT_THEM})\))(?P<note>[^()]*)\)"
)
_LONGEST_NOTE = 160

Guess = dict[str, Any]  # as `draft_plan` words it


@dataclass
class _Step:
    action: Action
    seats: list[Seat]
    note: str
    clause: Clause
    named: bool = False
    guesses: list[Guess] = field(default_factory=list)


def read_plan(heist: Heist, text: str, names: Names) -> Verdict | None:
    """None, if the words are only talk."""
    assert heist.leader
    plan = outline(heist, names, text)
    steps, unread = _steps(heist, plan)
    evidence = _evidence(heist, text, plan, steps)
    hedged = any(_is_hedged(clause) for clause in plan.clauses) or "?" in text
    if evidence < 1 + (hedged and sum(map(_is_cast, steps)) < 2):
        return None
    unread += [step.clause for step in steps[ACTIONS_A_CAPER:]]
    too_many, steps = len(steps) > ACTIONS_A_CAPER, steps[:ACTIONS_A_CAPER]
    guesses: list[Guess] = [{"why": "too_many"}] * too_many + [{"why": "hedged"}] * hedged
    left_out = [s for c in unread if _LEFT_OUT.search(c.text) for s in values(c.found, "critter")]
    for place, step in enumerate(steps, 1):
        barred = re.findall(rf"(?i)\({_NOT_THEM}\)", step.clause.text)
        guesses += _cast(
            heist, step, place, [*left_out, *(s for n in barred for s in names.fits(n))]
        )
    listed = [step.clause.listed for step in steps]
    displaced = plan.numbers and listed != sorted(listed, reverse=True)
    if displaced or plan.numbers != list(range(1, len(plan.numbers) + 1)):
        guesses.append({"why": "numbers"})
    if plan.heading and not (plan.goals or plan.wish or plan.heading in steps[0].clause.text):
        plan.wish = plan.heading
        unread = [each for each in unread if plan.heading not in each.text]
        guesses.append({"why": "heading"})
    goal = _goal(heist, names, plan, steps, guesses)
    if not (plan.goals or plan.wish or guesses) and any(map(_is_a_remark, unread)):
        guesses.append({"why": "no_goal"})  # it may be in those other words
    lines = [f"GOAL: {goal}", *(_line(place, step, names) for place, step in enumerate(steps, 1))]
    if not check_plan(heist, lines, names).ok:
        return None
    order = Order("plan", heist.leader, {"lines": lines})
    left = [each.text[:200] for each in unread if _may_be_a_step(each) or _is_a_remark(each)]
    if evidence > 1 and not guesses and not any(map(_may_be_a_step, unread)):
        return accept("only_talk" if left else "", give=[order], unread=left)
    return refuse("draft_plan", offer=order, plan="\n".join(lines), guesses=guesses, unread=left)


def read_step(
    heist: Heist, text: str, names: Names, place: int, note: str
) -> tuple[str, list[Guess]] | None:
    """The line for this place in a plan, if the words are one step. Where they name its Action
    and tell no deed, they are about the draft, and the step keeps its `note`."""
    steps, _ = _steps(heist, outline(heist, names, f"- {text}"))
    if len(steps) != 1:
        return None
    [step] = steps
    if step.named and not (values(step.clause.found, "verb") or _NOTE.search(text)):
        step.note = note
    guesses = _cast(heist, step, place, [])
    return _line(place, step, names), guesses


def _evidence(heist: Heist, text: str, plan: Outline, steps: list[_Step]) -> int:
    """How many signs there are that these steps are a plan, and not chat about what people do."""
    if not steps:
        return 0
    known = [step for step in steps if step.clause.what]
    others = any(seat != heist.leader for step in known for seat in step.seats)
    named = [step for step in steps if step.named and " " in step.action.name]
    signs = [
        2 * bool(plan.goals),
        2 * bool(_ANNOUNCED.search(text)),
        bool(plan.wish) and (others or len(known) > 1),
        any(step.clause.who for step in named) or len(named) > 1,
        any(step.seats and step.note for step in named),
        others and len(known) > 1 and any(map(_is_cast, known)),
        others and any(step.clause.follows or step.clause.listed for step in known),
        others and sum(bool(values(step.clause.found, "part")) for step in known) > 1,
        bool(plan.wish) and others and len(plan.clauses) == len(known),
        not others and len(known) > 1 and any(not step.seats for step in known),
    ]
    # "Moss grabs the key" is worth a question, and so is any deed of the Leader's own.
    deeds = any(_is_a_deed(heist, step.clause, bool(plan.wish)) for step in steps)
    return sum(signs) or int(deeds or (others and any(map(_is_cast, known))))


def _is_cast(step: _Step) -> bool:
    """Whether a clear deed has just as many performers as it takes."""
    fits = 0 < len(step.seats) == PERFORMERS[step.action.type]
    return fits and step.clause.what and not _VAGUE.match(step.note)


def _is_hedged(clause: Clause) -> bool:
    """A denial after the deed is part of it: "Cleo waves so that he doesn't look down"."""
    text = re.sub(r"\(.*\)", "", clause.text)
    deed = next((each.start for each in clause.found if each.kind != "critter"), None)
    denied = (clause.who or clause.what) and DENIAL.search(text[:deed])
    return bool(HEDGE.search(text) or _PUT_OFF.search(text) or denied)


def _may_be_a_step(clause: Clause) -> bool:
    if _LEFT_OUT.search(clause.text) or _ANNOUNCED.search(clause.text):
        return False
    critters = [each for each in clause.found if each.kind == "critter"]
    somebody = any(words(clause.text[each.end :]) for each in critters)
    labelled = re.match(r"\w+ ?\d\b", clause.text)
    return bool(clause.listed or clause.follows or clause.what or somebody or labelled)


def _is_a_remark(clause: Clause) -> bool:
    return len(words(clause.text)) > 3 and not _ANNOUNCED.search(clause.text)


def _steps(heist: Heist, plan: Outline) -> tuple[list[_Step], list[Clause]]:
    steps: list[_Step] = []
    unread = []
    for clause in plan.clauses:
        last = steps[-1] if steps else None
        begun = bool(steps or plan.goals or plan.wish)
        step = None if _LEFT_OUT.search(clause.text) else _step(heist, clause, last, begun)
        if not step:
            unread.append(clause)
        elif last and _shares(last, step):
            last.seats += step.seats
            last.note = ", ".join(filter(None, [last.note, step.note]))
        else:
            steps.append(step)
    return steps, unread


def _shares(last: _Step, step: _Step) -> bool:
    """As in "Ada is the left leg, Bram is the right leg"."""
    seats = {*last.seats, *step.seats}
    room = len(last.seats) + len(step.seats) == len(seats) <= PERFORMERS[last.action.type]
    apart = step.clause.follows or step.clause.listed or not (step.seats and last.seats)
    return last.action == step.action and room and not apart


def _step(heist: Heist, clause: Clause, last: _Step | None, begun: bool) -> _Step | None:
    found, seats = clause.found, values(clause.found, "critter")
    in_turn = clause.listed or clause.follows
    named = [a for name in values(found, "action") for a in heist.actions if a.name == name]
    types = values(found, "part") or values(found, "verb")
    carries_on = last and found and found[0].start == 0 and not clause.text[0].isupper()
    if (
        named
        and not in_turn
        and re.search(rf"(?i){re.escape(named[0].name)} (is|was)\b", clause.text)
    ):
        return None  # it is being talked about
    if clause.what:
        bare = named and len(words(clause.text)) == len(words(named[0].name))
        if not (clause.who or in_turn or carries_on or bare or (named and " " in named[0].name)):
            return None
    elif not (clause.who and in_turn) and not _is_a_deed(heist, clause, begun):
        return None
    type = types[0] if types else {0: TRENCHCOAT, 1: ARM, 2: LEGS}.get(len(seats), HEAD)
    best = max((a for a in reversed(heist.actions) if a.type == type), key=lambda a: a.level)
    step = _Step(named[0] if named else best, seats, _note(clause), clause, bool(named))
    tool = values(found, "skill") or _TOOL.findall(clause.text)
    if len(named) > 1:
        step.guesses.append({"why": "two_actions", "other": named[1].name})
    elif tool and not named and ((tool[0].istitle() and tool[0] in clause.text) or not types):
        step.guesses.append({"why": "no_action", "other": tool[0].strip()})
    elif not (named or types):
        step.guesses.append({"why": "which_action"})
    if last and not clause.who and step.action.type != TRENCHCOAT:
        step.seats = last.seats[: PERFORMERS[step.action.type]]
        step.guesses.append({"why": "nobody"})
    return step


def _is_a_deed(heist: Heist, clause: Clause, begun: bool) -> bool:
    """Whatever its verb: "I shove it" or, once a plan has `begun`, "Dov tries the handle"."""
    if own := OWN_DEED.match(clause.text):
        return begun or not own["later"]
    critters = [each for each in clause.found if each.kind == "critter"]
    first = critters and critters[0].start == 0 and critters[0].value != heist.leader
    return bool(begun and first and words(clause.text[critters[-1].end :]))


def _cast(heist: Heist, step: _Step, place: int, left_out: list[Seat]) -> list[Guess]:
    """Give the step as many performers as its Action takes. Returns all its guesses."""
    need, said = PERFORMERS[step.action.type], step.seats
    if not said and step.clause.who and need == len(heist.crew):
        said = heist.crew
    step.seats = list(dict.fromkeys([*said, *sorted(heist.crew, key=left_out.count)]))[:need]
    if len(said) != need and {"why": "nobody"} not in step.guesses:
        added = [seat for seat in step.seats if seat not in said]
        step.guesses.append({"why": "cast", "added": added, "dropped": said[need:]})
    return [{"place": place, "action": step.action, **guess} for guess in step.guesses]


def _note(clause: Clause) -> str:
    """What Norman does: the words that are left after who does it, and with which Action."""
    text = clause.text
    if bracketed := _NOTE.search(text):
        return bracketed["note"]
    text = re.sub(r"\([^()]*\)", lambda found: " " * len(found[0]), text)
    start = 0
    doers = [each for each in clause.found if each.kind in ("critter", "everybody")]
    for each in clause.found:
        gap = words(_LINKS.sub("", text[start : each.start]))
        if each.kind == "verb" and not values(clause.found, "action", "part"):
            subject = any(
                not words(text[who.end : each.start]) for who in doers if who.end <= each.start
            )
            start = start if start and gap and not subject else each.start
            break
        if each.kind != "verb" and (len(gap) < 3 if each.kind in ("action", "part") else not gap):
            start = each.end
    end = len(text)
    for each in reversed(doers):
        if not _LINKS.sub("", text[each.end : end]):
            end = each.start
    if end < len(text) and (names := _BEFORE_NAMES.search(text, start, end)):
        text = text[: names.start()]
    note = " ".join(re.sub(r"[()]", "", _LINKS.sub("", text[start:])).split()).rstrip("!?")
    return "" if re.fullmatch(r"(?i)the \w+ing|walks?|waits?|\w+ still", note) else note


def _goal(
    heist: Heist, names: Names, plan: Outline, steps: list[_Step], guesses: list[Guess]
) -> str:
    """If none is stated, it is to do what the steps say."""
    stated = [goal for goal in plan.goals if words(goal)]
    deeds = [_as_aim(heist, names, step.note) for step in steps if len(words(step.note)) > 1]
    deeds = [deed for deed in deeds if not re.match("(?:the|an?) ", deed)] or deeds
    goal = stated[0] if stated else plan.wish or ", then ".join(deeds)
    if len(stated) > 1:
        guesses.append({"why": "two_goals", "other": stated[1][:LONGEST_GOAL]})
    elif len(goal) > LONGEST_GOAL:
        guesses.append({"why": "long_goal"})
    elif not goal or (plan.goals and not stated):
        guesses.append({"why": "no_goal"})
    return (goal or f"Get closer to {heist.target}")[:LONGEST_GOAL]


def _as_aim(heist: Heist, names: Names, deed: str) -> str:
    """ "picks the lock" as "pick the lock"."""
    first, _, rest = deed.partition(" ")
    if values(mentions(heist, names, first), "verb"):
        first = re.sub(r"(?<=[sc]h|ss)es$|(?<!s)s$", "", re.sub(r"(?<=..)ies$", "y", first))
    return f"{first} {rest}"


def _line(place: int, step: _Step, names: Names) -> str:
    by = f" by {', '.join(map(names.name, step.seats))}" if step.seats else ""
    note = step.note if len(step.note) <= _LONGEST_NOTE else f"{step.note[:_LONGEST_NOTE]}…"
    return f"ACTION {place}: {step.action.name}{by}" + (f" ({note})" if words(note) else "")
