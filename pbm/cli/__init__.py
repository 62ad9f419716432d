"""The `pbm` command. Each command imports what it needs late, so that all of them start fast."""

import gc
import io
import sqlite3
import sys
import traceback
from contextlib import closing
from pathlib import Path


def _dispatch(words: list[str]) -> None:
    """Typer takes as long to load and check a command as a plain `pbm status` takes to run."""
    match words:
        case ["status"] | ["status", "--config", _]:
            _plain_status(Path(words[2]) if words[1:] else None)
        case _:
            from pbm.cli.commands import app

            gc.enable()
            app()


def _plain_status(path: Path | None) -> None:
    from pbm.cli.status import show_status
    from pbm.config import find, load_config
    from pbm.engine.context import Context
    from pbm.reports.status import status
    from pbm.store import open_store

    gc.freeze()  # what is loaded stays, so no collection need look at it
    gc.enable()
    config = load_config(find(path))
    with closing(open_store(config.data_dir)) as store:
        context = Context(config, store)
        games = [context.game(id) for id in store.games.ids()]
        show_status(context, games, [status(each, spoilers=False) for each in games], named=False)
    gc.freeze()  # spares a last collection, just before the exit


def main() -> None:
    gc.disable()  # while modules load, which makes many objects and no garbage
    from pbm.config import ConfigError
    from pbm.store import StoreError
    from pbm.store.files import WAY_OUT

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # names have accents, whatever the locale
    try:
        _dispatch(sys.argv[1:])
    except ConfigError as error:
        _fail(2, str(error))
    except StoreError as error:
        _fail(1, str(error))
    except sqlite3.OperationalError as error:
        _fail(
            75, f"The stored data can't be used just now: {error}. Is the disk full or read-only?"
        )
    except sqlite3.DatabaseError as error:
        _fail(1, f"The stored data is damaged ({error}). {WAY_OUT}")
    except OSError as error:
        _fail(1, f"{error.filename or 'pbm'}: {error.strerror or error}.")
    except Exception as error:
        # Its words may quote a real secret. Unlike 1 and 2, this code has systemd restart us.
        what = repr(error) if sys.argv[1:2] in (["demo"], ["preview"]) else type(error).__name__
        trace = "".join(traceback.format_tb(error.__traceback__))
        _fail(70, f"{trace}The code above, of pbm or a ruleset, failed: {what}.")


def _fail(code: int, message: str) -> None:
    print(message, file=sys.stderr)
    raise SystemExit(code)
