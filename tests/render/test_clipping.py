from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from pbm.mail.reading.text import clean
from pbm.render import as_mail, as_text
from tests.render.sample import NOW, reader, render

TALK_FIRST = """\
{% for text in talk %}{{ post("Ann", text) }}{% endfor %}

Ann votes.

Day 1 ends {{ deadline() }}.

# The tally
{{ bars([("Bob", 2, "")]) }}
{{ buttons([("Gwen", "VOTE Gwen")]) }}
"""


@pytest.mark.parametrize("talk", [["A heron. " * 40] * 170, ["&鷺" * 10_000] * 2, ["Hi"] * 400])
def test_much_talk_never_pushes_the_essentials_past_the_clip(talk):
    page = render(TALK_FIRST, talk=talk)
    body = as_mail(page, reader(key="k"))
    assert len(body.html.encode()) > 102_000
    for words in ("Day 1 ends", "The tally", "Bob: ", "VOTE%20Gwen"):
        assert words in body.html[:5000]
    assert body.html.count("<blockquote") == len(talk)
    assert body.text.endswith("Ann votes.\n")
    assert body.text == as_text(page, reader())


def test_a_little_talk_keeps_its_place():
    assert as_mail(render(TALK_FIRST, talk=["Hi"] * 10), reader()).text.startswith("Ann:")


def test_no_essential_line_repeats_an_earlier_mail():
    def lines(text, now):
        html = as_mail(render(TALK_FIRST, talk=[text]), reader(key="k", now=now)).html
        return [node.text() for node in LexborHTMLParser(html).css("div > p, li, a")[-3:]]

    first = lines("Hi", NOW)
    assert [*map(clean, first)][1:] == ["Bob: 2", "Gwen"]
    for other in (lines("Ho", NOW), lines("Hi", NOW + timedelta(minutes=1))):
        assert not set(first) & set(other)
        assert [*map(clean, first)] == [*map(clean, other)]
