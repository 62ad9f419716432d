"""Who reads what a sender typed. Private, unless plainly public."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pbm.api._names import fold
from pbm.engine.commands import COMMANDS, execute, speech
from pbm.engine.commands.request import Request
from pbm.engine.intake import loose, posts
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.near import keyword
from pbm.engine.intake.parse import Content
from pbm.mail.reading import Line, reads_as_away
from pbm.orders import Found, doubted, is_marked, slots_of
from pbm.store.kinds import OrderQuestion, PostQuestion, Thread

_SAY = COMMANDS["pbm_say"].form

Afterwards = Callable[[], None]


def sort_out(request: Request, mail: Incoming, content: Content) -> tuple[list[Found], Afterwards]:
    """Pass on the talk that may go. Returns the orders and attempts, and what is left to do once
    they have had the first claim on the receipt's one question."""
    if request.parent and isinstance(thread := request.parent.meaning, Thread):
        counted = [found for found in content.found if _counts_in_thread(found, inside=False)]
        text = content.talk(but=counted)
        _answer(request, thread, text)
        content = Content([], counted + _offers(request, content.found, counted))
    orders = [each for found in content.found for each in _unwrap(request, found, content)]
    stray = any(execute.mistimed(request, found.form) for found in orders if not found.doubt)
    said = [found for found in orders if found.form is _SAY and not found.doubt]
    held = _plain_talk(request, mail, content, stray)
    for found in said:
        within = execute.find(request, found.args["text"].split("\n"), execute.forms(request))
        within = [each for each in within if not _only_talk(request, each)]
        text = posts.annotated(request, found.args["text"], content, within)
        if not (stray or _holds_orders(request, within)):
            orders[orders.index(found)] = replace(found, args={"text": text})
        else:
            orders.remove(found)
            request.receipt.tried = True
            request.refuse("say_not_published" if stray else "say_holds_order")
            held = None if stray else text

    def afterwards() -> None:
        if held and speech.may_speak(request, held, public=True):
            request.ask("ask_publish", PostQuestion(held), text=held)

    return orders, afterwards


def _plain_talk(request: Request, mail: Incoming, content: Content, stray: bool) -> str | None:
    """Deal with the text that is no order. Returns it, if its sender is to be asked about it."""
    game, parent = request.game, request.parent
    orders = [found for found in content.found if found.form is not _SAY]
    if not (parent and parent.kind.public and request.seat):
        heeded = loose.heeds(content.meaning)
        answered = heeded and parent and isinstance(parent.meaning, OrderQuestion)
        if (text := content.talk(but=content.found)) and not answered:
            _to_hosts(request, text, quietly=bool(content.found) or heeded, read=heeded)
        return None
    private = [found for found in orders if execute.is_private(request, found.form)]
    if game.outcome or game.stage != "play":  # "gg all" beside LEAGUE can give nothing away
        private = [f for f in private if f.form.name not in COMMANDS or not f.exact or f.args]
    unspoken = [found for found in content.found if _no_talk(content, found)]
    if not content.talk(but=unspoken):
        return None
    text = content.talk(but=[found for found in unspoken if found not in private])
    # Where a secret order is asked about, a YES meant for that must never publish the words.
    if stray or any(not f.doubt or _asked_about(request, f) for f in private):
        if content.talk(but=content.found):
            request.tell("not_published", can_post=speech.can_post(request))
        return None
    if not (private or reads_as_away(text)) and speech.diverted(request, text):
        return None
    follows_unpublished = any(
        map(request.context.store.received.unpublished, mail.parsed.in_reply_to[:1])
    )
    open_floor = (
        game.wait and not game.wait.secret and request.anchored and request.turn is not None
    )
    suspect = private or follows_unpublished or (not content.found and reads_as_away(text))
    text = posts.annotated(request, text, content, content.found)
    if (open_floor or game.stage != "play" or game.outcome) and not suspect:
        speech.publish(request, text)
        return None
    if not speech.may_speak(request, text, public=True):
        return None
    why = {"near": bool(private), "old": not request.anchored, "follows": follows_unpublished}
    request.tell("held", secret=game.in_secret_wait, channels=_channels(request, text), **why)
    return text


def _asked_about(request: Request, found: Found) -> bool:
    return found.form.timed and not execute.barred(request, found.form)


def _no_talk(content: Content, found: Found) -> bool:
    """A line that is only an order, or only a failed one that the table might take for counted."""
    if found.doubt in ("name", "several"):
        return fold(" ".join(content.lines[n].text for n in found.lines)) == fold(found.typed)
    return not found.doubt and (found.exact or "text" in found.args)


def _to_hosts(request: Request, text: str, quietly: bool, read: bool) -> None:
    readers = speech.neutral_hosts(request)
    ways = {"can_post": speech.can_post(request), "channels": _channels(request, text)}
    if request.seat and readers and speech.fits(request, text):
        speech.pass_on(request, text, readers, read=read)
        request.tell("passed_to_host", brief=quietly, read=read, **ways)
    elif not quietly:
        block = "no_order" if request.seat or request.host else "following.no_voice"
        request.tell(block, seated=request.seat is not None, **ways)


def _channels(request: Request, text: str) -> list[str]:
    """The rules' orders of private talk that would take this text. Like any verdict of theirs,
    that rests on public facts alone."""
    return [
        keyword(form)
        for form in request.game.rules.forms
        if form.talk and [slot.argument for slot in slots_of(form)] == ["text"]
        if not execute.barred(request, form) and execute.judge(request, form, {"text": text})[0].ok
    ]


def _holds_orders(request: Request, found: list[Found]) -> bool:
    """Whether text for the public holds an order, or nearly holds a private one."""
    return any(
        execute.is_private(request, each.form) or not each.doubt
        for each in found
        if each.form is not _SAY
    )


def _only_talk(request: Request, found: Found) -> bool:
    """Whether the rules say that lines which look like a plan are none."""
    if not found.form.gather or execute.barred(request, found.form):
        return False
    verdict, _ = execute.judge(request, found.form, found.args or {"lines": [found.typed]})
    return not verdict.ok and bool(verdict.data.get("talk"))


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


def _offers(request: Request, found: list[Found], counted: list[Found]) -> list[Found]:
    """In private talk any other order is only talk, but the sender may have meant it."""
    return [
        doubted(each, "threaded")
        for each in found
        if each not in counted and each.form.timed and (not each.doubt or is_marked(each.typed, 0))
        if not _only_talk(request, each)
    ]


def _unwrap(request: Request, found: Found, content: Content) -> list[Found]:
    """An order of private talk, with the orders that stand within its text taken out."""
    if not found.form.talk:
        return [found]
    if found.doubt:  # the orders below it don't count either, and the sender must know
        below = [line.text for line in content.lines[found.lines.start + 1 : found.lines.stop]]
        return [found, *(doubted(x, "threaded") for x in _split(request, "\n".join(below))[1])]
    text, within = _split(request, found.args["text"])
    return [replace(found, args={**found.args, "text": text}), *within] if text else within


def without_orders(request: Request, args: Mapping[str, Any]) -> dict[str, Any]:
    return {**args, "text": _split(request, args["text"])[0]}


def _split(request: Request, text: str) -> tuple[str, list[Found]]:
    lines = text.split("\n")
    forms = [
        form for form in request.game.rules.forms if form.timed and form in execute.forms(request)
    ]
    found = execute.find(request, lines, forms)
    counted = [each for each in found if _counts_in_thread(each, inside=True)]
    kept = Content([Line(line) for line in lines], found).talk(but=counted)
    return kept, counted + _offers(request, found, counted)


def _answer(request: Request, thread: Thread, text: str) -> None:
    """It is no order of the sender's, so it earns a receipt only if something is amiss."""
    receipt = request.receipt
    if text:
        before = len(receipt.notes)
        execute.obey(request, execute.named(request, thread.form), {**thread.args, "text": text})
        receipt.tried, receipt.obeyed, receipt.relayed = False, False, 0
        if not receipt.refused:
            receipt.notes[before:] = [n for n in receipt.notes[before:] if n[0] == "must_wait"]
