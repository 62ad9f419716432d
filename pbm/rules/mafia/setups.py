"""Set-ups: the packs of roles that a table may be dealt."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbm.rules.mafia.reading import data_file
from pbm.rules.mafia.roles import BUILT_IN, GOON, MAFIA

SIZES = range(5, 25)

Pack = list[str]
"""Roles to deal. Townies fill the other seats."""


@dataclass(frozen=True)
class NamedSetup:
    title: str
    players: int
    mafia: int
    packs: Sequence[Pack] = ()
    grid: Sequence[Pack] = ()

    def choices(self) -> list[Pack]:
        lines = [*self.packs, *self.grid, *zip(*self.grid, strict=True)]
        return [[*line, *[GOON] * (self.mafia - _mafia_in(line))] for line in lines]


def _mafia_in(pack: Sequence[str]) -> int:
    return sum(BUILT_IN[role].side == MAFIA for role in pack)


_DATA = data_file("setups.toml")
NAMED = {name: NamedSetup(**keys) for name, keys in _DATA["named"].items()}
BY_SIZE: dict[str, list[int]] = _DATA["by_size"]


def suited_to(players: int) -> Pack:
    return [role for role, sizes in BY_SIZE.items() for size in sizes if size <= players]
