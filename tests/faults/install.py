"""An install between Dovecot and an SMTP server, driven through the `pbm` command."""

import io
import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from pbm import cli
from pbm.engine.context import Context
from tests.faults.players import BEGINNING, MINUTE, STARTS, Copy, Letter, write_config, write_game
from tests.servers import HOST, PASSWORD, needs

PBM = Path(sys.executable).with_name("pbm")


def eventually(condition, seconds=60):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.002)
    return value


@dataclass
class Result:
    code: int
    out: str
    err: str


class Install:
    def __init__(self, folder, dovecot, sink, imap_port=None):
        self.folder, self.dovecot, self.sink = folder, dovecot, sink
        self.imap_port, self.user = imap_port or dovecot.port, dovecot.server().username
        self.database = folder / "data" / "pbm.sqlite"
        self.now, self.copies, self._read, self._written = BEGINNING, [], len(sink.mails), 0
        self.configure()

    def configure(self, top="", smtp=""):
        def keys(port, server):
            text = f'host = "{HOST}"\nport = {port}\nsecurity = "{server.security}"\n'
            if server.username:
                text += f'username = "{self.user}"\npassword = "{PASSWORD}"\n'
            return text + (f'ca_file = "{server.ca_file}"' if server.ca_file else "")

        imap = keys(self.imap_port, self.dovecot.server())
        smtp = f"{keys(self.sink.port, self.sink.server())}\n{smtp}"
        self.config = write_config(self.folder, imap, smtp, top)

    def pbm(self, *words):
        """Run a command in this process, which is quicker than `spawn`, with the clock at `now`."""
        out, err, code, log = io.StringIO(), io.StringIO(), 0, logging.getLogger("pbm")
        with (
            patch.object(sys, "argv", ["pbm", *map(str, words)]),
            patch.dict(os.environ, PBM_CONFIG=str(self.config)),
            patch.object(Context.__init__, "__defaults__", (lambda: self.now,)),
            patch.object(log, "handlers", []),
            patch.object(log, "level", log.level),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            try:
                cli.main()
            except SystemExit as end:
                code = end.code
        return Result(code, out.getvalue(), err.getvalue())

    def round(self, at=None):
        """One round that must go well. Returns what it sent."""
        self.now = at or self.now + MINUTE
        result = self.pbm("run", "--once")
        assert result.code == 0, result
        return self.new_mail()

    def deal(self, rules="curse-table", players=5):
        write_game(self.folder, rules, players)
        self.round()
        return self.round(STARTS + MINUTE)

    @contextmanager
    def spawn(self, *words, **environment):
        """The real process, with its clock running from `now`. Its `kill` is SIGKILL."""
        offset, began = f"{self.now.timestamp() - time.time():+.0f}s", time.monotonic()
        # faketime forks, so the shell tells which process to signal.
        launcher = [needs("faketime"), "-f", offset, "sh", "-c", 'echo $$; exec "$@"', "sh"]
        environment |= {"PBM_CONFIG": str(self.config), "FAKETIME_DONT_FAKE_MONOTONIC": "1"}
        with subprocess.Popen(
            [*launcher, PBM, *words],
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            pid = int(process.stdout.readline())

            def send_signal(number):
                with suppress(ProcessLookupError):
                    if process.poll() is None:
                        os.kill(pid, number)

            process.send_signal = send_signal
            try:
                yield process
            finally:
                process.send_signal(signal.SIGKILL)
        self.now += timedelta(seconds=int(time.monotonic() - began) + 2)

    def new_mail(self):
        new = [Copy(mail.recipient, mail.raw, self.now) for mail in self.sink.mails[self._read :]]
        self._read += len(new)
        self.copies += new
        return new

    def got(self, name, words):
        """The mail to this player so far that holds these words."""
        self.new_mail()
        mine = [copy for copy in self.copies if copy.to == f"{name.lower()}@example.org"]
        return [copy for copy in mine if words in f"{copy.subject} {copy.text}"]

    def deliver(self, letter):
        self.dovecot.deliver(self.user, letter.raw, at=letter.at)

    def reply(self, name, text, at=None):
        """Answer the player's newest opening."""
        self._written += 1
        opening = [copy for copy in self.got(name, "") if copy.opening][-1]
        self.deliver(Letter(at or self.now, f"<{self._written}@player.example>", opening, text))
