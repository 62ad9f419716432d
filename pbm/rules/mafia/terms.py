"""What the players of one game may know of its set-up and options, for the rulebook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pbm.rules.hidden.state import Entry
from pbm.rules.mafia.plan import Plan
from pbm.rules.mafia.roles import TOWNIE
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


def terms_of(plan: Plan, players: int | None = None) -> Terms:
    sizes = [players] if players else plan.sizes()
    return Terms(
        {key: plan.settings[key] for key in _OPTIONS},
        plan.theme["sides"],
        plan.theme["verbs"],
        plan.name_of(TOWNIE),
        [plan.describe(role) for role in plan.possible_roles(sizes)],
        plan.possible_orders(sizes),
        **(_set_up(plan, players) if plan.settings["open_setup"] else {}),
    )


def _set_up(plan: Plan, players: int | None) -> dict[str, Any]:
    if named := plan.named:
        return {
            "title": named.title,
            "grid": [[*map(plan.name_of, row)] for row in named.grid],
            "packs": [plan.counted(plan.table(pack, named.players)) for pack in named.choices()],
        }
    if players:
        return {"packs": [plan.counted(plan.table(plan.packs(players)[0], players))]}
    if plan.listed:
        return {"packs": [plan.counted(plan.listed)]}
    return {"by_size": [(plan.name_of(role), sizes) for role, sizes in BY_SIZE.items()]}
