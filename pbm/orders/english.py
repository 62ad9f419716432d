"""The English that surrounds an order. Any words not listed here make us ask the sender."""

import re
from functools import partial

_regex = partial(re.compile, flags=re.IGNORECASE)

_CONDITION = (
    "if|unless|until|till|when|whenever|once|provided|providing|assuming|suppose|supposing|"
    "otherwise|else|except|depending|in case|as long as|so long as"
)
_REPORT = (
    "says?|said|saying|writes?|wrote|written|writing|told|tells?|types?|typed|sends?|sent|"
    "posted|quotes?|quoting|claims?|claimed|asked|replied|whispered|reads?|according|example|e\\.g"
)
_UNSURE = (
    "maybe|perhaps|might|probably|possibly|think|thinking|guess|leaning|tempted|considering|"
    "hypothetically|imagine|pretend|tomorrow|later|yesterday|earlier|previously|(?:next|last) \\w+"
)
_NEGATION = r"not|never|no way|nobody|cannot|\w+n't|dont|wont|cant|refuse|anyone but|un-?vot\w+"
_COURTESY = "please|pls|plz|thanks|thank you|thx|cheers"

WORD = re.compile(r"\w[\w'\u0300-\u036f]*(?:-\w+)*")
FIRST_PERSON = frozenset({"i", "im", "ill", "id", "my"})
SMALL_WORD = _regex(
    r"(?:i|me|my|we|us|our|you|your|he|him|his|she|her|it|its|they|them|their|the|a|an|this|that|"
    r"is|are|was|were|in|on|up|of|to|for|with|and|or|but|not|no|now|if|against|here|there)(?![\w/'])"
)
HEDGE = _regex(rf"\?|\b(?:{_CONDITION}|{_REPORT}|{_UNSURE}|{_NEGATION}|would|should|could)\b")
NEGATION = _regex(rf"\b(?:{_NEGATION})\b")
UNSETTLED = _regex(r"\b(?:if|unless|maybe|perhaps)\b")

# Within an order's sentence

COURTESY = _regex(rf"(?:[\s,.!]{{0,9}}(?:{_COURTESY})\b){{0,3}}")
PLEASE = _regex(r"(?:\w+, )?please,? ")
LEAD_IN = _regex(
    r"(?:(?:so|ok|okay|well|alright|all right|right|fine|anyway|therefore|yes|yeah|sorry|please|"
    r"(?:hi|hello|hey)(?: all| everyone)?|storyteller|p\.?s\.?|for (?:that|this) reason|"
    r"for these reasons|that said|(?:that's|that is) why)(?:[\s,:]|[-–—]\s){1,9}){1,4}"
)
CONSEQUENCE = _regex(r"(?:[,;]|\s[-–—]|\sand)\s(?:so|therefore),?\s(?=(?:i|im|my)\b)")
CONTRAST = _regex(r",?\s(?:and\s)?not\s(?P<name>[^,.!?]{1,60})")
REASON = _regex(
    r"[\s,(–—-]{1,9}(?:because|since|'?cause|cuz|coz|bc|due to|for being|as (?:he|she|they))\b"
    r"|\s?[,;:–—-]\s{0,9}s?he(?:'s| is| was| has| hasn't| seems| looks| keeps| lied)\b"
)
RESERVATION = _regex(
    rf"\?|\b(?:{_CONDITION}|but|though|although|would|i'd|joke|tomorrow|said no)\b"
)
CLOSE = re.compile(r"(?:[\s.!,;…]|[:;]-?[)(D])*")
ENDS = _regex(f"(?>{COURTESY.pattern})(?-i:{CLOSE.pattern})")  # nothing follows but politeness
ALIAS = _regex(r"([^(/]+?)\s?(?:[(/·]|\saka\s)([^()/]+)\)?")
LIST_BREAK = _regex(r"(\s?(?:,\s?and\s|,|&|\sand\s)\s?)")

# Between sentences and lines

SENTENCE_END = _regex(rf"(?<=[^.!?…])[.!?…]++[\"')]*+\s++(?![.!?…]|(?:{_COURTESY})[.!]*$)")
ABBREVIATION = _regex(r"\b(?:sgt|dr|mrs?|ms|st|lt|cpt|capt|col|gen|prof|vs|e\.g|i\.e|[a-z])\.\s+$")
FINISHED = re.compile(r"[.!?][\"')]*$")
DANGLING = _regex(
    r"\b(?:i|i'm|i'll|i'd|we|we'll|they|to|the|a|an|of|for|and|or|but|because|than|not|never|my|"
    r"your|their|would|should|could|must|might|will|shall|can|let's|just|whether|why|who|"
    rf"don't|dont|won't|can't|shouldn't|wouldn't|if|unless|when|think|{_REPORT})$"
)
# A sentence that makes the rest of its paragraph somebody else's words, or a mere possibility.
SUPPOSING = _regex(
    r"^\W{0,9}(?:(?:but|and|so|now|ok|just),? )?(?:suppose|imagine|pretend|hypothetically|"
    r"what if|let's say|for example|example|scenario|testing|tally)\b"
    r"|\b(?:wrote|writes|quote|exact words|(?:said|sent(?: me)?) this)\W{0,9}$|\blike this\?"
    rf"|\b(?:here|this)(?:'s| is) what \w+ (?:{_REPORT})\b"
    rf"|\b(?:{_REPORT}|options?|draft)(?: \w+){{0,2}}:"
    r"|\b(?:on behalf|forward(?:ed|ing)|pass(?:ing)? (?:this|it) on|got this from|not a real)\b"
)
GREETING = _regex(
    r"(?:hi|hello|hey|dear|greetings|(?:good )?(?:morning|afternoon|evening)|all|everyone|folks|"
    rf"friends|guys|storyteller|ok|okay|well|so|sorry|{_COURTESY})\b[^,]{{0,30}},"
)
UNFINISHED_CONDITION = _regex(
    rf"(?:^|[,;] )\W{{0,9}}(?:(?:but|and|so|only) )?(?:{_CONDITION})\b"
    rf"|\b(?:{_UNSURE}|{_REPORT}|no way|(?<!^ok )(?<!^okay )(?<!^right )then)\W{{0,9}}$"
)
INTRODUCTION = _regex(
    rf"\b(?:{_CONDITION}|{_REPORT}|{_UNSURE}|{_NEGATION}|would|could|should|options?|from|draft)\b"
)
# A sentence that puts a condition on the one before. "If I'm wrong, blame me" does not.
AFTERTHOUGHT = _regex(
    r"[&+?]|\W{0,9}(?:(?:but|and|well|ha|that is|that's|i mean),? )?(?:"
    r"(?:unless|until|provided|providing|assuming|otherwise|except|depending|or|not|actually|wait|"
    r"only (?:if|when|in)|as long as|so long as|failing that|in case|hypothetically|oops|"
    r"hang on|hold on|hold that)\b|no,"
    r"|if (?!(?:i|im|we're wrong)\b)"
    r"|(?:if|when|once)\b(?:[^,?]*$|.*\b(?:switch|change|make it|cancel|ignore|count)\b)"
    r"|(?:maybe|perhaps|probably|i think|no|nope|nah|tomorrow|later|as if|yeah,? right|for now|"
    r"test(?:ing)?|unofficially|provisionally|tentatively|see if i care)\W*$"
    r"|(?:(?:that|this)(?:'s| is| was)|is|is that|is this) (?:what|how)\b"
    r"|(?:\w+ said (?:that|so)|.*, \w+ said)\W*$)"
)
NEW_CLAUSE = _regex(r"(?:i|im|he|she|they|we|you|it|that|this|sorry|good|see|let|lets)\b")
RETRACTION = _regex(
    r"\b(?:no+\W{1,3}(?:wait|sorry)|wait\W{1,3}no|"
    r"(?<!not )(?:kidding|joking)|j/?k|(?<!not )a joke|sike|"
    r"never ?mind|nvm|second thoughts?|chang(?:ed?|ing) (?:of )?(?:my )?(?:mind|heart)|"
    r"(?<!n't )(?:scratch|scrap|strike|cancel|ignore|forget|delete|change|switch|undo) "
    r"(?:that|this|it|my|the above|what i|i said)|disregard|take (?:that|it) back|i retract|"
    r"i withdraw|(?:don'?t|not|only) count|only (?:applies|counts)|un-?vote|correction|typo|"
    r"wrong name|auto-?correct|let me (?:re)?think|not final|not really(?=\W{0,3}$)|"
    r"not (?:my|a|an) (?:real|actual|final|official|vote|order)|(?:haven't|not) decided)\b"
    r"|(?<!\S)/s\b|^\W{0,9}unless\b"
)
# Second thoughts, if the sentence also holds a name or little else.
CORRECTION = _regex(
    r"^\W{0,9}(?:no|nope|nah|wait|oops|whoops|hmm+|erm?|um+|ugh|argh|edit|hang on|hold on)\b"
    r"|\b(?:actually|instead(?! of)|rather(?! than)|i meant?|make (?:that|it)|"
    r"should (?:be|say|read))\b"
)
SIGN_OFF = _regex(
    rf"(?:(?:{_COURTESY}|best|regards|love|from)\W{{1,3}}|[-–—~] ?)?(?P<name>[^!?]*)$"
)


class TimePatterns:
    """The patterns that hold a word for "now", built from the forms' `now_words`."""

    def __init__(self, pairs: set[tuple[str, str]]) -> None:
        now = "".join(f"|{re.escape(word)}" for _, word in pairs)
        phases = "".join(f"|{re.escape(phase)}" for phase, _ in pairs)
        self.filler = _regex(
            rf"[\s,]{{0,9}}(?:{_COURTESY}|sorry|lol|again|too|as well|this time|"
            rf"(?P<time>today{now}))\b"
        )
        self.after_name = _regex(rf"\s(?:today{now}|to|for|is|as|in|on|at|with)\b")
        self.runs_on = re.compile(
            rf"\(?(?:{_CONDITION}|{_UNSURE}|and|or|but|only|not|because|since|is|was|would|will|"
            rf"for|after|before|as|at|in|on|to|should|says|said{now})\b"
        )
        # A heading under which a final choice is the writer's own.
        self.own_heading = _regex(
            r"\b(?:i|my|our|so|ok|okay|anyway|here|now|final\w*|official\w*|vote|orders?|decision|"
            rf"verdict|conclusion|(?:to)?day{now}{phases}|storyteller|p\.?s)\b|\d"
        )
