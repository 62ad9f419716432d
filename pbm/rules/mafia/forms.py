"""The orders of one game, and the names that their slots take."""

from collections.abc import Iterable, Mapping

from pbm.api import Form, Names
from pbm.rules.hidden.forms import FOR, FORGE_ROLE, FORGE_TEAM, ROLE, TEAM, night_order, vote_order
from pbm.rules.mafia.powers import POWERS, Power
from pbm.rules.mafia.roles import MAFIA, TOWN
from pbm.rules.mafia.scenario import Scenario
from pbm.rules.mafia.town import NOBODY

_TARGET = "{target:seat|nobody}"
_NO_ONE = ("Nobody", "no one", "noone", "no elimination", "no elim", "no lynch")

_VOTE = vote_order(_TARGET, ("day",), "VOTE FOR {target:nobody}")
_UNVOTE = Form(
    "unvote",
    ("UNVOTE [{target:seat}]", "I UNVOTE [{target:seat}]"),
    during=("day",),
    public=True,
    anchored=True,
    sentences=("I (WITHDRAW|RETRACT) MY VOTE",),
)
GRAVEYARD = Form("graveyard", ("GRAVEYARD {text:text}",), everyday=True, talk=True, timed=False)
_NO_RESULT = Form("forge_no_result", ("FORGE NO RESULT" + FOR,))
_VOID = Form("void", ("VOID {voter:seat}",), by="host", during=("day",), everyday=True)


def forms_of(orders: Iterable[str], verbs: Mapping[str, str]) -> tuple[Form, ...]:
    """`orders` are the powers that may be in the game, and `verbs` the theme's for them."""
    powers, forgeries = [], []
    for power in map(POWERS.__getitem__, orders):
        words = list(dict.fromkeys([verbs[power.name], power.name.upper()]))
        spare = [word for word in power.synonyms if word not in verbs.values()]
        powers.append(_power_form(power, words, spare))
        if power.forgery:
            patterns = tuple(f"FORGE {word} {power.forgery}{FOR}" for word in words)
            forgeries.append(Form(f"forge_{power.name}", patterns))
    common = (TEAM, GRAVEYARD, ROLE, FORGE_ROLE, FORGE_TEAM)
    return (_VOTE, _UNVOTE, *powers, *common, *forgeries, _NO_RESULT, _VOID)


def _power_form(power: Power, verbs: list[str], synonyms: list[str]) -> Form:
    any_verb = "|".join([*verbs, *synonyms])
    return night_order(
        power.name,
        tuple(f"{verb} {_TARGET}" for verb in verbs),
        sentences=(f"[I|I'LL|I WILL|I WANT TO|I'D LIKE TO] ({any_verb}) {_TARGET}",),
        hints=(rf"\b({any_verb})(ing)? (the )?{{seat}}",),
    )


def vocabularies_of(scenario: Scenario) -> dict[str, Names]:
    roles: dict[str, list[str]] = {}
    for word, role in scenario.spellings().items():
        roles.setdefault(role, []).append(word)
    sides = scenario.theme["sides"]
    findings = {
        "guilty": ["guilty", MAFIA, sides[MAFIA]],
        "innocent": ["innocent", TOWN, sides[TOWN], f"not {MAFIA}"],
    }
    return {
        "role": Names(roles),
        "finding": Names(findings),
        "nobody": Names({NOBODY: _NO_ONE}, weak=_NO_ONE),  # weak, so that only the whole will do
    }
