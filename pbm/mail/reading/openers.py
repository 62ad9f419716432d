"""What a client writes above the mail that it quotes: an attribution, header fields or a rule.

Shape decides first, since it is the same in every language: a date, an address, a closing colon.
The word lists only settle cases that have too little shape.
"""

import re
from enum import Enum, auto
from itertools import islice, pairwise

LONGEST = 400  # no opener has a longer line, so no pattern here sees one

_ADDRESS = re.compile(r"[\w.+-]@[\w-]+\.\w")
_WHOLE_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]+")
# Games are played in English, so these mark a sentence as a player's.
_PROSE = re.compile(r"\b(?:I|he|she|they|we|[Mm]y|because|[Tt]his|that|what|but|[Vv]ot(?:e|ing))\b")
_ORDER_LIKE = re.compile(r"[A-Z]{3,}:? ")
_YEAR = re.compile(r"(?<!\d)(?:19|20|25|14)\d\d(?!\d)|(?<!\d)\d\d?[./-]\d\d?[./-]\d\d(?!\d)")
_TIME = re.compile(r"(?<![\d.])\d\d?[:.h时時]\d\d(?!\d)")
_VERBS = (
    r"\b(?:wrote|writes|a écrit|schrieb|escribió|escreveu|ha scritto|ha escrit|schreef|geschreven"
    r"|skrev|skrifaði|kirjoitti|kirjutas|napisał|napisała|napisao|napísal|napsal|pisze|írta|yazdı"
    r"|a scris|rašė|rakstīja|написал|написала|написав|написа|пишет|пише|έγραψε"
    r"|כתב|كتب|نوشت|menulis|đã viết)\b|लिखा|เขียนว่า|写道|寫道|書きました|のメール|작성"
)
_VERB = re.compile(_VERBS, re.I)
_ENDS_IN_VERB = re.compile(rf"(?:{_VERBS})(?:\(\w{{1,3}}\))? ?[:：]?$", re.I)
_NAME_WROTE = re.compile(rf"(?:On \w+, )?(?:[^\W\da-z][\w'.-]* |you ){{1,4}}(?:{_VERBS}) ?:$")
_ATTRIBUTION_END = re.compile(rf"(?:{_VERBS}|\w>) ?[:：]", re.I)
_GLUED_FIELDS = re.compile(r"From: .{1,150}?(?:Sent|Date|To): ")
_GLUED = re.compile(r"(?:On|Le|Am|El|Op|Il|Em|Den) (?:[^\W\d]{2,10}\.?,? ){0,2}\d")
_RULE = re.compile(r"(?<![-—=_])[-—=_]{2,} ?([^\W\d_][^-—=_]{1,60}?) ?[-—=_]{2,}")
_RULE_WORDS = re.compile(
    r"(?i)(?:original|forwarded|reply|replied) (?:message|e-?mail|mail)|^original$|^forwarded by"
    r"|ursprüngliche|weitergeleitete|original-?nachricht|oorspronkelijk|doorgestuurd"
    r"|message (?:d.origine|original|transféré|transmis)"
    r"|(?:mensaje|mensagem|messaggio) (?:original|reenviad|encaminhad|inoltrat)"
    r"|ursprungligt|oprindelig|opprinnelig|videre?sendt|alkuperäinen"
    r"|(?:исходное|пересылаемое|пересланное) сообщение"
    r"|原始邮件|原始郵件|转发的邮件|元のメッセージ|원본"
)
_FORWARDED = (
    r"weitergeleitet|transféré|réexpédié|reenviad|encaminhad|inoltrat|doorgestuurd|vidarebefordr"
    r"|videresend|välitet|edelleenlähetet|przekaz[ay]|p[řr]epos[ií]?e?l|továbbított"
    r"|redirec[țţt]ionat|[iİ]letilen|[iİ]leti başlangıcı|proslijeđen|diteruskan|chuyển tiếp"
    r"|переадресован|перес[ыи]?ла|προωθ|転送|转发|轉寄|轉發|전달된|שהועברה"
)
_FORWARD = re.compile(
    r"(?i)(?:(?:begin )?forwarded message"
    rf"|(?:\S+ ){{0,4}}\S{{0,9}}(?:{_FORWARDED})\S*(?: \S+){{0,2}}) ?[:：]$"
)
_FIELD = re.compile(r" *\*?([^\W\d_][^:：*<>@\d]{0,23}?) ?\*? ?[:：](?!//)\*?(.*)")
_LABELS = {
    "from", "sent", "date", "to", "cc", "subject", "reply-to", "von", "gesendet", "datum", "an",
    "betreff", "de", "envoyé", "à", "objet", "enviado", "para", "asunto", "assunto", "da",
    "inviato", "oggetto", "van", "verzonden", "aan", "onderwerp", "fra", "från", "sendt", "skickat",
    "til", "till", "emne", "ämne", "от", "отправлено", "кому", "тема",
    "发件人", "发送时间", "收件人", "主题",
}  # fmt: skip


class Opener(Enum):
    SURE = auto()  # a client wrote it
    LIKELY = auto()  # a client or a person wrote it
    POSSIBLE = auto()  # it reads like a person's sentence


def rule_at(line: str, following: str) -> int | None:
    """Where a rule such as "--- Original Message ---" starts; some clients glue it to the text."""
    if len(line) < 80 and line.rstrip().endswith((":", "：")) and _FORWARD.match(line.strip()):
        return 0
    for rule in _RULE.finditer(line):
        field = _FIELD.match(line[rule.end() : rule.end() + LONGEST].strip() or following[:LONGEST])
        named = _RULE_WORDS.search(rule[1]) or _FORWARD.match(f"{rule[1]}:")
        if named or (field and _ADDRESS.search(field[2])):
            return rule.start()
    return None


def header_block(lines: list[str]) -> Opener | None:
    """Whether `lines` start with the From, Date and Subject of another mail."""
    if not _FIELD.match(lines[0]):
        return None
    fields = []
    for above, line in pairwise(["", *lines]):
        if field := _FIELD.match(line[:LONGEST]):
            fields.append((field[1].lower(), field[2]))
        elif line.strip() and len(above) < 50 and "@" not in line:  # no wrapped value
            break
    first = fields[0][1]
    known = len({label for label, _ in fields} & _LABELS) if fields[0][0] in _LABELS else 0
    address = any(_ADDRESS.search(value) for _, value in fields)
    dates = [value for _, value in fields if _YEAR.search(value)]
    if known >= 2:
        return Opener.SURE if address or dates else Opener.LIKELY
    if len(fields) >= 3 and address and dates and (_ADDRESS.search(first) or first in dates):
        return Opener.SURE
    # A sender with no address, in an unlisted language: the second field is the date and time.
    timed = len(fields) >= 4 and fields[1][1] in dates and _TIME.search(fields[1][1])
    if timed and not (fields[1][0] in _LABELS or _ADDRESS.search(fields[1][1])):
        return Opener.LIKELY
    return Opener.LIKELY if known and re.search(r"@[\w.-]+[>\]]", first) else None


def attribution(above: list[str], line: str) -> tuple[Opener, int] | None:
    """Whether `line` ends an attribution, and how many of the lines `above` belong to it."""
    text = line.strip(" -*_")
    if text.endswith((".", "!", "?", ",")):
        return None
    closed = text.endswith((":", "：")) or bool(_ENDS_IN_VERB.search(text[-30:]))
    if not closed and not text.endswith(">"):
        return None
    taken = 0
    for previous in reversed(above):
        if not _runs_on(previous, text):
            break
        text, taken = f"{previous.strip()} {text}", taken + 1
    words, address = _WHOLE_ADDRESS.subn("", text)
    year, time, verb = _YEAR.search(words), _TIME.search(words), _VERB.search(words)
    if closed and address and ((year and time) or ((year or time) and not _is_prose(words))):
        return Opener.SURE, taken
    if not closed:
        dated = year and (time or words[0].isdigit())
        return (Opener.LIKELY, taken) if address and dated and not _is_prose(words) else None
    if not _is_prose(words):
        if verb and (address or (year and time)):
            return Opener.SURE, taken
        if (year and (time or verb)) or (address and "<" in text) or _NAME_WROTE.match(text):
            return Opener.LIKELY, taken
    said = text.endswith((":", "：")) and _VERB.search(" ".join(words.split()[-4:]))
    return (Opener.POSSIBLE, 0) if said or (year and (time or address)) else None


def buried(line: str) -> bool:
    """Whether an opener lies inside `line`, as when a client loses the line breaks around it."""
    if _GLUED_FIELDS.search(line):
        return True
    for end in islice(_ATTRIBUTION_END.finditer(line), 5):
        if len(line) > LONGEST or line[end.end() :].strip():
            found = attribution([], line[max(end.end() - 150, 0) : end.end()])
            if found and found[0] is Opener.SURE:
                return True
    return False


def glued_text(line: str) -> str:
    """What was typed in front of an attribution, on the same line."""
    found = _GLUED.search(line)
    before = line[: found.start()] if found else ""
    return before.rstrip() if re.search(r"\w", before) and not _ADDRESS.search(before) else ""


def _runs_on(previous: str, rest: str) -> bool:
    """Whether `rest` is the remainder of an attribution that wrapped after `previous`."""
    previous = previous.strip()
    if not previous or len(previous) > LONGEST or previous.endswith((":", "!", "?")):
        return False
    if previous.endswith("<") or re.search(r"<[^<>\s]*@[^<>\s]*$", previous):
        return True
    words, addresses = _WHOLE_ADDRESS.subn("", previous)
    dated, addressed = _YEAR.search(words), addresses and "<" in previous
    if _is_prose(words) and not (dated and (addressed or _GLUED.search(words))):
        return False
    if rest.startswith("<") or _VERB.match(rest):
        return bool(dated or addressed or _GLUED.match(previous))
    if dated and (_TIME.search(words) or _GLUED.match(words)):
        undated = not _YEAR.search(_WHOLE_ADDRESS.sub("", rest))
        return (
            undated and not _is_prose(rest) and (len(previous) >= 30 or bool(_VERB.search(words)))
        )
    return bool(addressed and not _ADDRESS.search(rest) and not _GLUED.match(rest))


def _is_prose(text: str) -> bool:
    return bool(_ORDER_LIKE.match(text) or _PROSE.search(text))
