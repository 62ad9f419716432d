"""A role is data: a side, some powers and their limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pbm.api import SettingError, as_texts, as_whole
from pbm.api._reading import one_of, under
from pbm.rules.mafia.powers import JESTER, KILL, MASON, ORDERED, POWERS, SHOOT
from pbm.rules.mafia.reading import as_name, as_prose, as_table, data_file, without_the

TOWN, MAFIA, ALONE = "Town", "Mafia", "Alone"
TOWNIE, GOON, SERIAL_KILLER = "Townie", "Goon", "Serial Killer"
_MOST_OWN_ROLES = 50


@dataclass(frozen=True)
class Role:
    side: str
    powers: Sequence[str] = ()
    shots: int | None = None  # for all its powers together, in the whole game
    nights: str | None = None  # odd or even
    appears: str | None = None  # the side that an investigation finds
    text: str = ""

    @property
    def team(self) -> str | None:
        """Those of one team know each other."""
        return MAFIA if self.side == MAFIA else MASON.name if MASON.name in self.powers else None

    @property
    def lone_killer(self) -> bool:
        return self.side == ALONE and JESTER.name not in self.powers

    @property
    def looks_guilty(self) -> bool:
        return (self.appears or self.side) == MAFIA

    @property
    def orders(self) -> list[str]:
        """Its own powers that take a Night order."""
        return [power for power in self.powers if power in ORDERED]

    def may_act(self, night: int, spent: int) -> bool:
        in_turn = self.nights in (None, "odd" if night % 2 else "even")
        return in_turn and (self.shots is None or spent < self.shots)


def _as_powers(value: object) -> list[str]:
    read = one_of([name for name in POWERS if name != KILL.name])
    if KILL.name in map(str.lower, typed := as_texts(value)):
        raise SettingError("The Mafia have their kill already. For a role's own, write shoot.")
    return list(dict.fromkeys(map(read, typed)))


_KEYS = as_table(
    {
        "side": as_name,
        "powers": _as_powers,
        "shots": as_whole(1, 99),
        "nights": one_of(("odd", "even")),
        "appears": as_name,
        "text": as_prose,
    }
)


def role_of(keys: Mapping[str, Any], themed: Mapping[str, str]) -> Role:
    """A side goes by its standard name, or by the one in `themed`."""
    if "side" not in keys:
        raise SettingError('side is missing. Add side = "Town", "Mafia" or "Alone".')
    role = Role(**keys)
    sides = {word: side for side, word in themed.items()} | {TOWN: TOWN, MAFIA: MAFIA}
    role = replace(
        role,
        side=_side("side", role.side, sides | {ALONE: ALONE}),
        appears=role.appears and _side("appears", role.appears, sides),
    )
    if role.lone_killer and SHOOT.name not in role.powers:
        raise SettingError("powers: A role that is Alone needs a way to win. Add shoot or jester.")
    if JESTER.name in role.powers and role.side != ALONE:
        raise SettingError('side: A jester wins alone. Write side = "Alone".')
    if MASON.name in role.powers and role.side != TOWN:
        raise SettingError('side: Masons vouch for each other. Write side = "Town".')
    if (role.shots or role.nights) and not role.orders:
        raise SettingError("shots and nights limit a power that takes an order. Add one to powers.")
    return role


def _side(key: str, typed: str, sides: Mapping[str, str]) -> str:
    return sides[under(key, one_of(sides), without_the(typed))]


def as_own_roles(value: object) -> dict[str, dict[str, Any]]:
    if not (isinstance(value, dict) and all(isinstance(each, dict) for each in value.values())):
        raise SettingError("Write each role under a heading of its own, like [own_roles.Sheriff].")
    if len(value) > _MOST_OWN_ROLES:
        raise SettingError(f"There are over {_MOST_OWN_ROLES} roles. Remove some.")
    return {as_name(name): under(name, _KEYS, keys) for name, keys in value.items()}


BUILT_IN = {name: role_of(keys, {}) for name, keys in data_file("roles.toml").items()}
