"""How much of a mail is kept once it has a verdict, and for how long."""

from pbm.engine.context import Context
from pbm.engine.game.calendar import DAY
from pbm.mail.reading import parse_mail, without_files
from pbm.store import MailVerdict

_HELD = (MailVerdict.UNPROVEN, MailVerdict.OVERTAKEN)  # read again if their sender says YES
_MOST_BYTES = 64 * 1024
_STRANGERS_KEPT = 7 * DAY


def trim(context: Context, id: int, verdict: MailVerdict | None) -> None:
    received, trusted = context.store.received, context.config.trusted_authserv_id
    raw = received.raw(id)
    kept = without_files(raw)
    if verdict not in _HELD:
        kept = kept[:_MOST_BYTES]
    elif kept != raw and parse_mail(kept, trusted) != parse_mail(raw, trusted):
        return  # its words are in a file, as in a signed mail or a text message
    if kept != raw:
        received.replace_raw(id, kept)


def tidy(context: Context) -> None:
    """Let strangers' mail lapse, once a day, and give the disk back what is no longer used."""
    store, now = context.store, context.clock()
    if store.get("tidied") != (today := now.date().isoformat()):
        with context.transaction():
            store.received.lapse(now - _STRANGERS_KEPT, _HELD)
            store.put("tidied", today)
    store.shrink()
