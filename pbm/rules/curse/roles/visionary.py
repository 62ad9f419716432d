"""The Visionary names another player, and learns their role."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role


def see(night: Night, seat: Seat) -> Answer:
    [target] = night.uses[seat]
    return {"target": target, "role": night.cave.roles[target]}


VISIONARY = Role(
    "Visionary", order="vision", act=see, forgery="FORGE VISION {target:seat} IS {role:role}"
)
