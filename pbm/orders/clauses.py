"""Whether an order's words make a clause of their own, and how firmly they are put."""

import re
from enum import IntEnum, auto

from pbm.orders import english, second_thoughts
from pbm.orders.context import Context
from pbm.orders.english import EMOJI, FINITE, HONOUR, SUBJECT, regex
from pbm.orders.found import Args
from pbm.orders.grammar import Rule
from pbm.orders.matching import Fit, is_marked, keyword
from pbm.orders.patterns import Slot, key
from pbm.orders.sentences import Sentence


class Force(IntEnum):
    BARE = auto()  # "vote Bob", which may be urging others to
    CLIPPED = auto()  # "voting Bob", which may be the subject of a remark
    CAPITALS = auto()  # "VOTE Bob"
    STATED = auto()  # "I vote for Bob", "Bob gets my vote"
    SET_OFF = auto()  # "Vote: Bob", or in bold, a tag or a chat command


class Ending(IntEnum):
    NONE = auto()  # nothing follows but politeness
    PADDED = auto()  # "today", "lol", "and not Ann"
    REASON = auto()
    ASIDE = auto()  # any other clause


_COLON = regex(r"[:=]")
_CONTRAST = regex(
    r",?\s\(?(?:(?:and\s)?not|instead of|rather than|over)\s(?P<name>[^,.!?)]{1,60})\)?"
)
_REASON = regex(
    r"[\s,(–—-]{1,9}(?:because|since|'?cause|cuz|coz|cos|bc|b/c|due to|based on|given|"
    r"with (?:a heavy|regret|apolog|love|pleasure|no regret)\w*|"
    r"(?:over|after) (?:that|this|the|his|her) \w+|"
    r"on (?:the )?(?:grounds|basis|strength|gut|vibes|principle|a hunch)|"
    r"as (?:he|she|they|i|promised)|"
    r"(?:purely |mostly |mainly |just )?for (?:\w+ ){0,2}?(?:\w+ing|reasons?|pressure)|"
    r"for (?:that|this|his|her|their|what|all|the (?:same|way|above|slip|lies?|\w+ing))|"
    r"to (?:get|put|see|break|add|apply|keep|force|avoid|save my|start|make (?:it|him|her)))\b"
    r"|\s?[,;:–—-]\s{0,9}s?he(?:'s| is| was| has| hasn't| seems| looks| keeps| lied)\b"
)
# A mark, an emoji, a new subject, or a word that joins on another phrase.
_BREAK = regex(
    rf" {{0,40}}(?:[,;:(\[…–—|{EMOJI}]|//|\.\.|-+>?\s|\n(?-i:[^a-z]))"
    rf"|\s+(?:(?!you\b|we\b|this\b|that\b|it\b)(?:{SUBJECT})|sorry|but|so|though|although|"
    r"even (?:if|though)|who|whose|which|despite|like i|before (?:the|i|it|my|he|she|any\w+)|"
    r"with(?:out)?(?! (?:you|him|her|them|my)\b)|on account of|as (?:no\w+|it|there|my|his|her)|"
    r"and(?! (?:you|u|we|s?he|they|him|her|the|his|their|every\w+|people|\w+ly|also|"
    r"then|maybe|or)\b))\b"
)
_MANNER = regex(r"\s+(?:with|(?:and|but|so)\b(?! (?:i|im|that|going)\b))")
_AND = regex(r",?\s+(?:and|with)\s+@?(?P<word>[\w']+)")
_OWN_CLAUSE = regex(
    r"\s?[,;]\s?(?:i|im|s?hes?|his|her|sorry|reasons?|final|obvious\w*|no \w+|"
    rf"(?:that|this|the) (?:\w+ ){{0,3}}(?:was|is))\b|\s?(?:[(–—{EMOJI}]|\s-)"
)
# Words that make the next clause part of their own, and so no statement by itself.
_EMBEDDING = regex(
    rf"\b(?:{english.CONDITION}|(?<!the )(?<!that )(?:{english.REPORT})|{english.UNSURE}|"
    rf"{english.OTHER_TIME}|{english.DENIAL}|"
    r"wh(?:o|y|at|ere|ether|ich|ile)|how|because(?! of)|since|like|think\w*|guess|"
    r"know\w*|bet|hope|reckons?|assum\w+|doubt|sure|mean\w*|time|day|case|chance|reason)\b"
    rf"|\b(?:{FINITE}|do|am|shall|as|before|after|than|or|to|of|on|for|with|by|about|from)\s+\Z"
)
_SUBJECT = regex(rf"\b(?:(?!that\b|this\b)(?:{SUBJECT})|u|people|\w+(?:one|body)|{FINITE})\b")
# A phrase that gives grounds, with its comma left out. Others may give a time: "On Friday".
_GROUNDS = regex(
    rf"\W*(?:(?:{english.INTERJECTION}|nah+|no)\W+)*(?:\Z|(?:in (?:light|view) of|on the \w+ of|"
    r"(?:on|by|with|after) (?:all )?(?:that|this|his|her|\w+'s|\w+(?:ion|ing|ce|ies))|by \w+ of|"
    r"for|against|despite|given|having|thanks to|because of|based on)\b)"
)
_ADDRESSED = regex(r"\b(?:you|u|your|y'?all|we|they|people|everyone|hear\w*|see|saw|get it|told)\b")
_THEREFORE = regex(r"\bso,?\s+\Z")
# A clause about the writer, who may leave out the "I": "Slept on it", "Locking it in".
_OF_ONESELF = regex(
    rf"(?:^|[,;]|\bso\b)\W*(?:(?:{english.INTERJECTION}|not)\W+){{0,4}}(?:(?:i|im|ive)\b|"
    r"(?:(?:re-?)?read|caught|slept|thought|back|done|made|had|\w+ed|\w+ing) "
    r"(?:it|in|up|on|the|(?:with )?my|from|all|every\w+|about|enough)\b)"
)
_OF_A_THIRD = regex(r"\b(?:s?he|hes|shes)\b")
_HONOUR = regex(rf"\s+(?:for|to|as)\s(?:\w+\s){{0,2}}(?:{HONOUR}|best|worst|lead|win)\b")
_CARRYING_ON = re.compile(rf"\s*(?:{FINITE}|if|when|once|or|from|in|post)\b")
_OF_OTHERS = regex(r"[:(]|,? (?:and )?then\b")
_YOUR_DEED = regex(r"^[^,;–—-]*\b(?:you|your|yourself)\b")
_VERB = regex(rf"\b(?:{FINITE})\b")
_OWN_SUBJECT = regex(
    rf"(?:\b(?:{SUBJECT}|who|which|\w*thing|\w*body|\w*one)(?: just| still| really)?"
    r"|(?:[,;–—-]|\b(?:because|since|and|but)) "
    r"(?:his|her|their|the|that|my|(?!s?he'|it')\w+'s)(?: \w+){1,3})\s+\Z"
)
_COMMITTING = regex(
    r"\b(?:i(?:'ll| will| shall| must| have to| gotta| am| hereby| say)?|i'?m|ill|time to|"
    r"(?:i'?m |i am )?(?:going to|gonna)(?: have to)?)(?: (?:go|ahead|and|with|just|now))*\s+\Z"
)
_OBJECT_DUE = regex(
    r"(?:\b(?:the|an?|that|this|his|her|their|your|my)(?: \w+)?|'s|\d|ed|ing|"
    r"\b(?:went|did|put|with|on|in|at|from|by|about|like|is|was|then|all|every\w+|please))\s+\Z"
)


def force_of(fit: Fit, sentence: Sentence, at: int) -> Force:
    text = sentence.text
    word = keyword(text, at)
    names_at = fit.spans[0][1] if fit.spans else fit.end
    highlighted = sentence.highlight[at] and sentence.highlight[fit.end - 1]
    if highlighted or _COLON.search(text, at, names_at + 1):
        return Force.SET_OFF
    own_words = text[at:names_at] + " " + text[fit.spans[-1][2] if fit.spans else at : fit.end]
    if any(key(each) in (*english.FIRST_PERSON, "me") for each in own_words.split()):
        return Force.STATED
    return Force.CAPITALS if word and is_marked(text, at) else Force.BARE


def stands_free(lead: str) -> bool:
    """Whether a clause with its own subject is a statement, and no part of the words before it."""
    if opens_clause(lead, len(lead)):
        return True
    near = english.CLAUSE_BREAK.split(lead)[-1]
    return bool(_GROUNDS.match(near)) and not (_EMBEDDING.search(near) or _SUBJECT.search(near))


def has_no_other_subject(lead: str, args: Args, context: Context) -> bool:
    """Whether a clause that leaves its subject out can only be about the sender.

    "Ann came back, voting Bob" is about Ann. "Bob lied, voting Bob" can't be about Bob.
    """
    if not opens_clause(lead, len(lead)):
        return False
    if english.CLAUSE_OPENING.match(lead) or _THEREFORE.search(lead):
        return True
    if english.LEAD_IN.fullmatch(lead):
        return True
    if _ADDRESSED.search(lead):
        return False
    if about := context.index.mentioned(lead):
        return about == list(args.values())
    if _OF_A_THIRD.search(lead):
        return EMOJI in lead[len(lead.rstrip()) :]
    return bool(_OF_ONESELF.search(lead))


def opens_clause(text: str, at: int) -> bool:
    return bool(english.CLAUSE_OPENING.search(text, max(0, at - 80), at))


def breaks_in(sentence: Sentence, at: int, end: int, context: Context) -> bool:
    """Whether an order that is set off stands by itself, though no punctuation leads to it."""
    lead = sentence.text[max(0, at - 80) : at]
    if not (sentence.highlight[at] or sentence.text[at].isupper()) or not lead[-1:].isspace():
        return False
    if _COMMITTING.search(lead):
        return True
    last = "".join(lead.split()[-1:])
    needed = english.DANGLING.search(last) or _OBJECT_DUE.search(lead) or context.index.fits(last)
    return not needed and bool(english.ENDS.fullmatch(sentence.text, end))


def ending_of(
    rule: Rule, force: Force, args: Args, sentence: Sentence, at: int, context: Context
) -> tuple[Ending, int] | None:
    """What follows the order's own words and where it starts, unless it carries their clause on."""
    text, end = sentence.text, at
    if english.ENDS.fullmatch(text, at):
        return Ending.NONE, len(text)
    for _ in range(4):
        if filler := context.grammar.times.filler.match(text, at):
            if filler["time"] and not context.means_now(rule.form, filler["time"]):
                return None
            at = filler.end()
        elif contrast := _CONTRAST.match(text, at):
            others = context.index.fits(contrast["name"])
            if others and not any(other in args.values() for other in others):
                at = contrast.end()
    if english.CLOSE.fullmatch(text, at):
        return Ending.PADDED, len(text)
    if _HONOUR.match(text, at) or (force is Force.CLIPPED and is_subject(text[end:], context)):
        return None
    if (joined := _AND.match(text, at)) and _is_name(joined["word"], context):
        return None
    if _REASON.match(text, at) and not (force is Force.BARE and text.startswith(" to ", at)):
        return Ending.REASON, at
    if force is Force.CLIPPED and _MANNER.match(text, at):
        return None  # "Voting Bob without a reason" is as often a complaint
    following = english.WORD.search(text, end)
    unmarked = sentence.highlight[end - 1] and not (
        following and sentence.highlight[following.start()]
    )
    if force is Force.SET_OFF and following and (unmarked or english.PURPOSE.match(text, at)):
        return None if _CARRYING_ON.match(text, at) else (Ending.ASIDE, at)
    if force is not Force.STATED and text.startswith("\n", at):
        return None if _VERB.match(text, at + 1) else (Ending.ASIDE, at)
    opening = _OWN_CLAUSE if force is Force.BARE else _BREAK
    return next(((Ending.ASIDE, each) for each in (at, end) if opening.match(text, each)), None)


def offers_choice(aside: str, args: Args, context: Context) -> bool:
    """Whether little follows an order but another name, as in "Bob (Ann)"."""
    rest, index = aside[:200], context.index
    others = any(key not in args.values() for key in index.mentioned(rest))
    return others and second_thoughts.is_mere_choice(index.without_names(rest))


def _is_name(word: str, context: Context) -> bool:
    if english.SMALL_WORD.match(word) or english.NEW_CLAUSE.match(word):
        return False
    return word.istitle() or bool(context.index.near(Slot("", ("seat",), many=False), word))


def is_subject(rest: str, context: Context) -> bool:
    """Whether "Voting for Bob" is what the rest is about: "... is lazy", or a tally's ": Ann"."""
    rest = rest[:400].lstrip()
    if (_OF_OTHERS.match(rest) and context.index.mentioned(rest)) or _YOUR_DEED.search(rest):
        return True
    for verb in _VERB.finditer(rest):
        before = rest[: verb.start()]
        last = "".join(before.split()[-1:])
        if not (_OWN_SUBJECT.search(before) or (last.isalnum() and context.index.fits(last))):
            return True
    return False
