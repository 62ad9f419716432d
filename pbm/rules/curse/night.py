"""The end of a Night."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pbm.api import PUBLIC, SECRET, Dice, Event, Seat, fact, news
from pbm.rules.curse import fates, messages, voting
from pbm.rules.curse.cave import Cave
from pbm.rules.curse.roles import ROLES, Night


def end_night(cave: Cave, dice: Dice) -> Iterator[Event]:
    night = Night(cave, dice, _powers_in_use(cave))
    for step in _CUT_SHORT if cave.cut_short else ORDER_OF_A_NIGHT:
        yield from ORDER_OF_A_NIGHT[step](night)
    if not cave.decided:
        yield fact("opened", PUBLIC, timer="day")


def _powers_in_use(cave: Cave) -> dict[Seat, list[Seat]]:
    """Of all the orders kept tonight, those that fit their sender's role; and unasked powers."""
    uses: dict[Seat, list[Seat]] = {}
    for seat in cave.active:
        role, given = ROLES[cave.roles[seat]], cave.orders.get(seat, {})
        if role.order in given:
            uses[seat] = given[role.order]
        elif role.act and role.order is None and role.only_night in (None, cave.day):
            uses[seat] = []
    return uses


def _use_powers(step: str, night: Night) -> Iterable[Event]:
    for seat in list(night.uses):
        role = ROLES[night.cave.roles[seat]]
        if role.act and role.step == step:
            night.answers[seat] = role.act(night, seat)
    # Struck out before the next step, so that no later power sees an order that failed.
    for seat in list(night.uses):
        if seat in night.bound or night.answers.get(seat, {}) is None:
            night.answers[seat] = None
            del night.uses[seat]
    return ()


def _report(night: Night) -> Iterator[Event]:
    cave = night.cave
    real, uses = {}, []
    for seat, targets in _powers_in_use(cave).items():
        role = cave.roles[seat]
        if ROLES[role].forgery:
            real[seat] = messages.result(seat, cave.day, role, night.answers[seat])
            answer = real[seat]["answer"]
            uses.append({"seat": seat, "role": role, "targets": targets, "answer": answer})
    yield fact("powers", SECRET, uses=uses)
    yield from messages.deliver(cave, real)


def _attack(night: Night) -> Iterator[Event]:
    cave, dice = night.cave, night.dice
    puppets = [seat for seat in cave.active if seat in cave.puppets]
    others = [seat for seat in cave.active if seat not in cave.puppets]
    if cave.variant == "table":
        rows = voting.tally(cave, cave.counted_votes, {})
        split = not rows or rows[0]["count"] < len(puppets)
        leaders = others if split else [rows[0]["target"]]
    else:
        rows, leaders = voting.count(cave, dice, f"{cave.phase} vote", puppets, others)
    victim = voting.lot(cave, dice, leaders)
    effect = "withstood" if victim in night.braced else "fell"
    effect = "shielded" if victim in night.shielded else effect
    yield fact("attacked", SECRET, tally=rows, victim=victim, lot=len(leaders) > 1, effect=effect)
    if effect == "fell":
        night.victims.append(victim)


def _link(night: Night) -> Iterable[Event]:
    partners = [seat for victim in night.victims for seat in fates.linked(night.cave, victim)]
    night.victims += [seat for seat in partners if seat not in night.shielded]
    return ()


def _dawn(night: Night) -> Iterator[Event]:
    cave = night.cave
    if cave.cut_short:
        yield from voting.shelve(cave)
    victims = sorted(night.victims)  # their order must not tell who was attacked
    yield news("dawn", night=cave.day, victims=victims)
    yield fact("paralyzed", PUBLIC, seats=victims)


ORDER_OF_A_NIGHT: dict[str, Callable[[Night], Iterable[Event]]] = {
    "bind": partial(_use_powers, "bind"),
    "shield": partial(_use_powers, "shield"),
    "learn": partial(_use_powers, "learn"),
    "report": _report,
    "attack": _attack,
    "linked Paralysis": _link,
    "dawn": _dawn,
    "Summoning": lambda night: fates.summon_the_silent(night.cave),
    "win check": lambda night: fates.check_win(night.cave),
}
_CUT_SHORT = ("dawn", "Summoning", "win check")
