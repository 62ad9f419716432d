"""What the provider's limits let leave in one sitting. This is the last word on any mail."""

from datetime import datetime
from math import inf

from pbm.engine.context import Context
from pbm.engine.game.calendar import DAY, MINUTE
from pbm.engine.outgoing.planner import WINDOW
from pbm.store import Mail


class Room:
    def __init__(self, context: Context, now: datetime) -> None:
        config, outbox = context.config, context.store.outbox
        self._any = self._uncharged = inf
        if config.minute_limit:
            self._any = config.minute_limit - outbox.sent_within(now, MINUTE)
        if config.daily_limit:
            self._any = min(self._any, config.daily_limit - outbox.sent_within(now, DAY))
            # A bulletin waits by what was charged, since what was really sent depends on roles.
            charged = sum(each.cost for each in context.store.charges.paid_within(now, WINDOW))
            sent = sum(count for at, count in outbox.uncharged(now, WINDOW) if at)
            self._uncharged = config.daily_limit - charged - sent

    def admits(self, mail: Mail) -> bool:
        return self._any > 0 and (mail.charge is not None or self._uncharged > 0)

    def spend(self, mail: Mail, sent: bool) -> None:
        self._any -= sent
        self._uncharged -= sent and mail.charge is None
