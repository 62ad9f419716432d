"""The commands that move games on."""

import gc
import logging
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from pbm.cli.shared import ConfigOption, GameArgument, fail, named_game, open_context
from pbm.config import find, load_config
from pbm.store import lock, open_store

if TYPE_CHECKING:
    from pbm.engine.context import Context
    from pbm.engine.intake.console import Answer

RETRY = 75  # EX_TEMPFAIL
_PATIENCE_SECONDS = 8  # two looks of the daemon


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
            gc.freeze()  # all that is loaded by now stays, so no collection need look at it
            asyncio.run(Daemon(context).serve())
        elif not asyncio.run(run_once(context)):
            raise typer.Exit(RETRY)


def host(
    game: GameArgument,
    order: Annotated[list[str], typer.Argument(metavar="ORDER...", help="Such as: EXTEND 24h")],
    config: ConfigOption = None,
) -> None:
    """Give a host's order, in the same words as by mail."""
    import asyncio

    from pbm.render import Reader, as_text

    with open_context(config) as context:
        before = named_game(context, game)
        turn, phase, overdue = before.turn, before.phase, before.closed_at(context.now)
        answer = asyncio.run(_give(context, game, " ".join(order)))
        if overdue and context.game(game).turn != turn:
            typer.echo(f"{phase} was past its deadline, so it was resolved first.", err=True)
        if answer is None:
            typer.echo(
                "The order is stored, and takes effect as of now once the mail from before it has "
                "been read. If it is refused then, the hosts are told by mail."
            )
            return
        now = context.game(game)
        zone, paused = now.options.timezone, bool(now.paused)
        reader = Reader("", game, "", zone, context.now, now.deadline, paused=paused)
        text = as_text(answer.page, reader).rstrip()
    if answer.refused:
        fail(text)
    typer.echo(text)


async def _give(context: "Context", game: str, text: str) -> "Answer | None":
    from pbm.service.console import give_order
    from pbm.service.cycle import Cycle, connections

    cycle = Cycle(context, *connections(context.config))
    try:
        return await give_order(cycle, game, text, _PATIENCE_SECONDS)
    finally:
        await cycle.close()
