"""`pbm host`: an order takes effect only after all the mail that arrived before it."""

import asyncio

from pbm.engine.intake import console
from pbm.service.cycle import Cycle


async def give_order(cycle: Cycle, game: str, text: str, seconds: int) -> console.Answer | None:
    """None if the order has to wait longer than `seconds`. It is stored, and keeps its place."""
    cycle.files.look()
    order = console.give(cycle.context, game, text)
    await cycle.catch_up(quietly=True)
    for _ in range(seconds):  # the daemon may be able to read a mailbox that we can't
        if answer := order.answer(cycle.context):
            return answer
        await asyncio.sleep(1)
    return order.answer(cycle.context, last_look=True)
