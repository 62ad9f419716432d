"""The SMTP server that every contender delivers to, in a process of its own, and the bare floor."""

import asyncio
import multiprocessing
import time

import aiosmtplib
from aiosmtpd.smtp import SMTP, Envelope, Session

LOOPBACK = "127.0.0.1"
LINE = "Who was it, and why did they wait so long to say so? Think it over."


class Sink:
    def __init__(self, pipelining: bool = False) -> None:
        self._offers = ["250-PIPELINING"] if pipelining else []
        self._count = multiprocessing.RawValue("q")
        self._last = multiprocessing.RawValue("d")
        ours, theirs = multiprocessing.Pipe()

        async def serve() -> None:
            loop = asyncio.get_running_loop()
            server = await loop.create_server(lambda: SMTP(self, hostname="sink"), LOOPBACK, 0)
            theirs.send(server.sockets[0].getsockname()[1])
            await server.serve_forever()

        fork = multiprocessing.get_context("fork")
        fork.Process(target=lambda: asyncio.run(serve()), daemon=True).start()
        self.port: int = ours.recv()

    async def handle_EHLO(
        self, server: object, session: Session, envelope: object, name: str, replies: list[str]
    ) -> list[str]:
        session.host_name = name
        return [replies[0], *self._offers, *replies[1:]]

    async def handle_DATA(self, server: object, session: object, envelope: Envelope) -> str:
        self._last.value = time.monotonic()
        self._count.value += len(envelope.rcpt_tos)
        return "250 OK"

    @property
    def count(self) -> int:
        return int(self._count.value)

    def reaches(self, count: int, patience: float = 600) -> float:
        """When the latest copy came, once there are this many."""
        limit = time.monotonic() + patience
        while self.count < count:
            if time.monotonic() > limit:
                raise TimeoutError(f"{self.count} copies of {count}")
            time.sleep(0.005)
        return float(self._last.value)


def post(number: int) -> str:
    """Thirty lines that differ from every other post's, as people's do."""
    word = "".join(chr(ord("a") + int(digit)) for digit in str(number))
    words = LINE.split()
    return "".join(f"{' '.join(f'{w} {word}' for w in words[n % 7 :][:7])}.\n" for n in range(30))


def floor(sink: Sink, copies: int) -> float:
    """Seconds to hand over ready-made mails on one connection."""
    mail = f"From: a@example.org\nSubject: Post\n\n{post(0)}".encode()

    async def send() -> None:
        async with aiosmtplib.SMTP(hostname=LOOPBACK, port=sink.port, local_hostname="x") as line:
            for _ in range(copies):
                await line.sendmail("a@example.org", ["b@example.org"], mail)

    began = time.monotonic()
    asyncio.run(send())
    return time.monotonic() - began
