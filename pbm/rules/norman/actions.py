"""The names of the team's Actions."""

import re

from pbm.api import Names
from pbm.rules.norman.state import ARM, HEAD, LEGS, TRENCHCOAT, TYPES, Action, Heist

LONGEST_NAME = 40

# No two share a word with each other or a starting Action, so one word still names each.
_STOCK = {
    HEAD: ("Small Talk", "Knowing Nod", "Polite Cough", "Winning Smile"),
    ARM: ("Firm Handshake", "Sleight of Paw", "Casual Wave", "Long Reach"),
    LEGS: ("Confident Stride", "Brisk Trot", "Fancy Footwork", "Quiet Tiptoe"),
    TRENCHCOAT: ("Blend In", "Loiter Innocently", "Living Statue", "Deep Breath"),
}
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
    """The new Action if the game master names none: of the type of the last one planned."""
    caper = heist.caper
    last = [step for step in caper.steps if not step.filler][-1]
    if caper.stock_prize:
        stock, had = _STOCK[last.action.type], [action.name for action in heist.actions]
        name = next((each for each in stock if each not in had), f"{stock[0]} {caper.number}")
        about = f"A knack picked up in Caper {caper.number}."
    else:
        name, about = _after_goal(caper.goal), caper.goal
    while is_taken(heist, name):
        name = f"{name} {caper.number}"
    return Action(last.action.type, caper.prize_level, name, about)


def _after_goal(goal: str) -> str:
    words = re.findall(r"[^\W_][\w'’-]*", goal)[:4]
    while len(words) > 1 and words[-1].lower() in _LINKS:
        words.pop()
    return " ".join(word.capitalize() for word in words)[: LONGEST_NAME - 10].strip()
