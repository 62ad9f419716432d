"""A Leader who would rather not plan."""

import re
from collections.abc import Collection

from pbm.api import Order, Seat, Verdict, accept, refuse
from pbm.rules.norman.mentions import sentences, words
from pbm.rules.norman.players import check_handover
from pbm.rules.norman.state import Heist

_JOB = (
    r"(?:lead|(?<!\ba )plan|do (?:it|this)(?: one)?|take (?:over|it|this|the lead)"
    r"|be (?:the )?leader)"
)
_INSTEAD = r"(?: instead| for me| please)?\W*$"
_UNWILLING = re.compile(
    rf"(?i)\b(?:(?:some|any)(?:one|body)(?: else)?|one of you)\b(?: \w+){{0,3}} {_JOB}\b"
    r"|\bsome(?:one|body) else(?:['’]?s turn|['’]?s? go| please)?\W*$"
    rf"|\byou {_JOB}{_INSTEAD}|^give it to \w+\W*$"
    rf"|(?<!\bi )(?<!\bwe )\b(?:can|should|could)(?: you)? {_JOB}{_INSTEAD}"
    rf"|\b(?:let|can|could) (?!me\b|i\b|us\b|we\b)\w+ {_JOB}{_INSTEAD}"
    rf"|\b(?:can['’]?t|cannot|do(?:n['’]?t| not) (?:want to|wanna)|rather not|no time to) {_JOB}\b"
    r"|\bmake \w+(?: else)? (?:the )?(?:leader|boss)\b|\b(?:pass|give|hand)\w* (?:\w+ )?the lead\b"
    r"|\b(?:hand(?:ing)? (?:it )?over|step(?:ping)? down|resign|abdicate|skip me|count me out"
    r"|too busy|not me)(?: to \w+| please| today| sorry)*\W*$"
    r"|(?:^|, |\bi(?:['’]?ll| will)? (?:have to |gotta )?)pass(?: this \w+| please| sorry)*\W*$"
)
_WILL_PLAN = re.compile(r"(?i)\b(?:i['’]?ll|will) (?:plan|send|do)\b|\b(?:until|till|yet)\b")
_LONGEST = 30  # words


def read_handover(
    heist: Heist, seat: Seat, text: str, given: Collection[str], answers: str | Order
) -> Verdict | None:
    """PASS is also how anybody passes in advance. So it gives up the lead only in answer to the
    mail that asks for the plan, or for this very thing. Otherwise that is offered."""
    if "plan" in given or "hand_over" in given:
        return None
    order = Order("hand_over", seat)
    unwilling = len(words(text)) <= _LONGEST and any(map(_UNWILLING.search, sentences(text)))
    unwilling = unwilling and not _WILL_PLAN.search(text)
    if not heist.may_hand_over(seat):
        return check_handover(heist, seat) if unwilling else None
    asked = answers == "opening" or (isinstance(answers, Order) and answers.form == order.form)
    if asked and set(given) == {"pass"} and (unwilling or not text):
        return accept("", give=[order])
    if unwilling or "pass" in given:
        return refuse("is_it_a_handover", offer=order, heir=heist.after(seat))
    return None
