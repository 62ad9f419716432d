"""What several commands share: options, the context, and failing."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from pbm.config import find, load_config
from pbm.store import open_store

if TYPE_CHECKING:
    from pbm.engine.context import Context
    from pbm.engine.game.state import Game

ConfigOption = Annotated[
    Path | None,
    typer.Option(
        "--config",
        metavar="PATH",
        help="pbm.toml or its folder. Default: $PBM_CONFIG, ./config, ~/.config/pbm, /etc/pbm.",
        show_default=False,
    ),
]
GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="The game's id.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@contextmanager
def open_context(path: Path | None) -> Iterator["Context"]:
    """Safe beside a running daemon."""
    from pbm.engine.context import Context

    config = load_config(find(path))
    with closing(open_store(config.data_dir)) as store:
        yield Context(config, store)


def named_game(context: "Context", id: str) -> "Game":
    if not context.store.games.exists(id):
        known = ", ".join(context.store.games.ids()[:30]) or "none yet"
        fail(f"There is no game {id!r}; `pbm run` opens one from its file. The games: {known}.")
    return context.game(id)


def fail(message: str, code: int = 2) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(code)
