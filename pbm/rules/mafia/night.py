"""The end of a Night."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from pbm.api import SECRET, Event, Seat, fact, news
from pbm.rules.hidden import messages
from pbm.rules.hidden.night import Action, Answer
from pbm.rules.hidden.state import Entry
from pbm.rules.mafia.fates import death
from pbm.rules.mafia.powers import BULLETPROOF, KILL, POWERS, Night
from pbm.rules.mafia.roles import MAFIA
from pbm.rules.mafia.town import NOBODY, Town


@dataclass(frozen=True)
class Resolved:
    uses: list[tuple[Entry, Answer | None]]  # each order that was used; None if it was blocked
    spent: list[Seat]
    dented: list[Seat]
    victims: list[Seat]  # in seat order, which tells nothing of who attacked whom


def end_night(town: Town) -> Iterator[Event]:
    night, number = resolve(town), town.number
    uses = [order | {"answer": answer} for order, answer in night.uses]
    yield fact("acted", SECRET, uses=uses, spent=night.spent, dented=night.dented)
    real = {
        order["seat"]: messages.result(order["seat"], number, order["power"], answer)
        for order, answer in night.uses
        if POWERS[order["power"]].forgery
    }
    yield from messages.deliver(town, town.living, number, real, sides=town.scenario.theme["sides"])
    yield news(
        "dawn",
        night=number,
        deaths=[death(town, seat, "killed") for seat in night.victims],
        line=town.scenario.line("killed" if night.victims else "quiet", number),
    )


def resolve(town: Town) -> Resolved:
    """What tonight's orders come to. It changes nothing."""
    night = Night({seat for seat in town.seats if town.role(seat).looks_guilty})
    orders = _orders_in_force(town)
    actions = [_action(night, order) for order in orders]
    night.actions = list(actions)
    night.resolve()
    dented, victims = [], []
    for seat in town.living:
        hits = 0 if seat in night.jailed else night.attacks[seat] - night.guards[seat]
        armoured = hits == 1 and BULLETPROOF.name in town.role(seat).powers
        if armoured and seat not in town.dented:
            dented.append(seat)
        elif hits > 0:
            victims.append(seat)
    uses = [(order, night.answers[action]) for order, action in zip(orders, actions, strict=True)]
    spent = [order["seat"] for order in orders if order["power"] != KILL.name]
    return Resolved(uses, spent, dented, victims)


def _orders_in_force(town: Town) -> list[Entry]:
    """Each player's last order that fits their role, and the Mafia's last kill."""
    last: dict[str, Entry] = {}
    for order in town.orders:
        seat, role = order["seat"], town.role(order["seat"])
        if order["power"] == KILL.name and role.side == MAFIA:
            last[MAFIA] = order
        elif order["power"] in role.powers and role.may_act(town.number, town.spent[seat]):
            last[seat] = order
    return [order for order in last.values() if order["target"] != NOBODY]


def _action(night: Night, order: Entry) -> Action:
    power, seat, target = POWERS[order["power"]], order["seat"], order["target"]
    assert power.act
    return Action(seat, [target], power.step, partial(power.act, night, seat, target))
