"""The plain sentences that count as orders, and the words that earn a question.

The parser adds what is merely English: "so" or "OK" before, "please" or a reason after, and the
clauses that can be made with a form's `verbs`.
"""

_WISH = "[I|I'LL|I WILL|I WANT TO|I CHOOSE TO|I'D LIKE TO|I WOULD LIKE TO]"
_OUT = "paralyze paralyse eliminate lynch execute hang banish exile elim kill remove evict"

VOTE_VERBS = ("vote", *_OUT.split())
# Labels and idioms, which have no parts to be read by.
VOTE_SENTENCES = (
    f"VOTE (FOR|AGAINST|TO ({'|'.join(_OUT.upper().split())})) {{target:seat}}",
    "(FINAL VOTE|OFFICIAL VOTE|REVOTE|VOTE GOES TO) {target:seat}",
    "(PUT|MARK) ME DOWN FOR {target:seat}",
    "I VOTE THAT {target:seat} (DRINK|DRINKS) [FROM THE WELLSPRING]",
    "V: {target:seat}",  # the forum tag [v]
    "{target:seat}",  # only in red bbcode, or in bold as the whole mail
)
VOTE_EXAMPLES = (
    "I'm voting for Bob.",
    "My vote goes to Bob.",
    "I vote for Bob because he is too quiet.",
)

# The hints are the writer's own vote, put without the word "vote".
_NAME = "(the )?{seat}"
_ENDS = r"(?=\W*$|\s*[,;(–—-]| (for|because|today|then|as|since|and|this|now|too|i)\b)"
_WILL = (
    r"\b(i'?ll|i will|i shall|(i'?m |i am |^)(going to|gonna|about to|planning to)|imma|let me|"
    r"^will|^prob(ably)?|"
    r"i (want|have|need|choose|intend) to|i('d| would) like to|i (gotta|must|wanna)|time to|"
    r"i've decided to)( (just|now|also|have to|go ahead and|be|still|probably|end up))* "
)
_I = rf"({_WILL}|\b(i|i'?m|i am|i'?ve)( \w+ly| just| now| too| do| hereby){{0,2}} |\band am )"
_CHOOSING = (
    "go(ing)? (with|for)|pick(ing)?|choos(e|ing)|nominat(e|ing)|accuse|lock(ing)? in|"
    "(switch|chang|mov)(e|ing)? to|settl(e|ing) on|lynch(ing)?|eliminate|hammer(ing)?"
)
_OTHER_WORDS = (
    rf"\b(my (\w+ )?(ballot|pick|choice)( is| goes)?|mine)( for| on| to)?:? {_NAME}{_ENDS}",
    rf"(\bvote\s*(=|\]|->)|^\W*(vote( is)?( on| for)?|ballot|pick|choice|elim)\b)\W*{_NAME}\W*$",
    rf"({_I}|^\W*)({_CHOOSING}):? {_NAME}{_ENDS}",
    rf"\b(put|mark|count|chalk|pencil|sign) me (down|in|up|on)( \w+){{0,3}} {_NAME}",
    rf"({_I}|\b(add|put|count) me |^\W*)(join(ing)?|(hop|jump|get)\w* on|on|to) {_NAME} "
    rf"(band)?(wagon|train){_ENDS}",
    rf"(^\W*|[,;] )((it'?s|it is|(it )?has to be|it's got to be) )?{_NAME},? "
    r"(it is|for me|final answer)( then| today)?\W*($|[,;])",
    r"^\W*(i say|i'?m on|\+1( (for|on|to))?|mine'?s on|(one|another|a) (more )?(vote )?(for|on)|"
    rf"final answer:?|make|send(ing)?) {_NAME}( drink| to the well\w*|,? please| from me)?\W*$",
    r"\bi('?m| am|'ll| will)? (abstain(ing)?|pass(?=\W*$))|^\W*(abstain(ing)?|no lynch)\W*$",
)
# A slip of the thumb, or another language.
_SLIPS = (
    r"^\W*((i|je|ich|yo) )?(?!votes?\b)(v\w?te|vo\w?e|vot\w{0,4}|[bc]ote|voet|vtoe|ovte|stimme)"
    rf"\W+(\w+ )?{_NAME}\W*$",
    r"^\W*vote[^s\W](?!rs?\b)\w+\W*$|^vote\.\.+$",
)
VOTE_HINTS = (*_OTHER_WORDS, *_SLIPS)

PARALYZE_SENTENCES = (
    f"{_WISH} (PARALYZE|PARALYSE|PARALIZE|KILL) {{target:seat}}",
    "[MY] TARGET [TONIGHT] [IS] {target:seat}",
)
PARALYZE_HINTS = (r"\b(paral[iy][sz](e|ing)|kill|target|take out)\b",)

VISION_SENTENCES = (
    f"{_WISH} (INVESTIGATE|CHECK) {{target:seat}}",
    "MY VISION [TONIGHT] [IS] [ON|OF|FOR] {target:seat}",
)
VISION_HINTS = (
    r"\b(vision|investigate|inspect|scry)\b",
    r"\bcheck\b(?! (in|back|my|your|this|that|it)\b)",
    r"\bwhat\b.{0,60}\brole\b",
)

POWER_HINTS = (r"\b(my|use|using) (\w+ )?(power|ability)\b", r"\bprotect\b")

DRINK_HINTS = (
    r"\bi('ll|'?m| will| am| shall| want to)?( now| hereby)? drink(ing)?\b(?=\W*$|.{0,30}well)",
)
