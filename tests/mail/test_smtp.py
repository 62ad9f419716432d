import asyncio
from contextlib import asynccontextmanager

import pytest

from pbm.mail.server import ServerError
from pbm.mail.smtp import Refused, Sender
from tests.mail.noise import quiet  # noqa: F401
from tests.servers import PASSWORD, free_port, proxy, smtp_sink

US, ANN, BOB = "storyteller@example.org", "ann@example.org", "bob@example.org"
RAW = b"Subject: role\r\n\r\n.\r\nYou are a Puppet.\r\n"


@asynccontextmanager
async def sending(server):
    sender = Sender(server)
    try:
        yield lambda recipient: sender.send(US, recipient, RAW)
    finally:
        await sender.close()


async def failure(server):
    with pytest.raises(ServerError) as caught:
        async with sending(server) as send:
            await send(ANN)
    assert f"SMTP server {server.host}:{server.port}" in str(caught.value)
    assert not [word for word in (PASSWORD, ANN, "Puppet") if word in str(caught.value)]
    return caught.value


def recipients(sink):
    return [mail.recipient for mail in sink.mails]


@pytest.fixture
def sink():
    with smtp_sink() as sink:
        yield sink


@pytest.fixture
def line(sink):
    with proxy(sink.port) as line:
        yield line


@pytest.mark.parametrize(("security", "auth"), [("tls", "password"), ("starttls", "xoauth2")])
async def test_one_login_carries_many_mails(security, auth):
    with smtp_sink(security, login=True) as sink:
        async with sending(sink.server(auth=auth)) as send:
            await asyncio.gather(send(ANN), send(BOB))
        assert [(m.sender, m.recipient, m.raw) for m in sink.mails] == [
            (US, ANN, RAW),
            (US, BOB, RAW),
        ]
        assert (sink.connections, sink.logins) == (1, [US])


@pytest.mark.parametrize("security", ["tls", "starttls"])
async def test_nothing_is_sent_past_a_bad_certificate_or_login(security):
    with smtp_sink(security, login=True) as sink:
        for changes, kind, words in [
            ({"ca_file": None}, "tls", "not trusted"),
            ({"host": "localhost"}, "tls", "not trusted"),
            ({"secret": lambda: "wrong"}, "login", "app password"),
            ({"secret": lambda: "expired", "auth": "xoauth2"}, "login", "fresh access token"),
            ({"username": None}, "login", "has a username"),
        ]:
            error = await failure(sink.server(**changes))
            assert (error.kind, error.maybe_sent) == (kind, False)
            assert words in str(error)
        assert sink.mails == sink.logins == []


async def test_no_login_goes_out_in_clear_when_starttls_is_not_offered(sink, line):
    error = await failure(sink.server(port=line.port, security="starttls", username=US))
    assert error.kind == "tls"
    assert not [piece for piece in line.traffic if piece.startswith((b"AUTH", b"MAIL"))]


async def test_a_wrong_port_is_explained(sink):
    assert (await failure(sink.server(security="tls"))).kind == "tls"
    assert "refused the connection" in str(await failure(sink.server(port=free_port())))


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("RCPT", "550 5.1.1 <ratelimit@example.org>: no such user"),
        ("RCPT", "450 4.2.0 Greylisted"),
        ("RCPT", "450 4.2.1 This user gets too many messages; rate limit"),
        ("RCPT", "552 5.2.2 Mailbox over quota"),
        ("DATA", "552 5.3.4 Message size exceeds fixed limit"),
        ("DATA", "451 4.3.0 Try later"),
    ],
)
async def test_a_refusal_concerns_one_mail(sink, stage, reply):
    sink.refuse = lambda *asked: reply if asked == (stage, ANN) else None
    async with sending(sink.server()) as send:
        with pytest.raises(Refused) as caught:
            await send(ANN)
        await send(BOB)
    assert (caught.value.code, caught.value.permanent) == (int(reply[:3]), reply[0] == "5")
    assert (recipients(sink), sink.connections) == ([BOB], 1)


@pytest.mark.parametrize(
    ("stage", "reply", "kind"),
    [
        ("DATA", "550 5.4.5 Daily user sending limit exceeded.", "quota"),
        ("MAIL", "550 5.4.5 Enough", "quota"),
        ("RCPT", f"421 4.7.0 Try {ANN} later", "busy"),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceeded", "quota"),
        ("DATA", "554 5.2.2 STOREDRV.Submission.Exception:QuotaExceededException", "quota"),
        ("DATA", "432 4.3.2 Concurrent connections limit exceeded", "busy"),
        ("RCPT", "450 4.7.1 Error: too much mail from 192.0.2.1", "busy"),
        ("DATA", "451 4.7.500 Server busy. Please try again later", "busy"),
        ("DATA", "454 Throttling failure: Daily message quota exceeded", "quota"),
        ("MAIL", "553 5.7.1 Not yours", "login"),
        ("MAIL", "451 4.3.0 Try later", "unreachable"),
        ("RCPT", "530 5.7.0 Log in first", "login"),
        ("RCPT", f"554 5.7.1 <{ANN}>: Relay access denied", "login"),
        ("RCPT", "553 5.7.1 Sender address rejected: not owned by user", "login"),
    ],
)
async def test_trouble_with_the_whole_server_is_no_refusal(sink, stage, reply, kind):
    sink.refuse = lambda asked, address: reply if asked == stage else None
    error = await failure(sink.server())
    assert (error.kind, error.maybe_sent) == (kind, False)
    assert reply[:3] in str(error)


@pytest.mark.parametrize("how", ["drop", "hang"])
@pytest.mark.parametrize(
    ("moment", "maybe_sent"), [(b"220 ", False), (b"RCPT", False), (b"Puppet", True)]
)
async def test_a_dead_line_says_whether_the_mail_may_have_left(sink, line, how, moment, maybe_sent):
    line.fail_once(moment, how)
    error = await failure(sink.server(port=line.port, timeout=0.3 if how == "hang" else 60))
    assert (error.kind, error.maybe_sent) == ("unreachable", maybe_sent)
    assert ("silent" if how == "hang" else "cut") in str(error)


@pytest.mark.parametrize(
    ("moment", "fault"), [(b"MAIL", "drop"), (b"RCPT", "drop"), (b"250", b"421 4.4.2 Idle\r\n")]
)
async def test_a_stale_connection_is_replaced_unnoticed(sink, line, moment, fault):
    async with sending(sink.server(port=line.port)) as send:
        await send(ANN)
        line.fail_once(moment, fault)
        await send(BOB)
    assert (recipients(sink), sink.connections) == ([ANN, BOB], 2)


async def test_a_burst_gets_a_new_connection_before_it_would_be_cut(sink, monkeypatch):
    monkeypatch.setattr("pbm.mail.smtp.MAILS_A_CONNECTION", 2)
    async with sending(sink.server()) as send:
        for _ in range(5):
            await send(ANN)
    assert (len(sink.mails), sink.connections) == (5, 3)


async def test_a_cancelled_mail_does_not_ride_along_with_the_next(sink, line):
    line.fail_once(b"DATA", "hang")
    async with sending(sink.server(port=line.port)) as send:
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(send(ANN), 0.2)
        line.fault = lambda data: None
        await send(BOB)
    assert recipients(sink) == [BOB]


async def test_an_unusable_address_spoils_nothing(sink):
    async with sending(sink.server()) as send:
        for address in ["josé@example.org", "a@straße.example", f"{ANN}, {BOB}", f"{ANN}\n", ""]:
            with pytest.raises(Refused) as caught:
                await send(address)
            assert caught.value.permanent
        await send("bob@bücher.example")
    assert (recipients(sink), sink.connections) == (["bob@xn--bcher-kva.example"], 1)


async def test_an_accented_address_is_sent_where_the_server_can():
    with smtp_sink(utf8=True) as sink:
        async with sending(sink.server()) as send:
            await send("josé@example.org")
        assert recipients(sink) == ["josé@example.org"]


TABLE = [f"p{number}@example.org" for number in range(20)]


async def burst(sender, readers, following):
    """Sends to each reader, announcing the one beside it. Returns those who were refused."""
    refused = []
    for reader, upcoming in zip(readers, following, strict=True):
        try:
            await sender.send(US, reader, RAW, upcoming and (upcoming, RAW))
        except Refused:
            refused.append(reader)
    return refused


@pytest.fixture
async def sender(sink, line):
    yield (sender := Sender(sink.server(port=line.port)))
    await sender.close()


async def test_a_burst_keeps_its_order_and_its_refusals_over_two_connections(sink, sender):
    refusals = {("RCPT", TABLE[12]): "550 5.1.1 Who?", ("DATA", TABLE[15]): "451 4.3.0 Later"}
    sink.refuse = lambda *asked: refusals.get(asked)
    refused = await burst(sender, TABLE, [*TABLE[1:], None])
    assert refused == [TABLE[12], TABLE[15]]
    assert recipients(sink) == [reader for reader in TABLE if reader not in refused]
    assert ({mail.raw for mail in sink.mails}, sink.connections) == ({RAW}, 2)


@pytest.mark.parametrize("instead", [[], [BOB]])
async def test_a_mail_that_was_only_announced_never_leaves(sink, line, sender, instead):
    await burst(sender, TABLE, [*TABLE[1:], ANN])
    async with asyncio.timeout(5):
        while b"".join(line.traffic).count(b"Puppet") <= len(TABLE):
            await asyncio.sleep(0.005)
    await burst(sender, instead, [None] * len(instead))
    await sender.close()
    await asyncio.sleep(0.05)
    assert recipients(sink) == TABLE + instead


@pytest.mark.parametrize(
    ("moment", "fault"), [(b"220 ", "hang"), (b"220 ", b"421 One only\r\n"), (b"<p12@", "drop")]
)
async def test_a_burst_goes_on_when_its_second_connection_fails(sink, line, sender, moment, fault):
    await sender.connect()
    line.fail_once(moment, fault)
    assert await burst(sender, TABLE, [*TABLE[1:], None]) == []
    assert recipients(sink) == TABLE
    assert sink.connections <= 3


@pytest.mark.parametrize(("fault", "connections"), [(None, 2), ("hang", 2), ("drop", 3)])
async def test_the_second_connection_serves_the_next_burst_if_it_still_answers(
    sink, line, sender, fault, connections
):
    await burst(sender, TABLE, [*TABLE[1:], None])
    if fault:
        line.fail_once(b"NOOP", fault)
    async with asyncio.timeout(5):
        assert await burst(sender, TABLE, [*TABLE[1:], None]) == []
    assert recipients(sink) == TABLE * 2 and sink.connections == connections


def offering_pipelining(line):
    line.fault = lambda data: data.replace(b"250 HELP", b"250 PIPELINING")


@pytest.mark.parametrize("offered", [True, False])
async def test_commands_go_together_only_where_the_server_offers_that(sink, line, sender, offered):
    if offered:
        offering_pipelining(line)
    refusals = {("RCPT", TABLE[12]): "550 5.1.1 Who?", ("DATA", TABLE[15]): "451 4.3.0 Later"}
    sink.refuse = lambda *asked: refusals.get(asked)
    assert await burst(sender, TABLE, [*TABLE[1:], None]) == [TABLE[12], TABLE[15]]
    assert recipients(sink) == TABLE[:12] + TABLE[13:15] + TABLE[16:]
    begun = [piece for piece in line.traffic if piece.startswith(b"MAIL")]
    assert [piece.endswith(b"DATA\r\n") for piece in begun] == [offered] * len(TABLE)
    assert sink.connections == 2


async def test_a_pipelined_refusal_is_known_by_its_first_reply(sink, line):
    offering_pipelining(line)
    sink.refuse = lambda stage, address: "550 5.4.5 Enough" if stage == "MAIL" else None
    assert (await failure(sink.server(port=line.port))).kind == "quota"


async def test_no_text_goes_to_a_server_that_refuses_the_reader_and_asks_for_it(sink, line, sender):
    offering_pipelining(line)
    await sender.connect()
    line.fault = lambda data: data.replace(b"503 Error: need RCPT command", b"354 Go on")
    sink.refuse = lambda *asked: "550 5.1.1 Who?" if asked == ("RCPT", ANN) else None
    assert await burst(sender, [ANN, BOB], [None, None]) == [ANN]
    assert (recipients(sink), b"".join(line.traffic).count(b"Puppet")) == ([BOB], 1)


@pytest.mark.parametrize(
    "reply", [b"250 OK\r\n250 OK\r\n", b"Hello\r\n", b"250-" + b"x" * 40_000], ids=len
)
async def test_a_reply_that_makes_no_sense_ends_the_connection(sink, line, sender, reply):
    await sender.connect()
    line.fail_once(b"250 OK", reply)
    await sender.send(US, ANN, RAW)
    assert (recipients(sink), sink.connections) == ([ANN], 2)


async def test_a_refusal_of_several_lines_is_read_whole(sink):
    reply = "550-5.7.0 Sorry.\r\n550-\r\n550 5.7.0 Daily user sending limit exceeded."
    sink.refuse = lambda stage, address: reply if stage == "DATA" else None
    assert (await failure(sink.server())).kind == "quota"
