"""The one private answer that a mail gets, and how many one address may have."""

from pbm.engine import budget
from pbm.engine.calendar import DAY, HOUR
from pbm.engine.case import Case
from pbm.engine.intake.admission import Applicant
from pbm.engine.intake.incoming import Incoming
from pbm.engine.outbox import Recipient, queue
from pbm.mail.reading import Proof
from pbm.render import Page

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
        running=game.running and not (wait and wait.over and not game.paused),
    )


def send_receipt(applicant: Applicant) -> None:
    case, record, receipt = applicant.case, applicant.mail.record, applicant.case.receipt
    if not (receipt.notes or receipt.question or receipt.enclosures) or _had_enough(applicant):
        return
    desk, record.answered = case.desk, True
    queue(
        *(desk, case.game, receipt.kind, receipt_page(case), [Recipient(case.address, case.seat)]),
        reply_to=applicant.mail.letter.message_id or None,
        meaning=receipt.question and {"question": receipt.question[1]},
        charge=budget.charge(desk, case.payer or budget.STRANGERS, 1, receipt.urgent),
    )


def _had_enough(applicant: Applicant) -> bool:
    case, receipt = applicant.case, applicant.case.receipt
    if case.payer is None and (receipt.refused or not receipt.obeyed):
        joinable = case.game.stage == "signup" and case.game.terms.registration == "open"
        answers = sum(each.answered and not each.seat for each in applicant.recent)
        vouched = applicant.mail.letter.proof is Proof.PASS or receipt.obeyed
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
        _answer(mail, letter.sender, desk.write(None, "engine/stranger.txt", games=games[:10]))


def ask_which_game(mail: Incoming, cases: list[Case]) -> None:
    desk, first = mail.desk, cases[0]
    known = first.payer or mail.letter.proof is Proof.PASS
    if known and _has_answers_left(mail):
        page = desk.write(None, "engine/which_game.txt", games=[case.game.id for case in cases])
        _answer(mail, first.address, page, first.payer)


def apologise(mail: Incoming, case: Case) -> None:
    page = mail.desk.write(None, "engine/set_aside.txt")
    if case.payer and _has_answers_left(mail):
        _answer(mail, case.address, page, case.payer)


def _has_answers_left(mail: Incoming) -> bool:
    recent = mail.desk.store.letters.recent(mail.letter.sender, mail.record.arrived - HOUR)
    return sum(each.answered for each in recent) < ORDERLESS_AN_HOUR


def _answer(mail: Incoming, address: str, page: Page, payer: str | None = None) -> None:
    mail.record.answered = True
    queue(
        *(mail.desk, None, "receipt", page, [Recipient(address)]),
        reply_to=mail.letter.message_id or None,
        charge=budget.charge(mail.desk, payer or budget.STRANGERS, 1, urgent=payer is not None),
    )
