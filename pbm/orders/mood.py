"""What English words do to a statement beside them: suppose it, report it or deny it.

A word such as "if" or "said" is everywhere in talk. Each test here asks whether it reaches the
statement, or has a clause of its own to govern.
"""

from pbm.orders import english
from pbm.orders.english import (
    CONDITION,
    DENIAL,
    HONOUR,
    INTERJECTION,
    OTHER_TIME,
    REPORT,
    SUBJECT,
    UNSURE,
    regex,
)

_OPENING = (
    rf"^\W{{0,9}}(?:(?:{INTERJECTION}|but|and|no|wait|actually|that is|i mean)\W{{1,4}}){{0,4}}"
)

# Conditions

_IF = regex(
    r"(?<!even )(?<!\bas )(?<!know )(?<!sure )(?<!see )(?<!care )"
    r"\b(?:if|provided|providing|assuming|suppose|supposing|in case|as long as|"
    r"in the (?:\w+ )?(?:event|case)|on (?:the )?condition|subject to|pending|barring|failing|"
    rf"so long as|soon as|the (?:moment|minute|second) \w+|unless|until|till)\b|"
    rf"{_OPENING}(?:when(?:ever)?|once|should \w+)\b(?! again)"
)
_TRAILING_IF = regex(
    rf"(?:{_OPENING}|[,;(–—-]\s*|\b(?:but|and) )(?:only |just )?(?<!sorry )"
    r"(?:if|when|once|provided|providing|assuming|in case|(?:as|so) long as)\b(?! (?:again|more))"
    r"|\bonly (?:if|when)\b"
)
_EXCEPTION = regex(r"\b(?:unless|until|till)\b")
_MAIN_CLAUSE = regex(
    r"(?:,|\s[-–—]|\bthen\b)\s*(?!\W*(?:that is|otherwise|else|or|ok|okay|obviously|of course|"
    r"i mean|please|thanks|though|then)\b)\w+\W+\w"
    r"|\w \w+ (?<!that )(?<!and )(?:(?:i|we)(?:'ll|'m|'re|'d| will| can| should| owe)|ill|im|blame|"
    r"just ask|let me know|(?:tell|correct|ping) me|(?:some\w+ )?(?:shout|yell)|feel free|"
    r"speak up|say so|so be it|sorry|look at)\b"
)
# What is known only after the order has taken effect can be no condition of it.
_OUTCOME = regex(r"(?:\W+\w+){1,3}?\W+(?:wrong|flips?|turns? out|backfires)\b")
_INSTRUCTION = regex(
    r"(?:,|\bthen|\bplease) (?:switch|change|make it|move it|cancel|ignore|count|put me)\b"
)

# Before a statement

_SUPPOSING = regex(
    rf"{_OPENING}(?:now,? |just )?(?:suppose|imagine(?! \w+ing)|pretend|hypothetically|what if|"
    r"(?:let'?s )?say (?:that|you|we|i|he|she|they)|let'?s say|for example|example|scenario|"
    r"testing|in theory|at worst|worst case)\b"
    r"|\b(?:jokingly|as a joke|not (?:a )?(?:real|serious)|(?:fake|mock|joke|pretend) vote)\b"
)
_QUOTING = regex(
    r"\b(?:wrote|writes|quote|exact words|(?:said|sent(?: me)?|posted) this)\W{0,9}$|\blike this\?"
    rf"|\b(?:here|this)(?:'s| is) what \w+ (?:{REPORT})\b"
    r"|(?<!\bi )\b(?:said|says|wrote|writes|posted|options?|draft)(?: \w+){0,2}:(?!\s*[\"'])"
    r"|\b(?:on behalf|forward(?:ed|ing)|pass(?:ing)? (?:this|it) on|got this from|not a real)\b"
)
_OWN_WORDS = regex(
    r"\b(?:(?:as|like) (?:i|\w+) (?:said|says?|wrote)|(?:that|enough|nuff) (?:being )?said|"
    r"having said that|all that said|i(?:'ll| will)? say(?: it)?(?: again)?|"
    r"(?:my|a|gut) reads?|(?:see|hear) what \w+ says|gut says)\b"
)
_REPORTING = regex(
    rf"(?<!\bthe )(?<!that )\b(?:{REPORT})(?: (?:me|us|this|that))?\W*$"
    r"|\b(?:said|says|wrote|writes|posted|sent|typed?|told|according)\b(?:\W+\w+){1,3}\W*:\W*$"
    r"|\b(?:like (?:this|so)|format|syntax|code|reads|words|options?|draft|message|template|idea|"
    r"post|mail|tally|votes|recap|suggest\w*|wants?(?: \w+){0,3}|(?:was|were) going to \w+|"
    r"nearly \w+|almost \w+|(?<!\bi )(?:did|dropped|\w+ed with|went with) this)"
    r"(?: is| was| were| yet| in full| so far| from \w+)?\W*$(?<!,)"
)
_UNREAL = regex(rf"\b(?:{UNSURE}|{OTHER_TIME}|would|could|i'd|otherwise|or else)\b")
_DENYING = regex(
    rf"(?<!why )\b(?:{DENIAL})(?: (?:a|an|my|real|actual|do|ever|going|to|this))*(?: vote)?\W*$"
)
_PAST = r"\w+ed|\w+[ao]ught|slept|had|saw|seen|went|took|got|been|done|woke|heard|gave|spent"
_TELLING = regex(rf"\b(?:i|im|ive|oh|{english.FINITE}|\w+'s|{_PAST})\b")
_NEW_START = regex(r"\b(?:so|but|therefore|anyway|which is why)\b")
_NOW = regex(r"\b(?:today|now|meanwhile|in the meantime|until then|either way|regardless)\b")
_TRAILING_OFF = regex(
    rf"(?:^|[,;] )\W{{0,9}}(?:(?:but|and|so|only) )?(?:{CONDITION})\b[^,]*(?:, then)?$"
    rf"|\b(?:{UNSURE}|said|says|wrote|writes|type|no way|"
    r"(?:format|syntax|post|mail) (?:is|was))\W{0,9}$"
    rf"|^\W*(?:{OTHER_TIME}|{DENIAL})\W*$"
)

# After a statement

_AFTERTHOUGHT = regex(
    rf"^[&+?]|{_OPENING}(?:(?:or|otherwise|except|depending|failing that|hypothetically|"
    r"hold that|no,)(?!\w)"
    rf"|(?:{UNSURE}|{OTHER_TIME}|i think|no|nope|nah|as if|yeah,? right|test(?:ing)?|"
    r"not(?: yet| now| today| officially| for real)?(?:,? though)?|unofficially|provisionally|"
    r"tentatively|see if i care|in spirit|in theory)\W*$"
    r"|(?:(?:that|this)(?:'s| is| was)|is|was|is that|is this) "
    r"(?:what (?:\w+ ){1,3}?(?:would|said|wrote|wants?|posted|typed?|sent)|what \w+'d|how|all)\b)"
    r"|(?:^\W*\w+ said (?:that|so)|, \w+ (?:said|says|wrote)|"
    r"\b(?:says|said) (?-i:[A-Z])\w+)[^\w:]*$"
    r"|^, (?:\w+ (?:said|says|wrote)|says \w+),"
    r"|\bsaid no ?(?:one|body)\b"
    r"|^,? (?:and )?(?:then )?(?:he|she|they|you|we) (?:flips?|dies|votes?|lose|win|turns?)\b"
)

# Around words that only hint at an order

_ASKING = regex(
    rf"{_OPENING}(?:who|what|why|when|how|where|which|should|shall|can|could|would|do|does|did|"
    r"is|are|am|was|will)\b"
)
_STATEMENT = regex(rf"{_OPENING}(?:{SUBJECT})\b")
_EMBEDDING = regex(
    r"(?<!\bthe )(?<!that )(?<!his )(?<!her )"
    rf"\b(?:{REPORT}|{OTHER_TIME}|why|whether|thinks|thought|before|might|would)"
    r"(?: \S+){0,3} ?\Z"
    rf"|\b(?:{DENIAL})(?: \S+)? ?\Z|'d \Z"
)
_TALLY = regex(r"\W+\w+ \(\d+\):")
_ADVICE = regex(r"\b(?:if|unless) (?:you|u)\b")
_PUTTING_OFF = regex(rf"(?:\W+\w+){{0,2}}?\W+(?:{OTHER_TIME}|{HONOUR}|next|was|were)\b")
_CONDITION_NEXT = regex(rf"\W+(?:{CONDITION})\b")
_FUTURE = regex(r"'ll\b|\b(?:ill|will|going to|gonna)\b")


def governs(lead: str) -> bool:
    """Whether words that run straight into a statement make it less than the writer's own, now."""
    lead = _OWN_WORDS.sub(" ", " ".join(lead.split()))
    *earlier, near = _NEW_START.split(lead)
    clauses = [part for part in english.CLAUSE_BREAK.split(near) if english.WORD.search(part)]
    last = clauses[-1] if clauses else ""
    if _SUPPOSING.search(lead) or _is_open_condition(near):
        return True
    if earlier and not clauses and _is_open_condition(earlier[-1]):
        return True
    if threatens(lead):
        return True
    elsewhen = _UNREAL.search(last) and not (_NOW.search(last) or _is_statement(last, lead))
    return bool(elsewhen or _REPORTING.search(last) or _DENYING.search(last))


def threatens(lead: str) -> bool:
    """Whether a statement after it is a threat: "One more lie and", "Explain yourself or"."""
    *earlier, joint = lead.lower().replace(",", " , ").split() or [""]
    clauses = [part for part in english.CLAUSE_BREAK.split(" ".join(earlier)) if part.strip()]
    return joint == "or" or (joint == "and" and bool(clauses) and not _TELLING.search(clauses[-1]))


def _is_statement(clause: str, lead: str) -> bool:
    """Whether "I might be wrong," is complete, where "Maybe" and "I would say:" lead on."""
    return len(clause.split()) > 3 and lead.rstrip().endswith((",", "-", "–", "—", ";"))


def _is_open_condition(words: str) -> bool:
    """Whether it holds an "if" that has not yet had its "then"."""
    conditions = list(_IF.finditer(words))
    if not conditions:
        return False
    rest = words[conditions[-1].end() :].rstrip(" ,:;.…–—-")
    # "If he lies, and he will, ..." is still waiting. Only a statement ends the wait.
    main = _MAIN_CLAUSE.search(rest)
    return not (main and _STATEMENT.match(rest[main.start() :]) and words.rstrip().endswith(":"))


def trails_off(line: str) -> bool:
    """Whether a line that ends in no stop, comma or colon still leads into the next."""
    return bool(_TRAILING_OFF.search(_OWN_WORDS.sub(" ", line)))


def is_conditional(line: str) -> bool:
    return bool(_TRAILING_IF.search(line) or _EXCEPTION.match(line))


def frames(sentence: str) -> bool:
    """Whether it makes the rest of its paragraph somebody else's words, or a mere possibility."""
    return bool(_SUPPOSING.search(sentence) or _QUOTING.search(_OWN_WORDS.sub(" ", sentence)))


def qualifies(words: str, same_sentence: bool) -> bool:
    """Whether words that follow a statement put a condition or a doubt on it."""
    if _AFTERTHOUGHT.search(words):
        return True
    if exception := _EXCEPTION.search(words):
        clause = english.CLAUSE_BREAK.split(words[: exception.start()])[-1]
        opens = not english.WORD.search(clause)
        if same_sentence and (opens or exception[0].lower() == "unless"):
            return True
        if len(words[: exception.start()].split()) < 2 and opens:
            return not _MAIN_CLAUSE.search(words, exception.end())
    condition = _TRAILING_IF.search(words) if same_sentence else _TRAILING_IF.match(words)
    if not condition or (words.endswith("?") and not same_sentence):
        return False
    rest = words[condition.end() :]
    if condition[0].lower().endswith(("when", "once")) and len(rest.split()) > 6:
        return False
    complete = _MAIN_CLAUSE.search(rest) or _OUTCOME.match(rest)
    return bool(_INSTRUCTION.search(rest) or not complete)


def _is_question(sentence: str) -> bool:
    return bool(
        _ASKING.match(sentence) and (sentence.endswith("?") or " i " in sentence[:20].lower())
    )


def only_muses(sentence: str, start: int, end: int) -> bool:
    """Whether the words at this place are asked, denied, reported or put off, and not said.

    "My vote is on Bob if he lies" is said: its writer may believe that it will be counted.
    """
    lead, rest = sentence[max(0, start - 300) : start], sentence[end : end + 300]
    clause = _OWN_WORDS.sub(" ", english.CLAUSE_BREAK.split(lead)[-1])
    if _is_question(sentence[:20] + sentence[20:][-1:]) or lead.count('"') % 2:
        return True
    if sentence[start : end + 1].endswith("?") and not _STATEMENT.match(sentence[start:end]):
        return True
    if _EMBEDDING.search(clause) or _PUTTING_OFF.match(english.CLAUSE_BREAK.split(rest)[0]):
        return True
    if _TALLY.match(rest) or (not clause.strip() and _ADVICE.search(lead + rest)):
        return True
    conditional = governs(lead) or _TRAILING_IF.match(rest) or _CONDITION_NEXT.match(rest)
    return bool(conditional and _FUTURE.search(sentence, start, end))
