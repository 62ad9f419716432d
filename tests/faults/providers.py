"""Stand-ins for Gmail and Exchange, as their users report them. Neither was tried live."""

import re

from pbm.mail.imap import Arrival
from pbm.mail.server import Endpoint, Server, ServerError
from tests.faults.players import HOUR, MAILBOX, MINUTE, SECOND
from tests.faults.stand_ins import Mailbox, Smtp

OVER_THE_LIMIT = "You have reached a limit for sending mail. Your message was not sent."
GMAIL_WORDS = (
    OVER_THE_LIMIT,
    "Message rejected. See technical details below for more information.",
    "Message blocked\n\nYour message to {to} has been blocked.",
)
EXCHANGE_WORDS = (
    "Your message to {to} couldn't be delivered.\n\nRemote Server returned '550 5.1.90 Your "
    "message can't be sent because you've reached your daily limit for message recipients'"
)


def notice(words, id, references="", sender="mailer-daemon@googlemail.com", headers=""):
    return (
        f"{headers}Return-Path: <>\nFrom: Mail Delivery Subsystem <{sender}>\nTo: {MAILBOX}\n"
        "Auto-Submitted: auto-replied\nSubject: Delivery Status Notification (Failure)\n"
        f"Message-ID: <notice.{id.strip('<>')}>\nIn-Reply-To: {id}\n"
        f"References: {references} {id}\nContent-Type: text/plain; charset=utf-8\n\n{words}\n"
    ).encode()


def throttled(protocol, words):
    server = Server("provider.example", 1, "tls", None, str)
    return Endpoint(protocol, server).busy("NO", words)


def _sender(arrival):
    return re.search(rb"From: (.*)", arrival.raw)[1]


class ProviderMailbox(Mailbox):
    """It throttles, and now and then keeps a new mail back for some minutes.

    No mail overtakes one from the same sender: pbm would ask, and these players never answer.
    """

    def add(self, arrival, folder=None):
        kept = (mail for mails in self.folders.values() for mail in mails.values())
        theirs = [mail for mail in kept if _sender(mail) == _sender(arrival)]
        for mail in theirs:
            self.withheld.pop(mail, None)
        newest = all(mail.at < arrival.at for mail in theirs)
        if self.weather.strikes("mail withheld", 3) and newest:
            self.withheld[arrival] = self.weather.now + self.weather.random.uniform(1, 14) * MINUTE
        super().add(arrival, folder)

    async def poll(self, marks, since):
        if self.weather.strikes("IMAP throttles", 3):
            raise throttled("imap", "Throttled. Suggested Backoff Time: 900 milliseconds")
        async for batch in super().poll(marks, since):
            yield batch


class Provider(Smtp):
    """Past a rolling quota it goes on accepting mail, drops it, and writes a notice."""

    folders: tuple[str, ...]

    def __init__(self, weather):
        super().__init__(weather)
        self.mailbox = ProviderMailbox(weather, self.folders)
        self.quota = weather.random.choice([25, 40, 80])
        self.passed, self.notices, self.blocked_until = [], [], weather.now
        self.told_late = set()

    def take(self, copy, raw):
        now, random = self.weather.now, self.weather.random
        self.passed = [at for at in self.passed if now - at < 24 * HOUR]
        if len(self.passed) >= self.quota and now >= self.blocked_until:
            self.blocked_until = now + random.uniform(1, 24) * HOUR
        if now >= self.blocked_until:
            self.passed.append(now)
            return super().take(copy, raw)
        self.weather.seen["mail dropped after 250"] += 1
        delay = 5 * SECOND
        if self.weather.strikes("notice late", 10):
            delay = random.uniform(1, 180) * MINUTE
            self.told_late.add(copy.id)
        self.notices.append(Arrival(self.notice(copy), (now + delay).replace(microsecond=0)))
        return None

    def repeated_notices(self):
        """Each may cost a duplicate, as may a notice that doesn't say which card it is about."""
        seen = self.weather.seen
        return seen["mail duplicated"] + seen["notice names no mail"] * 3

    def deliver_notices(self):
        due = [each for each in self.notices if each.at <= self.weather.now]
        self.notices = [each for each in self.notices if each.at > self.weather.now]
        for each in due:
            self.mailbox.add(each)


class Gmail(Provider):
    """Its main folder shows every label's mail, ours too, and it cuts long bursts."""

    folders = ("[Gmail]/All Mail", "[Gmail]/Spam", "[Gmail]/Trash")

    def take(self, copy, raw):
        if self.weather.strikes("SMTP cuts a burst"):
            raise ServerError("unreachable", "SMTP was cut")
        self.mailbox.add(Arrival(raw.partition(b"\r\n\r\n")[0] + b"\r\n\r\n", self.weather.now))
        super().take(copy, raw)

    def notice(self, copy):
        words = self.weather.random.choice(GMAIL_WORDS).format(to=copy.to)
        return notice(words, copy.id, copy.references)


class Exchange(Provider):
    """It rewrites Message-ID, and takes 10 mails a minute: the real 30, scaled to small games."""

    folders = ("INBOX", "Junk Email", "Deleted Items")

    def take(self, copy, raw):
        if sum(self.weather.now - at < MINUTE for at in self.passed) >= 10:
            self.weather.seen["SMTP throttles"] += 1
            raise throttled("smtp", "4.4.2 Message submission rate has exceeded the limit")
        copy.wire_id = f"<{self.weather.random.getrandbits(64)}@outlook.example>"
        super().take(copy, raw)

    def notice(self, copy):
        words = EXCHANGE_WORDS.format(to=copy.to)
        if not copy.references:
            self.weather.seen["notice names no mail"] += 1
        return notice(words, copy.wire_id, copy.references, "postmaster@outlook.example")


PROVIDERS = (Gmail, Exchange)
