"""Learn whether a player appears to be Mafia."""

from pbm.api import Seat
from pbm.rules.hidden.night import Answer
from pbm.rules.mafia.powers._power import Night, Power


def investigate(night: Night, seat: Seat, target: Seat) -> Answer:
    return {"target": target, "finding": "guilty" if target in night.look_guilty else "innocent"}


INVESTIGATE = Power(
    "investigate",
    investigate,
    forgery="{target:seat} IS {finding:finding}",
    synonyms=("CHECK", "INSPECT"),
)
