"""A mail on its way through intake."""

from dataclasses import dataclass
from functools import cached_property

from pbm.engine.desk import Desk
from pbm.mail.reading import Letter, read_letter
from pbm.store import Mail, Received


@dataclass
class Incoming:
    desk: Desk
    record: Received

    @cached_property
    def letter(self) -> Letter:
        raw = self.desk.store.letters.raw(self.record.id)
        return read_letter(raw, self.desk.config.trusted_authserv_id)

    @cached_property
    def named(self) -> list[Mail]:
        """The mails of ours whose keys it carries. It answers the first."""
        letter = self.letter
        places = [letter.subject, *letter.in_reply_to[:5], *reversed(letter.references[-10:])]
        return [mail for place in places if (mail := self.desk.store.outbox.named_in(place))]

    @property
    def parent(self) -> Mail | None:
        return self.named[0] if self.named else None
