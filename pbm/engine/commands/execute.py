"""Carrying out one order, or saying why not."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any

from pbm.api import REFEREE, SIGNUP, Form, Names, Order, Verdict, accept
from pbm.engine.commands import COMMANDS, rulebook
from pbm.engine.commands.request import OrderResult, Request
from pbm.engine.commands.speech import bill, fits
from pbm.engine.commands.table import admitted
from pbm.engine.flow import lobby
from pbm.engine.game.play import Cause
from pbm.orders import Found, read, spell, usage
from pbm.store.kinds import OrderQuestion

Args = Mapping[str, Any]

YES = Form("pbm_yes", ("YES",), timed=False)
_DELIVERY = Names({word: [word] for word in ("instant", "hourly", "daily")})


def forms(request: Request) -> list[Form]:
    """What the sender's text is read for. A host's order from anybody else earns a refusal."""
    game = request.game
    role = "referee" if request.seat == REFEREE else "player"
    own = [form for form in game.rules.forms if form.by in (role, "host")]
    common = [each.form for each in COMMANDS.values() if rulebook.offered(game.rules, each.form)]
    return [*common, *own]


def vocabularies(request: Request) -> dict[str, Names]:
    game, rules = request.game, request.game.rules
    if game.play:
        kinds = dict(rules.vocabularies(game.view(request.seat)))
    else:
        kinds = {"character": _characters(tuple(rules.characters(game.options.settings)))}
    weak = [form.patterns[0].partition("{")[0] for form in forms(request)]
    weak += [name for names in kinds.values() if game.play for name in names.spellings()]
    return kinds | {"seat": game.names(request.seat, frozenset(weak)), "delivery": _DELIVERY}


@cache
def _characters(names: tuple[str, ...]) -> Names:
    return Names({name: [name] for name in names})


def find(
    request: Request, lines: Sequence[str], forms: Sequence[Form], doubtful: Sequence[int] = ()
) -> list[Found]:
    game = request.game
    names = vocabularies(request)
    found = read(lines, forms, names, timer=game.timer, phase=game.phase, doubtful=set(doubtful))
    # A player who writes "CANCEL that" is not trying to be the host.
    return [each for each in found if request.host or each.form.by != "host" or not each.doubt]


def named(request: Request, name: str) -> Form:
    return next(form for form in (*forms(request), *request.game.rules.forms) if form.name == name)


def is_private(request: Request, form: Form) -> bool:
    """An order that depends on the phase is as secret as the phase is."""
    return not form.public or (form.anchored and request.game.in_secret_wait)


def mistimed(request: Request, form: Form) -> bool:
    return (form.timed and request.late) or (form.anchored and not request.anchored)


def barred(request: Request, form: Form) -> str | None:
    """Why this sender can't now give any order of this form, as a block of receipts.txt."""
    game, command = request.game, COMMANDS.get(form.name)
    if form.by == "host" and not request.host:
        return "hosts_only"
    if not admitted(request, form):
        return "no_seat"
    if command is None and game.stage == "over":
        return "game_over"
    if command is None and form.by != "host" and game.removed(request.actor):
        return "out_of_game"
    if game.closed_at(request.arrived) and form.name != "pbm_cancel":
        return "past_deadline"
    shut_out = game.cut_short and request.arrived >= game.cut_short.at  # in a pause
    if shut_out and form.timed and form.by != "host":
        return "sudden.closed"
    if form.timed and game.replaying and request.arrived >= game.deadlines[game.turn]:
        return "replaying"
    if game.timer not in form.during if form.during else not (command or game.play):
        return "out_of_season"
    return None


def refuse_barred(request: Request, form: Form, reason: str) -> None:
    game = request.game
    early = [each for each in game.rules.forms if SIGNUP in (each.during or ()) and not game.play]
    open_now = [usage(each) for each in early if each in forms(request)]
    request.refuse(reason, order=usage(form), late=request.late, open_now=open_now)


def judge(request: Request, form: Form, args: Args) -> tuple[Verdict, Any]:
    """The rules' verdict, and the view that it rests on."""
    if form.name in COMMANDS:
        return accept(""), None
    game, seat = request.game, REFEREE if form.by == "host" else request.actor
    order, names = Order(form.name, seat, args), vocabularies(request)["seat"]
    if game.timer == SIGNUP:
        return game.rules.check_entry(game.options.settings, order, names), None
    view = game.view(None if form.by == "host" else seat)
    return game.rules.check(view, order, names), view


def obey(request: Request, form: Form, args: Args, *, confirmed: bool = False) -> None:
    receipt = request.receipt
    obeyed, refused = receipt.obeyed, receipt.refused
    receipt.obeyed = receipt.refused = False  # so as to see what this order does to them
    _obey(request, form, args, confirmed)
    unrefused = OrderResult.DONE if receipt.obeyed else OrderResult.TO_CONFIRM
    receipt.results.append((form, OrderResult.FAILED if receipt.refused else unrefused))
    receipt.obeyed |= obeyed
    receipt.refused |= refused


def _obey(request: Request, form: Form, args: Args, confirmed: bool) -> None:
    request.receipt.tried = True
    request.receipt.urgent |= (form.timed and not form.talk) or form.confirm or form.by == "host"
    if reason := barred(request, form):
        return refuse_barred(request, form, reason)
    if form.name not in COMMANDS and not fits(request, str(args.get("text", ""))):
        return None
    if mistimed(request, form) and not confirmed:
        why, missed = "too_late" if request.late else "which_phase", request.game.anchor
        request.refuse(why, order=line(request, form, args), missed=missed)
        return offer(request, form, args)
    verdict, view = judge(request, form, args)
    if not verdict.ok:
        request.ruling(verdict, view)
        return _offer_fix(request, form, verdict)
    if form.confirm and not confirmed and request.game.stage == "play":
        return offer(request, form, args)
    request.receipt.obeyed = True
    request.receipt.relayed += form.talk or form.name == "pbm_say"
    if command := COMMANDS.get(form.name):
        return command.run(request, **args)
    request.ruling(verdict, view)
    if form.single and form.timed:
        request.context.store.put(_given_key(request, form), request.context.now.isoformat())
    return _carry_out(request, form, args if verdict.args is None else verdict.args, verdict.copies)


def _given_key(request: Request, form: Form) -> str:
    return f"given {request.game.id} {request.seat} {form.name}"


def would_displace(request: Request, form: Form, args: Args, asked: datetime) -> bool:
    """Whether this order would undo one that has counted since its sender was asked about it."""
    given = request.context.store.get(_given_key(request, form))
    if not given or datetime.fromisoformat(given) <= asked or barred(request, form):
        return False
    return judge(request, form, args)[0].ok


def _offer_fix(request: Request, form: Form, verdict: Verdict) -> None:
    """Rules that read their own plans list the `fixes` that may have been meant. If they have set
    out only one, YES sends it."""
    fixes = verdict.data.get("fixes", ())
    if form.name == request.game.rules.prose_form and len(fixes) == 1 and not form.confirm:
        request.ask("near.ask_fix", OrderQuestion(form.name, {"lines": list(fixes[0])}))


def _carry_out(request: Request, form: Form, args: Args, copies: int) -> None:
    context, game = request.context, request.game
    order = Order(form.name, REFEREE if form.by == "host" else request.actor, args)
    if game.play is None:
        context.changing(game, request.source)
        orders = game.holders[order.seat].orders | {form.name: args}
        lobby.amend(context, game, order.seat, orders=orders)
    elif form.talk:
        request.relay(order, bill(request, copies, form.name))
    else:
        # A forged line of private talk must be merged as a real one is, or merging would be proof.
        topic = f"{request.actor} {form.name}" if "text" in args else None
        request.advance(Cause.of(order), bill(request, copies, topic))


def line(request: Request, form: Form, args: Args) -> str:
    """The order as it should be typed; of a long one, the start."""
    first, _, more = spell(form, args, vocabularies(request)).partition("\n")
    return first[:150] + " …" * bool(more or first[150:])


def sense(request: Request, form: Form, args: Args) -> str:
    """What an open order that belongs to no wait would now do. Empty, for any other."""
    if form.name in COMMANDS or form.timed or form.confirm or is_private(request, form):
        return ""
    verdict, _ = judge(request, form, args)
    return f"{request.game.phase} {sorted(verdict.data.items())}" if verdict.ok else ""


def offer(request: Request, form: Form, args: Args, whole: Sequence[tuple[str, Args]] = ()) -> None:
    """Ask whether to give this order now, unless it would only be refused. Of a `whole`, the later
    orders may need the first, so that alone is tried."""
    first, its_args = (named(request, whole[0][0]), whole[0][1]) if whole else (form, args)
    if barred(request, first) or not judge(request, first, its_args)[0].ok:
        return
    warning = None
    if form.confirm:
        name = "engine/receipts.txt" if form.name in COMMANDS else "rules/receipts.txt"
        data = {"view": request.game.view(request.seat), "reader": request.seat, **args}
        warning = request.context.write(request.game, name, f"{form.name}_confirm", **data)
    request.ask(
        "ask_order",
        OrderQuestion(form.name, args, whole, "" if whole else sense(request, form, args)),
        order=line(request, form, args),
        whole=[spell(named(request, name), each, vocabularies(request)) for name, each in whole],
        public=not is_private(request, form),
        secret=form.public and is_private(request, form),
        warning=warning,
    )
