"""Orders of words and names, and what stands around them."""

import pytest

from tests.orders.parlour import NAMES, doubts, found, orders

FINN = [("vote", {"target": "finn"})]
FULL_LINE = "Nobody at this table has given me one good reason, all week, to trust"


@pytest.mark.parametrize(
    "text",
    [
        "vote finn",
        "VOTE:Finn!",
        "My vote: Orm",
        "**Vote:** _Finn_ 🎲",
        "\ufeff[color=red][b]I VOTE\xa0FOR FINN[/b][/color]",
        "[vote]Finn[/vote]",
        "/vote @Finn",
        "##Vote Finn",
        "VOTE Finn · Orm",
        "ＶＯＴＥ：Finn",
        "- VOTE Finn, please",
        "VOTE Finn (Orm)",
        "I vote for Orm the Marsh\nGiant",
        "MY VOTE:\nFinn",
        "I vote for\nFinn",
    ],
)
def test_decoration_and_wrapping_leave_an_order_exact(text):
    [order] = found(text)
    assert (order.args, order.exact) == ({"target": "finn"}, True)
    assert order.lines == range(text.count("\n") + 1)


@pytest.mark.parametrize(
    "text",
    [
        "OK, I’m voting for Finn today.",
        "Where were you, Finn? I vote Finn. Sorry!",
        "I vote for Finn because Dora trusts him.",
        "I vote for Finn, not Dora.",
        "I don't trust him, so I vote for Finn.",
        "Day 3 vote: Finn",
        "VOTE ~~Dora~~ Finn",
        "[b]Finn[/b]",
    ],
)
def test_an_order_among_other_words_is_not_exact(text):
    assert orders(text) == FINN
    assert not found(text)[0].exact


@pytest.mark.parametrize(
    "text",
    [
        "Hi all,\nVOTE Finn\nDora",
        "VOTE Finn\nThanks, Dora",
        "My decision:\nVOTE Finn",
        "ok then\nVOTE Finn",
        "I vote for Finn\nthanks",
        "VOTE Finn\n\nI'm not kidding. Don't forget that he lied.",
        "VOTE Finn\n\nWhen does the day end?",
        "VOTE Finn\nIf I'm wrong, blame Dora.",
        "VOTE Finn\nI vote for Orm.",
        "I nearly chose to vote Dora. I vote for Finn.",
        "VOTE Finn\n\nI won't vote for Dora, whatever happens.",
        'Dora said "trust me".\nVOTE Finn',
        "Dora wrote:\nTrust me.\n\nI do not.\n\nVOTE Finn",
    ],
)
def test_harmless_neighbours(text):
    assert orders(text) == FINN


@pytest.mark.parametrize(
    "text",
    [
        "VOTE Finn?",
        "I vote Finn... ?",
        "Vote Finn if he lies",
        "I vote Finn because he lies, unless he explains",
        "If he lies, so I vote Finn",
        "I vote for Finn\nif he lies",
        "VOTE Finn\n\nUnless he explains.",
        "VOTE Finn\nIf he explains, then Dora.",
        "If he lies,\nI vote for Finn",
        "If he lies...\n\nVOTE Finn",
        "Suppose he lies. He would. I vote for Finn.",
        "Dora wrote:\n\nHe lies.\nI vote for Finn",
        "Dora:\nI vote for Finn",
        'Her words were "He lies. I vote for Finn. Sorry."',
        "Options:\n1. wait\n2. VOTE Finn",
        "Day 4\nVOTE Finn",
        "Never\nvote Finn",
        "At worst,\nI vote for Finn",
        "Dora's choice:\nVOTE Finn",
        "The worst idea yet:\nVote Finn",
        "Her exact words\nI vote for Finn",
        "Please vote Finn",
        "Wake up. Vote Finn!",
        "Vote Finn\nno sorry, Lee",
        "Vote Finn. It is safe, they said.",
        "I vote Finn. Sorry, autocorrect.",
        "On behalf of Dora.\nVOTE Finn",
        "I vote for Finn\nbeing spared",
        "VOTE Finn\n& Dora",
        "I vote Finn. Not yet, though.",
        "I vote Finn. He lies. Unless he explains.",
        f"{FULL_LINE}\nVOTE Finn",
        "I vote Finn. Just kidding.",
        "I vote Finn. Actually, Dora.",
        "I vote Finn. On balance, Dora.",
        "VOTE Finn\n*Dora",
        "VOTE Finn\n\nA long story.\n\nIt goes on.\n\nNo wait",
    ],
)
def test_questions_conditions_reports_and_second_thoughts_are_hedged(text):
    assert doubts(text) == [("vote", "hedged")]


@pytest.mark.parametrize(
    "text",
    [
        "🚫 VOTE Finn",
        "Vote, Finn!",
        "I vote Finn buys the beer",
        "- vote Finn",
        "Vote me",
        "I vote for Finn tonight",
        "I vote for Finn to lead us",
        "Day 4 vote: Finn",
        '"VOTE Finn"',
        "VOTE\nLee",
        "I vote for ~~Finn~~\nDora",
        "Finn",
        "He lied.\n\n[b]Finn[/b]",
        "Hm.\n\nFinn today",
    ],
)
def test_near_misses_are_unclear(text):
    assert doubts(text) == [("vote", "unclear")]


@pytest.mark.parametrize(
    "text",
    [
        "Help me understand, Finn",
        "Help! Finn is after me.",
        "Power is a burden",
        "Power corrupts",
        "Yes, but why?",
        "Yes. Finn lies.",
        "Yes,\nbut I doubt it",
        "Show Finn",
        "I give in",
        "I won't vote for Finn",
        "[b]Lee[/b]",
        f"{FULL_LINE} his\nhelp",
        "Finn,\nwhere were you?\n\nDora",
        "[b]Finn:[/b]\nquiet",
        "Innocent:\n[b]Finn[/b]",
        "~~VOTE Finn~~",
        "[s]Hm.\n\nVOTE Finn[/s]",
        "V̶O̶T̶E̶ F̶i̶n̶n̶",
        "I burgle Finn in my dreams",
        "I steal nothing",
        "SHOW US YOUR ROLE",
        "SHOW\n\nYou have nothing to hide.",
    ],
)
def test_talk_stays_talk(text):
    assert found(text) == []


@pytest.mark.parametrize("text", ["Yes.", "yes please", "Yes! Thanks.", "YES\nLee"])
def test_yes(text):
    assert orders(text) == [("yes", {})]


@pytest.mark.parametrize("text", ["SHOW", "Hi,\nSHOW\nThanks, Lee", "SHOW\nHELP"])
def test_a_word_that_people_shout_counts_in_a_mail_without_talk(text):
    assert orders(text)[0] == ("show", {})


@pytest.mark.parametrize("initials", ["OTMG", "omg", "O.M.G"])
def test_initials_earn_a_suggestion(initials):
    [attempt] = found(f"VOTE: {initials}")
    assert attempt.doubt == "name" and attempt.suggestions[0] == {"target": "finn"}


@pytest.mark.parametrize(
    ("text", "unknown", "meant"),
    [
        ("VOTE Fin", "Fin", ["finn"]),
        ("I vote for Marsh.", "Marsh", ["finn", "zoe"]),
        ("VOTE Finn (Ysolt)", "Finn (Ysolt)", ["finn", "maryjo"]),
        ("VOTE Capt. Hook", "Capt. Hook", ["dora"]),
        ("VOTE Mary\nJo", "Mary Jo", ["maryjo"]),
        ("VOTE Xerxes", "Xerxes", []),
        ("VOTE: An", "An", []),
    ],
)
def test_an_uncertain_name_earns_suggestions(text, unknown, meant):
    [attempt] = found(text)
    assert (attempt.doubt, attempt.args, attempt.unknown) == ("name", {}, unknown)
    assert [args["target"] for args in attempt.suggestions] == meant


def test_a_refusal_suggests_nobody():
    assert found("I vote for anyone but Finn")[0].suggestions == ()


@pytest.mark.parametrize("second", ["VOTE Dora", "VOTE Dorra", "Better to vote Dora, on balance."])
def test_two_of_a_single_form_count_as_neither(second):
    [attempt] = found(f"VOTE Finn\n\n{second}")
    assert attempt.doubt == "several"
    assert attempt.suggestions == ({"target": "finn"}, {"target": "dora"})


def test_orders_come_as_typed_and_once_each():
    assert orders("POWER Rook and Raven and Zoe\nHELP\nVOTE me\nhelp\nPOWER Dora") == [
        ("power", {"first": "mary", "second": "zoe"}),
        ("help", {}),
        ("vote", {"target": "lee"}),
        ("power", {"first": "dora"}),
    ]


def test_a_list_of_names():
    assert orders("fake role a spy with Finn, Rook and Raven and Zoe\nFOR Dora") == [
        ("fake_role", {"role": "spy", "mates": ["finn", "mary", "zoe"], "reader": "dora"})
    ]
    assert found("FAKE ROLE Spy WITH Finn & Nemo")[0].unknown == "Nemo"


def test_patterns_hold_under_every_timer_but_sentences_and_hints_under_their_own():
    robbed = [("rob", {"target": "finn"})]
    assert orders("Rob Finn") == orders("I burgle Finn tonight", timer="night") == robbed
    assert doubts("I shall steal from Finn", timer="night") == [("rob", "unclear")]


@pytest.mark.parametrize(
    "text", ["fine by me, ROB Finn", "Good. Rob Finn.", "Night vote: Finn", "I burgle Finn tonight"]
)
def test_a_secret_amid_talk_is_an_attempt_at_the_private_order(text):
    assert doubts(text) == [("rob", "unclear")]


def test_an_attempt_goes_to_the_closest_form():
    assert doubts("FAKE ROLE") == [("fake_role", "unclear")]
    assert doubts("FAKE NOTE Finn") == [("fake_note", "unclear")]


def test_a_doubtful_line_never_counts_and_never_unsettles_a_typed_one():
    [attempt] = found("Hm.\nVOTE Finn", doubtful={1})
    assert (attempt.doubt, attempt.suggestions) == ("untrusted", ({"target": "finn"},))
    assert orders("VOTE Finn\nVOTE Dora\nJust kidding", doubtful={1, 2}) == FINN


def test_a_missing_vocabulary_matches_nothing():
    seats = {"seat": NAMES["seat"]}
    assert doubts("FAKE ROLE Spy\nArcher: wait", names=seats) == [("fake_role", "unclear")]
