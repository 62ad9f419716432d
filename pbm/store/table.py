"""What the tables share."""

import sqlite3
from datetime import UTC, datetime
from typing import Any


def moment(stamp: float) -> datetime:
    return datetime.fromtimestamp(stamp, UTC)


class Table:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self._db.execute(
            sql, [value.timestamp() if isinstance(value, datetime) else value for value in values]
        )

    def _value(self, sql: str, *values: object) -> Any:
        row = self._run(sql, *values).fetchone()
        return row[0] if row else None

    def _column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self._run(sql, *values)]

    def _insert(self, sql: str, *values: object) -> int:
        return self._run(sql, *values).lastrowid or 0
