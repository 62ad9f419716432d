"""The checks that a mail must pass, in order. The first to object gives the stored verdict."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pbm.engine.commands import execute
from pbm.engine.commands.request import Request
from pbm.engine.flow import deadlines
from pbm.engine.game.calendar import DAY, HOUR
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.parse import Draft, read_draft
from pbm.mail.reading import MAX_BYTES, Proof
from pbm.store import Received

WAIT = "wait"  # not a verdict: the mail is looked at again once its game has moved on
MOST_MAILS_AN_HOUR = 300
_REPEATS = 3  # how often a responder is heard before it is known for one


@dataclass
class Applicant:
    mail: Incoming
    request: Request
    muted: bool = False

    @cached_property
    def draft(self) -> Draft:
        return read_draft(self.request, self.mail)

    @cached_property
    def recent(self) -> list[Received]:
        """The same address's mail of the day before this one."""
        since = self.request.arrived - DAY
        return self.request.context.store.received.recent(self.mail.parsed.sender, since)

    @property
    def last_hour(self) -> list[Received]:
        return [each for each in self.recent if each.arrived > self.request.arrived - HOUR]


def past_the_deadline(applicant: Applicant) -> str | None:
    request, game = applicant.request, applicant.request.game
    if request.parent and request.parent.kind == "opening" and request.turn == game.turn:
        deadlines.opened(request.context, game, min(request.arrived, request.context.now))
    return WAIT if game.deadline and request.arrived >= game.deadline else None


def lost_in_a_restore(applicant: Applicant) -> str | None:
    """It may answer a phase that the backup knows nothing of."""
    request, blackout = applicant.request, applicant.request.game.blackout
    if blackout and blackout[0] <= request.arrived <= blackout[1]:
        request.receipt.secret = True
        request.refuse("restored")
        return "restored"
    return None


def unreadable(applicant: Applicant) -> str | None:
    if fault := applicant.mail.parsed.fault:
        applicant.request.refuse(fault, megabytes=MAX_BYTES >> 20)
    return fault


def responder(applicant: Applicant) -> str | None:
    """One that bears no mark gives itself away by saying the same to one mail after another."""
    request, record = applicant.request, applicant.mail.record
    text = " ".join(" ".join(line.text for line in applicant.mail.parsed.lines).split())
    record.words, record.shape = (
        hashlib.sha256(each.encode(errors="replace")).hexdigest()[:16]
        for each in (text, re.sub(r"\d+", "", text))
    )
    same = [each for each in applicant.recent if len(text) > 20 and each.words == record.words]
    same += [each for each in applicant.last_hour if each.shape == record.shape]
    cycle = len({each.answers or -each.id for each in same} - {record.answers})
    if cycle < _REPEATS or any(not found.doubt for found in applicant.draft.found):
        return None
    if all(each.verdict != "responder" for each in same):
        request.tell("responder")
    return "responder"


def unproven(applicant: Applicant) -> str | None:
    mail, request, parsed = applicant.mail, applicant.request, applicant.mail.parsed
    people, game = request.context.store.people, request.game
    listed = request.host or people.seats_of(parsed.sender, game.id).get(game.id) == request.seat
    if listed and parsed.proof is Proof.PASS:
        return None
    own = (request.address, parsed.sender, *people.addresses(game.id, request.seat or ""))
    keyed = any(
        key.address in own and key.turn is not None and key.turn >= game.turn - 1
        for key in mail.named
        if key.game == game.id or (key.game == game.parent and game.turn <= 1)
    )
    found = applicant.draft.found
    commands = request.host and any(each.form.by == "host" and not each.doubt for each in found)
    if listed and keyed and parsed.proof is not Proof.FAIL and not commands:
        return None
    text = applicant.draft.talk(but=[])
    if found or text or applicant.draft.cut:
        request.receipt.secret = True
        request.receipt.urgent = any(each.form.timed or each.form is execute.YES for each in found)
        subject = [each.typed for each in found if not each.lines and not each.doubt]
        request.ask(
            "ask_sender",
            {"letter": mail.record.id},
            # Anybody can put a stranger's address on a mail, so a stranger is shown none of it.
            text="\n".join([*subject, text[:2000]]) if request.seat or request.host else None,
            listed=listed,
        )
    return "unproven"


def too_fast(applicant: Applicant) -> None:
    heard = [each for each in applicant.last_hour if each.verdict in ("heard", "muted")]
    applicant.muted = len(heard) >= MOST_MAILS_AN_HOUR
    if applicant.muted:
        applicant.request.refuse("too_fast", most=MOST_MAILS_AN_HOUR)
        applicant.request.receipt.obeyed = all(each.verdict == "heard" for each in heard)


CHECKS: tuple[Callable[[Applicant], str | None], ...] = (
    past_the_deadline,
    lost_in_a_restore,
    unreadable,
    responder,
    unproven,
    too_fast,
)


def objection(applicant: Applicant) -> str | None:
    return next(filter(None, (check(applicant) for check in CHECKS)), None)
