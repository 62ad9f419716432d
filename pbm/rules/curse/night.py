"""The end of a Night."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pbm.api import PUBLIC, SECRET, Dice, Event, Seat, fact, news
from pbm.rules.curse import fates, voting
from pbm.rules.curse.cave import Cave
from pbm.rules.curse.roles import ROLES, Night
from pbm.rules.hidden import messages
from pbm.rules.hidden.night import Action, Step
from pbm.rules.hidden.tally import lot, tally


def end_night(cave: Cave, dice: Dice) -> Iterator[Event]:
    night = Night(cave, dice, _powers_in_use(cave))
    for seat, targets in night.uses.items():
        role = ROLES[cave.roles[seat]]
        if role.act:
            night.actions.append(Action(seat, targets, role.step, partial(role.act, night, seat)))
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


def _bind(night: Night) -> Iterable[Event]:
    night.block()
    return ()


def _use_powers(step: Step, night: Night) -> Iterable[Event]:
    night.play(step)
    return ()


def _report(night: Night) -> Iterator[Event]:
    cave = night.cave
    real, uses = {}, []
    answers = {action.seat: answer for action, answer in night.answers.items()}
    for seat, targets in night.uses.items():
        role = cave.roles[seat]
        if ROLES[role].forgery:
            real[seat] = messages.result(seat, cave.day, role, answers[seat])
            answer = real[seat]["answer"]
            uses.append({"seat": seat, "role": role, "targets": targets, "answer": answer})
    yield fact("powers", SECRET, uses=uses)
    yield from messages.deliver(cave, cave.present, cave.day, real)


def _attack(night: Night) -> Iterator[Event]:
    cave, dice = night.cave, night.dice
    puppets = [seat for seat in cave.active if seat in cave.puppets]
    others = [seat for seat in cave.active if seat not in cave.puppets]
    if cave.variant == "table":
        rows = tally(cave.states, cave.counted_votes, {})
        split = not rows or rows[0]["count"] < len(puppets)
        leaders = others if split else [rows[0]["target"]]
    else:
        rows, leaders = voting.count(cave, dice, f"{cave.phase} vote", puppets, others)
    victim = lot(dice, cave.phase, leaders)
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
    "bind": _bind,
    "shield": partial(_use_powers, Step.PROTECT),
    "learn": partial(_use_powers, Step.LEARN),
    "report": _report,
    "attack": _attack,
    "linked Paralysis": _link,
    "dawn": _dawn,
    "Summoning": lambda night: fates.summon_the_silent(night.cave),
    "win check": lambda night: fates.check_win(night.cave),
}
_CUT_SHORT = ("dawn", "Summoning", "win check")
