"""A host's order from the terminal: read and ruled on as by mail, with nothing to prove."""

from pbm.engine.commands import execute
from pbm.engine.commands.request import Receipt, Request
from pbm.engine.context import Context
from pbm.engine.flow import phases
from pbm.engine.intake.act import query
from pbm.engine.intake.answers import receipt_page
from pbm.engine.intake.parse import find
from pbm.orders import usage
from pbm.render import Page


def give(context: Context, id: str, text: str) -> tuple[Receipt, Page]:
    with context.transaction():
        request = Request(context, context.game(id), "", None, True, context.now)
        request.turn = request.game.turn
        forms = [form for form in execute.forms(request) if form.by == "host"]
        word, _, rest = text.strip().partition(" ")
        found = find(request, f"{word.upper()} {rest}".split("\n"), forms)
        if not found:
            request.refuse("no_host_order", orders=[usage(form) for form in forms])
        for each in found:
            if each.doubt:
                query(request, each)
            else:
                execute.obey(request, each.form, each.args)
        request.receipt.question = None  # a terminal can't answer YES
        phases.end_early(context, request.game)
        return request.receipt, receipt_page(request)
