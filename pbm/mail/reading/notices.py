"""Telling "we did not send your mail", from our own provider, from a bounce by the reader's."""

import re

from pbm.mail.reading.mime import Part

NOTICE_LENGTH = 20_000
_MAIL_SERVER = re.compile(r"(?i)mail(?:er)?[-_.]?daemon|postmaster|microsoftexchange")
# What follows is the returned mail, whose words are the players' own.
_RETURNED = re.compile(
    r"(?im)^[ >]{0,8}(?:received|return-path|dkim-signature|message-id|subject):"
)
_THEIR_FAULT = re.compile(
    r"\b[45]\.(?:1\.(?:[0-36]|10)|2\.[13]|4\.[14])\b|(?:mail|in)box (?:is )?(?:full|unavailable)"
    r"|(?:no such|unknown) (?:user|recipient|address)|user unknown|over quota|out of storage"
    r"|(?:not|n't) (?:be )?(?:found|exist)|receiving (?:mail|too many)"
)
_OUR_LIMIT = re.compile(
    r"\b5\.(?:4\.5|1\.8|1\.90|7\.23[23]|7\.705)\b|submissionquota|outbound (?:spam|sender)"
    r"|\b(?:limit|quota)s? (?:for|on|of) (?:\w+ ){0,3}(?:send|outgoing|message|e?mail|recipient)"
    r"|\b(?:send|sending|sender|outgoing|outbound|daily|hourly|relay) (?:\w+ ){0,2}(?:limit|quota)"
    r"|sent too many|(?:blocked|restricted|suspended) from sending"
)
_BLOCKED = re.compile(
    r"(?:message|mail) (?:was |has been |is )?(?:rejected|blocked)|(?:not|n't) (?:be |been )?sent"
)
_REMOTE_SERVER = re.compile(r"remote[- ](?:mta|server|host)|\bsaid:|recipient's")


def from_a_mail_server(mail: Part) -> bool:
    return bool(_MAIL_SERVER.search(mail.get("from"))) or mail.get("return-path") == "<>"


def notice_texts(mail: Part) -> list[str]:
    parts = [p for p in mail.walk() if p.type == "text/plain" or p.type.endswith("delivery-status")]
    return [part.text()[:NOTICE_LENGTH] for part in parts[:3] or [mail]]


def says_not_sent(mail: Part, failed: tuple[str, ...]) -> bool:
    """Whether a bounce puts the fault on our side. `failed` are the addresses that it names."""
    texts = (_RETURNED.split(text, maxsplit=1)[0] for text in notice_texts(mail))
    words = " ".join(re.sub(r"\S{1,64}@\S+", "", " ".join(texts)).lower().replace("’", "'").split())
    if _THEIR_FAULT.search(words):
        return False
    if _OUR_LIMIT.search(words):
        return True
    # A reader's bounce names the address in any language, so a notice that names none is ours.
    nameless = not failed and "in-reply-to" in mail.first
    return (nameless or bool(_BLOCKED.search(words))) and not _REMOTE_SERVER.search(words)
