"""How many of each role there are, and who gets them."""

from collections.abc import Iterator

from pbm.api import SECRET, Dice, Event, fact, news
from pbm.rules.curse.cave import Cave, Variant
from pbm.rules.curse.messages import own_card
from pbm.rules.curse.roles import PUPPET, ROLES, SENTINEL, VISIONARY, WARRIOR
from pbm.rules.hidden.deal import deal_roles

# The die that makes the number of special roles one under, on, or one over the chart's middle.
_SPECIAL_DIE = (0, 0, 1, 1, 1, 2)


def puppet_count(variant: Variant, players: int) -> int:
    """The author's charts count the Storyteller, and `players` does not."""
    if variant == "table":
        return 1 + sum(players + 1 >= size for size in (7, 13, 19))
    return players // 4


def special_counts(players: int) -> range:
    warriors = players - 1 - puppet_count("advanced", players)
    middle = min((warriors - 2) // 2, 7)
    return range(middle - 1, middle + 2)


def deal(cave: Cave, dice: Dice) -> Iterator[Event]:
    seats, settings = list(cave.states), cave.setup.settings
    puppets = puppet_count(cave.variant, len(seats))
    pack = [VISIONARY.name, *[PUPPET.name] * puppets]
    announced: list[int] = []
    if cave.variant == "advanced":
        if puppets >= 4:
            pack[-1] = SENTINEL.name
        counts = special_counts(len(seats))
        count = counts[dice.choice("number of special roles", _SPECIAL_DIE)]
        drawn = dice.sample("special roles", settings["special_roles"], count)
        pack += drawn + [partner for name in drawn if (partner := ROLES[name].partner)]
        announced = [count] if settings["announce_special_count"] else [counts[0], counts[-1]]
    roles = deal_roles(dice, seats, pack, WARRIOR.name)
    yield fact("dealt", SECRET, roles=roles, puppets=[s for s in seats if ROLES[roles[s]].puppet])
    for seat in seats:
        yield own_card(cave, seat)
    yield news("began", players=len(seats), puppets=puppets, specials=announced)
