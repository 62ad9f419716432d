import base64
import os
import random
import unicodedata

import pytest

from pbm.mail.reading import MAX_BYTES, SentText, identity, parse_mail, without_echo
from tests.mail.reading.mails import composed, parsed, raw, shown

ROUNDS = int(os.environ.get("PBM_FUZZ_ROUNDS", "1500"))
HTML = "Content-Type: text/html"
SCRAPS = [
    *"\n\n\n\r \t<>\"'();:@=*_-|│[]\\\x00\u200d\u0301\u202e\ufeff\ufffc\xa0👍",
    "\n\n", "\n> ", "-- \n",
    "VOTE Bob", "On 10 Jan 2027 at 21:00, ", "Bob <bob@example.org>", " wrote:\n", "From: ",
    "Sent: 2027\n", "--- Original Message ---", "[quote]", "[/quote]", "Sent from my iPhone",
    "<div>", "</div>", "<blockquote>", "<s>", "<br>", "<pre>", "<img alt>", "<table>", "<svg>",
    "<frameset>", "<template>", "<style>", "&#xd800;", "<!--", "=?utf-7?q?+2AA-?=", "=?x?b?A?=",
    "; charset*=idna''%ff", "; boundary*0*=a; boundary*=b", "; format=flowed", "\n--b\n",
    "\nContent-Type: multipart/report; boundary=b\n", "\nContent-Transfer-Encoding: base64\n",
    "\nAuthentication-Results: mx.example.org; ", "\nAction: failed\n", "\nReferences: ",
]  # fmt: skip


def nested(depth):
    levels = (f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(depth))
    return b"From: alice@example.org\n" + "".join(levels).encode() + b"\nVOTE Bob"


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: raw(b"x" * MAX_BYTES), "too_large"),
        (lambda: raw("x\n" * 20_001), "too_much_text"),
        (lambda: raw("<br>" * 40_001, HTML), "too_much_text"),
        (lambda: raw(f"<p {'a ' * 3000}>", HTML), "too_much_text"),
        (
            lambda: raw("--b\n\nx\n" * 501, "Content-Type: multipart/mixed; boundary=b"),
            "too_many_parts",
        ),
        (lambda: nested(1) + b"\n--b0--" + b"\n" * 500_000, "too_much_text"),
        (lambda: nested(1) + (b"\n--b0\nX: " + b"x" * 100_000) * 3, "too_many_parts"),
        (lambda: nested(21), "too_deep"),
        (lambda: raw("<div></span>" * 1001, HTML), "too_deep"),
        (lambda: raw("VOTE Bob", 'Content-Type: multipart/mixed; boundary="'), "unreadable"),
        (lambda: raw("MIIB", "Content-Type: application/pkcs7-mime"), "unreadable"),
    ],
)
def test_past_a_limit_only_the_headers_are_read(make, fault):
    read = parse_mail(make(), None)
    assert (read.fault, read.sender, read.lines) == (fault, "alice@example.org", ())


def test_within_the_limits_all_is_read():
    photo = base64.b64encode(bytes(3_000_000)).decode()
    embedded = parsed(f"VOTE Bob<img src='data:image/png;base64,{photo}'>", HTML)
    assert (shown(embedded.lines), embedded.attachments) == ("VOTE Bob", True)
    assert shown(parse_mail(nested(20), None).lines) == "VOTE Bob"
    assert shown(parsed("<div>" * 1000 + "VOTE Bob", HTML).lines) == "VOTE Bob"


def scraps(dice, most):
    return "".join(dice.choices(SCRAPS, k=dice.randrange(most)))


def test_any_bytes_give_a_parsed_mail_with_clean_text():
    dice = random.Random(1)
    both = composed("VOTE Bob\n> Who?", "<b>VOTE Bob</b>")
    both.set_boundary("b")
    for _ in range(ROUNDS):
        mail = dice.choice([both.as_bytes(), raw(scraps(dice, 40), dice.choice(["", HTML]))])
        for _ in range(dice.randrange(5)):
            at = dice.randrange(len(mail) + 1)
            noise = dice.choice([dice.randbytes(3), scraps(dice, 8).encode()])
            mail = mail[:at] + noise + mail[at + dice.randrange(4) :]
        read = parse_mail(mail, "mx.example.org")
        assert len(identity(mail)) == 64
        for text in (read.sender, read.sender_name, read.subject, *(x.text for x in read.lines)):
            assert not {"Cc", "Cs"} & set(map(unicodedata.category, text)), mail
            assert not set(text) & set("\u202e\ufeff\u200b\xa0"), mail
        echoed = without_echo(read.lines, [SentText(mail.decode(errors="replace"))])
        assert {x.text for x in echoed if x.trusted} <= {x.text for x in read.lines if x.trusted}


def test_no_marked_line_is_ever_trusted():
    dice = random.Random(2)
    for _ in range(ROUNDS):
        text = f"{scraps(dice, 15)}\n> the heron flies\n{scraps(dice, 15)}"
        assert not any("heron" in x.text for x in parsed(text).lines if x.trusted), text
