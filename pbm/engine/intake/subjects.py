"""What a receipt's subject may name. A locked phone shows it to whoever is near.

It is made from the mail's open orders alone, so a secret order beside them changes nothing. In a
secret wait it names none, or a subject that named none would tell of a secret one.
"""

from pbm.api import Form
from pbm.engine.commands import COMMANDS, execute
from pbm.engine.commands.request import OrderResult, Request
from pbm.engine.intake.near import keyword

_MOST_NAMED = 3


def named_orders(request: Request) -> tuple[list[str], OrderResult | None]:
    """The orders that most need the sender's eye, and what became of them."""
    if request.game.in_secret_wait:
        return [], None
    results = {form: what for form, what in request.receipt.results if _is_open(request, form)}
    worst = max(results.values(), default=None, key=list(OrderResult).index)
    names = [_name(form) for form, what in results.items() if what is worst]
    return list(dict.fromkeys(names))[:_MOST_NAMED], worst


def _is_open(request: Request, form: Form) -> bool:
    if form.name in COMMANDS:
        return not form.talk and form.name != "pbm_show"
    # One that missed its wait may have been meant for a secret one.
    return form.public and not execute.mistimed(request, form)


def _name(form: Form) -> str:
    return form.name.replace("_", " ").upper() if form.gather else keyword(form)
