"""A plan of several lines is taken whole or not at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbm.api import Form
from pbm.api._names import fold
from pbm.engine.commands import execute
from pbm.engine.commands.request import OrderResult, Request
from pbm.engine.intake.near import LIST_ITEM, has_any
from pbm.mail.reading import Line
from pbm.orders import Found
from pbm.orders.patterns import openers, parse

_MOST_LINES = 100
_INTENTION = re.compile(
    r"\b(?:i|we) (?:want|would like|need|intend|shall|will)\b(?! be\b)|\b(?:id like|lets)\b"
    r"|^my \w+ (?:should|must|will|is to|are to)\b"
)
# An order starts with a verb. These are how other sentences start, and the commonest good wishes.
_NO_COMMAND = re.compile(
    r"(?:i|im|ive|id|ill|we|were|weve|you|youre|he|hes|she|shes|it|its|they|this|that|thats|these"
    r"|there|theres|here|heres|the|a|an|my|our|your|his|her|what|whats|who|why|how|when|where|is"
    r"|are|was|not|no|yes|so|but|well|oh|ah|ok|okay|right|wow|ha\w*a|lol|hi|hello|hey|dear|sorry"
    r"|apologies|thanks?|many|cheers|best|kind|regards|yours|love|good|great|nice|lovely|happy|all"
    r"|hope\w*|fingers|wish|sent|ps|p s|long|just|very|too|such|for|in|on|at|as|\w+ing|\w{3,}ly"
    r"|see you|have (?:a|an) (?:good|great|nice|lovely) (?:day|one|week\w*|\w+ing|night|holiday)"
    r"|\w+ (?:is|was|has|looks|seems)"
    r"|have fun|take care|talk soon|speak soon|let me know|may the)\b"
)


@dataclass(frozen=True)
class Unread:
    """Lines that look like steps of a plan, and were not read as any."""

    plan: Found  # without them
    lines: Sequence[str]
    held_back: Sequence[str] = ()  # if the plan was taken all the same: its closing lines


def whole_plans(
    request: Request, lines: Sequence[Line], found: list[Found]
) -> tuple[list[Found], list[Unread]]:
    """A plan with such a line within it is put in doubt. So is one that has such a line beside it,
    unless the plan can be left open for a better one."""
    unread = []
    for plan in [each for each in found if each.form.gather and not each.doubt]:
        doubts = [each for each in found if each.form is plan.form and each.doubt]
        others = {n for each in found if each.form is not plan.form for n in each.lines}
        numbers = _missed(request, lines, plan, doubts, others)
        if not numbers:
            continue
        closers = set(map(fold, plan.form.closers))
        steps = [line for line in plan.args["lines"] if fold(line) not in closers]
        closing = [line for line in plan.args["lines"] if fold(line) in closers]
        last_step = max(n for n in plan.lines if n == plan.lines[0] or _is_any(lines[n], steps))
        within = any(plan.lines.start <= number < last_step for number in numbers)
        still_closes = has_any(" ".join(steps), closers)
        if closers and steps and not (within or still_closes):
            kept = replace(plan, args={"lines": steps})
        else:
            kept, closing = replace(plan, args={}, exact=False, doubt="unclear"), []
        found = [kept if each is plan else each for each in found if each not in doubts]
        unread.append(Unread(plan, [lines[number].text.strip() for number in numbers], closing))
    return found, unread


def _words(line: Line) -> str:
    return fold(LIST_ITEM.sub("", line.text))


def _is_any(line: Line, steps: Sequence[str]) -> bool:
    """Whether it is one of these steps, or the start of one that wrapped."""
    words = _words(line)
    return bool(words) and any(fold(step).startswith(words) for step in steps)


def _missed(
    request: Request, lines: Sequence[Line], plan: Found, doubts: list[Found], others: set[int]
) -> list[int]:
    touching = range(plan.lines.start - 1, plan.lines.stop + 1)
    # Steps in doubtful text further off are more likely an earlier plan, quoted.
    missed = {
        each.lines[0]
        for each in doubts
        if each.lines and (each.doubt != "untrusted" or set(each.lines) & set(touching))
    }
    read = f" {fold(' '.join(plan.args['lines']))} "
    for number, line in enumerate(lines[:_MOST_LINES]):
        words = _words(line)
        unread = words and line.trusted and number not in others and f" {words} " not in read
        if unread and _like_a_step(request, plan, lines, number):
            missed.add(number)
    return sorted(missed)


def _like_a_step(request: Request, plan: Found, lines: Sequence[Line], number: int) -> bool:
    text, names = lines[number].text, request.game.names()
    words = _words(lines[number])
    wraps = number > 0 and len(lines[number - 1].text) > 60 and text[0].islower()
    if wraps or names.fits(words) or text.endswith((":", ",", "?")):
        return False  # or a signature, a heading, a greeting or a question
    within = number in plan.lines
    follows = number >= plan.lines.stop and all(x.text for x in lines[plan.lines.stop : number])
    beside = within or follows or number == plan.lines.start - 1
    if beside and (LIST_ITEM.match(text) or _opens_with_a_slip(plan.form, words)):
        return True
    command = within or (" " in words and not text.istitle())
    command = (command and not _NO_COMMAND.match(words)) or bool(_INTENTION.search(words))
    if execute.is_private(request, plan.form):
        return command
    # Around a public plan there is talk of every kind. A step says who is to do something.
    assigns = (
        has_any(words, names.spellings()) and len(words.split()) > 3 and not text.endswith("!")
    )
    return (within and command) or ((within or follows) and assigns)


def _opens_with_a_slip(form: Form, words: str) -> bool:
    from rapidfuzz.distance import OSA

    verbs = {word for pattern in form.patterns for word in openers(parse(pattern)) if len(word) > 4}
    return any(OSA.distance(words.partition(" ")[0], verb) == 1 for verb in verbs)


def explain(request: Request, unread: Unread, taken: bool) -> None:
    lines = [line[:200] for line in unread.lines[:5]]
    if taken:
        if (unread.plan.form, OrderResult.DONE) in request.receipt.results:
            request.tell("plans.left_open", lines=lines, held_back=unread.held_back)
        return None
    form, args = unread.plan.form, unread.plan.args
    request.receipt.tried = request.receipt.urgent = True
    request.receipt.results.append((form, OrderResult.FAILED))
    request.refuse("plans.not_taken", lines=lines)
    if execute.mistimed(request, form):
        request.refuse("plans.other_wait")
    verdict, view = execute.judge(request, form, args)
    if not verdict.ok:
        return request.ruling(verdict, view)
    return execute.offer(request, form, args)
