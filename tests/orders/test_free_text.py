"""Orders that take the rest of a line or of the mail."""

import pytest

from tests.orders.parlour import doubts, found, orders


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("SAY *so* [b]be[/b] it?\n\n  VOTE Finn\n", "*so* [b]be[/b] it?\n\n  VOTE Finn"),
        ("say: hello", "hello"),
        ("*SAY:* hello", "hello"),
        ("SAY :) 👍", ":) 👍"),
        ("SAY\n\nhello", "hello"),
    ],
)
def test_text_is_kept_as_typed(typed, text):
    assert orders(typed) == [("say", {"text": text})]


def test_text_takes_all_later_lines_but_doubtful_ones():
    vote, whisper = found("VOTE Finn\nWhisper Capt. Ida: one: two\nold\nthree", doubtful={2})
    assert vote.args == {"target": "finn"}
    assert whisper.args == {"to": "dora", "text": "one: two\nthree"}
    assert (whisper.typed, whisper.lines) == ("Whisper Capt. Ida: one: two", range(1, 4))


def test_doubtful_text_swallows_no_typed_order():
    assert doubts("SAY old\nVOTE Finn", doubtful={0}) == [("say", "untrusted"), ("vote", None)]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("SAY\n ", ("say", "unclear")),
        ("WHISPER Finn hello\nVOTE Dora", ("whisper", "unclear")),
        ("whisper Fin: hello\nVOTE Dora", ("whisper", "name")),
        ("Thanks! WHISPER Finn: hello", ("whisper", "unclear")),
        ("I have nothing more to\nSAY about it", ("say", "hedged")),
        ("JOIN AS Al if there is room", ("join", "hedged")),
        ("JOIN moors?", ("join", "hedged")),
        ("Join the Misty Moors as Al", ("join", "unclear")),
    ],
)
def test_attempts(text, doubt):
    assert doubts(text) == [doubt]


def test_a_misspelt_reader_is_suggested_with_the_whole_text():
    assert found("WHISPER Fin: one\ntwo")[0].suggestions == ({"to": "finn", "text": "one\ntwo"},)
    assert found("WHISPER Fin:")[0].suggestions == ()


@pytest.mark.parametrize(
    "text",
    [
        "Say what you like: he lies",
        "Whisper it softly",
        "Join me against Finn",
        "Join me as we wait",
        "Swap Finn with a bot",
        "Note: he lies",
        "I really think that we should\ngo north",
    ],
)
def test_everyday_words_are_talk(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "args"),
    [
        ("join moors as Al Bee", {"game": "moors", "name": "Al Bee"}),
        ("JOIN AS Al", {"name": "Al"}),
        ("*JOIN The Misty Moors AS d’Arcy_2.*", {"game": "The Misty Moors", "name": "d’Arcy_2"}),
        ("Join: moors, please", {"game": "moors"}),
    ],
)
def test_text_within_a_line(text, args):
    assert orders(text) == [("join", args)]


def test_prose_in_a_line_is_whole_though_wrapped():
    first, rest = "a stranger who, if the tales are true, once crossed the far", "Moors to please."
    assert orders(f"SWAP Finn WITH {first}\n{rest}\nHELP") == [
        ("swap", {"seat": "finn", "newcomer": f"{first} {rest}"}),
        ("help", {}),
    ]


def test_an_address_survives():
    assert orders("SWAP Finn WITH Al <a_b@example.org>") == [
        ("swap", {"seat": "finn", "newcomer": "Al <a_b@example.org>"})
    ]


def test_lines_are_gathered_without_bullets_or_bold():
    text = "My plan:\n1. go north\n- **Black Knight:** hold\nGood luck!\nsearch\nsearch"
    assert orders(text) == [
        ("plan", {"lines": ["go north", "Black Knight: hold", "search", "search"]})
    ]


def test_a_wrapped_line_of_a_plan_is_joined():
    first = "Archer: climb the tower by the eastern stair and then shoot at the"
    assert orders(f"{first}\nnearest guard\ngo on") == [
        ("plan", {"lines": [f"{first} nearest guard", "go on"]})
    ]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("go north\nArchr: wait", "name"),
        ("go north\nsearch?", "hedged"),
        ("go north\nsearch\nif the door is open", "hedged"),
        ("I would like to\ngo north\nsearch", "hedged"),
    ],
)
def test_no_part_of_a_plan_counts_if_a_line_is_in_doubt(text, doubt):
    assert doubts(text) == [("plan", doubt)]


def test_a_quoted_plan_is_not_mixed_into_a_typed_one():
    typed, quoted = found("go north\ngo south", doubtful={1})
    assert (typed.args, quoted.doubt) == ({"lines": ["go north"]}, "untrusted")
