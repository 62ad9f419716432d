"""The Watcher names a player, and learns who else used a power on them."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role


def watch(night: Night, seat: Seat) -> Answer:
    [target] = night.uses[seat]
    return {"target": target, "seen": night.visitors_of(target, but=seat)}


WATCHER = Role(
    "Watcher",
    order="power",
    act=watch,
    forgery="FORGE WATCHER {target:seat} [VISITED BY {seen:seat+}]",
)
