"""What the players of one game may know of its set-up and options, for the rulebook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pbm.rules.hidden.state import Entry
from pbm.rules.mafia.roles import TOWNIE
from pbm.rules.mafia.scenario import Scenario
from pbm.rules.mafia.setups import BY_SIZE

Counts = Sequence[tuple[str, int]]

_OPTIONS = (
    "open_setup", "first_phase", "votes", "majority_ends_day", "tie", "reveal", "dead_talk",
    "whispers",
)  # fmt: skip


@dataclass(frozen=True)
class Terms:
    """Names of roles are the theme's."""

    options: Mapping[str, Any]
    sides: Mapping[str, str]
    verbs: Mapping[str, str]
    townie: str
    roles: Sequence[Entry]  # those that may be in the game
    orders: Sequence[str]  # the powers that they could use

    # All empty if the set-up is closed.
    title: str = ""
    grid: Sequence[Sequence[str]] = ()
    packs: Sequence[Counts] = ()  # one is dealt
    by_size: Sequence[tuple[str, Sequence[int]]] = ()  # in their place, until the size is known


def terms_of(scenario: Scenario, players: int | None = None) -> Terms:
    sizes = [players] if players else scenario.sizes()
    return Terms(
        {key: scenario.settings[key] for key in _OPTIONS},
        scenario.theme["sides"],
        scenario.theme["verbs"],
        scenario.name_of(TOWNIE),
        [scenario.describe(role) for role in scenario.possible_roles(sizes)],
        scenario.possible_orders(sizes),
        **(_set_up(scenario, players) if scenario.settings["open_setup"] else {}),
    )


def _set_up(scenario: Scenario, players: int | None) -> dict[str, Any]:
    if named := scenario.named:
        return {
            "title": named.title,
            "grid": [[*map(scenario.name_of, row)] for row in named.grid],
            "packs": [
                scenario.counted(scenario.table(pack, named.players)) for pack in named.choices()
            ],
        }
    if players:
        return {"packs": [scenario.counted(scenario.table(scenario.packs(players)[0], players))]}
    if scenario.listed:
        return {"packs": [scenario.counted(scenario.listed)]}
    return {"by_size": [(scenario.name_of(role), sizes) for role, sizes in BY_SIZE.items()]}
