"""Noticing new and edited game files."""

import hashlib
import logging
import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pbm.config import ConfigError, game_paths, load_game
from pbm.engine.context import Context
from pbm.engine.flow.game_files import take
from pbm.engine.outgoing.alerts import alert

log = logging.getLogger("pbm")


@dataclass(frozen=True)
class Edit:
    game: str
    at: datetime  # when the file was saved
    path: Path
    content: bytes
    frees_a_stuck_game = True

    def apply(self, context: Context) -> None:
        """A faulty one changes nothing, and the hosts are told once."""
        games, known = context.store.games, context.store.games.exists(self.game)
        try:
            with context.transaction():
                if games.source(self.game) == _digest(self.content):
                    return
                take(context, self.path, load_game(self.path, context.config, self.content))
                games.set_source(self.game, _digest(self.content))
                context.store.alerts.clear(f"file {self.game}")
        except sqlite3.Error:
            raise
        except Exception as error:  # a ruleset's own fault, too, must stop no other game
            failed = [f"{self.path}: its rules failed on it ({type(error).__name__})."]
            faults = error.faults if isinstance(error, ConfigError) else failed
            alert(context, f"file {self.game}", "faulty_file", faults=faults, running=known)
        else:
            log.info("%s: took %s", self.game, self.path.name)


class Watcher:
    """A new file opens its game at once. An edit waits in `edits` for its turn among the mail.

    A `patient` watcher takes a file only once two looks agree, since it may be half saved.
    """

    def __init__(self, context: Context, patient: bool = False) -> None:
        self.context, self.patient = context, patient
        self.edits: dict[str, Edit] = {}
        self.undecided = False
        self._changed: dict[str, bytes | None] = {}  # files that differ from the last good version
        self._unchanged: dict[str, tuple[int, ...]] = {}  # the others, which need not be read

    def look(self) -> None:
        context, store = self.context, self.context.store
        try:
            paths, sources = game_paths(context.config), store.games.sources()
        except ConfigError as error:
            alert(context, "file /", "faulty_file", faults=error.faults, running=True)
            return
        unfinished = [id for id in store.games.ids("signup", "play") if sources[id]]
        before, edits = self._changed, self.edits
        self._changed, self.edits, self.undecided = {}, {}, False
        for id in sorted({*paths, *unfinished}):
            path = paths.get(id) or context.config.games_dir / f"{id}.toml"
            try:
                stat = path.stat()
                stamp = (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
                content = None if self._unchanged.get(id) == stamp else path.read_bytes()
            except OSError:
                content = None
            else:
                if content is None or _digest(content) == sources.get(id):
                    self._unchanged[id] = stamp
                    continue
            self._changed[id] = content
            if self.patient and (id not in before or before[id] != content):
                self.undecided = True
            elif content is None:
                faults = [f"{path}: is missing or can't be read. Put it back."]
                alert(context, f"file {id}", "faulty_file", faults=faults, running=id in sources)
            elif id not in sources:
                Edit(id, context.clock(), path, content).apply(context)
            elif id in edits and edits[id].content == content:
                self.edits[id] = edits[id]
            else:
                saved = datetime.fromtimestamp(max(stat.st_mtime, stat.st_ctime), UTC)
                self.edits[id] = Edit(id, min(saved, context.clock()), path, content)
        for standing in store.alerts.standing(context.clock()):
            kind, _, id = standing.key.partition(" ")
            if kind == "file" and id not in self._changed:
                store.alerts.clear(standing.key)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
