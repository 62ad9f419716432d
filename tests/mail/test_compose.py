import email
import email.policy
import re
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from email.header import decode_header, make_header

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pbm.mail.compose import Attachment, Outgoing, compose

MAIL = Outgoing(
    sender="storyteller@example.org",
    sender_name="The Storyteller",
    recipient="ann@example.org",
    subject="[echoes] Day 1",
    date=datetime(2027, 1, 7, 23, tzinfo=timezone(timedelta(hours=-6))),
    message_id="key@example.org",
    text="Dawn.\n",
    html=None,
)
AWKWARD = [
    " ",
    "\t",
    "\n",
    "\r\n",
    ".",
    "=",
    "=?utf-8?q?a?=",
    "--=_alternative",
    "x" * 73,
    "é",
    '"',
]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=9), max_size=20).map("".join)
lines = texts.map(lambda text: "".join(filter(str.isprintable, text)))
quick = settings(max_examples=80, derandomize=True, deadline=None, database=None)


def read(mail):
    raw = compose(mail)
    assert raw.isascii()
    assert re.fullmatch(rb"([\t -~]{0,998}\r\n)+", raw)
    message = email.message_from_bytes(raw, policy=email.policy.default)
    assert not [part.defects for part in message.walk() if part.defects]
    for part in message.walk():
        assert part.is_multipart() or not re.search(r"[^\r\n]{77}", part.get_payload())
    return message


def unix(text):
    return re.sub("\r\n?", "\n", text)


@quick
@given(lines, texts, st.none() | texts)
@example(" ".join(["word"] * 400), "x" * 76, "")
@example("  " + "😀" * 30, "x" * 75 + " \n.\n\0", "x" * 75 + " ")
def test_a_parser_reads_back_what_went_in(subject, text, html):
    message = read(replace(MAIL, subject=subject, text=text, html=html))
    assert message["Subject"] == subject
    assert unix(message.get_body(("plain",)).get_content()) == unix(text)
    if html is not None:
        assert unix(message.get_body(("html",)).get_content()) == unix(html)


@quick
@given(lines)
def test_the_senders_name_reads_back(name):
    mail = replace(MAIL, sender_name=name)
    [address] = read(mail)["From"].addresses
    assert address.addr_spec == MAIL.sender
    written = email.message_from_bytes(compose(mail))["From"].rpartition("<")[0].strip()
    # The newer parser puts a space between a name's encoded words, against RFC 2047.
    shown = make_header(decode_header(written)) if written[:2] == "=?" else address.display_name
    assert str(shown) == " ".join(name.split())


@pytest.mark.parametrize("field", ["sender_name", "recipient", "subject", "list_id", "in_reply_to"])
@pytest.mark.parametrize("end", ["\r\n", "\n", "\r", "\x85", "\u2028", "\udc80\n"])
def test_no_field_can_add_a_header(field, end):
    words = f"a@example.org>{end}Bcc: spy@example.org{end}{end}forged"
    file = Attachment(words, "text/plain", b"")
    message = read(replace(MAIL, references=(words,), attachments=(file,), **{field: words}))
    assert not [part for part in message.walk() if "Bcc" in part or "References" in part]
    assert unix(message.get_body().get_content()) == MAIL.text


@pytest.mark.parametrize(
    "changes",
    [
        {"sender": "a@example.org\nBcc: b"},
        {"message_id": "a>\nBcc: b"},
        {"attachments": (Attachment("a", "image/png\nBcc: b", b""),)},
        {"attachments": (Attachment("a", "image/png", b"", "a\nBcc: b"),)},
    ],
)
def test_a_malformed_field_of_our_own_is_an_error(changes):
    with pytest.raises(ValueError, match=r"header|sender"):
        compose(replace(MAIL, **changes))


def test_a_mail_outside_any_thread_or_list():
    assert dict(read(MAIL).raw_items()) == {
        "From": '"The Storyteller" <storyteller@example.org>',
        "To": "ann@example.org",
        "Subject": "[echoes] Day 1",
        "Date": "Thu, 07 Jan 2027 23:00:00 -0600",
        "Message-ID": "<key@example.org>",
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "All",
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=utf-8",
        "Content-Transfer-Encoding": "quoted-printable",
    }


def test_thread_and_list_headers():
    long = "k" * 200 + "@example.org"
    message = read(replace(MAIL, references=("a@b", long), in_reply_to=long, list_id="echoes"))
    assert message["References"].split() == ["<a@b>", f"<{long}>"]
    assert message["In-Reply-To"] == f"<{long}>"
    assert message["List-Id"] == "<echoes.example.org>"
    assert message["List-Post"] == f"<mailto:{MAIL.sender}>"
    assert message["List-Help"] == f"<mailto:{MAIL.sender}?subject=%5Bechoes%5D%20HELP>"
    assert message["List-Unsubscribe"] == f"<mailto:{MAIL.sender}?subject=%5Bechoes%5D%20STOP>"
    assert message["Precedence"] == "list"


def test_images_stay_with_the_page_and_files_beside_it():
    image = Attachment("card.png", "image/png", bytes(range(256)), cid="card")
    calendar = Attachment('día "1" %s.ics', "text/calendar; method=PUBLISH", b"BEGIN:VCALENDAR\r\n")
    mail = replace(MAIL, html='<img src="cid:card">', attachments=(calendar, image))
    parts = list(read(mail).walk())
    assert [part.get_content_subtype() for part in parts] == [
        "mixed", "alternative", "plain", "related", "html", "png", "calendar",
    ]  # fmt: skip
    for part, file in zip(parts[-2:], (image, calendar), strict=True):
        assert (part.get_filename(), part.get_payload(decode=True)) == (file.filename, file.data)
    assert parts[-2]["Content-ID"] == "<card>"
    assert compose(mail) == compose(mail)
