"""Learn who else visited a player."""

from pbm.api import Seat
from pbm.rules.hidden.night import Answer
from pbm.rules.mafia.powers._power import Night, Power


def watch(night: Night, seat: Seat, target: Seat) -> Answer:
    return {"target": target, "seen": night.visitors_of(target, but=seat)}


WATCH = Power("watch", watch, forgery="{target:seat} [VISITED BY {seen:seat+}]")
