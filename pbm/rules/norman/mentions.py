"""Finding the known things in ordinary words: critters, Actions, skills, body parts and deeds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pbm.api import Names, Seat
from pbm.rules.norman.state import ARM, HEAD, LEGS, STARTING, TRENCHCOAT, Heist

Kind = Literal["critter", "everybody", "action", "skill", "part", "verb"]

LONGEST_TEXT = 5000
HEDGE = re.compile(
    r"(?i)\?|\b(?:maybe|perhaps|probably|if|unless|whether|or|could|might|should|would|suppose"
    r"|thinking|wonder\w*|how about|what about|not sure|draft|thoughts|objections?)\b"
)
DENIAL = re.compile(r"(?i)\b(?:not|never|no|cannot|(?:do|did|does|ca|wo|is|was)nt)\b|n['’]t\b")
# "I" and a verb, unless that only tells of the writer's mind.
OWN_DEED = re.compile(
    r"(?i)(?:^\W*|[,:;–—-] |\b(?:then|and|so|now|ok|okay) )"
    r"i(?P<later>['’]?ll| will|['’]?m (?:gonna|going to))? (?:\w+ly )?"
    r"(?!(?:am|was|have|had|do|did|will|can|think|thought|hope|guess|love|like|hate|know|knew|see"
    r"|feel|agree|mean|want|need|bet|blame|said|told|just|be|got|really|reckon|forgot|promise|owe"
    r"|wish|swear|suppose|still|never|vote|plan|send|write|reply|dont|cant|wont|\w+ed)\b)\w+ \w+"
)
FIRST_PERSON = r"\b(?:i|im|ill|ive|me|my)\b"
MEDDLING = re.compile(r"(?i)\b(mischief|stunt)\b(?: time\b)?")
PASSING = re.compile(
    r"(?i)\b(?:(?:nothing|no (?:mischief|ideas?)) (?:from|for) me|i(?:['’]?ll)? (?:pass|sit this)"
    r"|(?:carry|roll|crack) on|just roll|roll (?:the dice|away|it)|skip me|keep the goal|same goal"
    r"|(?:sav(?:e|ing)|keep(?:ing)?) (?:my|the) (?:free )?mischief|i['’]?m good)\b"
    r"|(?:^|, |^(?:oh|ok|okay|eh|meh|nah|just) )pass(?: then| for me| please| thanks)?\W*$"
)
PARTS = {
    **dict.fromkeys(("head", "voice", "mouth", "face"), HEAD),
    **dict.fromkeys(("arm", "arms", "hand", "hands", "paw", "paws"), ARM),
    **dict.fromkeys(("leg", "legs", "feet", "foot"), LEGS),
    **dict.fromkeys(("coat", "trenchcoat"), TRENCHCOAT),
}

_NO = re.compile(r"(?i)\W*(?:(?:oh|ha(?:ha)+|lol|um+|sorry)\W+)?(?:no+|nope|nah|wrong|not)\b")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_SENTENCE = re.compile(r"(?:[^.!?\n]|[.!?](?=[^\s.!?]))+[.!?]*")
_DEEDS = {
    HEAD: "talk say speak ask chat tell greet bluff convince persuade charm flirt order explain "
    "lie shout sing whisper smile nod distract compliment apologise apologize claim introduce "
    "haggle negotiate blag sweettalk schmooze insist demand joke laugh cough",
    ARM: "wave grab pick pay push pull open lift take carry snatch swipe steal nick pinch pocket "
    "press knock unlock reach hold throw shake turn point sign put drop ring slip flash yank grip "
    "fiddle jiggle nab scoop snag show give tip stuff cut type twist toss tap hand hit punch",
    LEGS: "walk run climb stroll sneak jump march creep tiptoe stride kick dash saunter waddle "
    "shuffle sprint flee hop wander dance approach enter leap amble bolt scarper strut step",
    TRENCHCOAT: "wait hide lurk freeze loiter blend",
}
_STILLNESS = re.compile(
    r"(?:(?:stand|stay|keep|hold|sit|lie|remain|be)(?:s|t?ing)? "
    r"(?:(?:\w+ly|very|dead|stock|quite|super|so|as|extra|real|nice|and) )*"
    r"(?:still|motionless|frozen|quiet)|stays? put|holds? (?:our|their|his) breaths?|nobody moves?"
    r"|do(?:es)? nothing|plays? dead|l(?:ie|ay)s? low)\b"
)
_PAST = {"got": "get", "stole": "steal", "found": "find", "took": "tak", "made": "mak"}
_EVERYBODY = ("we", "rest", "everybody", "everyone", "all", "norman")
_DETERMINERS = ("the", "a", "an", "his", "her", "their", "our", "my", "left", "right", "other")
# After these a body part is somebody's job, as in "Ada is on the legs".
_JOBS = (
    "", "on", "as", "is", "are", "am", "be", "do", "does", "doing", "work", "works", "use", "uses",
    "using", "take", "takes", "in", "for", "then", "and", "control", "controls", "operates",
)  # fmt: skip
_WAYS = ("to", "for", "towards", "over", "in", "into", "inside", "out", "up", "down", "off", "back")
_BYSTANDER = ("to", "at", "from", "past", "behind", "thanks", "sorry")


@dataclass(frozen=True)
class Mention:
    kind: Kind
    value: str  # a seat, the name of an Action or a skill, or a type of Action
    start: int
    end: int


def sentences(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE.findall(text[:LONGEST_TEXT]) if words(each)]


def words(text: str) -> list[str]:
    return [word.casefold().replace("’", "'") for word in _WORD.findall(text)]


def unhedged(text: str) -> list[str]:
    return [each for each in sentences(text) if not HEDGE.search(each)]


def declines(text: str) -> bool:
    """Whether it is a short no."""
    return len(words(text)) < 9 and "?" not in text and bool(_NO.match(text))


@lru_cache(maxsize=1024)
def stem(word: str) -> str:
    """The same for "dig", "digs" and "Digging"."""
    word = re.sub("ies$", "y", re.sub(r"^(\w)(?:ie[sd]|ying)$", r"\1ie", word))
    root = re.sub(r"(?<=\w{2})(?:ing|ed|es|(?<!s)s|e)$", "", word)
    return re.sub(r"(\w)\1$", r"\1", _PAST.get(word, root))


def _forms(verb: str) -> tuple[str, ...]:
    """Those of the present. Some are no words, which does no harm."""
    endings = (f"{verb}s", f"{verb}es", f"{verb[:-1]}ies")
    return verb, *endings, f"{verb.removesuffix('e')}ing", f"{verb}{verb[-1]}ing"


_VERBS = {
    form: type for type, verbs in _DEEDS.items() for verb in verbs.split() for form in _forms(verb)
}


def mentions(heist: Heist, names: Names, text: str, me: Seat | None = None) -> list[Mention]:
    """In the text's order. Where two overlap, the longer is meant."""
    text = text[:LONGEST_TEXT]
    places, typed = list(_WORD.finditer(text)), words(text)
    found, at = [], 0
    while at < len(typed):
        fits = [*_named(heist, names, typed, at), *_common(typed, at, me)]
        length, kind, value = max(fits, key=lambda fit: fit[0], default=(1, None, ""))
        if kind and not (kind == "critter" and at and typed[at - 1] in _BYSTANDER):
            found.append(Mention(kind, value, places[at].start(), places[at + length - 1].end()))
        at += length
    return found


def values(found: Sequence[Mention], *kinds: Kind) -> list[str]:
    return list(dict.fromkeys(each.value for each in found if each.kind in kinds))


def _named(
    heist: Heist, names: Names, typed: list[str], at: int
) -> Iterator[tuple[int, Kind, str]]:
    def starts(name: str) -> int:
        wanted = words(name)
        here = typed[at : at + len(wanted)]
        slips = len(wanted) > 1 and len(here) == len(wanted) and all(map(_alike, here, wanted))
        return len(wanted) if here == wanted or slips else 0

    used = at > 1 and typed[at - 1] == "the" and stem(typed[at - 2]) in ("do", "us", "use", "try")
    for action in heist.actions:
        if length := starts(action.name):
            yield length, "action", action.name
        elif used and action not in STARTING and words(action.name)[-1:] == [typed[at]]:
            yield 1, "action", action.name  # "does the handshake", for Firm Handshake
    if typed[at] in ("thumbs", "dialog", "dialogue"):
        yield 1, "action", STARTING[typed[at] == "thumbs"].name
    for length in (3, 2, 1) if typed[at] not in _DETERMINERS else ():
        fits = names.fits(" ".join(typed[at : at + length]).removesuffix("'ll"))
        if at + length <= len(typed) and len(fits) == 1 and fits[0] in heist.crew:
            yield length, "critter", fits[0]
    kin = [s for s in heist.crew if words(heist.critters[s]["species"])[-1:] == [typed[at]]]
    if len(kin) == 1:
        yield 1, "critter", kin[0]
    for skill in (skill for seat in heist.crew for skill in heist.critters[seat]["skills"]):
        if length := starts(skill):
            yield length, "skill", skill


def _alike(typed: str, wanted: str) -> bool:
    """But for an ending, or two letters that changed places."""
    swapped = len(wanted) > 3 and sorted(typed) == sorted(wanted) and typed[0] == wanted[0]
    return swapped or stem(typed) == stem(wanted) or typed == f"{wanted}ue"


def _common(typed: list[str], at: int, me: Seat | None) -> Iterator[tuple[int, Kind, str]]:
    word, after = typed[at], "".join(typed[at + 1 : at + 2])
    earlier = ["", *typed[max(at - 4, 0) : at]]
    before = next(each for each in reversed(earlier) if each not in _DETERMINERS)
    if me and word in ("i", "i'll", "i'm", "ill", "im", "me", "myself"):
        if after not in ("think", "guess", "reckon", "mean", "say", "hope"):
            yield 1, "critter", me
    elif word.partition("'")[0] in _EVERYBODY:
        yield 1, "everybody", ""
    elif word in ("head", "heads", "heading") and after in _WAYS:
        yield 1, "verb", LEGS
    elif word in PARTS and (before in _JOBS or not after) and (word != "coat" or not before):
        yield 1, "part", PARTS[word]
    elif word in ("natural", "casual", "innocent") and stem(before) in ("act", "look"):
        yield 1, "verb", TRENCHCOAT
    elif still := _STILLNESS.match(" ".join(typed[at : at + 5])):
        yield len(still[0].split()), "verb", TRENCHCOAT
    elif word in _VERBS:
        noun = earlier[-1] in _DETERMINERS and not word.endswith("ing")
        if not noun:
            yield 1, "verb", _VERBS[word]
