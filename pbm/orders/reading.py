"""Reading a mail: first what the sender declares, then whether anything bears on it."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from pbm.api import Form, Names
from pbm.orders.attempts import hinted
from pbm.orders.ballots import Opinion
from pbm.orders.bearing import Read, weighed
from pbm.orders.context import Context
from pbm.orders.declarations import Declaration, declared
from pbm.orders.decoration import typed_lines
from pbm.orders.found import Found, doubted, settle
from pbm.orders.grammar import grammar
from pbm.orders.lone_words import Body, is_shouted, lone_name
from pbm.orders.naming import NameIndex
from pbm.orders.passages import Part, parts_of
from pbm.orders.withdrawals import without_replaced, without_retracted


def read(
    lines: Sequence[str],
    forms: Sequence[Form],
    names: Mapping[str, Names],
    *,
    timer: str,
    phase: str,
    doubtful: Container[int] = (),
) -> list[Found]:
    """The orders and attempts in these lines, in the order typed.

    `doubtful` numbers the lines that the sender may only have quoted.
    """
    context = Context(grammar(tuple(forms), timer), NameIndex(names), phase)
    typed = typed_lines(lines, doubtful)
    mail, votes = _declarations(parts_of(typed, context), context), dict[int, Found]()
    if (ballot := context.grammar.ballot) and not all(map(_is_plain_order, mail)):
        opinion = Opinion(ballot, mail, context)
        mail, votes = opinion.revised(), opinion.attempts()
    finds = [
        replace(doubted(found, "untrusted"), doubt="untrusted", unknown="")
        if typed[found.lines.start].doubtful
        else found
        for found in weighed(mail, context)
    ]
    hints = _hints(mail, finds, votes, context)
    finds = without_replaced(without_retracted(finds, hints, context), context)
    return settle(sorted(finds, key=lambda found: found.lines.start), hints)


def _declarations(parts: list[Part], context: Context) -> list[Read]:
    body = Body(parts, context)
    mail: list[Read] = []
    for part in parts:
        previous = mail[-1] if mail else None
        said = [Declaration(part.whole)] if part.whole else declared(part, context)
        listed = previous and previous.part.sentence.text.endswith(":")  # a name under a heading
        if not said and not listed and (name := lone_name(part, body, context)):
            said = [Declaration(name)]
        mail.append(Read(part, said))
    in_body = set(map(id, body.parts))
    if any(id(each.part) in in_body and not each.declarations for each in mail):
        return [
            Read(each.part, [one for one in each.declarations if not is_shouted(one.found)])
            for each in mail
        ]
    return mail


def _is_plain_order(read: Read) -> bool:
    return any(one.found.exact for one in read.declarations)


def _hints(
    mail: list[Read], finds: list[Found], votes: Mapping[int, Found], context: Context
) -> dict[Form, list[Found]]:
    """What the talk hints at. Hints before an order of a `single` form only led up to it."""
    given = {found.form: found.lines for found in finds if found.form.single and not found.doubt}
    hints: dict[Form, list[Found]] = {}
    for number, each in enumerate(mail):
        for one in each.declarations:
            if given.get(one.found.form) == one.found.lines:
                hints.pop(one.found.form, None)
        if not (each.declarations or each.part.doubtful):
            its = hinted(each.part.sentence, context)
            for found in its or ([votes[number]] if number in votes else []):
                hints.setdefault(found.form, []).append(found)
    return hints
