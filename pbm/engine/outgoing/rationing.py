"""Which private mail leaves now, and which is saved on. Pure, like the planner.

It sees charges and never mails. A charge is the same whatever its sender's role, so nothing that
is decided here can give a role away.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from pbm.engine.game.calendar import DAY, HOUR, MINUTE
from pbm.engine.outgoing.planner import Plan
from pbm.store import Charge, Priority

LAPSES = {Priority.STRANGER: 6 * HOUR, Priority.APPLICANT: 24 * HOUR}
_MOST_A_DAY = {Priority.STRANGER: 10, Priority.APPLICANT: 100}  # with or without a limit
_SHARE_OF_LIMIT = {Priority.STRANGER: 0.02, Priority.APPLICANT: 0.1, Priority.SIGNUP: 0.25}
_MOST_MERGED = 50
_TRICKLE = 1 / 16  # of the limit: what a sender who is over their share still gets in a day
_SURE_RECEIPTS = 8  # a day, for a sender's orders, however much else they have sent


def spares_bare_receipts(plan: Plan) -> bool:
    """Whether a receipt that says only "passed on" is dropped. That is the first saving."""
    return plan.private > plan.spare / 5 or _short(plan)


def over_share(plan: Plan, spent: int) -> bool:
    """One sender may have half as much as is still free for private mail. So a flood stops by
    itself and leaves most of the room, while a lively sender on a quiet day is not held back."""
    return spent > max(plan.spare * 0.85 - plan.private, plan.spare / 6) / 2


def room_kept(plan: Plan, priority: Priority) -> float:
    """What mail of this priority must leave for the mail above it."""
    return {Priority.ORDER: 0, Priority.TALK: 1 / 4}.get(priority, 3 / 4) * plan.cushion


def _short(plan: Plan) -> bool:
    return plan.room < plan.cushion / 2


def _near_deadline(plan: Plan) -> bool:
    return any(each.deadline and each.deadline - plan.now < 45 * MINUTE for each in plan.tables)


def _pause(plan: Plan) -> timedelta:
    """How long lines to one reader are gathered into one mail. That is the second saving."""
    if _near_deadline(plan):
        return timedelta()
    load = plan.private / max(plan.spare, 1)
    return (25 if load > 0.65 else 10 if load > 0.4 else 0) * MINUTE


class Rationing:
    """`plan` is None if there is no limit. `paid` are the charges of the last 24 hours."""

    def __init__(self, plan: Plan | None, now: datetime, paid: Sequence[Charge]) -> None:
        self._plan, self._now = plan, now
        self._spent = 0  # since the plan was made
        self._by_payer, self._by_priority = Counter[str](), Counter[Priority]()
        self._receipts = Counter[str]()
        self._last: dict[object, datetime] = {}
        for charge in paid:
            self._note(charge)

    def leaving(self, held: Sequence[Charge]) -> Iterator[list[Charge]]:
        """The charges to pay now, with their final costs. Those in one list share their mails."""
        done: set[int] = set()
        blocked: set[tuple[str, Priority]] = set()  # nobody's mail overtakes their own
        for first in sorted(held, key=lambda charge: (-charge.priority, charge.id)):
            if first.id in done or (first.payer, first.priority) in blocked:
                continue
            bundle = [first]
            if first.topic and self._saving(first):
                alike = (each for each in held if each.topic == first.topic and each.id not in done)
                bundle = _merged(list(alike)[:_MOST_MERGED])
            cost = sum(charge.cost for charge in bundle)
            if not (self._in_turn(first, cost) and self._fits(first.priority, cost)):
                blocked.add((first.payer, first.priority))
                continue
            self._spent += cost
            for charge in bundle:
                done.add(charge.id)
                self._note(replace(charge, paid=self._now))
            yield bundle

    def _note(self, charge: Charge) -> None:
        self._by_payer[charge.payer] += charge.cost
        self._by_priority[charge.priority] += charge.cost
        self._receipts[charge.payer] += charge.cost * (charge.priority is Priority.ORDER)
        for key in (charge.topic, (charge.payer, charge.priority)):
            self._last[key] = charge.paid or self._now

    def _since(self, key: object) -> timedelta:
        return abs(self._now - self._last[key]) if key in self._last else timedelta.max

    def _flooding(self, charge: Charge) -> bool:
        if self._plan is None or charge.priority not in (Priority.SIGNUP, *Priority.players()):
            return False
        if charge.priority is Priority.ORDER and self._receipts[charge.payer] < _SURE_RECEIPTS:
            return False
        return over_share(self._plan, self._by_payer[charge.payer])

    def _saving(self, charge: Charge) -> bool:
        plan = self._plan
        if plan is None:
            return False
        return bool(_pause(plan)) or _short(plan) or self._flooding(charge) or self._waited(charge)

    def _waited(self, charge: Charge) -> bool:
        return self._now - charge.queued > MINUTE

    def _in_turn(self, charge: Charge, cost: int) -> bool:
        if (plan := self._plan) is None:
            return True
        if self._flooding(charge):
            wait = 20 * MINUTE if _near_deadline(plan) else cost * DAY / (plan.limit * _TRICKLE)
            return self._since((charge.payer, charge.priority)) >= wait
        if charge.topic and charge.priority is Priority.TALK:
            return self._since(charge.topic) >= _pause(plan)
        return True

    def _fits(self, priority: Priority, cost: int) -> bool:
        plan, total = self._plan, self._by_priority[priority] + cost
        if total > _MOST_A_DAY.get(priority, total):
            return False
        if plan is None:
            return True
        if priority is Priority.LETTERS:  # room was kept for these, as for an opening
            used = plan.used + self._spent
            return used + cost <= plan.limit or used <= plan.limit - plan.spare
        capped = priority in _SHARE_OF_LIMIT and (plan.seats or priority is not Priority.SIGNUP)
        if capped and total > max(plan.limit * _SHARE_OF_LIMIT[priority], 1):
            return False
        return self._spent + cost + (room_kept(plan, priority) if plan.seats else 0) <= plan.room


def _merged(charges: list[Charge]) -> list[Charge]:
    """Each reader gets one mail. A second author adds one reader: the first author."""
    first, *rest = charges
    other = next((charge for charge in rest if charge.payer != first.payer), None)
    first = replace(first, cost=max(charge.cost for charge in charges))
    return [first, *(replace(charge, cost=int(charge is other)) for charge in rest)]
