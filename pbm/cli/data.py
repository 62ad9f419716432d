"""The commands that copy, check and erase stored data."""

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbm import store
from pbm.cli.shared import ConfigOption, GameArgument, fail, named_game, open_context
from pbm.config import find, load_config

if TYPE_CHECKING:
    from pbm.engine.context import Context

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]

_BACKUPS_KEPT = 14


def export(game: GameArgument, config: ConfigOption = None) -> None:
    """Print a decided game's record, for players to verify."""
    from pbm.reports import export

    with open_context(config) as context:
        played = named_game(context, game)
        if not (played.play and played.outcome):
            fail(f"{game} has no record yet: it holds every secret, so it waits for the end.")
        typer.echo(json.dumps(export.export(context, played), indent=1, ensure_ascii=False))


def verify(file: FileArgument) -> None:
    """Check a record's draws and results, from that file alone."""
    from pbm.reports import export

    content = file.read_bytes()
    try:
        record = json.loads(content)
        draws, events = export.verify(record)
    except export.Differs as difference:
        fail(str(difference), 1)
    except Exception as error:  # an edited record can break the rules anywhere
        cause = f"{type(error).__name__}: {error}"
        fail(f"{file} can't be played again ({cause}). Use what `pbm export` printed, whole.", 1)
    typer.echo(
        f"{record['game']}: all {draws} draws and {events} events follow from the seed and the "
        f"orders.\nNow check that the mail from before the deal gave this fingerprint:\n"
        f"{record['commitment']}"
    )


def backup(
    name: Annotated[str, typer.Argument(metavar="FILE")], config: ConfigOption = None
) -> None:
    """Copy all stored data to FILE. Given a folder, keep the newest 14 dated copies there."""
    file = Path(name)
    with open_context(config) as context:
        if name.endswith("/"):
            file.mkdir(mode=0o700, exist_ok=True)
        folder = file if file.is_dir() else None
        target = folder / f"pbm-{context.now:%Y%m%d-%H%M%S}.backup" if folder else file
        if target.resolve().parent == context.config.data_dir.resolve():
            fail("A backup can't go in the data folder itself. Name a place outside it.")
        if not target.parent.is_dir():
            fail(f"There is no folder {target.parent}. Make it first.")
        store.backup(context.store, target)
    for old in sorted(folder.glob("pbm-*-*.backup"))[:-_BACKUPS_KEPT] if folder else []:
        old.unlink()
    typer.echo(f"Wrote {target}. It holds every secret and address, so keep it private.")


def restore(file: FileArgument, config: ConfigOption = None) -> None:
    """Bring back a backup. Stop the daemon first."""
    import asyncio

    from pbm.engine.context import Context
    from pbm.service.cycle import RESTORED

    settings = load_config(find(config))
    with store.lock(settings.data_dir):
        kept = store.restore(file, settings.data_dir, RESTORED)
        typer.echo(f"Restored {file}." + (f" What it replaced is in {kept}." if kept else ""))
        with closing(store.open_store(settings.data_dir, create=True)) as restored:
            asyncio.run(_list_later_mail(Context(settings, restored)))


async def _list_later_mail(context: "Context") -> None:
    from pbm.render import format_time
    from pbm.service.cycle import Cycle, connections

    cycle = Cycle(context, *connections(context.config))
    try:
        if not await cycle.collect():
            typer.echo("`pbm run` will look for later mail, and pause the games if it finds any.")
            return
    finally:
        await cycle.close()
    if not (later := cycle.pause_if_restored()):
        typer.echo("The mailbox holds no later mail, so the games carry on.")
        return
    typer.echo("The mailbox holds later mail, so the games are paused.")
    if context.a_host_plays():
        typer.echo("It is not listed, since a host plays.")
    else:
        for mail in later:
            typer.echo(f"  {format_time(mail.arrived, context.usual_zone())}  {mail.parsed.sender}")
    typer.echo("Start `pbm run`, look at `pbm explain GAME`, then give `pbm host GAME RESUME`.")


def forget(
    address: Annotated[str, typer.Argument(metavar="ADDRESS")], config: ConfigOption = None
) -> None:
    """Erase a person's address, and the mail that came from it."""
    address = address.strip().lower()
    with open_context(config) as context:
        tables = context.store
        with context.transaction():
            seats = tables.people.seats_of(address).items()
            mine = [id for id, seat in seats if address in tables.people.addresses(id, seat)]
            if playing := [id for id in mine if context.game(id).stage != "over"]:
                fail(f"{address} has a seat in {playing[0]}. REPLACE them, or wait for its end.")
            erasers = tables.people.forget, tables.received.forget, tables.followers.drop
            if "@" not in address or not sum(erase(address) for erase in erasers):
                fail(f"Nothing is stored about {address}. Check its spelling.")
            tables.outbox.forget(address)
            tables.alerts.forget(address)
            tables.charges.forget(address)
        tables.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    typer.echo(
        f"Forgot {address}. It is still in older backups, in the mailbox, and in any game's file "
        "that lists it: remove it there yourself."
    )
