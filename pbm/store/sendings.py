"""When mail left, and taking that back for mail that the provider dropped."""

from datetime import datetime

from pbm.store.table import Table, moment


class Sendings(Table):
    def left(self, id: int) -> datetime | None:
        """None if the mail still waits, or was given up."""
        sent = self._value("SELECT sent FROM outbox WHERE id = ?", id)
        return moment(sent) if sent else None

    def latest(self) -> float:
        return float(self._value("SELECT max(sent) FROM outbox WHERE sent IS NOT NULL") or 0)

    def take_back(self, id: int, refusals: int) -> None:
        """Queue a mail again, unless it was given up."""
        self._run(
            "UPDATE outbox SET sent = NULL, retry = 0, refusals = ? WHERE id = ? AND sent IS NOT 0",
            refusals,
            id,
        )

    def awaited_by(self, address: str) -> bool:
        sql = "SELECT 1 FROM outbox WHERE sent IS NULL AND address = ?"
        return bool(self._value(sql, address))

    def seats_awaiting(self, game: str, kind: str, turn: int) -> set[str]:
        sql = "SELECT seat FROM outbox WHERE sent IS NULL AND game = ? AND kind = ? AND turn = ?"
        return set(self._column(sql, game, kind, turn))
