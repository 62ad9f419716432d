"""Learn whom a player visited."""

from pbm.api import Seat
from pbm.rules.hidden.night import Answer
from pbm.rules.mafia.powers._power import Night, Power


def track(night: Night, seat: Seat, target: Seat) -> Answer:
    return {"target": target, "seen": night.visited_by(target)}


TRACK = Power("track", track, forgery="{target:seat} [VISITED {seen:seat+}]")
