"""Lines that were meant for a plan but could not be read as part of it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pbm.api import Form
from pbm.orders.decoration import TypedLine
from pbm.orders.found import Found
from pbm.orders.patterns import key, openers, parse


def missed_steps(lines: Sequence[TypedLine], finds: Sequence[Found]) -> Iterator[Found]:
    """An attempt for each `gather` form that has, in a paragraph of its plan, an unread list item
    or a line whose first word is a slip for one of its own."""
    read = {number for found in finds for number in found.lines}
    plans = {n: found.form for found in finds if found.form.gather for n in found.lines}
    for filled, group in groupby(range(len(lines)), lambda n: bool(plans and lines[n].bare)):
        paragraph = list(group) if filled else []
        form = next((plans[n] for n in paragraph if n in plans), None)
        for n in paragraph:
            if form and n not in read and not lines[n].doubtful and _like_a_step(form, lines[n]):
                yield Found(form, {}, lines[n].bare, range(n, n + 1), False, "unclear")
                return


def _like_a_step(form: Form, line: TypedLine) -> bool:
    from rapidfuzz.distance import OSA

    first = key(line.bare[:40].split()[0].rstrip(":,."))
    verbs = {word for pattern in form.patterns for word in openers(parse(pattern)) if len(word) > 4}
    return line.bulleted or any(OSA.distance(first, verb) == 1 for verb in verbs)
