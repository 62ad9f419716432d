"""The plain sentences that count as a vote, and the words that earn a question.

The parser adds what is merely English: "so" or "OK" before, "please" or a reason after, and the
clauses that can be made with a form's `verbs`. A trained model reads votes in other words.
"""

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

# What the vote model passes over: a vote taken for granted, an abstention, a slip of the thumb, or
# another language.
VOTE_HINTS = (
    r"^\W*(\+1|i('?ve| have| just) voted)( for| on)? (the )?{seat}\W*$",
    r"\bi('?m| am|'ll| will)? (abstain(ing)?\b|pass(?=\W*$))|^\W*(abstain(ing)?|no lynch)\W*$",
    r"^\W*((i|je|ich|yo) )?(?!votes?\b)(v\w?te|vo\w?e|vot\w{0,4}|[bc]ote|voet|vtoe|ovte|stimme)"
    r"\W+(\w+ )?(the )?{seat}\W*$",
    r"^\W*vote[^s\W](?!rs?\b)\w+\W*$|^vote\.\.+$",
)
