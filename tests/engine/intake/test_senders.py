"""Who sent a mail, and to which game."""

from datetime import timedelta

import pytest

from pbm.engine.intake import act, checks

ADA = 'name = "Ada"\nemail = ["ada@example.org", "ada.l@gmail.com"]'
OTHERS = ["Bram", "Cleo", "Dov", "Edda", "Femi", "Gus", "Hana", "Ivo"]


@pytest.mark.parametrize("spelling", ["ADA@Example.org", "adal+games@googlemail.com"])
def test_any_spelling_of_a_listed_address_counts_and_the_first_is_answered(world, spelling):
    world.start([ADA, *OTHERS])
    world.send(spelling, "VOTE Bram", None, headers=["Reply-To: spy@example.net"])
    assert [mail.to for mail in world.run() if mail.private] == ["ada@example.org"]
    assert world.status()["votes"] == {"Ada": "Bram"}


def test_plus_tags_that_are_different_seats_stay_apart(world):
    world.start([f'name = "{name}"\nemail = "me+{name}@gmail.com"' for name in ["Ada", *OTHERS]])
    world.send("me+bram@gmail.com", "VOTE Ada", None)
    world.send("me@gmail.com", "VOTE Cleo", None)
    world.run()
    assert world.status()["votes"] == {"Bram": "Ada"}


@pytest.mark.parametrize(
    ("owner", "proof", "counts"),
    [("Ada", "none", True), ("Ada", "fail", False), ("Bram", "none", False)],
)
def test_a_key_proves_its_owner_unless_the_server_objects(world, owner, proof, counts):
    world.start()
    world.ask("Ada", "VOTE Cleo", world.sent.to(owner, private=False)[-1], proof=proof)
    assert bool(world.status()["votes"]) == counts


def test_a_role_card_proves_nothing(world):
    world.start()
    assert (
        "can't be sure" in world.ask("Ada", "VOTE Cleo", world.tokens("Ada")[0], proof="none").text
    )


def test_a_key_is_good_for_its_phase_and_the_next(world):
    world.start()
    invitation = world.sent.to("Ada")[0]
    assert "In the cave" in world.ask("Ada", "STATUS", invitation, proof="none").text
    world.resolve()
    assert "can't be sure" in world.ask("Ada", "STATUS", invitation, proof="none").text


def test_a_key_survives_a_rewritten_message_id(world):
    world.start()
    references = " ".join(world.sent.to("Ada", private=False)[-1].headers["References"].split())
    headers = ["In-Reply-To: <x@outlook.example>", f"References: {references} <x@outlook.example>"]
    world.send("Ada", "A heron.", None, proof="none", headers=headers)
    assert "Bram" in world.run().readers("A heron.")


def test_an_unlisted_address_with_a_key_asks_the_registered_one(world):
    world.start()
    world.send("work@example.net", "VOTE Bram", world.sent.to("Ada", private=False)[-1])
    [question] = world.run()
    assert question.to == "ada@example.org" and world.status()["votes"] == {}
    world.ask("Ada", "yes", question, proof="none")
    assert world.status()["votes"] == {"Ada": "Bram"}
    assert "no open question" in world.ask("Ada", "yes", question).text


def test_a_key_alone_is_not_enough_for_a_hosts_order(world):
    world.start()
    question = world.ask("host", "PAUSE", proof="none")
    assert not world.game.paused
    world.send("host", "YES", question, proof="none")
    world.run()
    assert world.game.paused


def test_a_stranger_gets_one_answer_a_day_and_only_if_vouched_for(world):
    world.start()
    world.send("forged@example.net", "Hello?", None, proof="none")
    for text in ("Hello?", "VOTE Ada", "JOIN cave"):
        world.send("zed@example.net", text, None)
    assert [mail.to for mail in world.run()] == ["zed@example.net"]
    world.now += timedelta(days=1)
    world.send("zed@example.net", "Hello again?", None)
    assert len(world.run().to("zed@example.net")) == 1


def test_with_two_games_the_mail_decides_or_the_sender_is_asked(world):
    world.write_game(id="other")
    world.start()
    assert "[cave] - [other]" in world.ask("Ada", "VOTE Bram", None).text
    world.ask("Ada", "VOTE Cleo", None, subject="[cave] my vote")
    assert world.status()["votes"] == {"Ada": "Cleo"}
    assert "Ada" in [
        world.context.game("other").holders[s].name for s in world.context.game("other").awaited
    ]


def test_an_order_finds_the_only_game_in_which_it_can_be_given(world):
    world.write_game(id="later", starts="2027-02-01")
    world.start()
    world.ask("Ada", "VOTE Bram", None)
    assert world.status()["votes"] == {"Ada": "Bram"}
    assert world.ask("Ada", "CHARACTER Syvarris", None).subject.startswith("[later]")


def test_machines_are_neither_obeyed_nor_answered(world):
    world.start()
    world.send("Ada", "I am away.\nVOTE Bram", headers=["Auto-Submitted: auto-replied"])
    assert world.run() == [] and world.status()["votes"] == {}


@pytest.mark.parametrize("threads", [True, False])
def test_two_unmarked_responders_are_cut_off_and_their_owners_still_vote(world, threads):
    world.start()
    world.send("Cleo", "Anybody here?")
    for number in range(12):
        sent = world.run()
        for name in ("Ada", "Bram"):
            for mail in sent.to(name) or world.sent.to(name)[-1:] * (number == 0):
                text = f"{name} is on a beach. Your ticket is {number}{len(world.sent)}."
                world.send(name, text, mail if threads else None)
    assert sent == []
    world.ask("Ada", "VOTE Cleo")
    assert world.status()["votes"] == {"Ada": "Cleo"}


def test_answers_to_orderless_mail_stop_after_ten_in_an_hour(world):
    world.start()
    for word in "one two three four five six seven eight nine ten eleven twelve".split():  # noqa: SIM905
        world.send("Ada", f"Thought {word}.", None)
    assert len(world.run().to("Ada")) == 10
    assert "counted" in world.ask("Ada", "VOTE Bram").text


def test_past_the_rate_limit_talk_is_refused_and_orders_count(world, monkeypatch):
    monkeypatch.setattr(checks, "MOST_MAILS_AN_HOUR", 2)
    world.start()
    for text in ("An owl.", "A crane.", "A heron.\nVOTE Bram"):
        world.send("Ada", text)
    sent = world.run()
    assert "slow down" in sent.one("Ada").text and not sent.readers("heron")
    assert "Bram" in sent.readers("crane") and world.status()["votes"] == {"Ada": "Bram"}


def test_a_bounce_alerts_the_host_once_and_without_its_content(world):
    world.start()
    card = world.tokens("Ada")[0]
    for _ in range(2):
        body = b"Content-Type: text/plain\n\nNo such user.\n\n" + card.raw
        headers = ["X-Failed-Recipients: ada@example.org", "Return-Path: <>"]
        world.deliver("mailer-daemon@example.org", body, None, "Undelivered Mail", headers=headers)
    [alert] = world.run()
    assert alert.to == "host@example.org" and "ada@example.org" in alert.text
    assert "role" not in alert.text.lower()


def test_a_mail_that_raises_is_set_aside_and_blocks_nothing(world, monkeypatch, caplog):
    def query(case, found):
        raise RuntimeError("the secret heron")

    world.start().faults_expected = True
    monkeypatch.setattr(act, "query", query)
    world.send("Ada", "An owl.\n\nVOTE Bramm")
    world.send("Cleo", "VOTE Dov")
    sent = world.run()
    assert world.status()["votes"] == {"Cleo": "Dov"} and not sent.readers("An owl")
    assert "set aside" in sent.one("host").text and "again" in sent.one("Ada", private=True).text
    assert "heron" not in caplog.text + sent.one("host").text
    assert world.run() == []
