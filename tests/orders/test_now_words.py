import pytest

from pbm.api import Form
from pbm.orders import read
from tests.orders.parlour import NAMES

ROB = Form("rob", ("ROB {target:seat}",), now_words=(("winter", "this winter"),))


@pytest.mark.parametrize(
    ("phase", "word", "counts"),
    [
        ("Winter 2", "this winter", True),
        ("Winter 2", "today", False),
        ("Summer 2", "this winter", False),
        ("Summer 2", "today", True),
        ("Night 2", "tonight", False),
    ],
)
def test_the_form_says_which_word_means_now(phase, word, counts):
    [found] = read([f"ROB Finn {word}"], [ROB], NAMES, timer="", phase=phase)
    assert found.args == ({"target": "finn"} if counts else {})
