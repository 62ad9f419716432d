"""Stop one attack on another player."""

from pbm.api import Seat
from pbm.rules.hidden.night import Answer, Step
from pbm.rules.mafia.powers._power import Night, Power


def protect(night: Night, seat: Seat, target: Seat) -> Answer:
    night.guards[target] += 1
    return {}


PROTECT = Power("protect", protect, Step.PROTECT, on_self=False, synonyms=("SAVE", "HEAL"))
