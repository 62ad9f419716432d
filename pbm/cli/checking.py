"""`pbm check`."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from pbm import rulesets
from pbm.cli.desks import fail
from pbm.cli.options import ConfigOption
from pbm.config import Config, ConfigError, find, game_paths, load_config, load_game
from pbm.config.game import DEFAULT_RULES

if TYPE_CHECKING:
    from pbm.engine.desk import Desk
    from pbm.engine.game import Game


def check(
    live: Annotated[bool, typer.Option("--live", help="Also log in and mail the box.")] = False,
    config: ConfigOption = None,
) -> None:
    """Check the config and templates, and print each game's calendar."""
    import asyncio

    from pbm.engine import files
    from pbm.engine.desk import Desk
    from pbm.store import scratch_copy

    settings = load_config(find(config))
    faults: list[str] = []
    # The files are taken just as the daemon would take them, but into a copy.
    with closing(scratch_copy(settings.data_dir)) as store:
        desk = Desk(settings, store)
        for path in game_paths(settings).values():
            try:
                with desk.transaction():
                    files.take(desk, path, load_game(path, settings))
            except ConfigError as error:
                faults += error.faults
        games = [game for id in store.games.ids() if (game := desk.game(id)).stage != "over"]
        for game in games:
            _calendar(game)
        _forecast(desk, games)
        folders = {rulesets.load(name).templates for name in rulesets.available()}
        broken = desk.templates.faults(folders) if settings.templates_dir else []
        failed = _rehearse(settings, games) | desk.template_faults | dict(broken)
        faults += [f"{path}: {fault}" for path, fault in failed.items()]
    if faults:
        fail("\n".join(faults))
    typer.echo(f"{settings.path} and {len(game_paths(settings))} game file(s) are in order.")
    if live and not asyncio.run(_try_mailbox(settings)):
        raise typer.Exit(2)


def _rehearse(config: Config, games: list["Game"]) -> dict[str, str]:
    """Try the host's templates under the rules in use, and any others that they are written for."""
    if not (folder := config.templates_dir):
        return {}
    from pbm.demo.preview import template_faults

    names = {game.terms.rules for game in games}
    for name in rulesets.available():
        own = rulesets.load(name).templates
        if (folder / own.name).is_dir() and all(rulesets.load(n).templates != own for n in names):
            names.add(name)
    return template_faults(config, sorted(names) or [DEFAULT_RULES])


def _calendar(game: "Game") -> None:
    from pbm.engine import deadlines
    from pbm.render import format_time

    size, count = game.rules.players, len(game.seats)
    typer.echo(f"{game.id}: {game.terms.title} ({game.terms.rules}), {count} seated")
    if game.stage == "signup" and game.terms.registration == "open" and game.rules.requires:
        basic = " or ".join(game.rules.requires)
        typer.echo(
            f"  Only those who have finished a game of {basic} here can JOIN: list the rest."
        )
    if game.stage == "signup" and count < size[0]:
        more = "more may JOIN" if game.terms.registration == "open" else "list more"
        typer.echo(f"  It needs at least {size[0]}: {more}.")
    deadline = game.deadlines.get(game.turn)
    for phase, end in deadlines.schedule(game, deadline) if deadline else []:
        typer.echo(f"  {phase:<14} ends {format_time(end, game.terms.timezone)}")
    typer.echo("  It is paused, so these will move.\n" if game.paused else "")


def _forecast(desk: "Desk", games: list["Game"]) -> None:
    from pbm.engine.outgoing import outlook
    from pbm.render import plain_text

    if desk.config.daily_limit and games:
        page = desk.write(None, "engine/quota.txt", "outlook", **vars(outlook.expect(desk, games)))
        typer.echo(plain_text(page) + "\n")


async def _try_mailbox(config: Config) -> bool:
    from pbm.engine.rounds import server
    from pbm.mail.probe import probe

    ok = True
    servers = server(config.imap), server(config.smtp)
    async for step in probe(
        *servers, config.address, config.trusted_authserv_id, sent_from=config.sender
    ):
        typer.echo(f"{'ok  ' if step.ok else 'FAIL'}  {step.name}: {step.detail}")
        ok &= step.ok
    return ok
