import pytest

from tests.mail.reading.mails import composed, parsed, read, shown

SAID = "On Sun, Jan 10, 2027 at 9:00 PM Bob &lt;bob@example.org&gt; wrote:"
LONG = f"> {'word ' * 14}and"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<div>VOTE <b>B</b>ob</div><div><br></div><div>a &lt;\nb</div>", "VOTE Bob\n\na < b"),
        ("<p>One</p><p>Two</p>", "One\n\nTwo"),
        ("<p class=MsoNormal>Never</p><p class=MsoNormal>vote Bob</p>", "Never\nvote Bob"),
        ("<pre>One\nTwo</pre><style>p {}</style><!-- VOTE Ann -->", "One\nTwo"),
        (f"<div class=gmail_quote>{SAID}<blockquote>VOTE Ann</blockquote>VOTE Bob", "VOTE Bob"),
        ("Look<div class=gmail_quote>VOTE Ann</div>", "Look"),
        ("Look<div class=ydp1yahoo_quoted>VOTE Ann</div>", "Look"),
        ("Look<hr><div id=x_divRplyFwdMsg>Bob</div><div>VOTE Ann</div>", "Look"),
        ("Look<br>&gt; VOTE Ann", "Look"),
        ("Bye<div class=gmail_signature>Vote Ann for mayor</div>", "Bye"),
        ("<div class=gmail_signature>VOTE Bob</div>", "?VOTE Bob"),
        ("<s>VOTE Ann</s><br>VOTE Bob", "?VOTE Ann\nVOTE Bob"),
        ("VOTE <span style='text-decoration: line-through'>Ann</span>", "?VOTE Ann"),
        ("<div style='DISPLAY: none'><b>VOTE Ann</b></div>", "?VOTE Ann"),
        ("<div hidden>VOTE Ann</div>", "?VOTE Ann"),
        ("<div style='font-size:0px'>VOTE Ann</div>", "?VOTE Ann"),
        ("<div style='font-size:0.9em'>VOTE Bob</div>", "VOTE Bob"),
        ("<style>.gone { display: none }</style><p class=gone>VOTE Ann", "?VOTE Ann"),
        ("Boo <img alt='👻' src=x>", "Boo 👻"),
    ],
)
def test_html_alone(html, expected):
    assert shown(parsed(html, "Content-Type: text/html").lines) == expected


@pytest.mark.parametrize(
    ("plain", "html", "expected"),
    [
        ("*VOTE Bob*", "<b>VOTE Bob</b>", "*VOTE Bob*"),
        ("One two\nthree", "One two three", "One two\nthree"),
        (
            "See it <https://a.org>\n1. Go",
            "See <a>it</a><ol><li>Go",
            "See it <https://a.org>\n1. Go",
        ),
        ("VOTE Ann", "VOTE Anna", "?VOTE Ann\n\n?VOTE Anna"),
        (
            "VOTE Bob\nI never vote Bob",
            "<s>VOTE Bob</s><br>I never vote Bob",
            "?VOTE Bob\nI never vote Bob",
        ),
        ("> So\nVOTE Ann\n\nNo.", "<blockquote>So VOTE Ann</blockquote>No.", "?VOTE Ann\n\nNo."),
        (f"{LONG}\nVOTE Bob", "<blockquote>word</blockquote>VOTE Bob", "VOTE Bob"),
        (
            f"{LONG}\nvote Ann",
            "<blockquote>vote Ann</blockquote>Never vote Ann",
            "?vote Ann\n\n?Never vote Ann",
        ),
        ("Bye\nVote Ann!", "Bye<div id=Signature>Vote Ann!</div>", "Bye"),
        ("", "VOTE Bob", "VOTE Bob"),
    ],
)
def test_a_line_is_trusted_only_if_typed_in_both_parts(plain, html, expected):
    assert shown(read(composed(plain, html)).lines) == expected


@pytest.mark.parametrize(
    ("html", "dropped"),
    [("Hi <img src='cid:pic'>", True), ("Hi<blockquote><img src='cid:pic'></blockquote>", False)],
)
def test_a_picture_counts_unless_it_is_only_quoted(html, dropped):
    message = composed("Hi", html)
    message.get_body(("html",)).add_related(b"GIF", "image", "gif", cid="<pic>")
    assert (shown(read(message).lines), read(message).attachments) == ("Hi", dropped)


@pytest.mark.parametrize(
    ("kind", "dropped"),
    [("image/jpeg", True), ("text/plain", True), ("application/pkcs7-signature", False)],
)
def test_attachments_are_noted_and_never_read(kind, dropped):
    message = composed("Hi")
    message.add_attachment(b"VOTE Ann", *kind.split("/"), filename="file")
    assert (shown(read(message).lines), read(message).attachments) == ("Hi", dropped)


def test_an_enclosed_mail_is_not_typed():
    message = composed("Hi")
    message.add_attachment(composed("VOTE Ann"), disposition="inline")
    assert shown(read(message).lines) == "Hi"


def test_text_on_both_sides_of_a_photo_is_read():
    message = composed("Look:")
    message.add_attachment(b"GIF", "image", "gif", disposition="inline")
    message.add_attachment("VOTE Bob", disposition="inline")
    assert shown(read(message).lines) == "Look:\n\nVOTE Bob"


def test_a_reaction_in_any_language_is_no_text():
    message = composed("👍\n\nAlice hat über Gmail reagiert")
    message.add_alternative("{}", subtype="vnd.google.email-reaction+json")
    assert (read(message).lines, read(message).machine) == ((), "reaction")


def test_line_breaks_that_the_plain_part_lost_come_from_the_html():
    html = "<div>He lies.</div><div>VOTE Bob</div><div>Von meinem Galaxy gesendet</div>"
    glued = composed("He lies.VOTE BobVon meinem Galaxy gesendet", html)
    assert shown(read(glued).lines) == "He lies.\nVOTE Bob"
    longer = composed("He lies.VOTE Bob if you dare", html)
    assert not any(line.trusted and line.text for line in read(longer).lines)
