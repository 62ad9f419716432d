"""Words that seem meant for the table, though they lack SAY in capitals. They give no order, and
are posted only after a YES."""

import re
from collections.abc import Sequence

from pbm.engine.commands import execute, speech
from pbm.engine.commands.request import Request
from pbm.engine.intake.loose import interprets
from pbm.engine.intake.prose import runs_on
from pbm.mail.reading import Line
from pbm.orders import Found
from pbm.store.kinds import PostQuestion, Thread

_ALL = r"(?:all|everyone|everybody|them all|the (?:others|table|group)|(?:the )?other \w+)"
_MARK = r"(?: ?:| [-–—]| (?=[\"“]))"
# "Tell the others to wait" may be an order to one's own people, and "Say, ..." only opens a remark.
_OPENING = re.compile(
    rf"(?i)(?:please )?(?:(?:say|announce)(?: to {_ALL})?(?:{_MARK}| )"
    rf"|(?:tell|ask|post to) {_ALL}(?:{_MARK}| that | (?=(?:i|we)\b))) ?"
)


def set_apart(
    request: Request, lines: Sequence[Line], found: list[Found]
) -> tuple[str, Sequence[Line]]:
    """The first such words, and the mail with blanks in place of their lines."""
    parent, prose = request.parent, request.game.rules.prose_form
    if parent and (isinstance(parent.meaning, Thread) or (parent.kind.public and not prose)):
        return "", lines
    if interprets(request):  # there, it may be what a character does
        return "", lines
    ordered = {number for each in found if each.form.name != prose for number in each.lines}
    for first, line in enumerate(lines):
        if not (opening := _OPENING.match(line.text)) or first in ordered or not line.trusted:
            continue
        start, end = line.text[opening.end() :], first + 1
        while end < len(lines) and lines[end].trusted and lines[end].text:
            if start and not runs_on(lines[end - 1].text, lines[end].text):
                break
            end += 1
        text = " ".join([start, *(each.text for each in lines[first + 1 : end])]).strip()
        free = text and ordered.isdisjoint(range(first, end)) and not _is_a_step(request, line.text)
        if free and speech.can_post(request):
            return text, [*lines[:first], *[Line("")] * (end - first), *lines[end:]]
    return "", lines


def _is_a_step(request: Request, text: str) -> bool:
    """As "say the spell" may be."""
    name = request.game.rules.prose_form
    if not (name and text.lower().startswith("say the ")):
        return False
    form = execute.named(request, name)
    return (
        not execute.barred(request, form) and execute.judge(request, form, {"lines": [text]})[0].ok
    )


def offer(request: Request, text: str) -> None:
    """A YES that is meant for an order must never publish the words."""
    if request.receipt.question or request.receipt.refused:
        request.tell("not_published", can_post=True)
    elif speech.may_speak(request, text, public=True):
        request.tell("near.aloud")
        request.ask("ask_publish", PostQuestion(text), text=text)
