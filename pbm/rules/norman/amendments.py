"""An answer to a draft that is no whole plan: it changes the Goal, a performer or a step."""

import re

from pbm.api import Names, Order, Verdict, refuse
from pbm.rules.norman.clauses import stated_goal
from pbm.rules.norman.drafts import Guess, read_step
from pbm.rules.norman.mentions import DENIAL, mentions, sentences, values
from pbm.rules.norman.plans import LONGEST_GOAL
from pbm.rules.norman.state import ACTIONS_A_CAPER, Heist

_EXCHANGE = re.compile(r"(?i)\b(?:swap|switch|replace|instead|rather than|not)\b")
_DROP = re.compile(r"(?i)\b(?:drop|remove|delete|cut|skip|scrap|lose|forget|without|no)\b")
_ADD = re.compile(r"(?i)^\W*(?:(?:yes|ok|and|but)\W+)*(?:add|also|then)\b\W*")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "last": 0}
_PLACE = re.compile(
    rf"(?i)\b(?:(?:action|step|number)s? ?|and )([123])\b"
    rf"|\b({'|'.join(_ORDINALS)}) (?:action|step|one)\b"
)
_BECOMES = re.compile(
    r"(?i)^\W*(?:(?:(?:should|must|to|meant to|was meant to) be|to|is|with)\b\W*)?"
)
_CONTRAST = re.compile(
    r"(?i)(?:(?:[,;]| [-–—]| and) ?not| instead| rather than)\b[^()]*$|\(not .*\)"
)


def amend(heist: Heist, draft: Order, text: str, names: Names) -> Verdict:
    goal, *old = draft.args["lines"]
    stated, _ = stated_goal(text)
    steps = dict(enumerate(old, 1))
    guesses: list[Guess] = []
    unread = []
    for sentence in sentences(text.replace(stated, "")):
        before = dict(steps)
        guesses += _change(heist, steps, sentence, names, last=len(old))
        if steps == before and len(sentence.split()) > 3 and not stated_goal(f"{sentence} x")[0]:
            unread.append(sentence[:200])
    lines = [f"GOAL: {stated[:LONGEST_GOAL]}" if stated else goal]
    lines += [f"ACTION {n}:{step.partition(':')[2]}" for n, step in enumerate(steps.values(), 1)]
    if lines == draft.args["lines"]:
        unread = [" ".join(text.split())[:200]]
    order = Order("plan", draft.seat, {"lines": lines})
    return refuse("draft_plan", offer=order, plan="\n".join(lines), guesses=guesses, unread=unread)


def _change(heist: Heist, steps: dict[int, str], text: str, names: Names, last: int) -> list[Guess]:
    """`steps` keep the numbers that the draft gave them."""
    named = [*_PLACE.finditer(text)]
    places = [int(each[1] or _ORDINALS[each[2].lower()] or last) for each in named]
    two = values(mentions(heist, names, text, heist.leader), "critter")
    drop = named and _DROP.search(text[: named[0].start()].rpartition(",")[2])
    if len(two) == 2 and _EXCHANGE.search(text) and not drop:
        one, other = map(names.name, two)
        for place in steps.keys() & (places or steps):
            steps[place] = _exchanged(steps[place], {one: other, other: one})
    elif drop:
        if steps.keys() - places and not DENIAL.search(drop.string[: drop.start()]):
            for place in places:
                steps.pop(place, None)
    elif len(named) == 1 or _ADD.match(text):
        place = places[0] if named else last + 1
        rest = _BECOMES.sub("", text[named[0].end() :]) if named else _ADD.sub("", text)
        room = place in steps or len(steps) < ACTIONS_A_CAPER
        note = steps.get(place, "").partition(" (")[2].removesuffix(")")
        if room and (step := read_step(heist, _CONTRAST.sub("", rest), names, place, note)):
            steps[place], guesses = step
            return guesses
    return []


def _exchanged(line: str, others: dict[str, str]) -> str:
    step, bracket, note = line.partition(" (")
    action, by, cast = step.rpartition(" by ")
    return action + by + ", ".join(others.get(n, n) for n in cast.split(", ")) + bracket + note
