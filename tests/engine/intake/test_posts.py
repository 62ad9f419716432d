"""What the table is shown beside a player's words, and what a receipt's subject shows."""


def test_an_order_that_did_not_count_is_marked_in_the_post(world):
    world.start().ask("Edda", "VOTE Cleo")
    world.send("Ada", "A heron.\n\nVOTE: Bram if he is still quiet on Sunday")
    world.send("Cleo", "A crane.\n\nVOTE Bram\nVOTE Dov")
    world.send("Dov", "An owl. I vote for Bram.")
    world.send("Edda", "A wren. I vote for Bram.")
    seen = " ".join(mail.text for mail in world.run().to("Femi"))
    assert "quiet on Sunday [not counted]" in seen and "VOTE Dov [not counted]" in seen
    assert "A wren. I vote for Bram. [not counted]" in seen
    assert "An owl. I vote for Bram. [" not in seen
    assert world.status()["votes"] == {"Dov": "Bram", "Edda": "Cleo"}


def test_a_reply_between_quotes_shows_what_it_answers_if_that_was_public(world):
    world.start().send("Bram", "Where were you on Friday?")
    world.send("Cleo", "WHISPER Ada: I saw the heron fly.")
    world.run()
    quotes = "> Bram:\n> │ Where were you on Friday?\n\nAt home.\n\n> I saw the heron fly.\n\nSo?"
    world.send("Ada", f"{quotes}\n\n> Bram never said this.\n\nHm.")
    post = world.run().one("Dov").text
    assert "> Bram: Where were you on Friday? At home. So? Hm." in post
    world.send("Edda", "On top.\n\n> Where were you on Friday?")
    assert "Friday?" not in world.run().one("Dov").text


def test_a_receipts_subject_names_open_orders_and_never_secret_ones(world):
    def subject(name, text):
        return world.ask(name, text).subject.partition("Private: ")[2]

    _, (name, other, *_) = world.start().nightfall()
    at_night = {subject(name, text) for text in (f"PARALYZE {other}", "STATUS", "TEAM Hm.", "Hm.")}
    assert at_night == {"About your mail in Night 1"}
    world.resolve()
    name, other, *_ = world.names(state="active")
    assert subject(name, "VOTE Nobodyy") == "Your VOTE order did not count"
    assert subject(name, "STATUS") == "Where things stand"
    assert subject(name, "LEAVE") == "Please confirm your LEAVE order"
    assert subject(name, f"WHISPER {other}: Hm.") == subject(name, "> Hm.")
    assert subject(name, f"VOTE {other}\nTEAM Hm.") == "Your VOTE order went through"
