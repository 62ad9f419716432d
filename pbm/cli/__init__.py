"""The `pbm` command. Each command imports what it needs late, so that all of them start fast."""

import gc
import io
import sqlite3
import sys
import traceback
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from pbm.cli import checking, data, demo, running, setup, site, tables
from pbm.config import ConfigError
from pbm.store import StoreError
from pbm.store.files import WAY_OUT

app = typer.Typer(
    help="Run games by email. Try `pbm demo`, then `pbm init`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print secrets among the locals
    rich_markup_mode=None,
)
for each in (
    demo.demo, setup.init, setup.new, checking.check, demo.preview, setup.systemd,
    running.run, tables.status, running.host, tables.explain, tables.league,
    site.site, data.export, data.verify, data.backup, data.restore, data.forget,
):  # fmt: skip
    app.command()(each)


def _version(asked: bool) -> None:
    if asked:
        typer.echo(f"pbm {version('pbm')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_version, help="Print it.")] = False,
) -> None:
    pass


def _dispatch(words: list[str]) -> None:
    """Typer takes longer to check a command's options than a plain `pbm status` takes to run."""
    match words:
        case ["status"] | ["status", "--config", _]:
            tables.status(config=Path(words[2]) if words[1:] else None)
            gc.freeze()  # spares a last collection, just before the exit
        case _:
            app()


def main() -> None:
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
