"""Cutting the Leader's words into a Goal and clauses, each of which may be one step of a plan."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from pbm.api import Names
from pbm.rules.norman.mentions import Mention, mentions, sentences, values, words
from pbm.rules.norman.state import Heist

_ITEM = re.compile(
    r"(?i)(?:^[\s*]*(?:(?:action|step) ?(\d)?\b[.):\s-]*|(\d)(?:[.):]| ?[-–]| )|[-•*–] )"
    r"|(?<=\s)(\d)\) )[*\s]*"
)
_THEN = re.compile(
    r"(?i);|->|→|(?:\band )?\b(?:then|after that|afterwards|finally|lastly|followed by)\b,?"
    r"|^(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|next(?! up)|last(?! time))\b,?"
)
_JOINT = re.compile(r"(?i)(?:,? (?:and|while|whilst|&|but|so)|[,:]| [-–—]) ")
_LISTING = re.compile(r"(?i)\s*(?:\([^)]*\))?\s*(,|,? ?(?:and|&|\+|/|n))?\s*(?:the )?")
_GOAL = re.compile(
    r"(?i)\b(?:goal|aim|objective|mission)\b(?: (?:this time|now|here|for \w+ \w+))?"
    r"(?:[*\s]*(?:[:=–—-]|is(?: now)?\b:?|['’]s\b|will be\b)|(?<=^goal) )[*\s]*(?:to )?"
)
_CREW = "gang|team|guys|folks|lads|people|crew|chaps|everyone|everybody|all"
_RALLYING = re.compile(rf"(?i)!$|\b(?:{_CREW})\W*$")
_IN_TURN = re.compile(r"(?i)(?:and )?(?:then|after|finally|lastly|we|every\w+|all|norman)\b|\w+ly,")
_WISH = re.compile(
    r"(?i)\b(?:(?:we|i|norman)(?:['’]re| are| is)? (?:just |now )?(?:needs?|wants?|ha(?:ve|s)"
    r"|going|trying|got)(?: us)? to|(?:we|i)(?:['’]re)? (?:gonna|gotta|wanna)"
    r"|let['’]?s|(?:plan|idea) is to"
    r"|time to|plan ?[:–—-]|we should|^trying to|^to(?= [^:]+:))"
    r" (?:(?:try (?:to|and)|just) )?"
    rf"(?!(?:go|roll|do (?:it|this)|try \w+)(?:,? (?:{_CREW}))?\W*$)"
)
# A verb with nobody to do it, told from a remark by what follows: "rob the bank", "get inside".
_COMMAND = re.compile(
    r"(?i)(?:(?:ok|okay|right|so|now)\W+)*(?!(?:what|just|such|sorry|thanks|heres?|thats|its|not"
    r"|for|in|on|at|with|after|all|we|\w+ing)\b)(?P<goal>\w+ (?:the|an?|some|his|her|their|that"
    r"|in|into|inside|out|past|through|away|it|him|them)\b[^?]*)"
)
_SO_THAT = re.compile(r"(?i),? so (?:that )?(?:we|norman) can ")
_AFTERTHOUGHT = re.compile(
    r"(?i)(?:[,;]| [-–—]|,? (?:but|and)) (?:otherwise|(?:the )?rest (?:is|looks|of it)"
    r"|everything else|(?:apart from|other than) that|(?:drop|remove|add) (?:action|step))\b.*"
    r"|,? (?:otherwise (?:yes|fine|ok|good)|instead|please|thanks)$|, (?:yes|ok|okay)$"
)
_BRACKETS = re.compile(r"\([^()]*\)")
_FULL_LINE = 60  # a mail program may have wrapped a line that is longer than this
_LONGEST_PLAN = 1500  # characters that are read; any more are named as unread
_MOST_JOINTS = 20


@dataclass
class Clause:
    text: str
    found: list[Mention]  # outside brackets
    listed: bool = False
    follows: bool = False  # it comes after a word such as "then"

    @property
    def who(self) -> bool:
        return bool(values(self.found, "critter", "everybody"))

    @property
    def what(self) -> bool:
        return bool(values(self.found, "action", "part", "verb", "skill"))


@dataclass
class Outline:
    goals: list[str] = field(default_factory=list)  # that are called so
    wish: str = ""  # as in "we need to get in"
    heading: str = ""  # as in "steal the marrow", a sentence of its own before any step
    clauses: list[Clause] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)


def stated_goal(text: str) -> tuple[str, bool]:
    """The Goal in these words, if any, and whether they call it one."""
    for marker in (_GOAL, _WISH):
        for sentence in sentences(text):
            if (start := marker.search(sentence)) and not sentence.endswith("?"):
                return bare_goal(sentence[start.end() :]), marker is _GOAL
    return "", False


def bare_goal(text: str) -> str:
    """Without what is said to the mailbox, such as "otherwise yes"."""
    return _AFTERTHOUGHT.sub("", text.strip(" .,!*…:")).rstrip(",")


def outline(heist: Heist, names: Names, text: str) -> Outline:
    cutter = _Cutter(heist, names)
    for line in unwrapped(text[:_LONGEST_PLAN]):
        before, *rest = _ITEM.split(line)
        cutter.add(before, listed=False)
        for *numbers, item in zip(*[iter(rest)] * 4, strict=True):
            cutter.outline.numbers += [int(number) for number in numbers if number]
            cutter.add(item, listed=True)
    if words(beyond := text[_LONGEST_PLAN:]):
        cutter.outline.clauses.append(Clause(beyond.strip(), [], listed=True))
    return cutter.outline


def unwrapped(text: str) -> list[str]:
    lines: list[str] = []
    above = ""
    for line in map(str.strip, text.split("\n")):
        if len(above) > _FULL_LINE and above[-1] not in ".!?:)" and line[:1].islower():
            lines[-1] += f" {line}"
        elif line:
            lines.append(line)
        above = line
    return lines


class _Cutter:
    def __init__(self, heist: Heist, names: Names) -> None:
        self.heist, self.names, self.outline = heist, names, Outline()

    def clause(self, text: str) -> Clause:
        text = text.strip(" ,.:*–—-")
        for inside in _BRACKETS.findall(text):
            if self.is_cast(inside):
                text = text.replace(inside, f"by {inside[1:-1]}")
        return Clause(text, mentions(self.heist, self.names, _masked(text), self.heist.leader))

    def is_cast(self, text: str) -> bool:
        """Whether it holds only names."""
        found = mentions(self.heist, self.names, text, self.heist.leader)
        named = sum(len(words(text[m.start : m.end])) for m in found if m.kind == "critter")
        return 0 < named == len([word for word in words(text) if word != "and"])

    def is_cheer(self, sentence: str) -> bool:
        """A short cry that gives nobody anything to do, such as "Last push, gang!"."""
        if len(words(sentence)) > 6 or not _RALLYING.search(sentence) or _IN_TURN.match(sentence):
            return False
        named = values(self.clause(sentence).found, "critter", "action")
        return not (named or _GOAL.search(sentence) or _WISH.search(sentence))

    def heading(self, sentence: str) -> str:
        command = _COMMAND.fullmatch(sentence)
        named = values(self.clause(sentence).found, "critter", "action")
        return bare_goal(command["goal"]) if command and not named else ""

    def add(self, text: str, listed: bool) -> None:
        kept = self.outline.clauses
        for sentence in [text] if listed and _BRACKETS.search(text) else sentences(text):
            if not (listed or self.outline.heading or any(each.who or each.what for each in kept)):
                self.outline.heading = self.heading(sentence)
            if not listed and self.is_cheer(sentence):
                if any(each.what for each in kept):  # among the steps, it may be one after all
                    kept.append(self.clause(sentence))
                continue
            cuts = [cut.span() for cut in _THEN.finditer(_masked(sentence))]
            for (_, start), (end, _) in pairwise([(0, 0), *cuts, (len(sentence), 0)]):
                run = sentence[start:end]
                for place, clause in enumerate(
                    self.split(self.without_goal(run, listed or bool(start)))
                ):
                    clause.listed, clause.follows = listed, bool(start) and not place
                    if words(clause.text):
                        kept.append(clause)
                        listed = False

    def without_goal(self, text: str, in_turn: bool) -> str:
        plan, text = self.outline, text.strip()
        stated = _GOAL.search(_masked(text))
        # Once the steps have begun, "we need to run" is another of them.
        whole = self.clause(text)
        a_step = in_turn or (any(c.what for c in plan.clauses) and whole.who and whole.what)
        first = not (a_step or plan.goals or plan.wish)
        start = stated or (first and _WISH.search(text)) or _SO_THAT.search(text)
        if not start or text.endswith("?"):
            return text
        rest = text[start.end() :]
        # The Goal runs until somebody is given something to do.
        joints = [*_JOINT.finditer(rest)][:_MOST_JOINTS]
        ends = (j for j in joints if self.assigns(rest[j.end() :][:80], True))
        end = next(ends, None)
        goal = bare_goal(rest[: end.start() if end else None])
        if stated:
            plan.goals.append(goal)
        elif self.assigns(goal, at_once=False):
            return text
        else:
            plan.wish = plan.wish or goal
        before = text[: start.start()]
        kept = before if self.clause(before).what else ""
        return f"{kept}, {rest[end.end() :] if end else ''}"

    def assigns(self, text: str, at_once: bool) -> bool:
        clause = self.clause(text)
        named = [each for each in clause.found if each.kind in ("critter", "action")]
        return bool(named) and clause.what and (not at_once or named[0].start < 6)

    def split(self, text: str) -> Iterator[Clause]:
        """At each "and" or comma that has a whole step before it, and another after it."""
        whole = self.clause(text)
        text, start = whole.text, 0
        joints = [j for j in _JOINT.finditer(_masked(text)) if not _in_a_list(whole, j.start())]
        for joint, following in pairwise([*joints[:_MOST_JOINTS], None]):
            assert joint
            left = self.clause(text[start : joint.start()])
            right = self.clause(text[joint.end() : following.start() if following else None])
            if left.what and (left.who or values(left.found, "action")) and _is_new(left, right):
                yield left
                start = joint.end()
        yield self.clause(text[start:])


def _masked(text: str) -> str:
    return _BRACKETS.sub(lambda found: " " * len(found[0]), text)


def _in_a_list(clause: Clause, place: int) -> bool:
    """Whether this place is between two names of one list, which ends at the name after "and"."""
    closed = False
    for one, other in pairwise(clause.found):
        link = _LISTING.fullmatch(clause.text, one.end, other.start)
        joined = link and one.kind == other.kind == "critter" and not (closed and link[1] == ",")
        if one.end <= place < other.start:
            return bool(joined)
        closed = bool(joined and link and link[1] != ",")
    return False


def _is_new(left: Clause, right: Clause) -> bool:
    if values(right.found, "action"):
        return bool(values(left.found, "action", "verb")) or right.who
    if right.who and right.found[0].start < 16:
        return left.who and (right.what or len(words(right.text)) > 1)
    opens = right.found and right.found[0].kind == "verb" and right.found[0].start == 0
    by_verb = not values(left.found, "action", "part")
    return bool(opens and by_verb and right.found[0].value not in values(left.found, "verb"))
