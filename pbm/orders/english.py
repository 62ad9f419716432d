"""The kinds of English word that surround an order, and where sentences end."""

import re
from functools import partial

regex = partial(re.compile, flags=re.IGNORECASE)

# Kinds of word, as alternatives for larger expressions

CONDITION = (
    "if|unless|until|till|when|whenever|once|provided|providing|assuming|suppose|supposing|"
    "otherwise|else|except|depending|in case|as long as|so long as"
)
REPORT = (
    "says?|said|saying|writes?|wrote|written|writing|told|tells?|types?|typed|typing|sends?|sent|"
    "posts?|posted|quotes?|quoting|claims?|claimed|asked|replied|whispered|according|"
    "example|e\\.g"
)
UNSURE = (
    "maybe|perhaps|might|probably|possibly|thinking|leaning|tempted|considering|hypothetically|"
    "imagine|pretend|apparently|supposedly|allegedly"
)
OTHER_TIME = (
    "tomorrow|later|yesterday|earlier|previously|normally|usually|always|eventually|"
    "(?:next|last|another|other|every) (?:time|game|round|day|night|week|phase|turn)"
)
DENIAL = r"not|never|no way|nobody|cannot|\w+n't|dont|wont|cant|refuse|anyone but"
POLITE = "(?:and )?(?:thanks|thx)|please|pls|plz|thank you|cheers"
INTERJECTION = (
    r"so|ok|okay|k|well|alright|all right|right|fine|anyways?|anyhow|therefore|thus|hence|yes|"
    r"yeah|yep|yup|aight|ngl|sry|sorry|"
    r"please|(?:hi|hello|hey)(?: all| everyone)?|storyteller|p\.?s\.?|ugh|"
    r"mod|meh|eh|oh|ah|hm+|lol|lmao+|(?:ha)+h?|welp|sigh|honestly|tbh|whatever|"
    r"(?:screw|sod|fuck|that'?s|that does) it|for (?:that|this) reason|for these reasons|that said|"
    r"(?:that's|thats|that is|which is) why"
)
SUBJECT = (
    r"(?:i|he|she|they|we|you|it|that|this|there)(?:'\w+)?|im|ive|hes|shes|theyre|youre|its|thats"
)
FINITE = (
    r"(?:is|was|are|were|would|could|should|has|does|did)(?:n'?t)?|will|won'?t|can(?:'?t)?|seems|"
    r"seemed|feels|felt|makes|made|looks|gets|means|helps|sounds|needs|must|might"
)
# What else people say that they vote for.
HONOUR = (
    "president|mayor|king|queen|mvp|award|prize|oscar|leader|captain|sheriff|favou?rite|"
    r"(?:funni|nic|cut|smart|cool|towni|loud)est|of the (?:day|week|year|game|match|month)|"
    r"best (?:\w+ed|post|player|joke|name|line|actor)|most likely to"
)
# Adverbs that leave a statement as firm as it was.
ADVERB = (
    "hereby|now|also|still|just|therefore|def|(?:official|formal|final|definite|absolute|total|"
    "obvious|actual|reluctant|regretful|sad|happi|glad|proud|confident|firm|du|solemn)ly"
)
_PLACING = (
    "cast put place move switch change add give log record register count lock throw drop park "
    "stick slap plant submit use enter send lodge confirm spend declare pop chuck shift toss lay"
)
# The verbs by which a thing such as a vote is given, plain or with "-ing".
PLACING = "|".join(rf"{verb}|{verb.removesuffix('e')}\w?ing" for verb in _PLACING.split())
CHAT = "ez|lol|lmao+|(?:ha)+h?|tbh|btw|idc|ngl|fr|rn|imo|smh|gg|obvs?|xx?x?|sry|soz|ofc|fyi"
_ADVERBIAL = (
    r"then|now|today|for now|for today|in that case|actually|also|still|officially|finally|\w+ly,|"
    r"on (?:balance|reflection|that (?:note|basis))|in the (?:end|meantime)|either way|regardless|"
    r"as (?:promised|such|a result)|for the record|at this point|because of (?:this|that)|"
    r"with (?:all )?(?:that|this|regret|a heavy heart)(?: said| in mind)?|reluctantly|sadly|"
    r"i'?m (?:afraid|sorry)|"
    r"(?:having|given|based on|after (?:much|some|careful|all|\w+ing))(?: \w+){1,3}"
)
_ARTICLE = "the|a|an|my|your|his|her|their|our"

EMOJI = "\t"  # stands for any: it is blank, but parts two clauses as a full stop would
WORD = re.compile(r"\w[\w'\u0300-\u036f]*(?:-\w+)*")
FIRST_PERSON = frozenset({"i", "im", "ill", "id", "my"})
SMALL_WORD = regex(
    rf"(?:{_ARTICLE}|i|me|we|us|you|he|him|she|it|its|they|them|this|that|is|are|was|were|in|on|"
    r"up|of|to|for|with|and|or|but|not|no|now|if|against|here|there)(?![\w/'])"
)
# What follows an order's verb in talk about such orders: "vote count", "vote wisely".
NOT_A_NAME = regex(
    r"(?:counts?|tally|totals?|history|analysis|records?|patterns?|early|often|soon|later|now|"
    r"first|last|today|tonight|tomorrow|people|guys|folks|everyone|already|how(?:ever)?|"
    r"what(?:ever)?|who(?:ever)?|when|with|based|before|after|by|as|like|at|together|yes|we|"
    r"(?:wise|careful|quick|according|random|blind|sensib|smart|honest|bad)ly)\b"
)
HEDGE = regex(
    rf"\?|\b(?:{CONDITION}|{REPORT}|{UNSURE}|{OTHER_TIME}|{DENIAL}|think|guess|would|should|could)\b"
)
NEGATION = regex(rf"\b(?:{DENIAL}|un-?vot\w+)\b")
UNSETTLED = regex(r"\b(?:if|unless|maybe|perhaps)\b")
EXCLAMATION = regex(r"(?:stop|leave|show)\b")  # orders that people also shout at each other

# Within a sentence

COURTESY = regex(rf"(?:[\s,.!]{{0,9}}(?:{POLITE})\b){{0,3}}")
PURPOSE = regex(r"\s+(?:for|to)\s")
PLEASE = regex(r"(?:\w+, )?please,? ")
LEAD_IN = regex(rf"[-=+.@\[({{>\s]{{0,12}}(?:(?:{INTERJECTION})(?:[\s,:]|[-–—]\s){{1,9}}){{0,4}}")
CLAUSE_BREAK = regex(r"[,;:(…–—]|\.\.|\s-+>?\s|\b(?:so|and|but)\s")
CLAUSE_OPENING = regex(
    rf"(?:^|{CLAUSE_BREAK.pattern}|\b(?:lol|lmao|anyways?|therefore|which is why)\s|{EMOJI})"
    r"[\s.)]{0,40}"
    rf"(?:(?:{INTERJECTION}|{_ADVERBIAL})[\s,]{{1,20}}){{0,4}}\Z"
)
CLOSE = re.compile(r"(?:[\s.!,;…<=\])}-]|[:;]-?[)(DPp/])*")
ENDS = regex(f"(?>{COURTESY.pattern})(?-i:{CLOSE.pattern})")  # nothing follows but politeness
ALIAS = regex(r"([^(/]+?)\s?(?:[(/·]|\saka\s)([^()/]+)\)?")
LIST_BREAK = regex(r"(\s?(?:,\s?and\s|,|&|\sand\s)\s?)")

# Between sentences and lines

SENTENCE_END = regex(rf"(?<=[^.!?…])[.!?…]++[\"')]*+\s++(?![.!?…]|(?:{POLITE})[.!]*$)")
ABBREVIATION = regex(r"\b(?:sgt|dr|mrs?|ms|st|lt|cpt|capt|col|gen|prof|vs|e\.g|i\.e|[a-z])\.\s+$")
FINISHED = re.compile(r"[.!?][\"')]*$")
DANGLING = regex(
    r"\b(?:i|i'm|i'll|i'd|we|we'll|they|to|the|a|an|of|for|and|or|but|because|than|not|never|my|"
    r"your|their|would|should|could|must|might|will|shall|can|let's|just|whether|why|who|"
    rf"don't|dont|won't|can't|shouldn't|wouldn't|if|unless|when|think|{REPORT})$"
)
# One of a line's last words that still waits for a verb or an object.
OPEN_ENDED = regex(
    r"\b(?:(?:to|and|or|not|never|should|would|could|must|will|can|let's|\w+n't)(?: \w+){0,2}|"
    r"is|was|with|like|as|on|in|at|about|then|all|please|you|every\w+)$"
)
NEW_CLAUSE = regex(rf"(?:{SUBJECT}|sorry|good|see|let|lets)\b")
GREETING = regex(
    r"(?:hi|hello|hey|dear|greetings|(?:good )?(?:morning|afternoon|evening))\b(?: \w+){0,2}\W*"
)
SIGN_OFF = regex(rf"(?:(?:{POLITE}|best|regards|love|from)\b\W{{0,3}}|[-–—~] ?)?(?P<name>[^!?]*)$")


class TimePatterns:
    """The patterns that hold a word for "now", built from the forms' `now_words`."""

    def __init__(self, pairs: set[tuple[str, str]]) -> None:
        now = "".join(f"|{re.escape(word)}" for _, word in pairs)
        self.filler = regex(
            rf"[\s,]{{0,9}}(?:{POLITE}|{CHAT}|sorry|again|too|as well|then|now|"
            rf"here|right now|from me|(?!just|still|also)(?:{ADVERB})|"
            r"for now|as of (?:now|this \w+)|anyway|i guess|it is|instead(?! of)|"
            rf"this (?:time|round|morning|afternoon)|(?:for )?(?P<time>today{now}))\b"
        )
        self.after_name = regex(rf"\s(?:today{now}|to|for|is|as|in|on|at|with)\b")
        self.runs_on = re.compile(
            rf"\(?(?:{CONDITION}|{UNSURE}|{OTHER_TIME}|and|or|but|only|not|because|since|is|was|"
            rf"would|will be|for|after|before|as|at|in|on|to|should|says|said{now})\b"
        )
