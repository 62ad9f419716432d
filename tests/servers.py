"""Real mail servers on loopback, for the tests and the benchmarks."""

import asyncio
import base64
import grp
import imaplib
import logging
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import threading
import time
import uuid
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
import trustme
from aiosmtpd.smtp import SMTP, AuthResult

from pbm.mail.server import Server

HOST = "127.0.0.1"
PASSWORD = "open-sesame"  # for any user, and as their XOAUTH2 token too


def needs(program):
    """The program's path. Without it the test is skipped, or fails under PBM_NO_SKIP=1."""
    path = shutil.which(program) or shutil.which(program, path="/usr/sbin:/usr/local/sbin")
    if path:
        return path
    if os.environ.get("PBM_NO_SKIP") == "1":
        pytest.fail(f"{program} is not installed, and PBM_NO_SKIP=1 forbids skipping")
    return pytest.skip(f"{program} is not installed")


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


def _certificates(folder):
    """Write a new authority to ca.pem, and its key and certificate for HOST to server.pem."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    return folder / "ca.pem"


DOVECOT_CONF = """
protocols = imap
listen = {host}
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/dovecot.log
{accounts}
{tls}
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
passdb {{
  driver = static
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={owner.pw_uid} gid={owner.pw_gid} home={root}/homes/%u
}}
first_valid_uid = 1
mail_location = maildir:~/Maildir
mail_fsync = never
namespace inbox {{
  inbox = yes
  mailbox Junk {{
    special_use = \\Junk
    auto = create
  }}
  mailbox Trash {{
    special_use = \\Trash
    auto = create
  }}
  mailbox Everything {{
    special_use = \\All
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


@dataclass(frozen=True)
class Dovecot:
    """Every username has a mailbox. A folder named Everything, once created, is flagged \\All."""

    port: int
    ca_file: Path | None
    root: Path

    def server(self, username=None, **changes):
        """How to reach this user's mailbox, or a new user's."""
        username = username or f"{uuid.uuid4().hex[:12]}@example.org"
        security = "tls" if self.ca_file else "none"
        server = Server(HOST, self.port, security, username, lambda: PASSWORD, ca_file=self.ca_file)
        return replace(server, **changes)

    def client(self, username):
        """A logged-in imaplib client, for `with`."""
        if self.ca_file:
            trust = ssl.create_default_context(cafile=self.ca_file)
            client = imaplib.IMAP4_SSL(HOST, self.port, ssl_context=trust)
        else:
            client = imaplib.IMAP4(HOST, self.port)
        client.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.login(username, PASSWORD)
        return client

    def deliver(self, username, *mails, at=None, folder="INBOX"):
        """Dovecot replaces an arrival time that lies in the future."""
        with self.client(username) as client:
            for raw in mails:
                result, reply = client.append(folder, None, at, raw)
                assert result == "OK", reply

    def maildir(self, username):
        return self.root / "homes" / username / "Maildir"


@contextmanager
def dovecot(tls=False):
    """Dovecot 2.3, run from a temporary folder by root or by anybody else."""
    program, port = needs("dovecot"), free_port()
    with tempfile.TemporaryDirectory(prefix="imap", ignore_cleanup_errors=True) as folder:
        root = Path(folder)
        root.chmod(0o755)
        (root / "homes").mkdir()
        if os.geteuid() == 0:  # Dovecot will not touch mail as root
            owner, accounts = pwd.getpwnam("nobody"), ""
            os.chown(root / "homes", owner.pw_uid, owner.pw_gid)
        else:
            owner = pwd.getpwuid(os.geteuid())
            accounts = (
                f"default_login_user = {owner.pw_name}\ndefault_internal_user = {owner.pw_name}\n"
                f"default_internal_group = {grp.getgrgid(owner.pw_gid).gr_name}"
            )
        ca_file = _certificates(root) if tls else None
        keys = f"ssl = required\nssl_cert = <{root}/server.pem\nssl_key = <{root}/server.pem"
        (root / "dovecot.conf").write_text(
            DOVECOT_CONF.format(
                host=HOST, root=root, accounts=accounts, owner=owner, password=PASSWORD,
                tls=keys if tls else "ssl = no",
                plain_port=0 if tls else port, tls_port=port if tls else 0,
            )
        )  # fmt: skip
        process = subprocess.Popen([program, "-F", "-c", root / "dovecot.conf"])
        try:
            _await_port(port, process)
            yield Dovecot(port, ca_file, root)
        finally:
            process.terminate()
            process.wait(30)


def _await_port(port, process):
    end = time.monotonic() + 30
    while process.poll() is None and time.monotonic() < end:
        with suppress(OSError), socket.create_connection((HOST, port)):
            return
        time.sleep(0.02)
    raise RuntimeError("Dovecot did not start; its reason is on stderr")


@contextmanager
def _listening(start):
    """Run `await start()`'s server in a thread, so that blocking tests can use it too."""
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda *_: None)  # clients break off on purpose
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    server = asyncio.run_coroutine_threadsafe(start(), loop).result(30)

    async def stop():
        server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result(30)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@dataclass(frozen=True)
class Received:
    sender: str
    recipient: str
    raw: bytes
    at: float  # time.monotonic()


class Sink:
    """Keeps what it is sent in `mails`, and the usernames that logged in in `logins`.

    Set `refuse` to a function of the stage ("MAIL", "RCPT" or "DATA") and the address (the
    sender's at MAIL) that returns a reply such as "450 4.2.0 Later", or None to accept.
    """

    port: int

    def __init__(self, security, login, ca_file):
        self.security, self.login, self.ca_file = security, login, ca_file
        self.mails, self.logins, self.connections = [], [], 0
        self.refuse = lambda stage, address: None

    def server(self, **changes):
        username = "storyteller@example.org" if self.login else None
        server = Server(HOST, self.port, self.security, username, lambda: PASSWORD)
        return replace(server, **{"ca_file": self.ca_file} | changes)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if refusal := self.refuse("MAIL", address):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self.refuse("RCPT", address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if refusal := self.refuse("DATA", envelope.rcpt_tos[0]):
            return refusal
        for to in envelope.rcpt_tos:
            self.mails.append(Received(envelope.mail_from, to, envelope.content, time.monotonic()))
        return "250 OK"

    async def auth_XOAUTH2(self, server, arguments):
        fields = base64.b64decode(arguments[1]).decode().split("\1")
        username, token = fields[0].removeprefix("user="), fields[1].removeprefix("auth=Bearer ")
        if token != PASSWORD:
            await server.challenge_auth('{"status":"401"}')  # as Gmail does before it refuses
        return self._admit(username, token)

    def _check_password(self, server, session, envelope, mechanism, given):
        return self._admit(given.login.decode(), given.password.decode())

    def _admit(self, username, secret):
        if secret == PASSWORD:
            self.logins.append(username)
        return AuthResult(success=secret == PASSWORD, handled=False)


@contextmanager
def smtp_sink(security="none", login=False, utf8=False):
    """An SMTP server. With `login` it insists on one, by password or by token."""
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)
    with tempfile.TemporaryDirectory(prefix="smtp") as folder:
        tls = ca_file = None
        if security != "none":
            ca_file = _certificates(Path(folder))
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            tls.load_cert_chain(Path(folder, "server.pem"))
        sink = Sink(security, login, ca_file)

        def session():
            sink.connections += 1
            smtp = SMTP(
                sink,
                hostname="sink.test",
                enable_SMTPUTF8=utf8,
                tls_context=tls if security == "starttls" else None,
                authenticator=sink._check_password,
                auth_require_tls=security == "starttls",
            )
            smtp._auth_required = login  # as an argument it warns, even under implicit TLS
            return smtp

        async def start():
            implicit = tls if security == "tls" else None
            return await asyncio.get_running_loop().create_server(session, HOST, 0, ssl=implicit)

        with _listening(start) as sink.port:
            yield sink


class Proxy:
    """A bad line to a server that has no TLS.

    Set `fault` to a function that sees each piece of data, in either direction. It returns "drop"
    to cut the connection, "hang" to fall silent, bytes to pass instead, or None. `traffic` holds
    every piece.
    """

    port: int

    def __init__(self, target):
        self.target = target
        self.fault = lambda data: None
        self.traffic, self.connections = [], 0

    def fail_once(self, marker, how):
        """Do `how` to the next piece that holds `marker`."""
        left = [how]
        self.fault = lambda data: left.pop() if left and marker in data else None

    async def _serve(self, reader, writer):
        self.connections += 1
        far_reader, far_writer = await asyncio.open_connection(HOST, self.target)
        await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader, writer):
        try:
            while data := await reader.read(2**16):
                self.traffic.append(data)
                fault = self.fault(data)
                if fault == "drop":
                    return
                if fault == "hang":
                    await reader.read()
                    return
                writer.write(data if fault is None else fault)
                await writer.drain()
        finally:
            writer.close()


@contextmanager
def proxy(port):
    line = Proxy(port)
    with _listening(lambda: asyncio.start_server(line._serve, HOST, 0)) as line.port:
        yield line
