"""A name or an everyday word on a line by itself, which only the rest of the mail can explain."""

from collections.abc import Sequence
from dataclasses import replace

from pbm.orders import english
from pbm.orders.clauses import Ending, Force, ending_of
from pbm.orders.context import Context
from pbm.orders.decoration import is_bold, is_coloured, is_red
from pbm.orders.found import Found, doubted
from pbm.orders.matching import Fit, fits, names_in
from pbm.orders.passages import Part


class Body:
    """What the sender typed, without greetings, thanks and signature."""

    def __init__(self, parts: Sequence[Part], context: Context) -> None:
        self.parts = [part for part in parts if not (part.doubtful or _is_formality(part, context))]
        typed = (part.sentence.typed for part in self.parts)
        self.colourful = any(is_coloured(each) and not is_red(each) for each in typed)


def _is_formality(part: Part, context: Context) -> bool:
    words = part.sentence.flat[:100]
    signed = english.SIGN_OFF.match(words)
    name = signed["name"].strip(" .,") if signed else words
    return not name or context.index.is_sender(name) or bool(english.GREETING.fullmatch(words))


def lone_name(part: Part, body: Body, context: Context) -> Found | None:
    """The order of a pattern that is only a slot.

    People put a name in bold to address its owner, so it counts only in red, or in bold as the
    whole mail. A plain one may be an answer to anything, so it is an attempt at most.
    """
    sentence = part.sentence
    text, typed = sentence.text, sentence.typed
    if len(text) > 80 or text.count(" ") > 9 or not sentence.fills_line or text.endswith(","):
        return None
    for rule in context.grammar.slot_first:
        for fit in () if rule.whole_line else fits(rule.nodes, text, Fit()):
            args = names_in(fit, text, context.index)
            after = args and ending_of(rule, Force.BARE, args, sentence, fit.end, context)
            if not args or not after or after[0] > Ending.PADDED:
                continue
            order = Found(rule.form, args, typed, sentence.lines, False, None)
            if fit.words:
                return replace(order, exact=after[0] is Ending.NONE and not rule.sentence)
            last = not body.parts or body.parts[-1] is part
            alone = last and len(body.parts) < 2
            if text.startswith("@") or (context.index.is_sender(text) and not is_red(typed)):
                return None
            # Among other colours, red only marks a suspect in a list.
            red = is_red(typed) and not body.colourful
            if (red or (is_bold(typed) and alone)) and not context.index.is_sender(text):
                return order
            timed = any(word["time"] for word in context.grammar.times.filler.finditer(text))
            if timed or alone or is_red(typed) or (is_bold(typed) and last):
                return doubted(order, "unclear")
    return None


def is_shouted(found: Found) -> bool:
    """Whether this is an order only in a mail that holds no talk: STOP may be said to the table."""
    word = english.WORD.search(found.form.patterns[0])
    plain = found.form.everyday and not found.args and ":" not in found.typed
    return bool(plain and found.doubt != "name" and word and english.EXCLAMATION.match(word[0]))
