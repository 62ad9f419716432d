"""The Binder names a player, whose power fails that Night."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role
from pbm.rules.hidden.night import Step


def bind(night: Night, seat: Seat) -> Answer | None:
    [target] = night.uses[seat]
    return {"target": target}


BINDER = Role(
    "Binder", order="power", step=Step.BLOCK, act=bind, forgery="FORGE BINDER {target:seat}"
)
