"""What a sender typed, sorted into orders, attempts at orders, and talk."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from pbm.api import Form, Verdict
from pbm.api._names import fold
from pbm.engine.commands import execute
from pbm.engine.commands.request import Request
from pbm.engine.commands.speech import LONGEST_TEXT
from pbm.engine.intake import aloud, assent, choices, joining
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.loose import interpreted
from pbm.engine.intake.near import with_near_orders
from pbm.engine.intake.own_words import sent_texts, text_of
from pbm.engine.intake.plans import Unread, whole_plans
from pbm.engine.intake.prose import as_prose
from pbm.mail.reading import Line, ParsedMail, without_echo
from pbm.mail.reading.machines import asks_to_stop
from pbm.orders import Found, doubted
from pbm.store.kinds import Thread
from pbm.store.outbox import KEY

_MOST_LINES = 1000
_MOST_CHARACTERS = LONGEST_TEXT + 1000  # room for the orders around the longest text
# A signature is names, titles, numbers and addresses. Talk has other words, or ends as talk does.
_TALK = re.compile(
    r"(?<!\S)(?!(?:of|and|for|the|at|in|de|van|von|tel|mob|fax|regards|wishes)\b)"
    r"[a-z][a-z'’]+[,.]?(?!\S)|[!?]$"
)
_ASSENT = re.compile(r"(1|me too|same( here)?|ditto|(i )?agreed?|seconded|this|likewise)( \w+)?")


@dataclass(frozen=True)
class Content:
    lines: Sequence[Line]
    found: list[Found]
    cut: bool = False  # there was more than is ever passed on, and the rest was not read
    unread: Sequence[Unread] = ()
    meaning: Verdict | None = None  # what the rules make of the words that are no order
    aloud: str = ""  # what seems meant for the table; it is no longer among the lines
    idle: bool = False  # it only agrees, and there is no one thing to agree to

    def talk(self, but: Sequence[Found]) -> str:
        """The text that may be passed on, without the lines of these orders."""
        used = {number for found in but for number in found.lines}
        kept = [line.text for n, line in enumerate(self.lines) if line.trusted and n not in used]
        return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()

    def left_out(self) -> list[str]:
        """What the sender may have typed as talk, though it can't be trusted. The lines of a
        signature are not among them, nor those of an order, which earns its own answer."""
        asked = {n for found in self.found if found.doubt == "untrusted" for n in found.lines}
        unsure = (x.text for n, x in enumerate(self.lines) if not (x.trusted or n in asked))
        return [text for text in unsure if _TALK.search(text)]


def head(lines: Sequence[Line]) -> Sequence[Line]:
    """As much as is read for orders, so that no mail can keep the others waiting."""
    sizes = accumulate(len(line.text) for line in lines[:_MOST_LINES])
    return lines[: sum(size <= _MOST_CHARACTERS for size in sizes)]


def subject_line(parsed: ParsedMail) -> str:
    """The subject, if it is the sender's own: not a reply's, nor a one-tap link's."""
    if parsed.is_reply or KEY.search(parsed.subject):
        return ""
    return re.sub(r"^\s*\[[^\]]*\]\s*", "", parsed.subject)


def parse_content(request: Request, mail: Incoming) -> Content:
    parsed, forms, parent = mail.parsed, execute.forms(request), request.parent
    if not (parent and (parent.kind.public or isinstance(parent.meaning, Thread))):
        forms = [execute.YES, *forms]
    typed = _without_our_words(request, parsed.lines, forms)
    lines = head(typed)
    doubtful = [number for number, line in enumerate(lines) if not line.trusted]
    found = execute.find(request, [line.text for line in lines], forms, doubtful)
    if asks_to_stop(parsed.subject, "\n".join(line.text for line in lines)):
        return _stop(request, forms, found)
    if answer := assent.as_answer(request, lines):
        return Content(lines, answer)
    if picked := choices.as_answer(request, lines, found):
        return Content(lines, [picked])
    if assent.is_idle(request, lines, found):
        return Content(lines, [], idle=True)
    spoken, lines = aloud.set_apart(request, lines, found)
    if spoken:
        found = execute.find(request, [line.text for line in lines], forms, doubtful)
    if not (parent and isinstance(parent.meaning, Thread)):
        found = with_near_orders(request, lines, found)
    found, unread = whole_plans(request, lines, found)
    found = _with_subject(request, parsed, forms, found)
    if not any(each.form in request.game.rules.forms for each in found):
        typed_first = fold(" ".join(line.text for line in lines[:3]))
        found += _from_reply_subject(request, parsed) or _from_quote(request, parsed, typed_first)
    if application := joining.as_application(request, mail, lines, found):
        return Content(lines, [application])
    if prose := as_prose(request, lines, found):
        found, unread = prose, []
    cut = len(lines) < len(typed)
    found, meaning = (found, None) if cut else interpreted(request, parsed, lines, found)
    if meaning and meaning.data.get("give"):
        unread = []
    return Content(lines, assent.unless_amended(request, found), cut, unread, meaning, spoken)


def _without_our_words(
    request: Request, lines: tuple[Line, ...], forms: list[Form]
) -> tuple[Line, ...]:
    """No mail of ours is made of orders alone. So if only orders repeat it, they were copied on
    purpose, as when a plan is sent again in the words of its receipt."""
    typed = without_echo(lines, sent_texts(request))
    if typed == lines or head(lines) != lines:
        return typed
    found = execute.find(request, [line.text for line in lines], forms)
    orders = {
        number
        for each in found
        if not each.doubt and "text" not in each.args
        for number in each.lines
        if each.exact or _is_step(request, each.form, lines[number].text)
    }
    others = Counter(line for n, line in enumerate(lines) if line.text and n not in orders)
    return lines if others <= Counter(typed) else typed


def _is_step(request: Request, form: Form, line: str) -> bool:
    """Whether the line can be part of a plan of this form."""
    return form.gather and any(not each.doubt for each in execute.find(request, [line], [form]))


def _stop(request: Request, forms: list[Form], body: list[Found]) -> Content:
    """The words may be a mail program's, so none is talk. An order among them still counts."""
    stop = execute.find(request, ["STOP"], forms)
    others = [each for each in body if all(each.form is not one.form for one in stop)]
    return Content([], [replace(each, lines=range(0)) for each in stop + others])


def _with_subject(
    request: Request, parsed: ParsedMail, forms: list[Form], body: list[Found]
) -> list[Found]:
    """An order in the subject counts, but its text is never passed on."""
    subject, kept = subject_line(parsed), []
    for found in execute.find(request, [subject], forms) if subject else []:
        rivals = [each for each in body if each.form is found.form]
        if "text" in found.args:
            found = replace(found, args={}, doubt="unclear")
        if (found.doubt and body) or any(each.args == found.args for each in rivals):
            continue
        if rivals and (found.form.single or found.form.gather):
            doubt = replace(found, args={}, doubt="several", lines=rivals[0].lines)
            return [doubt, *(each for each in body if each not in rivals)]
        kept.append(replace(found, lines=range(0)))
    return kept + body


def _from_reply_subject(request: Request, parsed: ParsedMail) -> list[Found]:
    """An order typed over a reply's subject does not count, but it earns a question."""
    if request.parent and request.parent.kind.public:
        ours = request.context.stored_page(request.parent.page).subject
        if f"Re: [{request.game.id}] {ours}".startswith(parsed.subject):
            return []  # nothing was typed there
    forms = [form for form in execute.forms(request) if form.single and form.timed]
    found = execute.find(request, [parsed.subject[:200]], forms) if parsed.is_reply else []
    return [replace(doubted(each, "unclear"), lines=range(0)) for each in found if each.exact]


def _from_quote(request: Request, parsed: ParsedMail, typed: str) -> list[Found]:
    """An order typed inside the quote, or a bare "+1" above one, earns a question."""
    forms = [form for form in execute.forms(request) if form.single and form.timed]
    forms = [form for form in forms if not execute.barred(request, form)]
    lines = parsed.quoted[:_MOST_CHARACTERS].splitlines()[:_MOST_LINES]
    if not (forms and lines):
        return []
    assents = bool(_ASSENT.fullmatch(typed))
    if request.parent and not assents:
        ours = f" {fold(text_of(request, request.parent))} "
        lines = [line if f" {fold(line)} " not in ours else "" for line in lines]
    for found in execute.find(request, lines, forms):
        if not found.doubt and execute.judge(request, found.form, found.args)[0].ok:
            guess = (found.args,)
            return [replace(found, args={}, doubt="untrusted", suggestions=guess, lines=range(0))]
        if assents and found.form.anchored:
            return [Found(found.form, {}, typed, range(0), False, "unclear")]
    return []
