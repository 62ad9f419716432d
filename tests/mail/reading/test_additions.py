"""What servers and mail programs add to a player's words, or wrap them in."""

import textwrap

import pytest

from tests.mail.reading.mails import composed, parsed, read, shown

TYPED = "The heron did it.\n\nVOTE Bob"
FOOTERS = [
    "This email and its attachments are confidential. If you have received it in error, please "
    "tell the sender and delete it.",
    "The information transmitted is meant only for the person to whom it is addressed and may hold "
    "confidential material. Any other use is prohibited. If it reached you by mistake, delete it.",
    "If you are not the intended recipient, please notify us at once and destroy all copies.",
    "DISCLAIMER: Views expressed here are the author's, and do not necessarily reflect ours.",
    "Wren & Daughters Ltd is registered in Scotland, company number SC123456.",
    "Please consider the environment before printing this email.",
    "Diese E-Mail enthält vertrauliche Informationen. Wenn Sie nicht der richtige Adressat sind, "
    "informieren Sie bitte den Absender und löschen Sie sie.",
]
BANNERS = [
    "CAUTION: This email originated from outside the college. Do not click links or open "
    "attachments unless you recognise the sender.",
    "[EXTERNAL]",
    "*** External email: use caution ***",
    "WARNING - External sender. Be careful with links.",
    "You don't often get email from teller@example.org. Learn why this is important",
    "This Message Is From an External Sender\nThis message came from outside your organization.",
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [72, 999])
def test_footers_and_banners_are_left_out(width, gap):
    def wrapped(text):
        return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))

    mails = [TYPED + gap + wrapped(footer) for footer in FOOTERS]
    mails += [wrapped(banner) + gap + TYPED for banner in BANNERS]
    mails += [f"{wrapped(footer)}\n\n{TYPED}" for footer in FOOTERS]
    assert [text for text in mails if shown(parsed(text).lines) != TYPED] == []


@pytest.mark.parametrize(
    "text",
    [
        "This message is confidential, so don't tell Bob.",
        "This message came from outside the cave.",
        "Warning: Bob is lying.",
        "I voted in error, so please delete it. This email is confidential.",
        "Never open attachments from a Puppet.",
        "External forces are at work here.",
    ],
)
def test_a_player_may_use_the_same_words(text):
    assert shown(parsed(f"{text}\n\nVOTE Bob").lines) == f"{text}\n\nVOTE Bob"


def test_an_order_below_a_disclaimer_is_doubted_and_not_lost():
    assert shown(parsed(f"Hm.\n\n{FOOTERS[0]}\n\nVOTE Bob").lines) == "Hm.\n\n?VOTE Bob"


def test_a_banner_that_only_the_html_part_has_is_left_out():
    html = f"<table><tr><td>{BANNERS[0]}</td></tr></table><p>VOTE Bob</p>"
    assert shown(read(composed("VOTE Bob", html)).lines) == "VOTE Bob"


@pytest.mark.parametrize("tag", ["[EXTERNAL]", "EXT:", "***SPAM***", "{External Email}", "[Ext]:"])
def test_a_servers_tag_is_no_part_of_the_subject(tag):
    assert parsed("", f"Subject: {tag} [spam] VOTE Bob").subject == "[spam] VOTE Bob"
    assert parsed("", f"Subject: {tag} Re: VOTE Bob").is_reply


@pytest.mark.parametrize(
    "heading",
    [
        "Début du message réexpédié :",
        "Vidarebefordrat mejl:",
        "Początek przekazywanej wiadomości:",
        "Начало переадресованного сообщения:",
        "-------- Přeposlaná zpráva --------",
        "転送されたメッセージ:",
    ],
)
def test_a_forward_heading_in_any_language(heading):
    assert shown(parsed(f"Look.\n\n{heading}\n\n> VOTE Bob".encode()).lines) == "Look."


@pytest.mark.parametrize(
    "text",
    ["👍\n\nAlice reacted via Gmail", "[like] Al Ng reacted to your message:", "Liked “VOTE Bob”"],
)
def test_a_reaction_has_no_words(text):
    assert (parsed(text).machine, parsed(text).lines) == ("reaction", ())


def test_pgp_armour_is_left_out():
    signature = "-----BEGIN PGP SIGNATURE-----\n\niQEzBAEB\n=abcd\n-----END PGP SIGNATURE-----"
    text = f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- - Hm.\nVOTE Bob\n{signature}"
    assert shown(parsed(text).lines) == "- Hm.\nVOTE Bob"
    assert parsed(signature.replace("SIGNATURE", "MESSAGE")).fault == "encrypted"


# From `openssl cms -sign -nodetach -stream -nocerts -noattr`.
SIGNED = """
MIAGCSqGSIb3DQEHAqCAMIACAQExDTALBglghkgBZQMEAgEwgAYJKoZIhvcNAQcBoIAkgAQmQ29u
dGVudC1UeXBlOiB0ZXh0L3BsYWluDQoNClZPVEUgQm9iDQoAAAAAAAAxgY0wgYoCAQEwJDAMMQow
CAYDVQQDDAFhAhRhap7sQ5sDNN6bhg44y45n7hBygDALBglghkgBZQMEAgEwCgYIKoZIzj0EAwIE
RjBEAiAE8G29xAXp520NzDl7bEV7ZFccqytoT35jLyCTAAykLQIgYwLVSW4RU9QzFXPDFTHVFk9k
UhF4cbBCQ26PIFjWfdwAAAAAAAA=
"""


def test_mail_inside_its_smime_signature_is_read():
    headers = "Content-Type: application/pkcs7-mime\nContent-Transfer-Encoding: base64"
    mail = parsed(SIGNED, headers)
    assert (shown(mail.lines), mail.attachments) == ("VOTE Bob", False)
    assert {parsed(SIGNED[:cut], headers).fault for cut in range(0, 100, 7)} == {"unreadable"}


@pytest.mark.parametrize(
    ("headers", "text"),
    [
        ('Content-Type: text/plain; name="text_0.txt"', "VOTE Bob"),
        ("Content-Disposition: attachment; filename=text000001.txt", "VOTE Bob"),
        ("Content-Disposition: inline; filename=message.txt", "VOTE Bob"),
        ("Content-Disposition: attachment; filename=notes.txt", ""),
    ],
)
def test_a_text_message_may_come_as_a_named_part(headers, text):
    mail = parsed(f"--b\n{headers}\n\nVOTE Bob\n--b--", "Content-Type: multipart/mixed; boundary=b")
    assert (shown(mail.lines), mail.attachments) == (text, not text)


@pytest.mark.parametrize("charset", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["VOTE Zoë", "It’s José. “Really.”", "VOTE Renée", "VOTE Søren"])
def test_a_part_that_names_no_charset(text, charset):
    body = b"--b\nContent-Type: text/plain\n\n" + text.encode(charset) + b"\n--b--"
    assert shown(parsed(body, "Content-Type: multipart/mixed; boundary=b").lines) == text


def test_text_on_both_sides_of_a_large_photo_is_read():
    message = composed("Look.")
    message.add_attachment(bytes(100_000), maintype="image", subtype="png")
    message.add_attachment("VOTE Bob", disposition="inline")
    assert (shown(read(message).lines), read(message).attachments) == ("Look.\n\nVOTE Bob", True)
