"""What every part of the engine works with: the config, the store, the clock and the games."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pbm.api import REFEREE, SECRET, Event, Seat, fact
from pbm.config import Config, Contact
from pbm.engine.game.play import Decision, as_stored
from pbm.engine.game.state import Game
from pbm.render import Page, Templates, plain_text
from pbm.store import Entry, Source, Store

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Heading:
    """`game`, as templates see it."""

    id: str
    title: str


class Context:
    def __init__(self, config: Config, store: Store, clock: Clock = system_clock) -> None:
        self.store = store
        self.clock = clock
        self.now = clock()  # stands still within a transaction
        self.template_faults: dict[str, str] = {}
        self._games: dict[str, Game] = {}
        self._changed: list[set[str]] = []
        self.configure(config)

    def configure(self, config: Config) -> None:
        self.config = config
        self.templates = Templates(config.templates_dir, self.template_faults.__setitem__)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._changed.append(changed := set[str]())
        try:
            with self.store.transaction():
                if len(self._changed) == 1:
                    self.now = self.clock()
                yield
        except BaseException:
            for id in changed:  # they have folded events that the store has dropped
                self._games.pop(id, None)
            raise
        finally:
            self._changed.pop()

    def game(self, id: str) -> Game:
        """Up to date with the log, which another process may have added to."""
        game = self._games.pop(id, None) or Game(id)
        for entry in self.store.events.after(id, game.last_event):
            game.fold(entry)
        self._games[id] = game
        return game

    def record(self, game: Game, event: Event, source: Source | None = None) -> Entry:
        """Log and fold one of the engine's own events."""
        event = replace(event, data=as_stored(event.data))
        self.changing(game, source)
        relayed = event.telling == "news"
        entry = self.store.events.append(game.id, self.now, "engine", event, relayed, source)
        game.fold(entry)
        return entry

    def record_step(
        self, game: Game, step: Decision, relayed: bool, source: Source | None
    ) -> list[Entry]:
        """Log what the rules have decided, and already applied."""
        log = partial(self.store.events.append, game.id, self.now, source=source)
        header = fact("step", SECRET, cause=step.cause.dump(), draws=step.draws)
        entries = [log("engine", header, False)]
        entries += [log("rules", each, relayed and each.telling == "news") for each in step.events]
        game.last_event = entries[-1].id
        return entries[1:]

    def changing(self, game: Game, source: Source | None = None) -> None:
        """Call before a game changes: it is then due a look, and is reloaded after a failure.

        Every order and post takes effect through here, so no route can get a late one in.
        """
        assert self._changed, "games change only in transactions"
        if source and game.closed_at(source.arrived):
            raise RuntimeError(f"something that came after its deadline reached {game.phase}")
        for changed in self._changed:
            changed.add(game.id)
        self.store.games.rouse(game.id)

    def write(self, game: Game | None, name: str, block: str | None = None, /, **data: Any) -> Page:
        """Render a template. It gets `data`, the game's title and its players' names: no more."""
        if game is None:
            return self.templates.render(name, {"game": None} | data, block=block)
        return self.write_as({}, game, name, block, data)

    def write_as(
        self, names: Mapping[Seat, str], game: Game, name: str, block: str | None, data: Any
    ) -> Page:
        """As `write`, but these seats go by other names than their present holders'."""
        variables = {"game": Heading(game.id, game.options.title)} | data
        if name.startswith("engine/") and _names_its_deadlines(game.rules.templates):
            variables["due"] = self._due(game)
        cast = {REFEREE: (self.config.name, None)} | game.full_cast
        cast |= {seat: (other, cast[seat][1]) for seat, other in names.items()}
        return self.templates.render(
            name, variables, block=block, rules=game.rules.templates, cast=cast
        )

    def _due(self, game: Game) -> str:
        """What the deadline is for, if the rules have words for this wait's."""
        name, rules = "rules/due.txt", game.rules.templates
        if not (game.wait and self.templates.has(name, block=game.timer, rules=rules)):
            return ""
        return plain_text(self.write(game, name, game.timer, phase=game.phase))

    def stored_page(self, id: int) -> Page:
        return _page(self.store.outbox.page(id))

    def usual_zone(self) -> str:
        """For a mail that belongs to no game: the zone of one that is on, or else of any."""
        for id in self.store.games.ids("signup", "play") or self.store.games.ids():
            with suppress(Exception):  # an alert must leave though a game can't be loaded
                return self.game(id).options.timezone
        return "UTC"

    def host(self, address: str) -> Contact | None:
        return next((host for host in self.config.hosts if address in host.addresses), None)

    def seat_of(self, host: Contact, game: Game) -> Seat | None:
        seats = (self.store.people.seats_of(address, game.id) for address in host.addresses)
        return next((found[game.id] for found in seats if found), None)

    def plays(self, host: Contact, game: Game | None = None) -> bool:
        """Whether a host is a player in this game, or else in any, while it has secrets."""
        people, only = self.store.people, game.id if game else None
        games = (
            self.game(id)
            for address in host.addresses
            for id, seat in people.seats_of_user(address, only).items()
            if seat != REFEREE
        )
        return any(played.wait and not played.outcome for played in games)

    def a_host_plays(self, game: Game | None = None) -> bool:
        return any(self.plays(host, game) for host in self.config.hosts)


@lru_cache
def _names_its_deadlines(templates: Path) -> bool:
    return (templates / "due.txt").is_file()


@lru_cache(maxsize=64)
def _page(stored: bytes) -> Page:
    """Parsed once for all the copies of a mail."""
    return Page(**json.loads(stored))
