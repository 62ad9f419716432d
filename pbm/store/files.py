"""The data folder: opening, locking, copying and restoring what is in it."""

import fcntl
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from pbm.store.database import Store, StoreError
from pbm.store.schema import APPLICATION_ID, FORMAT, MIGRATIONS

DATABASE = "pbm.sqlite"
MARKER = "in-use"  # outlives the database, so that a lost one is not taken for a new install
WAY_OUT = "Nothing was changed. Bring back your latest backup with `pbm restore FILE`."
_RESTART = (
    "The data is still in an older release's format, and upgrading it now would break that one, so "
    "nothing was changed. Restart the daemon, or let its round end, and try again."
)


@contextmanager
def lock(folder: Path, advice: str = "Stop it first.") -> Iterator[None]:
    """One daemon to a data folder. The kernel frees the lock however the process ends."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "lock").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StoreError(f"Another pbm is already running on {folder}. {advice}") from None
        yield


def open_store(folder: Path, *, create: bool = False) -> Store:
    """With `create`, for the lock's holder: make the file if there never was one, and check it."""
    path = folder / DATABASE
    if not _is_stored(folder):
        if not create:
            raise StoreError(
                f"Nothing is stored in {folder} yet. Start the daemon with `pbm run`, or bring "
                "back a backup with `pbm restore FILE`."
            )
        with _replacing(path) as new:
            new.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            _migrate(new)
    connection = _connect(path, WAY_OUT, thorough=create)
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    if (old := _format(connection)) < FORMAT:
        try:
            with nullcontext() if create else lock(folder, _RESTART):
                if _format(connection) == old:  # or else another process has just done it
                    backup(Store(connection), folder / f"before-upgrade-from-format-{old}.backup")
                    _migrate(connection)
        except BaseException:
            connection.close()
            raise
    if create:
        (folder / MARKER).touch()
    return Store(connection)


def scratch_copy(folder: Path | None = None) -> Store:
    """A copy that is never saved, of what the folder holds if anything, for trying things out."""
    copy = sqlite3.connect("", isolation_level=None)
    if folder and _is_stored(folder):
        with closing(_connect(folder / DATABASE, WAY_OUT, thorough=False)) as stored:
            stored.backup(copy)
    _migrate(copy)
    return Store(copy)


def backup(store: Store, target: Path) -> None:
    """A whole, checked copy as of one instant, while the daemon carries on."""
    with _replacing(target) as copy:
        store.db.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise StoreError(f"The stored data is damaged, so no copy was made. {WAY_OUT}")


def restore(source: Path, folder: Path, note: str) -> Path | None:
    """Put a backup in place, with `note` set in it. Returns where what it replaced is kept."""
    path, kept = folder / DATABASE, None
    if not source.is_file():
        raise StoreError(f"There is no file {source}. Name one that `pbm backup` wrote.")
    with (
        closing(_connect(source, "Nothing was changed. Try another backup.", True)) as old,
        _replacing(path) as new,
    ):
        old.backup(new)
        Store(new).put(note, "yes")
        for part in sorted(folder.glob(f"{DATABASE}*")):
            kept = kept or folder / f"replaced-{time.time_ns()}"
            kept.mkdir(exist_ok=True)
            part.rename(kept / part.name)
    return kept


def _is_stored(folder: Path) -> bool:
    path = folder / DATABASE
    if path.exists():
        return True
    if (folder / MARKER).exists() or path.with_name(f"{DATABASE}-wal").exists():
        raise StoreError(f"{path} is missing, though games were kept there. {WAY_OUT}")
    return False


def _connect(path: Path, way_out: str, thorough: bool) -> sqlite3.Connection:
    # SQLite would take an empty file for a new database, and delete its log.
    if path.stat().st_size == 0:
        raise StoreError(f"{path} is empty. {way_out}")
    connection = sqlite3.connect(path, timeout=30, isolation_level=None)
    try:
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID or version < 1:
            raise StoreError(f"{path} does not hold pbm's data. {way_out}")
        if version > FORMAT:
            raise StoreError(
                f"{path} is in format {version}, and this pbm reads up to {FORMAT}. Install a "
                "newer pbm, or bring back an older backup with `pbm restore FILE`."
            )
        if thorough and connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise StoreError(f"{path} is damaged. {way_out}")
    except (StoreError, sqlite3.DatabaseError) as error:
        connection.close()
        if isinstance(error, StoreError | sqlite3.OperationalError):
            raise
        raise StoreError(f"{path} is damaged ({error}). {way_out}") from None
    return connection


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _migrate(connection: sqlite3.Connection) -> None:
    """All the steps are one transaction, so a failure leaves the old format whole."""
    if not (steps := MIGRATIONS[_format(connection) :]):
        return
    script = ";".join(steps)
    try:
        connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {FORMAT}; END")
    except sqlite3.OperationalError:
        connection.rollback()
        raise


@contextmanager
def _replacing(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database, readable by its owner alone, that takes `path` only once it is whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            yield connection
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
