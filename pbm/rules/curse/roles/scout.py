"""The Scout names a player, and learns whom they used a power on or voted against."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role


def follow(night: Night, seat: Seat) -> Answer:
    [target] = night.uses[seat]
    votes = [against for voter, against in night.cave.counted_votes.items() if voter == target]
    return {"target": target, "seen": [*night.visited_by(target), *votes]}


SCOUT = Role(
    "Scout", order="power", act=follow, forgery="FORGE SCOUT {target:seat} [VISITED {seen:seat+}]"
)
