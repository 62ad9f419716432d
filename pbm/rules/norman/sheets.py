"""A critter described in its player's own words."""

import re
from collections.abc import Collection

from pbm.api import Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.critters import check_part
from pbm.rules.norman.forms import FORMS
from pbm.rules.norman.mentions import DENIAL, HEDGE, sentences
from pbm.rules.norman.state import SHEET

_ARGUMENTS = {form.name: re.findall(r"{(\w+)", form.patterns[0])[:1] for form in FORMS}
_ANIMAL = re.compile(
    r"(?i)(?:(?:red|grey|gray|brown|black|white|barn|field|pine|wild) )?(?:badger|bat|bear|beaver"
    r"|boar|cat|chipmunk|crow|deer|dog|dormouse|duck|ferret|fox|frog|goat|goose|hamster|hare"
    r"|hedgehog|heron|lizard|magpie|marten|mink|mole|mouse|newt|o?possum|otter|owl|pigeon"
    r"|porcupine|rabbit|racc?oon|rat|raven|robin|seagull|shrew|skunk|snake|squirrel|stoat|swan"
    r"|toad|tortoise|vole|weasel|wolf|woodpecker)"
)
_CHANGE = re.compile(
    rf"(?i)\b(?:change|set|switch|make) my ({'|'.join(SHEET)}) (?:to|into):? (.+)"
    r"|^(species) (?!matters|please)(\w+)\W*$"
)
_BEING = re.compile(
    r"(?i)(?:\b(?:i['’]?m|i am|(?:i['’]?ll|i will|(?:can|could|may) i|let me|i wanna"
    r"|(?:i want|i['’]d like|i['’]?m going) to) be|make me|my critter is) an?|^species(?: is)?)"
    r" (?!(?:bit|little|tad|lot|big fan|fan)\b)([\w-]+(?: [\w-]+){0,2}?)"
    r"(?= ?(?:[,.!?(]|$)| (?:please|instead|then|obviously|called|named|who|with|from|and)\b)"
)
_STATED = re.compile(
    rf"(?i)\b(?:my ({'|'.join(SHEET)}) (?:is|are|will be):?|i(?:['’]?m| am) good at) (?!not\b)(.+)"
)
_PAST = re.compile(
    r"(?i)(?:^|, (?:and |who )?| who )"
    r"((?:i )?(?:was )?(?:grew up|born|raised|brought up|escaped|used to)\b.*)"
)
_POLITE = re.compile(r"(?i)(?:,? (?:please|thanks|instead))*[.!?]*$")


def read_sheet(
    seat: Seat, text: str, given: Collection[str], playing: bool = False
) -> Verdict | None:
    """A sheet can be changed again, so what is asked for in so many words is simply done. Once
    they are `playing`, "my ambition is ..." may be banter."""
    parts, sure, said = {}, True, sentences(text)
    for sentence in said:
        found = [_CHANGE.search(sentence) or _BEING.search(sentence), _STATED.search(sentence)]
        starts = [each for each in found if each]
        for start in starts:
            before = re.sub(r"(?i)\b(?:can|could|would) you\b", "", sentence[: start.start()])
            if DENIAL.search(before) or HEDGE.search(before):
                continue
            end = min((s.start() for s in starts if s.start() > start.start()), default=None)
            if start.re is _BEING:
                parts["species"] = start[1]
                sure &= bool(_ANIMAL.fullmatch(start[1])) and " or " not in sentence
                if past := _PAST.search(sentence[start.end() : end]):
                    parts["backstory"] = _value("backstory", past[1])
            elif start.re is _STATED:
                part = (start[1] or "skills").lower()
                value = _value(part, sentence[start.start(2) : end])
                if "?" not in sentence and check_part(Order(part, seat, {part: value})).ok:
                    parts[part] = value
                    sure &= not playing
            elif start[1] or len(said) == 1:
                part = (start[1] or start[3]).lower()
                parts[part] = _value(part, sentence[start.start(2 if start[1] else 4) : end])
    if "species" in parts and (story := next(filter(_PAST.match, said), None)):
        parts.setdefault("backstory", story)
    parts = {part: value for part, value in parts.items() if part not in given}
    orders = [Order(part, seat, {_ARGUMENTS[part][0]: value}) for part, value in parts.items()]
    if not orders:
        return None
    if not sure:
        return refuse("is_it_you", offer=orders[0], whole=orders)
    rest = [part.upper() for part in SHEET if part not in {*parts, *given}]
    return accept("rest_of_sheet" if rest and not playing else "", give=orders, rest=rest)


def _value(part: str, typed: str) -> str:
    value = _POLITE.sub("", re.sub(r"(?i)[,;]?(?: and)? $", "", typed))
    return re.sub(r"(?i)^an? ", "", value) if part == "species" else value
