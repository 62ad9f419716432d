"""Votes that only the trained model reads, and where it is not trusted."""

import pytest

from pbm.api import Names
from pbm.orders import read
from pbm.rules.curse import Curse

SEATS = Names(
    {
        "Lee": ["Lee", "myself"],
        "Dov": ["Dov", "Major Q9"],
        "Edda": ["Edda", "Kelda the Kyrie Warrior"],
        "Will": ["Will"],
        "Mark": ["Mark"],
    }
)
ARGUMENT = "The vote count has not moved since Monday, and Edda has still said nothing of use. "


def finds(text, timer="day"):
    phase = f"{timer.title()} 2"
    return read(text.split("\n"), Curse.forms, {"seat": SEATS}, timer=timer, phase=phase)


def counted(text, timer="day"):
    return [each.args["target"] for each in finds(text, timer) if not each.doubt]


@pytest.mark.parametrize(
    "text",
    [
        "Dov is lying and I'm voting for him.",
        "sorry dov, i'm voting for you",
        "It has to be Dov. That's my vote.",
        "Hello, please could you put my vote down for Major Q9. Thanks, Lee",
        "Edda has convinced me, so I'd like to vote for Dov.",
        "My vote for Day 2 is Dov",
        ARGUMENT * 100 + "\n\nDov is lying and I'm voting for him.",
    ],
    ids=lambda text: text[-40:],
)
def test_a_vote_in_the_senders_own_words_counts_whatever_the_names(text):
    assert counted(text) == ["Dov"]


@pytest.mark.parametrize(
    "text",
    [
        "My vote for Day 3 is Dov",
        "Dov is lying and I'm voting for him if he says it again.",
        "Dov is lying and I'm voting for him. Just kidding.",
        "Dov is lying and ~~I'm sure of it so~~ I'm voting for him.",
        "Dov is lying and I'm going to vote for him.",
        "I'd like to vote for Dov's friend",
        "I'd like to vote for Major Disaster",
        "I'd like to vote for Dvo",
        "Edda is right, I'm going with Dov",
        "will is lying and i'm voting for him, sorry edda",
        "Passing this on for Edda, whose phone has died: I vote for Dov",
    ],
)
def test_a_vote_in_any_doubt_is_asked_about(text):
    [attempt] = finds(text)
    assert attempt.doubt


@pytest.mark.parametrize(
    "text", ["I will vote after dinner.", "Mark my words, this vote is close."]
)
def test_a_name_that_is_an_everyday_word_draws_nothing(text):
    assert finds(text) == []


def test_a_second_vote_in_other_words_unsettles_the_first():
    assert counted("VOTE Dov\n\nEdda is worse though, so I'd like my vote to go to her.") == []


def test_the_word_for_now_is_the_phases():
    text = "Dov is lying, so he is who I'm voting for {}"
    assert counted(text.format("today")) == counted(text.format("tonight"), "night") == ["Dov"]
    assert counted(text.format("tonight")) == counted(text.format("today"), "night") == []


def test_the_question_suggests_only_the_name_that_is_meant():
    [attempt] = finds("Edda is right. I choose Dov, final answer.")
    assert attempt.doubt and attempt.suggestions == ({"target": "Dov"},)
