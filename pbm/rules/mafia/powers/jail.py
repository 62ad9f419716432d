"""Block a player, and keep every attack from them."""

from pbm.api import Seat
from pbm.rules.hidden.night import Answer, Step
from pbm.rules.mafia.powers._power import Night, Power


def jail(night: Night, seat: Seat, target: Seat) -> Answer:
    night.jailed.add(target)
    return {}


JAIL = Power("jail", jail, Step.JAIL, on_self=False, synonyms=("JAILKEEP",))
