import asyncio
import re
import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest

from pbm.mail import imap
from pbm.mail.imap import Inbox
from pbm.mail.imap_marks import Mark
from pbm.mail.server import ServerError
from tests.mail.noise import quiet  # noqa: F401
from tests.servers import PASSWORD, dovecot, free_port, proxy

SINCE = datetime(2024, 3, 5, 0, 30, tzinfo=UTC)


def mail(words):
    return f"From: a@example.org\r\nSubject: {words}\r\n\r\n{words}\r\n".encode()


@pytest.fixture(scope="module")
def plain():
    with dovecot() as server:
        yield server


@pytest.fixture(scope="module")
def secure():
    with dovecot(tls=True) as server:
        yield server


class Box:
    """A new mailbox, read through a line that can be made to fail."""

    def __init__(self, dovecot, line):
        self.dovecot, self.line, self.marks = dovecot, line, {}
        self.server = dovecot.server(port=line.port)
        self.user = self.server.username
        self.inbox = Inbox(self.server)

    def deliver(self, *mails, **details):
        self.dovecot.deliver(self.user, *mails, **details)

    def create(self, folder):
        with self.dovecot.client(self.user) as client:
            assert client.create(folder)[0] == "OK"

    def move(self, source, target):
        with self.dovecot.client(self.user) as client:
            client.select(source)
            assert client.uid("MOVE", "*", target)[0] == "OK"

    async def batches(self):
        batches = [batch async for batch in self.inbox.poll(self.marks, SINCE)]
        self.marks |= {batch.folder: batch.mark for batch in batches}
        return batches

    async def take(self):
        return [mail.raw for batch in await self.batches() for mail in batch.mails]

    async def idling(self):
        self.line.traffic.clear()
        waiting = asyncio.create_task(self.inbox.wait(600))
        async with asyncio.timeout(30):
            while not any(piece.startswith(b"+ ") for piece in self.line.traffic):
                await asyncio.sleep(0.005)
        return waiting

    def before(self, marker, action):
        """Do something just before the server sees the next command that holds `marker`."""
        left = [action]
        self.line.fault = lambda data: left.pop()() if left and marker in data else None


@pytest.fixture
async def box(plain):
    with proxy(plain.port) as line:
        box = Box(plain, line)
        yield box
        await box.inbox.close()


async def look(server):
    inbox = Inbox(server)
    try:
        return [mail.raw async for batch in inbox.poll({}, SINCE) for mail in batch.mails]
    finally:
        await inbox.close()


async def failure(server):
    with pytest.raises(ServerError) as caught:
        await look(server)
    assert f"IMAP server {server.host}:{server.port}" in str(caught.value)
    assert PASSWORD not in str(caught.value)
    return caught.value


async def test_each_mail_comes_once_from_inbox_junk_and_trash_and_stays_unread(box):
    for folder in ("INBOX", "Junk", "Trash"):
        box.deliver(mail(folder), folder=folder)
    assert await box.take() == [mail("INBOX"), mail("Junk"), mail("Trash")]
    assert await box.batches() == []
    box.deliver(mail("later"), folder="Junk")
    await box.inbox.close()
    box.inbox = Inbox(box.server)
    assert await box.take() == [mail("later")]
    with box.dovecot.client(box.user) as client:
        assert b"UNSEEN 2" in client.status("Junk", "(UNSEEN)")[1][0]
        assert b"RECENT 1 UNSEEN 1" in client.status("INBOX", "(RECENT UNSEEN)")[1][0]


async def test_mail_whose_mark_was_not_stored_comes_again(box):
    box.deliver(mail("vote"))
    async for _ in box.inbox.poll({}, SINCE):
        break
    assert await box.take() == [mail("vote")]


async def test_since_is_exact_and_older_mail_is_never_fetched(box):
    box.deliver(*[mail("ancient")] * 5, at=SINCE - timedelta(days=30))
    box.deliver(mail("too early"), at=SINCE - timedelta(seconds=1))
    box.deliver(mail("on the dot"), at=SINCE.astimezone(timezone(timedelta(hours=-11))))
    box.deliver(mail("ancient"), at=SINCE - timedelta(days=30))
    [arrival] = [mail for batch in await box.batches() for mail in batch.mails]
    assert (arrival.raw, arrival.at, arrival.at.tzinfo) == (mail("on the dot"), SINCE, UTC)
    assert re.findall(rb"UID FETCH (\S+)", b"".join(box.line.traffic)) == [b"6,7", b"7"]
    assert box.marks["INBOX"].endswith(":8")


async def test_the_all_folder_replaces_the_inbox(box):
    await box.take()
    box.create("Everything")
    box.deliver(mail("archived"), folder="Everything")
    assert await box.take() == [mail("archived")]
    assert box.inbox.folders == ["Everything", "Junk", "Trash"]


@pytest.mark.parametrize(("source", "target"), [("Junk", "INBOX"), ("Trash", "Junk")])
async def test_mail_moved_into_a_folder_just_read_is_not_missed(box, source, target):
    await box.take()
    box.deliver(mail("vote"), folder=source)
    box.before(f'STATUS "{source}"'.encode(), lambda: box.move(source, target))
    assert await box.take() == [mail("vote")]


@pytest.mark.parametrize("moment", [b"RFC822.SIZE", b"BODY.PEEK"])
async def test_mail_moved_away_while_it_is_fetched_is_not_missed(box, moment):
    box.deliver(mail("stays"), mail("goes"))
    box.before(moment, lambda: box.move("INBOX", "Trash"))
    assert set(await box.take()) == {mail("stays"), mail("goes")}


async def test_a_mail_that_the_server_withholds_is_not_skipped(box):
    box.deliver(mail("vote"))
    box.line.fault = lambda data: re.sub(rb"(?s)<0> \{\d+\}.*?\r\n\)", b"<0> NIL)", data)
    assert await box.take() == [] and list(Mark.read(box.marks["INBOX"]).withheld) == [1]
    box.line.fault = lambda data: None
    assert await box.take() == [mail("vote")]
    assert await box.take() == []


def answering(command, reply):
    """A fault that gives `reply`, with TAG for the tag, in place of the server's answer."""
    tags = []

    def fault(data):
        if asked := re.match(rb"(\w+) " + command, data):
            tags.append(asked[1])
            return asked[1] + (b" LOGOUT\r\n" if b"BYE" in reply else b" NOOP\r\n")
        if tags and re.search(rb"(?m)^%s OK" % tags[-1], data):
            return reply.replace(b"TAG", tags.pop()) + b"\r\n"
        return None

    return fault


@pytest.mark.parametrize("folder", ["INBOX", "Junk"])
@pytest.mark.parametrize(
    "reply",
    [
        b"TAG NO Some messages could not be FETCHed (Failure)",
        b"TAG NO [UNAVAILABLE] Message temporarily unavailable",
        b"* BYE Internal error",
    ],
)
async def test_one_withheld_mail_holds_up_no_other(box, folder, reply):
    box.deliver(mail("one"), mail("two"), mail("three"), folder=folder)
    box.line.fault = answering(rb"UID FETCH \S*2\S* .*BODY", reply)
    assert await box.take() == [mail("one"), mail("three")]
    assert await box.take() == []
    box.line.fault = lambda data: None
    assert await box.take() == [mail("two")]


async def test_a_mailbox_that_hands_over_nothing_is_down(box):
    box.deliver(mail("one"), mail("two"), mail("three"))
    box.line.fault = answering(rb"UID FETCH .*BODY", b"TAG NO Failure")
    with pytest.raises(ServerError, match="does not hand it over"):
        await box.take()
    box.line.fault = lambda data: None
    assert len(await box.take()) == 3


@pytest.mark.parametrize(
    ("command", "reply", "kind", "seconds"),
    [
        (b"LOGIN", b"TAG NO [ALERT] Too many simultaneous connections. (Failure)", "busy", 0),
        (b"LOGIN", b"TAG NO [WEBALERT https://accounts.example/x] Web login required", "login", 0),
        (b"LOGIN", b"TAG BAD Throttled. Suggested Backoff Time: 90000 milliseconds", "busy", 90),
        (b"LIST", b"TAG BAD User is authenticated but not connected.", "busy", 0),
        (b"LIST", b"* BYE [OVERQUOTA] Account exceeded its limits", "busy", 0),
    ],
)
async def test_a_passing_reply_blames_no_password(box, command, reply, kind, seconds):
    box.line.fault = answering(command, reply)
    error = await failure(box.server)
    assert (error.kind, error.wait_seconds) == (kind, seconds) and "password" not in str(error)


async def test_a_rebuilt_mailbox_is_read_again(box):
    box.deliver(mail("one"), mail("two"))
    await box.take()
    shutil.rmtree(box.dovecot.maildir(box.user))
    box.deliver(mail("three"))
    # Dovecot takes UIDVALIDITY from the clock, so within a second it may repeat.
    assert await box.take() == [mail("three")]


async def test_a_mark_of_another_uidvalidity_counts_for_nothing(box):
    box.deliver(mail("one"), mail("two"))
    box.marks = {"INBOX": "7:1"}
    assert await box.take() == [mail("one"), mail("two")]


async def test_hundreds_of_mails_and_changes_at_once(box):
    await box.take()
    mails = [mail(f"post {n} (") for n in range(1200)]
    for n, raw in enumerate(mails):
        (box.dovecot.maildir(box.user) / "new" / f"{n + 10**9}.test").write_bytes(raw)
    assert sorted(await box.take()) == sorted(mails)
    with box.dovecot.client(box.user) as client:
        client.select()
        client.store("1:*", "+FLAGS.SILENT", "\\Deleted")
        client.close()
    assert await box.take() == []
    assert box.line.connections == 1


async def test_huge_mails_are_cut_and_come_a_few_at_a_time(box, monkeypatch):
    limit = 500_000
    monkeypatch.setattr(imap, "MAX_BYTES", limit)
    monkeypatch.setattr(imap, "BATCH_BYTES", limit)
    huge = mail("photos") + (b"A" * 998 + b"\r\n") * 600
    box.deliver(huge, huge, mail("vote"))
    batches = [[m.raw for m in batch.mails] for batch in await box.batches() if batch.mails]
    assert batches == [[huge[: limit + 1]], [huge[: limit + 1]], [mail("vote")]]


async def test_wait_ends_when_mail_is_announced(box):
    await box.take()
    waiting = await box.idling()
    box.deliver(mail("vote"))
    await asyncio.wait_for(waiting, 30)
    assert await box.take() == [mail("vote")]
    assert box.line.connections == 1


@pytest.mark.parametrize("during_the_poll", [True, False])
async def test_wait_ends_at_once_for_mail_that_the_last_poll_missed(box, during_the_poll):
    await box.take()
    if during_the_poll:
        box.before(b'STATUS "Trash"', lambda: box.deliver(mail("vote")))
        assert await box.take() == []
    else:
        box.deliver(mail("vote"))
    await asyncio.wait_for(box.inbox.wait(600), 30)
    assert await box.take() == [mail("vote")]


async def test_wait_can_be_cancelled_at_any_point(box):
    await box.take()
    for step in range(30):
        waiting = asyncio.create_task(box.inbox.wait(600))
        await asyncio.sleep(step / 10_000)
        assert waiting.cancel()
        if step % 2:
            assert await box.take() == []
        with pytest.raises(asyncio.CancelledError):
            await waiting
    box.deliver(mail("vote"))
    assert await box.take() == [mail("vote")]
    assert box.line.connections == 1


async def test_silence_during_idle_is_no_fault(box):
    box.inbox = Inbox(replace(box.server, timeout=0.7))
    await box.take()
    await box.inbox.wait(1)
    assert await box.take() == []
    assert box.line.connections == 1


async def test_wait_only_sleeps_without_a_connection_or_idle(box):
    await box.inbox.wait(0.01)
    assert box.line.connections == 0
    box.line.fault = lambda data: data.replace(b" IDLE ", b" ")
    await box.take()
    box.line.traffic.clear()
    await box.inbox.wait(0.05)
    assert box.line.traffic == []


async def test_a_line_cut_during_idle_ends_the_wait_and_is_mended(box, monkeypatch):
    monkeypatch.setattr(imap, "RECONNECT_SECONDS", 0)
    await box.take()
    waiting = await box.idling()
    box.line.fail_once(b"EXISTS", "drop")
    box.deliver(mail("vote"))
    await asyncio.wait_for(waiting, 30)
    assert await box.take() == [mail("vote")]


@pytest.mark.parametrize(
    "moment", [b"* OK", b" LOGIN ", b" LIST ", b"EXAMINE", b"SEARCH", b"BODY[]", b'STATUS "Trash"']
)
async def test_a_cut_line_fails_the_poll_and_loses_nothing(box, moment):
    box.deliver(mail("vote"))
    box.line.fail_once(moment, "drop")
    with pytest.raises(ServerError, match="was cut") as caught:
        await box.take()
    assert caught.value.kind == "unreachable"
    assert await box.take() == [mail("vote")]


@pytest.mark.parametrize("moment", [b"* OK", b"BODY[]"])
async def test_a_hanging_server_fails_the_poll(box, moment):
    box.deliver(mail("vote"))
    box.line.fail_once(moment, "hang")
    assert "silent for 0.2 seconds" in str(await failure(replace(box.server, timeout=0.2)))


@pytest.mark.parametrize("greeting", [b"* BYE too busy\r\n", b"220 smtp.example.org ESMTP\r\n"])
async def test_a_wrong_greeting_is_an_error(box, greeting):
    box.line.fail_once(b"* OK", greeting)
    assert (await failure(box.server)).kind == "unreachable"
    assert PASSWORD.encode() not in b"".join(box.line.traffic)


@pytest.mark.parametrize("fault", ["drop", b"X9 NOOP\r\n"])
async def test_a_stale_connection_is_replaced_within_the_poll(box, fault):
    await box.take()
    box.deliver(mail("vote"))
    box.line.fail_once(b"NOOP", fault)
    assert await box.take() == [mail("vote")]
    assert box.line.connections == 2


async def test_a_cancelled_poll_does_not_spoil_the_next(box):
    box.deliver(mail("vote"))
    box.line.fail_once(b"BODY[]", "hang")
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(box.take(), 0.2)
    box.line.fault = lambda data: None
    assert await box.take() == [mail("vote")]


@pytest.mark.parametrize("auth", ["password", "xoauth2"])
async def test_each_login_over_tls_asks_for_the_secret_afresh(secure, auth):
    server = secure.server(auth=auth, secret=[PASSWORD, "expired"].pop)
    secure.deliver(server.username, mail("vote"))
    error = await failure(server)
    assert error.kind == "login"
    assert "expired" not in str(error)
    assert await look(server) == [mail("vote")]


@pytest.mark.parametrize("changes", [{"ca_file": None}, {"host": "localhost"}])
async def test_a_certificate_must_be_trusted_and_name_the_host(secure, changes):
    error = await failure(secure.server(**changes))
    assert error.kind == "tls"
    assert "not trusted" in str(error) and "security" in str(error)


async def test_faults_of_set_up_name_their_cause(plain, tmp_path):
    def no_file():
        raise FileNotFoundError("imap-password is missing. Create it.")

    for changes, kind, words in [
        ({"security": "tls"}, "tls", "port and security"),
        ({"security": "tls", "ca_file": tmp_path / "ca.pem"}, "tls", "ca.pem"),
        ({"port": free_port()}, "unreachable", "refused the connection"),
        ({"secret": no_file}, "login", "imap-password is missing. Create it."),
        ({"secret": lambda: "two\r\nlines"}, "login", "line break"),
    ]:
        error = await failure(plain.server(**changes))
        assert error.kind == kind
        assert words in str(error)
