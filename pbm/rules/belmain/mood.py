"""Whether a clause commands a thing, or only remarks on it, asks about it or forbids it."""

import re
from itertools import pairwise

from pbm.rules.belmain.clauses import CONDITIONS, Clause, IsOurs, Mood
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.questions import as_asked
from pbm.rules.belmain.words import Word, vocabulary

# Our own mail words a plan like this, so that it is no order if it comes back.
_REPORTED = re.compile(
    r"\W*(?:[A-Z]\w+ing\b.*(?:a walk of|″)|Your (?:party|plan|orders)\b|.*\bD(?:6|10)\b)"
    r"|- [A-Z]\w+ing\b.*\.$|\W*(?:If you send nothing|The party halts|In sight|To change your)"
)
_FAREWELL = re.compile(
    r"(?:i\S* )*(?:(?:have|need|got) to|must|gotta|(?:had )?better) (?:run|dash|fly|go|rush)"
)
_DAILY = ("go", "hurry", "leave", "attack", "stay", "keep", "watch", "take", "tackle", "vague")
_PEOPLE = ("them", "foe", "figure", "party", "fighters", "others", "bearer")
_AIMS = (*_PEOPLE, "anyone", "nearest", "door")


def set_moods(mail: list[list[Clause]], own: Knowledge, ours: IsOurs) -> None:
    _name_pronouns([clause for sentence in mail for clause in sentence], own)
    _find_closers([clause for sentence in mail for clause in sentence])
    _find_small_talk([clause for sentence in mail for clause in sentence])
    _find_farewells([clause for sentence in mail for clause in sentence], own)
    for sentence, following in pairwise([*mail, []]):
        for before, clause in zip([None, *sentence], sentence, strict=False):
            shares = before and not before.joints & CONDITIONS
            clause.mood = _mood_of(clause, ours, before if shares else None)
            if _tells_of_a_rival(clause, own):
                clause.mood = Mood.REMARK
        # "Shall I charm her? Yes, do that."
        assented = any(clause.has("assent") for clause in following) and sentence[0].asks
        assented &= not any("or" in clause.joints for clause in sentence)
        if assented and not any(word.is_verb for clause in sentence for word in clause.words):
            yes = [word for clause in following for word in clause.words if word.tag == "assent"]
            for clause in filter(lambda clause: clause.has("name"), sentence):  # "The Hall? Do it."
                clause.words = [word for word in clause.words if word.tag == "name"] + yes
                clause.mood = Mood.COMMAND
        for clause, after in zip(sentence, [*sentence[1:], None], strict=True):
            if clause.follows_if and _is_fancy(sentence[0], clause):
                sentence[0].joints, clause.mood = set(), Mood.REMARK
            if clause.mood is Mood.COMMAND:
                clause.mood = _before(clause, after, first=clause is sentence[0])
            if clause.mood is Mood.COMMAND and not assented:
                clause.mood = as_asked(sentence, clause, own, ours)
    _doubt_cries([each for sentence in mail for each in sentence if each.mood is Mood.COMMAND])


def is_reported(clause: Clause) -> bool:
    return bool(_REPORTED.match(clause.line))


def _find_closers(clauses: list[Clause]) -> None:
    """At the end of a mail "I'm done" is READY. Elsewhere it says how things are."""
    last = True
    for clause in reversed(clauses):
        alone = all(word.tag in ("done", "we", "be", "filler") for word in clause.words)
        alone &= clause.joints <= {"comma", "so"}
        for word in (word for word in clause.words if word.tag == "done"):
            word.tag = "ready" if last and alone else "be"
        last &= not any(w.is_deed and w.tag != "carry_on" for w in clause.words)
        last &= not clause.has("place", "hide")


def _find_farewells(clauses: list[Clause], own: Knowledge) -> None:
    """ "I have to run" is said of the writer, unless it is all that she says in a fight."""
    if own.foes and sum(any(word.is_verb for word in each.words) for each in clauses) < 2:
        return
    for clause in clauses:
        said = " ".join(word.text.lower() for word in clause.words if word.tag != "filler")
        if _FAREWELL.fullmatch(said):
            for word in clause.words:
                word.tag = "aside"


def _find_small_talk(clauses: list[Clause]) -> None:
    """ "Running late" and "I'm off to the pub" tell of the writer's day, beside a real order."""
    for clause, after in zip(clauses, [*clauses[1:], None], strict=False):
        verbs = [word for word in clause.words if word.is_verb]
        doing = verbs and (
            verbs[0].form == "ing" or verbs[0].text.lower().endswith(("off", "off to"))
        )
        own = all(
            word.text.lower()[0] == "i" and word.tag != "name"
            for word in clause.words
            if word.is_thing
        )
        ordered = any(
            each.has("place", "hide", "carry_on") for each in clauses if each is not clause
        )
        leads_on = clause.joints & {"and", "then"} or (after and after.joints & {"and", "then"})
        if doing and own and ordered and not (leads_on or all(word.tag for word in clause.words)):
            for word in verbs if verbs[0].tag in _DAILY else ():
                word.tag = "gesture"


def _name_pronouns(clauses: list[Clause], own: Knowledge) -> None:
    """In "Osric is slow, have him try again" it is Osric who is to act."""
    last: tuple[str, ...] = ()
    for clause in clauses:
        if clause.has("hide") and not (last or own.foes):
            last = tuple(card.name for card in own.own_cards if card.magic)
        for word in clause.lead if clause.has("let", "will") or last == (own.party.queen,) else ():
            if last and word.text.lower() in ("he", "him", "she", "her", "they", "them"):
                word.tag, word.form, word.fits = "name", "s", {"figure": last}
        if names := tuple(n for w in clause.words if w.kind == "figure" for n in w.fits["figure"]):
            sure = not own.foes or clause.has("send") or names == (own.party.queen,)
            last = names if sure and set(names) <= set(own.people) else ()


def _mood_of(clause: Clause, ours: IsOurs, before: Clause | None) -> Mood:
    """`before` is the last clause of its sentence, whose subject or "not" it may share."""
    verb = next(iter(clause.words[len(clause.lead) :]), None)
    if "because" in clause.joints or is_reported(clause) or clause.has("aside"):
        return Mood.REMARK
    if clause.has("status", "rulebook") and not (verb and clause.has("place", "hide", "figure")):
        return Mood.REMARK
    if before and before.mood is Mood.COMMAND and _is_bidden(clause, ours):
        before = None
    listed = before and before.mood is Mood.COMMAND and clause.joints == {"and"} and not verb
    subjects = {word.tag for word in clause.lead}
    welcome = (
        clause.words[-1].tag in ("join", "doom") and "maybe" not in subjects
    )  # "yes, he can join"
    told = before and "they" in subjects and not welcome
    rivals = "others" in subjects or (not verb and clause.has("figure", "anyone", "foe"))
    if told or ("before" in clause.joints and rivals):
        return Mood.REMARK
    stated = not _is_bidden(clause, ours) and _is_remark(clause, verb, ours)
    if stated and not (listed and len(clause.words) < 3):
        return Mood.REMARK
    if any(word.tag == "not" for word in clause.lead) or clause.has("nobody"):
        return Mood.NEGATED
    if before and _shares(clause, verb, before):
        return before.mood
    if clause.quoted:
        return Mood.DOUBTFUL
    return _of_a_fight(clause, verb, ours) if clause.hostile else Mood.COMMAND


def _tells_of_a_rival(clause: Clause, own: Knowledge) -> bool:
    """ "Marl follows me" is an order, but "Bram keeps following me" is none."""
    rivals = {name for name, last in own.party.seen.items() if last["side"]} - set(own.people)
    first = next((word for word in clause.words if word.tag != "filler"), clause.words[0])
    return clause.has("join") and first.kind == "figure" and set(first.fits["figure"]) <= rivals


def _is_bidden(clause: Clause, ours: IsOurs) -> bool:
    """After "have Osric" or "tell Hob" comes an order, whatever else stands before its verb."""
    lead = [word for word in clause.lead if word.tag not in ("filler", "please", "my", "the")]
    bids = len(lead) > 1 and lead[0].tag == "let" and lead[1].kind == "figure" and ours(lead[1])
    return bids and len(clause.lead) < len(clause.words) and not clause.has("was")


def _describes(clause: Clause) -> bool:
    """As "stupid chest" and "so much for the desk" do. In "prod the chest" a verb is unknown."""
    words = [word for word in clause.words if word.tag != "filler"]
    if clause.joints & {"then", "and", "so"} or clause.has("please", "lets", "will", "magic", "we"):
        return False
    for number, word in enumerate(words):
        if word.kind == "hide" and number and word is words[-1]:
            about = any(each.text.lower() in ("of", "about", "with") for each in words[1:number])
            return (about and not words[0].tag) or words[number - 1].tag in ("", "a")
        if word.kind == "place" and number == 1 and word is words[-1]:
            return words[0].tag == "a"  # "lovely garden"
    return False


def _is_remark(clause: Clause, verb: Word | None, ours: IsOurs) -> bool:
    lead = [word for word in clause.lead if word.tag not in ("filler", "please")]
    lead = lead[max((n for n, word in enumerate(lead, 1) if word.tag == "lets"), default=0) :]
    tags = [word.tag for word in lead]
    unlike = ("you", "all", "plan", "here", *["there"] * ("be" not in tags))
    others = [w for w in lead if (w.is_thing or w.tag == "wh") and not (w.role or ours(w))]
    others = [word for word in others if word.tag not in unlike]  # subjects that are not ours
    after = tags[lead.index(others[0]) + 1 :] if others else []
    if "was" in tags or (verb is None and "gesture" in tags):
        return True
    if clause.has("choose"):
        return bool({"wh", "they"} & set(tags))
    if verb is None:
        willed = tags[1:2] == ["will"] and ours(lead[0]) and "be" not in tags
        if willed or (tags[:2] == ["it", "be"] and (clause.follows_if or "then" in clause.joints)):
            return False  # "Osric shall tell what is there"; "if not, it is the Hall"
        told = after[:1] in ([""], ["will"]) and tags[0]  # "the Sceptre calls"
        past = any(word.text.endswith("ed") for word in lead[:2] if not word.tag)
        having = tags[:2] in (["we", "let"], ["let", "them"]) and not any(w.is_deed for w in lead)
        states = {"be", "wh", "they", "failed"} & set(tags)
        counts = tags[:1] in (["two"], ["three"], ["four"]) and others and others[0] is lead[1]
        return bool(told or past or having or states or counts or _describes(clause))
    if clause.has("join", "doom"):
        return "wh" in tags
    following = [word.tag for word in clause.words[len(clause.lead) + 1 :]]
    if verb.tag == "tackle" and verb.form and following[:1] == ["was"]:
        return True  # "I am getting killed"
    if verb.form == "ed" or (verb.text.lower() == "put" and "let" in tags and others):
        return not (others and {"let", "will"} & set(tags))  # "let the chest be searched"
    if others:
        # "The chest, search it" needs no comma, and "somebody kill her" is said to the party.
        terse = (not verb.form or verb.tag in vocabulary().spells) and "let" not in tags
        people = any(word.kind in (*_PEOPLE, "they", "wh") for word in others)
        return people or not terse or bool({"be", "will", "not"} & set(after))
    doing = verb.form == "ing" and (tags[:1] == ["be"] or any(map(ours, lead)))
    if "be" in tags and not doing and (verb.form or tags[-1] not in ("be", "will")):
        return True
    # With no subject, the verb may be one itself, as in "searching is slow".
    after = [tag for tag in following if tag != "magic"]
    noun = verb.form == "ing" or verb.tag in vocabulary().spells
    stated = {"be", "was", "will", "failed"} & set(
        after if noun else after[:1]
    ) and "let" not in tags
    return not any(map(ours, lead)) and bool(stated or (verb.form == "s" and "" in tags))


def _shares(clause: Clause, verb: Word | None, last: Clause) -> bool:
    joints, verbless = clause.joints, len(last.lead) == len(last.words)
    if last.mood is Mood.NEGATED:
        alike = last.has("go") or clause.hostile or not verb
        # "Stop guarding and attack".
        alike &= not (verb and not verb.form and any(word.form == "ing" for word in last.words))
        # With no joint, it is as in "I don't think | we should".
        return "or" in joints or (joints == {"and"} and alike) or (verbless and not joints)
    if last.mood is Mood.REMARK and joints == {"comma"} and not verb:
        # "It may be in the Hall, the Kitchen"; but "the chest is empty, the Hall next".
        bids = clause.words[0].tag == "to" or clause.has("please", "lets", "haste", "assent")
        return (last.words[-1].kind in ("place", "hide") and not bids) or clause.words[
            0
        ].tag == "at"
    if last.mood is Mood.REMARK and joints in ({"and"}, {"or"}):
        # A reason that only says how things are has ended: "go in as it is near, and search".
        reason = "because" in last.joints and (not verbless or last.has("they") or clause.hostile)
        theirs = reason or last.has("aside")
        theirs |= not verbless and last.has("let", "will", "to")
        return not verb or (not any(w.is_thing for w in clause.lead) and bool(verb.form or theirs))
    return (
        last.mood is Mood.REMARK
        and not joints
        and (last.has("aside") or clause.words[0].tag == "doom")
    )


def _of_a_fight(clause: Clause, verb: Word | None, ours: IsOurs) -> Mood:
    """A fight can lose the game, so it is ordered only in words that can mean little else."""
    words = [word for word in clause.words if word.tag not in ("filler", "please")]
    lead = [word for word in clause.lead if word in words]
    subject = max((number for number, word in enumerate(lead, 1) if ours(word)), default=0)
    between = {word.tag for word in lead[subject:]}
    aims = [word for word in words[subject:] if word.kind in _AIMS and word.side != "ours"]
    worked = clause.has("cast", "magic", "figure", "warn") or words[0].text.lower() == "use"
    if not (aims or worked) and clause.has("sleep", "trip") and len(words) > 1:
        return Mood.REMARK  # "I need some sleep"
    if verb is None:  # "an attack on Ysolt", but not "a good fight"
        return (
            Mood.COMMAND if any(word.role or clause.has("magic") for word in aims) else Mood.REMARK
        )
    if not aims and (clause.has("me") or (verb.form == "ing" and not all(w.tag for w in lead))):
        return Mood.REMARK
    cheer = aims and not (subject or verb.form) and between <= {"", "retract"}  # "yolo kill her"
    odd = {"", "at"} & between or ("be" in between and not subject)
    return Mood.DOUBTFUL if (odd and not cheer) or clause.has("maybe") else Mood.COMMAND


def _before(clause: Clause, after: Clause | None, first: bool) -> Mood:
    """What the next clause makes of a command."""
    verbless = len(clause.lead) == len(clause.words)
    if after and first and verbless and after.mood is Mood.REMARK and after.joints == {"and"}:
        return Mood.REMARK  # "the Kitchen and the Cellar are traps"
    doing = clause.has("be") and any(word.form == "ing" for word in clause.words)
    if clause.tells_of_others and (doing or (after and after.joints & {"so", "but"})):
        return Mood.REMARK  # "everyone is off to the Hall, so we stay"
    if clause.tells_of_others and clause.has("will") and clause.words[-1].tag in ("hurry", "flee"):
        return Mood.REMARK  # "kill her and the rest will run"
    would = any(word.tag == "will" and word.text.lower().endswith("d") for word in clause.lead)
    unreal = after and "but" in after.joints and would and clause.hostile  # "I would attack, but"
    wished = any(word.text.lower() == "like" for word in clause.lead)
    return Mood.COMMAND if not unreal else Mood.DOUBTFUL if wished else Mood.REMARK


def _is_fancy(condition: Clause, clause: Clause) -> bool:
    """As in "if I were a sceptre I would be in the Hall"."""
    would = any(word.tag == "will" and word.text.lower().endswith("d") for word in clause.lead)
    return would and any(word.text.lower() in ("were", "was") for word in condition.words[1:3])


def _doubt_cries(commands: list[Clause]) -> None:
    """ "Charge!" may be only a cry, in a mail that is otherwise about something else."""
    for clause in commands:
        others = [each for each in commands if each is not clause]
        bare = clause.hostile and not clause.has("cast", "flash", "shriek", "keep", "carry_on")
        bare &= not (clause.joints or any(w.is_thing for w in clause.words))
        bare &= not any(each.hostile or each.has("figure") for each in others)
        if bare and any(each.has("place", "hide", "carry_on") for each in others):
            clause.mood = Mood.DOUBTFUL
