"""Acting on a mail whose sender is known: its talk, then its orders, then its YES."""

from pbm.api._names import fold
from pbm.engine.commands import execute, rulebook, speech
from pbm.engine.commands.request import Request
from pbm.engine.intake import talk
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.parse import Draft, read_draft, text_of
from pbm.engine.intake.routing import request_in
from pbm.orders import Found, usage

MOST_ORDERS = 20  # in one mail


def hear(request: Request, mail: Incoming, draft: Draft, muted: bool = False) -> None:
    """A `muted` sender's orders count, but none of their words is passed on."""
    if request.parent is None and any(found.form.name == "pbm_show" for found in draft.found):
        _find_shown(request, mail)
    request.receipt.secret |= any(execute.is_private(request, found.form) for found in draft.found)
    if draft.cut:
        request.refuse("too_long", most=speech.LONGEST_TEXT)
    if muted or draft.cut:
        wordless = [found for found in draft.found if "text" not in found.args]
        draft = Draft([], wordless)
    elif not (draft.found or draft.talk(but=[])):
        request.tell("nothing_typed")
    orders, afterwards = talk.sort_out(request, mail, draft)
    if len(orders) > MOST_ORDERS:
        request.refuse("too_many_orders", most=MOST_ORDERS)
        orders = orders[:MOST_ORDERS]
    plain = [found for found in orders if found.form is not execute.YES]
    for found in plain:
        if not found.doubt:
            execute.obey(request, found.form, found.args)
    counted = {found.form.name for found in plain if not found.doubt}
    for found in {found.form.name: found for found in reversed(plain) if found.doubt}.values():
        if found.doubt != "hedged" or found.form.name not in counted:
            query(request, found)
    # Last, so that it never displaces what the same mail says in so many words.
    if any(found.form is execute.YES and not found.doubt for found in orders):
        _confirm(request)
    afterwards()
    if mail.parsed.attachments:
        request.tell("attachments")


def query(request: Request, found: Found) -> None:
    """Say why an attempt did not count, and what to send."""
    form, game = found.form, request.game
    reason = execute.barred(request, form)
    open_talk = not execute.is_private(request, form)
    if found.doubt == "hedged" and open_talk and (reason or request.seat not in game.awaited):
        return None  # musing in public, from somebody who has nothing left to give
    request.receipt.tried = True
    request.receipt.urgent |= form.timed and not (found.doubt == "hedged" and open_talk)
    if reason:
        return request.refuse(reason, order=usage(form), late=request.late)
    request.refuse(
        f"doubt_{found.doubt}",
        typed=" ".join(found.typed.split())[:200],
        unknown=found.unknown[:80],
        order=usage(form),
        purpose=rulebook.purpose(request.context.templates, game.rules, form),
        guesses=[execute.line(request, form, args) for args in found.suggestions[:5]],
    )
    if len(found.suggestions) == 1 and "text" not in found.suggestions[0]:
        execute.offer(request, form, found.suggestions[0])
    elif len(found.suggestions) == 1 and form.talk:
        execute.offer(request, form, talk.without_orders(request, found.suggestions[0]))


def _confirm(request: Request) -> None:
    context, game, asked = request.context, request.game, request.parent
    request.receipt.tried = True
    if asked is None or "question" not in asked.meaning:
        return request.refuse("nothing_asked")
    if asked.turn != game.turn or asked.game != game.id:
        return request.refuse("question_lapsed")
    question = asked.meaning["question"]
    context.store.outbox.set_meaning(asked.id, {})
    request.receipt.obeyed = True
    request.receipt.secret |= "form" not in question
    if "form" in question:
        form = execute.named(request, question["form"])
        request.receipt.secret |= execute.is_private(request, form)
        execute.obey(request, form, question["args"], confirmed=True)
    elif "publish" in question:
        speech.say(request, question["publish"])
    else:
        _release(request, Incoming(context, context.store.received.get(question["letter"])))


def _release(request: Request, held: Incoming) -> None:
    """Hear a mail that its owner has now vouched for. It still answers what it answered, and
    came when it came: a confirmation must not carry an order into another phase."""
    original = request_in(held, request.game)
    original.seat, original.address, original.receipt = (
        request.seat,
        request.address,
        request.receipt,
    )
    original.host &= request.host
    before = len(request.receipt.notes)
    hear(original, held, read_draft(original, held))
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
