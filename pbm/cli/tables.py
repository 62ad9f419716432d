"""The commands that only look."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from pbm.api import notice
from pbm.cli.shared import ConfigOption, GameArgument, JsonOption, fail, named_game, open_context

if TYPE_CHECKING:
    from pbm.engine.context import Context
    from pbm.engine.game.state import Game

SpoilersOption = Annotated[
    bool, typer.Option("--spoilers", help="Show secrets. If a host plays, the table is told.")
]


def status(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Default: all.")] = None,
    as_json: JsonOption = False,
    spoilers: SpoilersOption = False,
    config: ConfigOption = None,
) -> None:
    """Show where things stand."""
    from pbm.cli.status import show_status
    from pbm.reports import status as reports

    with open_context(config) as context:
        games = [named_game(context, id) for id in ([game] if game else context.store.games.ids())]
        states = [reports.status(each, _peek(context, each, spoilers)) for each in games]
        if as_json:
            typer.echo(json.dumps(states[0] if game else states, indent=2, ensure_ascii=False))
            return
        show_status(context, games, states, named=bool(game))


def _peek(context: "Context", game: "Game", spoilers: bool) -> bool:
    from pbm.reports import status as reports

    if spoilers and reports.blind(context, game):
        from pbm.engine.outgoing.bulletins import notify

        with context.transaction():
            notify(context, game, notice("peeked"))
        typer.echo(f"A host plays in {game.id}, so its players are told that you looked.", err=True)
    return spoilers


def explain(
    game: GameArgument,
    player: Annotated[str | None, typer.Argument(metavar="[PLAYER]", help="Default: all.")] = None,
    last: Annotated[int, typer.Option(min=1, help="How many mails.")] = 10,
    spoilers: SpoilersOption = False,
    config: ConfigOption = None,
) -> None:
    """Say when each mail arrived, what was read in it, and which rule applied."""
    from pbm.engine.outgoing import secrets
    from pbm.render import Reader, as_text
    from pbm.reports import status as reports

    with open_context(config) as context:
        played = named_game(context, game)
        seat = played.names().find(player).key if player else None
        if player and not seat:
            names = ", ".join(played.holders[each].name for each in played.seats)
            fail(f"{player!r} fits no one player of {game}. They are: {names}.")
        found = reports.mails(context, played, seat, _peek(context, played, spoilers))[-last:]
        hidden = reports.blind(context, played) and not spoilers
        page = secrets.explained(context, played, found, hidden, named=bool(seat))
        reader = Reader("", game, "", played.options.timezone, context.now, played.deadline)
        typer.echo(as_text(page, reader).rstrip())


def league(
    as_json: JsonOption = False,
    season: Annotated[str | None, typer.Option(help="Only the games of this season.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    config: ConfigOption = None,
) -> None:
    """Show the standings over all finished games, or one season's."""
    from pbm.cli.status import columns
    from pbm.engine.game.points import standings
    from pbm.reports.spreadsheet import standings_csv

    if as_json and as_csv:
        fail("Give --json or --csv, not both.")
    with open_context(config) as context:
        table = standings(context.store, season=season)
        known = sorted(set(context.store.people.seasons().values()))
    if season and not table:
        seasons = f"The seasons with points: {', '.join(known)}." if known else ""
        typer.echo(f"No game of the season {season!r} has finished. {seasons}".strip(), err=True)
    if as_json:
        typer.echo(json.dumps([*map(vars, table)], indent=2, ensure_ascii=False))
    elif as_csv:
        typer.echo(standings_csv(table), nl=False)
    elif table:
        columns([*map(vars, table)])
    elif not season:
        typer.echo("No game with points has finished yet.")
