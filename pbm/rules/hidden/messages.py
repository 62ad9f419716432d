"""Every mail that says something of a role. Real ones and forgeries are made by the same lines.

`words` are what a mail's template needs besides its message. They must hold no secret that the
message does not.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pbm.api import SECRET, Event, Order, Seat, Verdict, accept, card, fact, letter, refuse, token
from pbm.rules.hidden.night import Answer
from pbm.rules.hidden.state import Entry, HiddenGame

MOST_RESULTS = 5  # for one player at one dawn


def real_card(seat: Seat, role: str, mates: Iterable[Seat], **words: Any) -> Event:
    return card("card", seat, **_card(seat, role, mates), **words)


def forge_card(order: Order, **words: Any) -> Iterator[Event]:
    args = order.args
    message = _card(args.get("addressee", order.seat), args["role"], args.get("mates", ()))
    yield fact("forged", SECRET, seat=order.seat, kind="card", message=message)
    yield card("card", order.seat, **message, **words)


def mates_named(order: Order) -> int:
    """How many others a forged card would name."""
    return len(set(order.args.get("mates", ())) - {order.args.get("addressee", order.seat)})


def tell_team(author: Seat, readers: Iterable[Seat], text: str) -> list[Event]:
    return [letter("team", reader, author=author, text=text) for reader in readers]


def forge_team(order: Order) -> Iterator[Event]:
    message = {"author": order.args["author"], "text": order.args["text"]}
    yield fact("forged", SECRET, seat=order.seat, kind="team", message=message)
    yield from tell_team(message["author"], [order.seat], message["text"])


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


def check_forged_result(ordered: int) -> Verdict:
    """`ordered` is how many the sender already has due."""
    if ordered >= MOST_RESULTS:
        return refuse("forge_full", most=MOST_RESULTS)
    return accept("result_forged", number=ordered + 1, most=MOST_RESULTS)


def forge_result(order: Order, night: int, power: str | None) -> Iterator[Event]:
    answer = dict(order.args)
    message = result(answer.pop("addressee", order.seat), night, power, answer)
    yield fact("forged", SECRET, seat=order.seat, kind="result", message=message)


def deliver(
    game: HiddenGame, seats: Iterable[Seat], night: int, real: Mapping[Seat, Entry], **words: Any
) -> Iterator[Event]:
    """Send the dawn's results. A real one displaces the last forgery, so a count proves nothing."""
    for seat in seats:
        due = [{"forged": False, "message": real[seat]}] if seat in real else []
        # A forgery can outlast a Night that was cut short, so it is dated now.
        forged = [{**message, "night": night} for message in game.forgeries.get(seat, [])]
        due += [{"forged": True, "message": message} for message in forged]
        if due := due[:MOST_RESULTS]:
            yield fact("told", SECRET, seat=seat, results=due)
            yield from _tokens(seat, due, words)


def results_due(game: HiddenGame, able: int) -> int:
    """The most that a dawn could send, if `able` players might each have a real one."""
    return able + sum(map(len, game.forgeries.values()))


def past_results(game: HiddenGame, seat: Seat, **words: Any) -> Iterator[Event]:
    """For a seat's new holder. Forgeries go too, or what arrives now would be proof."""
    past = game.results.get(seat, [])
    yield from _tokens(seat, past, words)
    sent = [each["message"] for each in past if each["forged"]]
    if forged := sent + game.forgeries.get(seat, []):
        yield letter("forgeries", seat, results=forged, **words)


def _card(addressee: Seat, role: str, named: Iterable[Seat]) -> Entry:
    return {"addressee": addressee, "role": role, "mates": sorted(set(named) - {addressee})}


def _tokens(seat: Seat, results: Iterable[Entry], words: Mapping[str, Any]) -> list[Event]:
    return [token("result", seat, **each["message"], **words) for each in results]
