"""The end of a Day."""

from collections.abc import Iterator

from pbm.api import PUBLIC, Dice, Event, fact, news
from pbm.rules.curse import voting
from pbm.rules.curse.cave import Cave
from pbm.rules.curse.fates import check_win, linked
from pbm.rules.hidden.tally import lot


def end_day(cave: Cave, dice: Dice) -> Iterator[Event]:
    if cave.cut_short or cave.day_victim:
        yield from voting.shelve(cave)
        yield news("uncounted", day=cave.day, drinker=cave.day_victim)
    else:
        yield from _count(cave, dice)
        if cave.day_victim is None:
            yield fact("opened", PUBLIC, timer="revote")
            return
    yield from check_win(cave)
    if not cave.decided:
        yield fact("opened", PUBLIC, timer="night")


def _count(cave: Cave, dice: Dice) -> Iterator[Event]:
    second = cave.timer == "revote"
    label = f"{cave.phase} second vote" if second else f"{cave.phase} vote"
    rows, leaders = voting.count(
        cave, dice, label, cave.active, cave.tied if second else cave.active
    )
    tied = leaders if len(leaders) > 1 else []
    again = tied and cave.variant == "table" and not second
    victim = None if again else lot(dice, cave.phase, leaders)
    also = linked(cave, victim) if victim else []
    yield news(
        "counted", day=cave.day, second=second, tally=rows, tied=tied, victim=victim, linked=also
    )
    if victim:
        yield fact("paralyzed", PUBLIC, seats=[victim, *also])
