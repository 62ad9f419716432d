"""One mail, read."""

import email.utils
import hashlib
import re
from dataclasses import dataclass
from datetime import datetime

from pbm.mail.reading.body import Body, read_body
from pbm.mail.reading.charsets import decode_words
from pbm.mail.reading.machines import Machine, classify, is_reaction
from pbm.mail.reading.mime import MAX_BYTES, Fault, Part, Unreadable, read_part, split
from pbm.mail.reading.notices import from_a_mail_server, says_not_sent
from pbm.mail.reading.proof import Proof, verdict
from pbm.mail.reading.small_print import untagged
from pbm.mail.reading.text import Line, one_line

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[\w-]+(?:\.[\w-]+)*")
# Newer Pythons refuse `a@b <a@b>`, which Outlook writes, unless told to read as the older ones do.
_LENIENT = {"strict": False} if hasattr(email.utils, "supports_strict_parsing") else {}
_ID = re.compile(r"<([^<>\s]{1,998})>")
_REPLY_PREFIX = re.compile(
    r"(?i)(?:\[[^]]*\] ?|\*++\w+\*++ ?)*+"
    r"(?:(?:re|r|fwd?|aw|wg|antw|antwort|doorst|sv|vs|vb|vl|tr|réf?|rv|res|enc|rif|i|odp|pd|ynt|ilt"
    r"|[iİ]lt|vá|továbbítás|atb|bls|trs|fs|ats|απ|σχετ|πρθ|отв|ответ|пересл|відп|на|השב|תשובה|הועבר"
    r"|رد|إعادة توجيه|回复|回覆|答复|转发|轉寄|轉發|返信|転送|회신|답장|전달|ตอบ|trả lời)"
    r" ?(?:[\[(]\d+[\])])? ?[:：]"
    # In any other language: one word before "[game] ", unless it is in capitals like an order.
    r"|(?-i:(?![A-Z]{3}))\w{1,12} ?[:：] ?\[[\w-]+\] )"
)


@dataclass(frozen=True)
class ParsedMail:
    sender: str  # bare and in lower case; empty if none can be read
    sender_name: str
    subject: str
    is_reply: bool  # or a forward
    message_id: str  # ids come without their angle brackets
    in_reply_to: tuple[str, ...]
    references: tuple[str, ...]
    proof: Proof
    authserv_id: str | None  # of the topmost Authentication-Results, trusted or not
    lines: tuple[Line, ...]  # what the sender typed
    quoted: str  # all text that was left out
    attachments: bool  # some were dropped
    machine: Machine | None
    failed: tuple[str, ...]  # the addresses that a bounce names
    fault: Fault | None  # why the body was not read
    not_sent: bool = False  # it says that our own provider dropped a mail of ours


def parse_mail(raw: bytes, trusted_id: str | None) -> ParsedMail:
    """Read any bytes at all. `trusted_id` names the server whose verdict is believed."""
    mail = _open(raw)
    body, fault = Body(), None
    try:
        if len(raw) > MAX_BYTES:
            raise Unreadable("too_large")
        split(mail)
        body = read_body(mail)
    except Unreadable as refusal:
        fault = refusal.fault
    name, sender, alone = _sender(mail)
    subject = untagged(one_line(decode_words(mail.get("subject"))))
    in_reply_to, references = _ids(mail, "in-reply-to"), _ids(mail, "references")
    proof, authserv_id = verdict(mail, sender.partition("@")[2] if alone else "", trusted_id)
    machine, failed = classify(mail, sender, subject)
    if not machine and is_reaction(mail, "\n".join(x.text for x in body.lines), body.quoted):
        machine, body = "reaction", Body()
    marked = machine in ("automatic", "suspected")
    return ParsedMail(
        sender=sender,
        sender_name=one_line(decode_words(name)),
        subject=subject,
        is_reply=bool(in_reply_to or references or _REPLY_PREFIX.match(subject)),
        message_id=_message_id(mail),
        in_reply_to=in_reply_to,
        references=references,
        proof=proof,
        authserv_id=authserv_id,
        lines=body.lines,
        quoted=body.quoted,
        attachments=body.attachments,
        machine=machine,
        failed=failed,
        fault=fault,
        not_sent=from_a_mail_server(mail)
        and (machine == "bounce" or (marked and sender.startswith("postmaster@")))
        and says_not_sent(mail, failed),
    )


def identity(raw: bytes, arrived: datetime | None = None) -> str:
    """A digest that is the same for every copy of one mail, wherever it has been."""
    mail = _open(raw)
    known_by = _message_id(mail) or (mail.get("date"), mail.get("subject"), mail.get("in-reply-to"))
    digest = hashlib.sha256(ascii((_sender(mail)[1], known_by)).encode())
    if arrived and from_a_mail_server(mail) and parse_mail(raw, None).not_sent:
        digest.update(arrived.isoformat().encode())  # two drops can bring identical notices
    # An oversized mail is cut off at a place that depends on its trace headers.
    digest.update(mail.body[: MAX_BYTES // 4] if len(raw) > MAX_BYTES else mail.body.rstrip())
    return digest.hexdigest()


def _open(raw: bytes) -> Part:
    text = raw.replace(b"\r\n", b"\n")
    return read_part(text if b"\n" in text else text.replace(b"\r", b"\n"))


def _sender(mail: Part) -> tuple[str, str, bool]:
    """The first name and address in From, and whether no other address stands there."""
    value = mail.get("from")
    try:
        # `email` recurses on each comment and group, and too many would overflow the stack.
        shallow = value.count("(") + value.count(":") < 50
        pairs = email.utils.getaddresses([value], **_LENIENT) if shallow else []
    except (IndexError, ValueError):
        pairs = []
    found = [(name, address.lower()) for name, address in pairs if "@" in address]
    if not found or not _ADDRESS.fullmatch(found[0][1]):
        return "", "", False
    return *found[0], len({address for _, address in found}) == 1 and mail.all("from") == [value]


def _message_id(mail: Part) -> str:
    return next(iter(_ids(mail, "message-id")), "")


def _ids(mail: Part, header: str) -> tuple[str, ...]:
    value = " ".join(mail.all(header))
    if "=?" in value and "<" not in value:
        value = decode_words(mail.get(header))
    # Folding can put a space inside a long id, and a few clients leave the brackets off.
    ids = _ID.findall("".join(value.split())) or [w for w in value.split() if "@" in w]
    return tuple(filter(str.isprintable, ids))
