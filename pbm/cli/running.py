"""The commands that move games on."""

import logging
from contextlib import closing
from typing import Annotated

import typer

from pbm.cli.contexts import GameArgument, fail, named_game, open_context
from pbm.cli.options import ConfigOption
from pbm.config import find, load_config
from pbm.store import lock, open_store

RETRY = 75  # EX_TEMPFAIL


def run(
    once: Annotated[
        bool, typer.Option("--once", help="Play one round and exit, for cron.")
    ] = False,
    config: ConfigOption = None,
) -> None:
    """Run the daemon."""
    import asyncio

    from pbm.engine.context import Context
    from pbm.service.daemon import Daemon, run_once

    settings = load_config(find(config))
    handler = logging.StreamHandler()
    logging.getLogger("pbm").addHandler(handler)
    logging.getLogger("pbm").setLevel(logging.WARNING if once else logging.INFO)
    with lock(settings.data_dir), closing(open_store(settings.data_dir, create=True)) as store:
        context = Context(settings, store)
        if not once:
            logging.getLogger("pbm").info("Reading the mailbox of %s", settings.address)
            asyncio.run(Daemon(context).serve())
        elif not asyncio.run(run_once(context)):
            raise typer.Exit(RETRY)


def host(
    game: GameArgument,
    order: Annotated[list[str], typer.Argument(metavar="ORDER...", help="Such as: EXTEND 24h")],
    config: ConfigOption = None,
) -> None:
    """Give a host's order, in the same words as by mail."""
    from pbm.engine.intake.console import give
    from pbm.render import Reader, as_text

    with open_context(config) as context:
        receipt, page = give(context, named_game(context, game).id, " ".join(order))
        now = context.game(game)
        reader = Reader(
            "", game, "", now.options.timezone, context.now, now.deadline, paused=bool(now.paused)
        )
        text = as_text(page, reader).rstrip()
    if receipt.refused:
        fail(text)
    typer.echo(text)
