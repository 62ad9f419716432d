"""The commands that copy, check and erase stored data."""

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pbm import store
from pbm.cli.desks import GameArgument, fail, named_game, open_desk
from pbm.cli.options import ConfigOption
from pbm.config import find, load_config

if TYPE_CHECKING:
    from pbm.engine.desk import Desk

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]

_BACKUPS_KEPT = 14


def export(game: GameArgument, config: ConfigOption = None) -> None:
    """Print a decided game's record, for players to verify."""
    from pbm.engine import records

    with open_desk(config) as desk:
        played = named_game(desk, game)
        if not (played.play and played.outcome):
            fail(f"{game} has no record yet: it holds every secret, so it waits for the end.")
        typer.echo(json.dumps(records.export(desk, played), indent=1, ensure_ascii=False))


def verify(file: FileArgument) -> None:
    """Check a record's draws and results, from that file alone."""
    from pbm.engine import records

    content = file.read_bytes()
    try:
        record = json.loads(content)
        draws, events = records.verify(record)
    except records.Differs as difference:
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
    with open_desk(config) as desk:
        if name.endswith("/"):
            file.mkdir(mode=0o700, exist_ok=True)
        folder = file if file.is_dir() else None
        target = folder / f"pbm-{desk.now:%Y%m%d-%H%M%S}.backup" if folder else file
        if target.resolve().parent == desk.config.data_dir.resolve():
            fail("A backup can't go in the data folder itself. Name a place outside it.")
        if not target.parent.is_dir():
            fail(f"There is no folder {target.parent}. Make it first.")
        store.backup(desk.store, target)
    for old in sorted(folder.glob("pbm-*-*.backup"))[:-_BACKUPS_KEPT] if folder else []:
        old.unlink()
    typer.echo(f"Wrote {target}. It holds every secret and address, so keep it private.")


def restore(file: FileArgument, config: ConfigOption = None) -> None:
    """Bring back a backup. Stop the daemon first."""
    import asyncio

    from pbm.engine.desk import Desk
    from pbm.engine.rounds import RESTORED

    settings = load_config(find(config))
    with store.lock(settings.data_dir):
        kept = store.restore(file, settings.data_dir, RESTORED)
        typer.echo(f"Restored {file}." + (f" What it replaced is in {kept}." if kept else ""))
        with closing(store.open_store(settings.data_dir, create=True)) as restored:
            asyncio.run(_list_later_mail(Desk(settings, restored)))


async def _list_later_mail(desk: "Desk") -> None:
    from pbm.engine.rounds import Rounds, connections

    rounds = Rounds(desk, *connections(desk.config))
    try:
        if not await rounds.collect():
            typer.echo("`pbm run` will look for later mail, and pause the games if it finds any.")
            return
    finally:
        await rounds.close()
    if not (later := rounds.pause_if_restored()):
        typer.echo("The mailbox holds no later mail, so the games carry on.")
        return
    typer.echo("The mailbox holds later mail, so the games are paused.")
    if desk.a_host_plays():
        typer.echo("It is not listed, since a host plays.")
    else:
        for mail in later:
            typer.echo(f"  {mail.record.arrived:%Y-%m-%d %H:%M:%S} UTC  {mail.letter.sender}")
    typer.echo("Start `pbm run`, look at `pbm explain GAME`, then give `pbm host GAME RESUME`.")


def forget(
    address: Annotated[str, typer.Argument(metavar="ADDRESS")], config: ConfigOption = None
) -> None:
    """Erase a person's address, and the mail that came from it."""
    address = address.strip().lower()
    with open_desk(config) as desk:
        tables = desk.store
        with desk.transaction():
            seats = tables.people.seats_of(address).items()
            mine = [id for id, seat in seats if address in tables.people.addresses(id, seat)]
            if playing := [id for id in mine if desk.game(id).stage != "over"]:
                fail(f"{address} has a seat in {playing[0]}. REPLACE them, or wait for its end.")
            if "@" not in address or not tables.people.forget(address) + tables.letters.forget(
                address
            ):
                fail(f"Nothing is stored about {address}. Check its spelling.")
            tables.outbox.forget(address)
            tables.alerts.forget(address)
        tables.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    typer.echo(
        f"Forgot {address}. It is still in older backups, in the mailbox, and in any game's file "
        "that lists it: remove it there yourself."
    )
