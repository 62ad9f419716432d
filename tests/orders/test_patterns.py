import pytest

from pbm.api import Form
from pbm.orders import spell, usage
from tests.orders.parlour import FORMS, NAMES, orders


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("vote", "VOTE name"),
        ("power", "POWER name [AND name]"),
        ("fake_role", "FAKE ROLE role [WITH names] [FOR name]"),
        ("whisper", "WHISPER name: text"),
        ("join", "JOIN [game] [AS name]"),
        ("plan", "GO/SEARCH [rest]"),
    ],
)
def test_usage(form, shown):
    assert usage(FORMS[form]) == shown


@pytest.mark.parametrize(
    ("form", "args", "line"),
    [
        ("vote", {"target": "zoe"}, "VOTE Zoë"),
        ("power", {"first": "mary"}, "POWER Mary"),
        ("power", {"first": "mary", "second": "maryjo"}, "POWER Mary AND Mary Jo"),
        ("fake_role", {"role": "spy", "reader": "lee"}, "FAKE ROLE Spy FOR Lee"),
        ("fake_role", {"role": "spy", "mates": ["lee", "finn"]}, "FAKE ROLE Spy WITH Lee, Finn"),
        ("praise", {"target": "referee"}, "PRAISE Judge"),
        ("whisper", {"to": "dora", "text": "At ten:\n  come"}, "WHISPER Dora: At ten:\n  come"),
        ("say", {"text": ": and so on"}, "SAY\n: and so on"),
        ("join", {}, "JOIN"),
        ("join", {"name": "Al B"}, "JOIN AS Al B"),
        ("plan", {"lines": ["go north", "Archer: wait"]}, "go north\nArcher: wait"),
    ],
)
def test_what_is_spelt_reads_back(form, args, line):
    assert spell(FORMS[form], args, NAMES) == line
    assert orders(line) == [(form, args)]


def test_arguments_that_no_pattern_takes_are_an_error():
    with pytest.raises(ValueError, match="'power'"):
        spell(FORMS["power"], {"second": "lee"}, NAMES)


@pytest.mark.parametrize("pattern", ["GO [{to:seat}", "GO {to}", "GO (UP|DOWN))"])
def test_a_faulty_pattern_is_named(pattern):
    with pytest.raises(ValueError, match="GO"):
        usage(Form("go", (pattern,)))
