"""The game master's own words: a verdict, a new Action and an ending, amid the story.

A clause gives a verdict if it has a word for one, and its subject is the Caper or the crew.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from pbm.api import REFEREE, Names, Order, Verdict, accept, refuse
from pbm.rules.norman.clauses import unwrapped
from pbm.rules.norman.mentions import DENIAL, mentions, sentences, stem, values, words
from pbm.rules.norman.prizes import named_in, read_prize
from pbm.rules.norman.state import HOLD, RULING, Heist

_MET = (
    r"success\w*|succeed\w*|(?:met|achieved|accomplished|reached)(?= *$)|pass(?:es|ed)?(?= *$)"
    r"|(?P<soft>work(?:s|ed)?|(?:did|do|done|made|makes?|managed?|manages|nailed) it"
    r"|pull(?:s|ed)? (?:it|that|this) off|give (?:it to (?:you|them)|you that)|allow it|counts"
    r"|a win)"
)
_VERDICT = re.compile(
    rf"(?i)\b(?:{_MET}|(?P<bad>fail\w*|unsuccessful|a bust|no (?:luck|dice|good|joy))"
    r"|(?P<yes>^(?:yes|yep|yeah|yup)$)"
    r"|(?P<no>^(?:no|nope|nah|(?:\w+ )?(?:afraid|sadly|\w+ately) not?)$))\b"
)
_RESULT = re.compile(r"(?i)\b(?:(?P<won>(?<!\ba )w[io]ns?|victory)|lost|loses?)\b(?!['’])")
_OVER = re.compile(
    r"(?i)\b(?:heist|game)(?:['’]s| is| was| has)?(?: now| a)? (?:over|complete\w*|finished|done"
    r"|ended|ends|up|(?P<won>success\w*|succe\w+)|(?P<lost>fail\w*))\b|\bthe end\b(?! of)"
    r"|\bend of the (?:heist|game|story)\b|^that['’]?s (?:the game|a wrap)$"
)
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
_SPEECH = re.compile(r'["“][^"“”]*["”]')
_HOUSEKEEPING = re.compile(
    r"(?i)\b(?:rul(?:e|ing)|tonight|tomorrow|later|busy|delay|late|e?mails?|phone|deadline"
    r"|(?:at|after|from) work|weekend|lunch|dinner|minute|sec|moment|think about)\b"
)
# Said to the players, about the game, and not of Norman's world.
_CHATTER = re.compile(
    r"(?i)\b(?:(?:it['’]?s|it is|game(?:['’]s| is)|we['’]?re|^still|^just) (?:still |just )?waiting"
    r"|^waiting (?:on|for)|your (?:turn|move|go|plan|vote)\W*$|over to you|deadline|caper \d"
    r"|(?:the|those|your) dice|lol|lmao|btw|brb|(?:nice|good|bad|terrible|awful|your) rolls?"
    r"|(?:send|reply with) (?:\w+ ){0,2}(?:plan|vote|pass)|i (?:think|guess|reckon)\W*$)"
    r"|^(?:thanks|thank you|gg|good game|well played|that was (?:\w+ )?fun)\b"
    r"|\b(?:you|anyone|anybody|everyone|we|guys)\b.*\?$"
    r"|^(?:\w+,? )?i\b(?!(?:['’]m| am) afraid)"
    r"|^(?:\W*\b(?:oo+f|ouch|wow|ha(?:ha)*|oh|ok|okay|sorry|thanks|nice|one|good|luck|well|done"
    r"|hi|hello|all|guys|everyone|folks|yikes|oops|hm+|dear)\b)+\W*$"
)
_QUOTED = re.compile(rf"{_SPEECH.pattern}|(?<!\w)['‘].*?['’](?!\w)")


@dataclass(frozen=True)
class _Sign:
    good: bool
    sure: bool


def read_master(
    heist: Heist, text: str, names: Names, given: Collection[str], answers: str | Order
) -> Verdict | None:
    due = heist.stage == RULING and REFEREE in heist.awaited and "ruling" not in given
    paragraphs, text = text, "\n".join(unwrapped(text))
    offered = answers if isinstance(answers, Order) else None
    posted = answers in ("opening", "table")
    met = _verdict(heist, names, text, answers == "opening") if due else None
    asked = bool(offered and offered.form == "heist")
    over, won = (False, None) if "heist" in given else _ending(text, asked)
    if due and won and won.sure and not (met and met.sure):
        met = won
    give = [_ruling(met)] if met and met.sure else []
    ruled = bool(give) or "ruling" in given
    teachable = heist.fresh_prize or (heist.stage == RULING and not (met and not met.good))
    if teachable and "new_action" not in given and (prize := read_prize(heist, names, text)):
        give.append(prize)
    # Words that are posted beside a ruling are in the tale. Any others need NARRATE to get there.
    untold = told(paragraphs) if len(words(text)) > 5 and not (posted and ruled) else ""
    story = _narrate(untold)
    if offered and not untold and (ruled or (won and won.sure)):
        give += _narrate(offered.args.get("text", ""))  # it answers a question about those words
        if asked and not won:  # a verdict alone leaves the ending open
            won = _Sign(offered.args["result"] == "won", sure=False)
    if won and won.sure and (posted or not untold):
        return accept("", give=[*give, _heist(won.good)])
    if story and "heist" in given and answers == "earlier":  # too late to ask, and for the table
        return accept("", give=[*give, *story], spent=True)
    if (_is_aside(text) or not _narration(text)) and not (give or met or over or won):
        return accept("", talk=True)
    facts: dict[str, Any] = {"give": give, "untold": untold, "posted": posted}
    if due and not ruled:
        ruling = _ruling(met or won or _Sign(heist.caper.most_passed, sure=False))
        ending = [_heist(won.good)] if won else []
        facts |= {"whole": [ruling, *ending, *story], "ending": over or bool(won)}
        return refuse("is_it_a_ruling", offer=[*ending, ruling][0], caper=heist.caper, **facts)
    if over or won:
        likely = met.good if met else any(caper.met for caper in heist.capers[-2:])
        end = _heist(won.good if won else likely)
        if won and won.sure:  # the ruling alone would open another Caper
            return accept("last_words", offer=end, whole=[*give, end, *story])
        return accept("is_it_the_end", offer=end, whole=[end, *story], **facts)
    if story and not posted and (give or ruled or answers != "earlier"):
        return accept("untold", offer=story[0], **facts)
    held = heist.stage == HOLD and REFEREE in heist.awaited and "next" not in given
    return accept("dice_still_wait" if held and posted else "", give=give)


def _narrate(text: str) -> list[Order]:
    return [Order("narrate", REFEREE, {"text": text})] if text else []


def _heist(won: bool) -> Order:
    return Order("heist", REFEREE, {"result": "won" if won else "lost"})


def _is_aside(text: str) -> bool:
    """Whether the game master speaks for themselves, of the game's running, and tells no story."""
    own = _SPEECH.sub("", text)
    personal = re.search(r"(?i)\b(?:i|im|ill|sorry|apologies|will rule|h(?:ang|old) on|brb)\b", own)
    return bool(personal and _HOUSEKEEPING.search(own)) and len(words(text)) < 25


def _narration(text: str) -> str:
    """Without the sentences that are table talk. What a character says never is."""
    lines = []
    for line in unwrapped(text):
        own = _QUOTED.sub(lambda quote: "§" * len(quote[0]), line)
        for sentence in sentences(own):
            if "§" not in sentence and _CHATTER.search(sentence):
                line = line.replace(sentence, "", 1)
        lines.append(line if words(line) else "")
    return "\n".join(lines).strip()


def told(text: str) -> str:
    """The story in these words: no table talk, and no bare verdict or new Action."""
    lines = []
    for line in "\n\n".join(map(_narration, text.split("\n\n"))).split("\n"):
        for sentence in sentences(line):
            clauses = [each.strip() for each in _CLAUSE_END.split(sentence.rstrip(".!"))]
            rest = [_RESULT.sub("", _VERDICT.sub("", _OVER.sub("", each))) for each in clauses]
            if (rest != clauses and _is_frame(" ".join(rest))) or named_in(sentence):
                line = line.replace(sentence, "", 1)
        lines.append(" ".join(line.split()))
    return "\n".join(lines).strip()


def _ruling(met: _Sign) -> Order:
    return Order("ruling", REFEREE, {"verdict": "success" if met.good else "failure"})


def _clauses(text: str) -> Iterator[tuple[str, str]]:
    """Each clause that is stated as a fact, and all that follows it."""
    said = sentences(_SPEECH.sub("", text))
    for place, sentence in enumerate(said):
        parts = [] if _NOT_YET.search(sentence) else _CLAUSE_END.split(sentence.rstrip(".!"))
        for at, part in enumerate(parts, 1):
            yield re.sub(r"^\W+|\W+$", "", part), " ".join([*parts[at:], *said[place + 1 :]])


def _is_frame(text: str) -> bool:
    return set(re.findall(r"[^\W_]+", text.lower())) <= set(_FRAME.split())


def _verdict(heist: Heist, names: Names, text: str, prompted: bool) -> _Sign | None:
    """`prompted`: the mail answers the one that asked whether the Goal was met."""
    goal = [stem(word) for word in words(heist.caper.goal.split(", then ")[-1])]
    signs = []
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
            signs.append(_Sign(good, bool(whole and firm)))
        elif at is not None:
            before = " ".join(typed[:at])
            done = at > 0 and _is_frame(before) and not {"to", "will", "can"} & set(typed[:at])
            rest = typed[at + len(goal) :]  # "You get the keys stuck" is another matter
            done = done and (_is_frame(" ".join(rest)) or rest[0] in ("with", "from", "easily"))
            signs.append(_Sign(not DENIAL.search(before), done and not _TURN.search(later)))
    sure = {sign.good for sign in signs if sign.sure}
    leanings = {*sure} or {sign.good for sign in signs}
    if not signs and _SETBACK.search(text):
        leanings.add(False)
    if len(leanings) != 1:
        return None
    doubted = _is_aside(text) and not re.search(r"(?i)success|fail", text)
    return _Sign(leanings.pop(), sure=bool(sure) and not doubted and not _waits(text))


def _waits(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:not|no) (?:\w+ )?rul|before i rule|kidding|joking", text))


def _ending(text: str, asked: bool) -> tuple[bool, _Sign | None]:
    """Whether the words say that the heist is over, and how it came out. `asked`: they answer
    that very question."""
    over, named, results, hints = False, asked, set(), set()
    for clause, _ in _clauses(text):
        if DENIAL.search(clause):
            continue
        if (end := _OVER.search(clause)) and _is_frame(_RESULT.sub("", _OVER.sub("", clause))):
            over = True
            hints |= {bool(end["won"])} if end["won"] or end["lost"] else set()
        word, rest = _RESULT.search(clause), _OVER.sub("", _RESULT.sub("", clause))
        if word and _is_frame(rest) and not _LESS_THAN_ALL.search(rest):
            results.add(bool(word["won"]))
            named |= bool(re.search(r"(?i)\b(?:heist|game)\b", clause))
    if len(results or hints) != 1:
        return over or bool(results), None
    sure = bool(results) and (over or named) and not _waits(text)
    return over, _Sign((results or hints).pop(), sure)
