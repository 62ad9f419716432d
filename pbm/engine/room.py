"""What the provider's limits let leave now."""

from datetime import datetime

from pbm.engine import budget
from pbm.engine.calendar import DAY, MINUTE
from pbm.engine.desk import Desk
from pbm.engine.outbox import UNRESERVED
from pbm.store import Mail


def release_held(desk: Desk) -> None:
    if desk.store.charges.unpaid():
        with desk.transaction():
            budget.settle(desk)


class Room:
    """What the limits leave for this sitting."""

    def __init__(self, desk: Desk, now: datetime) -> None:
        sent, shares = desk.store.outbox.sent_within, budget.shares(desk)
        self.any = self.unreserved = float("inf")
        if desk.config.minute_limit:
            self.any = desk.config.minute_limit - sent(now, MINUTE)
        if shares:
            self.any = min(self.any, shares.limit - sent(now, DAY))
            self.unreserved = shares.spare - sent(now, DAY, UNRESERVED)

    def admits(self, mail: Mail) -> bool:
        return self.any > 0 and (mail.rank < UNRESERVED or self.unreserved > 0)

    def spend(self, mail: Mail, sent: bool) -> None:
        self.any -= sent
        self.unreserved -= sent and mail.rank >= UNRESERVED
