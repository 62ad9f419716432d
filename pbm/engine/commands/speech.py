"""Players' words, on their way to other players."""

from pbm.api import Seat, news
from pbm.engine import phases
from pbm.engine.case import Case
from pbm.engine.commands.table import command
from pbm.engine.outbox import Recipient, queue, seated
from pbm.engine.outgoing import charging
from pbm.render import plain_text
from pbm.store import Priority

LONGEST_TEXT = 20_000  # characters


def fits(case: Case, text: str) -> bool:
    if len(text) > LONGEST_TEXT:
        case.refuse("too_long", most=LONGEST_TEXT)
    return len(text) <= LONGEST_TEXT


def may_speak(case: Case, text: str, public: bool) -> bool:
    game = case.game
    if case.seat and game.removed(case.seat):
        case.refuse("out_of_game")
        return False
    if case.seat and game.stage == "play":
        view = game.view(case.seat)
        if refusal := game.rules.check_talk(view, case.seat, public):
            case.ruling(refusal, view)
            return False
    return fits(case, text)


def publish(case: Case, text: str, type: str = "posted") -> bool:
    if not may_speak(case, text, public=True):
        return False
    name, character = case.game.cast[case.actor]
    case.desk.record(case.game, news(type, author=name, character=character, text=text))
    if case.game.stage == "play":
        phases.advance(case.desk, case.game, {"kind": "posted", "seat": case.seat})
    case.receipt.published = True
    return True


def bill(case: Case, copies: int, topic: str | None = None) -> int | None:
    """Charge the sender for the mail that they cause, and say so if it must wait."""
    desk, payer = case.desk, case.payer or case.address
    if copies and charging.starts_to_wait(desk, payer, copies):
        case.receipt.urgent = True
        case.tell("must_wait")
    priority = Priority.TALK if case.game.stage == "play" else Priority.SIGNUP
    return charging.charge(desk, payer, copies, priority, topic and f"{case.game.id} {topic}")


def pass_on(case: Case, text: str, readers: list[Recipient], shown: bool = False) -> None:
    """An answer to it comes back as a whisper."""
    desk, game = case.desk, case.game
    meaning = {"thread": {"form": "pbm_whisper", "args": {"to": case.seat}}} if case.seat else None
    page = desk.write(
        game,
        "engine/whisper.txt",
        author=case.seat,
        text=text,
        shown=shown,
        to_host=not any(reader.seat for reader in readers),
    )
    charge = bill(case, len(readers), f"{case.actor} to {readers[0].seat if readers else ''}")
    queue(desk, game, "whisper", page, readers, meaning=meaning, charge=charge)


def _send_whisper(case: Case, to: Seat, text: str, shown: bool = False) -> bool:
    if to not in case.game.holders or case.game.removed(to):
        case.refuse("reader_gone")
    elif may_speak(case, text, public=False):
        pass_on(case, text, seated(case.desk, case.game, to), shown)
        return True
    return False


@command("SAY {text:text}", everyday=True, public=True)
def say(case: Case, text: str) -> None:
    if publish(case, text):
        case.tell("said")


@command("WHISPER {to:seat}: {text:text}", everyday=True, talk=True, seated=False)
def whisper(case: Case, to: Seat, text: str) -> None:
    if _send_whisper(case, to, text):
        case.tell("whispered", to=to)


@command("SHOW [{to:seat}]", everyday=True)
def show(case: Case, to: Seat | None = None) -> None:
    desk, game, shown = case.desk, case.game, case.parent
    if shown is None or shown.kind != "token":
        return case.refuse("nothing_to_show")
    wrapped = plain_text(desk.stored_page(shown.page), game.terms.timezone)
    text = "\n\n".join(" ".join(paragraph.split()) for paragraph in wrapped.split("\n\n"))
    if _send_whisper(case, to, text, shown=True) if to else publish(case, text, "shown"):
        case.tell("shown", to=to)
    return None
