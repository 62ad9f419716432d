import pytest

from pbm.api import Form
from pbm.orders import read

PLAN = Form("plan", ("(GO|SEARCH) {rest:line}",), gather=True)


def doubts(text):
    return [found.doubt for found in read(text.split("\n"), [PLAN], {}, timer="", phase="")]


@pytest.mark.parametrize("text", ["Go to the hall\nserch the desk", "1. Go north\n2. The desk"])
def test_a_step_that_cannot_be_read_puts_the_whole_plan_in_doubt(text):
    assert doubts(text) == ["unclear"]


@pytest.mark.parametrize("text", ["Go north\nThanks!", "Go north\n\nMy worries:\n- the guards"])
def test_talk_beside_a_plan_does_not(text):
    assert doubts(text) == [None]
