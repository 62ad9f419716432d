"""From the bytes of a mail to a letter: who sent it, and what they typed."""

from pbm.mail.reading.echo import without_echo
from pbm.mail.reading.letter import Letter, identity, read_letter
from pbm.mail.reading.machines import reads_as_away
from pbm.mail.reading.mime import MAX_BYTES
from pbm.mail.reading.proof import Proof
from pbm.mail.reading.text import Line

__all__ = [
    "MAX_BYTES",
    "Letter",
    "Line",
    "Proof",
    "identity",
    "read_letter",
    "reads_as_away",
    "without_echo",
]
