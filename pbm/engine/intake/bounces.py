"""Mail that no person wrote: bounces, our provider's notices, automatic replies, and our own."""

from pbm.engine.context import Context
from pbm.engine.intake.incoming import Incoming
from pbm.engine.outgoing import dropped
from pbm.engine.outgoing.alerts import bounced
from pbm.mail.reading import Proof
from pbm.store import Mail, MailKind, MailVerdict


def take_if_not_a_persons(context: Context, mail: Incoming) -> MailVerdict | None:
    """Such mail is never obeyed and never answered."""
    parsed = mail.parsed
    if parsed.not_sent:
        if parsed.proof is not Proof.FAIL:
            _claim_dropped(context, mail)
        return MailVerdict.NOT_SENT
    if parsed.machine == "bounce":
        ours = _returned(context, mail)
        for address in parsed.failed or ([ours.address] if ours else []):
            bounced(context, address, ours if ours and ours.address == address else None)
    if parsed.sender in (context.config.address, context.config.sender):
        context.store.received.drop_raw(mail.id)  # Gmail shows us all that we send
        return MailVerdict.OWN
    if parsed.machine and not _may_be_a_players(context, mail):
        return MailVerdict.MACHINE
    return None if parsed.sender else MailVerdict.NO_SENDER


def _may_be_a_players(context: Context, mail: Incoming) -> bool:
    """If so it is read, and counts as a person's if it holds an order."""
    parsed = mail.parsed
    vouched = parsed.machine == "suspected" and parsed.proof is Proof.PASS
    return vouched and bool(context.store.people.seats_of(parsed.sender))


def _returned(context: Context, mail: Incoming) -> Mail | None:
    """The mail of ours that it encloses."""
    start = context.store.received.raw(mail.id)[:200_000]
    return context.store.outbox.named_in(start.decode("latin-1"))


def _claim_dropped(context: Context, mail: Incoming) -> None:
    if ours := mail.parent or _returned(context, mail):
        dropped.claim(context, ours, mail.arrived)
        return
    # A role card has its key in Message-ID alone, which some providers rewrite.
    for address in mail.parsed.failed[:1]:
        for each in context.store.outbox.latest_to(address, 20):
            if each.kind is MailKind.TOKEN:
                dropped.claim(context, each, mail.arrived, keyed=False)
