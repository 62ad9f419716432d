"""The orders that every game of hidden roles takes."""

from functools import partial

from pbm.api import Form
from pbm.rules.hidden import phrases

FOR = " [FOR {addressee:seat}]"

night_order = partial(Form, during=("night",), in_threads=True, single=True)
TEAM = Form("team", ("TEAM {text:text}",), everyday=True, talk=True, timed=False)
ROLE = Form("role", ("ROLE",), timed=False)
FORGE_ROLE = Form("forge_role", ("FORGE ROLE {role:role} [WITH {mates:seat+}]" + FOR,), timed=False)
FORGE_TEAM = Form("forge_team", ("FORGE TEAM {author:seat}: {text:text}",), timed=False)


def vote_order(target: str, during: tuple[str, ...], *sentences: str) -> Form:
    """`target` is its slot, and `sentences` count beside the usual ones."""
    return Form(
        "vote",
        (f"VOTE {target}", f"I VOTE FOR {target}", f"MY VOTE = {target}"),
        during=during,
        public=True,
        anchored=True,
        single=True,
        sentences=(*phrases.VOTE_SENTENCES, *sentences),
        hints=phrases.VOTE_HINTS,
        verbs=phrases.VOTE_VERBS,
    )
