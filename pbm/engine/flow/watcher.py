"""Noticing new and edited game files."""

import hashlib
import logging
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from pbm.config import ConfigError, game_paths, load_game
from pbm.config.game import named_files
from pbm.config.toml import read_bytes
from pbm.engine.context import Context
from pbm.engine.flow.game_files import take
from pbm.engine.outgoing.alerts import alert

log = logging.getLogger("pbm")


class Stamp(NamedTuple):
    """Enough to tell that a file has not changed, without reading it."""

    inode: int = 0
    size: int = 0
    written: float = 0
    saved: float = 0


@dataclass(frozen=True)
class Version:
    """A game's file as one look found it."""

    content: bytes
    digest: str  # of the file, and of the files that it names
    stamps: dict[Path, Stamp] = field(compare=False)

    @classmethod
    def read(cls, path: Path) -> "Version | None":
        stamps, others = {path: _stamp(path)}, b""
        try:
            content = path.read_bytes()
        except OSError:
            return None
        for named in named_files(path, content):
            stamps[named] = _stamp(named)
            with suppress(ValueError):  # loading the game says what is wrong
                others += read_bytes(named)
        return cls(content, hashlib.sha256(content + others).hexdigest(), stamps)

    @property
    def is_current(self) -> bool:
        return all(_stamp(path) == stamp for path, stamp in self.stamps.items())

    @property
    def saved(self) -> datetime:
        return datetime.fromtimestamp(max(stamp.saved for stamp in self.stamps.values()), UTC)


@dataclass(frozen=True)
class Edit:
    game: str
    at: datetime  # when the file was saved
    path: Path
    version: Version
    frees_a_stuck_game = True

    def apply(self, context: Context) -> None:
        """A faulty one changes nothing, and the hosts are told once."""
        games, known = context.store.games, context.store.games.exists(self.game)
        try:
            with context.transaction():
                if games.source(self.game) == self.version.digest:
                    return
                take(context, self.path, load_game(self.path, context.config, self.version.content))
                games.set_source(self.game, self.version.digest)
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
        self._changed: dict[str, Version | None] = {}  # those that differ from the last good one
        self._unchanged: dict[str, Version] = {}  # the others, which need not be read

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
            if id in self._unchanged and self._unchanged[id].is_current:
                continue
            self._unchanged.pop(id, None)
            version = Version.read(path)
            if version and version.digest == sources.get(id):
                self._unchanged[id] = version
                continue
            self._changed[id] = version
            if self.patient and (id not in before or before[id] != version):
                self.undecided = True
            elif version is None:
                faults = [f"{path}: is missing or can't be read. Put it back."]
                alert(context, f"file {id}", "faulty_file", faults=faults, running=id in sources)
            elif id not in sources:
                Edit(id, context.clock(), path, version).apply(context)
            elif id in edits and edits[id].version == version:
                self.edits[id] = edits[id]
            else:
                self.edits[id] = Edit(id, min(version.saved, context.clock()), path, version)
        for standing in store.alerts.standing(context.clock()):
            kind, _, id = standing.key.partition(" ")
            if kind == "file" and id not in self._changed:
                store.alerts.clear(standing.key)


def _stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return Stamp()
    return Stamp(stat.st_ino, stat.st_size, stat.st_mtime, max(stat.st_mtime, stat.st_ctime))
