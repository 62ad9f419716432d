"""Talkative tables under a send limit, played through the real engine with no sockets.

Rounds come as the daemon's do: when a mail arrives, when a game asks for one, and each minute
while private mail is held.
"""

import email
import heapq
import itertools
import quopri
import re
from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from pbm.config import load_config
from pbm.engine.context import Context
from pbm.mail.imap import Arrival, Batch
from pbm.reports import status as reports
from pbm.service.cycle import Cycle
from pbm.store import scratch_copy
from tests.rules.table import NAMES
from tests.world import at

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
FIRST_MIDNIGHT = at("01-08 00:00")  # a Friday, just after the deal
MARK = re.compile(r"\bzq([a-j]+)x\b")
DIGITS = str.maketrans("0123456789abcdefghij", "abcdefghij0123456789")


@dataclass
class Said:
    kind: str  # post, vote, whisper, team or order
    at: datetime
    game: str
    sender: str
    text: str  # {} stands for the mark by which its copies are found
    readers: list[str]
    deadline: datetime
    seen: dict[str, datetime] = field(default_factory=dict)
    receipt: datetime | None = None

    @property
    def reached_all(self):
        return max(self.seen.get(reader, self.at + 7 * DAY) for reader in self.readers)

    @property
    def delay(self):
        return (self.reached_all - self.at) / MINUTE


@dataclass
class Copy:
    at: datetime
    to: str
    raw: bytes

    @property
    def headers(self):
        return email.message_from_bytes(self.raw.partition(b"\r\n\r\n")[0])

    @property
    def text(self):
        part = self.raw.partition(b"quoted-printable\r\n\r\n")[2].partition(b"\r\n--")[0]
        return quopri.decodestring(part).decode()


class Mailbox:
    """Stands in for both servers."""

    def __init__(self, clock):
        self.clock, self.unread, self.sent = clock, [], []

    async def poll(self, marks, since, *more, **named):
        if self.unread:
            mails, self.unread = self.unread, []
            yield Batch("INBOX", "", mails)

    async def send(self, sender, recipient, raw, following=None):
        self.sent.append(Copy(self.clock(), recipient, raw))


class Season:
    def __init__(self, folder, sizes, limit=500, seed=1, extra=""):
        self.now, self.random, self.said = at("01-07 12:00"), Random(seed), []
        self.newest, self._read, self._numbers = {}, 0, itertools.count()
        server = 'host = "127.0.0.1"\nport = 1\nsecurity = "none"'
        (folder / "games").mkdir(parents=True)
        (folder / "pbm.toml").write_text(
            'address = "teller@example.org"\nhosts = ["host@example.org"]\n'
            f'trusted_authserv_id = "mx.example.org"\n[imap]\n{server}\nusername = "u"\n'
            f'password = "p"\n[smtp]\n{server}\n{f"daily_limit = {limit}" if limit else ""}\n'
        )
        self.games = {f"g{number}": NAMES[:size] for number, size in enumerate(sizes)}
        for id, names in self.games.items():
            players = ", ".join(f'"{name} <{self.address(id, name)}>"' for name in names)
            (folder / "games" / f"{id}.toml").write_text(
                f'title = "The Cave"\nstarts = 2027-01-07T23:00:00\nplayers = [{players}]\n{extra}'
            )
        self.context = Context(load_config(folder / "pbm.toml"), scratch_copy(), lambda: self.now)
        self.mailbox = Mailbox(lambda: self.now)
        self.cycle = Cycle(self.context, self.mailbox, self.mailbox)
        self.cycle.files.look()

    @staticmethod
    def address(game, name):
        return f"{name.lower()}.{game}@example.org"

    def mail(self, sender, text, answers=None, proof="pass"):
        lines = [
            f"Authentication-Results: mx.example.org; dmarc={proof} header.from=example.org",
            f"From: {sender}\nMessage-ID: <{next(self._numbers)}@player.example>",
            f"In-Reply-To: {answers}\nSubject: Re: the game" if answers else "Subject: hello",
        ]
        self.mailbox.unread.append(Arrival("\n".join([*lines, "", text]).encode(), self.now))

    async def round(self):
        """Returns what it sent."""
        await self.cycle.play()
        new, self._read = self.mailbox.sent[self._read :], len(self.mailbox.sent)
        for copy in new:
            for mark in MARK.findall(copy.text):
                self.said[int(mark.translate(DIGITS))].seen.setdefault(copy.to, self.now)
            if b"] Private: " not in copy.raw[:400]:
                self.newest[copy.to] = copy.headers["Message-ID"]
            else:
                for each in self.said[-50:]:
                    if not each.receipt and self.address(each.game, each.sender) == copy.to:
                        each.receipt = self.now
        return new

    async def until(self, end):
        while True:
            store = self.context.store
            wakes = [end, store.games.next_wake(self.now) or end]
            wakes += [self.now + MINUTE] * bool(store.charges.held() or store.outbox.owed())
            wakes += [self.now + timedelta(seconds=1)] * store.games.roused()
            self.now = min(wakes)
            if self.now >= end:
                return
            await self.round()

    async def begin(self):
        await self.round()
        await self.until(FIRST_MIDNIGHT)

    async def play(self, days, posts):
        """From the coming midnight, or this one."""
        first = FIRST_MIDNIGHT - (FIRST_MIDNIGHT - self.now) // DAY * DAY
        for midnight in (first + day * DAY for day in range(days)):
            await self.until(midnight)
            plans = [self._day(id, midnight, posts) for id in self.games]
            for each in heapq.merge(*plans, key=lambda each: each.at):
                await self.until(each.at)
                mark = f"zq{str(len(self.said)).translate(DIGITS)}x"
                self.said.append(each)
                sender = self.address(each.game, each.sender)
                self.mail(sender, each.text.format(mark), self.newest[sender])
                await self.round()
        await self.until(first + days * DAY + 8 * HOUR)

    def _day(self, id, midnight, posts):
        """A few loud players and many quiet ones. By Day each whispers once, and each Puppet
        writes three team lines; by Night, six. A third of a last day's posts fall in its last two
        hours."""
        game, random, said = self.context.game(id), self.random, []
        if game.outcome or not game.deadline:
            return []
        rows = [row for row in reports.status(game, True)["players"] if row["state"] != "summoned"]
        names = [row["name"] for row in rows]
        active = [row["name"] for row in rows if row["state"] == "active"]
        team = [row["name"] for row in rows if row["role"] == "Puppet"]
        victim = [row["name"] for row in rows if row["state"] == "active"][::-1]
        victim = next(name for name in victim if name not in team)

        def say(kind, hours, sender, text, readers):
            when = midnight + timedelta(seconds=random.randrange(*(int(h * 3600) for h in hours)))
            to = [self.address(id, name) for name in readers if name != sender]
            said.append(Said(kind, when, id, sender, text, to, game.deadline))

        for sender in team * (6 if game.wait.secret else 3):
            say("team", (8, 22.5), sender, "TEAM Our sign is {}.", team)
        if game.wait.secret:
            for sender in set(team) & set(active):
                say("order", (20, 22.5), sender, f"PARALYZE {victim}", [])
            return sorted(said, key=lambda each: each.at)
        last = game.deadline < midnight + DAY
        loudness = [1 / rank for rank in range(1, len(names) + 1)]
        for number, sender in enumerate(random.choices(names, loudness, k=posts)):
            hours = (8, 23) if not last else (8, 21) if number % 3 else (21, 22.75)
            say("post", hours, sender, "The moss here is marked {}.", names)
        for sender in names:
            other = random.choice([name for name in names if name != sender])
            say("whisper", (8, 22.5), sender, f"WHISPER {other}: remember {{}}.", [other])
        for number, sender in enumerate(active if last else []):
            hours = (21, 22.75) if number % 2 else (8, 21)
            say("vote", hours, sender, f"My reason is {{}}.\n\nVOTE {victim}", names)
        return sorted(said, key=lambda each: each.at)

    def of(self, *kinds):
        return [each for each in self.said if each.kind in kinds]

    def busiest_day(self):
        """The most mails in any 24 hours."""
        times = [copy.at for copy in self.mailbox.sent]
        return max(bisect_left(times, time + DAY) - first for first, time in enumerate(times))
