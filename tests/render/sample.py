"""A page with every kind of block, and the means to render a template given as text."""

import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from pbm.api import Box, Dot, Label, Picture, Stroke
from pbm.render import Reader, Templates

CAST = {
    "s1": ("Gwen", "Kelda"),
    "s2": ("bob", None),
    "s3": ("Émile", "Syvarris"),
    "s4": ("Ann", "Agent Carr"),
}
DEADLINE = datetime(2027, 1, 11, 5, tzinfo=UTC)
NOW = datetime(2027, 1, 8, 14, 20, tzinfo=UTC)
READER = Reader(
    "story@example.org", "echoes", "The Cave of Echoes", "America/Chicago", NOW, DEADLINE
)
PICTURE = Picture(
    330,
    110,
    "Ann voted for José",
    (
        Box(10, 10, 60, 40, "#ff0000", "#222222"),
        Dot(120, 30, 20, "#0000ff"),
        Dot(180, 30, 12, edge="#222222"),
        Stroke(((210, 50), (250, 10), (320, 50)), "#1d5c63", 2),
        Stroke(((10, 70), (200, 70), (320, 60)), "#000000", 2, dashed=True),
        Label(10, 92, "Ann", align="start"),
        Label(165, 92, "Day 1 & <2>", size=14),
        Label(320, 92, "José", align="end"),
    ),
)
EVERYTHING = """\
{% set subject = "Day 1 digest" %}
! **Day 1 ends** {{ deadline() }}.
! You haven't voted. Tap a name, or answer with `VOTE name` on a line of its own.

{{ buttons([("Ann", "VOTE Ann"), ("Émile", "VOTE Émile"), ("Gwen", "VOTE Gwen"),
            ("Al", "VOTE Al"), ("Xiomara", "VOTE Xiomara")]) }}
# The tally
{{ bars([("s1" | who, 3, ["s2", "s3", "s4"] | names), ("s2" | who, 1, "Gwen"), ("Ann", 0, "")]) }}
{{ picture(drawing) }}
# The cave
{{ table(["Player", "Character", "State"],
         [["Ann", "Agent Carr", "active"], ["Gwen", "Kelda the Kyrie Warrior", "Paralyzed"]]) }}
## Standings
{{ table(["Player", "Games", "Points", "Average"], [["Ann", 2, 7, 3.5], ["Gwen", 1, 0, 0]]) }}
- The deal was made {{ when("2027-01-08T05:00:00+00:00") }}.
- A **Paralyzed** player may still talk, but
  may not vote.

# The talk
{{ post("s3" | who, "I saw Gwen by the well last night, and she has not said one word about it"
        ~ " since.\\n\\nMake of that what you will.") }}
{{ post("s1" | who, "I was thirsty.") }}
Copy this plan and change it:
{{ verbatim("MOVE 1 TO York\\n  A . . B\\n  . # # .") }}
{{ links([("The rules", "rules.html"), ("League", "../league.html")]) }}
"""


def render(source, **variables):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "x.txt").write_text(source, encoding="utf-8")
        return Templates().render("rules/x.txt", variables, rules=Path(folder), cast=CAST)


def reader(**changes):
    return replace(READER, **changes)


def everything():
    return render(EVERYTHING, drawing=PICTURE)
