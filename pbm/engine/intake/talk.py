"""Who reads what a sender typed. Private, unless plainly public."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pbm.api._names import fold
from pbm.engine import obeying
from pbm.engine.case import Case
from pbm.engine.commands import COMMANDS, speech
from pbm.engine.intake.draft import Draft, find
from pbm.engine.intake.incoming import Incoming
from pbm.engine.outbox import KINDS, Recipient
from pbm.mail.reading import Line, reads_as_away
from pbm.orders import Found, doubted, is_marked

_SAY = COMMANDS["pbm_say"].form

Afterwards = Callable[[], None]


def sort_out(case: Case, mail: Incoming, draft: Draft) -> tuple[list[Found], Afterwards]:
    """Pass on the talk that may go. Returns the orders and attempts, and what is left to do once
    they have had the first claim on the receipt's one question."""
    thread = case.parent.meaning.get("thread") if case.parent else None
    if thread:
        counted = [found for found in draft.found if _counts_in_thread(found, inside=False)]
        text = draft.talk(but=counted)
        _answer(case, thread, text)
        draft = Draft([], counted + _offers(draft.found, counted))
    orders = [each for found in draft.found for each in _unwrap(case, found)]
    stray = any(obeying.mistimed(case, found.form) for found in orders if not found.doubt)
    said = [found for found in orders if found.form is _SAY and not found.doubt]
    held = _rest(case, mail, draft, stray)
    for found in said:
        text = found.args["text"]
        if stray or _orders_in(case, text):
            orders.remove(found)
            case.receipt.tried = case.receipt.secret = True
            case.refuse("say_not_published" if stray else "say_holds_order")
            held = None if stray else text

    def afterwards() -> None:
        if held and speech.may_speak(case, held, public=True):
            case.ask("ask_publish", {"publish": held}, text=held)

    return orders, afterwards


def _rest(case: Case, mail: Incoming, draft: Draft, stray: bool) -> str | None:
    """Deal with the text that is no order. Returns it, if its sender is to be asked about it."""
    game, parent, receipt = case.game, case.parent, case.receipt
    orders = [found for found in draft.found if found.form is not _SAY]
    if not (parent and KINDS[parent.kind].public and case.seat):
        if text := draft.talk(but=draft.found):
            _to_hosts(case, text, quietly=bool(draft.found))
        return None
    if draft.lost_words() and not receipt.notes:
        case.tell("not_published")
    if not (text := draft.talk(but=[found for found in draft.found if _no_talk(draft, found)])):
        return None
    private = [found for found in orders if obeying.is_private(case, found.form)]
    if stray or any(not found.doubt for found in private):
        if draft.talk(but=draft.found):
            case.tell("not_published")
        return None
    follows_unpublished = any(map(case.desk.store.letters.unpublished, mail.letter.in_reply_to[:1]))
    open_floor = game.wait and not game.wait.secret and case.anchored and case.turn is not None
    suspect = private or follows_unpublished or (not draft.found and reads_as_away(text))
    if (open_floor or game.stage != "play" or game.outcome) and not suspect:
        speech.publish(case, text)
        return None
    receipt.secret = True
    secret_wait = bool(game.wait and game.wait.secret)
    why = {"near": bool(private), "old": not case.anchored, "follows": follows_unpublished}
    case.tell("held", secret=secret_wait, **why)
    return text


def _no_talk(draft: Draft, found: Found) -> bool:
    """A line that is only an order, or only a failed one that the table might take for counted."""
    if found.doubt in ("name", "several"):
        return fold(" ".join(draft.lines[n].text for n in found.lines)) == fold(found.typed)
    return not found.doubt and (found.exact or "text" in found.args)


def _to_hosts(case: Case, text: str, quietly: bool) -> None:
    desk = case.desk
    case.receipt.secret = True
    hosts = [host for host in desk.config.hosts if not desk.plays(host, case.game)]
    readers = [Recipient(h.addresses[0]) for h in hosts if case.address not in h.addresses]
    if case.seat and readers and speech.fits(case, text):
        speech.pass_on(case, text, readers)
        case.tell("passed_to_host", brief=quietly)
    elif not quietly:
        case.tell("no_order", seated=case.seat is not None)


def _orders_in(case: Case, text: str) -> bool:
    """Whether text for the public holds an order, or nearly holds a private one."""
    found = find(case, text.split("\n"), obeying.forms(case))
    return any(
        obeying.is_private(case, each.form) or not each.doubt
        for each in found
        if each.form is not _SAY
    )


def _counts_in_thread(found: Found, inside: bool) -> bool:
    """`inside` the text of a WHISPER or the like; or else in an answer to one."""
    form = found.form
    if form.in_threads:
        return found.exact or found.doubt in ("name", "several", "untrusted")
    return (
        not inside
        and not form.timed
        and (found.exact or "text" in found.args or found.doubt == "name")
    )


def _offers(found: list[Found], counted: list[Found]) -> list[Found]:
    """In private talk any other order is only talk, but the sender may have meant it."""
    return [
        doubted(each, "threaded")
        for each in found
        if each not in counted and each.form.timed and (not each.doubt or is_marked(each.typed, 0))
    ]


def _unwrap(case: Case, found: Found) -> list[Found]:
    """An order of private talk, with the orders that stand within its text taken out."""
    if not found.form.talk or found.doubt:
        return [found]
    text, within = _split(case, found.args["text"])
    return [*[replace(found, args={**found.args, "text": text})] * bool(text), *within]


def without_orders(case: Case, args: Mapping[str, Any]) -> dict[str, Any]:
    return {**args, "text": _split(case, args["text"])[0]}


def _split(case: Case, text: str) -> tuple[str, list[Found]]:
    lines = text.split("\n")
    forms = [form for form in case.game.rules.forms if form.timed and form in obeying.forms(case)]
    found = find(case, lines, forms)
    counted = [each for each in found if _counts_in_thread(each, inside=True)]
    kept = Draft([Line(line) for line in lines], found).talk(but=counted)
    return kept, counted + _offers(found, counted)


def _answer(case: Case, thread: Mapping[str, Any], text: str) -> None:
    """It is no order of the sender's, so it earns a receipt only if something is amiss."""
    receipt = case.receipt
    receipt.secret = True
    if text:
        before = len(receipt.notes)
        obeying.obey(case, obeying.named(case, thread["form"]), {**thread["args"], "text": text})
        receipt.tried = receipt.obeyed = False
        receipt.relayed = 0
        if not receipt.refused:
            receipt.notes[before:] = [n for n in receipt.notes[before:] if n[0] == "must_wait"]
