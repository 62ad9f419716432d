"""The Empath learns the role of the player whom the Day before Paralyzed."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role


def feel(night: Night, seat: Seat) -> Answer | None:
    victim = night.cave.day_victim
    if victim is None or night.cave.states[victim] != "paralyzed":  # Summoned, or revived
        return None
    return {"target": victim, "role": night.cave.roles[victim]}


EMPATH = Role("Empath", act=feel, forgery="FORGE EMPATH {target:seat} IS {role:role}")
