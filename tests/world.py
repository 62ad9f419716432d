"""One install, played through real rounds against the embedded post office, on a clock that the
test moves. Times are "MM-DD HH:MM[:SS]" in Central Time, in 2027; 7 January is a Thursday."""

import asyncio
import email
import email.policy
import itertools
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from functools import cached_property
from zoneinfo import ZoneInfo

from pbm.config import load_config
from pbm.demo.post_office import PostOffice
from pbm.engine.context import Context
from pbm.engine.flow.watcher import Watcher
from pbm.reports import status as reports
from pbm.service.console import give_order
from pbm.service.cycle import Cycle, connections
from pbm.store import open_store
from tests.rules.table import NAMES

MAILBOX = "teller@example.org"
NEWEST_PUBLIC = object()


def at(text):
    local = datetime.fromisoformat(f"2027-{text}").replace(tzinfo=ZoneInfo("America/Chicago"))
    return local.astimezone(UTC)


def address(name):
    return name if "@" in name else f"{name.lower()}@example.org"


@dataclass(eq=False)
class Sent:
    to: str
    raw: bytes

    @cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @cached_property
    def headers(self):
        """Quicker to read than `message`."""
        return email.message_from_bytes(self.raw.partition(b"\r\n\r\n")[0])

    @cached_property
    def subject(self):
        return str(email.header.make_header(email.header.decode_header(self.headers["Subject"])))

    @property
    def private(self):
        return "] Private: " in self.subject

    @cached_property
    def body(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @cached_property
    def html(self):
        return self.message.get_body(("html",)).get_content()

    @cached_property
    def text(self):
        """On one line, without the margin of posts."""
        return " ".join(re.sub(r"(?m)^[│►]", "", self.body).split())

    def __repr__(self):
        return f"<{self.to}: {self.subject}: {self.text[:300]}>"


class Post(list):
    """Some sent mail."""

    def to(self, name, private=None):
        return Post(m for m in self if m.to == address(name) and private in (None, m.private))

    def one(self, name, private=None):
        [mail] = self.to(name, private)
        return mail

    def readers(self, words=""):
        """The names of those who were sent these words."""
        seen = (m for m in self if not words or words in m.subject or words in m.text)
        return {mail.to.partition("@")[0].title() for mail in seen}


class World:
    def __init__(self, folder):
        self.folder, self.now, self.id = folder, at("01-07 12:00"), "cave"
        self.loop = asyncio.new_event_loop()
        self.office = self.wait(PostOffice(MAILBOX, lambda: self.now).__aenter__())
        self.sent, self.cycle, self._numbers = Post(), None, itertools.count()
        (folder / "games").mkdir()
        self.configure()

    def wait(self, work):
        return self.loop.run_until_complete(work)

    def configure(self, top="", smtp="", hosts=("host",)):
        """Write pbm.toml, and start afresh on the same data."""
        listed = ", ".join(f'"{address(name)}"' for name in hosts)
        login = f'username = "{MAILBOX}"\npassword = "{self.office.password}"'
        (self.folder / "pbm.toml").write_text(
            f'address = "{MAILBOX}"\nname = "The Storyteller"\nhosts = [{listed}]\n'
            f'data_dir = "data"\ntrusted_authserv_id = "{PostOffice.AUTHSERV_ID}"\n{top}\n'
            f'[imap]\nhost = "127.0.0.1"\nport = {self.office.imap_port}\nsecurity = "none"\n'
            f'{login}\n[smtp]\nhost = "127.0.0.1"\nport = {self.office.smtp_port}\n'
            f'security = "none"\n{smtp}\n'
        )
        self.restart()

    def restart(self):
        self.stop()
        config = load_config(self.folder / "pbm.toml")
        config.data_dir.mkdir(exist_ok=True)
        self.context = Context(config, open_store(config.data_dir, create=True), lambda: self.now)
        self.context.store.db.execute("PRAGMA synchronous = OFF")  # no test pulls the plug
        self.cycle = Cycle(self.context, *connections(config))

    def stop(self):
        if self.cycle:
            self.wait(self.cycle.close())
            self.context.store.close()
            self.cycle = None

    def close(self):
        self.stop()
        self.wait(self.office.__aexit__())
        self.loop.close()

    def write_game(self, players=9, rules="curse", starts="2027-01-07T23:00:00", extra="", id=None):
        """`players` is a count, or a list of names or of whole [[players]] tables."""
        text = f'title = "The Cave"\nrules = "{rules}"\nstarts = {starts}\n{extra}\n'
        for each in NAMES[:players] if isinstance(players, int) else players:
            entry = each if "=" in each else f'name = "{each}"\nemail = "{address(each)}"'
            text += f"[[players]]\n{entry}\n"
        path = self.folder / "games" / f"{id or self.id}.toml"
        path.write_text(text, encoding="utf-8")
        return path

    def start(self, *args, **kwargs):
        """Open the game, deal, and go to the next morning."""
        self.write_game(*args, **kwargs)
        self.run()
        self.run("01-07 23:01")
        self.now = at("01-08 09:00")
        return self

    def run(self, when=None):
        """One round, at `when` or a minute on. Returns what it sent."""
        self.now = at(when) if when else self.now + timedelta(minutes=1)
        self.cycle.files = Watcher(self.context)
        self.cycle.files.look()
        self.wait(self.cycle.play())
        faults = [a.text for a in self.context.store.alerts.standing(self.now) if "stuck" in a.key]
        aside = [m.detail for m in self.context.store.received.about(self.id) if m.detail.trace]
        assert self.faults_expected or not (faults or aside), (faults, aside)
        new = Post(Sent(to, raw) for to, box in self.office.boxes.items() for raw in box)
        self.office.boxes.clear()
        self.sent += new
        return new

    faults_expected = False

    def resolve(self):
        """Pass the deadline, and then nine hours."""
        self.now = self.game.deadline
        sent = self.run()
        self.now += timedelta(hours=9)
        return sent

    @property
    def game(self):
        return self.context.game(self.id)

    def status(self, spoilers=False):
        return reports.status(self.game, spoilers)

    def names(self, **wanted):
        players = self.status(spoilers=True)["players"]
        return [player["name"] for player in players if wanted.items() <= player.items()]

    def host(self, order):
        """As `pbm host` gives it. Returns the rules that applied, or None if it waits."""
        answer = self.wait(give_order(self.cycle, self.id, order, 0))
        return answer and answer.rules

    def tokens(self, name):
        return Post(m for m in self.sent.to(name, private=True) if not m.headers["References"])

    def send(self, name, text, answers=NEWEST_PUBLIC, subject=None, html=None, **delivery):
        """`answers` is a sent mail or None. Returns the new mail's Message-ID."""
        if answers is NEWEST_PUBLIC:
            answers = self.sent.to(name, private=False)[-1]
        body = EmailMessage()
        body.set_content(text)
        if html:
            body.add_alternative(html, subtype="html")
        subject = subject or (f"Re: {answers.subject}" if answers else "hello")
        return self.deliver(name, body.as_bytes(), answers, subject, **delivery)

    def deliver(
        self, name, body, answers, subject, when=None, proof="pass", headers=(), folder="INBOX"
    ):
        self.now += timedelta(seconds=0 if when else 5)
        id, sender = f"<{next(self._numbers)}@player.example>", address(name)
        verdict = f"dmarc={proof} header.from={sender.rpartition('@')[2]}"
        lines = [f"Authentication-Results: {PostOffice.AUTHSERV_ID}; {verdict}", *headers]
        lines += [f"From: {sender}", f"To: {MAILBOX}", f"Subject: {subject}", f"Message-ID: {id}"]
        if answers:
            parent = answers.headers["Message-ID"]
            lines += [f"In-Reply-To: {parent}"]
            lines += [f"References: {answers.headers['References'] or ''} {parent}"]
        raw = "\n".join([*lines, ""]).encode() + body
        self.wait(self.office.deliver(raw, at(when) if when else self.now, folder))
        return id

    def ask(self, name, text, *args, **kwargs):
        """Send one mail, play a round, and return the sender's one private answer."""
        self.send(name, text, *args, **kwargs)
        return self.run().one(name, private=True)

    def all_vote(self, target, voters=None):
        for name in voters or self.names(state="active"):
            self.send(name, f"VOTE {target}")

    def nightfall(self):
        """End Day 1 on a Warrior. Returns the Puppets and the other Warriors."""
        victim = self.names(role="Warrior")[-1]
        self.send(victim, f"VOTE {victim}")
        self.resolve()
        return self.names(role="Puppet"), self.names(role="Warrior", state="active")
