"""Asking a ruleset what it makes of words that are not in its grammar."""

from collections.abc import Sequence
from dataclasses import replace

from pbm.api import REFEREE, Order
from pbm.engine.commands import execute
from pbm.engine.commands.request import OrderResult, Request
from pbm.engine.game.play import Cause, CauseKind
from pbm.mail.reading import Line
from pbm.orders import Found
from pbm.store.kinds import PostQuestion, Thread

_USAGE_NOTES = ("doubt_unclear", "doubt_name")


def _is_playing(request: Request) -> bool:
    """An answer to a whisper is between its two players, and none of the rules' business."""
    game, seat = request.game, request.seat
    whispering = request.parent and isinstance(request.parent.meaning, Thread)
    return bool(seat and game.stage == "play" and not game.removed(seat) and not whispering)


def reworded(request: Request, lines: Sequence[Line], found: Sequence[Found]) -> list[Line]:
    """Quoted lines are left as they are, and so is the text of a whisper or the like."""
    if not _is_playing(request):
        return list(lines)
    spoken = {n for each in found if each.form.talk or "text" in each.args for n in each.lines}
    own = [n for n, line in enumerate(lines) if line.trusted and n not in spoken]
    game = request.game
    texts = game.rules.reword(game.view(request.seat), [lines[n].text for n in own], game.names())
    changed = dict(zip(own, texts, strict=True))
    return [replace(line, text=changed.get(n, line.text)) for n, line in enumerate(lines)]


def keep_story(request: Request, text: str) -> None:
    """`text` has just been posted."""
    if text and request.seat == REFEREE and _is_playing(request):
        request.advance(Cause(CauseKind.REFEREE_POSTED, args={"text": text}))


def suggest(request: Request, text: str, posted: bool) -> None:
    """A receipt asks one question, so one that it has already stands. A note may still go beside
    it, if the words would otherwise reach nobody."""
    game, receipt = request.game, request.receipt
    asked = receipt.question and receipt.question[1]
    if not (text and _is_playing(request)) or isinstance(asked, PostQuestion):
        return
    view = game.view(request.seat)
    verdict = game.rules.suggest(view, text, game.names(), posted)
    if not verdict or (asked and (posted or verdict.data.get("offer"))):
        return
    failed = {form.name for form, result in receipt.results if result is OrderResult.FAILED}
    if failed == {verdict.data.get("about")}:
        receipt.notes = [note for note in receipt.notes if note[0] not in _USAGE_NOTES]
    receipt.tried = receipt.urgent = True
    request.ruling(verdict, view)
    if isinstance(order := verdict.data.get("offer"), Order):
        execute.offer(request, execute.named(request, order.form), order.args)
