"""Short replies that approve, and ones that only look so. The samples are model-written."""

import pytest

from pbm.engine.intake.approval import approves


@pytest.mark.parametrize(
    "text",
    ["ya", "Yesss", "👍", "Perfect, go for it!\n\nAda xx", "fine by me", "Love it, let's go!"],
)
def test_a_short_approval_may_be_signed(text):
    assert approves(text, ["Ada"])


@pytest.mark.parametrize(
    "text",
    [
        *("no", "ok wait", "yes but swap Bram", "not great", "is that ok?", "thanks", "Oh god"),
        *(
            "ok I will do it",
            "yeah right",
            "Love,\nAda",
            "yes Bram",
            "send me the plan",
            "I'm good",
        ),
    ],
)
def test_anything_more_or_less_is_no_approval(text):
    assert not approves(text, ["Ada"])
