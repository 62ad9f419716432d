"""A new Action in the game master's own words: its name, and perhaps a type and a description."""

import re
from typing import NamedTuple

from pbm.api import REFEREE, Names, Order
from pbm.rules.norman.actions import default_prize
from pbm.rules.norman.mentions import DENIAL, PARTS, mentions, sentences, values
from pbm.rules.norman.state import Heist

_KNACK = "(?:move|skill|ability|trick|knack|talent|technique|power)"
_NEW = re.compile(
    r"(?i)\b(?:new|the) (?:\w+ ){0,3}?action\b"
    rf"|\bnew (?:\w+ )?{_KNACK}\b|\b{_KNACK}(?= (?:called|named)\b)"
)
_RENAMING = re.compile(
    r"(?i)(?:^|\b(?:(?:can|could) we|let['’]?s|please) )(?:call|(?:re)?name) (?:the )?$"
)
_GAINED = re.compile(r"(?i)\b(?:(learn)(?:s|ed|t)?|(?:unlock|earn|gain)(?:s|ed)?|reward|prize)\b")
_TYPE = re.compile(
    r"(?i)(?:\b(?:it['’]?s |as |for )?(?:an? |the )?|\()?(?:level \d )?"
    r"\b(head|arms?|legs?|trenchcoat|coat)\b(?:,? (?:level )?\d)?(?: action| move| one| thing)?\)?"
)
_BEFORE_NAME = re.compile(
    r"""(?i)(?:[^\w"“']|(?:is|called|named|to|a|an|the|new|for you|will be|call it"""
    r"|too|also|as well|it['’]?s|this time)\b)*"
)
_NAME = re.compile(
    r"""["“']([^"”]{1,60}?)["”'](?!\w)"""
    r"|(.{1,60}?)(?=\s*(?:[:,.!?(|]|\s[-–—]|\s(?:which|that|lets|instead|please|so)\b|$))"
)


class Naming(NamedTuple):
    name: str
    type: str
    about: str


def named_in(line: str) -> Naming | None:
    """In a story people learn and gain all kinds of thing, so a name must stand out as one."""
    new, gained = _NEW.search(line), _GAINED.search(line)
    start = new if new and ("new" in new[0].lower().split() or gained) else gained
    if not start or DENIAL.search(line[max(start.start() - 12, 0) : start.start()]):
        return None
    typed, rest = _TYPE.search(line, start.start()), line[start.end() :]
    if typed and typed.start() >= start.end():
        rest = f"{line[start.end() : typed.start()]}|{line[typed.end() :]}"
    lead = _BEFORE_NAME.match(rest)
    name = lead and _NAME.match(rest, lead.end())
    asked_for = start is new and _RENAMING.search(line[: start.start()])
    if not (lead and name) or (rest.endswith("?") and not asked_for):
        return None
    marked = name[1] or name[2].istitle() or asked_for
    if start is new:
        marked = marked or re.search(r"(?i)[:|–—-]|\b(?:call\w*|named|is)\b", lead[0])
    if not marked or not (start is new or typed or start[1]):
        return None
    about = " ".join(rest[name.end() :].replace("|", " ").split())
    about = "".join(
        sentences(re.sub(r"(?i)^(?:\W|(?:which|that|instead|please)\b)+", "", about))[:1]
    )
    return Naming((name[1] or name[2]).strip(), PARTS[typed[1].lower()] if typed else "", about)


def read_prize(heist: Heist, names: Names, text: str) -> Order | None:
    """It can be named afresh, so a missing type is filled in and not asked about."""
    # Each sentence is tried as the start, since the story before it may have gains of its own.
    lines = [sentences(line) for line in text.split("\n")]
    starts = (" ".join(line[at : at + 2]) for line in lines for at in range(len(line)))
    namings = [*filter(None, map(named_in, starts))]
    same = [each for each in namings if each.name == namings[0].name]
    naming = same[-1] if same else None
    if not naming:
        return None
    cues = values(mentions(heist, names, f"{naming.name} {naming.about}"), "verb", "part")
    type = naming.type or [*cues, (heist.fresh_prize or default_prize(heist)).type][0]
    args = {"type": type, "name": naming.name, "description": naming.about}
    return Order("new_action", REFEREE, args)
