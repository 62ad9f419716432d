"""Where each step of a plan takes a party, by what the party knows.

Receipts and the turn itself both ask here, so a receipt shows the route that will be walked.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pbm.rules.belmain.cards import Card
from pbm.rules.belmain.palace import Palace, Spot
from pbm.rules.belmain.state import Party, Step

RANGES = {
    "acceptance": 0,
    "flash": 5,  # it bursts 1" ahead and blinds within 4"
    "charm": 4,
    "detect": 3,
    "bolt": 6,
    "sleep": 4,
    "shriek": 6,
    "trip": 15,
}
_TRAILING = 3  # inches behind somebody who is followed
HOSTILE = ("flash", "bolt", "sleep", "shriek", "trip")


def together(plan: list[Step]) -> list[Step]:
    """The first step; or all the fighting steps at the plan's head, since they work as one."""
    return list(takewhile(fighting, plan)) or plan[:1]


def with_errands(plan: list[Step]) -> Iterator[Step]:
    return (each for step in plan for each in (step, *step.get("plan", ())))


def fighting(step: Step) -> bool:
    hostile = step.get("spell") in HOSTILE and "door" not in step
    return hostile or step["do"] in ("attack", "shoot")


def goal(
    palace: Palace, party: Party, cards: Sequence[Card], step: Step
) -> tuple[Spot, int] | None:
    """The spot that a step is aimed at, and how near the party must come. None: stay put."""
    reach = RANGES[step["spell"]] if "spell" in step else 0
    if "who" in step:
        if step["who"] not in party.seen:
            return None
        if step["do"] == "shoot":
            reach = max((card.missile["range"] for card in cards if card.missile), default=0)
        return party.seen[step["who"]]["at"], _TRAILING if step["do"] == "follow" else reach or 1
    if "door" in step:
        door = palace.doors[step["door"]]
        return door.inner if step["do"] in ("fasten", "open") else door.outer, reach
    if "hide" in step:
        return palace.hides[step["hide"]], reach
    if step.get("spell") == "acceptance":
        return palace.orb, reach
    if step["do"] == "take" and party.sceptre:
        return party.sceptre["at"], 0
    return (step["place"], 0) if "place" in step else None


def known_door(palace: Palace, party: Party, name: str) -> str:
    return party.doors.get(name, "fastened" if palace.doors[name].fastened else "open")


def has_key(cards: Sequence[Card], door: str) -> bool:
    return any(door in card.keys for card in cards)


def shut_doors(palace: Palace, party: Party, cards: Sequence[Card]) -> set[str]:
    """The doors that the party expects to have to break."""
    fastened = (name for name in palace.doors if known_door(palace, party, name) == "fastened")
    return {name for name in fastened if not has_key(cards, name)}


def speed(party: Party, cards: Sequence[Card]) -> int:
    """A party keeps together, so it goes at its slowest figure's pace."""
    return max(1, min(card.move for card in cards) - party.fatigue)
