"""Mail, deadlines, console orders and file edits take effect in the order that they happened."""

import asyncio
from collections.abc import Iterable
from datetime import datetime

from pbm.engine.context import Context
from pbm.engine.flow import timers, withheld
from pbm.engine.flow.watcher import Edit
from pbm.engine.intake import console
from pbm.engine.intake.pipeline import take_waiting
from pbm.engine.outgoing import dropped


async def catch_up(context: Context, polled: datetime, edits: Iterable[Edit]) -> None:
    """`polled` is when the last complete poll began: all mail from before then is stored."""
    actions: list[Edit | console.ConsoleOrder] = [*edits, *console.waiting(context)]
    held: set[str] = set()
    for action in sorted(actions, key=lambda action: action.at):
        await _play_until(context, action.at, polled)
        if action.at > polled:  # mail that came before it may not have been collected
            return
        if _behind_a_deadline(context, action) or (
            action.game in held and not action.frees_a_stuck_game
        ):
            held.add(action.game)
        else:
            action.apply(context)
    await _play_until(context, None, polled)


async def _play_until(context: Context, end: datetime | None, polled: datetime) -> None:
    take_waiting(context, end)
    dropped.review(context)
    moved = False
    for id in context.store.games.due(context.clock()):
        if (end is None or context.game(id).closed_at(end)) and not withheld.holds(context, id):
            moved |= timers.resolve(context, id, polled)
        await asyncio.sleep(0)
    if moved:
        take_waiting(context, end)  # what came after a deadline has waited for this


def _behind_a_deadline(context: Context, action: Edit | console.ConsoleOrder) -> bool:
    """Whether a phase that had ended by then has yet to be resolved."""
    return any(
        context.game(id).closed_at(action.at)
        and not (action.frees_a_stuck_game and context.store.alerts.get(f"stuck {id}", context.now))
        for id in context.game(action.game).children or [action.game]
    )
