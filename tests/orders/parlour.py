"""A small made-up game, since the parser knows none."""

from pbm.api import Form, Names
from pbm.orders import read

PLAYERS = {
    "dora": ["Dora", "Capt. Ida Stone"],
    "finn": ["Finn", "Orm the Marsh Giant"],
    "mary": ["Mary", "Rook and Raven"],
    "maryjo": ["Mary Jo", "Ysolt"],
    "zoe": ["Zoë", "Tarn the Marsh Witch"],
    "lee": ["Lee", "Quill", "myself"],
}
NAMES = {
    "seat": Names(PLAYERS),
    "role": Names({"spy": ["Spy"], "guard": ["Guard"]}),
    "judge": Names({"referee": ["Judge"]}),
    "figure": Names({"archer": ["Archer"], "knight": ["Black Knight"]}),
}
FORMS = {
    form.name: form
    for form in (
        Form(
            "vote",
            ("VOTE {target:seat}", "I VOTE FOR {target:seat}", "MY VOTE = {target:seat}"),
            during=("day", "night"),
            public=True,
            single=True,
            sentences=("VOTE FOR {target:seat}", "{target:seat}"),
            verbs=("vote",),
            hints=(r"\bvot(e|ing)\b",),
        ),
        Form(
            "rob",
            ("ROB {target:seat}",),
            during=("night",),
            single=True,
            sentences=("I BURGLE {target:seat}",),
            hints=(r"\bsteal\b",),
        ),
        Form("power", ("POWER {first:seat} [AND {second:seat}]",)),
        Form("fake_role", ("FAKE ROLE {role:role} [WITH {mates:seat+}] [FOR {reader:seat}]",)),
        Form("fake_note", ("FAKE NOTE {author:seat}: {text:text}",)),
        Form("praise", ("PRAISE {target:seat|judge}",)),
        Form("resign", ("I GIVE UP",), confirm=True),
        Form("join", ("JOIN [{game:line}] [AS {name:line}]",)),
        Form("swap", ("SWAP {seat:seat} WITH {newcomer:line}",), everyday=True),
        Form("say", ("SAY {text:text}",), everyday=True),
        Form("whisper", ("WHISPER {to:seat}: {text:text}",), everyday=True),
        Form("show", ("SHOW [{to:seat}]",), everyday=True),
        Form("yes", ("YES",)),
        Form("help", ("HELP",)),
        Form("plan", ("(GO|SEARCH) [{rest:line}]", "{figure:figure}: {rest:line}"), gather=True),
    )
}


def found(text, timer="day", names=NAMES, **options):
    lines, forms = text.split("\n"), list(FORMS.values())
    return read(lines, forms, names, timer=timer, phase=f"{timer.title()} 3", **options)


def orders(text, **options):
    """What counts, once it is sure that nothing is in doubt."""
    finds = found(text, **options)
    assert [each.doubt for each in finds] == [None] * len(finds)
    return [(each.form.name, each.args) for each in finds]


def doubts(text, **options):
    return [(each.form.name, each.doubt) for each in found(text, **options)]
