"""The Romantic and the Lover know each other, and when one is Paralyzed so is the other."""

from pbm.rules.curse.roles._role import Role

ROMANTIC = Role("Romantic", partner="Lover")
LOVER = Role("Lover", partner="Romantic")
