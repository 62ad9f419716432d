"""The Binder names a player, whose power fails that Night."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role


def bind(night: Night, seat: Seat) -> Answer | None:
    [target] = night.uses[seat]
    night.bound.add(target)
    return None if target == seat else {"target": target}


BINDER = Role("Binder", order="power", step="bind", act=bind, forgery="FORGE BINDER {target:seat}")
