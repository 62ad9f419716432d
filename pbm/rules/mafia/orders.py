"""Each order: how it is judged, from a view that holds no role, and what it then does."""

from collections.abc import Iterable

from pbm.api import Event, Order, Seat, Verdict, accept, fact, letter, news, notice, refuse
from pbm.rules.hidden import messages
from pbm.rules.mafia import day
from pbm.rules.mafia.deal import own_card
from pbm.rules.mafia.powers import ORDERED
from pbm.rules.mafia.town import NOBODY, Town
from pbm.rules.mafia.view import View


def check(view: View, order: Order) -> Verdict:
    seat, args = order.seat, order.args
    match order.form:
        case "void" if args["voter"] in view.votes:
            return accept("voided", voter=args["voter"])
        case "void":
            return refuse("nothing_to_void", voter=args["voter"])
        case "role":
            return accept("card_sent", copies=1)
        case "forge_role":
            return _check_forged_card(view, order)
        case "forge_team":
            return accept("team_forged", copies=1)
        case "graveyard":
            return _check_graveyard(view, seat)
        case _ if seat not in view.living:
            return refuse("dead")
        case "team":
            return accept("team", copies=view.team_readers)
        case "vote" | "unvote":
            return _check_vote(view, order)
        case power if power in ORDERED:
            return _check_night_order(view, seat, power, args["target"])
    return messages.check_forged_result(view.forgeries)


def obey(town: Town, order: Order) -> Iterable[Event]:
    seat, args = order.seat, order.args
    match order.form:
        case "vote":
            return day.vote(town, seat, args["target"])
        case "unvote":
            return [news("unvoted", voter=seat, was=town.votes[seat])]
        case "void":
            return [notice("voided", voter=args["voter"], was=town.votes[args["voter"]])]
        case "role":
            return [own_card(town, seat)]
        case "team":
            readers = [mate for mate in town.mates(seat) if mate in town.living]
            return messages.tell_team(seat, readers, args["text"])
        case "graveyard":
            others = (each for each in town.graveyard if each != seat)
            return [letter("graveyard", each, author=seat, text=args["text"]) for each in others]
        case "forge_role":
            return messages.forge_card(order, about=town.scenario.describe(args["role"]))
        case "forge_team":
            return messages.forge_team(order)
        case power if power in ORDERED:
            return [fact("ordered", seat, seat=seat, power=power, target=args["target"])]
    forged = order.form.removeprefix("forge_")
    return messages.forge_result(order, town.number, forged if forged in ORDERED else None)


def check_talk(view: View, seat: Seat, public: bool) -> Verdict | None:
    options = view.terms.options
    if not (public or options["whispers"]):
        return refuse("no_whispers")
    if seat not in view.living and options["dead_talk"] != "public":
        return refuse("dead_are_silent")
    return None


def _check_vote(view: View, order: Order) -> Verdict:
    was, target = view.votes.get(order.seat), order.args.get("target")
    if was and view.terms.options["votes"] == "final":
        return refuse("vote_is_final", was=was)
    if order.form == "unvote":
        if was is None or target not in (None, was):
            return refuse("nothing_to_unvote", was=was, target=target)
        return accept("unvoted", was=was)
    if target not in (*view.living, NOBODY):
        return refuse("target_dead", target=target, was=was)
    return accept("voted", target=target, was=was)


def _check_night_order(view: View, seat: Seat, power: str, target: Seat) -> Verdict:
    was = view.orders.get(power)
    if target not in (*view.living, NOBODY):
        return refuse("target_dead", target=target, was=was)
    if target == seat and not ORDERED[power].on_self:
        return refuse("not_yourself", power=power)
    return accept("ordered", power=power, target=target, was=was)


def _check_graveyard(view: View, seat: Seat) -> Verdict:
    if seat in view.living or view.terms.options["dead_talk"] != "graveyard":
        return refuse("no_graveyard")
    return accept("graveyard", copies=len(view.graveyard) - 1)


def _check_forged_card(view: View, order: Order) -> Verdict:
    role, named = order.args["role"], messages.mates_named(order)
    usual = view.usual_mates(role)
    if named and not view.has_team(role):
        return refuse("card_names_nobody", role=view.role_name(role))
    return accept("card_forged", copies=1, named=named, usual=usual)
