"""Answering "Which did you mean?" with only the name. That counts as a YES to the one order."""

import re
from collections.abc import Sequence

from pbm.api._names import fold
from pbm.engine.commands import execute
from pbm.engine.commands.request import Request
from pbm.mail.reading import Line
from pbm.orders import Found, slots_of
from pbm.store.kinds import Choice, Meaning, OrderQuestion

MOST_OFFERED = 5

_ONLY_WORDS = re.compile(r"(?!.*\.\.)\w[\w '’.-]{0,120}!*")  # no "Ada?", "Ada..." or "~Ada~"


def note(request: Request, found: Found) -> None:
    """Remember the guesses that the receipt lists, if one name tells them apart. An order that
    needs a warning, or may be meant for another wait, still takes a question of its own."""
    form, guesses = found.form, found.suggestions[:MOST_OFFERED]
    if len(guesses) < 2 or found.doubt in ("threaded", "withdrawn"):
        return
    slots = [
        s
        for s in slots_of(form)
        if any(g.get(s.argument) != guesses[0].get(s.argument) for g in guesses)
    ]
    plain = not (form.confirm or form.talk or execute.mistimed(request, form))
    if not plain or len({slot.argument for slot in slots}) != 1:
        slots = []
    kinds = execute.vocabularies(request)
    by_name = {
        fold(name): guess
        for slot in slots
        for kind in kinds.keys() & slot.kinds
        for name in kinds[kind].spellings()
        for guess in guesses
        if kinds[kind].fits(name) == (guess.get(slot.argument),)
    }
    request.receipt.choices.append(Choice(form.name, by_name))


def as_answer(request: Request, lines: Sequence[Line], found: list[Found]) -> Found | None:
    asked = request.parent and request.parent.meaning
    if not isinstance(asked, Choice) or any(not each.doubt for each in found):
        return None
    text = "\n".join(line.text for line in lines if line.trusted).strip()
    if not (_ONLY_WORDS.fullmatch(text) and fold(text) in asked.by_name):
        return None
    return Found(execute.YES, {"name": fold(text)}, text, range(len(lines)), True, None)


def agreed_to(asked: Meaning | None, yes: Found) -> Meaning | None:
    if isinstance(asked, Choice) and yes.args:
        return OrderQuestion(asked.form, asked.by_name[yes.args["name"]])
    return asked
