"""Lines that were meant for a plan but could not be read as part of it."""

from collections.abc import Iterator, Sequence

from pbm.api import Form
from pbm.orders.found import Found
from pbm.orders.markup import Line
from pbm.orders.patterns import key, openers, parse


def missed_steps(lines: Sequence[Line], finds: Sequence[Found]) -> Iterator[Found]:
    """An attempt for each `gather` form that has, in a paragraph of its plan, an unread list item
    or a line whose first word is a slip for one of its own."""
    read = {number for found in finds for number in found.lines}
    plans = {n: found.form for found in finds if found.form.gather for n in found.lines}
    paragraph: list[int] = []
    for number in range(len(lines) + 1 if plans else 0):
        if number < len(lines) and lines[number].bare:
            paragraph.append(number)
            continue
        form = next((plans[n] for n in paragraph if n in plans), None)
        for n in paragraph:
            line = lines[n]
            if form and n not in read and not line.doubtful and _like_a_step(form, line):
                yield Found(form, {}, line.bare, range(n, n + 1), False, "unclear")
                return
        paragraph = []


def _like_a_step(form: Form, line: Line) -> bool:
    from rapidfuzz.distance import OSA

    first = key(line.bare[:40].split()[0].rstrip(":,."))
    verbs = {word for pattern in form.patterns for word in openers(parse(pattern)) if len(word) > 4}
    return line.bulleted or any(OSA.distance(first, verb) == 1 for verb in verbs)
