"""GNU Mailman 3 with its defaults, but for the ports and a list that keeps no archive or digest."""

import os
import smtplib
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.sink import LOOPBACK, Sink, post
from tests.servers import free_port

LIST = "table@example.org"
_MAKE_LIST = """
import sys
from mailman.core import initialize
initialize.initialize()
from mailman.app import lifecycle
from mailman.config import config
from mailman.interfaces import archiver, domain, mailinglist, usermanager
from mailman.utilities.datetime import now
from zope.component import getUtility

getUtility(domain.IDomainManager).add("example.org")
table = lifecycle.create_list(sys.argv[1])
table.archive_policy = archiver.ArchivePolicy.never
table.personalize = mailinglist.Personalization.full
for switch in ("digests_enabled", "send_welcome_message", "admin_notify_mchanges"):
    setattr(table, switch, False)
for number in range(int(sys.argv[2])):
    [address] = getUtility(usermanager.IUserManager).create_user(f"p{number}@example.org").addresses
    address.verified_on = now()
    table.subscribe(address)
config.db.commit()
"""


class Mailman:
    def __init__(self, folder: Path, sink: Sink, readers: int, venv: Path | None) -> None:
        if venv is None:
            venv = folder / "venv"
            subprocess.run([sys.executable, "-m", "venv", venv], check=True)
            subprocess.run([venv / "bin/pip", "install", "-q", "mailman==3.3.10"], check=True)
        self.folder, self.bin, self.port = folder, venv / "bin", free_port()
        sections = {
            "mailman": {"layout": "here"},
            "paths.here": {"var_dir": folder / "var"},
            "webservice": {"hostname": LOOPBACK, "port": free_port()},
            "mta": {
                "incoming": "mailman.mta.null.NullMTA",
                **{"lmtp_host": LOOPBACK, "lmtp_port": self.port},
                **{"smtp_host": LOOPBACK, "smtp_port": sink.port},
            },
        }
        self.config = folder / "mailman.cfg"
        with self.config.open("w") as file:
            for name, keys in sections.items():
                print(f"[{name}]", *(f"{k}: {v}" for k, v in keys.items()), sep="\n", file=file)
        self.env = os.environ | {"MAILMAN_CONFIG_FILE": str(self.config)}
        command = [self.bin / "python", "-c", _MAKE_LIST, LIST, str(readers)]
        subprocess.run(command, env=self.env, cwd=folder, check=True, stderr=subprocess.DEVNULL)

    @contextmanager
    def running(self) -> Iterator[psutil.Process]:
        """Started, with its first post on the way."""
        command = [self.bin / "master", "-C", self.config]
        master = psutil.Popen(command, env=self.env, cwd=self.folder, stderr=subprocess.DEVNULL)
        try:
            for _ in range(6000):
                try:
                    self.post([0])
                    break
                except ConnectionRefusedError:
                    time.sleep(0.02)
            yield master
        finally:
            family = [master, *master.children(recursive=True)]
            master.terminate()
            for left in psutil.wait_procs(family, timeout=10)[1]:
                left.kill()

    def post(self, numbers: Sequence[int]) -> float:
        """Returns when the first was offered."""
        with smtplib.LMTP(LOOPBACK, self.port, "bench") as line:
            began = time.monotonic()
            for number in numbers:
                head = f"From: p0@example.org\nTo: {LIST}\nSubject: Post\nMessage-ID: <{number}@x>"
                line.sendmail("p0@example.org", [LIST], f"{head}\n\n{post(number)}")
        return began
