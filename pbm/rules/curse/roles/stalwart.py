"""The Stalwart withstands the first Night attack."""

from pbm.api import Seat
from pbm.rules.curse.roles._role import Answer, Night, Role
from pbm.rules.hidden.night import Step


def brace(night: Night, seat: Seat) -> Answer:
    if seat not in night.cave.withstood:
        night.braced.add(seat)
    return {}


STALWART = Role("Stalwart", step=Step.PROTECT, act=brace)
