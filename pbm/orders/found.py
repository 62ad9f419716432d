"""An order as read, and what becomes of several in one mail."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pbm.api import Form

Args = Mapping[str, Any]
Doubt = Literal["name", "unclear", "hedged", "several", "untrusted", "threaded", "withdrawn"]

MOST_SUGGESTIONS = 6


@dataclass(frozen=True)
class Found:
    """One order, or one attempt at an order."""

    form: Form
    args: Args  # empty when in doubt
    typed: str  # the line or sentence; for a form with a `text` slot, its first line
    lines: range
    exact: bool  # those lines hold nothing but the order, in one of the form's patterns
    doubt: Doubt | None
    """None: it counts. name: the name typed, `unknown`, fits nobody or several. unclear: it looks
    like an order but is not in the grammar. hedged: a question, condition, negation, intention or
    report. several: different ones of a `single` form. untrusted: any on a doubtful line.
    withdrawn: it would take back an order of this form, and the game has no form for that.
    threaded: it is inside private talk; only the caller sets this."""
    unknown: str = ""
    suggestions: tuple[Args, ...] = ()  # complete arguments that may have been meant


def doubted(found: Found, doubt: Doubt) -> Found:
    """What would have counted, as a suggestion. An attempt keeps the doubt that it has."""
    if found.doubt:
        return found
    return replace(found, args={}, exact=False, doubt=doubt, suggestions=(found.args,))


def distinct(choices: Iterable[Args]) -> tuple[Args, ...]:
    return tuple({repr(args): args for args in choices}.values())[:MOST_SUGGESTIONS]


def settle(finds: Sequence[Found], hinted: Mapping[Form, list[Found]]) -> list[Found]:
    """Weigh each form's finds against each other, and against those that only a hint caught."""
    by_form: dict[Form, list[Found]] = {form: [] for form in hinted}
    for found in finds:
        by_form.setdefault(found.form, []).append(found)
    settled: list[Found] = []
    for form, its in by_form.items():
        settled += _settle_form(form, its, hinted.get(form, []))
    return sorted(settled, key=lambda found: found.lines.start)


def _settle_form(form: Form, finds: list[Found], hinted: list[Found]) -> list[Found]:
    if not finds:
        return [_merged(hinted)]
    if form.gather:
        trusted = [found for found in finds if found.doubt != "untrusted"]
        untrusted = [found for found in finds if found.doubt == "untrusted"]
        plans = [_gathered(group) for group in (trusted, untrusted) if group]
        return [*plans, *hinted[:1]]  # a hinted sentence may be a step that was left out
    if not form.single:
        return _once_each(finds)
    orders = [found for found in finds if not found.doubt]
    if not orders:
        return [_merged(finds + hinted)]
    first = orders[0]
    trusted = [found for found in finds + hinted if found.doubt != "untrusted"]
    if rivals := [found for found in trusted if _differs(found, first.args)]:
        meant = distinct(args for found in [first, *rivals] for args in _meant(found))
        return [replace(doubted(first, "several"), suggestions=meant)]
    return [next((order for order in orders if order.exact), first)]


def _meant(found: Found) -> tuple[Args, ...]:
    return found.suggestions if found.doubt else (found.args,)


def _differs(found: Found, args: Args) -> bool:
    return found.doubt == "name" or any(meant != args for meant in _meant(found))


def _once_each(finds: list[Found]) -> list[Found]:
    kept: dict[str, Found] = {}
    for found in finds:
        kept.setdefault(repr((found.doubt, found.unknown, _meant(found))), found)
    return list(kept.values())


def _merged(attempts: list[Found]) -> Found:
    """One question is enough. It is about the first attempt that names anything."""
    if withdrawal := next((found for found in attempts if found.doubt == "withdrawn"), None):
        return withdrawal
    trusted = [found for found in attempts if found.doubt != "untrusted"]
    naming = [found for found in trusted + attempts if found.suggestions or found.unknown]
    meant = distinct(args for found in attempts for args in found.suggestions)
    return replace((naming or attempts)[0], suggestions=meant)


def _gathered(finds: list[Found]) -> Found:
    """A plan with a line left out is another plan, so one line in doubt puts all in doubt."""
    args = {"lines": [found.typed for found in finds]}
    lines = range(finds[0].lines.start, finds[-1].lines.stop)
    if attempt := next((found for found in finds if found.doubt), None):
        whole = all(_meant(found) for found in finds)
        return replace(attempt, lines=lines, suggestions=(args,) if whole else ())
    exact = sum(len(found.lines) for found in finds) == len(lines)
    return replace(finds[0], args=args, lines=lines, exact=exact)
