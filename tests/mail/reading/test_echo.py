import textwrap

import pytest

from pbm.mail.reading import SentText, without_echo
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
    return shown(without_echo(parsed(text).lines, map(SentText, ["Another mail of ours.", OURS])))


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
    sent = iter([SentText(OURS)])
    without_echo(parsed("VOTE Bob\nThanks").lines, sent)
    assert next(sent).text == OURS


PLAN = ["GOAL: ...", "ACTION 1: Normal Walk by Ada, Bram", "ACTION 2: I Have Thumbs by Bram"]
ASKING = SentText("\n".join([OPENING, *PLAN, CLOSING]), PLAN)


@pytest.mark.parametrize("below", ["", ASKING.text])
@pytest.mark.parametrize("performer", ["Bram", "Cleo"])
def test_suggested_lines_are_the_senders_own_edited_or_not(performer, below):
    plan = "\n".join(PLAN).replace("...", "Get in").replace("Bram", performer)
    assert shown(without_echo(parsed(f"{plan}\n\n{below}").lines, [ASKING])) == plan


def test_suggested_lines_within_an_echo_are_not():
    assert without_echo(parsed(ASKING.text).lines, [ASKING]) == ()
