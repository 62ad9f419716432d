"""Acting on a mail whose sender is known: its talk, then its orders, then its YES."""

from dataclasses import replace
from textwrap import shorten

from pbm.api import SIGNUP
from pbm.api._names import fold
from pbm.engine.commands import execute, rulebook, speech
from pbm.engine.commands.request import OrderResult, Request
from pbm.engine.intake import aloud, assent, choices, joining, loose, plans, talk
from pbm.engine.intake.incoming import Incoming, read_incoming
from pbm.engine.intake.own_words import text_of, typed_in_quote
from pbm.engine.intake.parse import Content, parse_content
from pbm.engine.intake.routing import request_in
from pbm.orders import Found, usage
from pbm.store import Mail
from pbm.store.kinds import MailQuestion, OrderQuestion, PostQuestion, Question, Thread

MOST_ORDERS = 20  # in one mail


def act(request: Request, mail: Incoming, content: Content, muted: bool = False) -> None:
    """A `muted` sender's orders count, but none of their words is passed on."""
    if request.parent is None and any(found.form.name == "pbm_show" for found in content.found):
        _find_shown(request, mail)
    if content.idle:
        return assent.explain_idle(request)
    in_the_open = _in_the_open(request, content)
    has_words = content.talk(but=content.found) or any("text" in f.args for f in content.found)
    if content.cut:
        request.refuse("too_long", most=speech.LONGEST_TEXT)
    if muted or content.cut:
        wordless = [found for found in content.found if "text" not in found.args]
        wordless = [replace(found, lines=range(0)) for found in wordless]
        content = replace(content, lines=[], found=wordless, aloud="")
    elif not (content.found or has_words or content.aloud):
        return request.tell("nothing_typed", cause=_why_empty(mail, content))
    orders, afterwards = talk.sort_out(request, mail, content)
    orders = loose.without_attempts(orders, content.meaning)
    orders = assent.without_amendment(request, content.lines, orders)
    posted = request.receipt.published
    if len(orders) > MOST_ORDERS:
        request.refuse("too_many_orders", most=MOST_ORDERS)
        orders = orders[:MOST_ORDERS]
    _give_all(request, orders, content)
    loose.tell(request, content.meaning)
    afterwards()
    if content.aloud:
        aloud.offer(request, content.aloud)
    if posted and not (content.meaning and content.meaning.data.get("talk")):
        loose.keep_story(request, _prose(request, content))
    loose.remind(request)
    left_out = content.left_out()
    if _answers_the_table(request):
        left_out += typed_in_quote(request, mail.parsed.quoted)
    if left_out and (has_words or _answers_the_table(request)):
        request.tell("left_out", text=shorten(" ".join(left_out), 300, placeholder=" …"))
    if mail.parsed.attachments:
        request.tell("attachments")
    if in_the_open and (request.receipt.published if has_words else content.found):
        request.receipt.secret = False
    return None


def _prose(request: Request, content: Content) -> str:
    """All but the text of whispers and the like, and lines that are only an order that counted."""
    failed = {form for form, result in request.receipt.results if result is OrderResult.FAILED}
    counted = [each for each in content.found if not each.doubt and each.form not in failed]
    return content.talk(but=loose.without_prose(content.found, counted, content.lines))


def _give_all(request: Request, orders: list[Found], content: Content) -> None:
    """A YES comes last, so that it never displaces what the same mail says in so many words. But
    the word that closes a plan must follow that plan, and is not meant for any other."""
    others = [found for found in orders if found.form is not execute.YES]
    yes = next((found for found in orders if found.form is execute.YES and not found.doubt), None)
    if yes is None:
        return _give(request, others, content)
    plan = assent.offered_plan(request)
    _give(request, [found for found in others if found.form is not plan], content)
    _confirm(request, yes)
    if not request.receipt.refused:
        for closer in (found for found in others if found.form is plan):
            execute.obey(request, closer.form, closer.args, confirmed=True)
    return None


def _give(request: Request, orders: list[Found], content: Content) -> None:
    """Obey each order, and say of each form's first attempt why it did not count."""
    for found in orders:
        if not found.doubt:
            execute.obey(request, found.form, found.args)
    counted = {found.form for found in orders if not found.doubt}
    attempts = {found.form: found for found in reversed(orders) if found.doubt}
    for unread in content.unread:
        form = unread.plan.form
        if not execute.barred(request, form) and (form in counted or form in attempts):
            plans.explain(request, unread, taken=attempts.pop(form, None) is None)
    asked = [f for f in orders if attempts.get(f.form) is f]
    asked = [found for found in asked if found.doubt != "hedged" or found.form not in counted]
    near = [found for found in asked if found.doubt == "unclear" and found.suggestions]
    together = _offer_together(request, near)
    for found in asked:
        query(request, found)
    lines = [execute.line(request, found.form, found.suggestions[0]) for found in near]
    if len(lines) > 1 and not together and not any(line.endswith("…") for line in lines):
        request.tell("near.all_at_once", lines=lines, asked=bool(request.receipt.question))


def _offer_together(request: Request, near: list[Found]) -> bool:
    """Where the rules read plain words, one YES gives all the public orders that were meant."""
    open_to_all = all(
        f.form.public and not f.form.confirm and len(f.suggestions) == 1 for f in near
    )
    if (
        len(near) < 2
        or not open_to_all
        or request.receipt.question
        or not loose.interprets(request)
    ):
        return False
    whole = [(found.form.name, found.suggestions[0]) for found in near]
    execute.offer(request, near[0].form, near[0].suggestions[0], whole)
    return bool(request.receipt.question)


def _why_empty(mail: Incoming, content: Content) -> str:
    """As block `nothing_typed` names the causes."""
    parsed = mail.parsed
    if len(content.lines) < len(parsed.lines):
        return "ours"
    if content.lines:
        return "unsure"
    return "files" if parsed.attachments else "quoted" if parsed.quoted else "empty"


def _answers_the_table(request: Request) -> bool:
    return bool(request.parent and request.parent.kind.public)


def _in_the_open(request: Request, content: Content) -> bool:
    """Whether its orders are all public, and it can't have been meant for a secret wait."""
    game = request.game
    if request.parent and isinstance(request.parent.meaning, Thread):
        return False
    # A late answer to an open wait's mail was still meant for that wait.
    meant_for = game.turn if request.turn is None or not request.late else request.turn
    # One that answers no wait's mail may be meant for the wait that has just ended.
    perhaps_for = game.turn - 1 if request.turn is None and not request.anchored else request.turn
    private = any(execute.is_private(request, found.form) for found in content.found)
    return not private and game.secret_turns.isdisjoint({meant_for, perhaps_for})


def query(request: Request, found: Found) -> None:
    """Say why an attempt did not count, and what to send."""
    form, game = found.form, request.game
    if form is joining.JOIN and joining.may_join(request):
        return joining.offer_seat(request, found)
    reason = execute.barred(request, form)
    open_talk = not execute.is_private(request, form)
    if found.doubt == "hedged" and open_talk and (reason or request.seat not in game.awaited):
        return None  # they are thinking aloud, and have no such order left to give
    request.receipt.tried = True
    request.receipt.results.append((form, OrderResult.FAILED))
    request.receipt.urgent |= form.timed and not (found.doubt == "hedged" and open_talk)
    if reason:
        return execute.refuse_barred(request, form, reason)
    request.refuse(
        f"doubt_{found.doubt}",
        typed=" ".join(found.typed.split())[:200],
        unknown=found.unknown[:80],
        order=usage(form),
        purpose=rulebook.purpose(request.context.templates, game.rules, form),
        guesses=[
            execute.line(request, form, args) for args in found.suggestions[: choices.MOST_OFFERED]
        ],
    )
    choices.note(request, found)
    if len(found.suggestions) == 1 and "text" not in found.suggestions[0]:
        execute.offer(request, form, found.suggestions[0])
    elif len(found.suggestions) == 1 and form.talk:
        execute.offer(request, form, talk.without_orders(request, found.suggestions[0]))


def _confirm(request: Request, yes: Found) -> None:
    context, game, asked = request.context, request.game, request.parent
    asked = asked and replace(asked, meaning=choices.agreed_to(asked.meaning, yes))
    request.receipt.tried = True
    if asked is None or not isinstance(asked.meaning, Question):
        return request.refuse("nothing_asked")
    if asked.game != game.id or (asked.turn != game.turn and not _outlasts(request, asked)):
        request.refuse("question_lapsed")
        if asked.game == game.id and isinstance(order := asked.meaning, OrderQuestion):
            execute.offer(request, execute.named(request, order.form), order.args, order.whole)
        return None
    context.store.outbox.close_question(asked.id)
    request.receipt.obeyed = True
    match asked.meaning:
        case OrderQuestion() as question:
            for name, args in question.orders:
                form = execute.named(request, name)
                if execute.would_displace(request, form, args, asked.date):
                    return request.refuse("given_since", order=execute.line(request, form, args))
                execute.obey(request, form, args, confirmed=True)
                if request.receipt.results[-1][1] is OrderResult.FAILED:
                    break  # the rest would mean something else without it
        case PostQuestion(text):
            speech.say(request, text)
            if request.receipt.published:
                loose.keep_story(request, text)
        case MailQuestion(id):
            _release(request, read_incoming(context, context.store.received.get(id)))


def _outlasts(request: Request, asked: Mail) -> bool:
    """A referee's mail may end a wait, and draw a question that belongs to no wait. Nor does an
    order that is open from sign-up on belong to any, or one that would still do the same."""
    if not isinstance(question := asked.meaning, OrderQuestion):
        return False
    if any(execute.named(request, name).timed for name, _ in question.orders):
        return False
    form = execute.named(request, question.form)
    just_ruled = form.by == "referee" and asked.turn == request.game.turn - 1
    if just_ruled or (form.public and SIGNUP in (form.during or ())):
        return True
    if not question.sense or execute.barred(request, form):
        return False
    return question.sense == execute.sense(request, form, question.args)


def _release(request: Request, held: Incoming) -> None:
    """Act on a mail that its owner has now vouched for. It still answers what it answered, and
    came when it came: a confirmation must not carry an order into another phase."""
    original = replace(
        request_in(request.context, held, request.game),
        seat=request.seat,
        address=request.address,
        receipt=request.receipt,
    )
    original.host &= request.host
    before = len(request.receipt.notes)
    act(original, held, parse_content(original, held))
    if len(request.receipt.notes) == before and not request.receipt.question:
        request.tell("confirmed")
    request.seat = original.seat


def _find_shown(request: Request, mail: Incoming) -> None:
    """A token has no key, and some providers rewrite its Message-ID. The quote may tell which."""
    quoted = fold(mail.parsed.quoted)
    tokens = request.context.store.outbox.tokens_to(request.address, request.game.id)
    request.parent = next(
        (token for token in tokens if fold(text_of(request, token)) in quoted), None
    )
