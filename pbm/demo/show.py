"""`pbm demo`, from its empty folder to its last words."""

import asyncio
import shlex
import shutil
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from pbm.config import Config, GameFile
from pbm.demo.bots import StuckError
from pbm.demo.folder import HOST
from pbm.demo.pages import write_mailboxes
from pbm.demo.stage import Stage
from pbm.demo.story import Story
from pbm.demo.web import serving
from pbm.reports.site import write_site

Say = Callable[[str], None]


async def perform(
    file: GameFile, folder: Path, hosts: Config | None, port: int | None, say: Say
) -> None:
    """With a `port`, a visitor plays until they interrupt. Raises StuckError."""
    stage = Stage()
    async with stage.set_in(folder, hosts):
        stage.watch = Story(stage.context, say).catch_up
        await stage.open(file)
        if port is None:
            say(f"{len(file.players)} bots play by mail, on a fast clock. Here is some of it.")
            await stage.play_out()
        else:
            await _host_visitor(stage, folder, port, say)
        _leave_record(stage, folder, say)
        if faults := stage.alerts.values():
            raise StuckError("\n".join(["\nThe host would have been told this:", *faults]))


async def _host_visitor(stage: Stage, folder: Path, port: int, say: Say) -> None:
    done = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, done.set)
    async with serving(stage, folder / "site", port) as url:
        say(f"Your inbox is at {url}\nPress Ctrl-C here when you have had enough.")
        await done.wait()


def _leave_record(stage: Stage, folder: Path, say: Say) -> None:
    games = [game for game in stage.games if not game.children]
    people = (stage.contact(game, seat) for game in games for seat in game.holders)
    names = {HOST: "The host"} | {person.addresses[0]: person.name for person in people}
    write_site(stage.context, folder / "site")
    write_mailboxes(folder / "mail", stage.boxes, names)
    id, root, count = games[0].id, folder.absolute().as_uri(), sum(map(len, stage.boxes.values()))
    config = f"--config {shlex.quote(str(folder))}"
    say(f"\n{count} mails went through the post office. Try:\n  {program()} status {id} {config}")
    if games[0].outcome and games[0].play:
        say(f"  {program()} verify {shlex.quote(str(folder / 'site/games' / id / 'record.json'))}")
    say(f"\nThe game's pages:  {root}/site/games/{id}/index.html")
    say(f"Every mailbox:     {root}/mail/index.html")


def program() -> str:
    """What to type to run this pbm again. In a clone it is not on the PATH."""
    invoked, on_path = sys.argv[0], shutil.which("pbm")
    same = on_path and Path(on_path).resolve() == Path(invoked).resolve()
    return "pbm" if same else shlex.quote(invoked)
