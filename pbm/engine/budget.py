"""Sharing out the provider's daily limit. See docs/hosting.md.

The three shares never borrow from each other. If talk could use what private mail left over,
its batches would show when the plotters are busy.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pbm.api import Ruleset
from pbm.engine.calendar import DAY
from pbm.engine.desk import Desk
from pbm.engine.game import Game

STRANGERS = "strangers"  # the payer for answers to people without a seat
_STRANGERS_SHARES = 3
_KEPT_FOR_ORDERS = 3  # of each allowance: a talker still hears that they must wait, and of an order


@dataclass(frozen=True)
class Shares:
    limit: int
    readers: int
    bulletins: int
    letters: int

    @property
    def spare(self) -> int:
        """What is not reserved. A limit too small for every letter still lets receipts through."""
        left = self.limit - self.bulletins
        return max(left - self.letters, left // 4, 0)

    @property
    def allowance(self) -> int:
        return self.spare * 3 // 5 // (self.readers + _STRANGERS_SHARES)

    @property
    def fits(self) -> bool:
        return self.bulletins + self.letters < self.limit and self.allowance > _KEPT_FOR_ORDERS

    @property
    def talk(self) -> int:
        return self.spare - self.allowance * (self.readers + _STRANGERS_SHARES)


def demand(rules: Ruleset[Any, Any], seats: int, hosts: int) -> tuple[int, int, int]:
    """A game's readers, and the most bulletins and letters that it sends in 24 hours."""
    digest_and_notice = 2
    bulletins = (seats + hosts) * (rules.openings_a_day + digest_and_notice)
    return seats + hosts, bulletins, seats * rules.letters_a_day


def shares(desk: Desk) -> Shares | None:
    limit = desk.config.daily_limit
    return None if limit is None else Shares(limit, *desk.store.games.demand())


def charge(desk: Desk, payer: str, cost: int, urgent: bool) -> int | None:
    """Bill private mail to whoever caused it. Mail that names the charge waits until it is paid."""
    if desk.config.daily_limit is None or cost == 0:
        return None
    id = desk.store.charges.add(payer, cost, urgent)
    settle(desk, payer)
    return id


def settle(desk: Desk, payer: str | None = None) -> None:
    """Pay each waiting charge that the last 24 hours leave room for, in order."""
    charges, budget, stuck = desk.store.charges, shares(desk), set()
    for id, who, cost, urgent in charges.unpaid(payer):
        if (who, urgent) in stuck:
            continue
        if budget and (spent := charges.spent(who, desk.now - DAY)):
            room = budget.allowance * (_STRANGERS_SHARES if who == STRANGERS else 1)
            if spent + cost > room - (0 if urgent else _KEPT_FOR_ORDERS):
                stuck.add((who, urgent))
                continue
        charges.pay(id, desk.now)


def may_relay(desk: Desk, game: Game, copies: int, at: datetime) -> bool:
    """Half of a game's share of talk goes as it comes, and the rest is spread over the day."""
    if (budget := shares(desk)) is None:
        return True
    share = budget.talk * len(game.holders) / max(budget.readers, len(game.holders))
    used, last = desk.store.outbox.talk_since(game.id, at - DAY)
    if used + copies > share:
        return False
    return used + copies <= share / 2 or at - last >= DAY * copies / (share / 2)
