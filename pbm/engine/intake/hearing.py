"""Acting on a mail whose sender is known: its talk, then its orders, then its YES."""

from pbm.api._names import fold
from pbm.engine import manual, obeying
from pbm.engine.case import Case
from pbm.engine.commands import speech
from pbm.engine.intake import talk
from pbm.engine.intake.draft import Draft, read_draft, text_of
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.routing import case_in
from pbm.orders import Found, usage

MOST_ORDERS = 20  # in one mail


def hear(case: Case, mail: Incoming, draft: Draft, muted: bool = False) -> None:
    """A `muted` sender's orders count, but none of their words is passed on."""
    if case.parent is None and any(found.form.name == "pbm_show" for found in draft.found):
        _find_shown(case, mail)
    case.receipt.secret |= any(obeying.is_private(case, found.form) for found in draft.found)
    if draft.cut:
        case.refuse("too_long", most=speech.LONGEST_TEXT)
    if muted or draft.cut:
        wordless = [found for found in draft.found if "text" not in found.args]
        draft = Draft([], wordless)
    elif not (draft.found or draft.talk(but=[])):
        case.tell("nothing_typed")
    orders, afterwards = talk.sort_out(case, mail, draft)
    if len(orders) > MOST_ORDERS:
        case.refuse("too_many_orders", most=MOST_ORDERS)
        orders = orders[:MOST_ORDERS]
    plain = [found for found in orders if found.form is not obeying.YES]
    for found in plain:
        if not found.doubt:
            obeying.obey(case, found.form, found.args)
    counted = {found.form.name for found in plain if not found.doubt}
    for found in {found.form.name: found for found in reversed(plain) if found.doubt}.values():
        if found.doubt != "hedged" or found.form.name not in counted:
            query(case, found)
    # Last, so that it never displaces what the same mail says in so many words.
    if any(found.form is obeying.YES and not found.doubt for found in orders):
        _confirm(case)
    afterwards()
    if mail.letter.attachments:
        case.tell("attachments")


def query(case: Case, found: Found) -> None:
    """Say why an attempt did not count, and what to send."""
    form, game = found.form, case.game
    reason = obeying.barred(case, form)
    open_talk = not obeying.is_private(case, form)
    if found.doubt == "hedged" and open_talk and (reason or case.seat not in game.awaited):
        return None  # musing in public, from somebody who has nothing left to give
    case.receipt.tried = True
    case.receipt.urgent |= form.timed and not (found.doubt == "hedged" and open_talk)
    if reason:
        return case.refuse(reason, order=usage(form), late=case.late)
    case.refuse(
        f"doubt_{found.doubt}",
        typed=" ".join(found.typed.split())[:200],
        unknown=found.unknown[:80],
        order=usage(form),
        purpose=manual.purpose(case.desk.templates, game.rules, form),
        guesses=[obeying.line(case, form, args) for args in found.suggestions[:5]],
    )
    if len(found.suggestions) == 1 and "text" not in found.suggestions[0]:
        obeying.offer(case, form, found.suggestions[0])
    elif len(found.suggestions) == 1 and form.talk:
        obeying.offer(case, form, talk.without_orders(case, found.suggestions[0]))


def _confirm(case: Case) -> None:
    desk, game, asked = case.desk, case.game, case.parent
    case.receipt.tried = True
    if asked is None or "question" not in asked.meaning:
        return case.refuse("nothing_asked")
    if asked.turn != game.turn or asked.game != game.id:
        return case.refuse("question_lapsed")
    question = asked.meaning["question"]
    desk.store.outbox.set_meaning(asked.id, {})
    case.receipt.obeyed = True
    case.receipt.secret |= "form" not in question
    if "form" in question:
        form = obeying.named(case, question["form"])
        case.receipt.secret |= obeying.is_private(case, form)
        obeying.obey(case, form, question["args"], confirmed=True)
    elif "publish" in question:
        speech.say(case, question["publish"])
    else:
        _release(case, Incoming(desk, desk.store.letters.get(question["letter"])))


def _release(case: Case, held: Incoming) -> None:
    """Hear a mail that its owner has now vouched for. It still answers what it answered, and
    came when it came: a confirmation must not carry an order into another phase."""
    original = case_in(held, case.game)
    original.seat, original.address, original.receipt = case.seat, case.address, case.receipt
    original.host &= case.host
    before = len(case.receipt.notes)
    hear(original, held, read_draft(original, held))
    if len(case.receipt.notes) == before and not case.receipt.question:
        case.tell("confirmed")
    case.seat = original.seat


def _find_shown(case: Case, mail: Incoming) -> None:
    """A token has no key, and some providers rewrite its Message-ID. The quote may tell which."""
    quoted = fold(mail.letter.quoted)
    tokens = case.desk.store.outbox.tokens_to(case.address, case.game.id)
    case.parent = next((token for token in tokens if fold(text_of(case, token)) in quoted), None)
