"""The connection, its transactions, and the tables behind it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pbm.store.alerts import Alerts
from pbm.store.charges import Charges
from pbm.store.events import Events
from pbm.store.followers import Followers
from pbm.store.games import Games
from pbm.store.outbox import Outbox
from pbm.store.people import People
from pbm.store.received import ReceivedMails
from pbm.store.sendings import Sendings

_MOST_FREE_BYTES = 2**20


class StoreError(Exception):
    """The stored data can't be used. The message gives the way out."""


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.db = connection
        self.events = Events(connection)
        self.games = Games(connection)
        self.people = People(connection)
        self.followers = Followers(connection)
        self.received = ReceivedMails(connection)
        self.outbox = Outbox(connection)
        self.sendings = Sendings(connection)
        self.charges = Charges(connection)
        self.alerts = Alerts(connection)
        self._flushed = connection.total_changes  # as many as are known to be on the disk

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk when it ends. One inside another can fail alone."""
        nested = self.db.in_transaction
        self.db.execute("SAVEPOINT part" if nested else "BEGIN IMMEDIATE")
        try:
            yield
            self.db.execute("RELEASE part" if nested else "COMMIT")
        except BaseException:
            if self.db.in_transaction:  # a full disk has already rolled everything back
                self.db.execute("ROLLBACK TO part" if nested else "ROLLBACK")
                if nested:
                    self.db.execute("RELEASE part")
            raise

    @contextmanager
    def unflushed(self) -> Iterator[None]:
        """For a write that outlives a crash at once, but a power cut only after the next flush."""
        (usual,) = self.db.execute("PRAGMA synchronous").fetchone()
        self.db.execute(f"PRAGMA synchronous = {min(usual, 1)}")
        try:
            yield
        finally:
            self.db.execute(f"PRAGMA synchronous = {usual}")

    def flush(self) -> None:
        """Put all that was written on the disk."""
        if self._flushed != self.db.total_changes:
            self._commit_ballast(1)

    def checkpoint(self) -> None:
        """Empty the log and start it anew, so that no later commit has to wait for that."""
        self.db.execute("PRAGMA wal_checkpoint(PASSIVE)")
        self._commit_ballast(1)

    def shrink(self) -> None:
        """Give the disk back the file's free space, if that is much. It rewrites the whole file."""
        sql = "SELECT * FROM pragma_freelist_count, pragma_page_count, pragma_page_size"
        free, pages, size = self.db.execute(sql).fetchone()
        if free * size > _MOST_FREE_BYTES and free > pages / 4:
            with suppress(sqlite3.OperationalError):  # no room for the copy: the next round tries
                self.db.execute("VACUUM")
                self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def get(self, key: str) -> str | None:
        row = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return row[0] if row else None

    def starting(self, prefix: str) -> dict[str, str]:
        """The values whose keys start so, by the rest of the key."""
        rows = self.db.execute("SELECT * FROM meta WHERE key > ?1 AND key < ?1 || x'ff'", (prefix,))
        return {key.removeprefix(prefix): value for key, value in rows}

    def put(self, key: str, value: str | None) -> None:
        if value is None:
            self.db.execute("DELETE FROM meta WHERE key = ?", (key,))
        else:
            self.db.execute("REPLACE INTO meta VALUES (?, ?)", (key, value))

    def prove_room(self) -> None:
        """Flush, and fail unless the disk takes more than it needs to record one mail as sent."""
        self._commit_ballast(2**15)

    def _commit_ballast(self, size: int) -> None:
        """A commit flushes the whole log, and so all the commits before it."""
        with self.transaction():
            self.put("ballast", " " * size)
            self.put("ballast", None)
        self._flushed = self.db.total_changes

    def version(self) -> int:
        """Changes when another process has written."""
        return int(self.db.execute("PRAGMA data_version").fetchone()[0])

    def close(self) -> None:
        self.db.close()
