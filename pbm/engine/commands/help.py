"""HELP: the few orders that this reader is likeliest to need now, and the names of the rest."""

from collections import Counter

from pbm.api import REFEREE, SIGNUP, Form
from pbm.engine.commands import rulebook
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import COMMANDS, Circle, admitted, command
from pbm.orders import usage
from pbm.render import plain_text

_FOR_OUTSIDERS = ("pbm_join", "pbm_spectate", "pbm_spectate_all", "pbm_standby")
_TELL_SECRETS = ("pbm_roles", "pbm_explain")


@command("HELP", open_to=Circle.STANDBYS)
def help(request: Request) -> None:
    forms = _theirs(request)
    # Many forms of one order, such as its forgeries, would bury the rest.
    kin = Counter(map(_word, forms))
    chief = [form for form in forms if kin[_word(form)] < 3 and _is_chief(request, form)]
    rest = [_word(form) for form in forms if _word(form) not in {"HELP", *map(_word, chief)}]
    _answer(request, chief, [*dict.fromkeys(rest)])


@command("HELP ALL", open_to=Circle.STANDBYS)
def help_all(request: Request) -> None:
    _answer(request, _theirs(request), [])


def _answer(request: Request, forms: list[Form], rest: list[str]) -> None:
    listed = rulebook.orders(request.context.templates, request.game.rules, forms)
    orders = [(usage, plain_text(purpose)) for usage, purpose in listed]
    request.receipt.enclosures.append(request.words("help.orders", orders=orders, rest=rest))


def _theirs(request: Request) -> list[Form]:
    """The game's own orders, and then the engine's. A host with no seat has the host's first."""
    game, role = request.game, "referee" if request.seat == REFEREE else "player"
    forms = [form for form in game.rules.forms if form.by in (role, "host")]
    forms += [each.form for each in COMMANDS.values() if rulebook.offered(game.rules, each.form)]
    useless = {*_FOR_OUTSIDERS} if request.seat else {"pbm_address"}
    if request.seat not in (None, REFEREE) and not game.outcome:
        useless.update(_TELL_SECRETS)
    if game.stage != "signup":
        useless |= {"pbm_join", "pbm_transfer", *(f.name for f in forms if f.during == (SIGNUP,))}
    forms = [form for form in forms if admitted(request, form) and form.name not in useless]
    return sorted(forms, key=lambda form: (form.by == "host") == bool(request.seat))


def _is_chief(request: Request, form: Form) -> bool:
    game = request.game
    if own := COMMANDS.get(form.name):
        if request.seat is None and form.name in ("pbm_stop", "pbm_spectate"):
            watching = request.context.store.followers.spectator(game.id, request.address)
            return (form.name == "pbm_spectate") == (request.host and not watching)
        return ("paused" if game.paused and game.wait else game.stage) in own.chief_in
    in_season = game.timer in form.during if form.during else game.stage == "play"
    return in_season and (form.by == "host" or not game.removed(request.actor))


def _word(form: Form) -> str:
    """An order's first word or, if that says as little as "I" does, all of it."""
    words = usage(form).split()
    return usage(form) if len(words[0]) < 3 else words[0]
