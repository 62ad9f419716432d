"""A vote for the first Leader, in a player's own words."""

import re
from collections.abc import Collection

from pbm.api import Names, Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.mentions import (
    DENIAL,
    mentions,
    sentences,
    values,
    words,
)
from pbm.rules.norman.state import ELECTION, Heist

_VOTE_ME = re.compile(r"(?i)(?:i )?vote:? (?:for )?(?:me|myself)[.!]*")
_BACKING = re.compile(
    r"(?i)\b(?:lead|leader|in charge|boss|nominate|back|pick|choose|go\w* with)\b"
)
_FOR_LEADER = re.compile(
    r"(?i)(?:\w+ (?:for (?:leader|boss)|should (?:lead|be (?:the )?leader))"
    r"|i(?:['’]?ll)? (?:go with|pick|choose|back) \w+)[.!]*"
)
_ADDRESSING = re.compile(r"(?i)\?|\b(?:hi|hello|hey|morning|welcome|your?|u)\b")
_AROUND_A_NAME = re.compile(
    r"(?i)\b(?:(?:no|nope|nah)(?:,|(?= i ))|i (?:meant|said|want)|yes|sorry|actually|please)"
)


def read_vote(
    heist: Heist, seat: Seat, text: str, names: Names, answers: str | Order
) -> Verdict | None:
    if answers == "opening" or (isinstance(answers, Order) and answers.form == "vote"):
        named = names.fits(_AROUND_A_NAME.sub("", text) if answers != "opening" else text)
        others = [each for each in heist.crew if each != seat]  # their own may be a signature
        if len(named) == 1 and named[0] in others and seat in heist.awaited and "?" not in text:
            return accept("", give=[Order("vote", seat, {"choice": named[0]})])
    if _VOTE_ME.fullmatch(text):
        return accept("", give=[Order("vote", seat, {"choice": seat})])
    for sentence in sentences(text) if seat in heist.awaited else ():
        backs = len(text.split()) == 1 or _BACKING.search(sentence)
        if backs and not ("?" in sentence or DENIAL.search(sentence)):
            others = values(mentions(heist, names, sentence), "critter")
            offers = re.search(r"(?i)\bme\b|\bI(?:.?ll| will| can) (?:lead|be)\b", sentence)
            if len(backed := others or ([seat] if offers else [])) == 1:
                order = Order("vote", seat, {"choice": backed[0]})
                if others and _FOR_LEADER.fullmatch(text):
                    return accept("", give=[order])
                return refuse("is_it_a_vote", offer=order)
    return None


def hint_of_vote(
    heist: Heist, seat: Seat, text: str, names: Names, given: Collection[str]
) -> Verdict | None:
    """A few words about one of the others, from somebody who has yet to vote."""
    if heist.stage != ELECTION or seat not in heist.awaited or given or len(words(text)) > 8:
        return None
    named = [each for each in values(mentions(heist, names, text), "critter") if each != seat]
    if len(named) != 1 or _ADDRESSING.search(text) or DENIAL.search(text):
        return None
    return refuse("is_it_a_vote", offer=Order("vote", seat, {"choice": named[0]}))
