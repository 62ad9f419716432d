"""A mail on its way through intake."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from pbm.engine.desk import Desk
from pbm.mail.reading import Letter, Line, read_letter
from pbm.store import Mail, Received
from pbm.store.outbox import KEY

_OUR_KEY = re.compile(rf"(\] Order |\bkey\.){KEY.pattern}")
_TAG = re.compile(r"\[[\w-]{1,64}\]")


@dataclass
class Incoming:
    desk: Desk
    record: Received

    @cached_property
    def letter(self) -> Letter:
        raw = self.desk.store.letters.raw(self.record.id)
        letter = read_letter(raw, self.desk.config.trusted_authserv_id)
        if letter.machine == "unsubscribe" and self.desk.store.people.seats_of(letter.sender):
            return _as_stop(letter)
        return letter

    @cached_property
    def named(self) -> list[Mail]:
        """The mails of ours whose keys it carries. It answers the first."""
        letter = self.letter
        places = [letter.subject, *letter.in_reply_to[:5], *reversed(letter.references[-10:])]
        return [mail for place in places if (mail := self.desk.store.outbox.named_in(place))]

    @property
    def answers_lost_mail(self) -> bool:
        """Whether it answers a mail of ours that was sent after the backup now in use was made."""
        last = " ".join(self.letter.references[-2:])
        return not self.named and bool(_OUR_KEY.search(f"{self.letter.subject} {last}"))

    @property
    def parent(self) -> Mail | None:
        return self.named[0] if self.named else None


def _as_stop(letter: Letter) -> Letter:
    """What the player meant by an unsubscribe button. Of its words, only the game's tag is kept."""
    words = " ".join([letter.subject, *(line.text for line in letter.lines[:10])])
    tag = _TAG.search(words)
    return replace(
        letter,
        machine=None,
        subject=tag[0] if tag else "",
        lines=(Line("STOP"),),
        quoted="",
        attachments=False,
    )
