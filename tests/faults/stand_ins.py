"""A mailbox, an SMTP server and a disk that fail on demand. tests/mail has the real sockets."""

import re
from collections import Counter
from datetime import timedelta

from pbm.mail.imap import Arrival, Batch
from pbm.mail.imap_marks import Mark
from pbm.mail.server import ServerError
from pbm.mail.smtp import Refused
from tests.faults.players import BEGINNING, MINUTE, Copy

FOLDERS = ("INBOX", "Junk", "Trash")


def _message_id(raw):
    return re.search(rb"Message-ID:\s+(\S+)", raw)[1].decode()


class Crash(BaseException):
    """The process is gone."""


class Weather:
    """The true time, and what is wrong just now."""

    def __init__(self, random):
        self.random, self.now, self.skew = random, BEGINNING, timedelta()
        self.spells = {}  # a lasting fault, and when it ends
        self.chance = 0  # of each passing fault, wherever it can strike
        self.moments, self.fatal = 0, None  # places for a crash so far, and the one chosen
        self.dead, self.seen = None, Counter()

    def clock(self):
        return self.now + self.skew

    def has(self, spell):
        if lasting := self.spells.get(spell, self.now) > self.now:
            self.seen[spell] += 1
        return lasting

    def strikes(self, fault, weight=1):
        if struck := self.random.random() < self.chance * weight:
            self.seen[fault] += 1
        return struck

    def may_crash(self, where):
        self.moments += 1
        if self.moments == self.fatal or self.strikes(f"crash {where}", 0.25):
            self.dead = where
            raise Crash(where)

    def reach(self, server):
        if self.has(f"{server} hangs"):
            self.now += MINUTE
            raise ServerError("unreachable", f"{server} was silent")
        if self.has(f"{server} down"):
            raise ServerError("unreachable", f"{server} refused the connection")
        if self.has(f"{server} refuses the login"):
            raise ServerError("login", f"{server} refused the login")


class Disk:
    """A real SQLite connection that can crash on either side of each commit."""

    def __init__(self, connection, weather):
        self._connection, self._weather = connection, weather

    def __getattr__(self, name):
        return getattr(self._connection, name)

    def execute(self, sql, values=()):
        if self._weather.dead:
            raise Crash(self._weather.dead)
        writes = sql.startswith(("INSERT", "UPDATE", "DELETE", "REPLACE"))
        if not (sql == "COMMIT" or (writes and not self._connection.in_transaction)):
            return self._connection.execute(sql, values)
        self._weather.may_crash("before a commit")
        cursor = self._connection.execute(sql, values)
        self._weather.may_crash("after a commit")
        return cursor


class Mailbox:
    def __init__(self, weather, names=FOLDERS):
        self.weather, self.validity, self.uids = weather, 1, 0
        self.folders = {name: {} for name in names}
        self.names, self.withheld = names, {}  # until when
        self.kept_back = set()  # the Message-IDs that a poll has had to leave

    def add(self, arrival, folder=None):
        self.uids += 1
        self.folders[folder or self.names[0]][self.uids] = arrival

    def shake(self):
        """What providers and hosts do to a mailbox between two polls."""
        weather, random = self.weather, self.weather.random
        mails = [(name, uid) for name, folder in self.folders.items() for uid in folder][-12:]
        if mails and weather.strikes("mail duplicated", 8):
            name, uid = random.choice(mails)
            raw = b"Received: once more\r\n" + self.folders[name][uid].raw
            self.add(Arrival(raw, weather.now), random.choice(self.names))
        if mails and weather.strikes("mail moved", 8):
            name, uid = random.choice(mails)
            self.add(self.folders[name].pop(uid), random.choice(self.names))
        if mails and weather.strikes("mailbox rebuilt"):
            kept = [mail for folder in self.folders.values() for mail in folder.values()]
            self.validity, self.uids = self.validity + 1, 0
            self.folders = {name: {} for name in self.names}
            for mail in random.sample(kept, len(kept)):
                self.add(mail)

    async def poll(self, marks, since):
        self.weather.reach("IMAP")
        for name, folder in self.folders.items():
            mark = Mark.read(marks.get(name))
            last, owed = (mark.last, mark.withheld) if mark.validity == self.validity else (0, {})
            now, uids = self.weather.now, [uid for uid in folder if uid > last or uid in owed]
            kept = [uid for uid in uids if self.withheld.get(folder[uid], now) > now]
            self.kept_back.update(_message_id(folder[uid].raw) for uid in kept)
            for group in (uids[start : start + 4] for start in range(0, len(uids), 4)):
                if self.weather.strikes("IMAP drops the line", 3):
                    raise ServerError("unreachable", "IMAP was cut")
                mails = [folder[u] for u in group if folder[u].at >= since and u not in kept]
                last = max(last, group[-1])
                left = [u for u in uids if u <= last and (u in kept or u > group[-1])]
                mark = Mark(self.validity, last, {uid: folder[uid].at for uid in left})
                yield Batch(name, str(mark), mails)


class Smtp:
    def __init__(self, weather):
        self.weather, self.taken, self.refused = weather, [], set()
        self.notices = []

    def take(self, copy, raw):
        self.taken.append(copy)

    async def send(self, sender, recipient, raw, following=None):
        weather = self.weather
        weather.may_crash("before a send")
        weather.reach("SMTP")
        if weather.strikes("SMTP fails in mid-batch", 0.5):
            spell = weather.random.choice(["SMTP quota", "SMTP down"])
            weather.spells[spell] = weather.now + weather.random.uniform(1, 2000) * MINUTE
        if weather.has("SMTP quota"):
            raise ServerError("quota", "SMTP takes no more mail")
        for code in (450, 550):
            if weather.strikes(f"SMTP answers {code}", 0.5):
                length = weather.random.random() * 900 * MINUTE
                weather.spells[code, recipient] = weather.now + length
            if weather.spells.get((code, recipient), weather.now) > weather.now:
                self.refused.add(_message_id(raw))
                raise Refused(code)
        if weather.strikes("SMTP drops the line before taking a mail"):
            raise ServerError("unreachable", "SMTP was cut", weather.random.random() < 0.5)
        self.take(Copy(recipient, raw, weather.now), raw)
        if weather.strikes("SMTP drops the line after taking a mail"):
            raise ServerError("unreachable", "SMTP was cut", maybe_sent=True)
        weather.may_crash("after a send")
