"""Whether anything in a mail bears on what the sender declared.

Only a condition, an attribution or a retraction does. A second order is weighed by `settle`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pbm.orders import english, mood, second_thoughts
from pbm.orders.clauses import Force
from pbm.orders.context import Context
from pbm.orders.declarations import Declaration
from pbm.orders.found import Found, doubted
from pbm.orders.matching import skip
from pbm.orders.passages import Part
from pbm.orders.patterns import slots_of
from pbm.orders.sentences import still_quoting
from pbm.orders.withdrawals import undone_by

_STARRED = re.compile(r"\*\w[^*]{0,40}|\w[^*]{0,40}\*")  # how chat corrects a word
_SPEAKER = english.regex(
    r"(?:^|[.!?]\s)\W{0,9}(?:from |for |per )?(?P<name>[^:,>(–—]{1,40}?)(?:'s(?: \w+){1,2})?"
    r"(?: ?\([^()]{1,30}\)|,? (?:at |on )?(?:\w+day|\d[\d:. ]{0,6}(?:[ap]m)?))?"
    r" ?[:–—-]\W{0,9}$"
)
_OTHER_PEOPLE = english.regex(r"(?:also )?(?:you(?: \w+)?|every\w+|them|him|her|town|scum)")
_VOCATIVE = english.regex(
    r"\b(?:every(?:one|body)|people|guys|folks|y'?all|all of you|come on|please)\W*$"
)
_AUDIENCE = english.regex(
    r"\b(?:you|your|y'?all|every(?:one|body)|people|guys|folks|town|we|us|let'?s|please|"
    r"don'?t vote|come on|wake up|listen|(?:trust|follow|join|believe) me|plan|advice|"
    r"simple|right thing)\b"
)
_HONOUR = english.regex(rf"\b(?:{english.HONOUR})\b")
_NEARBY = 6  # sentences within which a correction may follow


@dataclass(frozen=True)
class Read:
    """A part of the mail, with what it declares. It is talk if that is nothing."""

    part: Part
    declarations: Sequence[Declaration]


def weighed(mail: Sequence[Read], context: Context) -> Iterator[Found]:
    """Each declaration's order, in doubt if anything bears on it."""
    if not any(read.declarations for read in mail):
        return
    last_retraction = max((n for n, read in enumerate(mail) if _retracts(read)), default=-1)
    tallied = [
        each
        for read in mail
        for each in read.declarations
        if each.found.form.public and _speaker(each.lead, each.found, context)
    ]
    others = set(map(id, tallied if len(tallied) > 1 else []))
    for number, (read, before, framed) in enumerate(_with_what_precedes(mail)):
        later = [each for each in mail[number + 1 : number + 1 + _NEARBY] if not each.part.doubtful]
        for declaration in read.declarations:
            found = declaration.found
            if id(declaration) in others:
                continue
            unsettled = not found.doubt and (
                framed
                or number < last_retraction
                or _is_led_into(declaration, read.part, before, context)
                or _is_qualified(declaration, context)
                or _is_reconsidered(found, read.part, later, context)
            )
            yield doubted(found, "hedged") if unsettled else found


def _with_what_precedes(mail: Sequence[Read]) -> Iterator[tuple[Read, str, bool]]:
    """Each part, the talk just before it, and whether it is within a quotation or supposition."""
    before, quote, framed = "", "", False
    for read in mail:
        sentence = read.part.sentence
        if read.part.opens_paragraph:
            introduces = not english.FINISHED.search(before) or before.endswith("?")
            quote, framed = "", introduces and mood.frames(before)
        yield read, before, framed or bool(quote)
        quote = quote if read.part.whole else still_quoting(quote, sentence.text)
        if read.declarations:
            before = ""
        elif not english.ENDS.fullmatch(sentence.text):
            before = sentence.flat[-400:]
            framed = framed or mood.frames(before)


def _is_led_into(declaration: Declaration, part: Part, before: str, context: Context) -> bool:
    """Whether the words before it, in its sentence or left unfinished above, govern it."""
    found, lead = declaration.found, declaration.lead
    if lead and (mood.governs(lead) or _speaker(lead, found, context)):
        return True
    if _is_no_order(declaration, part, before, context):
        return True
    if context.names_other_phase(before) or context.names_other_phase(lead.strip()):
        return True
    if not before or (english.FINISHED.search(before) and not before.endswith("..")):
        return False
    if declaration.aside.lstrip(" ").startswith(("\nand ", "\nbut ")):
        return True  # the sentence above goes on below it
    if part.wrapped and _runs_on(before, declaration):
        return True
    if before.endswith((":", ",")):
        return mood.governs(before) or _speaker(before, found, context)
    # An order that names nothing, such as READY, takes its meaning from the line above it.
    return mood.trails_off(before) or (not found.args and mood.is_conditional(before))


def _is_no_order(declaration: Declaration, part: Part, before: str, context: Context) -> bool:
    """Whether words that could be an order are here a plea to the table, or a compliment."""
    if not (declaration.found.form.public and declaration.found.args):
        return False
    runs_on = not part.sentence.opens_line or before.endswith((",", ":"))
    near = (
        f"{before if runs_on and not english.GREETING.fullmatch(before) else ''} {declaration.lead}"
    )
    if declaration.force is Force.BARE:
        exclaimed = not part.sentence.opens_line and part.sentence.text.endswith("!")
        if exclaimed or _AUDIENCE.search(f"{near[-400:]} {declaration.aside[:400]}"):
            return True
    lead = declaration.lead[-200:]
    if declaration.force is Force.CAPITALS:
        urged = _VOCATIVE.search(lead) or context.index.fits(lead, ["seat"])
        if urged or (lead.rstrip().endswith(",") and declaration.aside.startswith(", and")):
            return True
    return declaration.force is not Force.SET_OFF and bool(_HONOUR.search(near[-200:]))


def _runs_on(above: str, declaration: Declaration) -> bool:
    """Whether a line that may have been wrapped needs the declaration to finish its sentence."""
    end, found = above[-60:], declaration.found
    if english.DANGLING.search(end) and not end.lower().endswith(", i think"):
        return True
    if declaration.force is Force.SET_OFF:
        return False
    by_itself = found.exact and found.args and found.form.public and found.form.single
    return not by_itself or bool(english.OPEN_ENDED.search(end)) or mood.governs(end)


def _speaker(lead: str, found: Found, context: Context) -> bool:
    """Whether it follows another player's name, as in a tally."""
    speaker = _SPEAKER.search(" ".join(lead[-200:].rpartition("\n")[2].split()))
    if speaker and _OTHER_PEOPLE.fullmatch(speaker["name"]):
        return True
    keys = context.index.fits(speaker["name"], ["seat"]) if speaker else []
    return bool(keys) and keys not in (context.index.fits("myself"), list(found.args.values()))


def _is_qualified(declaration: Declaration, context: Context) -> bool:
    """Whether the rest of its own sentence asks, limits or corrects it."""
    aside = " ".join(declaration.aside.split())
    if not aside:
        return False
    asks = "?" in aside and (declaration.force is not Force.SET_OFF or len(aside.split()) < 5)
    corrected = second_thoughts.corrects(aside[:400]) and _rivals(aside, declaration.found, context)
    return bool(asks or corrected) or second_thoughts.retracts(aside) or mood.qualifies(aside, True)


def _retracts(read: Read) -> bool:
    whole, words = read.part.whole, read.part.sentence.flat
    # A plan's steps are the player's story. The text of SAY is the player speaking.
    if whole and all(slot.kinds != ("text",) for slot in slots_of(whole.form)):
        return False
    pointed = whole or second_thoughts.is_pointed(words)
    return bool(pointed) and not read.part.doubtful and second_thoughts.retracts(words)


def _is_reconsidered(order: Found, part: Part, later: Sequence[Read], context: Context) -> bool:
    """Whether the sentences that follow limit it, withdraw it or put another name in its place."""
    distance = 0
    for read in later:
        sentence = read.part.sentence
        if any(undone_by(each.found, context) is order.form for each in read.declarations):
            return True
        words = sentence.flat[:400]
        if read.declarations or english.ENDS.fullmatch(words):
            distance += bool(read.declarations)
            continue
        if second_thoughts.hesitates(words) or (distance < 2 and second_thoughts.retracts(words)):
            return True
        correcting = second_thoughts.corrects(words) and (distance < 2 or len(words.split()) < 7)
        if correcting and _rivals(words, order, context):
            return True
        if distance == 0 and (
            mood.qualifies(words, False)
            or second_thoughts.balks(words)
            or _offers_another(read.part, order, context)
            or _runs_into(part, read.part, context)
        ):
            return True
        distance += 1
    return False


def _rivals(words: str, order: Found, context: Context) -> bool:
    """Whether these words name somebody whom the order does not."""
    if not order.args or order.form.gather:
        return False
    known = [*order.args.values(), *context.index.fits("myself")]
    kinds = [kind for slot in slots_of(order.form) for kind in slot.kinds]
    return any(named not in known for named in context.index.mentioned(words, kinds))


def _offers_another(part: Part, order: Found, context: Context) -> bool:
    """Whether it is little but another name, and neither a signature nor a heading."""
    sentence, words = part.sentence, part.sentence.flat[:200]
    if not _rivals(words, order, context):
        return False
    if sentence.opens_line and context.index.fits(words):
        return bool(_STARRED.fullmatch(sentence.typed))
    rest = context.index.without_names(words)
    return second_thoughts.is_mere_choice(rest)


def _runs_into(order: Part, below: Part, context: Context) -> bool:
    """Whether an order in prose, with no full stop, goes on in lower case on the next line."""
    above, words = order.sentence, below.sentence.text
    if below.sentence.lines.start != above.lines.stop or not above.typed.startswith(("I ", "I'")):
        return False
    fresh = english.NEW_CLAUSE.match(words) or skip(english.COURTESY, words, 0)
    return (
        above.text[-1].isalnum() and words[0].islower() and not (fresh or context.index.fits(words))
    )
