"""The talk and news that each reader has yet to be sent."""

import json
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from pbm.api import Seat
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.render import Page
from pbm.store import Entry

_MOST_TALK = 1_000_000  # characters in a mail, so that no talker makes a result too large to send


def told(context: Context, game: Game, entry: Entry) -> Page:
    """A public event in words, which name whoever had each seat at the time."""
    event = entry.event
    if entry.origin == "engine":
        number = game.chronicle.numbers.get(entry.id)
        return context.write(game, "engine/news.txt", event.type, number=number, **event.data)
    if kept := context.store.get(f"told {entry.id}"):
        return Page("", json.loads(kept))
    names = game.chronicle.names_at(entry.id)
    return context.write_as(names, game, "rules/news.txt", event.type, event.data)


def within(entries: Sequence[Entry], most: int | None = None) -> list[Entry]:
    """As many, from the first, as come to `most` characters; by default, as one mail carries."""
    sizes = accumulate(len(str(entry.event.data)) for entry in entries)
    room = _MOST_TALK if most is None else most
    return list(entries[: sum(size <= room for size in sizes)])


def keep_words(context: Context, game: Game, results: list[Entry]) -> None:
    """A phase's results stay as they were told, however a host rewords the templates later."""
    for entry in results:
        context.store.put(f"told {entry.id}", json.dumps(told(context, game, entry).blocks))


class Backlog:
    """The talk and news that each seat has yet to be sent."""

    def __init__(self, context: Context, game: Game) -> None:
        self.context, self.game = context, game
        self.readers = context.store.people.preferences(game.id)
        oldest = min((reader.told for reader in self.readers.values()), default=game.last_event)
        self._entries = context.store.events.relayed_after(game.id, oldest)
        self._pages: dict[int, Page] = {}
        self.left_over = False

    @cached_property
    def _all_fits(self) -> bool:
        return len(within(self._entries)) == len(self._entries)

    def delivery(self, seat: Seat) -> str:
        return self.readers[seat].delivery or self.game.options.delivery

    def of(self, seat: Seat | None) -> list[Entry]:
        if seat is None or self.delivery(seat) == "stop":
            return []
        return [entry for entry in self._entries if entry.id > self.readers[seat].told]

    def pages(self, entries: Sequence[Entry]) -> list[Page]:
        for entry in entries:
            if entry.id not in self._pages:
                self._pages[entry.id] = told(self.context, self.game, entry)
        return [self._pages[entry.id] for entry in entries]

    def take(self, seat: Seat | None) -> list[Entry]:
        """As much as one mail carries. The rest waits for the next."""
        waiting = self.of(seat)
        taken = waiting if self._all_fits else within(waiting)
        if seat is not None and self._entries:
            last = taken[-1] if len(taken) < len(waiting) else self._entries[-1]
            self.context.store.people.prefer(self.game.id, seat, told=last.id)
        if len(taken) < len(waiting):
            self.left_over = True
        return taken
