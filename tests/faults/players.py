"""Players who answer the mail that reaches them, and a ledger of all that they saw and sent."""

import email
import heapq
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.header import decode_header, make_header

from tests.faults import mafia
from tests.rules.table import NAMES

GAME, MAILBOX, HOST = "cave", "teller@example.org", "host@example.org"
# In the past, since Dovecot keeps no time stamp from the future.
BEGINNING = datetime(2024, 2, 1, 12, tzinfo=UTC)
STARTS = BEGINNING + timedelta(hours=11)
SECOND, MINUTE, HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)
_NO_OPENINGS = ("table talk", "digest for", "calendar has changed", "announcement", "invited")
_DEADLINE = re.compile(r" (?:ends?|is due|roll on) \w{3} (\d+ \w{3}, \d+:\d\d [AP]M) UTC")


def write_config(folder, imap="", smtp="", top=""):
    """`imap` and `smtp` are the keys of those tables. Without them, no server is ever called."""
    unused = 'host = "127.0.0.1"\nport = 1\nsecurity = "none"\nusername = "u"\npassword = "p"\n'
    imap, smtp = (keys if "port" in keys else unused + keys for keys in (imap, smtp))
    (folder / "games").mkdir(exist_ok=True)
    (folder / "pbm.toml").write_text(
        f'address = "{MAILBOX}"\nname = "The Storyteller"\nhosts = ["{HOST}"]\ndata_dir = "data"\n'
        f'trusted_authserv_id = "mx.example.org"\n{top}\n[imap]\n{imap}\n[smtp]\n{smtp}\n'
    )
    return folder / "pbm.toml"


def write_game(folder, rules, players, extra="", starts=STARTS, id=GAME):
    text = f'title = "The Cave"\nrules = "{rules}"\ntimezone = "UTC"\n'
    text += f"starts = {starts:%Y-%m-%dT%H:%M:%S}\n{extra}\n"
    if rules == "norman":
        text += 'game_master = "Wren <wren@example.org>"\n'
    for name in NAMES[:players]:
        text += f'[[players]]\nname = "{name}"\nemail = "{name.lower()}@example.org"\n'
    (folder / "games" / f"{id}.toml").write_text(text)


class Copy:
    """One mail as the SMTP server took it."""

    def __init__(self, to, raw, at):
        message = email.message_from_bytes(raw.partition(b"Content-Type: text/html")[0])
        plain = next(part for part in message.walk() if part.get_content_type() == "text/plain")
        self.to, self.at, self.id = to, at, message["Message-ID"].strip()
        self.wire_id = self.id  # as its reader sees it
        self.references = " ".join((message["References"] or "").split())
        self.answers = (message["In-Reply-To"] or "").strip()
        self.subject = " ".join(str(make_header(decode_header(message["Subject"]))).split())
        body = plain.get_payload(decode=True).decode()
        self.text = " ".join(re.sub(r"(?m)^[│►]", "", body).split())
        thread = re.match(r"\s*<[\w-]+\.(\d+)@", message["References"] or "")
        public = thread and "] Private: " not in self.subject
        self.turn = int(thread[1]) if public else None
        self.opening = bool(public) and not any(word in self.subject for word in _NO_OPENINGS)
        told = _DEADLINE.search(self.text) if self.turn else None
        self.deadline = told and datetime.strptime(
            f"{BEGINNING.year} {told[1]} +0000", "%Y %d %b, %I:%M %p %z"
        )


@dataclass(order=True)
class Letter:
    """One mail from a player. `target` is the seat that it names, in the Curse and Mafia."""

    at: datetime
    id: str
    to_answer: Copy = field(compare=False)
    text: str
    seat: str = ""
    target: str | None = None

    @property
    def raw(self):
        return (
            "Authentication-Results: mx.example.org; dmarc=pass header.from=example.org\n"
            f"From: {self.to_answer.to}\nTo: {MAILBOX}\nSubject: Re: {self.to_answer.subject}\n"
            f"Message-ID: {self.id}\nIn-Reply-To: {self.to_answer.wire_id}\n"
            f"References: {self.to_answer.references} {self.to_answer.wire_id}\n"
            f"Content-Type: text/plain; charset=utf-8\n\n{self.text}\n".replace("\n", "\r\n")
        ).encode()


class Players:
    """`context` is a connection of their own. They use it to choose orders that the rules allow."""

    def __init__(self, random, context, id=GAME):
        self.random, self.context, self.id = random, context, id
        self.copies, self.letters, self._planned = [], [], []
        self.told = {0: STARTS}  # the latest deadline that any player was given, by turn
        self.began = {}  # when each turn was first seen in the store
        self.timers, self.log = {}, []
        self.refused = set()  # the Message-IDs of which the SMTP server refused a copy
        self.told_late = set()  # those that a provider dropped, and was slow to say so
        self.withheld = set()  # the Message-IDs of letters that the mailbox listed and kept back
        self._answered, self._stamps = set(), set()

    @property
    def game(self):
        return self.context.game(self.id)

    @property
    def finished(self):
        return bool(self.began) and self.game.stage == "over" and not self._planned

    def look(self, now, copies):
        """Take note of the game and of new mail, after each round and each crash."""
        if not self.context.store.games.exists(self.id):
            return
        game = self.game
        self.log += self.context.store.events.after(self.id, self.log[-1].id if self.log else 0)
        self.timers[game.turn] = game.timer
        for turn in range(len(self.began), game.turn + 1):
            self.began[turn] = now
        for copy in copies:
            self.copies.append(copy)
            if copy.to == HOST or not copy.deadline:
                continue
            self.told[copy.turn] = max(copy.deadline, self.told.get(copy.turn, copy.deadline))
            fresh = copy.id not in self._answered and copy.deadline > now + 5 * MINUTE
            if copy.opening and fresh and copy.turn == game.turn:
                self._answered.add(copy.id)
                self._plan(game, copy, now)

    def _plan(self, game, opening, now):
        random, end = self.random, opening.deadline
        seat = self.context.store.people.seats_of(opening.to)[self.id]
        early = now + MINUTE + (end - now - 4 * MINUTE) * random.random()
        late = end + random.choice([0, 0, 1, 10, 600]) * SECOND
        times = [[], [early], [end - SECOND], [late], [early, end - SECOND], [early, late]]
        chosen = random.choices(times, [1, 10, 3, 2, 1, 1])[0]
        if game.options.rules == "mafia":
            second_thoughts = [now + MINUTE + (early - now) * random.random()] * random.randrange(2)
            chosen = [self._own_stamp(at, end) for at in second_thoughts + chosen]
        for at in chosen:
            if order := self._order(game, seat):
                id = f"<{self.id}.{random.getrandbits(64)}@player.example>"
                letter = Letter(at.replace(microsecond=0), id, opening, order[0], seat, order[1])
                heapq.heappush(self._planned, letter)

    def _own_stamp(self, at, end):
        """Of two mails in one second nobody can say which was last, or which was the hammer."""
        at = at.replace(microsecond=0)
        while at in self._stamps:
            at += SECOND if at >= end else -SECOND
        self._stamps.add(at)
        return at

    def _order(self, game, seat):
        if game.options.rules == "mafia":
            return mafia.order(game, seat, self.random)
        state, names = game.play.state, game.names()
        if not game.options.rules.startswith("curse"):
            mails = game.rules.bot(state, seat, names, self.random)
            return mails and (mails[0], None)
        if seat not in state.active:
            return None
        choices = state.tied if game.timer == "revote" else state.active
        target = self.random.choice([other for other in choices if other != seat] or [seat])
        word = {"night": "PARALYZE", "awards": "AWARD FUN"}.get(game.timer, "VOTE")
        return f"{word} {names.name(target)}", target

    def write(self, until):
        """The letters that are sent by then."""
        written = []
        while self._planned and self._planned[0].at <= until:
            written.append(heapq.heappop(self._planned))
        self.letters += written
        return written

    def drained(self, now):
        """Whether pbm has read all their mail, and has nothing left to do."""
        store = self.context.store
        (unsent,) = store.db.execute("SELECT count(*) FROM outbox WHERE sent IS NULL").fetchone()
        claims = any('"waiting": true' in each for each in store.starting("dropped ").values())
        busy = unsent or claims or store.get("withheld") or store.games.due(now + 1000 * HOUR)
        return not busy and self.read() >= len(self.letters)

    def read(self):
        """How many of their letters have a verdict."""
        sql = "SELECT count(verdict) FROM letters WHERE message_id LIKE '%@player.example'"
        return self.context.store.db.execute(sql).fetchone()[0]

    def totals(self):
        """For a benchmark's report."""
        is_mafia = self.game.options.rules == "mafia" and self.game.stage == "over"
        phases = mafia.phases(self).values() if is_mafia else []
        return {
            "games of Mafia": int(is_mafia),
            "hammers": sum(phase.hammer is not None for phase in phases),
            "games under a daily limit": int(self.context.config.daily_limit is not None),
            "orders": len(self.letters),
            "late": sum(m.at >= self.told[m.to_answer.turn] for m in self.letters),
            "mails": len(self.copies),
            "duplicates": len(self.copies) - len({copy.id for copy in self.copies}),
        }

    def next_deadline(self, now):
        return min((each for each in self.told.values() if each > now), default=None)
