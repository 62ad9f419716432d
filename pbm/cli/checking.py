"""`pbm check`."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from pbm import rulesets
from pbm.cli.shared import ConfigOption, fail
from pbm.config import Config, ConfigError, find, game_paths, load_config, load_game
from pbm.config.game import DEFAULT_RULES, largest_table

if TYPE_CHECKING:
    from pbm.engine.context import Context
    from pbm.engine.game.state import Game


def check(
    live: Annotated[bool, typer.Option("--live", help="Also log in and mail the box.")] = False,
    config: ConfigOption = None,
) -> None:
    """Check the config and templates, and print each game's calendar."""
    import asyncio

    from pbm.engine.context import Context
    from pbm.engine.flow import game_files
    from pbm.store import scratch_copy

    settings = load_config(find(config))
    faults: list[str] = []
    # The files are taken just as the daemon would take them, but into a copy.
    with closing(scratch_copy(settings.data_dir)) as store:
        context = Context(settings, store)
        for path in game_paths(settings).values():
            try:
                with context.transaction():
                    game_files.take(context, path, load_game(path, settings))
            except ConfigError as error:
                faults += error.faults
        games = [game for id in store.games.ids() if (game := context.game(id)).stage != "over"]
        for game in games:
            _calendar(game)
        _forecast(context, games)
        folders = {rulesets.load(name).templates for name in rulesets.available()}
        broken = context.templates.faults(folders) if settings.templates_dir else []
        failed = _rehearse(settings, games) | context.template_faults | dict(broken)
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

    names = {game.options.rules for game in games}
    for name in rulesets.available():
        own = rulesets.load(name).templates
        if (folder / own.name).is_dir() and all(rulesets.load(n).templates != own for n in names):
            names.add(name)
    return template_faults(config, sorted(names) or [DEFAULT_RULES])


def _calendar(game: "Game") -> None:
    from pbm.engine.flow import deadlines
    from pbm.render import format_time

    size, count = game.rules.players, len(game.seats)
    typer.echo(f"{game.id}: {game.options.title} ({game.options.rules}), {count} seated")
    if game.stage == "signup" and game.options.registration == "open" and game.rules.requires:
        basic = " or ".join(game.rules.requires)
        typer.echo(
            f"  Only those who have finished a game of {basic} here can JOIN: list the rest."
        )
    if game.stage == "signup" and count < size[0]:
        more = "more may JOIN" if game.options.registration == "open" else "list more"
        typer.echo(f"  It needs at least {size[0]}: {more}.")
    if game.stage == "signup":
        for players, heading in _tables(game).items():
            if lines := game.rules.balance(game.options.settings, players):
                typer.echo("\n    ".join([f"  {heading}:", *lines]))
    deadline = game.deadlines.get(game.turn)
    for phase, end in deadlines.schedule(game, deadline) if deadline else []:
        typer.echo(f"  {phase:<14} ends {format_time(end, game.options.timezone)}")
    typer.echo("  It is paused, so these will move.\n" if game.paused else "")


def _tables(game: "Game") -> dict[int, str]:
    """The sizes to give the odds for, each with its reason."""
    size, count, most = game.rules.players, len(game.seats), game.options.max_players
    if count < size[0]:
        tables = {size[0]: f"If {size[0]} play, the fewest"}
    else:
        tables = {largest_table(size, count): f"With the {count} seated{_split(size, count)}"}
    if most and game.options.registration == "open":
        full = f"If {most} play, the most{_split(size, most)}"
        tables.setdefault(largest_table(size, most), full)
    return tables


def _split(size: range, count: int) -> str:
    return ", at the largest of their tables" if count > size[-1] else ""


def _forecast(context: "Context", games: list["Game"]) -> None:
    from pbm.engine.outgoing import outlook
    from pbm.render import plain_text

    if context.config.daily_limit and games:
        page = context.write(
            None, "engine/quota.txt", "outlook", **vars(outlook.expect(context, games))
        )
        typer.echo(plain_text(page) + "\n")


async def _try_mailbox(config: Config) -> bool:
    from pbm.mail.probe import probe
    from pbm.service.cycle import server

    ok = True
    servers = server(config.imap), server(config.smtp)
    async for step in probe(
        *servers, config.address, config.trusted_authserv_id, sent_from=config.sender
    ):
        typer.echo(f"{'ok  ' if step.ok else 'FAIL'}  {step.name}: {step.detail}")
        ok &= step.ok
    return ok
