"""The Puppet Sentinel is the Puppets' own Visionary."""

from pbm.rules.curse.roles._role import Role
from pbm.rules.curse.roles.visionary import see

SENTINEL = Role(
    "Puppet Sentinel",
    puppet=True,
    order="power",
    act=see,
    forgery="FORGE SENTINEL {target:seat} IS {role:role}",
)
