"""The one private answer that a mail gets, and how many one address may have.

A function that may send one returns whether it did.
"""

from pbm.engine.commands import execute, signup
from pbm.engine.commands.request import Request
from pbm.engine.commands.table import has_a_way_in
from pbm.engine.context import Context
from pbm.engine.game.state import Game
from pbm.engine.intake import joining
from pbm.engine.intake.checks import MOST_MAILS_AN_HOUR, Candidate, repeats
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.subjects import named_orders
from pbm.engine.outgoing import charging
from pbm.engine.outgoing.queueing import Recipient, queue
from pbm.mail.reading import MAX_BYTES, Proof
from pbm.render import Page
from pbm.store import MailKind, MailVerdict, Priority
from pbm.store.kinds import MailQuestion, PostQuestion

ORDERLESS_AN_HOUR = 10
FAILED_AN_HOUR = 60
JOIN_TRIES_A_DAY = 5


def explain_verdict(candidate: Candidate, verdict: MailVerdict) -> None:
    """Put in the receipt what a check has objected to."""
    mail, request, receipt = candidate.mail, candidate.request, candidate.request.receipt
    match verdict:
        case MailVerdict.RESTORED:
            request.refuse("restored")
        case MailVerdict.TOO_LARGE | MailVerdict.TOO_DEEP | MailVerdict.UNREADABLE:
            request.refuse(mail.parsed.fault or verdict.value, megabytes=MAX_BYTES >> 20)
        case MailVerdict.RESPONDER if all(each.verdict is not verdict for each in repeats(mail)):
            request.tell("responder")
        case MailVerdict.UNPROVEN:
            _ask_to_confirm(candidate)
        case MailVerdict.OVERTAKEN:
            receipt.urgent = True
            text = mail.text[:2000] or mail.parsed.subject
            request.ask("overtaken", MailQuestion(mail.id), text=text)
        case MailVerdict.MUTED:
            request.refuse("too_fast", most=MOST_MAILS_AN_HOUR)
            # The first such receipt goes, however many answers the sender has had.
            receipt.obeyed = all(each.verdict is not verdict for each in mail.last_hour)


def _ask_to_confirm(candidate: Candidate) -> None:
    request, found, text = candidate.request, candidate.content.found, candidate.content.talk([])
    if found or text or candidate.content.cut:
        request.receipt.urgent = any(each.form.timed or each.form is execute.YES for each in found)
        subject = [each.typed for each in found if not each.lines and not each.doubt]
        request.ask(
            "ask_sender",
            MailQuestion(candidate.mail.id),
            # Anybody can put a stranger's address on a mail, so a stranger is shown none of it.
            text="\n".join([*subject, text[:2000]]) if request.seat or request.host else None,
            listed=candidate.listed,
        )


def receipt_page(request: Request) -> Page:
    receipt, game = request.receipt, request.game
    wait = game.rules.wait(game.play.state) if game.play and game.wait else None
    orders, outcome = named_orders(request)
    return request.context.write(
        game,
        "engine/receipt.txt",
        orders=orders,
        outcome=outcome,
        unproven=bool(receipt.question and isinstance(receipt.question[1], MailQuestion)),
        unposted=bool(receipt.question and isinstance(receipt.question[1], PostQuestion)),
        phase=game.phase,
        notes=[page for _, page in receipt.notes],
        question=receipt.question and receipt.question[0],
        enclosures=receipt.enclosures,
        sparing=receipt.bare and request.context.config.daily_limit is not None,
        ended=bool(wait and wait.over and game.opened and not game.paused and request.seat),
        running=game.running and not (wait and (wait.over or wait.sudden) and not game.paused),
    )


def send_receipt(candidate: Candidate, verdict: MailVerdict) -> bool:
    request, receipt = candidate.request, candidate.request.receipt
    context, payer = request.context, request.payer or request.address
    if not (receipt.notes or receipt.question or receipt.enclosures):
        return False
    if _had_enough(candidate.mail, request, proven=verdict is not MailVerdict.UNPROVEN):
        return False
    topic = None if receipt.meaning else f"{payer} {receipt.kind} {receipt.urgent}"
    if receipt.bare and not (topic := charging.bare_receipt_topic(context, payer)):
        return False
    queue(
        context,
        request.game,
        receipt.kind,
        receipt_page(request),
        [Recipient(request.address, request.seat)],
        reply_to=candidate.mail.parsed.message_id or None,
        meaning=receipt.meaning,
        charge=charging.charge(context, payer, 1, _priority(request), topic),
    )
    return True


def _priority(request: Request) -> Priority:
    signing_up = request.receipt.obeyed and request.game.stage == "signup"
    if request.payer is None and (request.receipt.refused or not signing_up):
        return Priority.APPLICANT
    if request.game.stage != "play" and not request.host:
        return Priority.SIGNUP
    return Priority.ORDER if request.receipt.urgent else Priority.TALK


def _had_enough(mail: Incoming, request: Request, proven: bool) -> bool:
    receipt, proof = request.receipt, mail.parsed.proof
    if _priority(request) is Priority.APPLICANT:
        joinable = has_a_way_in(request)
        answers = sum(each.answered and not each.seat for each in mail.recent)
        # Where DMARC fails, the address is that of somebody who never wrote.
        welcome = proof is Proof.PASS or (proof is not Proof.FAIL and (joinable or receipt.obeyed))
        return not welcome or answers >= (JOIN_TRIES_A_DAY if joinable else 1)
    # Mail in a player's name that anybody could have sent must not use up their own answers.
    answers = sum(
        each.answered
        and (each.verdict is not MailVerdict.UNPROVEN) == proven
        and (receipt.tried or not each.tried)
        for each in mail.last_hour
    )
    return not receipt.obeyed and answers >= (
        FAILED_AN_HOUR if receipt.tried else ORDERLESS_AN_HOUR
    )


def answer_stranger(context: Context, mail: Incoming, left: Game | None) -> bool:
    """Only where the server vouches that the address really wrote; and once a day, but for one who
    is trying to sign up. `left` is the game that it wrote to, if it once had a seat there."""
    if mail.parsed.proof is not Proof.PASS:
        return False
    games = joining.open_games(context, mail.parsed.sender)[:10]
    applying = bool(games) and joining.is_earnest(context, mail)
    if sum(e.answered and not e.seat for e in mail.recent) >= (JOIN_TRIES_A_DAY if applying else 1):
        return False
    page = context.write(
        None,
        "engine/stranger.txt",
        games=[game.id for game in games],
        offers=[
            (game.id, game.options.title, signup.name_to_suggest(game, mail.parsed.sender_name))
            for game in games
        ],
        left=left and left.options.title,
    )
    priority = Priority.APPLICANT if applying else Priority.STRANGER
    charge = charging.charge(context, mail.parsed.sender, 1, priority)
    return _answer(context, mail, mail.parsed.sender, page, charge)


def ask_which_game(mail: Incoming, requests: list[Request]) -> bool:
    games = [request.game.id for request in requests]
    page = requests[0].context.write(None, "engine/which_game.txt", games=games)
    known = requests[0].payer or mail.parsed.proof is Proof.PASS
    return bool(known) and _answer_outside_game(mail, requests[0], page)


def apologise(mail: Incoming, request: Request) -> bool:
    page = request.context.write(None, "engine/set_aside.txt")
    return bool(request.payer) and _answer_outside_game(mail, request, page)


def _answer_outside_game(mail: Incoming, request: Request, page: Page) -> bool:
    if sum(each.answered for each in mail.last_hour) >= ORDERLESS_AN_HOUR:
        return False
    priority = Priority.ORDER if request.payer else Priority.APPLICANT
    charge = charging.charge(request.context, request.payer or request.address, 1, priority)
    return _answer(request.context, mail, request.address, page, charge)


def _answer(context: Context, mail: Incoming, to: str, page: Page, charge: int | None) -> bool:
    reply_to = mail.parsed.message_id or None
    queue(context, None, MailKind.RECEIPT, page, [Recipient(to)], reply_to=reply_to, charge=charge)
    return True
