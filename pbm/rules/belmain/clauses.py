"""Cutting a line into sentences, and a sentence into clauses."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import groupby, pairwise

from pbm.rules.belmain.words import Word, vocabulary

IsOurs = Callable[[Word], bool]

WALKS = ("go", "sneak", "hurry", "flee", "scout", "send", "bring", "carry_on", "press_on", "double")
HOSTILE = (
    "attack",
    "strike",
    "knock_out",
    "doom",
    "shoot",
    "chase",
    "flash",
    "bolt",
    "sleep",
    "shriek",
    "trip",
)
CONDITIONS = frozenset(("if", "unless", "when"))
_JOINTS = {"comma", "and", "so", "while", "then", "but", "or", "otherwise"}
_LEADS = {*CONDITIONS, "because", "before", "after", "sooner"}
_STATES = ("be", "was", "found", "failed", "attacked", "locked")
_BEFORE_A_VERB = ("to", "with", "will", "not", "we", "they", "let", "lets", "be", "my", "the", "a")
_AFTER_A_TEST = ("the", "name", "it", "we", "lets")
_GOVERNING = "vague tackle send recruit leave recall dismiss bring take check watch".split()  # noqa: SIM905
_SPOKEN = re.compile(r"(?i)(?:^\W*|[.,!] |\b(?:is|says?|cr(?:y|ies)|shouts?|commands?):? )$")
_QUOTED = re.compile(r'(?<!\d)["“`][^"“”`]*["”`]?')


class Mood(Enum):
    COMMAND = auto()
    DOUBTFUL = auto()  # it may be an order
    QUESTION = auto()
    NEGATED = auto()
    REMARK = auto()


@dataclass(eq=False)
class Clause:
    line: str
    joints: set[str] = field(default_factory=set)  # the tags of the words and marks before it
    words: list[Word] = field(default_factory=list)
    mood: Mood = Mood.COMMAND
    asks: bool = False  # its sentence ends in a question mark
    quoted: bool = False
    follows_if: bool = False
    adds: bool = False  # it has such a word as "also"
    trailing: bool = False  # a condition that was typed after the one clause that hangs on it

    @property
    def text(self) -> str:
        edges = [edge for word in self.words for edge in word.span]
        return self.line[min(edges) : max(edges)]

    @property
    def lead(self) -> list[Word]:
        """The words before its first verb."""
        verbs = (number for number, word in enumerate(self.words) if word.is_verb)
        return self.words[: next(verbs, None)]

    @property
    def hostile(self) -> bool:
        charms = any(word.tag == "charm" and word.role == "with" for word in self.words)
        return not charms and any(word.tag in HOSTILE for word in self.words)

    @property
    def tells_of_others(self) -> bool:
        """Whether it says what "everyone" does or will do, who may be the other players."""
        lead, tags = self.lead, {word.tag for word in self.lead}
        said = [word for word in lead if word.tag != "filler"]
        crowd = any(word.tag in ("party", "others") and word.side != "ours" for word in said[:2])
        verb = self.words[len(lead) :][:1]
        return bool(crowd and verb and "we" not in tags and (verb[0].form or "will" in tags))

    def has(self, *kinds: str) -> bool:
        return any(word.kind in kinds or word.tag in kinds for word in self.words)


def sentences(line: str, words: list[Word], ours: IsOurs) -> Iterator[list[Clause]]:
    """Each with its clauses in the order in which they are to be done."""
    # Speech may be an order, but not what a sentence quotes, as our own mail quotes orders.
    quotes = [q.span() for q in _QUOTED.finditer(line) if not _SPOKEN.search(line[: q.start()])]
    runs = [list(run) for _, run in groupby(words, lambda word: word.tag in ("stop", "query"))]
    for run, marks in zip(runs, [*runs[1:], []], strict=False):
        clauses = [] if run[0].tag in ("stop", "query") else list(_clauses(line, run, ours))
        for clause in clauses:
            clause.asks = any(mark.tag == "query" for mark in marks)
            clause.quoted = any(a <= word.span[0] < b for a, b in quotes for word in clause.words)
        if clauses:
            yield _in_order(_with_topics(_with_invitations(clauses, ours), ours))


def _clauses(line: str, words: list[Word], ours: IsOurs) -> Iterator[Clause]:
    clause = Clause(line)
    for word, after in zip(words, [*words[1:], None], strict=True):
        ends = not after or after.tag in _JOINTS
        if word.tag == "sooner" and ends and clause.words and "first" not in word.text.lower():
            clause.joints |= {"sooner"}  # "search it on the way"
        elif (
            word.text.lower() == "also" and clause.words and clause.words[-1].tag in ("we", "will")
        ):
            pass  # "can we also"
        elif word.tag not in _JOINTS | _LEADS:
            asks = after and _opens_request(clause, word, after)
            if (cut := len(clause.words) if asks else _cut(clause, word, ours)) is not None:
                done, clause = clause, Clause(line, words=clause.words[cut:])
                del done.words[cut:]
                yield done
            clause.words.append(word)
        elif all(each.tag == "filler" for each in clause.words):
            clause.joints |= {word.tag}
        elif word.tag in _LEADS or not _awaits_verb(clause, ours):
            yield clause
            clause = Clause(line, {word.tag})
        clause.adds |= vocabulary().is_adding(word)
    if any(each.tag != "filler" for each in clause.words):
        yield clause


def _awaits_verb(clause: Clause, ours: IsOurs) -> bool:
    """Whether it has only said who is to act, as "I want Hob" or "send Hob" has."""
    idle = "filler will let lets please the my to send recall tackle".split()  # noqa: SIM905
    return all(ours(word) and not word.role for word in clause.words if word.tag not in idle)


def _opens_request(clause: Clause, word: Word, after: Word) -> bool:
    """As in "while she is busy could we leave", but not in "what can we do"."""
    said = [each for each in clause.words if each.tag != "filler"]
    inverted = word.text.lower() in ("can", "could", "shall") and after.tag == "we"
    return inverted and len(said) > 1 and not clause.has("wh")


def _cut(clause: Clause, word: Word, ours: IsOurs) -> int | None:
    """Where a new clause began, if this word shows that one has, with no mark or joining word."""
    words, end = clause.words, len(clause.words)
    said = [each for each in words if each.tag != "filler"]
    verbs = [each.tag for each in said if each.is_verb or each.tag in _STATES]
    if not said:
        return None
    last = said[-1]
    if clause.joints & CONDITIONS:  # "if not go outside", "if it is empty the desk"
        settled = last.tag in ("failed", "found", "nobody") and word.tag in _AFTER_A_TEST
        bare = [each.text.lower() for each in said] == ["not"] and (word.is_verb or word.is_thing)
        # "Once we have the Sceptre head for the Hall."
        whole = last.is_thing and {"let", "be", "was"} & {each.tag for each in said[1:-1]}
        stated = last.tag in ("", "asleep") and "be" in verbs  # "when she is dead go"
        stated |= last.tag == "be" and words[-1].tag == "filler"  # "once she is down go"
        bare |= bool((whole or stated) and word.is_verb and not word.form)
        if settled or bare or (word.tag == "we" and said[1:] and not verbs):
            return end
    if word.text.lower() in ("rather than", "instead of") and last.kind in ("place", "hide"):
        return end
    if not verbs:
        return end if word.text == "READY" and not ours(said[0]) else None
    governed = verbs[-1] in _GOVERNING
    if word.tag in ("we", "they", "lets", "not", "ready"):
        glued = last.tag in ("will", "be", "was", "not") or (last.is_verb and governed)
        return None if glued else end
    if word.tag in ("be", "was", "will") and last.kind in ("figure", "it", "that", "there"):
        return None if governed or said[0].form == "ing" else words.index(last) or None
    if not word.is_verb or word.form in ("ing", "ed") or last.tag in _BEFORE_A_VERB:
        return None
    dozes = word.tag == "sleep" and not word.text.lower().startswith("sleep")  # "zap her senseless"
    if (
        word.tag == "join"
        or dozes
        or (governed and (ours(last) or word.tag in vocabulary().spells))
    ):
        return None  # "get her to join", "send Hob search it", "make her sleep"
    if ours(last) and last.tag != "me" and not last.role:  # "Hob attacks Tilda shoots"
        while end and (ours(words[end - 1]) or words[end - 1].tag in ("my", "the", "let")):
            end -= 1
        return end or None
    return None if last.is_verb or word.form or verbs[-1] == "watch" else end


def _with_invitations(clauses: list[Clause], ours: IsOurs) -> list[Clause]:
    """In "see if Marl and Perkin will join" the last words are said of both."""
    for clause, after in reversed(list(pairwise(clauses))):
        names = clause.words[-1], after.words[0]
        listed = after.joints <= {"and", "comma"} and after.has("join")
        asking = all(w.tag in ("check", "tackle", "vague") for w in clause.words if w.is_verb)
        if listed and asking and all(w.kind == "figure" and not ours(w) for w in names):
            clause.words += after.words[1:]
    return clauses


def _with_topics(clauses: list[Clause], ours: IsOurs) -> list[Clause]:
    """Join such as "Orla: charm" into one clause."""
    if len(clauses) > 1 and clauses[1].joints == {"comma"}:
        topic, comment = clauses[:2]
        named = all(word.tag in ("name", "the") and not ours(word) for word in topic.words)
        bare = comment.words[0].is_verb and not any(word.is_thing for word in comment.words)
        if named and bare and topic.has("figure"):
            return [replace(topic, words=comment.words + topic.words), *clauses[2:]]
    return clauses


def _in_order(clauses: list[Clause]) -> list[Clause]:
    ordered = list(clauses)
    for number, clause in enumerate(clauses):
        first = clause.words[0]
        clause.follows_if = bool(number and clauses[number - 1].joints & CONDITIONS)
        if first.text.lower() == "should" and len(clause.lead) > 1 and not clause.asks:
            clause.joints |= {"if"}  # "should she run"
        following = clauses[number + 1 : number + 2]
        comes = any(word.tag in WALKS and word.form == "s" for word in clause.words[1:3])
        if first.tag == "anyone" and comes and following and following[0].hostile:
            clause.joints |= {"if"}  # "whoever comes in, jump them"
        opens = bool(following) and (not number or bool(clause.joints & _JOINTS))
        if clause.joints & CONDITIONS and number:
            # With no mark before it, it still opens an order that follows, as in "search the desk
            # if not go outside". But then no fight may rest on that guess.
            opens |= bool(following and not following[0].joints and not clauses[number - 1].hostile)
            opens &= not any(each.joints & {"otherwise", "but", "and"} for each in following)
            clause.trailing = not (opens or clause.joints & {"and", "then"})
        sooner = clause.joints & {"sooner", "after"} and not clause.hostile
        if number and (clause.trailing or (sooner and ("sooner" in clause.joints or not opens))):
            ordered[number - 1], ordered[number] = ordered[number], ordered[number - 1]
        elif "before" in clause.joints and following and not number:
            ordered[:2] = ordered[1::-1]
    return ordered
