"""What private mail is charged against the send limit. A mail waits until its charge is paid."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from math import inf

from pbm.store.table import Table, moment


class Priority(IntEnum):
    """Higher leaves first. The numbers are stored."""

    STRANGER = -3
    APPLICANT = -2  # has no seat, and is trying to get one
    SIGNUP = -1  # the mail of a game that is not in play
    TALK = 0
    ORDER = 1
    LETTERS = 2  # role cards and results

    @classmethod
    def players(cls) -> tuple["Priority", ...]:
        """What the players of a running game cause."""
        return cls.TALK, cls.ORDER


@dataclass(frozen=True)
class Charge:
    id: int
    payer: str
    cost: int  # the most mails that it could be, whatever the sender's role
    priority: Priority
    topic: str | None
    queued: datetime
    paid: datetime | None


# Mail that was cleared to leave and is still here, through an outage or a limit by the minute.
_UNSENT = "paid < ? AND id IN (SELECT charge FROM outbox WHERE sent IS NULL AND refusals = 0)"


class Charges(Table):
    def add(self, payer: str, cost: int, priority: int, topic: str | None, now: datetime) -> int:
        sql = "INSERT INTO charges (payer, cost, priority, topic, queued) VALUES (?, ?, ?, ?, ?)"
        return self._insert(sql, payer, cost, priority, topic, now)

    def held(self) -> list[Charge]:
        return self._select("paid IS NULL ORDER BY id")

    def paid_within(self, now: datetime, span: timedelta) -> list[Charge]:
        """To either side, so that a clock set back holds up mail for two spans at most."""
        return self._select("paid > ? AND paid < ? ORDER BY paid, id", now - span, now + span)

    def is_held(self, id: int) -> bool:
        return self._value("SELECT 1 FROM charges WHERE id = ? AND paid IS NULL", id) is not None

    def any_of(self, topic: str) -> bool:
        return self._value("SELECT 1 FROM charges WHERE topic = ?", topic) is not None

    def pay(self, id: int, cost: int, now: datetime) -> None:
        self._run("UPDATE charges SET cost = ?, paid = ? WHERE id = ?", cost, now, id)

    def cleared_to_leave(self) -> int:
        """The cost of the mail that is paid for and has yet to leave."""
        return int(self._value(f"SELECT total(cost) FROM charges WHERE {_UNSENT}", inf))

    def paid_but_unsent(self, now: datetime) -> bool:
        return self._value(f"SELECT 1 FROM charges WHERE {_UNSENT}", now) is not None

    def postpone_unsent(self, now: datetime) -> None:
        """The provider counts a mail from when it really leaves."""
        self._run(f"UPDATE charges SET paid = ? WHERE {_UNSENT}", now, now)

    def lapse(self, priority: Priority, before: datetime) -> None:
        """Give up the mail of this priority that has been held since then."""
        stale = "SELECT id FROM charges WHERE paid IS NULL AND priority = ? AND queued < ?"
        sql = f"UPDATE outbox SET sent = 0 WHERE sent IS NULL AND charge IN ({stale})"
        self._run(sql, priority, before)
        self._run(f"UPDATE charges SET paid = 0 WHERE id IN ({stale})", priority, before)

    def forget(self, address: str) -> None:
        """Somebody with no seat is charged under their address."""
        self._run("UPDATE charges SET payer = '', topic = NULL WHERE payer = ?", address)

    def _select(self, where: str, *values: object) -> list[Charge]:
        rows = self._run(
            f"SELECT id, payer, cost, priority, topic, queued, paid FROM charges WHERE {where}",
            *values,
        )
        return [
            Charge(
                id, payer, cost, Priority(priority), topic, moment(queued), paid and moment(paid)
            )
            for id, payer, cost, priority, topic, queued, paid in rows
        ]
