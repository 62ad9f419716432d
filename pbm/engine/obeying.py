"""Carrying out one order, or saying why not."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pbm.api import REFEREE, SIGNUP, Form, Names, Order, Verdict, accept
from pbm.engine import lobby, manual, phases
from pbm.engine.case import Case
from pbm.engine.commands import COMMANDS
from pbm.engine.commands.speech import bill, fits
from pbm.engine.play import cause_of
from pbm.orders import spell, usage

Args = Mapping[str, Any]

YES = Form("pbm_yes", ("YES",), timed=False)
_DELIVERY = Names({word: [word] for word in ("instant", "hourly", "daily")})


def forms(case: Case) -> list[Form]:
    """What the sender's text is read for. A host's order from anybody else earns a refusal."""
    game = case.game
    role = "referee" if case.seat == REFEREE else "player"
    own = [form for form in game.rules.forms if form.by in (role, "host")]
    common = [each.form for each in COMMANDS.values() if manual.offered(game.rules, each.form)]
    return [*common, *own]


def vocabularies(case: Case) -> dict[str, Names]:
    game, rules = case.game, case.game.rules
    if game.play:
        kinds = dict(rules.vocabularies(game.view(case.seat)))
    else:
        kinds = {"character": _characters(tuple(rules.characters(game.terms.settings)))}
    weak = [form.patterns[0].partition("{")[0] for form in forms(case)]
    weak += [name for names in kinds.values() if game.play for name in names.spellings()]
    return kinds | {"seat": game.names(case.seat, frozenset(weak)), "delivery": _DELIVERY}


@cache
def _characters(names: tuple[str, ...]) -> Names:
    return Names({name: [name] for name in names})


def named(case: Case, name: str) -> Form:
    return next(form for form in (*forms(case), *case.game.rules.forms) if form.name == name)


def is_private(case: Case, form: Form) -> bool:
    """An order that depends on the phase is as secret as the phase is."""
    return not form.public or bool(form.anchored and case.game.wait and case.game.wait.secret)


def mistimed(case: Case, form: Form) -> bool:
    return (form.timed and case.late) or (form.anchored and not case.anchored)


def barred(case: Case, form: Form) -> str | None:
    """Why this sender can't now give any order of this form, as a block of receipts.txt."""
    game, command = case.game, COMMANDS.get(form.name)
    if form.by == "host" and not case.host:
        return "hosts_only"
    open_to_hosts = form.by == "host" or (command and not command.seated)
    if case.seat is None and not (case.host and open_to_hosts) and form.name != "pbm_join":
        return "no_seat"
    if command is None and game.stage == "over":
        return "game_over"
    if command is None and form.by != "host" and game.removed(case.actor):
        return "out_of_game"
    if form.timed and game.replaying and case.arrived >= game.deadlines[game.turn]:
        return "replaying"
    if game.timer not in form.during if form.during else not (command or game.play):
        return "out_of_season"
    return None


def judge(case: Case, form: Form, args: Args) -> tuple[Verdict, Any]:
    """The rules' verdict, and the view that it rests on."""
    if form.name in COMMANDS:
        return accept(""), None
    game, seat = case.game, REFEREE if form.by == "host" else case.actor
    order, names = Order(form.name, seat, args), vocabularies(case)["seat"]
    if game.timer == SIGNUP:
        return game.rules.check_entry(game.terms.settings, order, names), None
    view = game.view(None if form.by == "host" else seat)
    return game.rules.check(view, order, names), view


def obey(case: Case, form: Form, args: Args, *, confirmed: bool = False) -> None:
    case.receipt.tried = True
    case.receipt.urgent |= (form.timed and not form.talk) or form.confirm or form.by == "host"
    if reason := barred(case, form):
        return case.refuse(reason, order=usage(form), late=case.late)
    if form.name not in COMMANDS and not fits(case, str(args.get("text", ""))):
        return None
    if mistimed(case, form) and not confirmed:
        why, missed = "too_late" if case.late else "which_phase", case.game.anchor
        case.refuse(why, order=line(case, form, args), missed=missed)
        return offer(case, form, args)
    verdict, view = judge(case, form, args)
    if not verdict.ok:
        return case.ruling(verdict, view)
    if form.confirm and not confirmed and case.game.stage == "play":
        return offer(case, form, args)
    case.receipt.obeyed = True
    case.receipt.relayed += form.talk or form.name == "pbm_say"
    if command := COMMANDS.get(form.name):
        return command.run(case, **args)
    case.ruling(verdict, view)
    return _carry_out(case, form, args if verdict.args is None else verdict.args, verdict.copies)


def _carry_out(case: Case, form: Form, args: Args, copies: int) -> None:
    desk, game = case.desk, case.game
    order = Order(form.name, REFEREE if form.by == "host" else case.actor, args)
    if game.play is None:
        orders = game.holders[order.seat].orders | {form.name: args}
        lobby.amend(desk, game, order.seat, orders=orders)
    elif form.talk:
        phases.send_letters(desk, game, game.play.relay(order), bill(case, copies, form.name))
    else:
        # A forged line of private talk must be merged as a real one is, or merging would be proof.
        topic = f"{case.actor} {form.name}" if "text" in args else None
        phases.advance(desk, game, cause_of(order), charge=bill(case, copies, topic))


def line(case: Case, form: Form, args: Args) -> str:
    """The order as it should be typed; of a long one, the start."""
    first, _, more = spell(form, args, vocabularies(case)).partition("\n")
    return first[:150] + " …" * bool(more or first[150:])


def offer(case: Case, form: Form, args: Args) -> None:
    """Ask whether to give this order now, unless it would only be refused."""
    if barred(case, form) or not judge(case, form, args)[0].ok:
        return
    warning = None
    if form.confirm:
        name = "engine/receipts.txt" if form.name in COMMANDS else "rules/receipts.txt"
        data = {"view": case.game.view(case.seat), "reader": case.seat, **args}
        warning = case.desk.write(case.game, name, f"{form.name}_confirm", **data)
    case.ask(
        "ask_order",
        {"form": form.name, "args": args},
        order=line(case, form, args),
        public=not is_private(case, form),
        secret=form.public and is_private(case, form),
        warning=warning,
    )
