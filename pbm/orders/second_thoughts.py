"""The English in which a writer takes back or corrects what they have just written."""

import re

from pbm.orders import english
from pbm.orders.english import DENIAL, regex

_UNDOING_VERB = (
    "scratch|scrap|strike|cancel|ignore|forget|delete|change|switch|undo|disregard|hold|"
    "withdraw|retract|rescind|revoke|void"
)
# "Ignore that" points back at the order. "Ignore that noise" does not.
_WHAT_WAS_WRITTEN = (
    r"(?:that|this|it)(?=\W*$|\s*[,;:–—-]| (?:to|for|if|please|vote|line|last|one|i|im)\b)|"
    "my (?:vote|order|last)|the (?:above|vote|order)|what i|i said"
)
_UNDOING = (
    rf"(?:{_UNDOING_VERB}) (?:{_WHAT_WAS_WRITTEN})|(?:disregard|ignore)\W*$|take (?:that|it) back|"
    r"sent (?:\w+ )?(?:too (?:early|soon)|by (?:mistake|accident))|"
    r"hold off(?=\W*$|,| on (?:that|this|it|count))|leave me off|i retract|i withdraw|"
    r"(?:do|does|should)(?:n'?t| not) (?:actually |really )?count|only (?:applies|counts?|stands)"
)
_JOKING = (
    r"kidding|joking|j/?k|(?:a|bad) joke|sike|psych|not serious|not really(?=\W{0,3}$)|"
    "(?:not|isn'?t) (?:my|a|an) (?:real|actual|final|official|vote|order)|not final"
)
_RETHINKING = (
    r"no+\W{1,3}(?:wait|sorry)|wait\W{1,3}no|never ?mind(?! (?:the|his|her|what|that \w))|nvm|"
    "second thoughts?|changed (?:my )?mind(?! (?:on|about))|change of (?:mind|heart)|"
    "let me (?:re)?think|(?:haven't|not) decided|correction|typo|wrong name|auto-?correct"
)
_RETRACTION = regex(
    rf"\b(?:{_UNDOING}|{_JOKING}|{_RETHINKING})\b|(?<!\S)/s\b|^\W{{0,9}}unless\b(?! i'?(?:m|ve)\b)"
)
# In a retraction's clause, these make it somebody else's, a denial or a thing for the future.
_DISOWNING = regex(
    rf"\b(?:{DENIAL}|nothing|no(?! wait)|he|she|they|his|her|their|hes|shes|you|your|youre|who|"
    r"(?:i|we)'ll|will|can|could|might|may|happy to|willing to|called|said|says|claim\w*)\b"
)
_IF = regex(rf"\b(?:{english.CONDITION})\b")
_OF_AN_ORDER = regex(r"\b(?:vote|order|count|above|scratch|disregard|take (?:it|that) back)\b")
_QUOTED = re.compile(r'"[^"]{1,300}"')

_STOPPING = "no|nope|nah|wait|oops|whoops|actually|hang on|hold on"
_HESITATION = regex(rf"(?:\W*\b(?:{_STOPPING}|hmm+|erm?|um+)){{0,4}}\W*\b(?:{_STOPPING})\W*")
_BALKING = regex(
    r"\W{0,9}(?:(?:hmm+|ugh|ok|oh|actually)\W+){0,3}"
    r"(?:nah|oops|whoops|(?:wait|hang on|hold on)(?! \w))\b"
    r"|\W{0,9}actually,? (?:no|don'?t|not yet|let'?s not|i(?:'ll| will) (?:wait|hold))\b"
    # A denial with its verb left out denies what was just said: "No it isn't", "But I can't".
    r"|\W{0,9}(?:(?:no|but|well|ok|actually|except)\W+){1,3}(?:i|it|that|s?he)"
    r"(?:(?:'\w+|m|s| \w+) not| \w+n'?t)(?: really| yet)?\s*(?:$|[.,;!–—-])"
)
_CORRECTING = regex(
    r"^\W{0,9}(?:no(?! (?:one|hard|offen|more|idea|way))|nope|nah|wait(?! (?:until|till|for))|"
    r"oops|whoops|hmm+|erm?|um+|argh|edit|hang on|hold on)\b"
    r"|\b(?:instead(?! of)|rather(?! than)|i meant?|make (?:that|it)|should (?:be|say|read))\b"
    r"|\bactually\b(?:\W+\w+){0,3}\W*$"
    r"|\bactually\b.*\b(?:worse|(?:is|be) (?:a |the )?better|go with|switch\w*)\b"
)
_MERE_CHOICE = regex(
    r"(?:\W|\b(?:or|and|also|maybe|perhaps|then|no|not|too|plus|else|on balance|rather|it's|"
    r"possibly|probably|i|think|guess|aka|to|both|actually|better|second|choice|backup)\b)*"
    r"|\W*if\b.*\b(?:then|else|otherwise)\W*"
)


def retracts(words: str) -> bool:
    """Whether the writer here takes back what they wrote before."""
    words = _QUOTED.sub(" ", words)
    for phrase in _RETRACTION.finditer(words):
        before = words[max(0, phrase.start() - 80) : phrase.start()]
        clause = english.CLAUSE_BREAK.split(before)[-1]
        # "If he explains don't count that" has lost its comma.
        if not _DISOWNING.search(clause) or (_IF.search(clause) and "count" in phrase[0]):
            return True
    return False


def is_pointed(retraction: str) -> bool:
    """Whether it can only be of an order, however far above that stands."""
    return len(retraction.split(maxsplit=8)) < 9 or bool(_OF_AN_ORDER.search(retraction))


def hesitates(sentence: str) -> bool:
    """Whether it is only "No wait" or the like."""
    return bool(_HESITATION.fullmatch(sentence))


def balks(sentence: str) -> bool:
    """Whether it opens by drawing back from the sentence before."""
    return bool(_BALKING.match(sentence))


def corrects(sentence: str) -> bool:
    """Whether another name in it would be meant in place of the first."""
    return bool(_CORRECTING.search(sentence))


def is_mere_choice(nameless: str) -> bool:
    """Whether a sentence, seen without its names, only offered them: "Or maybe ..."."""
    return bool(_MERE_CHOICE.fullmatch(nameless))
