"""A short seeded game with no sockets, which keeps all that its templates produced."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from pathlib import Path
from random import Random
from types import MappingProxyType, SimpleNamespace
from typing import Any, cast

from pbm import rulesets
from pbm.api import SECRET, fact
from pbm.config import Config, Contact
from pbm.demo import casting, letters
from pbm.demo.bots import Bots
from pbm.demo.folder import DOMAIN, HOST, unwritten_config
from pbm.demo.post_office import vouched
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.render import Page, Templates
from pbm.render.language import Cast, Language
from pbm.reports.site import write_site
from pbm.service.cycle import Cycle
from pbm.store import Store


@dataclass(frozen=True)
class Recording:
    """What one template was given, and produced."""

    name: str
    block: str | None
    variables: Mapping[str, Any]
    page: Page
    now: datetime
    turn: int
    parts: frozenset[str]  # the templates that it included or imported


class _Recorder(Templates):
    def __init__(self, context: Context) -> None:
        self._context = context
        self.game: Game | None = None
        self.recordings: list[Recording] = []
        self.failed: dict[str, str] = {}
        self._parts: set[str] = set()
        super().__init__(context.config.templates_dir, self.failed.__setitem__)

    def render(
        self,
        name: str,
        variables: Mapping[str, Any],
        *,
        block: str | None = None,
        rules: Path | None = None,
        cast: Cast = MappingProxyType({}),
    ) -> Page:
        self._parts = set()
        for language in (self._language(rules), self._hosts_language(rules)):
            self._listen(language)
        page = super().render(name, variables, block=block, rules=rules, cast=cast)
        if self.game and rules not in (None, self.game.rules.templates):
            return page  # the site has the other games' rulebooks too
        now, turn = self._context.clock(), self.game.turn if self.game else 0
        self.recordings.append(
            Recording(name, block, variables, page, now, turn, frozenset(self._parts))
        )
        return page

    def _listen(self, language: Language | None) -> None:
        def join_path(template: str, parent: str) -> str:  # Jinja's hook for each include
            self._parts.add(template)
            return template

        if language:
            language.join_path = join_path  # type: ignore[method-assign]


class Sample(Bots):
    """It is its own inbox and sender."""

    def __init__(self, store: Store, hosts: Config | None) -> None:
        super().__init__(Random(0))
        self._hosts = hosts
        self.context = Context(unwritten_config(hosts), store, lambda: self.now)
        self.context.templates = self.recorder = _Recorder(self.context)
        self._sent: dict[str, list[bytes]] = {}
        ends = SimpleNamespace(poll=self._poll, send=self._send)
        self._cycle = Cycle(self.context, cast(Any, ends), cast(Any, ends))
        self._arrived: list[SimpleNamespace] = []

    async def _poll(self, *_: object) -> AsyncIterator[SimpleNamespace]:
        mails, self._arrived = self._arrived, []
        yield SimpleNamespace(mails=mails, folder="INBOX", mark="")

    async def _send(self, sender: str, recipient: str, raw: bytes, following: object) -> None:
        self._sent.setdefault(recipient, []).append(raw)

    async def _carry(self, author: str, raw: bytes) -> None:
        self._arrived.append(SimpleNamespace(raw=vouched(raw), at=self.now))

    async def _round(self) -> dict[str, list[bytes]]:
        await self._cycle.play()
        while self.context.store.games.roused():
            await self._cycle.play()
        sent, self._sent = self._sent, {}
        return sent

    async def play(self, rules: str, site: Path) -> None:
        file = casting.cast(rules, self._hosts, None, visitor=False)
        last = file.players[-1]
        joins = not rulesets.load(rules).requires
        listed = file.players[: -1 if joins else None]
        # A digest near the deadline would stand in for the reminder.
        await self.open(replace(file, players=listed, digest_time=time(9)))
        self.recorder.game = game = self.games[0]
        with self.context.transaction():
            # A fixed secret in place of the random one, so that every sample is alike.
            self.context.record(game, fact("created", SECRET, root="sample", parent=None))
        await self._write(Contact("Sam", (f"stranger@{DOMAIN}",)), "Who is this?")
        await self._write(Contact(last.name, last.addresses), "JOIN")
        write_site(self.context, site)
        await self.finish_wait()
        await self._what_bots_never_do()
        write_site(self.context, site, [file.id])
        for _ in range(2):
            await self.finish_wait()
        for seat in game.holders:  # the rest goes quicker with no talk relayed
            self.context.store.people.prefer(file.id, seat, delivery="daily")
        await self.play_out()
        write_site(self.context, site, [file.id])

    async def _write(self, author: Contact, text: str) -> None:
        self.now += timedelta(seconds=20)
        await self.send(author, letters.write(author, self.local_time, "Hello", text))

    async def _what_bots_never_do(self) -> None:
        [game] = self.games
        first, second, *_ = (self.contact(game, seat) for seat in (*game.seats, *game.seats))
        await self.speak(game, first, "DELIVERY daily\nTIMEZONE Europe/London")
        for text in (
            "SAY Good evening, all. I have a bad feeling about this.",
            "HELP",
            "RULES",
            f"WHISPER {first.name}: Can I trust you?",
            "STATUS",
            "HISTORY",
            "PAUSE",
        ):
            await self.speak(game, second, text)
        for text in ("PAUSE", "RESUME", "EXTEND 24h"):
            await self.speak(game, Contact("Host", (HOST,)), text)
        trouble = self.context.write(None, "engine/alerts.txt", "clock")  # a real alert is logged
        self.context.write(None, "engine/alert.txt", alert=trouble, cleared=False)
        while game.deadline and (due := self.context.store.games.next_wake(self.now)):
            if due > game.deadline:
                break
            await self.tick()  # through the digests and the reminder, while nobody has acted
