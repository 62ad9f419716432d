import tomllib

import pytest
from selectolax.lexbor import LexborHTMLParser

from pbm.api import TEMPLATES, Label, Picture
from pbm.render import as_web, web_page
from tests.render.sample import DEADLINE, everything, render


def test_a_page_has_links_and_svg_but_no_buttons_or_time_left():
    body = as_web(everything(), "America/Chicago", DEADLINE)
    page = LexborHTMLParser(web_page("A <b> game", body, [("Games", "../index.html")]))
    assert [link.attributes["href"] for link in page.css("a")] == [
        "../index.html", "rules.html", "../league.html",
    ]  # fmt: skip
    assert page.css_first("h1").text() == "A <b> game"
    assert [label.text() for label in page.css("svg text")] == ["Ann", "Day 1 & <2>", "José"]
    assert "Day 1 ends Sun 10 Jan, 11:00 PM CST." in page.body.text()
    assert len(page.css("th[scope=col]")) == 7


def test_no_address_reaches_a_page():
    address = "o'neil+x@mail.example.org"
    page = render(
        "{{ a }} `{{ a }}`{{ post(a, 'Write to <' ~ a ~ '>, @Bob.') }}{{ verbatim(a) }}"
        "{{ table([a], [[a]]) }}{{ bars([(a, 1, a)]) }}{{ links([(a, 'x')]) }}{{ picture(p) }}",
        a=address,
        p=Picture(9, 9, address, (Label(0, 0, address),)),
    )
    html = web_page(address, as_web(page, "UTC", None), [(address, "x")])
    assert "neil" not in html and "example" not in html
    assert "Write to &lt;[address hidden]&gt;, @Bob." in html


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    levels = [byte / 255 for byte in bytes.fromhex(digits)]
    red, green, blue = (v / 12.92 if v < 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("schemes", [["light"], ["light", "dark"]])
def test_every_style_has_aa_contrast(schemes):
    styles = tomllib.loads((TEMPLATES / "layout" / "styles.toml").read_text())

    def rules(name):
        written = ";".join(filter(None, (styles[scheme].get(name) for scheme in schemes)))
        pairs = (rule.split(":") for rule in written.split(";"))
        return {key: value for key, value in pairs if value not in ("inherit", "none")}

    for name in styles["light"].keys() - {"fill"}:  # a bar bears no text
        look = rules("sheet") | rules(name)
        low, high = sorted(luminance(look[part]) for part in ("color", "background"))
        assert (high + 0.05) / (low + 0.05) >= 4.5, name
