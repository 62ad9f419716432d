"""A mail on its way through intake."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from pbm.engine.context import Context
from pbm.mail.reading import Line, ParsedMail, parse_mail
from pbm.store import Mail, Received
from pbm.store.outbox import KEY

_OUR_KEY = re.compile(rf"(\] Order |\bkey\.){KEY.pattern}")
_TAG = re.compile(r"\[[\w-]{1,64}\]")


@dataclass
class Incoming:
    context: Context
    record: Received

    @cached_property
    def parsed(self) -> ParsedMail:
        raw = self.context.store.received.raw(self.record.id)
        parsed = parse_mail(raw, self.context.config.trusted_authserv_id)
        if parsed.machine == "unsubscribe" and self.context.store.people.seats_of(parsed.sender):
            return _as_stop(parsed)
        return parsed

    @cached_property
    def named(self) -> list[Mail]:
        """The mails of ours whose keys it carries. It answers the first."""
        parsed = self.parsed
        places = [parsed.subject, *parsed.in_reply_to[:5], *reversed(parsed.references[-10:])]
        return [mail for place in places if (mail := self.context.store.outbox.named_in(place))]

    @property
    def answers_lost_mail(self) -> bool:
        """Whether it answers a mail of ours that was sent after the backup now in use was made."""
        last = " ".join(self.parsed.references[-2:])
        return not self.named and bool(_OUR_KEY.search(f"{self.parsed.subject} {last}"))

    @property
    def parent(self) -> Mail | None:
        return self.named[0] if self.named else None


def _as_stop(parsed: ParsedMail) -> ParsedMail:
    """What the player meant by an unsubscribe button. Of its words, only the game's tag is kept."""
    words = " ".join([parsed.subject, *(line.text for line in parsed.lines[:10])])
    tag = _TAG.search(words)
    return replace(
        parsed,
        machine=None,
        subject=tag[0] if tag else "",
        lines=(Line("STOP"),),
        quoted="",
        attachments=False,
    )
