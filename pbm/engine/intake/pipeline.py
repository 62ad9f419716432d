"""Taking stored mail in the order of its arrival. A verdict commits with all that it causes."""

import sqlite3
import traceback
from contextlib import suppress
from dataclasses import replace

from pbm.engine.context import Context
from pbm.engine.flow import phases
from pbm.engine.game.calendar import DAY
from pbm.engine.intake import answers, routing
from pbm.engine.intake.act import hear
from pbm.engine.intake.checks import WAIT, Applicant, objection
from pbm.engine.intake.incoming import Incoming
from pbm.engine.outgoing import dropped
from pbm.engine.outgoing.alerts import alert, bounced
from pbm.mail.reading import Proof
from pbm.store import Mail, Received

_TO_A_COMMIT = 50


def take_waiting(context: Context) -> None:
    waiting = context.store.received.waiting()
    for first in range(0, len(waiting), _TO_A_COMMIT):
        with context.transaction():
            for record in waiting[first : first + _TO_A_COMMIT]:
                try:
                    with context.transaction():
                        _take(Incoming(context, replace(record)))
                except sqlite3.Error:
                    raise  # the store's fault, not the mail's
                except Exception:
                    _set_aside(context, record, traceback.format_exc())
                finally:
                    context.source = (None, None)


def _take(mail: Incoming) -> None:
    record, parsed = mail.record, mail.parsed
    record.sender, record.message_id = parsed.sender, parsed.message_id or None
    record.verdict = _verdict(mail)
    if record.verdict != WAIT:
        mail.context.store.received.save(record)


def _verdict(mail: Incoming) -> str:
    context, parsed = mail.context, mail.parsed
    if parsed.not_sent:
        _claim_dropped(mail)
        return "not_sent"
    if parsed.machine == "bounce":
        _report_bounce(mail)
    if parsed.sender in (context.config.address, context.config.sender):
        context.store.received.drop_raw(mail.record.id)  # Gmail shows us all that we send
        return "own"
    if parsed.machine:
        return "machine"
    if not parsed.sender:
        return "no_sender"
    match routing.candidates(mail):
        case []:
            answers.answer_stranger(mail)
            return "stranger"
        case [request]:
            return _admit(Applicant(mail, request))
        case requests:
            answers.ask_which_game(mail, requests)
            return "which_game"


def _admit(applicant: Applicant) -> str:
    mail, request, game = applicant.mail, applicant.request, applicant.request.game
    record, receipt = mail.record, request.receipt
    mail.context.source = (record.id, request.seat)
    record.game, record.answers = game.id, mail.parent.id if mail.parent else None
    # An answer to an open phase's mail gives nothing away, even if it came too late.
    meant_for = game.turn if request.turn is None or not request.late else request.turn
    # One that answers no phase's mail may still be meant for the wait that has just ended.
    perhaps_for = game.turn - 1 if request.turn is None and not request.anchored else request.turn
    receipt.secret = bool({meant_for, perhaps_for} & game.secret_turns)
    phase, record.verdict = game.phase, objection(applicant) or _overtaken(applicant)
    if record.verdict == WAIT:
        return WAIT
    if record.verdict is None:
        record.verdict = "muted" if applicant.muted else "heard"
        hear(request, mail, applicant.draft, applicant.muted)
    answers.send_receipt(applicant)
    record.seat, record.published, record.tried = request.seat, receipt.published, receipt.tried
    record.detail = {
        "phase": phase,
        "orders": _timed_orders(applicant) if receipt.obeyed and record.verdict == "heard" else [],
        "secret": receipt.secret,
        "typed": "\n".join(line.text for line in mail.parsed.lines)[:2000],
        "notes": [[rule, page.blocks] for rule, page in receipt.notes],
        "question": receipt.question and receipt.question[0].blocks,
    }
    mail.context.source = (None, None)
    phases.end_early(mail.context, game)
    return record.verdict


def _timed_orders(applicant: Applicant) -> list[str]:
    return [found.form.name for found in applicant.draft.found if found.form.timed]


def _overtaken(applicant: Applicant) -> str | None:
    """A mail that the mailbox held back must not undo an order that its sender gave since."""
    mail, request = applicant.mail, applicant.request
    later = [each for each in applicant.recent if each.arrived > request.arrived]
    given = {
        name
        for each in later
        if each.game == request.game.id
        for name in request.context.store.received.get(each.id).detail.get("orders", [])
    }
    if given.isdisjoint(_timed_orders(applicant)):
        return None
    text = "\n".join(line.text for line in mail.parsed.lines)[:2000] or mail.parsed.subject
    page = request.context.write(
        request.game, "engine/overtaken.txt", arrived=request.arrived, text=text
    )
    request.receipt.secret = request.receipt.urgent = True
    request.receipt.question = (page, {"letter": mail.record.id})
    return "overtaken"


def _returned(mail: Incoming) -> Mail | None:
    store = mail.context.store
    return store.outbox.named_in(store.received.raw(mail.record.id)[:200_000].decode("latin-1"))


def _claim_dropped(mail: Incoming) -> None:
    context, arrived = mail.context, mail.record.arrived
    if mail.parsed.proof is Proof.FAIL:
        return
    if ours := mail.parent or _returned(mail):
        dropped.claim(context, ours, arrived)
        return
    # A role card has its key in Message-ID alone, which some providers rewrite.
    for address in mail.parsed.failed[:1]:
        for each in context.store.outbox.latest_to(address, 20):
            if each.kind == "token":
                dropped.claim(context, each, arrived, keyed=False)


def _report_bounce(mail: Incoming) -> None:
    failed, returned = mail.parsed.failed, _returned(mail)
    for address in failed or ([returned.address] if returned else []):
        bounced(
            mail.context, address, returned if returned and returned.address == address else None
        )


def _set_aside(context: Context, record: Received, trace: str) -> None:
    """The trace may quote a secret, so it is stored for `pbm explain --spoilers` and not logged."""
    mail = Incoming(context, record)
    record.verdict, record.detail = "set_aside", {"secret": True, "trace": trace}
    # Whatever failed may well fail again.
    with suppress(Exception), context.transaction():
        record.sender = mail.parsed.sender
        if not mail.parsed.machine:
            request = routing.candidates(mail)[0]
            record.game, record.seat = request.game.id, request.seat
            answers.apologise(mail, request)
    context.store.received.save(record)
    alert(
        context, f"aside {record.id}", "set_aside", spoiler=True, lasts=7 * DAY, game_id=record.game
    )
