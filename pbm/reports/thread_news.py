"""The news on a game's thread page, phase by phase.

Wording every post again for each new one would cost more as the game grew. So the old ones are
taken from the page as it stands, if a note in the store shows that they would come out the same.
"""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pbm.api import TEMPLATES
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.game.timing import REGISTRATION
from pbm.engine.outgoing import thread
from pbm.engine.outgoing.backlog import told
from pbm.render import Page, as_web
from pbm.render.overrides import fingerprint

# Where a phase's news goes. Nobody can type it into a page, since all text is escaped.
GAP = "<!--news-->"

Pieces = list[bytes | memoryview]

_installed = cache(fingerprint)  # a release's own files change only when it is replaced


@dataclass(frozen=True)
class _Note:
    wording: str  # a digest of all that the words depend on, but for the events
    file: list[int]  # what tells the page from any other that has taken its place
    last_event: int
    phases: list[tuple[str, bool]]  # each so far, and whether anything was told in it
    spans: list[tuple[int, int]]  # the bytes of the page that hold that news


class ThreadNews:
    def __init__(self, context: Context, game: Game, page: Path, reuse: bool) -> None:
        self._context, self._game, self._page = context, game, page
        self._key, self._wording = f"thread page {game.id}", _wording(context, game)
        self._reuse = reuse
        note = self._valid_note() if reuse else None
        self._spans = note.spans if note else []
        known = note.phases if note else [(REGISTRATION.phase, False)]
        entries = context.store.events.after(game.id, note.last_event if note else 0)
        self._last = entries[-1].id if entries else note.last_event if note else 0
        self._new = [thread.Chapter(phase, []) for phase, _ in known]
        thread.add(self._new, entries)
        self._on_page = [any_news for _, any_news in known]
        self._on_page += [False] * (len(self._new) - len(known))
        self._phases = [
            (chapter.phase, old or bool(chapter.entries))
            for chapter, old in zip(self._new, self._on_page, strict=True)
        ]
        self.phases = [phase for phase, any_news in self._phases if any_news]

    def put_in(self, frame: str) -> Pieces:
        """The whole page, from one with a GAP for each of `phases`. It may be some megabytes, so
        what is old is never decoded, searched or joined."""
        page = memoryview(self._page.read_bytes() if self._spans else b"")
        written = iter([page[start:end] for start, end in self._spans])
        around = iter(frame.encode().split(GAP.encode()))
        pieces: Pieces = [next(around)]
        self._spans = []
        for chapter, on_page in zip(self._new, self._on_page, strict=True):
            if on_page or chapter.entries:
                old, new = next(written) if on_page else b"", self._worded(chapter).encode()
                start = sum(map(len, pieces))
                pieces += [old, b"\n" if old and new else b"", new]
                self._spans.append((start, sum(map(len, pieces))))
                pieces.append(next(around))
        return pieces

    def _worded(self, chapter: thread.Chapter) -> str:
        pages = (told(self._context, self._game, entry) for entry in chapter.entries)
        blocks = [block for page in pages for block in page.blocks]
        return as_web(Page("", blocks), self._game.options.timezone, None)

    def note_saved(self) -> None:
        """Call once the page is written."""
        if self._reuse:
            note = _Note(self._wording, _stamp(self._page), self._last, self._phases, self._spans)
            with self._context.store.unflushed():  # a lost note costs only one rebuild
                self._context.store.put(self._key, json.dumps(vars(note)))

    def _valid_note(self) -> _Note | None:
        stored = json.loads(self._context.store.get(self._key) or "{}")
        if stored.get("wording") != self._wording or not self._page.is_file():
            return None
        return _Note(**stored) if stored["file"] == _stamp(self._page) else None


def _stamp(page: Path) -> list[int]:
    stat = page.stat()
    return [stat.st_ino, stat.st_size, stat.st_mtime_ns]


def _wording(context: Context, game: Game) -> str:
    own, options = context.config.templates_dir, game.options
    templates = _installed(TEMPLATES), _installed(game.rules.templates), own and fingerprint(own)
    names = context.config.name, game.full_cast, game.chronicle.former
    terms = options.title, options.timezone, options.rules, game.deals
    return hashlib.sha256(ascii((templates, names, terms)).encode()).hexdigest()
