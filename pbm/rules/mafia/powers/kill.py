"""Attack a player: for the Mafia as a team, or with a weapon of one's own."""

from pbm.api import Seat
from pbm.rules.hidden.night import Answer, Step
from pbm.rules.mafia.powers._power import Night, Power


def kill(night: Night, seat: Seat, target: Seat) -> Answer:
    night.attacks[target] += 1
    return {}


KILL = Power("kill", kill, Step.KILL)
SHOOT = Power("shoot", kill, Step.KILL)
