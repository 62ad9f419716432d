"""A game's public events, told briefly in the terminal."""

from collections import Counter
from collections.abc import Callable, Iterator
from textwrap import indent

import typer

from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.outgoing.backlog import told
from pbm.render import Page, plain_text
from pbm.store import Entry

_OF_A_KIND = 2  # in one wait, of the news that players' mail causes


class Story:
    def __init__(self, context: Context, say: Callable[[str], None]) -> None:
        self.context, self.say = context, say
        self._read: dict[str, int] = {}
        self._heading: dict[str, str] = {}
        self._shown = ""
        self._kinds: Counter[tuple[str, str]] = Counter()

    def catch_up(self) -> None:
        for id in self.context.store.games.ids():
            game = self.context.game(id)
            entries = self.context.store.events.after(id, self._read.get(id, 0))
            self._read[id] = game.last_event
            for page in self._pages(game, entries):
                self._tell(game, page)

    def _pages(self, game: Game, entries: list[Entry]) -> Iterator[Page]:
        turning = any(entry.event.type == "turned" for entry in entries)
        for entry in entries:
            event = entry.event
            if event.telling in ("news", "notice"):
                self._kinds[game.id, event.type] += 1
                if turning or self._kinds[game.id, event.type] <= _OF_A_KIND:
                    yield told(self.context, game, entry)
            elif entry.origin == "engine" and event.type == "turned":
                self._kinds.clear()
                where = f"{game.id}: " if game.parent else ""
                when = f"{game.calendar.local(entry.at):%a %d %b}"
                self._heading[game.id] = f"{where}{game.phase} · {when}"
        if turning and game.play and not game.wait:
            yield self.context.write(
                game, "rules/opening.txt", view=game.view(None), phase=game.phase
            )

    def _tell(self, game: Game, page: Page) -> None:
        if not (text := plain_text(page, game.options.timezone)):
            return
        heading = self._heading.get(game.id, game.options.title)
        if heading != self._shown:
            self._shown = heading
            self.say(typer.style(f"\n{heading}", bold=True))
        self.say(indent(text.replace("\n\n", "\n"), "  "))
