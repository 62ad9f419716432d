"""What an employer's mail server adds: legal footers, warning banners and tags in the subject.

No two are worded alike, but each makes several of the same few points, as no player does.
"""

import re
from itertools import takewhile

_LONGEST = 1500  # characters of a line that are searched for small print
_MAIL = (
    r"(?:e-?mail|message|communication|transmission|correspondence|nachricht|courriel|mensaje"
    r"|correo|messaggio|mensagem|bericht)"
)
_ABOUT_ITSELF = re.compile(
    rf"\b(?:this|diese[r]?|ce|cet|est[ae]|quest[ao]|dit|deze) (?:electronic (?:mail )?)?{_MAIL}"
    r"|\b(?:information|contents?) (?:contained|transmitted)|\bany attachments"
    r"|^\W*(?:legal |e-?mail )?(?:disclaimer|notice)\b"
)
_POINTS = [
    re.compile(point)
    for point in (
        r"confiden[tcz]|vertraulich|vertrouwelijk|riservat",
        r"privileged|proprietary|legally|rechtlich|copyright|exempt from",
        r"(?:intended|named) (?:recipient|solely|only|exclusively|for the)|addressee|adressat"
        r"|(?:sole|exclusive) use|destinata|geadresseerde|not (?:meant|intended) for you",
        r"\b(?:in error|by mistake|irrtümlich|par erreur|por error|per errore|por engano|abusiev)",
        r"(?:notify|tell|inform|contact|advise|alert|let) (?:the sender|us)|absender|expéditeur"
        r"|remitente|mittente|afzender",
        r"(?:delete|destroy|erase) (?:it|this|the|all|any)\b|vernichten|löschen|détruire|supprimer",
        r"prohibited|unauthori[sz]ed|unlawful|forbidden|nicht gestattet|interdite|prohibid",
        r"disclos(?:e|ure)|disseminat|\bcopying|distribut(?:e|ion)",
        r"virus|malware",
        r"\b(?:scanned|monitored|checked (?:by|for))\b",
        r"liability|\bliable\b|no responsibility|\bwarrant",
        r"(?:views|opinions) (?:or \w+ )?(?:expressed|presented)",
        r"not necessarily (?:represent|reflect|those)",
        r"freedom of information|public records|data protection|privacy (?:policy|notice)",
    )
]
_UNMISTAKABLE = re.compile(
    rf"\b(?:before printing this {_MAIL}|registered (?:office|charity|number|no\b|in england)"
    r"|(?:company|charity|vat) (?:registration )?(?:no|number)\W{1,3}\w{0,2}\d"
    r"|(?:ltd|limited|llp|plc|company)\.? (?:is )?registered in|authori[sz]ed and regulated by)"
)
_UNMISTAKABLE_START = re.compile(
    r"\W{0,9}(?:confidentiality (?:notice|note|statement)\b|virus-free\.|please consider the env)"
    rf"|\W{{0,9}}(?:\w+: )?(?:the \w+ (?:\w+ ){{1,2}})?this {_MAIL}\b.{{0,120}}?"
    r"\b(?:privileged|addressee|(?:intended|named) recipient|intended solely|for viruses)"
)
_PERSONAL = re.compile(r"\b(?:I|[Hh]e|[Ss]he|[Mm]y|me|him)\b|^[A-Z]{3,}:? [A-Z][a-z]+\W*$")

_WARNING = r"(?:caution|warning|attention|notice|note|alert|achtung|vorsicht|let op)"
_BANNER = re.compile(
    rf"(?i)\W{{0,9}}(?:(?:{_WARNING}|external(?: \w+)?)\W{{1,9}}){{0,2}}(?:"
    rf"(?:this|the|diese|ce|cet|este) {_MAIL}\b[^.]{{0,40}}?\b(?:outside|extern\w*|außerhalb"
    r"|extérieur)\b(?:\W*$|[^.]{0,60}(?:\.|$))"
    r"|(?:this is an |this message is from an )?(?:external|untrusted) (?:e-?mail|sender|message)"
    r"(?:\W*$|\W+(?:use|be|do|please|think|exercise|take|this|verify|caution|warning)\b)"
    r"|(?:some people who received this message|you) don.t often get e-?mail from"
    r"|you have not previously corresponded with|report suspicious\W*$"
    r"|(?:please )?(?:do not|don.t|never|think before you|(?:use|exercise) caution \w+"
    r"|be \w+ (?:when|before|with)) (?:click|open|repl)\w*\b.{0,40}\b(?:links?|attachments?)\b)"
    rf"|\W{{0,9}}{_WARNING}\W{{1,9}}external\b|\W{{1,9}}external\W{{1,9}}$|\w+Banner(?:Start|End)$"
)
# Without one of these, "This message came from outside the cave" may be play-acting.
_OFFICIAL = re.compile(
    r"(?i)extern|extérieur|außerhalb|organi[sz]ation|company|university|college|network|sender"
    r"|phishing|often get|suspicious|Banner|\bclick"
)
_ADVICE = re.compile(
    r"(?i)\b(?:links?|attachments?|sender|phishing|suspicious e-?mails?|content is safe|anhänge"
    r"|passwords?|(?:help|service) ?desk|learn why)\b"
)
_TAG_WORDS = (
    r"(?:(?:caution|warning)\W{1,3})?(?:ext|extern(?:al|e|o)?|(?:possible |suspected )?spam"
    r"|bulk|caution|unverified|suspicious)(?: (?:e-?mail|mail|sender|message))?"
)
# A game's tag is in lower case, so a game may be called [spam].
_TAG = re.compile(
    rf"(?!\[[a-z]+\])(?i:[\[({{<*]{{1,5}} ?{_TAG_WORDS}[ !?]?[\])}}>*]{{1,5}}:? ?"
    rf"|^{_TAG_WORDS} ?(?::| -) )"
)
_FINISHED = re.compile(r"[.!?\]>*]$")


def untagged(subject: str) -> str:
    """Without "[EXTERNAL]" and its like."""
    return _TAG.sub("", subject).strip()


def after_tag(line: str) -> str:
    tag = _TAG.match(line)
    return line[tag.end() :] if tag and not line[0].isalpha() else line


def opens_banner(line: str) -> bool:
    line = line[:400].strip()
    return bool(_BANNER.match(line)) and not _PERSONAL.search(line)


def banner_length(lines: list[str]) -> int:
    """How many of `lines`, of which the first `opens_banner`, warn of a sender from outside."""
    length = 1
    for above, line in zip(lines, takewhile(str.strip, lines[1:]), strict=False):
        wrapped = _wraps(above) and line.lstrip()[0].islower()
        if _PERSONAL.search(line[:400]) or not (wrapped or _ADVICE.search(line[:400])):
            break
        length += 1
    return length if _OFFICIAL.search(" ".join(lines[:length])[:2000]) else 0


def may_hold_small_print(lines: list[str]) -> bool:
    """One look at a whole mail, which spares most of them a close look at each line."""
    lines = [line[:_LONGEST].strip() for line in lines]
    if any(_UNMISTAKABLE_START.match(_start(lines[n : n + 2])) for n in range(len(lines))):
        return True
    whole = " ".join(lines).lower()
    return bool(_UNMISTAKABLE.search(whole)) or sum(bool(p.search(whole)) for p in _POINTS) > 1


def small_print_length(lines: list[str]) -> int:
    """How many of `lines`, from the first, are a disclaimer or a virus scanner's note."""
    paragraph = [line[:_LONGEST].strip() for line in takewhile(str.strip, lines)]
    if not paragraph or _PERSONAL.search(paragraph[0]):
        return 0
    start = _start(paragraph)
    if _UNMISTAKABLE_START.match(start) or _UNMISTAKABLE.search(start):
        return len(paragraph)
    if not (_ABOUT_ITSELF.search(start) or _points(start) > 1):
        return 0
    whole = " ".join(takewhile(lambda line: not _PERSONAL.search(line), paragraph)).lower()
    return len(paragraph) if _points(whole) > 2 else 0


def _start(paragraph: list[str]) -> str:
    """With no blank line above it, a footer shares its paragraph with the player's last words."""
    runs_on = paragraph[1:] and paragraph[1][:1].islower()
    return " ".join(paragraph[: 2 if runs_on or _wraps(paragraph[0]) else 1]).lower()


def _points(text: str) -> int:
    return sum(bool(point.search(text)) for point in [_ABOUT_ITSELF, *_POINTS])


def _wraps(line: str) -> bool:
    return 55 < len(line) < 100 and not _FINISHED.search(line.rstrip())
