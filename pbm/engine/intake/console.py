"""A host's order from the terminal: read and ruled on as by mail, with nothing to prove."""

from pbm.engine import obeying, phases
from pbm.engine.case import Case, Receipt
from pbm.engine.desk import Desk
from pbm.engine.intake.answers import receipt_page
from pbm.engine.intake.draft import find
from pbm.engine.intake.hearing import query
from pbm.orders import usage
from pbm.render import Page


def give(desk: Desk, id: str, text: str) -> tuple[Receipt, Page]:
    with desk.transaction():
        case = Case(desk, desk.game(id), "", None, True, desk.now)
        case.turn = case.game.turn
        forms = [form for form in obeying.forms(case) if form.by == "host"]
        word, _, rest = text.strip().partition(" ")
        found = find(case, f"{word.upper()} {rest}".split("\n"), forms)
        if not found:
            case.refuse("no_host_order", orders=[usage(form) for form in forms])
        for each in found:
            if each.doubt:
                query(case, each)
            else:
                obeying.obey(case, each.form, each.args)
        case.receipt.question = None  # a terminal can't answer YES
        phases.end_early(desk, case.game)
        return case.receipt, receipt_page(case)
