"""The names of the team's Actions."""

import re

from pbm.api import Names
from pbm.rules.norman.state import TYPES, Action, Heist

LONGEST_NAME = 40

_LINKS = ("a", "an", "the", "and", "of", "to", "in", "on", "with", "from", "for", "into")


def action_names(heist: Heist) -> Names:
    """Keyed by each Action's own name. "Legs" or "Walk" will do while it fits only one."""
    entries = {
        a.name: [a.name, f"{a.type} {a.level} {a.name}", f"{a.type} {a.name}"]
        for a in heist.actions
    }
    return Names(entries, weak=["1 2 3 i"])


def is_taken(heist: Heist, name: str) -> bool:
    """Whether a plan could not tell this name from a type, or from an Action that the team has."""
    known = [*TYPES, *(action.name for action in heist.actions if action != heist.fresh_prize)]
    return Names({"known": known, "new": [name]}).find(name).key != "new"


def default_prize(heist: Heist) -> Action:
    """The new Action if the game master names none: the Goal, done as the last planned Action."""
    caper = heist.caper
    last = [step for step in caper.steps if not step.filler][-1]
    words = re.findall(r"[^\W_][\w'’-]*", caper.goal)[:4]
    while len(words) > 1 and words[-1].lower() in _LINKS:
        words.pop()
    name = " ".join(word.capitalize() for word in words)[: LONGEST_NAME - 10].strip()
    while is_taken(heist, name):
        name = f"{name} {caper.number}"
    return Action(last.action.type, caper.prize_level, name, caper.goal)
