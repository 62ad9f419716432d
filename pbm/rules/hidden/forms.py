"""The orders that every game of hidden roles takes."""

from functools import partial

from pbm.api import Form

FOR = " [FOR {addressee:seat}]"

night_order = partial(Form, during=("night",), in_threads=True, single=True)
TEAM = Form("team", ("TEAM {text:text}",), everyday=True, talk=True, timed=False)
ROLE = Form("role", ("ROLE",), timed=False)
FORGE_ROLE = Form("forge_role", ("FORGE ROLE {role:role} [WITH {mates:seat+}]" + FOR,), timed=False)
FORGE_TEAM = Form("forge_team", ("FORGE TEAM {author:seat}: {text:text}",), timed=False)
