"""Reading the Leader's plan, and checking who performs what.

GOAL: open the door
ACTION 1: Normal Walk by Ada and Bram (cross the room)
"""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pbm.api import Names, Seat, Verdict, accept, refuse
from pbm.rules.norman.actions import action_names
from pbm.rules.norman.state import (
    ACTIONS_A_CAPER,
    ARM,
    HEAD,
    LEGS,
    PATIENCE,
    TRENCHCOAT,
    Action,
    Heist,
    Step,
)

LONGEST_GOAL = 200
_LONGEST_LINE = 300
PERFORMERS = {HEAD: 3, ARM: 1, LEGS: 2, TRENCHCOAT: 0}
_TESTS = 3
_LINE = re.compile(r"(?:(?P<goal>goal)|action\s*(?P<place>\d{1,3}\b)?)[\s:.)=*-]*", re.I)
_BEFORE_PERFORMERS = re.compile(r"\s(?:by|with|[-–—])\s|[:,]", re.I)
_EVERYBODY = ("", "all", "everybody", "everyone", "all of us", "us all", "all three of us")


class _Fault(Exception):
    def __init__(self, note: str, **data: Any) -> None:
        self.note, self.data = note, data


def check_goal(goal: str, word: str) -> Verdict | None:
    """The prompt's own Goal has no letters, so an unedited plan is refused here."""
    if not any(letter.isalnum() for letter in goal):
        return refuse("no_goal", word=word)
    if len(goal) > LONGEST_GOAL:
        return refuse("too_long", what="Goal", length=len(goal), longest=LONGEST_GOAL)
    return None


def check_plan(heist: Heist, lines: Sequence[str], names: Names) -> Verdict:
    goals, actions = [], []
    for line in lines:
        start = _LINE.search(line)
        assert start, "the plan's patterns admit no other line"
        rest = line[start.end() :].strip()
        if start["goal"]:
            goals.append(rest.lstrip("… "))
        else:
            actions.append((start["place"], rest))
    if len(goals) > 1:
        return refuse("two_goals")
    goal = "".join(goals)
    if refusal := check_goal(goal, "GOAL"):
        return refusal
    if not 1 <= len(actions) <= ACTIONS_A_CAPER:
        return refuse("action_count", count=len(actions))
    steps = []
    for place, (numbered, text) in enumerate(actions, 1):
        # A gap may be a line that was lost on the way, and a plan can't be mended once accepted.
        if numbered and int(numbered) != place:
            return refuse("misnumbered", place=place, numbered=int(numbered))
        try:
            steps.append(_read_step(heist, text, names))
        except _Fault as fault:
            return refuse(fault.note, place=place, **fault.data)
    steps += [Step(PATIENCE, [], filler=True)] * (ACTIONS_A_CAPER - len(steps))
    plan: dict[str, Any] = {"goal": goal, "steps": [asdict(step) for step in steps]}
    # A stored plan that lacks one of these replays by the rules that took it. See `Caper`.
    plan |= {"brisk": True, "stock_prize": True, "described_prize": True, "not_talk": True}
    plan["needed"] = heist.settings["tests_needed"]
    return accept("plan", args=plan, goal=goal, steps=plan["steps"])


def _read_step(heist: Heist, text: str, names: Names) -> Step:
    if len(text) > _LONGEST_LINE:
        raise _Fault("too_long", what="Action line", length=len(text), longest=_LONGEST_LINE)
    text, _, note = text.partition("(")
    note, _, after = note.rpartition(")") if ")" in note else (note, "", "")
    action, typed = _read_action(heist, f"{text} {after}".strip(" ."))
    if action.type == TRENCHCOAT:
        if typed.lower() not in _EVERYBODY:
            raise _Fault("everybody_performs", action=asdict(action))
        return Step(action, [], note.strip())
    whole_crew = typed and typed.lower() in _EVERYBODY
    seats = list(heist.crew) if whole_crew else _read_performers(heist, typed, names)
    different = list(dict.fromkeys(seats))
    if len(different) != PERFORMERS[action.type] or len(seats) not in (len(different), _TESTS):
        raise _Fault("performers", action=asdict(action), seats=seats)
    # Whoever is named first takes the tests that are left over.
    return Step(action, [seats[0]] * (_TESTS - len(seats)) + seats, note.strip())


def _read_action(heist: Heist, text: str) -> tuple[Action, str]:
    """The Action and the words after it. The longest name is tried first, as one may hold "by"."""
    known = action_names(heist)
    cuts = [(text[: cut.start()], text[cut.end() :]) for cut in _BEFORE_PERFORMERS.finditer(text)]
    cuts.append((text, ""))
    for name, rest in reversed(cuts):
        if len(fits := known.fits(name)) == 1:
            return next(action for action in heist.actions if action.name in fits), rest.strip()
    typed = cuts[0][0].strip()
    choices = known.find(typed).suggestions or [action.name for action in heist.actions]
    raise _Fault("unknown_action", typed=typed, choices=list(choices))


def _read_performers(heist: Heist, typed: str, names: Names) -> list[Seat]:
    seats: list[Seat] = []
    for piece in re.split("[,;&+/]", typed):
        words = piece.split()
        while words:
            if words[0].lower() == "and":
                del words[0]
            elif seats and words[0].lower() in ("twice", "x2", "×2"):
                seats.append(seats[-1])
                del words[0]
            else:
                seat, words = _read_name(heist, words, names)
                seats.append(seat)
    return seats


def _read_name(heist: Heist, words: list[str], names: Names) -> tuple[Seat, list[str]]:
    """The player that the first words name, and the other words."""
    if heist.leader and words[0].lower() in ("me", "myself"):
        return heist.leader, words[1:]
    for length in range(len(words), 0, -1):
        if len(fits := names.fits(" ".join(words[:length]))) == 1:
            [seat] = fits
            if seat not in heist.crew:
                raise _Fault("not_in_crew", seat=seat)
            return seat, words[length:]
    near = [seat for seat in names.find(words[0]).suggestions if seat in heist.crew]
    raise _Fault("unknown_player", typed=words[0], choices=near or heist.crew)
