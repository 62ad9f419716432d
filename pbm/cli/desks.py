"""Opening the desk for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from pbm.config import find, load_config
from pbm.store import open_store

if TYPE_CHECKING:
    from pbm.engine.desk import Desk
    from pbm.engine.game import Game

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="The game's id.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@contextmanager
def open_desk(path: Path | None) -> Iterator["Desk"]:
    """Safe beside a running daemon."""
    from pbm.engine.desk import Desk

    config = load_config(find(path))
    with closing(open_store(config.data_dir)) as store:
        yield Desk(config, store)


def named_game(desk: "Desk", id: str) -> "Game":
    if not desk.store.games.exists(id):
        known = ", ".join(desk.store.games.ids()[:30]) or "none yet"
        fail(f"There is no game {id!r}; `pbm run` opens one from its file. The games: {known}.")
    return desk.game(id)


def fail(message: str, code: int = 2) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(code)
