"""The deal, and the cards."""

from collections.abc import Iterator

from pbm.api import SECRET, Dice, Event, Seat, fact, news
from pbm.rules.hidden.deal import deal_roles
from pbm.rules.hidden.messages import real_card
from pbm.rules.mafia.roles import TOWNIE
from pbm.rules.mafia.town import Town


def deal(town: Town, dice: Dice) -> Iterator[Event]:
    packs = town.scenario.packs(len(town.seats))
    pack = dice.choice("set-up", packs) if len(packs) > 1 else packs[0]
    yield fact("dealt", SECRET, roles=deal_roles(dice, town.seats, pack, TOWNIE))
    for seat in town.seats:
        yield own_card(town, seat)
    yield news("began", players=len(town.seats), line=town.scenario.line("began"))


def own_card(town: Town, seat: Seat) -> Event:
    role = town.roles[seat]
    return real_card(seat, role, town.mates(seat), about=town.scenario.describe(role))
