"""One mail's way: route, parse, check, act, answer. Its verdict commits with all that it causes."""

import sqlite3
import traceback
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from pbm.engine.commands import execute
from pbm.engine.context import Context
from pbm.engine.flow import deadlines, phases
from pbm.engine.game.calendar import DAY
from pbm.engine.intake import answers, bounces, keeping, routing
from pbm.engine.intake.act import act
from pbm.engine.intake.checks import Candidate, marked_as_automatic, verdict_on
from pbm.engine.intake.incoming import Incoming, read_incoming
from pbm.engine.intake.parse import parse_content
from pbm.engine.outgoing.alerts import alert
from pbm.store import Detail, MailKind, MailVerdict, Received

_TO_A_COMMIT = 50
_MOST_CANDIDATES = 20  # past this, the sender is asked rather than the mail read for each game


def take_waiting(context: Context, until: datetime | None = None) -> None:
    """Take the stored mail that has no verdict, in the order of its arrival."""
    received = context.store.received
    waiting = [each for each in received.waiting() if until is None or each.arrived <= until]
    for first in range(0, len(waiting), _TO_A_COMMIT):
        with context.transaction():
            for record in waiting[first : first + _TO_A_COMMIT]:
                if received.has_verdict(record.id):  # `pbm host` reads mail beside the daemon
                    continue
                try:
                    with context.transaction():
                        taken = _take(context, read_incoming(context, record))
                        if taken.verdict is not MailVerdict.WAIT:
                            received.save(taken)
                            keeping.trim(context, record.id, taken.verdict)
                except sqlite3.Error:
                    raise  # the store's fault, not the mail's
                except Exception:
                    _set_aside(context, record, traceback.format_exc())


def _take(context: Context, mail: Incoming) -> Received:
    parsed = mail.parsed
    record = Received(mail.id, mail.arrived, None, parsed.sender, parsed.message_id or None)
    if verdict := bounces.take_if_not_a_persons(context, mail):
        return replace(record, verdict=verdict)
    requests = routing.requests_for(context, mail)
    if parsed.machine and not requests:
        return replace(record, verdict=MailVerdict.MACHINE)
    if not requests:
        answered = answers.answer_stranger(context, mail, routing.game_left(context, mail))
        return replace(record, verdict=MailVerdict.STRANGER, answered=answered)
    if len(requests) <= _MOST_CANDIDATES:
        candidates = [Candidate(mail, each, parse_content(each, mail)) for each in requests]
        if len(candidates) > 1:
            candidates = [*filter(_gives_an_order, candidates)] or candidates
        if len(candidates) == 1:
            return _take_in_game(candidates[0], record)
        if all(map(marked_as_automatic, candidates)):
            return replace(record, verdict=MailVerdict.MACHINE)
        requests = [candidate.request for candidate in candidates]
    answered = answers.ask_which_game(mail, requests)
    return replace(record, verdict=MailVerdict.WHICH_GAME, answered=answered)


def _gives_an_order(candidate: Candidate) -> bool:
    forms = (found.form for found in candidate.content.found)
    return any(execute.barred(candidate.request, form) in (None, "past_deadline") for form in forms)


def _take_in_game(candidate: Candidate, record: Received) -> Received:
    mail, request = candidate.mail, candidate.request
    context, game, receipt = request.context, request.game, request.receipt
    phase = game.phase  # its orders may end it
    if request.parent and request.parent.kind is MailKind.OPENING and request.turn == game.turn:
        deadlines.opened(context, game, min(mail.arrived, context.now))
    verdict = verdict_on(candidate)
    if verdict is MailVerdict.WAIT:
        return replace(record, verdict=verdict)
    answers.explain_verdict(candidate, verdict)
    if verdict in (MailVerdict.READ, MailVerdict.MUTED):
        act(request, mail, candidate.content, muted=verdict is MailVerdict.MUTED)
    answered = answers.send_receipt(candidate, verdict)
    phases.end_early(context, game, mail.arrived)
    words, shape = mail.digests
    return replace(
        record,
        verdict=verdict,
        game=game.id,
        seat=request.seat,
        answers=mail.parent.id if mail.parent else None,
        words=words,
        shape=shape,
        published=receipt.published,
        answered=answered,
        tried=receipt.tried,
        detail=Detail(
            secret=receipt.secret,
            phase=phase,
            typed=mail.text[:2000],
            orders=candidate.timed_orders if receipt.obeyed and verdict is MailVerdict.READ else [],
            notes=[(rule, page.blocks) for rule, page in receipt.notes],
            talk=receipt.talk,
            question=receipt.question[0].blocks if receipt.question else None,
        ),
    )


def _set_aside(context: Context, record: Received, trace: str) -> None:
    """The trace may quote a secret, so it is stored for `pbm explain --spoilers` and not logged."""
    record = replace(record, verdict=MailVerdict.SET_ASIDE, detail=Detail(trace=trace))
    with suppress(Exception), context.transaction():  # whatever failed may well fail again
        mail = read_incoming(context, record)
        record = replace(record, sender=mail.parsed.sender)
        if not mail.parsed.machine:
            request = routing.requests_for(context, mail)[0]
            record = replace(record, game=request.game.id, seat=request.seat)
            record = replace(record, answered=answers.apologise(mail, request))
    context.store.received.save(record)
    key = f"aside {record.id}"
    alert(context, key, "set_aside", spoiler=True, lasts=7 * DAY, game_id=record.game)
