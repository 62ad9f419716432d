"""Incoming mail, and the verdict on each."""

import json
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pbm.store.table import Table, moment


@dataclass
class Received:
    id: int
    arrived: datetime
    verdict: str | None = None
    sender: str | None = None
    message_id: str | None = None
    game: str | None = None
    seat: str | None = None
    answers: int | None = None
    words: str | None = None
    shape: str | None = None
    published: bool = False
    answered: bool = False
    tried: bool = False
    detail: dict[str, Any] = field(default_factory=dict)


_FACTS = (
    "verdict, sender, message_id, game, seat, answers, words, shape, published, answered, tried"
)


class Letters(Table):
    def add(self, identity: str, arrived: datetime, raw: bytes) -> int | None:
        """None if this mail is already known. Of two copies that wait, the earlier counts."""
        known = self._value("SELECT id FROM letters WHERE identity = ?", identity)
        if known is not None:
            self._run(
                "UPDATE letters SET arrived = min(arrived, ?) WHERE id = ? AND verdict IS NULL",
                *(arrived, known),
            )
            return None
        id = self._insert(
            "INSERT INTO letters (identity, arrived) VALUES (?, ?)", identity, arrived
        )
        self._run("INSERT INTO raw VALUES (?, ?)", id, raw)
        return id

    def raw(self, id: int) -> bytes:
        return bytes(self._value("SELECT content FROM raw WHERE letter = ?", id) or b"")

    def get(self, id: int) -> Received:
        return self._select("id = ?", id)[0]

    def waiting(self) -> list[Received]:
        return self._select("verdict IS NULL")

    def about(self, game: str) -> list[Received]:
        """The mail of one game, and that which reached none."""
        return self._select("coalesce(game, ?) = ?", game, game)

    def recent(self, sender: str, since: datetime) -> list[Received]:
        """One address's mail with a verdict, without the detail."""
        return self._select("sender = ? AND arrived > ?", sender, since, detail="NULL")

    def unpublished(self, message_id: str) -> bool:
        least = self._value("SELECT min(published) FROM letters WHERE message_id = ?", message_id)
        return bool(least == 0)

    def save(self, mail: Received) -> None:
        facts = [getattr(mail, name) for name in _FACTS.split(", ")]
        self._run(
            f"UPDATE letters SET ({_FACTS}, detail) = ({', '.join('?' * len(facts))}, ?) "
            "WHERE id = ?",
            *(*facts, json.dumps(mail.detail), mail.id),
        )

    def forget(self, address: str) -> int:
        """Erase all mail from this address or naming it, but for what tells that it was read."""
        ids = self._column(
            "SELECT id FROM letters JOIN raw ON letter = id WHERE verdict IS NOT NULL "
            "AND (sender = ? OR instr(lower(CAST(content AS TEXT)), ?))",
            *(address, address),
        )
        for id in ids:
            self._run("DELETE FROM raw WHERE letter = ?", id)
            self._run(
                "UPDATE letters SET sender = nullif(sender, ?), message_id = NULL, detail = NULL "
                "WHERE id = ?",
                *(address, id),
            )
        return len(ids)

    def _select(self, where: str, *values: object, detail: str = "detail") -> list[Received]:
        rows = self._run(
            f"SELECT id, arrived, {detail}, {_FACTS} FROM letters WHERE {where} "
            "ORDER BY arrived, id",
            *values,
        )
        found = []
        for id, arrived, details, *facts in rows:
            found.append(Received(id, moment(arrived), *facts))
            if details:
                found[-1].detail = json.loads(details)
        return found
