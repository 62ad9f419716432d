"""A decided game's record, and checking one from the record alone. See docs/dice.md."""

import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from pbm import rulesets
from pbm.api import Entrant, Names
from pbm.api._dice import commitment
from pbm.engine.context import Context
from pbm.engine.game.play import Cause, Play, as_stored, with_characters
from pbm.engine.game.state import Game
from pbm.store import Entry

FORMAT = 1
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")


def export(context: Context, game: Game) -> dict[str, Any]:
    assert game.play
    log = context.store.events.after(game.id, 0)
    deal = max(
        n for n, entry in enumerate(log) if (entry.origin, entry.event.type) == ("engine", "dealt")
    )
    names = {seat: holder.name for seat, holder in game.holders.items()}
    record = {
        "format": FORMAT,
        "game": game.id,
        "title": game.options.title,
        "rules": game.options.rules,
        "rules_version": log[deal].event.data["version"],
        "commitment": game.commitment,
        "seed": game.seed,
        "names": names,
        "earlier_names": {s: each for s in names if (each := game.chronicle.earlier_names(s))},
        "result": _result(game.play, names),
        "entrants": log[deal].event.data["entrants"],
        "characters": log[deal].event.data["characters"],
        "settings": log[deal].event.data["settings"],
        "steps": list(_steps(log[deal:])),
    }
    return dict(_without_addresses(as_stored(record)))


def _steps(log: list[Entry]) -> Iterator[dict[str, Any]]:
    starts = [n for n, e in enumerate(log) if (e.origin, e.event.type) == ("engine", "step")]
    for start, end in zip_longest(starts, starts[1:]):
        events = [vars(entry.event) for entry in log[start:end] if entry.origin == "rules"]
        yield {**log[start].event.data, "events": events}


def _result(play: Play, names: dict[str, str]) -> dict[str, Any]:
    status = play.rules.status(play.state, Names({s: [name] for s, name in names.items()}), True)
    outcome = play.rules.outcome(play.state)
    points = outcome.points if outcome and play.rules.wait(play.state) is None else {}
    return {**status.game, "players": status.players, "points": points}


def _without_addresses(data: Any) -> Any:
    """Players may have typed some. A stand-in as long as the address changes no result."""
    if isinstance(data, dict):
        return {key: _without_addresses(value) for key, value in data.items()}
    if isinstance(data, list):
        return [*map(_without_addresses, data)]
    return _ADDRESS.sub(lambda found: "x" * len(found[0]), data) if isinstance(data, str) else data


class Differs(Exception):
    """The first thing in a record that is not as its seed and orders make it."""


def verify(record: Any) -> tuple[int, int]:
    """Play the record again. Returns how many draws and events were checked."""
    if record["format"] != FORMAT:
        raise Differs(f"The record is in format {record['format']}. Check it with a newer pbm.")
    rules, seed, settings = rulesets.load(record["rules"]), record["seed"], record["settings"]
    if record["rules_version"] != rules.version:
        raise Differs(
            f"The game was played under version {record['rules_version']} of its rules, and this "
            f"is version {rules.version}. Check it with the release that played it."
        )
    _same("The seed's SHA-256", record["commitment"], commitment(seed))
    chosen = [
        Entrant(**each | ({"character": None, "drawn": False} if each["drawn"] else {}))
        for each in record["entrants"]
    ]
    entrants = with_characters(chosen, record["characters"], seed)
    for stated, entrant in zip(record["entrants"], entrants, strict=True):
        _same(f"The character of {record['names'][entrant.seat]}", stated, vars(entrant))
    play, draws, events = Play(rules, seed, entrants, settings), 0, 0
    for number, stated in enumerate(record["steps"], 1):
        step = play.step(Cause.load(stated["cause"]))
        where = f"Step {number} ({stated['cause'].get('form', stated['cause']['kind'])})"
        for theirs, ours in zip_longest(stated["draws"], step.draws):
            _same(f"{where}: the draw {(ours or theirs)[0]!r}", theirs, ours)
        for theirs, event in zip_longest(stated["events"], map(vars, step.events)):
            _same(f"{where}: the event {(event or theirs)['type']!r}", theirs, event)
        draws, events = draws + len(step.draws), events + len(step.events)
    _same("The result", record["result"], _result(play, record["names"]))
    return draws, events


def _same(what: str, stated: Any, replayed: Any) -> None:
    if stated != as_stored(replayed):
        raise Differs(
            f"{what} differs.\n  The record says: {json.dumps(stated, ensure_ascii=False)}\n"
            f"  It should be:    {json.dumps(replayed, ensure_ascii=False)}"
        )
