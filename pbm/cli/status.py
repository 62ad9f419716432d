"""Where things stand, as text. It needs no Typer, so that it can start fast."""

from textwrap import indent
from typing import Any

from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.outgoing import alerts
from pbm.engine.outgoing.secrets import in_words
from pbm.render import format_time


def show_status(
    context: Context, games: list[Game], states: list[dict[str, Any]], named: bool
) -> None:
    for alert in alerts.standing(context):
        print("! " + indent(alert.text, "  ").lstrip() + "\n")
    if context.config.daily_limit is not None:
        _show_quota(context)
    for each, state in zip(games, states, strict=True):
        _show(each, state, in_full=named or each.stage != "over")
    if not games:
        print("No game yet. `pbm new ID` writes a game's file.")


def _show_quota(context: Context) -> None:
    from pbm.engine.outgoing import outlook

    if (use := outlook.usage(context)) is None:
        return
    print(f"Send limit: {use.used} of {use.limit} counted in the last 24 hours.")
    if use.bulletins or use.private:
        print(f"  Waiting to leave: {use.bulletins} public mails, and {use.private} private.")
    for game, items, due in use.talk:
        when = (
            format_time(due, game.options.timezone) if due > context.now else "once there is room"
        )
        print(f"  {game.id}: {items} posts and votes wait for the next batch, {when}.")
    print()


def _show(game: Game, state: dict[str, Any], in_full: bool) -> None:
    line = f"{game.id}: {game.options.title} ({game.options.rules}), {game.phase}"
    if game.deadline:
        line += f", until {format_time(game.deadline, game.options.timezone)}"
    elif game.children:
        line += f", split into {', '.join(game.children)}"
    elif game.wait:
        unsent = (
            "its opening has yet to be sent" if game.play else "closed with no deal: move `starts`"
        )
        line += ", paused" if game.paused else f", {unsent}"
    print(line)
    common = ("game", "rules", "phase", "deadline", "paused", "players")
    if in_full:
        columns(state["players"], "  ")
    for key, value in state.items():
        if key not in common and value:
            print(f"  {key}: {in_words(value)}")
    print()


def columns(rows: list[dict[str, Any]], margin: str = "") -> None:
    keys = [key for key in (rows[0] if rows else ()) if any(in_words(row.get(key)) for row in rows)]
    lines = [keys, *([in_words(row.get(key)) for key in keys] for row in rows)] if rows else []
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for cells in lines:
        print(margin + "  ".join(map(str.ljust, cells, widths)).rstrip())
