"""A mail that comes to nothing, or loses something, is told the true cause."""

import pytest

from tests.rules.table import NAMES

PHOTO = b"Content-Type: image/png\nContent-Transfer-Encoding: base64\n\nAAAA"
LOCKED = b"Content-Type: multipart/encrypted; boundary=b\n\n--b\n\nx\n--b--"


def test_each_refusal_names_its_cause(world):
    world.start()
    causes = {
        b"\n": "no words in it",
        b"\n> An owl.": "only quoted text",
        PHOTO: "a picture or a file",
        LOCKED: "encrypted",
        b"\n" + b"x\n" * 21_000: "too much text",
        b"Content-Type: text/html\n\n<s>An owl.</s>": "struck out",
        b"\nHm.\nVOTE Bramm\n" + b"a heron\n" * 1100: "too long",
    }
    for name, body in zip(NAMES, causes, strict=False):
        world.deliver(name, body, world.sent.to(name, private=False)[-1], "Re: x")
    sent = world.run()
    for name, cause in zip(NAMES, causes.values(), strict=False):
        assert cause in sent.one(name).text


def test_text_that_is_left_out_is_shown_to_its_sender_but_a_signature_is_not(world):
    world.start()
    world.send("Ada", "A heron.\n--\nBram lies")
    world.send("Cleo", "SAY A crane.\n--\nDov too!")
    world.send("Dov", "An owl.\n\nDov Amir\nHead of Sales\n+44 20 7946 0000")
    sent = world.run()
    assert sent.readers("Left out: Bram lies") == sent.readers("Bram lies") == {"Ada"}
    assert sent.readers("Dov too!") == {"Cleo"} and not sent.to("Dov", private=True)


def test_an_order_outweighs_one_weak_sign_of_a_machine(world):
    world.start().run()
    bulk = ["Precedence: bulk"]
    world.send("Ada", "VOTE Bram", headers=bulk)
    world.send("Bram", "Back on Monday.", headers=bulk)
    world.send("Cleo", "VOTE Bram", headers=bulk, proof="none")
    world.send("Dov", "VOTE Bram", headers=["Auto-Submitted: auto-replied"])
    world.send("Edda", "I am out of the office, with no access to email.\n\nSTOP", headers=bulk)
    sent = world.run()
    assert world.status()["votes"] == {"Ada": "Bram"} and not sent.readers("Monday")
    assert {mail.to for mail in sent if mail.private} == {"ada@example.org"}


def test_a_reaction_is_answered_only_where_it_may_have_meant_yes(world):
    question = world.start().ask("Ada", "VOTE Bramm")
    world.send("Ada", "👍\n\nAda reacted via Gmail")
    assert world.run() == []
    assert "A reaction" in world.ask("Ada", "👍\n\nAda reacted via Gmail", question).text
    assert world.status()["votes"] == {}


@pytest.mark.parametrize(("rules", "players"), [("curse", 9), ("norman", 4)])
def test_an_answer_typed_amid_an_unmarked_quote_is_missed_aloud(world, rules, players):
    world.start(players, rules).run()
    if rules == "norman":  # whoever it waits for is answered anyway
        world.all_vote("Dov")
        world.run()
        world.run()
    heading = "From: Teller <teller@example.org>\nSent: 8 January 2027 09:00\nSubject: x\n\n"
    ours = {name: world.sent.to(name, private=False)[-1] for name in NAMES[:3]}
    first, rest = ours["Ada"].body.split("\n\n", 1)
    world.send("Ada", f"See below.\n\n{heading}{first}\n\nUtter nonsense, surely.\n\n{rest}")
    world.send("Bram", f"A heron.\n\n{heading}{ours['Bram'].body}\nBram Ng, keeper of bees")
    html = f"An owl.<blockquote>{ours['Cleo'].html}</blockquote>"
    world.deliver("Cleo", f"Content-Type: text/html\n\n{html}".encode(), ours["Cleo"], "Re: x")
    sent = world.run()
    assert sent.readers("Utter nonsense") == {"Ada"} and "Dov" in sent.readers("An owl.")
    assert [mail.to for mail in sent if mail.private] == ["ada@example.org"]
