"""The net beneath `statements`: a form's verb that is the sender's own, and is aimed at somebody.

Whatever else such a clause holds, its writer may believe that it counts, and so is asked.
"""

from itertools import islice

from pbm.orders import english, mood
from pbm.orders.clauses import is_subject
from pbm.orders.context import Context
from pbm.orders.english import DENIAL, FINITE, PLACING, regex
from pbm.orders.grammar import Verb

_MOST = 8  # verbs tried in one piece of a sentence

_SENDER = regex(r"\b(?:i|im|ill|ive|imma|am|(?:let|remind|put|count|mark|is|'s) me|lemme)\b")
# The openings with which a writer leaves out "I am" or "I will".
_IMPLIED = regex(
    rf"\W*(?:(?:{english.INTERJECTION}|{english.ADVERB}|guess)\W+)*(?:will|gonna|finna|gotta|"
    r"prob\w*|might as well|(?:going|about|ready|happy|planning|time|have|got|decided) to)\b"
)
# Between the sender and the verb, these give the act to somebody else or make it unreal.
_NOT_DONE = regex(
    rf"\b(?:{DENIAL}|no|you|u|your|he|she|they|we|us|people|\w+(?:one|body)|who|why|how|what|if|"
    r"was|were|had|did|(?:would|d)(?! like)|could|might|may|should|wish|keep|rather|"
    r"regret\w*|stand|like(?! to)|love|hate|get|see|mean|know|explain\w*|defend\w*|"
    r"(?<!'m )(?<!am )(?<!'ve )(?<!have )\w\w+[^e]ed|"
    r"the|that|his|her|their|by|of|about(?! \d| to))\b"
)
_DETERMINER = regex(r"\b(?:(?P<my>my)|an?|one|another)(?: [\w']+){0,2} \Z")
_GIVEN = regex(
    rf"(?:^\W*|\b(?:{PLACING}|consider|gets?|getting|got|has|have|earn\w*|wins?|is|as|for|"
    r"(?:that|this|here|there)'?s|\w+ing)(?: \w+)? )\Z"
)
_HANDED_OVER = regex(rf"\b(?:(?:this|here)(?: is| as|'?s)?|that'?s(?= \Z)|(?:{PLACING}) me) \Z")
_ONE_MORE = regex(r"\W*(?:one|another)\b")
_FROM_ME = regex(r"\bfrom me\b")
_LINK = regex(
    r"(?:'s)?(?:,[^,]{1,30},(?= \w+ ))?(?: (?:for|on|to|onto|at|against|out|off|in|down|over|is|"
    r"both|either|"
    r"be|will|must|go|going|now|still|today|this \w+|we|\w+ly|(?!was|as )\w+s(?= )|"
    r"(?<=to )\w+|(?<=we )\w+)){0,6}[^\w,]{1,4}"
)
_VERB_NEXT = regex(rf"\s*(?:{FINITE}|\w+s)\b")
_SOMEBODY = regex(r"(?:him|her|you|u|them|the same|anyone but|no ?one|nobody)\b")
_FRONTED = regex(r"\b(?:you|him|her|who|the one) i")
_NOUN_PHRASE = regex(r" (?:on|for|against|of)\b")
_JUST_DONE = regex(r"\W*i(?:'ve| have| just)(?: now| just)? \Z")


def intended(verb: Verb, text: str, context: Context) -> list[str] | None:
    """The keys that the sender aims this verb at, which may be none, or None if it is talk."""
    places = None
    for word in islice(verb.regex.finditer(text), _MOST):
        places = places or list(context.index.places(text, "seat"))
        start, end = word.span()
        lead = english.CLAUSE_BREAK.split(text[:start])[-1]
        named = [each for each in places if not text.startswith("'s", each[1] - 2)]
        after = (each for each in named if _LINK.fullmatch(text, end, each[0]))
        pronouns = _SOMEBODY.finditer(text, end, end + 40)
        pronoun = next(
            (each for each in pronouns if _LINK.fullmatch(text, end, each.start())), None
        )
        target = next(after, None) or (pronoun and (pronoun.start(), pronoun.end(), []))
        rest = text[target[1] if target else end :]
        if not _is_senders(verb, word[0].lower(), lead, text[end:], rest, context):
            continue
        # With no object after it, the verb must end its clause: "Bob is who I'm voting for".
        earlier = [key for first, _, keys in named if first < start for key in keys]
        mine = bool(_DETERMINER.search(lead))
        if not target and not (
            _is_last(rest) and (mine or _FRONTED.search(lead) or context.index.mentioned(lead))
        ):
            continue
        opens = (
            start
            - len(lead)
            + max((each.start() for each in _SENDER.finditer(lead)), default=len(lead))
        )
        if english.NEGATION.search(lead):
            continue
        if not mood.only_muses(text, opens, target[1] if target else end):
            return target[2] if target else earlier
    return None


def _is_last(rest: str) -> bool:
    words = english.WORD.findall(english.CLAUSE_BREAK.split(rest)[0].lower())
    return (
        not words or words[0] in ("today", "now", "then", "from", "if", "only") or words == ["for"]
    )


def _is_senders(verb: Verb, word: str, lead: str, after: str, rest: str, context: Context) -> bool:
    """`after` follows the verb, and `rest` follows its object."""
    subjects = list(_SENDER.finditer(lead))
    opening = subjects[-1] if subjects else _IMPLIED.match(lead)
    between = lead[opening.end() :] if opening else lead
    noun = _DETERMINER.search(between) if word == verb.word else None
    if word == f"{verb.word}s":
        return context.index.is_sender(lead) and english.ENDS.fullmatch(rest) is not None
    if word not in (verb.word, verb.doing):
        return bool(_JUST_DONE.match(lead) and english.ENDS.fullmatch(rest))
    if _FROM_ME.match(rest.lstrip(" ,")):
        return not english.NEGATION.search(lead)
    if noun and not between.endswith(" to "):
        giver = between[: noun.start()]
        if _NOUN_PHRASE.match(after) and _VERB_NEXT.match(rest):
            return False  # "My vote on Bob was a mistake"
        if noun["my"]:
            unreal = opening and _NOT_DONE.search(giver)
            bare = not giver.strip() and _NOUN_PHRASE.match(after) and rest.strip(" .!")
            if after.strip(" .!") and rest != after and not _NOUN_PHRASE.match(after):
                return True  # it is the subject: "My vote belongs to Bob"
            return bool(_GIVEN.search(giver)) and not (unreal or bare)
        if opening:
            return not _NOT_DONE.search(giver)
        alone = bool(english.ENDS.fullmatch(rest)) and rest != after
        return alone and bool(_HANDED_OVER.search(giver) or _ONE_MORE.match(lead))
    if opening:
        return not (_NOT_DONE.search(between) or context.index.mentioned(between))
    free = english.CLAUSE_OPENING.match(lead) and "?" not in rest
    return bool(word == verb.doing and free and not is_subject(rest, context))
