"""The one private answer that a mail gets, and how many one address may have."""

from pbm.engine.commands.request import Request
from pbm.engine.game.calendar import DAY, HOUR
from pbm.engine.intake.checks import Applicant
from pbm.engine.intake.incoming import Incoming
from pbm.engine.outgoing import charging
from pbm.engine.outgoing.queueing import Recipient, queue
from pbm.mail.reading import Proof
from pbm.render import Page
from pbm.store import Priority

ORDERLESS_AN_HOUR = 10
FAILED_AN_HOUR = 60
JOIN_TRIES_A_DAY = 5


def receipt_page(request: Request) -> Page:
    receipt, game = request.receipt, request.game
    wait = game.rules.wait(game.play.state) if game.play and game.wait else None
    return request.context.write(
        game,
        "engine/receipt.txt",
        phase=game.phase,
        notes=[page for _, page in receipt.notes],
        question=receipt.question and receipt.question[0],
        enclosures=receipt.enclosures,
        sparing=receipt.bare and request.context.config.daily_limit is not None,
        running=game.running and not (wait and wait.over and not game.paused),
    )


def send_receipt(applicant: Applicant) -> None:
    request, record, receipt = applicant.request, applicant.mail.record, applicant.request.receipt
    if not (receipt.notes or receipt.question or receipt.enclosures) or _had_enough(applicant):
        return
    context, payer = request.context, request.payer or request.address
    topic = None if receipt.question else f"{payer} {receipt.kind} {receipt.urgent}"
    if receipt.bare and not (topic := charging.bare_receipt_topic(context, payer)):
        return
    record.answered = True
    queue(
        context,
        request.game,
        receipt.kind,
        receipt_page(request),
        [Recipient(request.address, request.seat)],
        reply_to=applicant.mail.parsed.message_id or None,
        meaning=receipt.question and {"question": receipt.question[1]},
        charge=charging.charge(context, payer, 1, _priority(request), topic),
    )


def _priority(request: Request) -> Priority:
    if request.payer is None and not (request.receipt.obeyed and not request.receipt.refused):
        return Priority.APPLICANT
    if request.game.stage != "play" and not request.host:
        return Priority.SIGNUP
    return Priority.ORDER if request.receipt.urgent else Priority.TALK


def _had_enough(applicant: Applicant) -> bool:
    request, receipt = applicant.request, applicant.request.receipt
    if request.payer is None and (receipt.refused or not receipt.obeyed):
        joinable = request.game.stage == "signup" and request.game.options.registration == "open"
        answers = sum(each.answered and not each.seat for each in applicant.recent)
        proof = applicant.mail.parsed.proof
        if proof is Proof.FAIL:  # the address is somebody else's, who never wrote
            return True
        vouched = proof is Proof.PASS or receipt.obeyed
        return not (joinable or vouched) or answers >= (JOIN_TRIES_A_DAY if joinable else 1)
    if receipt.obeyed:
        return False
    # Mail in a player's name that anybody could have sent must not use up their own answers.
    proven = applicant.mail.record.verdict != "unproven"
    answers = sum(
        each.answered
        and (each.verdict != "unproven") == proven
        and (receipt.tried or not each.tried)
        for each in applicant.last_hour
    )
    return answers >= (FAILED_AN_HOUR if receipt.tried else ORDERLESS_AN_HOUR)


def answer_stranger(mail: Incoming) -> None:
    """Once a day, and only where the server vouches that the address really wrote."""
    context, parsed, record = mail.context, mail.parsed, mail.record
    recent = context.store.received.recent(parsed.sender, record.arrived - DAY)
    if parsed.proof is Proof.PASS and not any(each.answered and not each.seat for each in recent):
        signups = map(context.game, context.store.games.ids("signup"))
        games = [game.id for game in signups if game.options.registration == "open"]
        page = context.write(None, "engine/stranger.txt", games=games[:10])
        _answer(mail, parsed.sender, page, Priority.STRANGER)


def ask_which_game(mail: Incoming, requests: list[Request]) -> None:
    context, first = mail.context, requests[0]
    known = first.payer or mail.parsed.proof is Proof.PASS
    if known and _has_answers_left(mail):
        page = context.write(
            None, "engine/which_game.txt", games=[request.game.id for request in requests]
        )
        priority = Priority.ORDER if first.payer else Priority.APPLICANT
        _answer(mail, first.address, page, priority, first.payer)


def apologise(mail: Incoming, request: Request) -> None:
    page = mail.context.write(None, "engine/set_aside.txt")
    if request.payer and _has_answers_left(mail):
        _answer(mail, request.address, page, Priority.ORDER, request.payer)


def _has_answers_left(mail: Incoming) -> bool:
    recent = mail.context.store.received.recent(mail.parsed.sender, mail.record.arrived - HOUR)
    return sum(each.answered for each in recent) < ORDERLESS_AN_HOUR


def _answer(
    mail: Incoming, address: str, page: Page, priority: Priority, payer: str | None = None
) -> None:
    mail.record.answered = True
    charge = charging.charge(mail.context, payer or address, 1, priority)
    reply_to = mail.parsed.message_id or None
    queue(
        mail.context, None, "receipt", page, [Recipient(address)], reply_to=reply_to, charge=charge
    )
