"""The checks that a mail must pass, in order. Each gives a verdict or none, and changes nothing."""

from collections.abc import Callable
from dataclasses import dataclass

from pbm.engine.commands.request import Request
from pbm.engine.intake.incoming import Incoming
from pbm.engine.intake.parse import Content
from pbm.mail.reading import Proof, reads_as_away
from pbm.store import MailVerdict, Received

MOST_MAILS_AN_HOUR = 300
_REPEATS = 3  # how often an automatic reply is read before it is known for one


@dataclass(frozen=True)
class Candidate:
    """A mail, a game that it may be for, and what it says if it is."""

    mail: Incoming
    request: Request
    content: Content

    @property
    def listed(self) -> bool:
        """Whether it came from an address that is the seat's, or a host's."""
        request, game = self.request, self.request.game.id
        seats = request.context.store.people.seats_of(self.mail.parsed.sender, game)
        return request.host or seats.get(game) == request.seat

    @property
    def timed_orders(self) -> list[str]:
        return [found.form.name for found in self.content.found if found.form.timed]


def past_the_deadline(candidate: Candidate) -> MailVerdict | None:
    return MailVerdict.WAIT if candidate.request.game.closed_at(candidate.mail.arrived) else None


def marked_as_automatic(candidate: Candidate) -> MailVerdict | None:
    """An explicit order outweighs one weak sign of a machine."""
    mail, rules = candidate.mail, candidate.request.game.rules
    if not mail.parsed.machine:
        return None
    # A vacation reply may well end in "STOP" or "HELP", but hardly in a move of this game.
    away = reads_as_away(mail.text)
    explicit = (
        found.doubt in (None, "name", "several") and (found.form in rules.forms or not away)
        for found in candidate.content.found
    )
    return None if any(explicit) else MailVerdict.MACHINE


def lost_in_a_restore(candidate: Candidate) -> MailVerdict | None:
    """It may answer a phase that the backup knows nothing of."""
    gap = candidate.request.game.restore_gap
    return MailVerdict.RESTORED if gap and gap[0] <= candidate.mail.arrived <= gap[1] else None


def unreadable(candidate: Candidate) -> MailVerdict | None:
    match candidate.mail.parsed.fault:
        case "too_large" | "too_much_text" | "too_many_parts":
            return MailVerdict.TOO_LARGE
        case "too_deep":
            return MailVerdict.TOO_DEEP
        case "encrypted" | "unreadable":
            return MailVerdict.UNREADABLE
    return None


def repeats(mail: Incoming) -> list[Received]:
    """The sender's recent mails that say the same as this one."""
    words, shape = mail.digests
    long = len(" ".join(mail.text.split())) > 20
    same = [each for each in mail.recent if long and each.words == words]
    return same + [each for each in mail.last_hour if each.shape == shape]


def automatic_reply(candidate: Candidate) -> MailVerdict | None:
    """One with no header to mark it shows itself by saying the same to one mail after another."""
    mail = candidate.mail
    answered = {each.answers or -each.id for each in repeats(mail)}
    answered.discard(mail.parent.id if mail.parent else 0)
    has_order = any(not found.doubt for found in candidate.content.found)
    return MailVerdict.RESPONDER if len(answered) >= _REPEATS and not has_order else None


def unproven(candidate: Candidate) -> MailVerdict | None:
    """The server must vouch for the sender, or the mail must carry a fresh key of theirs."""
    mail, request, game = candidate.mail, candidate.request, candidate.request.game
    if not candidate.listed or mail.parsed.proof is Proof.FAIL:
        return MailVerdict.UNPROVEN
    if mail.parsed.proof is Proof.PASS:
        return None
    addresses = request.context.store.people.addresses(game.id, request.seat or "")
    keyed = any(
        key.address in (request.address, mail.parsed.sender, *addresses)
        and key.turn is not None
        and key.turn >= game.turn - 1
        for key in mail.named
        if key.game == game.id or (key.game == game.parent and game.turn <= 1)
    )
    orders = [found.form for found in candidate.content.found if not found.doubt]
    as_host = request.host and any(form.by == "host" for form in orders)
    return None if keyed and not as_host else MailVerdict.UNPROVEN


def overtaken(candidate: Candidate) -> MailVerdict | None:
    """A mail that the mailbox held back must not undo an order that its sender gave since."""
    mail, request = candidate.mail, candidate.request
    given = {
        name
        for each in mail.recent
        if each.arrived > mail.arrived and each.game == request.game.id
        for name in request.context.store.received.get(each.id).detail.orders
    }
    return None if given.isdisjoint(candidate.timed_orders) else MailVerdict.OVERTAKEN


def too_fast(candidate: Candidate) -> MailVerdict | None:
    read = (MailVerdict.READ, MailVerdict.MUTED)
    count = sum(each.verdict in read for each in candidate.mail.last_hour)
    return MailVerdict.MUTED if count >= MOST_MAILS_AN_HOUR else None


CHECKS: tuple[Callable[[Candidate], MailVerdict | None], ...] = (
    past_the_deadline,
    marked_as_automatic,
    lost_in_a_restore,
    unreadable,
    automatic_reply,
    unproven,
    overtaken,
    too_fast,
)


def verdict_on(candidate: Candidate) -> MailVerdict:
    return next(filter(None, (check(candidate) for check in CHECKS)), MailVerdict.READ)
