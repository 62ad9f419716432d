"""The players' orders: whether each may be given, and what it does."""

from collections.abc import Iterator

from pbm.api import PUBLIC, Dice, Event, Names, Order, Seat, Verdict, accept, fact, news, refuse
from pbm.rules.norman.critters import check_part
from pbm.rules.norman.plans import check_goal, check_plan
from pbm.rules.norman.rolls import meddle
from pbm.rules.norman.state import ELECTION, HOLD, PLAN, SHEET, Heist

LONGEST_DEED = 300


def check(heist: Heist, order: Order, names: Names) -> Verdict:
    seat, args = order.seat, order.args
    match order.form:
        case "vote" if args["choice"] not in heist.crew:
            return refuse("not_in_crew", seat=args["choice"])
        case "vote":
            return accept("vote", choice=args["choice"])
        case "plan" if heist.caper.steps:
            return refuse("plan_is_fixed", new_leader=heist.may_change_goal(seat))
        case "plan" if heist.stage != PLAN or seat != heist.leader:
            return refuse("not_leader", leader=heist.leader)
        case "plan":
            return check_plan(heist, args["lines"], names)
        case "mischief" | "stunt":
            return _check_mischief(heist, order)
        case "great_idea":
            return check_idea(heist, seat)
        case "new_goal" if not heist.may_change_goal(seat):
            return refuse("goal_is_fixed")
        case "new_goal":
            return check_goal(args["goal"], "NEW GOAL") or accept("new_goal", goal=args["goal"])
        case "pass_all" if heist.stage == ELECTION:
            return accept("pass_all", plan_due=False)
        case "pass" | "pass_all" if heist.stage not in (PLAN, HOLD):
            return refuse("no_hold")
        case "pass" | "pass_all" if _passes_all(heist, order):
            due = seat == heist.leader and not heist.caper.steps
            offered = order.form == "pass" and heist.may_hand_over(seat)
            return accept("pass_all", plan_due=due and not offered)
        case "hand_over":
            return check_handover(heist, seat)
        case "pass":
            return accept("pass")
        case "wait":
            return accept("wait")
    return check_part(order) if heist.caper.number == 1 else refuse("sheet_is_fixed")


def _check_mischief(heist: Heist, order: Order) -> Verdict:
    caper, seat = heist.caper, order.seat
    if not heist.leader or caper.met is not None:
        return refuse("no_caper")
    if caper.steps and not heist.may_meddle(seat):
        return refuse("mischief_used" if heist.is_spare(seat) else "performing")
    if (length := len(order.args.get("deed", ""))) > LONGEST_DEED:
        return refuse("too_long", what="Mischief", length=length, longest=LONGEST_DEED)
    note = "mischief" if caper.steps else "readied"
    return accept(note, skill=order.args["skill"], for_die=_is_for_die(heist, order))


def check_idea(heist: Heist, seat: Seat) -> Verdict:
    caper = heist.caper
    if heist.may_take_over(seat):
        return accept("great_idea")
    if seat == heist.leader:
        return refuse("already_leader")
    if seat in caper.rolled:
        return refuse("already_rolled")
    failed = any(step.passed is False for step in caper.steps)
    return refuse("no_window", leader=heist.leader, number=caper.number, failed=failed)


def check_handover(heist: Heist, seat: Seat) -> Verdict:
    if heist.may_hand_over(seat):
        return accept("hand_over", heir=heist.after(seat))
    again = heist.stage == PLAN and seat in heist.awaited
    return refuse("handed_over_once" if again else "no_lead_to_pass")


def _is_for_die(heist: Heist, order: Order) -> bool:
    return order.form == "mischief" and bool(heist.caper.left or not heist.caper.steps)


def _passes_all(heist: Heist, order: Order) -> bool:
    """A PASS that comes before the dice are waiting is one in advance."""
    return order.form == "pass_all" or heist.stage == PLAN


def obey(heist: Heist, order: Order, dice: Dice) -> Iterator[Event]:
    seat, args, number = order.seat, order.args, heist.caper.number
    match order.form:
        case "vote":
            yield news("voted", seat=seat, choice=args["choice"])
        case "plan":
            yield news("planned", seat=seat, number=number, **args)
        case "mischief" | "stunt":
            skill, deed, for_die = args["skill"], args.get("deed", ""), _is_for_die(heist, order)
            if heist.caper.steps:
                yield meddle(heist, dice, seat, skill, deed, for_die)
            else:
                yield news("readied", seat=seat, skill=skill, deed=deed, for_die=for_die)
        case "pass" | "pass_all" if _passes_all(heist, order):
            yield fact("passing", PUBLIC, seat=seat)
        case "hand_over":
            yield news("handed_over", seat=seat)
        case "wait":
            yield fact("watching", PUBLIC, seat=seat)
        case "great_idea":
            yield news("great_idea", seat=seat)
        case "new_goal":
            yield news("new_goal", seat=seat, goal=args["goal"])
        case part if part in SHEET:
            yield news("described", seat=seat, part=part, value=args["value"])
    # A new Leader is still awaited for the Goal, whatever Mischief they do meanwhile.
    meddled = order.form in ("mischief", "stunt") and not heist.may_change_goal(seat)
    if heist.stage == HOLD and (meddled or order.form in ("pass", "pass_all", "new_goal")):
        yield fact("answered", PUBLIC, seat=seat)
