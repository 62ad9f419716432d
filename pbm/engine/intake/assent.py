"""Agreeing to a plan in other words than YES, where the rules read their own plans. A plan can be
replaced, so "ok" is enough for one. It never is for a post, or for an order that is final."""

import re
from collections.abc import Sequence

from pbm.api import Form
from pbm.api._names import fold
from pbm.engine.commands import execute
from pbm.engine.commands.request import OrderResult, Request
from pbm.mail.reading import Line
from pbm.orders import Found
from pbm.store import MailKind
from pbm.store.kinds import OrderQuestion, Question

_ASSENT = re.compile(
    r"(?:(?:y|yes|yep|yeah|yup|ok|okay|sure|correct|perfect|great|fine|exactly|confirm(?:ed)?"
    r"|(?:thats|that is|looks|sounds|all) (?:right|good|fine|great|it|the one|the plan)|to me"
    r"|(?:that|this) (?:one|plan)|(?:thats|that is) what i meant"
    r"|go (?:ahead|for it|with that)|do (?:it|that)|send it|that works)(?: |$))+"
    r"(?:please|thanks|thank you)?"
)
_QUALIFIED = re.compile(rf"(?:{_ASSENT.pattern}) ?(?:but|except|without|minus|apart from)\b")
_LONGEST = 200


def is_assent(text: str) -> bool:
    return len(text) <= _LONGEST and "?" not in text and bool(_ASSENT.fullmatch(fold(text)))


def offered_plan(request: Request) -> Form | None:
    """The form of the plan that a YES would give."""
    asked = request.parent and request.parent.meaning
    if not isinstance(asked, OrderQuestion) or asked.whole:
        return None
    rules = request.game.rules
    forms = (form for form in rules.forms if form.name == asked.form == rules.prose_form)
    return next((form for form in forms if not form.confirm), None)


def as_answer(request: Request, lines: Sequence[Line]) -> list[Found] | None:
    """The orders of a mail that only agrees to the plan on offer, and perhaps closes it."""
    if not (form := offered_plan(request)):
        return None
    text = " ".join(line.text for line in lines if line.trusted).strip()
    yes = Found(execute.YES, {}, text, range(len(lines)), True, None)
    if is_assent(text):
        return [yes]
    for closer in form.closers:
        rest = re.sub(rf"(?i)\b{re.escape(closer)}[.!]*$", "", text)
        if is_assent(rest):
            return [yes, Found(form, {"lines": [closer]}, closer, yes.lines, True, None)]
    return None


def unless_amended(request: Request, found: list[Found]) -> list[Found]:
    """A YES with more words about the plan is no YES to the plan as it was offered."""
    form = offered_plan(request)
    amended = any(each.form is form for each in found)
    return [each for each in found if not (amended and each.form is execute.YES)]


def without_amendment(request: Request, lines: Sequence[Line], orders: list[Found]) -> list[Found]:
    """ "Yes, but…" changes the plan on offer, which the rules don't know of. They would take it for
    a change to the plan that stands, so its sender is asked for the whole."""
    form, asked = offered_plan(request), request.parent and request.parent.meaning
    text = fold(" ".join(line.text for line in lines if line.trusted)[:_LONGEST])
    if not (form and isinstance(asked, OrderQuestion) and _QUALIFIED.match(text)):
        return orders
    request.receipt.tried = request.receipt.urgent = True
    request.receipt.results.append((form, OrderResult.FAILED))
    request.refuse("near.yes_but", lines=asked.args["lines"])
    execute.offer(request, form, asked.args)
    return [each for each in orders if each.form not in (form, execute.YES)]


def is_idle(request: Request, lines: Sequence[Line], found: list[Found]) -> bool:
    """Whether it only agrees with a receipt that offered no one plan, and is no plan itself."""
    parent, prose = request.parent, request.game.rules.prose_form
    if not (prose and parent and parent.kind is MailKind.RECEIPT and request.seat):
        return False
    text, form = " ".join(x.text for x in lines if x.trusted), execute.named(request, prose)
    if not is_assent(text) or any(each.form is not form and not each.doubt for each in found):
        return False
    return (
        not execute.barred(request, form)
        and not execute.judge(request, form, {"lines": [text]})[0].ok
    )


def explain_idle(request: Request) -> None:
    """Set out once more what there was to choose from."""
    parent = request.parent
    assert parent
    asked = isinstance(parent.meaning, Question)
    blocks = request.context.stored_page(parent.page).blocks
    rows = [block[1] for block in blocks if block[0] == "buttons"]
    choices = [(label, "\n".join(lines)) for row in rows for label, lines in row]
    current = not asked and parent.turn == request.game.turn
    request.receipt.tried = True
    request.tell("near.idle_assent", asked=asked, choices=choices if current else [])
