"""The plain sentences that count as orders, and the words that earn a question.

The parser adds what is merely English: "so" or "OK" before, and "please" or a reason after.
"""

_CAST = "(I|I'M|I AM) [HEREBY|NOW|ALSO|OFFICIALLY|FORMALLY|FINALLY|STILL|JUST|DEFINITELY]"
_WISH = "[I|I'LL|I WILL|I WANT TO|I CHOOSE TO|I'D LIKE TO|I WOULD LIKE TO]"
_MY_VOTE = "[FINAL|OFFICIAL] VOTE [TODAY|FOR TODAY|THIS ROUND]"
_OUT = "(PARALYZE|PARALYSE|ELIMINATE|LYNCH|EXECUTE|HANG|BANISH|EXILE|ELIM)"
_PUT = "(CAST|PUT|PLACE|MOVE|SWITCH|CHANGE|ADD|GIVE|LOG|RECORD|REGISTER|COUNT|LOCK [IN])"
_PUTTING = (
    "(CASTING|PUTTING|PLACING|MOVING|SWITCHING|CHANGING|ADDING|GIVING|REGISTERING|THROWING|"
    "DROPPING|PARKING|STICKING|SLAPPING|PLANTING|LOCKING [IN])"
)
_ON_NAME = "[IN|OVER|DOWN|BACK] (FOR|ON|TO|ONTO|AGAINST) {target:seat}"
_GOES = "IS|IS FOR|IS ON|IS GOING (TO|ON)|GOES (TO|ON|FOR)"

VOTE_SENTENCES = (
    f"[{_CAST}|THIS IS ME] (VOTE|VOTING) [FOR|AGAINST|TO {_OUT}] {{target:seat}}",
    f"{_CAST} (VOTE|VOTING) (OUT {{target:seat}}|{{target:seat}} (OUT|OFF))",
    f"[{_CAST}] ({_PUT}|{_PUTTING}) MY VOTE ({_ON_NAME}|= {{target:seat}})",
    f"({_CAST} ({_PUT}|{_PUTTING})|{_PUTTING}) A VOTE {_ON_NAME}",
    "(THIS IS|THAT'S|HERE'S|HERE IS|COUNT THIS AS|CONSIDER THIS) MY VOTE [FOR|ON] {target:seat}",
    f"MY {_MY_VOTE} [{_GOES}] {{target:seat}}",
    "(COUNT THIS AS|CONSIDER THIS|TAKE THIS AS) A VOTE (FOR|ON) {target:seat}",
    "[ONE|A] VOTE (FOR|ON) {target:seat} FROM ME",
    "MY VOTE'S [GOING] (FOR|ON|TO) {target:seat}",
    "(FINAL VOTE|OFFICIAL VOTE|REVOTE|VOTE GOES TO) {target:seat}",
    "(PUT|MARK) ME DOWN FOR [A VOTE (FOR|ON)] {target:seat}",
    "(PUT|MARK|COUNT|RECORD) ME [DOWN] AS VOTING [FOR] {target:seat}",
    "I VOTE THAT {target:seat} (DRINK|DRINKS) [FROM THE WELLSPRING]",
    "{target:seat} (GETS|HAS|IS GETTING|IS) MY VOTE",
    f"{{target:seat}}, ({_CAST} (VOTE|VOTING) [FOR] YOU|YOU (GET|HAVE) MY VOTE)",
    "V: {target:seat}",  # the forum tag [v]
    "{target:seat}",  # only in red bbcode, or in bold as the whole mail
)
VOTE_EXAMPLES = (
    "I'm voting for Bob.",
    "My vote goes to Bob.",
    "I vote for Bob because he is too quiet.",
)

# The hints are the writer's own vote, promised or put in other words. Talk of votes in general,
# and of other people's, is what a Day is made of.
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
_PLACING = "put|cast|plac|mov|switch|chang|giv|throw|park|drop|add|count|lock|consider|have"
_PROMISES = (
    rf"{_I}vot(e|ing)( (for|on|to|out|against|to \w+))? {_NAME}",
    rf"{_I}vot(e|ing)( for)? (him|her|you|the same|anyone but|no ?one|nobody)\b",
    rf"{_WILL}\w+ (a|my) vote (for|on|to) {_NAME}",
    rf"{_NAME} (is )?(who |the one )?{_I}vot(e|ing)( for)?{_ENDS}|{_I}voting( for)? is {_NAME}",
    rf"^\W*i(('ve| have)( now)?| just) voted (for )?{_NAME}\W*$",
)
_MY_VOTE_IS = (
    r"\b(my|a|one|another) (\w+ )?(vote|ballot|pick|choice)('s)?(,[^,]{1,30},)?"
    r"( (today|(?!was|as)\w+s|going|will|go|be|to|now|still)){1,4}( (for|on|to|with))?:? "
    rf"({_NAME}|(?<=[rno] )(you|him|her)\b)",
    rf"(^\W*|{_I})(?!regret|need|\w+ed )\w+ (in |down )?(my|a) vote "
    rf"(for|on|to|onto|at|against) {_NAME}{_ENDS}",
    rf"\b(me|this|that's|here's)( \w+){{0,2}} (an?|one|as) vot(e|ing)( for| on)? {_NAME}{_ENDS}",
    rf"(\bvote \w+ {_NAME}|{_NAME} (gets a )?vote) from me\b",
    rf"\b({_PLACING})\w* (in )?(my vote|mine)( \w+)? (for|on|to|onto|at) {_NAME}",
    rf"{_NAME},? ((?!not|never)\w+ ){{0,3}}(gets?|ha(s|ve)|got|getting|earned|is|for) my vote\b"
    r"(?! (for|of|as)\b)",
    rf"^\W*(\w+ votes( for)?|vote (is )?(on|for)) {_NAME}\W*$",
    r"(\b(you|s?he)('ve)?|\w's) (just )?(gets?|ha(s|ve)|got|getting|earned) my vote\b"
    r"(?! (for|of|as)\b)|(^\W*|, )(voting( for)? you|have (a|my) vote)(\W*$|,)",
    r"^\W*(and )?(that|this|there|here)('?s| is) my (final )?vote\W*$",
    r"(\bvote\s*(=|\]|->)|\b(my|to|final) vote:|^\W*(my )?(vote|ballot|pick|choice|elim)\b)"
    rf"\W*{_NAME}\W*$",
)
_OTHER_WORDS = (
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
VOTE_HINTS = (*_PROMISES, *_MY_VOTE_IS, *_OTHER_WORDS, *_SLIPS)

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
