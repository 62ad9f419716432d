import io
import re
from datetime import timedelta
from urllib.parse import unquote, urlsplit

from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from pbm.render import as_mail, as_text
from tests.render.sample import DEADLINE, NOW, READER, everything, reader, render


def taps(body):
    """The address, subject and body of the mail that each button opens."""
    for link in LexborHTMLParser(body.html).css("a"):
        url = urlsplit(link.attributes["href"])
        fields = dict(field.split("=") for field in url.query.split("&"))
        yield url.scheme, unquote(url.path), unquote(fields["subject"]), unquote(fields["body"])


def test_a_button_opens_its_order_with_the_readers_key():
    order = "VOTE José & a=b?\n100% +1 #2"
    page = render("{{ buttons([('<José>', order)]) }}", order=order)
    for key, subject in (("k1", "[echoes] Order k1"), (None, "[echoes] Order")):
        body = as_mail(page, reader(key=key, mailbox="a+b@example.org"))
        assert [*taps(body)] == [
            ("mailto", "a+b@example.org", subject, order.replace("\n", "\r\n"))
        ]
        assert "&lt;José&gt;" in body.html


def test_copies_differ_only_in_the_buttons_keys():
    first, second = (as_mail(everything(), reader(key=key)) for key in ("key-one", "key-two"))
    assert first.html.count("key-one") == len([*taps(first)]) == 5
    assert first.html.replace("key-one", "key-two") == second.html
    assert (first.text, first.images) == (second.text, second.images)
    assert first.text == as_text(everything(), READER)


def test_a_card_is_the_same_whenever_and_wherever_it_is_read():
    card = render("Dealt {{ when(at) }}.\n{{ buttons([('Help', 'HELP')]) }}", at=NOW)
    later = reader(private=True, now=DEADLINE, deadline=None, own_zone="Asia/Tokyo", paused=True)
    assert as_mail(card, reader(private=True)) == as_mail(card, later)


def test_a_repeat_is_never_stale():
    page = render("Ends {{ deadline() }}")
    assert "2 days 14 hours" in as_mail(page, READER).html
    assert "1 day 14 hours" in as_mail(page, reader(now=NOW + timedelta(days=1))).html
    assert "Other" in as_mail(page, reader(title="Other")).html
    page.blocks.extend(render("More").blocks)
    assert "More" in as_mail(page, READER).html


def test_a_private_mails_preview_gives_nothing_away():
    page = render("{% set subject = 'Heron' %}Heron")
    body = as_mail(page, reader(private=True))
    assert body.text.index("Heron") > 140
    assert LexborHTMLParser(body.html).root.text().count("Heron") == 1
    assert LexborHTMLParser(body.html).body.text().index("Heron") > 400
    assert as_mail(page, READER).text == "Heron\n"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("\n\r\v\f\x1c\x85\u2028\u2029\0\x01\x1b\u202e\udc80\t <>&*`a")))
@example("x " * 100 + "y" * 100 + " <b id=heron>{{ 1 }}")
def test_a_post_cannot_leave_its_margin(said):
    body = as_mail(render("{{ post('Ann', said) }}", said=said), reader(key="k"))
    heading, *lines = body.text.splitlines()
    assert heading == "Ann:"
    assert lines and all(line.startswith("│ ") and line.isprintable() for line in lines)
    shown = "".join(c for c in said if c.isprintable() and c != " ")
    assert re.sub("[│ ]", "", "".join(lines)) == shown
    quote = LexborHTMLParser(body.html.encode()).css_first("blockquote")
    assert "".join(quote.text().split()) == shown
    assert {child.tag for child in quote.iter()} <= {"br"}


def test_wrapping_breaks_no_word_or_order_and_starts_no_line_with_an_order():
    source = "{{ 'x' * n }} self-Paralysis takes `I DRINK FROM THE WELLSPRING` and (`YES`) too."
    for n in range(1, 73):
        lines = as_text(render(source, n=n), READER).splitlines()
        assert max(map(len, lines)) <= 72
        for whole in ("self-Paralysis", 'takes "I DRINK FROM THE WELLSPRING"', 'and ("YES")'):
            assert any(whole in line for line in lines)


def test_bars_and_tables_need_no_columns():
    text = as_text(everything(), READER)
    assert "Gwen (Kelda): 3 ■■■\n  Ann, bob and Émile\nbob: 1 ■\n  Gwen\nAnn: 0\n" in text
    assert "Player · Character · State\n- Ann · Agent Carr · active\n" in text
    assert "- Gwen · Games: 1 · Points: 0 · Average: 0\n" in text
    big = as_text(render("{{ bars([('a', 600, ''), ('b', 1, ''), ('c', -2, '')]) }}"), READER)
    assert big == "a: 600 " + "■" * 12 + "\nb: 1 ■\nc: -2\n"


def test_a_picture_is_attached_at_twice_its_size():
    body = as_mail(everything(), READER)
    [(cid, png)] = body.images
    [shown] = LexborHTMLParser(body.html).css("img")
    assert (shown.attributes["src"], shown.attributes["alt"]) == (
        f"cid:{cid}", "Ann voted for José",
    )  # fmt: skip
    image = Image.open(io.BytesIO(png))
    assert image.size == (660, 220)
    assert [image.getpixel((2 * x, 60)) for x in (40, 120, 180)] == [
        (255, 0, 0), (0, 0, 255), (255, 255, 255),
    ]  # fmt: skip
    assert len(image.crop((190, 10, 290, 110)).getcolors()) > 2  # the dot's edge is smoothed
    assert [image.getpixel((2 * x, 140))[0] for x in (12, 15, 19, 22)] == [0, 255, 0, 255]
    assert "http" not in body.html


def test_a_full_tables_digest_escapes_gmails_clipping():
    source = (
        "{{ buttons([('Xiomara', 'VOTE Xiomara')] * 23) }}{{ bars([('Xiomara', 2, 'Ann')] * 12) }}"
        "{{ table(['a', 'b', 'c'], [['Xiomara', 'Raelin the Kyrie Warrior', 'active']] * 23) }}"
        "{% for n in range(100) %}{{ post('Xiomara (Retiarius)', 'word ' * 60) }}{% endfor %}"
    )
    assert len(as_mail(render(source), reader(key="k" * 32)).html.encode()) < 90_000


def test_a_mail_has_the_dark_styles_that_it_uses_and_no_others():
    for page in (everything(), render("Only words.")):
        html = as_mail(page, reader(private=True)).html
        styled = set(re.findall(r"\.(\w+)\{", html))
        assert styled == set(re.findall(r'class="(\w+)"', html)) >= {"ground", "badge"}
