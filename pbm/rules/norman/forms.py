"""The orders of a heist. Nothing in it is secret, so talk may share a mail with any of them."""

from functools import partial

from pbm.api import SIGNUP, Form, Names
from pbm.rules.norman.critters import skill_names
from pbm.rules.norman.state import ARM, ELECTION, HEAD, LEGS, STAGES, TRENCHCOAT
from pbm.rules.norman.view import View

_order = partial(Form, public=True)
_sheet = partial(_order, during=(SIGNUP, *STAGES), timed=False, everyday=True, single=True)
_master = partial(_order, by="referee", everyday=True)


def _mischief(name: str) -> Form:
    start = f"{name.upper()} {{skill:skill}}"
    patterns = (start + "[: {deed:line}]", start + " (-|–|—|,) {deed:line}")
    return _order(name, patterns, timed=False, everyday=True)


FORMS = (
    _sheet("species", ("SPECIES {animal:line}", "ANIMAL: {animal:line}")),
    _sheet("backstory", ("BACKSTORY {story:line}",)),
    _sheet("ambition", ("AMBITION {wish:line}",)),
    _sheet("items", ("ITEMS {things:line}",)),
    _sheet("skills", ("SKILLS {skills:line}",)),
    _order(
        "vote",
        ("VOTE {choice:seat}", "VOTE FOR {choice:seat}", "I VOTE [FOR] {choice:seat}"),
        during=(ELECTION,),
        single=True,
        verbs=("vote",),
        hints=(r"\b(I|my)\b.{0,12}\bvot(e|ing)\b",),
    ),
    _order(
        "plan",
        # A colon or a number sets these words off from talk. `everyday` would instead pass over
        # "Action 2 Normal Walk", and fix a plan with that line missing.
        ("GOAL: {goal:line}", "ACTION: {action:line}", "ACTION (1|2|3|4) {action:line}"),
        gather=True,
    ),
    _mischief("mischief"),
    _mischief("stunt"),
    _order(
        "great_idea",
        ("TAKEOVER",),
        during=STAGES,
        # As a pattern, it would make every "Hang on" in table talk an attempt at an order.
        sentences=("HANG ON A MINUTE[,] I HAVE A GREAT IDEA",),
    ),
    _order(
        "new_goal", ("NEW GOAL {goal:line}", "NEW GOAL: {goal:line}"), everyday=True, single=True
    ),
    _order("pass", ("PASS",), everyday=True),
    _order("pass_all", ("PASS ALL",), timed=False, everyday=True),
    _order("hand_over", ("PASS THE LEAD",), everyday=True),
    _order("wait", ("WAIT FOR ME",), timed=False, everyday=True),
    _master("narrate", ("NARRATE {text:text}",), timed=False),
    _master("next", ("NEXT",)),
    _master("ruling", ("RULING {verdict:verdict}",), single=True),
    _master("new_action", ("NEW ACTION {type:type} {name:line}: {description:line}",), single=True),
    _master("heist", ("HEIST {result:result}",), timed=False, single=True),
)

_WORDS = {
    "verdict": Names({"success": ["SUCCESS", "succeeded"], "failure": ["FAILURE", "failed"]}),
    "result": Names({"won": ["WON"], "lost": ["LOST"]}),
    "type": Names(
        {HEAD: [HEAD], ARM: [ARM, "Arms"], LEGS: [LEGS, "Leg"], TRENCHCOAT: [TRENCHCOAT, "Coat"]}
    ),
}


def vocabularies(view: View) -> dict[str, Names]:
    sheet = view.heist.critters.get(view.seat or "", {})
    return {**_WORDS, "skill": skill_names(sheet.get("skills", []))}
