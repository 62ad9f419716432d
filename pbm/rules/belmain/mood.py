"""Whether words command a thing, or only ask about it, forbid it or take it back."""

import re

from pbm.rules.belmain.words import LEAD_IN, VERBS, Deed, regex, verb_of, verbs_in, without

QUESTION = regex(
    r"[?？❓❔🤔]|^(?:should|shall|can|could|may|would|will|do|am|are|is) (?:i|we|it)\b(?! all)"
)
_REQUEST = regex(
    r"(?:(?:could|can|shall|may|might|would|will) (?:we|you|i)|(?:how|what) about(?: we)?|"
    r"why don'?t we|why not|(?:would it be|is it) possible(?: for us)? to|(?:could|can|would)"
    r"(?= \w+ \w)) (?:mind |maybe |perhaps )?"
)
NEGATION = regex(
    r"\b(?:not|never|no|nobody|none|neither|nor|\w+n't|(?:do|wo|ca|should|must|would)nt|cannot|"
    r"refuse|forbid|refrain|rather than|instead of|under no)\b"
)
CONDITION = regex(
    r"\b(?:if|unless|when(?:ever)?|until|should (?:they|she|he|any\w*)|in case|in the event|"
    r"provided|(?:as|so) long as|(?:once|as soon as) (?:they|she|he|any\w*|some\w+))\b"
)
# These may take back what came before, so that nothing in the mail is safe to obey.
DOUBT = regex(
    r"\b(?:or|maybe|perhaps|might|tomorrow|later|said|says|kidding|joking|jk|actually|scratch|"
    r"cancel|forget|nope|nah|oops|undo|disregard|nvm|never ?mind|psych|sike|not (?:yet|really|now)|"
    r"second thoughts?)\b|^(?:wait )?(?:no|not|don'?t|do not)(?: wait| do (?:it|that))?$"
)
FRESH_START = regex(
    r"(?:actually|oops|nah|no(?: wait)?$|on second thoughts?|change of plans?|"
    r"(?:scratch|scrap|forget|cancel) (?:that|it))(?: |$)"
)
_VIOLENCE = (
    r"(?:fight|attack|engag|combat|shoot|kill|hurt|harm|chas|hit|strik|violen|blood|fir[ei])\w*"
)
_CEASING = regex(
    rf"\b(?:(?:stop|quit|cease|end|enough|avoid|without|call off|break off|hold|cancel|abandon)"
    rf"(?: (?:the|of|this|your|our|my|all|a|any|with))* {_VIOLENCE}|spare|truce|"
    r"(?<!at )peace\w*|ceasefire|"
    r"parley|mercy|stand down|(?:sheathe?|lower|lay down|stay) "
    r"(?:\w+ )?(?:swords?|blades?|weapons|arms)|"
    r"leave (?:\w+ ){1,2}(?:alone|be)|let (?:her|him|them) (?:go|live|pass|be))\b"
)
_PEACE_ENDED = regex(
    r"\b(?:is (?:over|off)|br(?:eak|oke)\w* (?:the|our|her)|reject\w*|betray\w*)\b"
)
_HOSTILE = (Deed.ATTACK, Deed.SHOOT, Deed.SPELL, Deed.CAST)
# What a party cannot be told, because the rules settle it.
FORMATION = regex(
    r"\b(?:(?:stay|hang|keep|stand|remain)s? (?:well )?(?:back|behind|safe|at the (?:back|rear))$|"
    r"(?:keep|stay)\w* (?:\w+ ){0,3}(?:out of (?:it|this|the \w+|harm's way|danger|trouble)|safe|"
    r"back$|behind$)|(?:guard|protect|defend|shield|cover)s? (?:me|us|(?:my|our) person|"
    r"(?:the|my|our) queen|her majesty)|(?:in (?:the )?(?:front|lead)|"
    r"at the (?:back|rear|front)|leading|leads? the way)$)"
)
LOOKOUT = regex(
    r"(?:keep(?:ing)? (?:an|our|your) eyes? (?:out|open|peeled)|(?:watch|look)(?:ing)? out|"
    r"(?:be|stay) (?:careful|alert|quiet|sharp)|(?:stay|keep|stick) (?:together|close))\b.*"
)


def as_command(sentence: str) -> str:
    """ "Could we go to the Hall?" asks for it. For a fight, or a follower, it
    takes a "please" to be sure."""
    rest = re.sub(r"(?i)^(?:(?:hi|hello|ok|okay|so|right|please)\W+)+", "", sentence)
    request = _REQUEST.match(rest)
    if not request:
        return sentence
    doubtful = is_hostile(rest) or request[0].lower().strip() in ("could", "can", "would")
    if doubtful and not re.search(r"(?i)please|pls|kindly", sentence):
        return sentence
    return rest[request.end() :].rstrip("?")


def as_condition(clause: str) -> str:
    """ "Should a rival come" is "if a rival come", but "should go north" is an order."""
    inverted = re.match(r"(?i)(?:only )?should (?!be |have |do )", clause)
    if not inverted or verb_of(without(LEAD_IN, clause[inverted.end() :])):
        return clause
    return f"if {clause[inverted.end() :]}"


def is_hostile(text: str) -> bool:
    return any(VERBS[verb] in _HOSTILE and verb != "get" for verb in verbs_in(text))


def is_peaceful(text: str) -> bool:
    """Whether it calls off a fight. "Don't spare her" and "never stop fighting" do not."""
    negated = NEGATION.search(text)
    if _CEASING.search(text):
        return not (negated or _PEACE_ENDED.search(text))
    if not negated or re.search(r"(?i)\b(?:let|stop|afraid|fear|forget|hesitate|if)\b", text):
        return False
    ours = not re.match(r"(?i)(?:they|she|he|it)\b", without(LEAD_IN, text))
    return ours and bool(re.search(rf"(?i)\b{_VIOLENCE}", text[negated.start() :]))
