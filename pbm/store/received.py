"""Incoming mail, and the verdict on each."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from pbm.store.kinds import MailVerdict
from pbm.store.table import Table, moment


@dataclass(frozen=True)
class Detail:
    """What is kept of a mail, for `pbm explain` and for the next holder of its seat."""

    secret: bool = True  # that it was sent at all may be a secret
    phase: str | None = None
    typed: str | None = None
    orders: Sequence[str] = ()  # the forms of its timed orders, if they were obeyed
    notes: Sequence[tuple[str, list[Any]]] = ()  # each rule applied, and the receipt's blocks
    question: list[Any] | None = None
    talk: Sequence[tuple[str, str]] = ()  # each line of the rules' private talk: form and text
    trace: str | None = None


@dataclass(frozen=True)
class Received:
    id: int
    arrived: datetime
    verdict: MailVerdict | None = None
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
    detail: Detail = field(default_factory=Detail)


_FACTS = (
    "verdict, sender, message_id, game, seat, answers, words, shape, published, answered, tried"
)


class ReceivedMails(Table):
    def add(self, identity: str, arrived: datetime, raw: bytes) -> int | None:
        """None if this mail is already known. Of two copies that wait, the earlier counts."""
        known = self._value("SELECT id FROM letters WHERE identity = ?", identity)
        if known is not None:
            self._run(
                "UPDATE letters SET arrived = min(arrived, ?) WHERE id = ? AND verdict IS NULL",
                arrived,
                known,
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

    def has_verdict(self, id: int) -> bool:
        return self._value("SELECT verdict FROM letters WHERE id = ?", id) is not None

    def waiting(self) -> list[Received]:
        return self._select("verdict IS NULL")

    def about(self, game: str) -> list[Received]:
        """The mail of one game, and that which reached none."""
        return self._select("coalesce(game, ?) = ? AND verdict IS NOT 'own'", game, game)

    def from_seats(self, game: str, last: int) -> list[Received]:
        """The players' mail that was stored after the mail `last`."""
        return self._select("id > ? AND game = ? AND seat IS NOT NULL", last, game)

    def newest(self) -> int:
        return int(self._value("SELECT max(id) FROM letters WHERE verdict IS NOT NULL") or 0)

    def recent(self, sender: str, since: datetime) -> list[Received]:
        """One address's mail with a verdict, without the detail. Of a flood, only the newest
        and those that were answered."""
        newest = "SELECT id FROM letters WHERE sender = ?1 ORDER BY arrived DESC LIMIT 400"
        where = f"sender = ?1 AND arrived > ?2 AND (answered OR id IN ({newest}))"
        return self._select(where, sender, since, detail="NULL")

    def unpublished(self, message_id: str) -> bool:
        """Whether this is a player's mail that was not posted."""
        sql = "SELECT min(published) FROM letters WHERE message_id = ? AND game IS NOT NULL"
        return bool(self._value(sql, message_id) == 0)

    def drop_raw(self, id: int) -> None:
        self._run("DELETE FROM raw WHERE letter = ?", id)

    def replace_raw(self, id: int, raw: bytes) -> None:
        self._run("UPDATE raw SET content = ? WHERE letter = ?", raw, id)

    def lapse(self, before: datetime, held: Sequence[MailVerdict]) -> None:
        """Drop the content of older mail from no seat. What is `held` lasts as its game does."""
        self._run(
            "DELETE FROM raw WHERE letter IN (SELECT letters.id FROM letters "
            "LEFT JOIN games ON games.id = game "
            "WHERE seat IS NULL AND arrived < ? AND verdict IS NOT NULL "
            f"AND (stage = 'over' OR verdict NOT IN ({', '.join('?' * len(held))})))",
            before,
            *held,
        )

    def save(self, mail: Received) -> None:
        facts = [getattr(mail, name) for name in _FACTS.split(", ")]
        self._run(
            f"UPDATE letters SET ({_FACTS}, detail) = ({', '.join('?' * len(facts))}, ?) "
            "WHERE id = ?",
            *facts,
            json.dumps(vars(mail.detail)),
            mail.id,
        )

    def forget(self, address: str) -> int:
        """Erase all mail from this address or naming it, but for what tells that it was read."""
        ids = self._column(
            "SELECT id FROM letters LEFT JOIN raw ON letter = id WHERE verdict IS NOT NULL AND "
            "(sender = ?1 OR instr(lower(CAST(content AS TEXT)), ?1) OR instr(lower(detail), ?1))",
            address,
        )
        for id in ids:
            self.drop_raw(id)
            self._run(
                "UPDATE letters SET sender = nullif(sender, ?), message_id = NULL, detail = NULL "
                "WHERE id = ?",
                address,
                id,
            )
        return len(ids)

    def _select(self, where: str, *values: object, detail: str = "detail") -> list[Received]:
        rows = self._run(
            f"SELECT id, arrived, {_FACTS}, {detail} FROM letters WHERE {where} "
            "ORDER BY arrived, id",
            *values,
        )
        found = []
        for id, arrived, *columns, details in rows:
            facts = dict(zip(_FACTS.split(", "), columns, strict=True))
            facts["verdict"] = facts["verdict"] and MailVerdict(facts["verdict"])
            facts["detail"] = Detail(**json.loads(details)) if details else Detail()
            found.append(Received(id, moment(arrived), **facts))
        return found
