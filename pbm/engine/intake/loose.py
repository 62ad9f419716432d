"""Asking a ruleset what it makes of words that are not in its grammar."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbm.api import REFEREE, Order, Ruleset, Verdict, refuse
from pbm.api._names import fold
from pbm.engine.commands import execute
from pbm.engine.commands.request import OrderResult, Request
from pbm.engine.game.play import Cause, CauseKind
from pbm.engine.intake.approval import approves
from pbm.engine.intake.assent import is_assent
from pbm.engine.outgoing.bulletins import todo
from pbm.mail.reading import Line, ParsedMail, reads_as_away
from pbm.orders import Found
from pbm.store import MailKind
from pbm.store.kinds import OrderQuestion, Thread

_AMENDING = re.compile(r"(?i)\b(?:but|except|instead|actually|only|swap|drop|change|wait)\b")
_RECENT = 20  # mails, among which an open question is looked for
_BARE_ANSWER = 12  # words; more may be an account that replaces the one held


def _is_heard(request: Request) -> bool:
    """An answer to a whisper is between its two players, and none of the rules' business."""
    game, seat = request.game, request.seat
    whispering = request.parent and isinstance(request.parent.meaning, Thread)
    in_game = game.stage == "play" or (game.stage == "signup" and seat != REFEREE)
    return bool(seat and in_game and not game.removed(seat) and not whispering)


def interprets(request: Request) -> bool:
    return type(request.game.rules).interpret is not Ruleset.interpret and _is_heard(request)


def interpreted(
    request: Request, parsed: ParsedMail, lines: Sequence[Line], found: list[Found]
) -> tuple[list[Found], Verdict | None]:
    """`found`, with the orders that the rules read in the sender's other words in place of any
    attempts at them; and what the rules have to say or ask about those words."""
    if not interprets(request):
        return found, None
    counted = [each for each in found if _counts(request, each)]
    used = {n for each in without_prose(found, counted, lines) for n in each.lines}
    text = "\n".join(x.text for n, x in enumerate(lines) if x.trusted and n not in used).strip()
    if not (text or counted) or parsed.machine or reads_as_away(text):
        return found, None
    agrees = any(each.form is execute.YES for each in counted)
    if agrees and not (text and _offers_openly(request)):
        return found, None
    if _assents(request, f"yes {text}" if agrees else text):
        yes = Found(execute.YES, {}, text, range(len(lines)), True, None)
        return [*(each for each in counted if each.form is not execute.YES), yes], None
    if agrees and not _AMENDING.search(text):
        return found, None
    found = [each for each in found if not (agrees and each.form is execute.YES)]
    counted = [each for each in counted if each.form is not execute.YES]
    found, verdict = _meaning(request, text, len(lines), found, counted)
    if len(text.split()) <= _BARE_ANSWER:
        found += _held_words(request, found)
    return found, verdict


def _meaning(
    request: Request, text: str, length: int, found: list[Found], counted: list[Found]
) -> tuple[list[Found], Verdict | None]:
    game = request.game
    given = {each.form.name: Order(each.form.name, request.actor, each.args) for each in counted}
    if game.play:
        view = game.view(request.seat)
        verdict = game.rules.interpret(view, text, game.names(), given, _answers(request))
    else:
        entered = game.holders[request.actor].orders
        verdict = game.rules.interpret_entry(request.actor, text, given, entered)
    if not verdict or _was_offered(request, verdict):
        return found, None
    orders: Sequence[Order] = verdict.data.get("give", ())
    guessed = {each.form.name for each in found if each.doubt == "name" and each.suggestions}
    near = {each.form.name for each in found if each.doubt == "unclear" and each.suggestions}
    guessed |= near if len(near) > 1 else set()  # those are asked about together
    if not orders and (offer := verdict.data.get("offer")) and offer.form in guessed:
        return found, None  # a misspelt order says more than the words around it
    forms = {order.form: execute.named(request, order.form) for order in orders}
    timed = [order for order in orders if forms[order.form].timed and not forms[order.form].gather]
    if timed and request.turn not in (None, game.turn):  # the words may be about that earlier wait
        offered = verdict.data.get("whole") or filter(None, [verdict.data.get("offer")])
        return found, refuse("", offer=timed[0], whole=[*orders, *offered])
    spent = range(length if verdict.data.get("spent") else 0)
    meant = [Found(forms[each.form], each.args, "", spent, bool(spent), None) for each in orders]
    return [each for each in found if each.form.name not in forms] + meant, verdict


def _held_words(request: Request, found: list[Found]) -> list[Found]:
    """A referee's words that wait behind a question go with the order that settles it, whichever
    mail that order answers."""
    game, given = request.game, {each.form.name for each in found if not each.doubt}
    if request.seat != REFEREE or request.turn not in (None, game.turn):
        return []
    for mail in request.context.store.outbox.latest_to(request.address, _RECENT):
        asked = mail.meaning
        if (mail.game, mail.turn) != (game.id, game.turn) or not isinstance(asked, OrderQuestion):
            continue
        held = {name: args for name, args in asked.whole if "text" in args}
        if held and given.isdisjoint(held) and not given.isdisjoint(dict(asked.whole)):
            named = ((execute.named(request, name), args) for name, args in held.items())
            return [Found(form, args, "", range(0), False, None) for form, args in named]
    return []


def _once_key(request: Request) -> str:
    return f"offered once {request.game.id} {request.seat}"


def _was_offered(request: Request, verdict: Verdict) -> bool:
    once = verdict.data.get("once")
    return bool(once) and request.context.store.get(_once_key(request)) == once


def _counts(request: Request, found: Found) -> bool:
    """A plan that would be refused may yet be understood."""
    form = found.form
    if found.doubt or not form.gather or execute.barred(request, form):
        return not found.doubt
    return execute.judge(request, form, found.args)[0].ok


def without_prose(found: list[Found], counted: list[Found], lines: Sequence[Line]) -> list[Found]:
    """Whispers and the like, and the `counted` orders whose lines hold nothing else."""
    spoken = [each for each in found if each.form.talk or "text" in each.args]
    return spoken + [
        each
        for each in counted
        if each.exact or [fold(lines[number].text) for number in each.lines] == [fold(each.typed)]
    ]


def _assents(request: Request, text: str) -> bool:
    """Whether it only agrees to a public order that was offered, in other words than YES."""
    if not _offers_openly(request):
        return False
    if request.seat == REFEREE and "works" in fold(text):
        return False  # from a referee that may be a verdict, and not the one on offer
    return is_assent(text) or approves(text, [request.game.holders[request.actor].name])


def _offers_openly(request: Request) -> bool:
    asked = request.parent and request.parent.meaning
    if not isinstance(asked, OrderQuestion):
        return False
    form = next((form for form in request.game.rules.forms if form.name == asked.form), None)
    return bool(form and form.public and not form.confirm)


def _answers(request: Request) -> str | Order:
    parent = request.parent
    if parent and isinstance(asked := parent.meaning, OrderQuestion):
        args = {name: value for _, each in asked.orders for name, value in each.items()}
        return Order(asked.form, request.actor, args)
    if not (parent and parent.kind.public):
        return "private"
    if not request.anchored:
        return "earlier"
    return "opening" if parent.kind is MailKind.OPENING else "table"


def heeds(verdict: Verdict | None) -> bool:
    """Whether the rules made anything of the words."""
    return bool(verdict and (verdict.note or verdict.data.get("offer") or verdict.data.get("give")))


def without_attempts(orders: list[Found], verdict: Verdict | None) -> list[Found]:
    """Where the rules offer an order, their question replaces the answer to a try at it."""
    offer = verdict and verdict.data.get("offer")
    return [each for each in orders if not (offer and each.form.name == offer.form)]


def keep_story(request: Request, text: str) -> None:
    """`text` has just been posted."""
    if text and request.seat == REFEREE and _is_heard(request):
        request.advance(Cause(CauseKind.REFEREE_POSTED, args={"text": text}))


def tell(request: Request, verdict: Verdict | None) -> None:
    """The rules' note and question. The mail's orders have been obeyed."""
    offer, receipt = verdict and verdict.data.get("offer"), request.receipt
    if not verdict or not (verdict.note or offer):
        return
    receipt.tried = receipt.urgent = True
    if once := verdict.data.get("once"):
        request.context.store.put(_once_key(request), once)
    if verdict.note:
        request.ruling(replace(verdict, ok=True), request.game.view(request.seat))
    if offer and not receipt.question:
        form = execute.named(request, offer.form)
        whole = [(each.form, each.args) for each in verdict.data.get("whole", ())]
        execute.offer(request, form, offer.args, whole if len(whole) > 1 else ())
        if receipt.question:
            receipt.results.append((form, OrderResult.TO_CONFIRM))


def remind(request: Request) -> None:
    """Where prose may be an order, its writer may believe that they have given one. So say if the
    game still waits for them: beside an order that counted, or else once in a wait. Private words
    that came to nothing get all that their writer can do."""
    game, receipt, store = request.game, request.receipt, request.context.store
    if not interprets(request) or game.in_secret_wait:
        return
    if not receipt.tried and any(
        name in ("passed_to_host", "no_order") for name, _ in receipt.notes
    ):
        return _show_choices(request)
    if request.seat not in game.awaited:
        return
    if request.late or receipt.question or receipt.refused or receipt.enclosures:
        return
    if not any(form in game.rules.forms for form, _ in receipt.results):
        key = f"still awaited {game.id} {request.seat}"
        if receipt.tried or store.get(key) == str(game.turn):
            return
        store.put(key, str(game.turn))
    page = todo(request.context, game, request.seat)
    rows = [block[1] for block in page.blocks if block[0] == "buttons"] if page else []
    choices = [[(label, "\n".join(lines)) for label, lines in row] for row in rows]
    request.tell(
        "near.still_awaited", rows=choices, no_order=receipt.published and not receipt.tried
    )
    receipt.urgent = True


def _show_choices(request: Request) -> None:
    context, game = request.context, request.game
    page = todo(context, game, request.seat)
    page = page or context.write(game, "rules/signup.txt", settings=game.options.settings)
    request.receipt.enclosures.append(page)
