"""The Intuitive names two others, and learns whether they are of one faction."""

from pbm.api import Names, Seat
from pbm.rules.curse.roles._role import Answer, Night, Role


def compare(night: Night, seat: Seat) -> Answer:
    first, second = night.uses[seat]
    alike = (first in night.cave.puppets) == (second in night.cave.puppets)
    return {"first": first, "second": second, "sides": "allies" if alike else "enemies"}


INTUITIVE = Role(
    "Intuitive",
    order="pair",
    act=compare,
    forgery="FORGE INTUITIVE {first:seat} AND {second:seat} ARE {sides:sides}",
    vocabularies={
        "sides": Names({"allies": ["allies", "the same"], "enemies": ["enemies", "different"]})
    },
)
