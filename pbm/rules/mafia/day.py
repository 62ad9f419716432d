"""Votes, and the end of a Day."""

from collections.abc import Iterator

from pbm.api import Dice, Event, Seat, news
from pbm.rules.hidden.tally import leaders, lot
from pbm.rules.mafia.fates import death
from pbm.rules.mafia.town import NOBODY, Town


def vote(town: Town, voter: Seat, target: Seat) -> Iterator[Event]:
    was = town.votes.get(voter)
    if was != target:
        count = 1 + list(town.votes.values()).count(target)
        hammer = town.scenario.settings["majority_ends_day"] and count >= town.majority
        yield news("voted", voter=voter, target=target, was=was, count=count, hammer=hammer)


def end_day(town: Town, dice: Dice) -> Iterator[Event]:
    rows = town.tally()
    most = leaders([row for row in rows if row["count"]])
    by_lot = len(most) > 1 and town.scenario.settings["tie"] == "dice"
    chosen = lot(dice, town.phase, most) if len(most) == 1 or by_lot else NOBODY
    yield news(
        "counted",
        day=town.number,
        tally=rows,
        hammer=town.hammer,
        tied=most if len(most) > 1 else [],
        by_lot=by_lot,
        deaths=[] if chosen == NOBODY else [death(town, chosen, "eliminated")],
        line="" if chosen == NOBODY else town.scenario.line("eliminated", town.number),
    )
