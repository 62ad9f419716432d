"""The real `pbm run`, between Dovecot with TLS and an SMTP server with STARTTLS."""

import asyncio
import json
import signal
import socket
import tempfile
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from pbm.service import daemon
from tests.faults.install import Install, eventually
from tests.faults.players import SECOND, STARTS, write_game
from tests.servers import HOST, dovecot, smtp_sink

BEFORE_ANY_POLL = daemon.POLL_SECONDS - 5


@contextmanager
def monitor():
    """Yields a URL, and the list of paths that were fetched."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response_only(204)
            self.end_headers()

    with HTTPServer((HOST, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://{HOST}:{server.server_port}/alive", paths
        finally:
            server.shutdown()


def test_the_daemon_runs_a_game_unattended(tmp_path):
    with (
        dovecot(tls=True) as imap,
        smtp_sink("starttls", login=True) as sink,
        monitor() as (url, beats),
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
        tempfile.TemporaryDirectory() as short,  # a socket's path has little room
    ):
        systemd.bind(f"{short}/notify")
        systemd.settimeout(60)
        install = Install(tmp_path, imap, sink)
        install.configure(f'heartbeat_url = "{url}"')
        install.now = STARTS + 6 * SECOND  # sign-up resolves at 15
        with install.spawn("run", NOTIFY_SOCKET=f"{short}/notify", no_proxy=HOST) as process:
            assert systemd.recv(99) == b"READY=1" and systemd.recv(99) == b"WATCHDOG=1"
            write_game(tmp_path, "curse-table", 5)
            install.config.write_text(install.config.read_text().replace("Storyteller", "Bard"))
            for second in (["run"], ["run", "--once"], ["restore", install.config]):
                result = install.pbm(*second)
                assert result.code == 1 and "already running" in result.err
            eventually(lambda: install.got("Edda", "You are invited"))
            eventually(lambda: install.got("Edda", "Day 1: "), BEFORE_ANY_POLL)

            install.now = STARTS + 60 * SECOND
            install.reply("Ada", "VOTE Bram")
            eventually(lambda: install.got("Edda", "Ada has voted"), BEFORE_ANY_POLL)
            assert install.pbm("backup", tmp_path / "copy").code == 0
            assert install.pbm("host", "cave", "ANNOUNCE Tea is served.").code == 0
            eventually(lambda: install.got("Edda", "Tea is served."), BEFORE_ANY_POLL)
            assert b'From: "The Bard"' in sink.mails[-1].raw and beats == ["/alive"]

            process.send_signal(signal.SIGTERM)
            assert process.wait(60) == 0
            assert "Traceback" not in process.stderr.read()
        eventually(lambda: systemd.recv(99) == b"STOPPING=1")
        assert install.pbm("restore", tmp_path / "copy").code == 0
        assert json.loads(install.pbm("status", "cave", "--json").out)["votes"] == {"Ada": "Bram"}


def serve_until(world, *steps):
    """Run the daemon in this process. Each step is called until it returns something true."""

    async def script():
        served = daemon.Daemon(world.context)
        task = asyncio.create_task(served.run())
        async with asyncio.timeout(60):
            for step in steps:
                while not step():
                    assert not task.done(), task.exception()
                    await asyncio.sleep(0.005)
        served.stop()
        await task

    world.wait(script())


def test_the_daemon_outlasts_a_full_disk(world, monkeypatch, caplog):
    monkeypatch.setattr(daemon, "_REST_SECONDS", 0.02)
    world.start()
    world.send("Ada", "VOTE Bram\n\n" + "and so on " * 9000)
    limit = world.context.store.db.execute
    limit("PRAGMA max_page_count = 1")
    serve_until(
        world,
        lambda: "Is the disk full?" in caplog.text,
        lambda: limit("PRAGMA max_page_count = 1000000"),
        lambda: world.status()["votes"] == {"Ada": "Bram"},
    )


def test_the_daemon_outlasts_a_config_that_cannot_be_read(world, monkeypatch):
    monkeypatch.setattr(daemon, "LOOK_SECONDS", 0.01)
    path, read = world.folder / "pbm.toml", type(world.folder).open
    locked = [path]

    def guarded(each, *args, **kwargs):  # root can read any file, whatever its mode
        if each in locked:
            raise PermissionError(13, "Permission denied", str(each))
        return read(each, *args, **kwargs)

    monkeypatch.setattr(type(path), "open", guarded)
    serve_until(
        world,
        lambda: world.office.boxes.get("host@example.org"),
        locked.pop,
        lambda: not world.context.store.alerts.standing(world.now),
    )
    assert "pbm.toml" in world.run().one("host").text
