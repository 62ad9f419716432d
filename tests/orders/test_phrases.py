"""The Curse's plain sentences, read with its real forms. The cases are model-labelled."""

import pytest

from pbm.api import Names
from pbm.orders import read
from pbm.rules.curse import AdvancedCurse
from tests.rules.curse.caves import VOTE_EXAMPLES

SEATS = Names({"Bob": ["Bob", "Major Q9"], "Dora": ["Dora", "Deathwalker 9000"]})


def found(text, timer):
    phase = "Night 2" if timer == "night" else "Day 2"
    finds = read(text.split("\n"), AdvancedCurse.forms, {"seat": SEATS}, timer=timer, phase=phase)
    return [(each.form.name, None if each.doubt else each.args["target"]) for each in finds]


@pytest.mark.parametrize("timer", ["day", "revote", "night"])
@pytest.mark.parametrize(
    "text",
    [
        *VOTE_EXAMPLES,
        "Bob gets my vote",
        "Put me down for Bob",
        "I also vote Bob lol",
        "My vote is on Bob",
        "I hereby cast my vote for Major Q9.",
        "He dodged it twice. Voting for Bob.",
        "My final vote is Bob",
        "I vote to paralyse Q9",
        "I vote that Bob drinks.",
        "[color=red]Bob[/color]",
    ],
)
def test_plain_votes_count(text, timer):
    assert found(text, timer) == [("vote", "Bob")]


@pytest.mark.parametrize(
    "text",
    [
        "I'll vote Bob",
        "I want to vote for Bob",
        "I'm going with Bob",
        "Vtoe Bob",
        "I voye for Bob",
        "Locking in Bob",
        "Bob it is.",
        "+1 Bob",
        "Make Bob drink",
        "Unvote",
        "I am abstaining",
        "I vote Bob. No, I'll go with Dora.",
    ],
)
def test_what_looks_like_a_vote_earns_a_question(text):
    assert found(text, "day") == [("vote", None)]


@pytest.mark.parametrize(
    "text",
    [
        "Dora voted for Bob.",
        "I'd vote Bob",
        "Let's all vote for Bob",
        "Voting for Bob is a mistake",
        "Voting for Bob because he's quiet is lazy",
        "My vote was Bob",
        "Who is voting for Bob?",
        "The vote is close.",
        "We should paralyze Bob.",
        "Check Bob's story.",
        "Kill Bob with kindness",
        "I'll vote later, after work.",
        "Votes are piling up.",
        "Protect the quiet ones",
        "Bob should drink.",
        "I drink coffee while I read these.",
    ],
)
def test_day_talk_is_left_alone(text):
    assert found(text, "day") == []


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("I want to kill Bob tonight.", "paralyze"),
        ("Target: Bob", "paralyze"),
        ("Please investigate Bob", "vision"),
        ("My vision tonight is on Bob.", "vision"),
    ],
)
def test_plain_night_orders_count(text, form):
    assert found(text, "night") == [(form, "Bob")]


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("Shall we take out Bob?", "paralyze"),
        ("Don't kill Bob", "paralyze"),
        ("What role does Bob have?", "vision"),
        ("Check Bob, or else Dora", "vision"),
        ("I use my power on Bob", "power"),
        ("Protect Bob", "power"),
        ("Fine, I will drink.", "drink"),
    ],
)
def test_what_looks_like_a_night_order_earns_a_question(text, form):
    assert found(text, "night") == [(form, None)]


@pytest.mark.parametrize("text", ["Night vote: Bob", "Kill Bob", "Target: Bob", "Paralize Bob"])
def test_a_night_vote_by_day_is_taken_for_a_secret(text):
    assert found(text, "day") == [("paralyze", None)]


def test_part_of_a_character_that_may_be_a_slip_for_a_player_is_asked_about():
    seats = Names({"Gwen": ["Gwen"], "Bob": ["Bob", "Kyntela Gwyn"]})
    [vote] = read(["VOTE Gwyn"], AdvancedCurse.forms, {"seat": seats}, timer="day", phase="Day 1")
    assert (vote.doubt, vote.suggestions) == ("name", ({"target": "Bob"}, {"target": "Gwen"}))
