"""Taking stored mail in the order of its arrival. A verdict commits with all that it causes."""

import sqlite3
import traceback
from contextlib import suppress
from dataclasses import replace

from pbm.engine import dropped, phases
from pbm.engine.alerts import alert, bounced
from pbm.engine.calendar import DAY
from pbm.engine.desk import Desk
from pbm.engine.intake import answers, routing
from pbm.engine.intake.admission import WAIT, Applicant, objection
from pbm.engine.intake.hearing import hear
from pbm.engine.intake.incoming import Incoming
from pbm.mail.reading import Proof
from pbm.store import Mail, Received

_TO_A_COMMIT = 50


def take_waiting(desk: Desk) -> None:
    waiting = desk.store.letters.waiting()
    for first in range(0, len(waiting), _TO_A_COMMIT):
        with desk.transaction():
            for record in waiting[first : first + _TO_A_COMMIT]:
                try:
                    with desk.transaction():
                        _take(Incoming(desk, replace(record)))
                except sqlite3.Error:
                    raise  # the store's fault, not the mail's
                except Exception:
                    _set_aside(desk, record, traceback.format_exc())
                finally:
                    desk.source = (None, None)


def _take(mail: Incoming) -> None:
    record, letter = mail.record, mail.letter
    record.sender, record.message_id = letter.sender, letter.message_id or None
    record.verdict = _verdict(mail)
    if record.verdict != WAIT:
        mail.desk.store.letters.save(record)


def _verdict(mail: Incoming) -> str:
    desk, letter = mail.desk, mail.letter
    if letter.not_sent:
        _claim_dropped(mail)
        return "not_sent"
    if letter.machine == "bounce":
        _report_bounce(mail)
    if letter.sender in (desk.config.address, desk.config.sender):
        desk.store.letters.drop_raw(mail.record.id)  # Gmail shows us all that we send
        return "own"
    if letter.machine:
        return "machine"
    if not letter.sender:
        return "no_sender"
    match routing.candidates(mail):
        case []:
            answers.answer_stranger(mail)
            return "stranger"
        case [case]:
            return _admit(Applicant(mail, case))
        case cases:
            answers.ask_which_game(mail, cases)
            return "which_game"


def _admit(applicant: Applicant) -> str:
    mail, case, game = applicant.mail, applicant.case, applicant.case.game
    record, receipt = mail.record, case.receipt
    mail.desk.source = (record.id, case.seat)
    record.game, record.answers = game.id, mail.parent.id if mail.parent else None
    # An answer to an open phase's mail gives nothing away, even if it came too late.
    meant_for = game.turn if case.turn is None or not case.late else case.turn
    # One that answers no phase's mail may still be meant for the wait that has just ended.
    perhaps_for = game.turn - 1 if case.turn is None and not case.anchored else case.turn
    receipt.secret = bool({meant_for, perhaps_for} & game.secret_turns)
    phase, record.verdict = game.phase, objection(applicant) or _overtaken(applicant)
    if record.verdict == WAIT:
        return WAIT
    if record.verdict is None:
        record.verdict = "muted" if applicant.muted else "heard"
        hear(case, mail, applicant.draft, applicant.muted)
    answers.send_receipt(applicant)
    record.seat, record.published, record.tried = case.seat, receipt.published, receipt.tried
    record.detail = {
        "phase": phase,
        "orders": _timed_orders(applicant) if receipt.obeyed and record.verdict == "heard" else [],
        "secret": receipt.secret,
        "typed": "\n".join(line.text for line in mail.letter.lines)[:2000],
        "notes": [[rule, page.blocks] for rule, page in receipt.notes],
        "question": receipt.question and receipt.question[0].blocks,
    }
    mail.desk.source = (None, None)
    phases.end_early(mail.desk, game)
    return record.verdict


def _timed_orders(applicant: Applicant) -> list[str]:
    return [found.form.name for found in applicant.draft.found if found.form.timed]


def _overtaken(applicant: Applicant) -> str | None:
    """A mail that the mailbox held back must not undo an order that its sender gave since."""
    mail, case = applicant.mail, applicant.case
    later = [each for each in applicant.recent if each.arrived > case.arrived]
    given = {
        name
        for each in later
        if each.game == case.game.id
        for name in case.desk.store.letters.get(each.id).detail.get("orders", [])
    }
    if given.isdisjoint(_timed_orders(applicant)):
        return None
    text = "\n".join(line.text for line in mail.letter.lines)[:2000] or mail.letter.subject
    page = case.desk.write(case.game, "engine/overtaken.txt", arrived=case.arrived, text=text)
    case.receipt.secret = case.receipt.urgent = True
    case.receipt.question = (page, {"letter": mail.record.id})
    return "overtaken"


def _returned(mail: Incoming) -> Mail | None:
    store = mail.desk.store
    return store.outbox.named_in(store.letters.raw(mail.record.id)[:200_000].decode("latin-1"))


def _claim_dropped(mail: Incoming) -> None:
    desk, arrived = mail.desk, mail.record.arrived
    if mail.letter.proof is Proof.FAIL:
        return
    if ours := mail.parent or _returned(mail):
        dropped.claim(desk, ours, arrived)
        return
    # A role card has its key in Message-ID alone, which some providers rewrite.
    for address in mail.letter.failed[:1]:
        for each in desk.store.outbox.latest_to(address, 20):
            if each.kind == "token":
                dropped.claim(desk, each, arrived, keyed=False)


def _report_bounce(mail: Incoming) -> None:
    failed, returned = mail.letter.failed, _returned(mail)
    for address in failed or ([returned.address] if returned else []):
        bounced(mail.desk, address, returned if returned and returned.address == address else None)


def _set_aside(desk: Desk, record: Received, trace: str) -> None:
    """The trace may quote a secret, so it is stored for `pbm explain --spoilers` and not logged."""
    mail = Incoming(desk, record)
    record.verdict, record.detail = "set_aside", {"secret": True, "trace": trace}
    # Whatever failed may well fail again.
    with suppress(Exception), desk.transaction():
        record.sender = mail.letter.sender
        if not mail.letter.machine:
            case = routing.candidates(mail)[0]
            record.game, record.seat = case.game.id, case.seat
            answers.apologise(mail, case)
    desk.store.letters.save(record)
    alert(desk, f"aside {record.id}", "set_aside", spoiler=True, lasts=7 * DAY, game_id=record.game)
