"""A mail on its way through intake. It is parsed once, here, and the later stages only read it."""

import hashlib
import re
from dataclasses import dataclass, replace
from datetime import datetime

from pbm.engine.context import Context
from pbm.engine.game.calendar import DAY, HOUR
from pbm.mail.reading import Line, ParsedMail, parse_mail
from pbm.store import Mail, Received
from pbm.store.kinds import Question
from pbm.store.outbox import KEY

_OUR_KEY = re.compile(rf"(\] Order |\bkey\.){KEY.pattern}")
_TAG = re.compile(r"\[[\w-]{1,64}\]")


@dataclass(frozen=True)
class Incoming:
    id: int
    arrived: datetime
    parsed: ParsedMail
    named: tuple[Mail, ...]  # the mails of ours whose keys it carries; it answers the first
    recent: tuple[Received, ...]  # the same address's mail, from a day before this one on

    @property
    def parent(self) -> Mail | None:
        return self.named[0] if self.named else None

    @property
    def last_hour(self) -> list[Received]:
        return [each for each in self.recent if each.arrived > self.arrived - HOUR]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.parsed.lines)

    @property
    def digests(self) -> tuple[str, str]:
        """Of its words, and of its words without digits, to tell when a sender repeats itself."""
        words = " ".join(self.text.split())
        return _digest(words), _digest(re.sub(r"\d+", "", words))

    @property
    def answers_lost_mail(self) -> bool:
        """Whether it answers a mail of ours that was sent after the backup now in use was made."""
        last = " ".join(self.parsed.references[-2:])
        return not self.named and bool(_OUR_KEY.search(f"{self.parsed.subject} {last}"))


def read_incoming(context: Context, record: Received) -> Incoming:
    store = context.store
    parsed = parse_mail(store.received.raw(record.id), context.config.trusted_authserv_id)
    if parsed.machine == "unsubscribe" and (
        store.people.seats_of(parsed.sender) or store.followers.games_of(parsed.sender)
    ):
        parsed = _as_stop(parsed)
    places = [parsed.subject, *parsed.in_reply_to[:5], *reversed(parsed.references[-10:])]
    named = tuple(mail for place in places if (mail := store.outbox.named_in(place)))
    if parsed.machine == "reaction" and named and isinstance(named[0].meaning, Question):
        parsed = replace(parsed, machine=None)  # its sender may think that they have said yes
    own = parsed.sender in (context.config.address, context.config.sender)
    recent = [] if own else store.received.recent(parsed.sender, record.arrived - DAY)
    return Incoming(record.id, record.arrived, parsed, named, tuple(recent))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _as_stop(parsed: ParsedMail) -> ParsedMail:
    """What the player meant by an unsubscribe button. Of its words, only the game's tag is kept."""
    tag = _TAG.search(" ".join([parsed.subject, *(line.text for line in parsed.lines[:10])]))
    subject, lines = tag[0] if tag else "", (Line("STOP"),)
    return replace(parsed, machine=None, subject=subject, lines=lines, quoted="", attachments=False)
