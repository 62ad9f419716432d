"""A critter described in its player's own words."""

import re
from collections.abc import Collection

from pbm.api import Order, Seat, Verdict, accept, refuse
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
_PAST = re.compile(r"(?i)(?:i )?(?:was )?(?:grew up|born|raised|brought up|escaped|used to)\b")
_POLITE = re.compile(r"(?i)(?:,? (?:please|thanks|instead))*[.!?]*$")


def read_sheet(seat: Seat, text: str, given: Collection[str]) -> Verdict | None:
    """A sheet can be changed again, so what is asked for in so many words is simply done."""
    parts, sure, said = {}, True, sentences(text)
    for sentence in said:
        start = _CHANGE.search(sentence) or _BEING.search(sentence)
        before = (
            re.sub(r"(?i)\b(?:can|could|would) you\b", "", sentence[: start.start()])
            if start
            else ""
        )
        if not start or DENIAL.search(before) or HEDGE.search(before):
            continue
        if start.re is _BEING:
            parts["species"] = start[1]
            sure = bool(_ANIMAL.fullmatch(start[1])) and " or " not in sentence
        elif start[1] or len(said) == 1:
            part, value = (start[1] or start[3]).lower(), _POLITE.sub("", start[2] or start[4])
            parts[part] = re.sub(r"(?i)^an? ", "", value) if part == "species" else value
    if "species" in parts and (past := next(filter(_PAST.match, said), None)):
        parts.setdefault("backstory", past)
    parts = {part: value for part, value in parts.items() if part not in given}
    orders = [Order(part, seat, {_ARGUMENTS[part][0]: value}) for part, value in parts.items()]
    if not orders:
        return None
    return accept("", give=orders) if sure else refuse("is_it_you", offer=orders[0], sheet=parts)
