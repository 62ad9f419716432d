"""The Guardian shields another player for the Night, but not the same one twice running."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role
from pbm.rules.hidden.night import Step


def shield(night: Night, seat: Seat) -> Answer | None:
    [target] = night.uses[seat]
    # The receipt could not refuse these without telling a Guardian from any other sender.
    if target == seat or night.cave.last_uses.get(seat) == [target]:
        return None
    night.shielded.add(target)
    return {"target": target}


GUARDIAN = Role(
    "Guardian", order="power", step=Step.PROTECT, act=shield, forgery="FORGE GUARDIAN {target:seat}"
)
