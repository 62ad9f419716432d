from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from pbm.demo.post_office import PostOffice
from pbm.mail.probe import probe
from pbm.mail.server import Server
from tests.mail.noise import quiet  # noqa: F401
from tests.servers import HOST, dovecot, smtp_sink

ADDRESS = "storyteller@example.org"


async def steps(imap, smtp, trusted_id=None, patience=30):
    return {step.name: step async for step in probe(imap, smtp, ADDRESS, trusted_id, patience)}


def failed(steps):
    return [name for name, step in steps.items() if not step.ok]


def servers(office):
    imap = Server(HOST, office.imap_port, "none", ADDRESS, lambda: office.password)
    return imap, replace(imap, port=office.smtp_port)


@pytest.fixture
async def office():
    async with PostOffice(ADDRESS, lambda: datetime.now(UTC)) as office:
        yield office


async def test_a_sound_mailbox_passes_every_step(office):
    report = await steps(*servers(office), "*.TEST")
    assert list(report) == [
        "IMAP login", "Folders", "SMTP login", "Test mail", "Arrival", "Clock", "Sender checks",
    ]  # fmt: skip
    assert failed(report) == []
    assert "INBOX, Junk, Trash" in report["Folders"].detail


@pytest.mark.parametrize(
    ("trusted_id", "ok"), [(None, True), ("test", False), ("*.example.org", False)]
)
async def test_it_gives_the_line_for_the_id_that_it_saw(office, trusted_id, ok):
    step = (await steps(*servers(office), trusted_id))["Sender checks"]
    assert step.ok == ok
    assert step.detail.endswith(f'trusted_authserv_id = "{office.AUTHSERV_ID}"')


async def test_both_logins_are_tried(office):
    report = await steps(*(replace(server, secret=lambda: "wrong") for server in servers(office)))
    assert failed(report) == list(report) == ["IMAP login", "SMTP login"]
    assert all("app password" in step.detail for step in report.values())


@pytest.mark.parametrize(("days", "words"), [(3, "behind"), (-3, "ahead of")])
async def test_a_wrong_clock_is_named(days, words):
    async with PostOffice(ADDRESS, lambda: datetime.now(UTC) + timedelta(days)) as office:
        report = await steps(*servers(office))
    assert failed(report) == ["Clock"]
    assert words in report["Clock"].detail


async def test_mail_that_is_refused_or_goes_astray(office):
    with smtp_sink() as sink:
        assert failed(await steps(servers(office)[0], sink.server(), patience=0.05)) == ["Arrival"]
        sink.refuse = lambda stage, address: "550 5.1.1 Who?" if stage == "RCPT" else None
        assert failed(await steps(servers(office)[0], sink.server())) == ["Test mail"]


async def test_older_mail_shows_the_id_when_mail_to_oneself_has_none():
    with dovecot(tls=True) as imap, smtp_sink("starttls", login=True) as sink:
        imap.deliver(ADDRESS, b"Authentication-Results: mx.example.org; spf=pass\r\n\r\nHi\r\n")
        async for step in probe(imap.server(ADDRESS), sink.server(), ADDRESS, None):
            assert step.ok, step
            if step.name == "Test mail":
                imap.deliver(ADDRESS, sink.mails[0].raw, folder="Junk")
    assert step.detail.endswith('trusted_authserv_id = "mx.example.org"')


async def test_the_test_mail_leaves_from_a_relays_address(office):
    with smtp_sink() as sink:
        imap, relay = servers(office)[0], "games@relay.example"
        [_ async for _ in probe(imap, sink.server(), ADDRESS, None, 0, sent_from=relay)]
    assert [(mail.sender, mail.recipient) for mail in sink.mails] == [(relay, ADDRESS)]
