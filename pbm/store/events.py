"""The event log."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pbm.api import Event
from pbm.store.table import Table, moment

Origin = Literal["engine", "rules"]

SIGNUP_NEWS = ("joined", "left", "claimed")


@dataclass(frozen=True)
class Source:
    """The order or post that causes an event."""

    mail: int | None
    seat: str | None
    arrived: datetime


@dataclass(frozen=True)
class Entry:
    id: int  # its gaps count secret events, so it is never shown
    at: datetime
    origin: Origin
    event: Event
    mail: int | None = None  # the mail that caused it
    seat: str | None = None


class Events(Table):
    def append(
        self,
        game: str,
        at: datetime,
        origin: Origin,
        event: Event,
        relayed: bool,
        source: Source | None,
    ) -> Entry:
        mail, seat = (source.mail, source.seat) if source else (None, None)
        row = [game, at, origin, event.type, event.version, event.audience, event.telling]
        row += [json.dumps(event.data), relayed, mail, seat]
        id = self._insert("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
        return Entry(id, at, origin, event, mail, seat)

    def after(self, game: str, last: int) -> list[Entry]:
        return self._select("game = ? AND id > ?", game, last)

    def relayed_after(self, game: str, last: int) -> list[Entry]:
        return self._select("game = ? AND id > ? AND relayed", game, last)

    def talk_times(self, game: str, since: datetime) -> list[datetime]:
        """When each mail that caused talk was read."""
        times = self._column(
            "SELECT min(at) FROM events WHERE game = ? AND relayed AND at > ? "
            f"AND type NOT IN {SIGNUP_NEWS} GROUP BY letter",
            game,
            since,
        )
        return [*map(moment, times)]

    def public(self, game: str, last: int = 0) -> list[Entry]:
        """All that the table has been told, in order."""
        return self._select("game = ? AND id > ? AND telling IN ('news', 'notice')", game, last)

    def _select(self, where: str, *values: object) -> list[Entry]:
        rows = self._run(
            "SELECT id, at, origin, type, audience, data, telling, version, letter, seat "
            f"FROM events WHERE {where} ORDER BY id",
            *values,
        )
        return [
            Entry(id, moment(at), origin, Event(type, to, json.loads(data), how, version), *source)
            for id, at, origin, type, to, data, how, version, *source in rows
        ]
