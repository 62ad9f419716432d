"""The visitor's inbox over HTTP, on loopback.

Every address starts with a random key, so that no other site or user can read or drive it.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl

from pbm.config import ConfigError
from pbm.demo.bots import Bots
from pbm.demo.post_office import LOOPBACK
from pbm.demo.seat import Visitor
from pbm.reports.site import write_site

_LONGEST_FORM = 1 << 20
_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'self'",
}


@dataclass
class _Answer:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)


_NOTHING = _Answer(404, b"There is no such page. Open the address that pbm demo printed.")


class _Inbox:
    def __init__(self, bots: Bots, site: Path) -> None:
        self.key = secrets.token_urlsafe(16)
        self.loop = asyncio.get_running_loop()
        self._bots, self._site, self._visitor = bots, site, Visitor(bots)
        self._one_at_a_time = asyncio.Lock()

    async def answer(self, target: str, form: str | None) -> _Answer:
        path, _, query = target.partition("?")
        key, slash, name = path.removeprefix("/").partition("/")
        if not secrets.compare_digest(key.encode(), self.key.encode()):
            return _NOTHING
        if not slash:
            return _Answer(303, headers={"Location": f"/{self.key}/"})
        async with self._one_at_a_time:
            try:
                if form is not None:
                    after = await self._visitor.do(name, dict(parse_qsl(form)))
                    return _Answer(303, headers={"Location": after})
                if name.startswith("site/"):
                    return self._site_file(name.removeprefix("site/"))
                return _Answer(200, self._visitor.show(name, dict(parse_qsl(query))).encode())
            except LookupError:
                return _NOTHING

    def _site_file(self, name: str) -> _Answer:
        write_site(self._bots.context, self._site)
        files = {path.relative_to(self._site).as_posix(): path for path in self._site.rglob("*.*")}
        headers = {"Content-Type": "application/json"} if name.endswith(".json") else {}
        return _Answer(200, files[name].read_bytes(), headers)


class _Handler(BaseHTTPRequestHandler):
    """Runs in a thread, and leaves all the work to the daemon's own loop."""

    def __init__(self, inbox: _Inbox, *rest: Any) -> None:
        self._inbox = inbox
        with suppress(ConnectionError):  # the browser has moved on
            super().__init__(*rest)

    def do_GET(self) -> None:
        self._serve(None)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if length.isdecimal() and int(length) <= _LONGEST_FORM:
            self._serve(self.rfile.read(int(length)).decode(errors="replace"))
        else:
            self.send_error(413, explain="This mail is too long. Go back and shorten it")

    def _serve(self, form: str | None) -> None:
        work = self._inbox.answer(self.path, form)
        answer = asyncio.run_coroutine_threadsafe(work, self._inbox.loop).result()
        self.send_response(answer.status)
        length = {"Content-Length": str(len(answer.body))}
        for name, value in (_HEADERS | answer.headers | length).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.body)

    def log_message(self, *_: Any) -> None:
        """The terminal is the story's."""


@asynccontextmanager
async def serving(bots: Bots, site: Path, port: int) -> AsyncIterator[str]:
    """Gives the inbox's URL. Port 0 is any that is free."""
    inbox = _Inbox(bots, site)
    try:
        server = ThreadingHTTPServer((LOOPBACK, port), partial(_Handler, inbox))
    except OSError as error:
        raise ConfigError(
            f"--port: {port} can't be used ({error.strerror}). Try another."
        ) from None
    with server:
        Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{server.server_port}/{inbox.key}/"
        finally:
            await asyncio.to_thread(server.shutdown)
