"""What the hosts have been told is wrong."""

from dataclasses import dataclass
from datetime import datetime

from pbm.store.table import Table, moment


@dataclass(frozen=True)
class Alert:
    key: str
    at: datetime
    text: str
    spoiler: bool


class Alerts(Table):
    def standing(self, now: datetime) -> list[Alert]:
        rows = self._run(
            "SELECT key, at, text, spoiler FROM alerts WHERE coalesce(until > ?, 1) ORDER BY at",
            now,
        )
        return [Alert(key, moment(at), text, bool(spoiler)) for key, at, text, spoiler in rows]

    def get(self, key: str, now: datetime) -> Alert | None:
        """The alert of this key, if it stands."""
        return next((each for each in self.standing(now) if each.key == key), None)

    def put(self, alert: Alert, until: datetime | None) -> None:
        self._run(
            "REPLACE INTO alerts VALUES (?, ?, ?, ?, ?)",
            alert.key,
            alert.at,
            alert.text,
            alert.spoiler,
            until,
        )

    def clear(self, key: str) -> None:
        if self._value("SELECT 1 FROM alerts WHERE key = ?", key):  # spare an idle round the write
            self._run("DELETE FROM alerts WHERE key = ?", key)

    def forget(self, address: str) -> None:
        self._run("DELETE FROM alerts WHERE instr(text, ?)", address)
