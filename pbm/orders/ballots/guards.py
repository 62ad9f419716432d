"""Where the model may not count a vote, however sure it is. It errs most on what is new to it."""

from collections.abc import Sequence

from pbm.orders import english, mood
from pbm.orders.ballots.tokens import NAME, SENDER, Token
from pbm.orders.context import Context
from pbm.orders.english import CONDITION, DENIAL, REPORT, UNSURE, regex
from pbm.orders.passages import Part

_DOUBT = regex(rf"\?|\b(?:{CONDITION}|{UNSURE})\b")
# In the verb's clause, before it.
_NOT_NOW = regex(
    rf"'ll\b|\b(?:{DENIAL}|ill|will|shall|going to|gonna|about to|"
    r"(?:withdr|retract|cancel|scrap|pull|remov|un-?vot)\w*)\b"
)
_SUBJECT = regex(r"\b(?:i|im|my|you|youre)\b(?:(?!\b(?:and|or)\b)[\w' ])*\Z")
# Just before the subject: "She fears that I'm voting", "Never am I voting".
_EMBEDDING = regex(
    rf"\b(?:{REPORT}|am|do|that|where|like|how \w+|(?<!of )th(?:ink|ought)\w*|assum\w+|"
    r"hear\w*|swears?)[\s:]+\Z"
)
_ANOTHERS = regex(
    r"\b(?:your|ur|his|her|their|you|u|s?he|they|who|people)(?:'\w+)?(?: (?!my |i |i?'?m )\w+)? \Z"
)
# "A vote" may be anybody's, unless the sender is spoken of too.
_UNOWNED = regex(r"\b(?:an?|the|one|another|that|every|each|no|\d+)(?: \w+)? \Z")
_OWNERS = {*english.FIRST_PERSON, "me", "mine", "please", SENDER}
# Between the verb and a name after it: "my vote off Bob", and the plea "Vote, Bob!"
_NOT_AIMED = regex(r"\b(?:from|off|with)\W*\Z|,\s*\Z")
# After the verb: the vote is on a motion, which may be about anything.
_ON_A_MOTION = regex(r"\s+(?:yes|no|aye|nay|in favou?r)\b")
# After the name: "Ann's accuser", and "Major Disaster" where one of the players is Major Q9.
_LONGER_NAME = regex(r"'s\b(?! (?:my|get|got|the one))|\.?\s(?-i:[A-Z][a-z])")


def is_unsafe(
    verb: Token, name: Token, tokens: Sequence[Token], parts: Sequence[Part], context: Context
) -> bool:
    """`tokens` are those of the sentences from the one to the other."""
    text, its = parts[verb.part].sentence.text, parts[name.part].sentence.text
    clause = english.CLAUSE_BREAK.split(text[: verb.start])[-1]
    lead = _SUBJECT.sub("", text[: verb.start])
    link = text[verb.end : name.start] if verb.part == name.part else ""
    follows = (verb.part, verb.start) < (name.part, name.start)
    partial = not context.index.is_whole(its[name.start : name.end])
    return bool(
        _NOT_NOW.search(clause)
        or mood.threatens(lead)
        or _EMBEDDING.search(lead)
        or _ANOTHERS.search(clause)
        or (_UNOWNED.search(clause) and _OWNERS.isdisjoint(each.word for each in tokens))
        or _NOT_AIMED.search(link)
        or _ON_A_MOTION.match(text, verb.end)
        or ((follows or partial) and _LONGER_NAME.match(its, name.end))
        or any(each.keys and each.word not in (NAME, SENDER) for each in tokens)
        or any(each.word == "tonight" for each in tokens)  # which stands for another phase
        or any(_hides(parts[number], context) for number in {each.part for each in tokens})
    )


def _hides(part: Part, context: Context) -> bool:
    """Whether it holds a word of doubt, struck-out text, or the name of another phase."""
    words = part.sentence.flat
    return bool(part.struck or _DOUBT.search(words) or context.mentions_other_phase(words))
