"""Stop all that a player does tonight."""

from pbm.api import Seat
from pbm.rules.hidden.night import Answer, Step
from pbm.rules.mafia.powers._power import Night, Power


def block(night: Night, seat: Seat, target: Seat) -> Answer:
    return {}  # to act in this step is to block


BLOCK = Power("block", block, Step.BLOCK, synonyms=("ROLEBLOCK",))
