"""The catalogue of roles.

A new role is a file here, a place in SPECIAL, and its words in templates/curse/roles/. Name it in
rules.txt too and, if it gets results, describe its FORGE order in orders.txt.
"""

from pbm.rules.curse.cave import Variant
from pbm.rules.curse.roles._role import Answer, Night, Role
from pbm.rules.curse.roles.binder import BINDER
from pbm.rules.curse.roles.confidant import CONFIDANT
from pbm.rules.curse.roles.empath import EMPATH
from pbm.rules.curse.roles.guardian import GUARDIAN
from pbm.rules.curse.roles.intuitive import INTUITIVE
from pbm.rules.curse.roles.romantic import LOVER, ROMANTIC
from pbm.rules.curse.roles.scout import SCOUT
from pbm.rules.curse.roles.sentinel import SENTINEL
from pbm.rules.curse.roles.stalwart import STALWART
from pbm.rules.curse.roles.visionary import VISIONARY
from pbm.rules.curse.roles.watcher import WATCHER

__all__ = [
    "PUPPET", "ROLES", "SENTINEL", "SPECIAL", "VISIONARY", "WARRIOR", "Answer", "Night", "Role",
    "catalogue",
]  # fmt: skip

WARRIOR = Role("Warrior")
PUPPET = Role("Puppet", puppet=True)
_BASIC = (PUPPET, VISIONARY, WARRIOR)

SPECIAL = (BINDER, CONFIDANT, EMPATH, GUARDIAN, INTUITIVE, ROMANTIC, SCOUT, STALWART, WATCHER)
"""The roles that an advanced game draws from, and counts."""

ROLES = {role.name: role for role in (*_BASIC, *SPECIAL, LOVER, SENTINEL)}


def catalogue(variant: Variant) -> tuple[Role, ...]:
    """Every role that these rules know, whether or not it was dealt."""
    return tuple(ROLES.values()) if variant == "advanced" else _BASIC
