"""A critter described in its player's own words."""

import re
from collections.abc import Collection

from pbm.api import Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.clauses import unwrapped
from pbm.rules.norman.critters import check_part, without_courtesies
from pbm.rules.norman.forms import FORMS
from pbm.rules.norman.mentions import DENIAL, HEDGE, sentences
from pbm.rules.norman.state import SHEET

_ARGUMENTS = {form.name: re.findall(r"{(\w+)", form.patterns[0])[:1] for form in FORMS}
_ANIMAL = re.compile(
    r"(?i)(?:badger|bat|bear|beaver"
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
    r"|(?:i want|i['’]d like|i['’]?m going) to) be|make me|my critter is) an?|^species(?: is)?:?)"
    r" (?!(?:bit|little|tad|lot|big fan|fan)\b)([\w-]+(?: [\w-]+){0,2}?)"
    r"(?= ?(?:[,.!?(]|$)| (?:instead|then|obviously|called|named|who|with|from|and|but|not)\b)"
)
_STATED = re.compile(
    rf"(?i)\b(?:my ({'|'.join(SHEET)}) (?:is|are|will be):?(?: that(?= (?:i|s?he|they|we|my)\b))?"
    r"|i(?:['’]?m| am) good at) (?!not\b)(?=(.+))"
)
# "Digging, biting and sulking are my skills" is read as if it were the other way round.
_BACKWARDS = re.compile(
    r"(?i)^(?!(?:th(?:at|is|ese|ose|ey)|it|wh\w+|here|so)\b)(?:the )?(.+) are my (skills|items)"
    r"[.!]*$"
)
_OPENER = re.compile(
    r"(?i)^(?:(?:ha(?:ha)+|lol|oo*h|ok|okay|sorry|yes|yay|hi)\W+"
    r"|(?:no|nope|nah|(?:i['’]?m |count me )?in)(?:[,:] | (?=(?:i|im|my)\b)))+"
)
# What leads up to each part, in a description. A backstory starts with its cue.
_CUES = re.compile(
    r"(?i)(?:^|(?:[,;:]| [-–—]) (?:and |but )?| (?:and|but) |(?= who\b))"
    r"(?: ?(?:who|she|he|they|it|i)(?:['’]?(?:s|m|re|ve))? )?(?:(?:is|am|are|always|also) )*"
    r"(?:(?P<backstory>(?=(?:was |got )?(?:grew up|born|raised|brought up|escaped|used to"
    r"|ran away|(?:thrown|kicked) out|comes? from)\b))"
    r"|(?P<ambition>(?:dreams?|dreaming) (?:of|about) |(?:wants|hopes|longs|wishes) (?=to |an? )"
    r"|(?:my|her|his|their) (?:ambition|dream) is |ambition:? )"
    r"|(?P<items>(?:carr(?:y|ies|ying)|armed with|never without|owns|items:?) )"
    r"|(?P<skills>(?:(?:very|really) )?(?:good|great|brilliant|skilled|expert|best) (?:at|in) "
    r"|(?:(?:my|her|his|their) )?skills(?: are|:)? ))"
)
_BARE_ANIMAL = re.compile(
    rf"(?i)(an? |\w+ the )?({_ANIMAL.pattern.removeprefix('(?i)')})"
    r"(?:[,.!]|$| (?:called|named|who|not)\b)"
)
_CORRECTION = re.compile(r"(?i)\W*(?:no|nope|nah)\W+(?:i (?:said|meant) )?an? ([\w -]{1,30})\W*")


def read_entry(
    seat: Seat, text: str, given: Collection[str], entered: Collection[str]
) -> Verdict | None:
    """At sign-up, any change to a sheet is told what is left to the lots."""
    verdict = read_sheet(seat, text, given)
    give = verdict.data.get("give", []) if verdict else []
    if not give and (verdict or not set(given) & set(SHEET)):
        return verdict
    known = {*given, *entered, *(order.form for order in give)}
    rest = [part for part in SHEET if part not in known]
    return accept("left_to_draw" if rest else "", give=give, rest=rest)


def read_sheet(
    seat: Seat,
    text: str,
    given: Collection[str],
    playing: bool = False,
    offered: Order | None = None,
) -> Verdict | None:
    """A sheet can be changed again, so what is asked for in so many words is simply done. Once
    they are `playing`, "my ambition is ..." may be banter."""
    said = [_plain(each) for each in sentences("\n".join(unwrapped(text)))]
    parts, sure = _stated(seat, said, playing)
    if offered and offered.form == "species" and (other := _CORRECTION.fullmatch(text)):
        parts, sure = {"species": other[1]}, True
    described = _described(seat, said)
    if not playing and "species" not in parts and (bare := _bare_animal(said, bool(described))):
        parts["species"], sure = bare, sure and bool(described)
    # One cue alone, as in "I used to play this", need not be about a critter.
    if "species" in {*parts, *given} or (len(described | parts) > 1 and not playing):
        parts = described | parts
    parts = {part: parts[part] for part in SHEET if part in parts and part not in given}
    orders = [Order(part, seat, {_ARGUMENTS[part][0]: value}) for part, value in parts.items()]
    if not orders:
        return None
    if not sure:
        return refuse("is_it_you", offer=orders[0], whole=orders)
    rest = [part.upper() for part in SHEET if part not in {*parts, *given}]
    return accept("rest_of_sheet" if rest and not playing else "", give=orders, rest=rest)


def _plain(sentence: str) -> str:
    return _BACKWARDS.sub(r"my \2 are \1", without_courtesies(_OPENER.sub("", sentence)))


def _bare_animal(said: list[str], described: bool) -> str:
    """One that opens a sentence, before any other part. "Robin" alone may be a signature."""
    for sentence in said:
        if (bare := _BARE_ANIMAL.match(sentence)) and (bare[1] or described or bare[2].islower()):
            return bare[2]
        if _CUES.search(sentence):
            break
    return ""


def _stated(seat: Seat, said: list[str], playing: bool) -> tuple[dict[str, str], bool]:
    """The parts that are called by their names, and the species; and whether all are sure."""
    parts, sure = {}, True
    for sentence in said:
        found = [_CHANGE.search(sentence) or _BEING.search(sentence), *_STATED.finditer(sentence)]
        starts = [each for each in found if each]
        for start in starts:
            before = re.sub(r"(?i)\b(?:can|could|would) you\b", "", sentence[: start.start()])
            if DENIAL.search(before) or HEDGE.search(before):
                continue
            if start.re is _BEING:
                parts["species"] = start[1]
                sure &= _is_an_animal(start[1]) and " or " not in sentence
            elif start.re is _STATED:
                part = (start[1] or "skills").lower()
                value = _value(part, sentence, start.start(2))
                if "?" not in sentence and _fits(seat, part, value):
                    parts[part] = value
                    sure &= not playing
            elif start[1] or len(said) == 1:
                part = (start[1] or start[3]).lower()
                parts[part] = _value(part, sentence, start.start(2 if start[1] else 4))
    return parts, sure


def _is_an_animal(name: str) -> bool:
    """ "a grumpy old badger" is, and "a night owl" need not be."""
    *kind, animal = name.lower().split()
    return bool(_ANIMAL.fullmatch(animal)) and not {"night", "early", "lone", "silly"} & {*kind}


def _described(seat: Seat, said: list[str]) -> dict[str, str]:
    """The parts that only a cue leads up to."""
    parts: dict[str, str] = {}
    for sentence in said:
        for cue in () if "?" in sentence else _CUES.finditer(sentence):
            assert cue.lastgroup
            part, value = cue.lastgroup, _value(cue.lastgroup, sentence, cue.end())
            if _fits(seat, part, value):
                parts.setdefault(part, value)
    return parts


def _fits(seat: Seat, part: str, value: str) -> bool:
    return check_part(Order(part, seat, {part: value})).ok


def _value(part: str, sentence: str, start: int) -> str:
    """A part runs until another begins, or to the end of the sentence."""
    cues = [cue for cue in _CUES.finditer(sentence, start) if cue.lastgroup != part]
    cues += filter(None, (each.search(sentence, start) for each in (_STATED, _CHANGE)))
    cues += [cue for cue in _BEING.finditer(sentence, start) if _is_an_animal(cue[1])]
    end = min((cue.start() for cue in cues if cue.start() > start), default=None)
    value = re.sub(r"(?i)(?:[,;.!? ]| (?:and|instead)\b)+$", "", sentence[start:end])
    value = without_courtesies(value)
    return re.sub(r"(?i)^an? ", "", value) if part == "species" else value
