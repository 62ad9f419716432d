"""The plain sentences that count as orders, and the words that earn a question.

The parser adds what is merely English: "so" or "OK" before, and "please" or a reason after.
"""

_CAST = "(I|I'M|I AM|I'LL|I WILL) [HEREBY|NOW|ALSO|OFFICIALLY]"
_WISH = "[I|I'LL|I WILL|I WANT TO|I CHOOSE TO|I'D LIKE TO|I WOULD LIKE TO]"
_MY_VOTE = "[MY] [FINAL|OFFICIAL] VOTE"
_VOTING = r"vot(e|ing)\b(?! (later|early|soon|(for )?yet)\b)"

VOTE_SENTENCES = (
    f"[{_CAST}] (VOTE|VOTING) [FOR|TO PARALYZE|TO PARALYSE] {{target:seat}}",
    f"[{_CAST}] (CAST|CASTING) MY VOTE FOR {{target:seat}}",
    f"{_MY_VOTE} [IS|IS FOR|IS ON|GOES TO] {{target:seat}}",
    "I VOTE THAT {target:seat} (DRINK|DRINKS) [FROM THE WELLSPRING]",
    "{target:seat}",  # only in bold or red bbcode
)
VOTE_EXAMPLES = (
    "I'm voting for Bob.",
    "My vote goes to Bob.",
    "I vote for Bob because he is too quiet.",
)
VOTE_HINTS = (
    # The writer's own vote. Talk of other people's votes is what a Day is made of.
    r"\b(i|i'?m|i'll|i'd|i've|me|let's)\b(\W+\w+){0,6}?\W+" + _VOTING,
    r"\b(my|final|official) (\w+ )?(vote|ballot|pick|choice)\b",
    r"^\W*((?!(the|who|whose|why|is|are|your?)\b)\w+\W+){0,3}?" + _VOTING,
    # A slip of the thumb, or another language.
    r"^\W*((i|je|ich|yo) )?(?!votes?\b)(v\w?te|vo\w?e|vot\w?r?|[bc]ote|votte|voet|vtoe|stimme)\b",
    r"^\W*(voted|vote[^s\W]\w+|v ?:)|\bvote\s*[:=]",
    r"\b(un-?vot(e|ing)|abstain(ing)?|abstention|lynch)\b",
    r"^\W*(i (choose|pick|nominate|accuse|pass)|going with|(switch|chang)ing to|lock(ing)? in)\b",
    r"^\W*(it'?s \w+ for me|(?!so|t?here)\w+ it is( then)?|(i say|i'?m on|\+1) \w+)\W*$",
    r"^\W*(make \w+ drink|send(ing)? \w+ to the well|count me in for)",
    r"\b(put me (down|on)|i('?m| am|'ll| will) go(ing)? (with|for))\b",
)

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
