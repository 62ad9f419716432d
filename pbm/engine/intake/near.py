"""Lines that miss an order by a little, at a time when the sender could give it.

Such a line is rewritten as the order, and read again. All that is known of a game comes from its
table of orders, its verdicts, and what its mail is now inviting this sender to do.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from pbm.api import SIGNUP, Form
from pbm.api._names import fold
from pbm.engine.commands import execute
from pbm.engine.commands.request import Request
from pbm.engine.intake.loose import interprets
from pbm.engine.intake.own_words import suggestions
from pbm.engine.outgoing.bulletins import todo
from pbm.mail.reading import Line
from pbm.orders import Found, doubted, slots_of

LIST_ITEM = re.compile(r"^\s*(?:[-*•–]|\d{1,2}[.):]|(?i:step) \d\W?)\s+(?=\S)")

_MOST_LINES = 40
_NO_WORD = re.compile(r"[^\w' ]")
_LEAD = r"(?:(?:ok|okay|right|well|so|fine)\W{1,3})?(?:(?P<lead>i|i.ll|i will|my|the|our) )?"
_LINK = r"(?: ?(?P<mark>[:=]|[-–—](?= ))| (?P<verb>is|are|was|has been)\b)?"
_LABELLED = re.compile(r"(?i)(?:my )?([a-z]{3,20}) ?(?:[:=]|[-–—] ) ?(\S.*)")
_POLITE_END = re.compile(r"(?i)(?:,? (?:please|thanks|for me|for now|this time|then))*[.!]*$")
# After an order's word, these show that it is the subject of a sentence: "Skills like yours...".
_GOES_ON = re.compile(
    r"(?i)(?:like|of|and|or|but|that|which|in|on|at|for|with|from|aside|it|me|us|you|will|would"
    r"|can|could|should|has|have|had|were|matters?|\w+n.t|do|does|did|only|never|always)\b"
)
_TO_SOMEBODY = re.compile(r"(?i)(?:to )?([^:,]{1,40}?) ?(?:[:,]|[-–—] ) ?(\S.*)|(?:to )?(\S+) (.+)")


def with_near_orders(request: Request, lines: Sequence[Line], found: list[Found]) -> list[Found]:
    """`found`, with an attempt for each near order. One that has a better guess replaces it."""
    if request.seat is None:
        return found
    finder = _Finder(request, lines)
    vague = [f for f in found if f.doubt in ("hedged", "unclear") and not any(f.suggestions)]
    settled = {number for each in found if each not in vague for number in each.lines}
    unread = [n for n in finder.worded if n not in settled and lines[n].trusted]
    near = []
    for number in unread[:_MOST_LINES]:
        if attempt := finder.order_at(number):
            near.append(attempt)
            if attempt.form.talk:
                break
    near += finder.plans(unread, found)
    near = [each for each in near if all(f.doubt or f.form is not each.form for f in found)]
    taken = {number for each in near for number in each.lines}
    whispered = {number for each in near if each.form.talk for number in each.lines}
    found = [each for each in found if whispered.isdisjoint(each.lines)]
    kept = [finder.completed(f) for f in found if not f.doubt or taken.isdisjoint(f.lines[:1])]
    return sorted(kept + near, key=lambda each: each.lines.start) if near else kept


@cache
def keyword(form: Form) -> str:
    """The words that an order starts with, such as "NEW ACTION"."""
    return _NO_WORD.split(form.patterns[0], maxsplit=1)[0].strip()


class _Finder:
    def __init__(self, request: Request, lines: Sequence[Line]) -> None:
        self.request, self.lines = request, lines
        self.worded = [number for number, line in enumerate(lines) if line.text]
        forms = [f for f in execute.forms(request) if f.talk or f in request.game.rules.forms]
        self.open = [f for f in forms if f.by != "host" and not execute.barred(request, f)]
        self.easily_missed = [*filter(_is_easily_missed, self.open)]

    @cached_property
    def invited(self) -> set[Form]:
        """The public orders that the sender's own to-do list suggests now. Secret ones are left
        out, so that no receipt can depend on a role."""
        request = self.request
        page = todo(request.context, request.game, request.seat)
        offered = [*suggestions(page.blocks)] if page else []
        forms = [form for form in execute.forms(request) if form.public]
        named = {f for f in forms for line in offered if line.startswith(keyword(f) or "\n")}
        return named | {f.form for line in offered for f in execute.find(request, [line], forms)}

    def completed(self, found: Found) -> Found:
        """An attempt at an invited order that takes no names or words can mean only that order."""
        form = found.form
        wordless = form in self.open and not (_slots(form) or form.gather or form.confirm)
        if not (found.doubt in ("hedged", "unclear") and wordless and form in self.invited):
            return found
        allowed = execute.judge(self.request, form, {})[0].ok
        return replace(found, doubt="unclear", suggestions=({},)) if allowed else found

    def order_at(self, number: int) -> Found | None:
        typed = self.lines[number].text
        text = LIST_ITEM.sub("", typed).strip(" *_")
        labelled = ":" in text or _LABELLED.match(text)
        for form in self.easily_missed:
            if not (labelled or _opening(keyword(form)).match(text)):
                continue
            if found := self._as_order(form, text, number):
                end = len(self.lines) if _slots(form)[-1:] == [("text", "text")] else number + 1
                return replace(found, typed=typed.strip(), lines=range(number, end))
        return None

    def _as_order(self, form: Form, text: str, number: int) -> Found | None:
        for rewritten in self._rewritings(form, text, number):
            below = [line.text for line in self.lines[number + 1 :] if line.trusted]
            mail = [rewritten, *below] if "text" in dict(_slots(form)) else [rewritten]
            for found in execute.find(self.request, mail, [form]):
                if not found.doubt and execute.judge(self.request, form, found.args)[0].ok:
                    plain = not found.args and len(self.worded) == 1 and form in self.invited
                    plain = plain or self._is_an_entry(form, text)
                    return found if plain else doubted(found, "unclear")
        headed = re.match(rf"(?i){re.escape(keyword(form))} ?:", text)
        if headed and _slots(form) and form in self.invited:
            return Found(form, {}, text, range(0), False, "unclear")
        return None

    def _is_an_entry(self, form: Form, text: str) -> bool:
        """Whether the line is a heading and its value, for an order that is open from sign-up on
        and so can be given afresh. A sentence, or two headings, is left to the rules."""
        entries = [each for each in self.open if each.public and SIGNUP in (each.during or ())]
        if form not in entries or form.timed or not interprets(self.request):
            return False
        start = _opening(keyword(form)).fullmatch(text)
        sentence = start and not start["mark"] and (start["verb"] or text.endswith((".", "!")))
        return not sentence and not has_any(text, (keyword(f) for f in entries if f is not form))

    def _rewritings(self, form: Form, text: str, number: int) -> Iterator[str]:
        words, slots = keyword(form), _slots(form)
        kinds = [kind for _, kind in slots]
        start = _opening(words).fullmatch(text)
        if not start:
            label = _LABELLED.fullmatch(text)
            if label and form.public and slots and _stands_for(label[1].lower(), form):
                yield f"{words} {label[2]}"
            return
        lead, rest = (start["lead"] or "").lower(), start["rest"].strip()
        if form.talk and kinds[0] == "seat":
            if to := _TO_SOMEBODY.fullmatch(rest):
                yield f"{words} {to[1] or to[3]}: {to[2] or to[4]}"
        elif not {"line", "text"} & set(kinds):
            if slots or lead not in ("my", "the", "our"):
                yield f"{words} {_POLITE_END.sub('', rest[:200])}"
        elif form.public and not rest.endswith("?") and rest[:1] not in ",.!":
            said = start["mark"] or (lead == "my" and start["verb"])
            bare = not (lead or start["verb"] or _GOES_ON.match(rest) or self._mid_sentence(number))
            if said or bare:
                yield f"{words} {rest}"

    def _mid_sentence(self, number: int) -> bool:
        above = self.lines[number - 1].text if number else ""
        return len(above) > 50 and above[-1] not in ".!?:"

    def plans(self, unread: list[int], found: list[Found]) -> Iterator[Found]:
        """From somebody whose plan is awaited: a list, or a line that opens as one does."""
        if self.request.seat not in self.request.game.awaited:
            return
        for form in self.open:
            if not form.gather or any(each.form is form for each in found):
                continue
            start = re.compile(rf"(?i){_LEAD}{re.escape(keyword(form))}\b")
            numbers = [n for n in unread if keyword(form) and start.match(self.lines[n].text)]
            numbers = numbers or self._steps(form, unread)
            typed = [self.lines[number].text.strip() for number in numbers]
            asks = any(text.endswith("?") for text in typed)
            if typed and not asks and (not form.public or form in self.invited):
                yield Found(form, {}, typed[0], range(numbers[0], numbers[0] + 1), False, "unclear")

    def _steps(self, form: Form, unread: list[int]) -> list[int]:
        """Where a plan is public, so is much talk in lists. A plan's list says who does what."""
        items = [number for number in unread if LIST_ITEM.match(self.lines[number].text)]
        if not (items and form.public):
            return items
        text = " ".join(self.lines[number].text for number in items)
        return items if has_any(text, [*self.request.game.names().spellings(), "me"]) else []


def has_any(text: str, phrases: Iterable[str]) -> bool:
    """Whether one of them stands in it as whole words."""
    words = f" {fold(text)} "
    return any(f" {fold(phrase)} " in words for phrase in phrases)


def _is_easily_missed(form: Form) -> bool:
    """The parser takes the others in any letter case, and knows how people name players."""
    on_a_player = [kind for _, kind in _slots(form)[:1]] == ["seat"] and not form.talk
    return bool(form.everyday and keyword(form)) and not (form.gather or on_a_player)


@cache
def _opening(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?i){_LEAD}{re.escape(words)}\b{_LINK}(?P<rest>.*)")


@cache
def _slots(form: Form) -> list[tuple[str, str]]:
    """The argument and the kind of each slot."""
    return [(slot.argument, "|".join(slot.kinds)) for slot in slots_of(form)]


def _stands_for(label: str, form: Form) -> bool:
    """Whether a heading is a slip for the order's word, or is what the order calls its value."""
    from rapidfuzz.distance import OSA

    word = keyword(form).lower()
    slip = len(word) > 4 and OSA.distance(label, word) == 1
    arguments = [argument for argument, _ in _slots(form) if argument != "text"]
    return slip or (len(word) > 5 and label.startswith(word[:6])) or arguments == [label]
