"""How a planned fight looks to the party that plans it."""

from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.state import Step
from pbm.rules.belmain.steps import fighting
from pbm.rules.belmain.tables import Row

_BODY = 3  # what one more figure adds in melee, as when two fight one
_CLEAR_LEAD = 1.3


def odds(own: Knowledge, plan: list[Step]) -> Row | None:
    """A rough count of both sides as last seen, for the plan's first fight."""
    seen = own.party.seen
    fights = [step for step in plan if fighting(step) and step.get("who") in seen]
    if not fights:
        return None
    leader = own.leader_of(fights[0]["who"])
    band = [name for name in seen if own.leader_of(name) == leader]
    theirs = [name for name in band if "asleep" not in seen[name]["conditions"]]
    ours = [figure.name for figure in own.figures if figure.able]
    us, them = (sum(_BODY + own.cards[name].melee for name in side) for side in (ours, theirs))
    outlook = (
        "better" if us > them * _CLEAR_LEAD else "worse" if them > us * _CLEAR_LEAD else "even"
    )
    marks = [step["who"] for step in fights if step["do"] == "shoot"]
    return {
        "ours": len(ours),
        "theirs": len(theirs),
        "outlook": outlook,
        "screened": [name for name in marks if own.cards[name].rank == "queen"],
    }
