"""Whether a short reply only approves, in whatever words. It is for the public orders of rules
that read plain words. A post, a secret order or one that needs confirming takes YES itself."""

import re
from collections.abc import Iterable

from pbm.api._names import fold


def _squeezed(words: str) -> list[str]:
    """The same for "yes" and "Yesss"."""
    return re.sub(r"(\w)(?:\1{2,}|\1\b)", r"\1", fold(words)).split()


_APPROVING = frozenset(
    _squeezed(
        "y ya yah yea yeah yeh yes yep yup yas aye ok okay okey k alright sure correct right "
        "exactly precisely absolutely definitely indeed certainly course agreed agree approve "
        "approved confirm confirmed affirmative perfect great fine good lovely brilliant brill "
        "excellent wonderful awesome cool nice ace fab super splendid grand sweet beautiful "
        "amazing spot bingo lgtm go ahead proceed send ship lock nailed works nicely better happy"
    )
)
# These add nothing, and reverse nothing. Any other word may do either.
_EMPTY = frozenset(
    _squeezed(
        "oh ah ha haha lol yay well now then please pls thanks thank you thx ta cheers much "
        "that thats this it its is the one plan all looks sounds seems to for with "
        "like a i im we lets do will what meant wanted just very really so of on in em and got "
        "enough dokey thing x xo xoxo best regards love thatll"
    )
)
_PUT_OFF = re.compile(
    r"\?|\.\.\.|…|(?i:\bi will\b|\byeah,? right\b|\bm good\b|^oh great)|[👎❌🙄🤔]"
)
_SAYINGS = re.compile(
    r"(?i)[👍👌✅✔]|\b(?:do (?:it|that)|why not|please do|love (?:it|that|this)|you got it"
    r"|make it so|let['’]?s roll|sounds like a plan|no changes)\b"
)
_FOR_ME = re.compile(r"(?i)\b(?:to|for|by|with) me\b")
_MOST_WORDS = 14


def approves(text: str, own_names: Iterable[str]) -> bool:
    """`own_names` may sign it."""
    if len(text) > 200 or _PUT_OFF.search(text):
        return False
    said = _SAYINGS.sub(" yes ", _FOR_ME.sub("", text))
    signed = {word for name in own_names for word in _squeezed(name)} - _APPROVING
    typed = _squeezed(said)
    while typed and typed[-1] in _EMPTY | signed:
        typed.pop()
    known = _APPROVING | _EMPTY
    return len(typed) <= _MOST_WORDS and known.issuperset(typed) and bool(_APPROVING & {*typed})
