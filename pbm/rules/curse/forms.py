"""The orders of each variant, and the names that their slots take."""

from dataclasses import replace

from pbm.api import REFEREE, Form, Names
from pbm.rules.curse import phrases
from pbm.rules.curse.cave import Variant
from pbm.rules.curse.roles import ROLES, Role, catalogue
from pbm.rules.hidden.forms import FOR, FORGE_ROLE, FORGE_TEAM, ROLE, TEAM, night_order, vote_order

_PLAY = ("day", "revote", "night")

_VOTE = vote_order("{target:seat}", _PLAY)
_PARALYZE = night_order(
    "paralyze",
    ("PARALYZE {target:seat}", "PARALYSE {target:seat}"),
    sentences=phrases.PARALYZE_SENTENCES,
    hints=phrases.PARALYZE_HINTS,
)
_VISION = night_order(
    "vision",
    ("VISION {target:seat}",),
    sentences=phrases.VISION_SENTENCES,
    hints=phrases.VISION_HINTS,
)
_POWER = night_order(
    "power",
    ("POWER {first:seat} [AND {second:seat}]",),
    hints=phrases.POWER_HINTS,
)
_DRINK = Form(
    "drink",
    ("I DRINK FROM THE WELLSPRING",),
    during=_PLAY,
    public=True,
    confirm=True,
    hints=phrases.DRINK_HINTS,
)
_FORGE_NO_ANSWER = Form("forge_no_answer", ("FORGE NO ANSWER" + FOR,), during=_PLAY)
_AWARD_RP = Form(
    "award_rp",
    ("AWARD RP {target:seat|storyteller}",),
    during=("awards",),
    public=True,
    single=True,
)
_AWARD_FUN = replace(_AWARD_RP, name="award_fun", patterns=("AWARD FUN {target:seat|storyteller}",))
_VOID = Form("void", ("VOID {voter:seat}",), by="host", during=_PLAY, everyday=True)


def forging(role: Role) -> str:
    """The name of the form that forges this role's result: forge_vision for FORGE VISION."""
    return "_".join((role.forgery or "").lower().split()[:2])


FORGED_RESULTS: dict[str, str | None] = {
    **{forging(role): role.name for role in ROLES.values() if role.forgery},
    _FORGE_NO_ANSWER.name: None,
}
"""Each form that forges a Night result, with the role whose result it is."""


def forms_of(variant: Variant) -> tuple[Form, ...]:
    advanced = variant == "advanced"
    results = [
        Form(forging(role), (role.forgery + FOR,), during=_PLAY)
        for role in catalogue(variant)
        if role.forgery
    ]
    forms = [_VOTE, _PARALYZE, _VISION, _POWER, _DRINK, TEAM, ROLE, FORGE_ROLE, FORGE_TEAM]
    forms += [*results, _FORGE_NO_ANSWER, _AWARD_RP, _AWARD_FUN, _VOID]
    return tuple(form for form in forms if advanced or form not in (_POWER, _FORGE_NO_ANSWER))


def vocabularies_of(variant: Variant) -> dict[str, Names]:
    roles = catalogue(variant)
    spellings = {role.name: [role.name, f"a {role.name}", f"an {role.name}"] for role in roles}
    spellings["Puppet"] += ["Mindshackled", "Mindshackled Puppet", "a Mindshackled Puppet"]
    spellings["Warrior"] += ["Valhallan Warrior", "a Valhallan Warrior"]
    return {
        "role": Names(spellings),
        # No order takes these, but naming them keeps "I vote guilty" off Guilty McCreech.
        "verdict": Names({word: [word] for word in ("guilty", "innocent")}),
        "storyteller": Names({REFEREE: ["Storyteller"]}),
        **{kind: names for role in roles for kind, names in role.vocabularies.items()},
    }
