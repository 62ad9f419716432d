"""Whether the game master's words say that the Goal was met, or that the heist is over.

A clause gives a verdict if it has a word for one, and its subject is the Caper or the crew.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbm.api import Names
from pbm.rules.norman.mentions import DENIAL, mentions, sentences, stem, values, words
from pbm.rules.norman.state import Heist

_MET = (
    r"success\w*|succeed\w*|(?:met|achieved|accomplished|reached)(?= *$)|pass(?:es|ed)?(?= *$)"
    r"|(?P<soft>work(?:s|ed)?|(?:did|do|done|made|makes?|managed?|manages|nailed) it"
    r"|pull(?:s|ed)? (?:it|that|this) off|give (?:it to (?:you|them)|you that)|allow it|counts"
    r"|a win|g[eo]ts? away with it)"
)
_VERDICT = re.compile(
    rf"(?i)\b(?:{_MET}|(?P<bad>fail\w*|unsuccessful|a bust|no (?:luck|dice|good|joy))"
    r"|(?P<yes>^(?:yes|yep|yeah|yup)$)"
    r"|(?P<no>^(?:no|nope|nah|(?:\w+ )?(?:afraid|sadly|\w+ately) not?)$))\b"
)
_RESULT = re.compile(r"(?i)\b(?:(?P<won>(?<!\ba )w[io]ns?|victory)|lost|loses?)\b(?!['’])")
_OVER = re.compile(
    r"(?i)\b(?:heist|game|story|tale)(?:['’]s| is| was| has)?(?: now| a)? (?:over|complete\w*"
    r"|finished|done|ended|ends|up|(?P<won>succe\w+)|(?P<lost>fail\w*))\b|\bthe end\b(?! of)"
    r"|\bend of the (?:heist|game|story)\b|^that['’]?s (?:the game|a wrap)$"
    r"|\bthank(?:s| you)(?: \w+)? for playing\b|^(?:fin|roll (?:the )?credits)$"
)
_GOT_AWAY = re.compile(r"(?i)\bg[eo]ts? (?:clean )?away(?: with it| clean)?$")
# All that may stand around such a word, if the clause is about the Caper or the heist as a whole.
_FRAME = (
    "the a an that this it they you we he norman crew team gang critters lot all everyone guys "
    "your their his one caper goal plan mission attempt ruling verdict result heist game i am m "
    "s re ve ll d is are was were has have had do does did be been as so and but yes yep yeah "
    "no nope not t don doesn didn isn wasn haven hasn can cannot never ok okay right well oh "
    "sorry afraid sadly alas unfortunately somehow just barely about still clearly definitely "
    "totally total complete great big huge resounding narrow partial call calling rule count "
    "counts say declare going to gonna time now then though anyway overall really officially "
    "hereby of for me thats its youve theyve im ill didnt doesnt dont folks congratulations "
    "honestly congrats again quite will 1 2 3 4 5 6 7 8 9 manage manages managed get gets "
    "our here after said meant mean told wrote actually make mark please obviously nah course "
)
_NOT_YET = re.compile(
    r"(?i)\?|\b(?:if|unless|whether|maybe|perhaps|could|might|would|should|when|until|once|yet"
    r"|almost|nearly|so far|before i|last time|hope\w*|thinks?|seems?)\b"
)
_LESS_THAN_ALL = re.compile(r"(?i)\b(?:caper|one|time|will|ll|to|can|it|get|gets)\b")
_TURN = re.compile(r"(?i)\b(?:but|however|until|except|luckily|unfortunately)\b")
_SETBACK = re.compile(
    r"(?i)\b(?:caught|(?:throw|kick|chuck)\w* (?:\w+ )?out|alarm|busted|escort\w*|refus\w+"
    r"|unfortunately|sadly|alas|afraid|oh dear|(?:bad|hard) luck)\b"
)
_CLAUSE_END = re.compile(r"(?i)[,;:()…]|\s[-–—]+\s|—|\s(?=(?:and|but|so)\s)")
SPEECH = re.compile(r'["“][^"“”]*["”]')
_HOUSEKEEPING = re.compile(
    r"(?i)\b(?:rul(?:e|ing)|tonight|tomorrow|later|busy|delay|late|e?mails?|phone|deadline"
    r"|(?:at|after|from) work|weekend|lunch|dinner|minute|sec|moment|think about)\b"
)


@dataclass(frozen=True)
class Sign:
    good: bool
    sure: bool


def is_aside(text: str) -> bool:
    """Whether the game master speaks for themselves, of the game's running, and tells no story."""
    own = SPEECH.sub("", text)
    personal = re.search(r"(?i)\b(?:i|im|ill|sorry|apologies|will rule|h(?:ang|old) on|brb)\b", own)
    return bool(personal and _HOUSEKEEPING.search(own)) and len(words(text)) < 25


def only_rules(sentence: str) -> bool:
    """Whether it gives a verdict or an ending, and tells nothing else."""
    clauses = [each.strip() for each in _CLAUSE_END.split(sentence.rstrip(".!"))]
    rest = [_RESULT.sub("", _VERDICT.sub("", _OVER.sub("", each))) for each in clauses]
    return rest != clauses and _is_frame(" ".join(rest))


def without_verdict(sentence: str) -> str:
    """Without a last clause such as "so that's a failure"."""
    for cut in _CLAUSE_END.finditer(sentence):
        tail = sentence[cut.end() :]
        if re.search(r"(?i)success|failure", tail) and only_rules(tail):
            return f"{sentence[: cut.start()]}." if words(sentence[: cut.start()]) else sentence
    return sentence


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each clause that is stated as a fact, and all that follows it."""
    said = sentences(SPEECH.sub("", text))
    for place, sentence in enumerate(said):
        parts = [] if _NOT_YET.search(sentence) else _CLAUSE_END.split(sentence.rstrip(".!"))
        for at, part in enumerate(parts, 1):
            yield re.sub(r"^\W+|\W+$", "", part), " ".join([*parts[at:], *said[place + 1 :]])


def _is_frame(text: str) -> bool:
    return set(re.findall(r"[^\W_]+", text.lower())) <= set(_FRAME.split())


def verdict_in(heist: Heist, names: Names, text: str, prompted: bool) -> Sign | None:
    """`prompted`: the mail answers the one that asked whether the Goal was met."""
    goal = [stem(word) for word in words(heist.caper.goal.split(", then ")[-1])]
    signs, outright = [], []
    for place, (clause, later) in enumerate(_clauses(text)):
        word = max(_VERDICT.finditer(clause), key=lambda each: not each["soft"], default=None)
        typed = words(clause)
        stems = [*map(stem, typed)]
        at = next((n for n in range(len(stems)) if stems[n : n + len(goal)] == goal), None)
        if values(mentions(heist, names, clause), "critter", "action"):
            continue  # it tells how one Action went
        if word:
            before, after = clause[: word.start()], clause[word.end() :]
            whole = _is_frame(before) and (_is_frame(after) or at is not None)
            bare = word["yes"] or word["no"]
            firm = not ((bare or word["soft"]) and _TURN.search(later))
            firm = firm and (not bare or (prompted and not place and _is_frame(sentences(text)[0])))
            firm = firm and (prompted or not clause.lower().endswith("that works"))
            good = bool(word["bad"] or word["no"]) == bool(DENIAL.search(before))
            signs.append(Sign(good, bool(whole and firm)))
            noun = bool(re.fullmatch(r"(?i)success|failure", word[0]))
            if noun or signs[-1].sure:
                outright.append((noun + signs[-1].sure, place, good))
        elif at is not None:
            before = " ".join(typed[:at])
            done = at > 0 and _is_frame(before) and not {"to", "will", "can"} & set(typed[:at])
            rest = typed[at + len(goal) :]  # "You get the keys stuck" is another matter
            done = done and (_is_frame(" ".join(rest)) or rest[0] in ("with", "from", "easily"))
            signs.append(Sign(not DENIAL.search(before), done and not _TURN.search(later)))
    sure = {sign.good for sign in signs if sign.sure}
    if len(sure) > 1 or (outright and sure != {outright[-1][2]}):
        # Of two verdicts, the plainer is the likelier, and then the later.
        return Sign(max(outright)[2] if outright else signs[-1].good, sure=False)
    leanings = {*sure} or {sign.good for sign in signs}
    if not signs and _SETBACK.search(text):
        leanings.add(False)
    if len(leanings) != 1:
        return None
    doubted = is_aside(text) and not re.search(r"(?i)success|fail", text)
    return Sign(leanings.pop(), sure=bool(sure) and not doubted and not _waits(text))


def _waits(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:not|no) (?:\w+ )?rul|before i rule|kidding|joking", text))


def ending_in(text: str, asked: bool) -> tuple[bool, Sign | None]:
    """Whether the words say that the heist is over, and how it came out. `asked`: they answer
    that very question."""
    over, named, results, hints = False, asked, set(), set()
    escapes = set()
    for clause, _ in _clauses(text):
        if (away := _GOT_AWAY.search(clause)) and _is_frame(clause[: away.start()]):
            escapes.add(not DENIAL.search(clause))
        if DENIAL.search(clause):
            continue
        if (end := _OVER.search(clause)) and _is_frame(_RESULT.sub("", _OVER.sub("", clause))):
            over = True
            hints |= {bool(end["won"])} if end["won"] or end["lost"] else set()
        word, rest = _RESULT.search(clause), _OVER.sub("", _RESULT.sub("", clause))
        if word and _is_frame(rest) and not _LESS_THAN_ALL.search(rest):
            results.add(bool(word["won"]))
            named |= bool(re.search(r"(?i)\b(?:heist|game)\b", clause))
    results |= escapes if over else set()
    if len(results or hints) != 1:
        return over or bool(results), None
    sure = bool(results) and (over or named) and not _waits(text)
    return over, Sign((results or hints).pop(), sure)
