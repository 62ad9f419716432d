"""The names of the team's Actions."""

import re

from pbm.api import Names
from pbm.rules.norman.state import ARM, HEAD, LEGS, TRENCHCOAT, TYPES, Action, Heist

LONGEST_NAME = 40

# No two share a word with each other or a starting Action, so one word still names each.
_STOCK = {
    HEAD: {
        "Small Talk": "Keep a human busy with the weather.",
        "Knowing Nod": "Seem to understand what was said.",
        "Polite Cough": "Get attention, or cover a squeak.",
        "Winning Smile": "Show the right number of teeth.",
    },
    ARM: {
        "Firm Handshake": "Greet a human with the claws in.",
        "Sleight of Paw": "Make a small thing vanish up the sleeve.",
        "Casual Wave": "Look as if you are expected.",
        "Long Reach": "Be, for a moment, two critters long.",
    },
    LEGS: {
        "Confident Stride": "Cross a room as if you owned it.",
        "Brisk Trot": "Hurry without seeming to flee.",
        "Fancy Footwork": "Turn a stumble into a dance.",
        "Quiet Tiptoe": "Move without a click of claws.",
    },
    TRENCHCOAT: {
        "Blend In": "Pass for part of the furniture.",
        "Loiter Innocently": "Look like a man waiting for a bus.",
        "Living Statue": "Hold a pose, whoever is staring.",
        "Deep Breath": "All breathe in at the same time.",
    },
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
        first = next(iter(stock))
        name = next((each for each in stock if each not in had), f"{first} {caper.number}")
        about = stock.get(name, stock[first])
        if not caper.described_prize:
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
