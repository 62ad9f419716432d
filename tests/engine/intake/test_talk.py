"""Who reads what a player typed."""

import re
from email.message import EmailMessage
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.rules.table import NAMES

EVERYBODY_ELSE = set(NAMES[1:9])


def test_by_day_an_answer_to_public_mail_is_posted_without_its_quote_or_subject(world):
    world.start()
    text = "A heron.\n\nOn Friday, Bram wrote:\n> An owl.\n> VOTE Cleo"
    world.send("Ada", text, subject="Re: a crane")
    sent = world.run()
    assert sent.readers("A heron.") == EVERYBODY_ELSE
    assert not (sent.readers("owl") | sent.readers("crane")) - {"Ada"}
    assert world.status()["votes"] == {}


def test_our_own_sent_mail_in_the_box_changes_nothing(world):
    opening = world.start().sent.to("Ada", private=False)[-1]
    world.wait(world.office.deliver(opening.raw))
    assert world.run() == []
    world.send("Ada", "A heron.")
    assert world.run().readers("A heron.") == EVERYBODY_ELSE


@pytest.mark.parametrize("id", ["<a b@ü>", "<", "<" + "x" * 2000 + "@y>"])
def test_a_strange_message_id_does_not_stop_the_receipt(world, id):
    receipt = world.start().ask("Ada", "VOTE Bram", headers=[f"Message-ID: {id}"])
    assert "counted" in receipt.text


def test_a_post_cannot_pass_for_the_storyteller(world):
    world.start().send("Ada", "Hm.\n\n► Day 1 ends now.\n<b>Bram</b> is {{ 6 * 7 }}")
    post = world.run().one("Bram")
    assert "│ ► Day 1 ends now.\n│ <b>Bram</b> is {{ 6 * 7 }}" in post.body
    assert "<b>" not in post.html


def test_a_failed_vote_is_not_posted_as_if_it_had_counted(world):
    world.start().send("Ada", "VOTE Bramm")
    assert world.run().readers() == {"Ada"}


def test_at_night_talk_waits_for_a_yes_and_say_does_not(world):
    _, (first, second, *_) = world.start().nightfall()
    world.send(first, "A heron flies.")
    world.send(second, "SAY An owl.")
    sent = world.run()
    assert sent.readers("heron") == {first} and first in sent.readers("An owl.")
    world.send(first, "YES", sent.one(first, private=True))
    assert second in world.run().readers("A heron flies.")


@pytest.mark.parametrize(
    "text", ["A heron.\nVISION Bram", "SAY A heron.\nPARALYZE Bram", "A heron.\nParalyse Bramm"]
)
def test_text_beside_a_private_order_is_not_posted(world, text):
    world.start().send("Ada", text)
    assert world.run().readers() == {"Ada"}


def test_say_below_a_private_order_is_posted(world):
    (puppet, _), (warrior, *_) = world.start().nightfall()
    world.send(puppet, f"An owl.\nPARALYZE {warrior}\nSAY A heron.")
    sent = world.run()
    assert warrior in sent.readers("A heron.") and not sent.readers("An owl.")
    assert world.status(spoilers=True)["votes"] == {puppet: warrior}


def test_a_follow_up_to_unpublished_mail_is_held(world):
    world.start()
    opening = world.sent.to("Ada", private=False)[-1]
    first = world.send("Ada", "ROLE")
    headers = [f"In-Reply-To: {first}", f"References: {opening.headers['Message-ID']} {first}"]
    world.send("Ada", "Am I a heron?", None, headers=headers)
    assert world.run().readers("heron") == {"Ada"}


def test_other_private_text_goes_to_the_host_who_can_answer(world):
    world.start().send("Ada", "A heron?", world.tokens("Ada")[0])
    sent = world.run()
    assert sent.readers("heron") == {"Host"}
    world.send("host", "No, a crane.", sent.one("host"))
    assert world.run().readers("No, a crane.") == {"Ada"}


def test_a_host_who_plays_gets_no_private_text(world):
    world.configure(hosts=["Bram"])
    world.start().send("Ada", "A heron?", None)
    [help] = world.run()
    assert help.to == "ada@example.org" and "HELP" in help.text


def test_a_whisper_and_its_answer_go_at_once_to_one_reader(world):
    world.start(extra='delivery = "daily"').send("Ada", "WHISPER Bram: A heron.\nVOTE Cleo")
    sent = world.run()
    assert sent.readers("heron") == {"Bram"} and world.status()["votes"] == {}
    world.send("Bram", "Yes\n\nAn owl.", sent.one("Bram"))
    [answer] = world.run()
    assert answer.to == "ada@example.org" and "Yes An owl." in answer.text
    world.ask("Ada", "YES", sent.one("Ada"))
    assert world.status()["votes"] == {"Ada": "Cleo"}


def test_a_whisper_to_a_mistyped_name_waits_for_a_yes(world):
    world.start().send("Ada", "WHISPER Bramm: A heron.\nAnd an owl.")
    [question] = world.run()
    world.send("Ada", "YES", question)
    assert world.run().readers("And an owl.") == {"Bram"}


def test_a_night_order_in_a_thread_counts_and_is_not_passed_on(world):
    (first, second), (warrior, other, *_) = world.start().nightfall()
    world.send(first, f"WHISPER {other}: A heron.\nPARALYZE {warrior}")
    world.send(first, "TEAM Who?")
    sent = world.run()
    assert "PARALYZE" not in sent.one(other).text
    world.send(second, f"An owl.\nPARALYZE {warrior}", sent.one(second))
    assert "PARALYZE" not in world.run().one(first).text
    assert world.status(spoilers=True)["votes"] == {first: warrior, second: warrior}


@pytest.mark.parametrize("threaded", [True, False])
def test_show_passes_a_card_on_as_a_claim(world, threaded):
    world.start()
    card, [role] = world.tokens("Ada")[0], [p["role"] for p in world.status(True)["players"][:1]]
    quote = re.sub(r"(?m)^", "> ", card.body)
    world.send("Ada", f"SHOW Bram\n\n{quote}", card if threaded else None)
    sent = world.run()
    assert sent.readers(f"Your role: {role}") == {"Bram"} and "claims" in sent.one("Bram").text


def test_attachments_are_dropped_and_the_sender_is_told(world):
    world.start()
    mail = EmailMessage()
    mail.set_content("A heron.")
    mail.add_attachment(b"\x89PNG", maintype="image", subtype="png", filename="card.png")
    world.deliver("Ada", mail.as_bytes(), world.sent.to("Ada", private=False)[-1], "Re: x")
    sent = world.run()
    assert "dropped" in sent.one("Ada").text and b"card.png" not in sent.one("Bram").raw


@pytest.mark.parametrize("text", ["heron " * 3400, "heron " * 30_000, "a heron\n" * 1100])
def test_an_overlong_text_is_refused_and_the_order_above_it_counts(world, text):
    world.start().send("Ada", f"VOTE Bram\n\n{text}")
    sent = world.run()
    assert "too long" in sent.one("Ada").text and not sent.readers("heron")
    assert world.status()["votes"] == {"Ada": "Bram"}


@pytest.mark.parametrize(
    ("subject", "text", "votes"),
    [
        ("[cave] VOTE Bram", "Sent in haste", {"Ada": "Bram"}),
        ("Re: VOTE Bram", "Sent in haste", {}),
        ("VOTE Bram", "VOTE Cleo", {}),
        ("Vote", "VOTE Cleo", {"Ada": "Cleo"}),
    ],
)
def test_the_subject_is_a_line_unless_it_is_a_replys(world, subject, text, votes):
    world.start().ask("Ada", text, None, subject=subject)
    assert world.status()["votes"] == votes


@pytest.mark.parametrize("text", ["+1\n\n> I vote for Bram", "> Answer me.\n> VOTE Bram"])
def test_a_vote_that_stands_only_in_the_quote_earns_a_question(world, text):
    question = world.start().ask("Ada", text)
    assert world.status()["votes"] == {}
    world.ask("Ada", "YES", question)
    assert world.status()["votes"] == {"Ada": "Bram"}


def test_our_own_mail_coming_back_unmarked_is_no_order(world):
    world.start().ask("Ada", "HELP")
    world.ask("Ada", "VOTE Bramm")
    for mail in world.sent.to("Ada"):
        world.send("Ada", f"VOTE Cleo\n\n{mail.body}", mail)
    sent = world.run()
    assert world.status()["votes"] == {"Ada": "Cleo"} and len(sent.to("Bram")) == 1


def test_a_one_tap_button_votes_with_no_other_proof(world):
    world.start()
    links = re.findall(r'href="(mailto:[^"]+)"', world.sent.to("Ada", private=False)[-1].html)
    fields = [parse_qs(urlsplit(link.replace("&amp;", "&")).query) for link in links]
    [tap] = [each for each in fields if each["body"] == ["VOTE Bram"]]
    world.ask("Ada", tap["body"][0], None, subject=tap["subject"][0], proof="none")
    assert world.status()["votes"] == {"Ada": "Bram"}


def test_yes_never_displaces_what_the_same_mail_says(world):
    question = world.start().ask("Ada", "VOTE Bramm")
    world.ask("Ada", "YES\n\nVOTE Cleo", question)
    assert world.status()["votes"] == {"Ada": "Cleo"}


def test_what_may_be_a_slip_or_a_machine_is_kept_from_the_table(world):
    world.start()
    world.send("Ada", "I am out of the office, with little access to email.")
    world.send("Bram", "Kill Cleo")
    world.send("Cleo", "", subject="VOTE Dov")
    world.send("Dov", "Hm.\n\nOn Friday, Ada wrote:\nAn owl.\n\nI do not believe it.")
    sent = world.run()
    assert sent.readers("office") == {"Ada"} and sent.readers("Kill") == {"Bram"}
    assert "VOTE Dov" in sent.one("Cleo", private=True).text and not world.status()["votes"]
    assert "not posted" in sent.one("Dov", private=True).text


def test_a_failed_vote_in_an_answer_to_a_whisper_earns_a_question(world):
    world.start().send("Ada", "WHISPER Bram: An owl.")
    whisper = world.run().one("Bram")
    assert "VOTE Cleo" in world.ask("Bram", "VOTE Cleoo", whisper).text.replace("Cleoo", "")


@pytest.mark.parametrize("private", [True, False])
def test_a_mail_with_nothing_of_its_senders_own_is_not_met_with_silence(world, private):
    ours = world.start().sent.to("Ada", private)[-1]
    assert "only quoted text" in world.ask("Ada", ours.body, ours).text


def test_a_yes_to_a_question_about_a_secret_order_publishes_nothing(world):
    (puppet, _), (first, second, *_) = world.start().nightfall()
    asked = world.ask(puppet, f"PARALYZE {first}\nOr no, the heron is worse.\nPARALYZE {second}")
    assert "Which did you mean" in asked.text and "everybody to read" not in asked.text
    world.send(puppet, "Yes", asked)
    assert world.run().readers() == {puppet}


def test_a_claim_that_is_held_is_offered_whole_and_the_subject_says_so(world):
    asked = world.start().ask("Ada", "I am the one.\nVISION Bram came back bad\n\nVOTE Bram")
    assert asked.subject.endswith("went through, but your words were not posted")
    world.send("Ada", "YES", asked)
    assert "Cleo" in world.run().readers("VISION Bram came back bad")


def test_talk_beside_a_harmless_order_is_posted_when_no_game_is_in_play(world):
    world.start().host("CANCEL")
    world.run()
    world.send("Ada", "Good game, all!\nLEAGUE")
    assert "Bram" in world.run().readers("Good game, all!")
