import textwrap

import pytest

from tests.mail.reading.mails import parsed, shown

ATTRIBUTIONS = [
    "On Sun, Jan 10, 2027 at 9:00 PM The Storyteller <st@example.org> wrote:",
    "On Sunday, January 10th, 2027 at 21:00, The Storyteller <st2027@example.org> wrote:",
    "On 10 Jan 2027, at 21:00, The Storyteller wrote:",
    "Am 10.01.2027 um 21:00 schrieb The Storyteller <st@example.org>:",
    "The Storyteller <st@example.org> schrieb am So., 10. Jan. 2027, 21:00:",
    "THE STORYTELLER <st@example.org> schrieb am 10.01.2027 21:00:",
    "Le dim. 10 janv. 2027 à 21:00, The Storyteller <st@example.org> a écrit :",
    "Op 10 jan 2027 om 21:00 heeft The Storyteller <st@example.org> het volgende geschreven:",
    "so 10. 1. 2027 v 21:00 odesílatel The Storyteller <st@example.org> napsal:",
    "Ar Sul, 10 Ion 2027 am 21:00 ysgrifennodd The Storyteller <st@example.org>:",
    "Vào CN, 10 thg 1, 2027 vào lúc 21:00 The Storyteller <st@example.org> đã viết:",
    "2027년 1월 10일 (일) 오후 9:00, The Storyteller <st@example.org>님이 작성:",
    "\u202bבתאריך יום א׳, 10 בינו׳ 2027 ב-21:00 מאת The Storyteller <st@example.org>:\u202c",
    "---- On Sun, 10 Jan 2027 21:00:00 +0100 The Storyteller <st@example.org> wrote ----",
]
UNMARKED = [
    "-----Original Message-----",
    "Begin forwarded message:",
    "________________\nFrom: The Storyteller\nSent: Sunday, January 10, 2027\nTo: Alice",
    "*From:* st@example.org\n\n*Subject:* Day 1",
    "Feladó: Mesélő <st@example.org>\nElküldve: 2027. január 10. 21:00\nTárgy: Day 1",
    "差出人: 語り手 <st@example.org>\n送信日時: 2027年1月10日 21:00\n件名: Day 1",
    "---- Neges wreiddiol ----\nOddi wrth: st@example.org",
]


def typed(text, headers=""):
    return shown(parsed(text, headers).lines)


@pytest.mark.parametrize("width", [60, 66, 72, 78, 200])
@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_top_bottom_and_unmarked_replies_in_any_language(attribution, width):
    opener = textwrap.fill(attribution, width, break_on_hyphens=False)
    assert typed(f"VOTE Bob\n{opener}\n\n> VOTE Ann\n") == "VOTE Bob"
    assert typed(f"{opener}\n> VOTE Ann\n\nVOTE Bob\n") == "VOTE Bob"
    assert typed(f"VOTE Bob\n\n{opener}\n\nVOTE Ann\n") == "VOTE Bob"


@pytest.mark.parametrize("opener", UNMARKED)
def test_nothing_below_a_header_block_or_a_rule_is_typed(opener):
    read = parsed(f"VOTE: Bob\n{opener}\n\nVOTE Ann\n")
    assert shown(read.lines) == "VOTE: Bob"
    assert read.quoted.endswith("VOTE Ann")


@pytest.mark.parametrize(
    "text",
    [
        "Bob wrote: nonsense, and I vote for Bob",
        "On Thursday.\nOn reflection, it has to be him.\nI vote for Bob.",
        "Vote: Bob\nReason: too quiet\nMood: grim",
        "REPLACE Bob WITH Tom <tom2000@example.org>",
        "REPLACE Bob WITH Tom <tom@example.org>\nEXTEND 24h",
        "Bob writes too little, so here is where my vote goes:\nVOTE Bob",
        "--- my vote ---\nVOTE Bob",
        "-- first, Bob lied\n-- second, he fled",
        "[color=red][b]I VOTE FOR ANNA[/b][/color]",
        "Sent from my iPhone, so briefly: VOTE Bob",
        "Family 👨\u200d👩\u200d👧 first",
    ],
)
def test_text_that_only_resembles_a_quote_stays(text):
    assert typed(text) == text
    assert typed(f"{text}\n{ATTRIBUTIONS[0]}\n> VOTE Ann") == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("> Who?\nVOTE Bob\n> Why?\nHe lied.", "VOTE Bob\n\nHe lied."),
        ("Ask <bob@example.org\n> VOTE Ann", "Ask <bob@example.org"),
        ("│ VOTE Ann\n\nNo.", "No."),
        ("Bob wrote:\n> VOTE Ann\n\nNo.", "No."),
        ("VOTE BOB. Ann wrote:\n> Hello", "VOTE BOB. Ann wrote:"),
        (
            "I vote Bob, for on 2027-01-10 at 10:30 he wrote:\n> Hi",
            "I vote Bob, for on 2027-01-10 at 10:30 he wrote:",
        ),
        ("On 10 Jan 2027 at 21:00, Bob <bob@example.org\n> wrote:\n> VOTE Ann\n\nNo.", "No."),
        ("Sent from my iPhone\n\nVOTE Bob", "VOTE Bob"),
        ("VOTE Bob\nVon meinem iPhone gesendet", "VOTE Bob"),
        ("VOTE Bob\n\nGet Outlook for iOS<https://example.org/app>", "VOTE Bob"),
        ("VOTE BobSent from my Galaxy-------- Original message --------From: x", "VOTE Bob"),
        ("Bye.\n\n-- \nAlice\nVote Ann for mayor!", "Bye."),
        ("[quote=Ann]a [quote]b[/quote]\nVOTE Ann[/quote] VOTE Bob", "VOTE Bob"),
        ("\ufeffVOTE:\xa0Jose\u0301\u200b\u202e\x00", "VOTE: José"),
        ("V\u200dOTE Bob\U000e0041", "VOTE Bob"),
    ],
)
def test_only_typed_text_is_kept(text, expected):
    assert typed(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"> {'word ' * 14}and\nI vote for Ann\n> more", "?I vote for Ann"),
        ("Hm.\nBob wrote:\nVOTE Ann", "Hm.\n?Bob wrote:\n?VOTE Ann"),
        ("Look at what he wrote:\nVOTE Ann", "Look at what he wrote:\n?VOTE Ann"),
        ("From: Alice\nTo: all\nVOTE Bob", "?From: Alice\n?To: all\n?VOTE Bob"),
        (f"{ATTRIBUTIONS[0]}\nVOTE Bob\n> Who?", "?VOTE Bob"),
        (f"Bob it is{ATTRIBUTIONS[0]}\n> Who?", "?Bob it is"),
        (f"Hm.\n{ATTRIBUTIONS[0]}Hi\nVOTE Ann", f"Hm.\n?{ATTRIBUTIONS[0]}Hi\n?VOTE Ann"),
        ("Hm.\nFrom: Ann Sent: Sunday\nVOTE Ann", "Hm.\n?From: Ann Sent: Sunday\n?VOTE Ann"),
        ("Hm.\n--\nVOTE Bob", "Hm.\n\n?VOTE Bob"),
        ("Hm.\n[quote]VOTE Ann", "Hm.\n?VOTE Ann"),
        ("VOTE Ann[/quote]\nHm.", "?VOTE Ann\nHm."),
    ],
)
def test_doubtful_text_is_kept_but_not_trusted(text, expected):
    assert typed(text) == expected


def test_what_is_left_out_is_offered_without_its_marks():
    assert parsed("+1\n\n> > VOTE Ann\n│ Yes\n-- \nAlice").quoted == "VOTE Ann\nYes\n--\nAlice"


def test_flowed_lines_are_joined_within_one_quote_depth():
    flowed = "Content-Type: text/plain; format=flowed"
    text = "I will never \nvote for Bob.\n> He \n> said \nSo there.\n-- \nAlice"
    assert typed(text, flowed) == "I will never vote for Bob.\n\nSo there."
    assert typed("VOTE Ann \na", f"{flowed}; delsp=yes") == "VOTE Anna"


@pytest.mark.parametrize(
    ("charset", "encoding", "body", "expected"),
    [
        ("iso-8859-1", "quoted-printable", b"=93Jos=E9=94 it=\n is", "“José” it is"),
        ("utf-8", "base64", b"Sm9z\r\nw6k", "José"),
        ("utf-8", "base64", b"Sm8=\nc8Op", "José"),
        ("utf-16", "8bit", "José".encode("utf-16"), "José"),
        ("koi8-r", "8bit", "Привет".encode("koi8-r"), "Привет"),
        ("gb2312", "8bit", "喆".encode("gbk"), "喆"),
        ("us-ascii", "7bit", "José".encode(), "José"),
        ("unknown-8bit", "odd", b"Jos\xe9", "José"),
        ("unicode-escape", "7bit", rb"a\nb", r"a\nb"),
        ("utf-8", "8bit", b"VOTE Zo\xeb", "VOTE Zoë"),
        ("utf-8", "8bit", "Zoë ".encode() + b"\xff", "Zoë \ufffd"),
        ("", "8bit", "“VOTE Søren” – £5…".encode("cp1252"), "“VOTE Søren” – £5…"),
        ("", "8bit", b"\xe9", "é"),
        ("", "8bit", "VOTE Zoë".encode("utf-16"), "VOTE Zoë"),
        ("", "8bit", "“Café…”".encode("cp1252"), "“Café…”"),  # "é…”" is valid UTF-8 by chance
        ("zlib", "7bit", b"Bob", "Bob"),
    ],
)
def test_any_charset_and_transfer_encoding(charset, encoding, body, expected):
    headers = f"Content-Type: text/plain; charset={charset}\nContent-Transfer-Encoding: {encoding}"
    assert typed(body, headers) == expected


@pytest.mark.parametrize(
    ("below", "left"),
    [
        ("Yahoo Mail: Search, Organize, Conquer", ""),
        ("This email was checked for viruses.\nwww.example.org", ""),
        ("This message is for the named\nrecipient. If that is not you,\n\ndelete it.", ""),
        ("Alice Aster\nTel. (555) 010-0199", "\n\n?Alice Aster\n?Tel. (555) 010-0199"),
    ],
)
def test_small_print_and_calling_cards_are_not_talk(below, left):
    assert typed(f"VOTE Bob\n\n{below}") == f"VOTE Bob{left}"


@pytest.mark.parametrize(
    "below", ["This message is intended for Bob.", "He voted at\n2027-01-08 09:15, mind you."]
)
def test_talk_that_resembles_them_stays(below):
    assert typed(f"Hm.\n\n{below}") == f"Hm.\n\n{below}"
