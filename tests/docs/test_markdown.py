import pytest

from tests.docs.markdown import as_markdown
from tests.render.sample import everything, render


def test_markdown():
    text = as_markdown(everything())
    assert text.startswith("# Day 1 digest\n\n> **Day 1 ends** ")
    assert "answer with `VOTE name` on" in text
    assert "## The cave\n\n| Player | Character | State |\n|---|---|---|\n| Ann | Agent" in text
    assert "```text\nMOVE 1 TO York\n  A . . B\n" in text


@pytest.mark.parametrize(
    ("source", "value", "markdown"),
    [
        ("{{ v }}", "# *a* <b> [c]", r"\# \*a\* \<b> \[c\]"),
        ("{{ v }}", "1. a", r"1\. a"),
        ("`{{ v }}`", "a`b", "`` a`b ``"),
        ("{{ verbatim(v) }}", "```", "````text\n```\n````"),
        ("{{ table(['h'], [[v]]) }}", "a|b", "| h |\n|---|\n| a\\|b |"),
    ],
)
def test_a_value_stays_text_in_markdown(source, value, markdown):
    assert as_markdown(render(source, v=value)) == markdown + "\n"
