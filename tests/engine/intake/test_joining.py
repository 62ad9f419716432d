"""A stranger's way to a seat, where sign-up is open."""

from email.message import EmailMessage

import pytest

from pbm.engine.intake.answers import JOIN_TRIES_A_DAY


@pytest.fixture
def lobby(world):
    world.write_game(1, extra='registration = "open"')
    world.run()
    return world


def write(world, text, answers=None, name="Femi Oke", proof="pass"):
    """One mail whose From header has this name. Returns what its sender gets."""
    mail = EmailMessage()
    mail["Authentication-Results"] = (
        f"{world.office.AUTHSERV_ID}; dmarc={proof} header.from=example.org"
    )
    mail["From"], mail["Subject"] = f'"{name}" <femi@example.org>', "mafia"
    mail["Message-ID"] = f"<{world.now.timestamp()}@example.org>"
    if answers:
        mail["In-Reply-To"] = answers.headers["Message-ID"]
    mail.set_content(text)
    world.wait(world.office.deliver(mail.as_bytes(), world.now, "INBOX"))
    return next(iter(world.run().to("femi")), None)


@pytest.mark.parametrize("first", ["Zed told me about the game. Can I play?", "Who is this?"])
@pytest.mark.parametrize(
    ("reply", "seated"),
    [
        ("ok, join cave as Femi please", "Femi"),
        ("Yes please sign me up\n\nFemi", "Femi Oke"),
        ("Yes, sign me up as Fem", "Fem"),
        ("JOIN cave AS Femi Oke", "Femi Oke"),
        ("JOIN cave AS name", "Femi Oke"),
    ],
)
def test_a_plain_answer_to_our_mail_gives_a_seat(lobby, first, reply, seated):
    answer = write(lobby, first)
    assert "JOIN cave AS Femi Oke" in answer.text and lobby.names() == ["Ada"]
    assert "Welcome" in write(lobby, reply, answer).text and lobby.names() == ["Ada", seated]


@pytest.mark.parametrize(
    ("reply", "offered"),
    [
        ("yes", "Femi Oke"),
        ("Sounds fun, what do I do?", "Femi Oke"),
        ("I'd like to join as Fem, if there is room", "Fem"),
        ("Sign me up as Fem if there is room", "Femi Oke"),
        ("Don't sign me up", "Femi Oke"),
        ("Sign me up\nbut only if it is free", "Femi Oke"),
    ],
)
def test_any_other_answer_earns_an_offer_that_yes_takes(lobby, reply, offered):
    offer = write(lobby, reply, write(lobby, "Who is this?"))
    assert f"as {offered}, answer" in offer.text and lobby.names() == ["Ada"]
    write(lobby, "YES", offer)
    assert lobby.names() == ["Ada", offered]


def test_the_first_answer_leads_with_how_to_join(lobby):
    text = write(lobby, "Who is this?").text
    assert text.index("JOIN cave") < text.index("no seat")


def test_answers_are_bounded_and_a_seat_can_still_be_had(lobby):
    assert write(lobby, "Can I play?", proof="none") is None
    first = write(lobby, "Cheap watches")
    assert write(lobby, "Join our club for cheaper watches") is None
    answers = [write(lobby, f"Tell me of {word}.", first) for word in "abcdefg"]
    assert sum(map(bool, answers)) == JOIN_TRIES_A_DAY - 1
    assert "Welcome" in write(lobby, "YES", answers[0]).text


def test_of_two_open_games_the_stranger_picks(lobby):
    lobby.write_game(0, id="other")
    lobby.run()
    both = write(lobby, "Yes please", write(lobby, "Can I play?"))
    assert "JOIN cave AS Femi Oke" in both.text and "JOIN other AS Femi Oke" in both.text
    assert write(lobby, "ok, join other", both).subject == "[other] Private: Your sign-up"


@pytest.mark.parametrize("name", ["", "Ada", "The Host", "see http://spam.example", "name"])
def test_a_name_that_would_not_do_is_not_suggested(lobby, name):
    answer = write(lobby, "Can I play?", name=name)
    assert '"JOIN cave AS name", with your own' in answer.text


@pytest.mark.parametrize("line", ["JOIN cave AS name", "JOIN AS <your name>", "STANDBY AS NAME"])
def test_a_placeholder_is_no_name(lobby, line):
    assert "I need a name" in write(lobby, line, name="").text and lobby.names() == ["Ada"]


def test_markup_in_a_suggested_name_stays_text(lobby):
    answer = write(lobby, "Can I play?", name="F <3 & O")
    assert "AS F <3 & O" in answer.text and "AS F &lt;3 &amp; O" in answer.html
