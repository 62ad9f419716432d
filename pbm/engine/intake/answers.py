"""The one private answer that a mail gets, and how many one address may have."""

from pbm.engine.calendar import DAY, HOUR
from pbm.engine.case import Case
from pbm.engine.intake.admission import Applicant
from pbm.engine.intake.incoming import Incoming
from pbm.engine.outbox import Recipient, queue
from pbm.engine.outgoing import charging
from pbm.mail.reading import Proof
from pbm.render import Page
from pbm.store import Priority

ORDERLESS_AN_HOUR = 10
FAILED_AN_HOUR = 60
JOIN_TRIES_A_DAY = 5


def receipt_page(case: Case) -> Page:
    receipt, game = case.receipt, case.game
    wait = game.rules.wait(game.play.state) if game.play and game.wait else None
    return case.desk.write(
        game,
        "engine/receipt.txt",
        phase=game.phase,
        notes=[page for _, page in receipt.notes],
        question=receipt.question and receipt.question[0],
        enclosures=receipt.enclosures,
        sparing=receipt.bare and case.desk.config.daily_limit is not None,
        running=game.running and not (wait and wait.over and not game.paused),
    )


def send_receipt(applicant: Applicant) -> None:
    case, record, receipt = applicant.case, applicant.mail.record, applicant.case.receipt
    if not (receipt.notes or receipt.question or receipt.enclosures) or _had_enough(applicant):
        return
    desk, payer = case.desk, case.payer or case.address
    topic = None if receipt.question else f"{payer} {receipt.kind} {receipt.urgent}"
    if receipt.bare and not (topic := charging.bare_receipt_topic(desk, payer)):
        return
    record.answered = True
    queue(
        desk,
        case.game,
        receipt.kind,
        receipt_page(case),
        [Recipient(case.address, case.seat)],
        reply_to=applicant.mail.letter.message_id or None,
        meaning=receipt.question and {"question": receipt.question[1]},
        charge=charging.charge(desk, payer, 1, _priority(case), topic),
    )


def _priority(case: Case) -> Priority:
    if case.payer is None and not (case.receipt.obeyed and not case.receipt.refused):
        return Priority.APPLICANT
    if case.game.stage != "play" and not case.host:
        return Priority.SIGNUP
    return Priority.ORDER if case.receipt.urgent else Priority.TALK


def _had_enough(applicant: Applicant) -> bool:
    case, receipt = applicant.case, applicant.case.receipt
    if case.payer is None and (receipt.refused or not receipt.obeyed):
        joinable = case.game.stage == "signup" and case.game.terms.registration == "open"
        answers = sum(each.answered and not each.seat for each in applicant.recent)
        proof = applicant.mail.letter.proof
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
    desk, letter, record = mail.desk, mail.letter, mail.record
    recent = desk.store.letters.recent(letter.sender, record.arrived - DAY)
    if letter.proof is Proof.PASS and not any(each.answered and not each.seat for each in recent):
        signups = map(desk.game, desk.store.games.ids("signup"))
        games = [game.id for game in signups if game.terms.registration == "open"]
        page = desk.write(None, "engine/stranger.txt", games=games[:10])
        _answer(mail, letter.sender, page, Priority.STRANGER)


def ask_which_game(mail: Incoming, cases: list[Case]) -> None:
    desk, first = mail.desk, cases[0]
    known = first.payer or mail.letter.proof is Proof.PASS
    if known and _has_answers_left(mail):
        page = desk.write(None, "engine/which_game.txt", games=[case.game.id for case in cases])
        priority = Priority.ORDER if first.payer else Priority.APPLICANT
        _answer(mail, first.address, page, priority, first.payer)


def apologise(mail: Incoming, case: Case) -> None:
    page = mail.desk.write(None, "engine/set_aside.txt")
    if case.payer and _has_answers_left(mail):
        _answer(mail, case.address, page, Priority.ORDER, case.payer)


def _has_answers_left(mail: Incoming) -> bool:
    recent = mail.desk.store.letters.recent(mail.letter.sender, mail.record.arrived - HOUR)
    return sum(each.answered for each in recent) < ORDERLESS_AN_HOUR


def _answer(
    mail: Incoming, address: str, page: Page, priority: Priority, payer: str | None = None
) -> None:
    mail.record.answered = True
    charge = charging.charge(mail.desk, payer or address, 1, priority)
    reply_to = mail.letter.message_id or None
    queue(mail.desk, None, "receipt", page, [Recipient(address)], reply_to=reply_to, charge=charge)
