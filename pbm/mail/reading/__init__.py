"""From the bytes of a mail to a ParsedMail: who sent it, and what they typed."""

from pbm.mail.reading.attachments import without_files
from pbm.mail.reading.echo import SentText, without_echo
from pbm.mail.reading.machines import reads_as_away
from pbm.mail.reading.mime import MAX_BYTES
from pbm.mail.reading.parsed import ParsedMail, identity, parse_mail
from pbm.mail.reading.proof import Proof
from pbm.mail.reading.text import Line

__all__ = [
    "MAX_BYTES",
    "Line",
    "ParsedMail",
    "Proof",
    "SentText",
    "identity",
    "parse_mail",
    "reads_as_away",
    "without_echo",
    "without_files",
]
