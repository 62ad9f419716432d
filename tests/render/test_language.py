import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jinja2 import UndefinedError

from pbm.api import Box, Picture
from pbm.render import Page, Templates, as_text
from tests.render.sample import CAST, READER, everything, render

MARKS = ["**", "`", "# ", "- ", "! ", "\n", "\n\n", "&#42;", "&amp;", "<b>", "{{ 1 }}", "\x02", "a"]


def text(source, **variables):
    return as_text(render(source, **variables), READER)


def test_markup_makes_blocks():
    page = render("# Top\none\ntwo\n\n- a\n  b\n- **c `d`**\n\n! e\n\n! f\n## Sub\n-5 #1 !x")
    assert [block[0] for block in page.blocks] == [
        "heading", "paragraph", "bullets", "lead", "heading", "paragraph",
    ]  # fmt: skip
    assert as_text(page, READER) == (
        '== Top ==\n\none two\n\n- a b\n- c "d"\n\n► e\n► f\n\n= Sub =\n\n-5 #1 !x\n'
    )


def test_a_page_survives_being_stored():
    page = everything()
    assert Page(page.subject, json.loads(json.dumps(page.blocks))) == page


@pytest.mark.parametrize(
    "use",
    [
        "{{ v }}",
        "{{ say(v) }}",
        "{{ say('') ~ v }}",
        "{{ say('') + v }}",
        "{{ [say(''), v] | join }}",
        "{% set kept %}{{ v }}{% endset %}{{ kept }}",
    ],
)
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(MARKS)).map("".join))
@example("# **a** `b`\n\n- c")
def test_a_value_is_always_plain_text(use, value):
    page = render("{% macro say(x) %}{{ x }}{% endmacro %}" + use + " end", v=value)
    [[kind, [[style, _, words]]]] = page.blocks
    assert (kind, style) == ("paragraph", "")
    assert words.split() == [*value.replace("\x02", "").split(), "end"]


def test_a_macros_own_markup_counts_even_in_a_cell():
    page = render("{% macro b(x) %}**{{ x }}**{% endmacro %}{{ table([], [[b('*'), '**y**']]) }}")
    assert page.blocks == [["table", [], [[[["bold", "text", "*"]], [["", "text", "**y**"]]]]]]


def test_seats_are_shown_by_name():
    source = "{{ 's3' | who }}; {{ 's2' | who }}; {{ 's1' | character }}; {{ all | names }}"
    assert text(source, all=set(CAST)) == "Émile (Syvarris); bob; Kelda; Ann, bob, Émile and Gwen\n"
    assert text("{{ ['b', 'a'] | listed('or') }}, {{ ['c'] | listed }}{{ [] | names }}") == (
        "b or a, c\n"
    )


def test_each_render_has_its_own_cast_even_in_an_imported_macro(tmp_path):
    (tmp_path / "m.txt").write_text("{% macro first() %}{{ 's1' | name }}{% endmacro %}")
    (tmp_path / "x.txt").write_text("{% import 'rules/m.txt' as m %}{{ m.first() }}")
    templates = Templates()
    for name in ("Ann", "Bob"):
        page = templates.render("rules/x.txt", {}, rules=tmp_path, cast={"s1": (name, None)})
        assert as_text(page, READER) == f"{name}\n"


def test_one_block_sees_the_top_levels_macros_and_runs_no_other_block(tmp_path):
    (tmp_path / "x.txt").write_text(
        "{% macro hi(x) %}Hi {{ x }}{% endmacro %}Not this.\n"
        "{% block a %}{{ hi(one) }}{% endblock %}{% block b %}{{ other }}{% endblock %}"
    )
    templates = Templates()
    page = templates.render("rules/x.txt", {"one": 1}, block="a", rules=tmp_path)
    assert as_text(page, READER) == "Hi 1\n"
    assert templates.has("rules/x.txt", block="b", rules=tmp_path)
    assert not templates.has("rules/x.txt", block="c", rules=tmp_path)
    assert not templates.has("rules/y.txt", rules=tmp_path)
    assert not templates.has(f"rules/../{tmp_path.name}/x.txt", rules=tmp_path)


def test_a_subject_is_one_plain_line():
    for source in ("{% set subject = v %}", "{% set subject %}\n{{ v }}\n{% endset %}"):
        assert render(source, v="O'Neil\r\nBcc: <x> - **y**").subject == "O'Neil Bcc: <x> - **y**"


def test_an_inserted_page_keeps_its_blocks_and_empty_blocks_vanish():
    page = render("{{ bars([]) }}\n{{ insert(p) }}\n{{ table(['a'], []) }}", p=everything())
    assert page.blocks == everything().blocks


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("{{ missing }}", UndefinedError),
        ("{{ post('Ann', missing) }}", UndefinedError),
        ("{{ table(['a'], [[missing]]) }}", UndefinedError),
        ("{{ table(['a'], [[1, 2]]) }}", ValueError),
        ("{{ bars([('a', 'many', '')]) }}", TypeError),
        ("{{ when('2027-01-01T10:00') }}", ValueError),
        ("{% set subject = deadline() %}", ValueError),
        ("{{ 'By %s' | format(deadline()) }}", ValueError),
        ("{{ links([('a', 'https://example.org/')]) }}", ValueError),
        ("{{ links([('a', '//example.org/')]) }}", ValueError),
        ("{{ picture(drawing) }}", ValueError),
    ],
)
def test_a_mistake_shows_when_rendering_not_when_sending(source, error):
    with pytest.raises(error):
        render(source, drawing=Picture(9, 9, "", (Box(0, 0, 1, 1, 'red" id="x'),)))
