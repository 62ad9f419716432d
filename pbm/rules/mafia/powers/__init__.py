"""The powers that roles are made of.

A new one is a file here, a place in POWERS, and its words in templates/mafia/powers/. If it takes
an order, give it a verb in themes/mafia.toml and a block in orders.txt.
"""

from pbm.rules.mafia.powers._power import Night, Power
from pbm.rules.mafia.powers.block import BLOCK
from pbm.rules.mafia.powers.investigate import INVESTIGATE
from pbm.rules.mafia.powers.jail import JAIL
from pbm.rules.mafia.powers.kill import KILL, SHOOT
from pbm.rules.mafia.powers.passive import BULLETPROOF, JESTER, MASON
from pbm.rules.mafia.powers.protect import PROTECT
from pbm.rules.mafia.powers.track import TRACK
from pbm.rules.mafia.powers.watch import WATCH

__all__ = ["BULLETPROOF", "JESTER", "KILL", "MASON", "ORDERED", "POWERS", "SHOOT", "Night", "Power"]

POWERS = {
    power.name: power
    for power in (
        KILL, INVESTIGATE, PROTECT, JAIL, BLOCK, TRACK, WATCH, SHOOT, BULLETPROOF, MASON, JESTER,
    )
}  # fmt: skip
ORDERED = {name: power for name, power in POWERS.items() if power.act}
"""Those that take a Night order."""
