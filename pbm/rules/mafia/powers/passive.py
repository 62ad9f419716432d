"""Powers that take no order, and so can't be blocked or seen."""

from pbm.rules.mafia.powers._power import Power

BULLETPROOF = Power("bulletproof")  # survives one kill
MASON = Power("mason")  # knows the others who have it, and has TEAM with them
JESTER = Power("jester")  # wins by being voted out
