"""OAuth2 tokens from password_command, which expire while pbm runs."""

import base64
import re
from datetime import UTC, datetime

import pytest

from pbm.service.cycle import connections
from tests.config.files import TOP, config_in
from tests.mail.noise import quiet  # noqa: F401
from tests.servers import HOST, PASSWORD, dovecot, proxy, smtp_sink

MAILBOX = "st@example.org"
LOGIN = f'host = "{HOST}"\nsecurity = "none"\nauth = "xoauth2"\npassword_command = "cat token"\n'


class Issuer:
    """Stands before a server, which sees its own password in place of the current token alone."""

    def __init__(self, line, file, farewell):
        self.file, self.farewell, self.logins = file, farewell, []
        self.line, self.session, line.fault = line, None, self.look

    def look(self, data):
        if login := re.search(rb"XOAUTH2 (\S{40,})\r\n", data):
            self.session = self.line.connections
            given = base64.b64decode(login[1])
            self.logins.append(re.search(rb"Bearer (\w+)", given)[1].decode())
            given = given.replace(self.file.read_bytes(), PASSWORD.encode())
            return data.replace(login[1], base64.b64encode(given))
        if self.session == self.line.connections and self.logins[-1] != self.file.read_text():
            return self.farewell(data)
        return None


def cut(data):
    return "drop"


def bye(data):
    if done := re.search(rb"(?m)^(\w+) OK ", data):
        return b"* BYE Session invalidated - AccessTokenExpired\r\n%s NO Expired\r\n" % done[1]
    return None


def answer(reply):
    return lambda data: reply + b"\r\n" if data.startswith(b"250 OK") else None


@pytest.fixture(scope="module")
def imap():
    with dovecot() as server:
        yield server


@pytest.mark.parametrize(
    ("imap_farewell", "smtp_farewell"),
    [(cut, cut), (bye, answer(b"421 4.7.0 Session expired")), (cut, answer(b"530 5.7.0 Log in"))],
    ids=["cut", "told", "logged out"],
)
async def test_mail_flows_across_an_expiry(tmp_path, imap, imap_farewell, smtp_farewell):
    token, user = tmp_path / "token", imap.server().username
    with smtp_sink(login=True) as sink, proxy(imap.port) as inward, proxy(sink.port) as outward:
        issuers = Issuer(inward, token, imap_farewell), Issuer(outward, token, smtp_farewell)
        text = f'{TOP}[imap]\n{LOGIN}port = {inward.port}\nusername = "{user}"\n'
        config = config_in(tmp_path, f"{text}[smtp]\n{LOGIN}port = {outward.port}\n")
        inbox, sender = connections(config)
        marks, read = {}, []
        for hour in ("first", "second"):
            token.write_text(hour)
            mail = f"Subject: {hour}\r\n\r\nHello\r\n".encode()
            imap.deliver(user, mail)
            async for batch in inbox.poll(marks, datetime(2000, 1, 1, tzinfo=UTC)):
                marks[batch.folder] = batch.mark
                read += [each.raw for each in batch.mails]
            await sender.send(MAILBOX, "ada@example.org", mail)
        await inbox.close()
        await sender.close()
    assert [issuer.logins for issuer in issuers] == [["first", "second"]] * 2
    assert len(read) == 2
    assert [mail.raw for mail in sink.mails] == read
