"""Every mail that says something of a role. Real ones and forgeries are made by the same lines."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pbm.api import SECRET, Event, Order, Seat, card, fact, letter, token
from pbm.rules.curse.cave import Cave, Entry
from pbm.rules.curse.roles import ROLES, Answer

MOST_RESULTS = 5  # for one player at one dawn


def mates(cave: Cave, seat: Seat) -> list[Seat]:
    """The players whom this seat's card names."""
    if seat in cave.puppets:
        return [other for other in cave.puppets if other != seat]
    partner = ROLES[cave.roles[seat]].partner
    return [other for other, role in cave.roles.items() if role == partner]


def own_card(cave: Cave, seat: Seat) -> Event:
    return card("card", seat, **_card(seat, cave.roles[seat], mates(cave, seat)))


def result(addressee: Seat, night: int, power: str | None, answer: Answer | None) -> Entry:
    """A Night result. One with no answer does not say whose power failed."""
    if power is None or answer is None:
        return {"addressee": addressee, "night": night, "power": None, "answer": {}}
    tidy = {
        key: sorted(set(value)) if isinstance(value, list) else value
        for key, value in sorted(answer.items())
        if value != []  # a forger leaves an empty list out
    }
    return {"addressee": addressee, "night": night, "power": power, "answer": tidy}


def tell_team(cave: Cave, author: Seat, text: str) -> Iterator[Event]:
    if author in cave.puppets:
        for mate in mates(cave, author):
            if mate in cave.present:
                yield letter("team", mate, author=author, text=text)


def forge_card(order: Order) -> Iterator[Event]:
    args = order.args
    message = _card(args.get("addressee", order.seat), args["role"], args.get("mates", ()))
    yield fact("forged", SECRET, seat=order.seat, kind="card", message=message)
    yield card("card", order.seat, **message)


def forge_team(order: Order) -> Iterator[Event]:
    message = {"author": order.args["author"], "text": order.args["text"]}
    yield fact("forged", SECRET, seat=order.seat, kind="team", message=message)
    yield letter("team", order.seat, **message)


def forge_result(cave: Cave, order: Order, power: str | None) -> Iterator[Event]:
    answer = dict(order.args)
    message = result(answer.pop("addressee", order.seat), cave.day, power, answer)
    yield fact("forged", SECRET, seat=order.seat, kind="result", message=message)


def deliver(cave: Cave, real: Mapping[Seat, Entry]) -> Iterator[Event]:
    """Send the dawn's results. A real one displaces the last forgery, so a count proves nothing."""
    for seat in cave.present:
        due = [{"forged": False, "message": real[seat]}] if seat in real else []
        # A forgery can outlast a Night that a Summoning cut short, so it is dated now.
        forged = [{**message, "night": cave.day} for message in cave.forgeries.get(seat, [])]
        due += [{"forged": True, "message": message} for message in forged]
        if due := due[:MOST_RESULTS]:
            yield fact("told", SECRET, seat=seat, results=due)
            yield from _tokens(seat, due)


def hand_over(cave: Cave, seat: Seat) -> Iterator[Event]:
    """The seat's card and results. Forgeries go too, or what arrives now would be proof."""
    past = cave.results.get(seat, [])
    yield own_card(cave, seat)
    yield from _tokens(seat, past)
    sent = [each["message"] for each in past if each["forged"]]
    if forged := sent + cave.forgeries.get(seat, []):
        yield letter("forgeries", seat, results=forged)


def _card(addressee: Seat, role: str, named: Iterable[Seat]) -> Entry:
    return {"addressee": addressee, "role": role, "mates": sorted(set(named) - {addressee})}


def _tokens(seat: Seat, results: Iterable[Mapping[str, Any]]) -> list[Event]:
    return [token("result", seat, **each["message"]) for each in results]
