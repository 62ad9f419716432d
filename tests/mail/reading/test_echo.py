import textwrap

import pytest

from pbm.mail.reading import without_echo
from tests.mail.reading.mails import parsed, shown

OPENING = "Day 1 has begun in the Cave of Echoes, and it ends on Sunday at eleven in the evening."
CLOSING = "Reply to this mail to talk to the whole table, or send HELP to see every order there is."
POST = "I vote for Anna because she has been far too quiet"
OURS = f"""{textwrap.fill(OPENING, 72)}

Bob wrote:
│ {POST}
│ and nobody who is innocent keeps silent for as long as that.
│ VOTE Anna

To vote, send a line such as:
VOTE Gwen

{textwrap.fill(CLOSING, 72)}
"""


def left(text):
    return shown(without_echo(parsed(text).lines, iter(["Another mail of ours.", OURS])))


@pytest.mark.parametrize(
    "echo",
    [
        OURS,
        OURS.replace("│ ", ""),
        textwrap.fill(OURS.replace("│", ""), 40),
        OURS[OURS.index("To vote") :],
        f"{OPENING}\nVote Bob\nVote Ann\nAnna 1\n{CLOSING}",
    ],
)
@pytest.mark.parametrize("typed", ["", "Interesting.", "VOTE Gwen", "VOTE Bob"])
def test_our_words_go_and_what_is_typed_above_stays(typed, echo):
    may_be_ours = typed == "VOTE Gwen" and "Gwen" not in echo
    assert left(f"{typed}\n\n{echo}") == (f"?{typed}" if may_be_ours else typed)


def test_what_follows_an_echo_is_not_trusted():
    assert left(f"Hm.\n{OPENING}\nVote Bob") == "Hm.\n?Vote Bob"


@pytest.mark.parametrize("text", ["VOTE Gwen", POST, f"Well now, I agree with him.\n\n{POST}"])
def test_a_single_copied_line_survives(text):
    assert left(text) == text


def test_a_vote_that_equals_a_relayed_line_survives_above_the_echo():
    assert left(f"{POST}\n\n{OURS.replace('│ ', '')}") == POST


def test_a_pasted_post_is_doubted_unless_an_order_introduces_it():
    pasted = f"{POST}\nand nobody who is innocent keeps silent for as long as that."
    assert left(f"{pasted}\nVOTE Bob") == "?" + pasted.replace("\n", "\n?") + "\nVOTE Bob"
    assert left(f"SAY {pasted}") == f"SAY {pasted}"


def test_short_text_never_reads_the_sent_mail():
    sent = iter([OURS])
    without_echo(parsed("VOTE Bob\nThanks").lines, sent)
    assert next(sent) == OURS
