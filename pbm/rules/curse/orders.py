"""Each order: how it is judged, from a view that holds no role, and what it then does."""

from collections.abc import Iterator

from pbm.api import REFEREE, SECRET, Event, Order, Seat, Verdict, accept, fact, news, notice, refuse
from pbm.rules.curse import fates, messages
from pbm.rules.curse.cave import Cave
from pbm.rules.curse.forms import FORGED_RESULTS
from pbm.rules.curse.roles import ROLES
from pbm.rules.curse.view import View
from pbm.rules.hidden import messages as hidden


def check(view: View, order: Order) -> Verdict:
    match order.form:
        case "vote" | "paralyze" | "vision" | "power" | "drink" if order.seat not in view.active:
            return refuse("not_active")
        case "vote" if view.timer != "night":
            return _check_day_vote(view, order.seat, order.args["target"])
        case "vote" | "paralyze" | "vision" | "power":
            return _check_night_order(view, order)
        case "drink":
            return accept("drank")
        case "team":
            return accept("team", copies=view.puppets_dealt - 1)
        case "role":
            return accept("card_sent", copies=1)
        case "forge_role":
            return _check_forged_card(view, order)
        case "forge_team":
            return accept("team_forged", copies=1)
        case "award_rp" | "award_fun":
            return _check_award(view, order)
        case "void":
            return _check_void(view, order.args["voter"])
    return hidden.check_forged_result(view.forgeries)


def obey(cave: Cave, order: Order) -> Iterator[Event]:
    seat, args = order.seat, order.args
    match order.form:
        case "vote" if cave.timer != "night":
            yield news("voted", voter=seat, target=args["target"])
        case "vote" | "paralyze" | "vision" | "power":
            kind, targets = _night_order(order)
            yield fact("ordered", seat, seat=seat, kind=kind, targets=targets)
        case "drink":
            yield from fates.drink(cave, seat)
        case "team":
            yield from hidden.tell_team(seat, messages.team_of(cave, seat), args["text"])
        case "role":
            yield messages.own_card(cave, seat)
        case "forge_role":
            yield from hidden.forge_card(order)
        case "forge_team":
            yield from hidden.forge_team(order)
        case "award_rp" | "award_fun":
            category = order.form.removeprefix("award_")
            yield news("awarded", category=category, voter=seat, target=args["target"])
        case "void" if cave.timer == "night":
            yield fact("withdrawn", SECRET, voter=args["voter"])
        case "void":
            yield notice("voided", voter=args["voter"], target=cave.votes[args["voter"]])
        case _:
            yield from hidden.forge_result(order, cave.day, FORGED_RESULTS[order.form])


def _check_day_vote(view: View, seat: Seat, target: Seat) -> Verdict:
    if view.drinker:
        return refuse("day_void")
    if seat in view.votes:
        return refuse("voted_already", target=view.votes[seat])
    if target not in view.active:
        return refuse("target_out", target=target)
    if target not in view.candidates:
        return refuse("not_tied", target=target)
    return accept("voted", target=target)


def _night_order(order: Order) -> tuple[str, list[Seat]]:
    """Its kind and targets. POWER with two names is a kind of its own, so that a slip in the
    number of names does not spend the power."""
    args = order.args
    if order.form != "power":
        return "vision" if order.form == "vision" else "vote", [args["target"]]
    if "second" in args:
        return "pair", [args["first"], args["second"]]
    return "power", [args["first"]]


def _check_night_order(view: View, order: Order) -> Verdict:
    kind, targets = _night_order(order)
    if kind in view.orders:
        return refuse("ordered_already", kind=kind, targets=view.orders[kind])
    for target in targets:
        if target not in (view.active if kind == "vote" else view.present):
            return refuse("target_out", target=target)
    if kind in ("vision", "pair") and len({order.seat, *targets}) <= len(targets):
        return refuse("name_others", kind=kind)
    return accept("ordered", kind=kind, targets=targets)


def _check_forged_card(view: View, order: Order) -> Verdict:
    role = ROLES[order.args["role"]]
    named = hidden.mates_named(order)
    if named and not (role.puppet or role.partner):
        return refuse("card_names_nobody", role=role.name)
    usual = view.puppets_dealt - 1 if role.puppet else int(bool(role.partner))
    return accept("card_forged", copies=1, named=named, usual=usual)


def _check_award(view: View, order: Order) -> Verdict:
    category, target = order.form.removeprefix("award_"), order.args["target"]
    if earlier := view.awards[category].get(order.seat):
        return refuse("awarded_already", category=category, target=earlier)
    if target != REFEREE and target not in view.present:
        return refuse("target_out", target=target)
    return accept("awarded", category=category, target=target)


def _check_void(view: View, voter: Seat) -> Verdict:
    if view.timer == "night":
        return accept("void_night", voter=voter)
    if voter not in view.votes:
        return refuse("nothing_to_void", voter=voter)
    return accept("void_day", voter=voter)
