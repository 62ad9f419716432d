"""When a side has won."""

from collections.abc import Collection

from pbm.rules.mafia.roles import MAFIA, SERIAL_KILLER, TOWN, Role

DRAW = "Draw"


def winner_among(living: Collection[Role]) -> str | None:
    if not living:
        return DRAW
    if any(role.lone_killer for role in living):
        return SERIAL_KILLER if len(living) <= 2 else None
    mafia = sum(role.side == MAFIA for role in living)
    return TOWN if not mafia else MAFIA if 2 * mafia >= len(living) else None
