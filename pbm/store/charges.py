"""What each sender has spent of their private allowance."""

from datetime import datetime

from pbm.store.table import Table


class Charges(Table):
    def add(self, payer: str, cost: int, urgent: bool) -> int:
        return self._insert("INSERT INTO charges VALUES (NULL, ?, ?, ?, NULL)", payer, cost, urgent)

    def unpaid(self, payer: str | None = None) -> list[tuple[int, str, int, bool]]:
        """Id, payer, cost and urgency, oldest first."""
        return self._run(
            "SELECT id, payer, cost, urgent FROM charges "
            "WHERE paid IS NULL AND payer = coalesce(?, payer) ORDER BY id",
            payer,
        ).fetchall()

    def spent(self, payer: str, since: datetime) -> int:
        return int(
            self._value(
                "SELECT total(cost) FROM charges WHERE payer = ? AND paid > ?", payer, since
            )
        )

    def pay(self, id: int, now: datetime) -> None:
        self._run("UPDATE charges SET paid = ? WHERE id = ?", now, id)
