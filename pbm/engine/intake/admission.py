"""The checks that a mail must pass, in order. The first to object gives the stored verdict."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pbm.engine import deadlines, obeying
from pbm.engine.calendar import DAY, HOUR
from pbm.engine.case import Case
from pbm.engine.intake.draft import Draft, read_draft
from pbm.engine.intake.incoming import Incoming
from pbm.mail.reading import MAX_BYTES, Proof
from pbm.store import Received

WAIT = "wait"  # not a verdict: the mail is looked at again once its game has moved on
MOST_MAILS_AN_HOUR = 300
_REPEATS = 3  # how often a responder is heard before it is known for one


@dataclass
class Applicant:
    mail: Incoming
    case: Case
    muted: bool = False

    @cached_property
    def draft(self) -> Draft:
        return read_draft(self.case, self.mail)

    @cached_property
    def recent(self) -> list[Received]:
        """The same address's mail of the day before this one."""
        since = self.case.arrived - DAY
        return self.case.desk.store.letters.recent(self.mail.letter.sender, since)

    @property
    def last_hour(self) -> list[Received]:
        return [each for each in self.recent if each.arrived > self.case.arrived - HOUR]


def past_the_deadline(applicant: Applicant) -> str | None:
    case, game = applicant.case, applicant.case.game
    if case.parent and case.parent.kind == "opening" and case.turn == game.turn:
        deadlines.opened(case.desk, game, min(case.arrived, case.desk.now))
    return WAIT if game.deadline and case.arrived >= game.deadline else None


def lost_in_a_restore(applicant: Applicant) -> str | None:
    """It may answer a phase that the backup knows nothing of."""
    case, blackout = applicant.case, applicant.case.game.blackout
    if blackout and blackout[0] <= case.arrived <= blackout[1]:
        case.receipt.secret = True
        case.refuse("restored")
        return "restored"
    return None


def unreadable(applicant: Applicant) -> str | None:
    if fault := applicant.mail.letter.fault:
        applicant.case.refuse(fault, megabytes=MAX_BYTES >> 20)
    return fault


def responder(applicant: Applicant) -> str | None:
    """One that bears no mark gives itself away by saying the same to one mail after another."""
    case, record = applicant.case, applicant.mail.record
    text = " ".join(" ".join(line.text for line in applicant.mail.letter.lines).split())
    record.words, record.shape = (
        hashlib.sha256(each.encode(errors="replace")).hexdigest()[:16]
        for each in (text, re.sub(r"\d+", "", text))
    )
    same = [each for each in applicant.recent if len(text) > 20 and each.words == record.words]
    same += [each for each in applicant.last_hour if each.shape == record.shape]
    rounds = len({each.answers or -each.id for each in same} - {record.answers})
    if rounds < _REPEATS or any(not found.doubt for found in applicant.draft.found):
        return None
    if all(each.verdict != "responder" for each in same):
        case.tell("responder")
    return "responder"


def unproven(applicant: Applicant) -> str | None:
    mail, case, letter = applicant.mail, applicant.case, applicant.mail.letter
    people, game = case.desk.store.people, case.game
    listed = case.host or people.seats_of(letter.sender, game.id).get(game.id) == case.seat
    if listed and letter.proof is Proof.PASS:
        return None
    own = (case.address, letter.sender, *people.addresses(game.id, case.seat or ""))
    keyed = any(
        key.address in own and key.turn is not None and key.turn >= game.turn - 1
        for key in mail.named
        if key.game == game.id or (key.game == game.parent and game.turn <= 1)
    )
    found = applicant.draft.found
    commands = case.host and any(each.form.by == "host" and not each.doubt for each in found)
    if listed and keyed and letter.proof is not Proof.FAIL and not commands:
        return None
    text = applicant.draft.talk(but=[])
    if found or text or applicant.draft.cut:
        case.receipt.secret = True
        case.receipt.urgent = any(each.form.timed or each.form is obeying.YES for each in found)
        subject = [each.typed for each in found if not each.lines and not each.doubt]
        case.ask(
            "ask_sender",
            {"letter": mail.record.id},
            # Anybody can put a stranger's address on a mail, so a stranger is shown none of it.
            text="\n".join([*subject, text[:2000]]) if case.seat or case.host else None,
            listed=listed,
        )
    return "unproven"


def too_fast(applicant: Applicant) -> None:
    heard = [each for each in applicant.last_hour if each.verdict in ("heard", "muted")]
    applicant.muted = len(heard) >= MOST_MAILS_AN_HOUR
    if applicant.muted:
        applicant.case.refuse("too_fast", most=MOST_MAILS_AN_HOUR)
        applicant.case.receipt.obeyed = all(each.verdict == "heard" for each in heard)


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
