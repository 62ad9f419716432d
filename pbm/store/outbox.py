"""Outgoing mail: queued in the transaction that causes it, and kept once sent."""

import base64
import json
import re
import secrets
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from pbm.store.kinds import MailKind, Meaning, load_meaning
from pbm.store.table import Table, moment

AT_A_TIME = 100  # mails, from `ready`
KEY = re.compile(r"(?<![a-z0-9])[a-z2-7]{24}(?![a-z0-9])")


@dataclass(frozen=True, slots=True)
class Mail:
    date: datetime
    meaning: Meaning | None  # of an answer to it
    kind: MailKind
    id: int
    key: str
    rank: int
    address: str
    page: int
    game: str | None
    seat: str | None
    turn: int | None
    reply_to: str | None
    refusals: int
    charge: int | None


_PAID = "(charge IS NULL OR (SELECT paid FROM charges WHERE id = charge) IS NOT NULL)"


class Outbox(Table):
    def page(self, id: int) -> bytes:
        """JSON."""
        return zlib.decompress(self._value("SELECT content FROM pages WHERE id = ?", id))

    def add(self, page: Any, readers: Sequence[tuple[str, str | None]], **columns: object) -> None:
        """One copy for each address and seat, with a key of its own."""
        columns["page"] = self._add_page(page)
        names, marks = ", ".join(columns), ", ?" * len(columns)
        sql = f"INSERT INTO outbox (key, address, seat, {names}) VALUES (?, ?, ?{marks})"
        for reader in readers:
            key = base64.b32encode(secrets.token_bytes(15)).decode().lower()
            self._run(sql, key, *reader, *columns.values())

    def rewrite(self, id: int, page: Any) -> None:
        self._run("UPDATE outbox SET page = ? WHERE id = ?", self._add_page(page), id)

    def _add_page(self, page: Any) -> int:
        packed = zlib.compress(json.dumps(page).encode(), 1)
        return self._insert("INSERT INTO pages (content) VALUES (?)", packed)

    def charged_to(self, charges: Sequence[int]) -> list[Mail]:
        marks = ", ".join("?" * len(charges))
        return self._select(f"sent IS NULL AND charge IN ({marks}) ORDER BY id", *charges)

    def named_in(self, text: str) -> Mail | None:
        """The mail whose key stands first in `text`."""
        for key in KEY.findall(text.lower())[:50]:
            if found := self._select("key = ?", key):
                return found[0]
        return None

    def latest_to(self, address: str, count: int) -> list[Mail]:
        return self._select("address = ? AND +sent > 0 ORDER BY id DESC LIMIT ?", address, count)

    def tokens_to(self, address: str, game: str) -> list[Mail]:
        return self._select(
            "address = ? AND game = ? AND kind = 'token' ORDER BY id DESC", address, game
        )

    def whispers(self, game: str, since: datetime) -> list[Mail]:
        """The private talk that has reached a game's seats."""
        where = "game = ? AND kind = 'whisper' AND seat IS NOT NULL AND +sent > 0 AND date >= ?"
        return self._select(f"{where} ORDER BY id", game, since)

    def waiting_for(self, game: str, seat: str) -> list[Mail]:
        return self._select("sent IS NULL AND game = ? AND seat = ?", game, seat)

    def readdress(self, id: int, address: str, seat: str | None) -> None:
        sql = "UPDATE outbox SET address = ?, seat = ?, retry = 0, refusals = 0 WHERE id = ?"
        self._run(sql, address, seat, id)

    def bring_forward(self, game: str, seat: str, kind: MailKind, rank: int) -> None:
        """Give this rank to the seat's mail of a kind that has still to leave."""
        sql = "UPDATE outbox SET rank = ? WHERE sent IS NULL AND game = ? AND seat = ? AND kind = ?"
        self._run(sql, rank, game, seat, kind)

    def close_question(self, id: int) -> None:
        self._run("UPDATE outbox SET meaning = NULL WHERE id = ?", id)

    def ready(self, now: datetime, horizon: datetime, after: tuple[int, int]) -> list[Mail]:
        """The next mails to try. A retry set past `horizon` was set by a clock that ran ahead."""
        return self._select(
            f"sent IS NULL AND (rank, id) > (?, ?) AND (retry <= ? OR retry > ?) AND {_PAID} "
            f"ORDER BY rank, id LIMIT {AT_A_TIME}",
            *after,
            now,
            horizon,
        )

    def unsent(self, id: int) -> str | None:
        """Its address, if it is still to be sent."""
        address: str | None = self._value(
            "SELECT address FROM outbox WHERE id = ? AND sent IS NULL", id
        )
        return address

    def owed(self) -> bool:
        return bool(self._value(f"SELECT 1 FROM outbox WHERE sent IS NULL AND {_PAID} LIMIT 1"))

    def untried(self, game: str, kind: str, turn: int) -> bool:
        """Whether a copy waits that no server has refused."""
        return bool(
            self._value(
                "SELECT 1 FROM outbox WHERE sent IS NULL AND game = ? AND kind = ? AND turn = ? "
                "AND refusals = 0 AND seat IS NOT NULL",
                game,
                kind,
                turn,
            )
        )

    def mark_sent(self, id: int, at: datetime) -> None:
        self._run("UPDATE outbox SET sent = ? WHERE id = ?", at, id)

    def give_up(self, id: int) -> None:
        self._run("UPDATE outbox SET sent = 0 WHERE id = ?", id)

    def mark_refused(self, id: int, retry: datetime, refusals: int) -> None:
        self._run("UPDATE outbox SET refusals = ?, retry = ? WHERE id = ?", refusals, retry, id)

    def redirect(self, game: str, seat: str, address: str) -> None:
        self._run(
            "UPDATE outbox SET address = ?, retry = 0 WHERE sent IS NULL AND game = ? AND seat = ?",
            address,
            game,
            seat,
        )

    def withdraw_tokens(self, game: str) -> None:
        sql = "UPDATE outbox SET sent = 0 WHERE sent IS NULL AND game = ? AND kind = 'token'"
        self._run(sql, game)

    def sent_within(self, now: datetime, span: timedelta) -> int:
        """To either side, so that a clock set back holds up mail for two spans at most."""
        sql = "SELECT count(*) FROM outbox WHERE sent > ? AND sent < ?"
        return int(self._value(sql, now - span, now + span))

    def uncharged(self, now: datetime, span: timedelta) -> list[tuple[datetime | None, int]]:
        """How much mail that has no charge was sent when; under None, how much is about to be."""
        rows = self._run(
            "SELECT sent, count(*) FROM outbox WHERE charge IS NULL AND sent > ? AND sent < ? "
            "GROUP BY sent UNION ALL "
            "SELECT NULL, count(*) FROM outbox WHERE charge IS NULL AND sent IS NULL "
            "AND refusals = 0",
            now - span,
            now + span,
        )
        return [(sent and moment(sent), count) for sent, count in rows]

    def forget(self, address: str) -> None:
        self._run(
            "UPDATE outbox SET address = '', reply_to = NULL, sent = coalesce(sent, 0) "
            "WHERE address = ?",
            address,
        )
        self._run("UPDATE outbox SET meaning = NULL WHERE instr(meaning, ?)", json.dumps(address))
        named = re.compile(rb"(?i)(?<![\w.+-])" + re.escape(address.encode()) + rb"(?![\w-])")
        for id in self._column("SELECT id FROM pages"):
            page, count = named.subn(b"(forgotten)", self.page(id))
            if count:
                self._run("UPDATE pages SET content = ? WHERE id = ?", zlib.compress(page), id)

    def _select(self, where: str, *values: object) -> list[Mail]:
        rows = self._run(
            "SELECT date, meaning, kind, id, key, rank, address, page, game, seat, turn, "
            f"reply_to, refusals, charge FROM outbox WHERE {where}",
            *values,
        )
        return [
            Mail(moment(date), load_meaning(meaning), MailKind(kind), *rest)
            for date, meaning, kind, *rest in rows
        ]
