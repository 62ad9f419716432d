"""Giving all the plain text of a mail to rules that read their own plans."""

from collections.abc import Sequence

from pbm.engine.commands import execute
from pbm.engine.commands.request import Request
from pbm.mail.reading import Line
from pbm.orders import Found
from pbm.store.kinds import Question, Thread

_FULL_LINE = 60  # a mail program may have wrapped a line that is longer than this


def as_prose(request: Request, lines: Sequence[Line], found: list[Found]) -> list[Found] | None:
    """The mail's orders, with its plain text as one plan; or None, to leave them as they are."""
    parent, name = request.parent, request.game.rules.prose_form
    form = next((form for form in execute.forms(request) if form.name == name), None)
    if not form or not request.seat or execute.barred(request, form):
        return None
    if parent and isinstance(parent.meaning, Thread):
        return None
    if any(each.doubt == "untrusted" or not each.lines for each in found):
        return None  # an order in the quote or the subject is asked about as usual
    if not (parent and isinstance(parent.meaning, Question)):
        found = [each for each in found if not _cheers(each, lines)]
    others = [each for each in found if each.form is not form]
    used = {number for each in others for number in each.lines}
    numbers = [n for n, line in enumerate(lines) if line.text.strip() and line.trusted]
    numbers = [number for number in numbers if number not in used]
    if not numbers:
        return None
    args = {"lines": _unwrapped(lines, numbers)}
    verdict, _ = execute.judge(request, form, args)
    span = range(numbers[0], numbers[-1] + 1)
    maybe_talk = verdict.data.get("talk") and len(others) == len(found)
    if maybe_talk and parent and parent.kind.public:
        return None  # it may be meant for the table
    if maybe_talk and not verdict.ok:
        if others or not parent or execute.mistimed(request, form):
            return None
        span = range(0)  # the host gets the words, and the sender the rules' answer
    plan = Found(form, args, " ".join(args["lines"]), span, False, None)
    return sorted([*others, plan], key=lambda each: each.lines.start)


def _cheers(found: Found, lines: Sequence[Line]) -> bool:
    """With nothing to confirm, a YES that opens a line of other words is only joy."""
    return found.form is execute.YES and len(lines[found.lines.start].text.split()) > 2


def runs_on(above: str, text: str) -> bool:
    """Whether a line only continues the one above it."""
    words = text.split()
    unfinished = len(above) > _FULL_LINE and above[-1] not in ".!?"
    return bool(unfinished and words and not words[0].isupper() and words[0][0].isalpha())


def _unwrapped(lines: Sequence[Line], numbers: list[int]) -> list[str]:
    texts: list[str] = []
    for number in numbers:
        text, above = lines[number].text.strip(), lines[number - 1].text.strip()
        if number - 1 in numbers and runs_on(above, text):
            texts[-1] += f" {text}"
        elif text:
            texts.append(text)
    return texts
