"""How long each player has been silent, and who is away. It goes by public events alone.

A player's silence grows only in waits that awaited them, and neither in a pause nor while they
are away.
"""

from datetime import datetime, timedelta

from pbm.api import Seat
from pbm.engine.game.chronicle import POSTS
from pbm.store import Entry


class Attendance:
    def __init__(self) -> None:
        self.expected: set[Seat] = set()  # in this wait
        self.prodded: set[Seat] = set()  # in this wait
        self._away: dict[Seat, datetime] = {}
        self._running: datetime | None = None  # since when
        self._heard: dict[Seat, datetime] = {}
        self._carried: dict[Seat, timedelta] = {}  # from before the clock last stopped

    def fold(self, entry: Entry, running: bool) -> None:
        """`running` is whether a wait is open and unpaused, now that this event has happened."""
        type, data = entry.event.type, entry.event.data
        if self._running and not running:
            for seat in self.expected:
                passed = max(entry.at - self._counted_from(seat, self._running), timedelta())
                self._carried[seat] = self._carried.get(seat, timedelta()) + passed
        self._running = (self._running or entry.at) if running else None
        if type == "turned":
            self.expected, self.prodded = set(), set()
        elif type == "away":
            self._away[data["seat"]] = datetime.fromisoformat(data["until"])
        elif type in ("back", "replaced"):
            self._away.pop(data.get("seat", ""), None)
        elif type == "prodded":
            self.prodded.add(data["seat"])
        # The notice of a replacement names no seat in a log from 1.0.0.
        if type in ("acted", "away", "back", "prodded", "replaced") and "seat" in data:
            self._start_afresh(data["seat"], entry.at)
        elif type in POSTS and entry.seat:
            self._start_afresh(entry.seat, entry.at)

    def away(self, now: datetime) -> dict[Seat, datetime]:
        """Until when."""
        return {seat: until for seat, until in self._away.items() if until > now}

    def silent_for(self, seat: Seat, length: timedelta) -> datetime | None:
        """When their silence reaches this length, if it is growing."""
        if self._running is None or seat not in self.expected:
            return None
        left = length - self._carried.get(seat, timedelta())
        return self._counted_from(seat, self._running) + max(left, timedelta())

    def _counted_from(self, seat: Seat, running: datetime) -> datetime:
        return max(running, self._heard.get(seat, running), self._away.get(seat, running))

    def _start_afresh(self, seat: Seat, at: datetime) -> None:
        self._heard[seat] = at
        self._carried.pop(seat, None)
