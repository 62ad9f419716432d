"""UNVOTE, in a game that has such an order and in one that has none."""

import pytest

from pbm.api import Form
from pbm.orders import read
from tests.orders.parlour import FORMS, NAMES

FINAL = [FORMS["vote"]]
CHANGEABLE = [*FINAL, Form("unvote", ("UNVOTE [{target:seat}]",), public=True)]


def found(text, forms):
    finds = read(text.split("\n"), forms, NAMES, timer="day", phase="Day 1")
    return [(each.form.name, each.doubt or each.args) for each in finds]


@pytest.mark.parametrize("forms", [FINAL, CHANGEABLE])
@pytest.mark.parametrize(
    "text",
    [
        "Unvote, Vote: Finn",
        "[b]Unvote. Vote: Finn.[/b]",
        "UNVOTE: Dora\nVOTE: Finn",
        "[unvote][/unvote] [vote]Finn[/vote]",
        "##unvote ##vote Finn",
        "not buying it, unvote Dora and vote finn",
    ],
)
def test_before_a_vote_it_is_the_vote_alone(text, forms):
    assert found(text, forms) == [("vote", {"target": "finn"})]


@pytest.mark.parametrize(
    "text",
    ["UNVOTE", "unvote Dora", "I take back my vote.", "Unvoting for now", "VOTE Finn\nUNVOTE"],
)
def test_where_votes_are_final_it_is_told_apart(text):
    assert found(text, FINAL) == [("vote", "withdrawn")]


@pytest.mark.parametrize(
    ("text", "finds"),
    [
        ("UNVOTE", [("unvote", {})]),
        ("He convinced me. Unvote.", [("unvote", {})]),
        ("[unvote]Dora[/unvote]", [("unvote", {"target": "dora"})]),
        ("I take back my vote.", [("unvote", "unclear")]),
        ("UNVOTE\nVOTE Fin", [("unvote", {}), ("vote", "name")]),
        ("VOTE Finn\nUNVOTE", [("vote", "hedged"), ("unvote", {})]),
    ],
)
def test_a_game_may_have_its_own(text, finds):
    assert found(text, CHANGEABLE) == finds


@pytest.mark.parametrize("forms", [FINAL, CHANGEABLE])
@pytest.mark.parametrize(("last", "meant"), [("", []), ("I'll vote Finn", ["finn"])])
def test_a_retracted_vote_is_never_offered(forms, last, meant):
    lines = ["**Vote Dora**", "actually no", "Unvote", last]
    finds = read(lines, forms, NAMES, timer="day", phase="Day 1")
    assert [args["target"] for each in finds for args in each.suggestions] == meant


@pytest.mark.parametrize("forms", [FINAL, CHANGEABLE])
@pytest.mark.parametrize("text", ["Dora, unvote.", "Can you unvote?", "Unvoting is for cowards."])
def test_talk_of_it_is_talk(text, forms):
    assert found(text, forms) == []
