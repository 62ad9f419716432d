"""Cutting a line of a plan into clauses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbm.rules.belmain import mood, words
from pbm.rules.belmain.naming import Directory
from pbm.rules.belmain.words import regex, without

_SENTENCE = regex(r"[^.!;?]+[.!;?]*")
_JOINING = r"[,&—–()]| - |\b(?:and|then|while|whilst|but|so(?! that|,|$))\b"
_BREAK = regex(rf"((?:{_JOINING}| )+)")
_JOINT = regex(_JOINING)
_PURPOSE = regex(r" to (?=(?:search|look|check|find|detect|cast|recruit|claim|attack|guard)\b)")
_PARTY = regex(words.PARTY)
_SHORTHAND = {
    "’": "'",
    r"^\W*(?:\d+[.)] )?|[:*_]": " ",
    r"\+| n | 'n' ": " and ",
    r" 2 (?=[a-z])": " to ",
    r"(?<!\w)'?em\b": "them",
    r"\bw/ ?": "with ",
    r" ?-+> ?": " at ",
    r"\boff with (her|his) head": "kill them",
    r"\buse (?:\w+ )?magic to (?:check|search|look \w+)": "detect",
    r"\brm\b": "room",
    r"\b(try|tries) and\b": r"\1 to",
    r"(?<=\w) (?=otherwise\b)": ", ",
    r"\bif so\b": "if found",
    r"\bso (?=nobody|no one|\w+ (?:can|don'?t|won'?t|doesn'?t))": "so that ",
}


@dataclass(frozen=True)
class Clause:
    text: str
    line: str
    opens: bool  # its sentence
    joint: str = ""  # the words and marks before it
    closes: bool = True
    inert: bool = False  # its sentence is a question, a quotation, or in the words of our own mail

    @property
    def later(self) -> bool:
        return "then" in self.joint


def clauses(line: str, directory: Directory) -> Iterator[Clause]:
    """Followers who are listed together stay in one clause, joined by "+"."""
    text = re.sub(r'^["“`]([^"“”`]+)["”`]\W*$', r"\1", line)
    for short, long in _SHORTHAND.items():
        text = re.sub(short, long, text, flags=re.IGNORECASE)
    text = words.ALL_COMERS.sub("guard here", words.SELF_DEFENCE.sub("", " ".join(text.split())))
    text = words.COURTESY.sub("", text)
    for sentence in _SENTENCE.findall(text):
        sentence = mood.as_command(sentence.strip())
        inert = bool(mood.QUESTION.search(sentence) or words.REPORTED.match(sentence))
        inert |= bool(re.search('["“”]', sentence))
        sentence = _PURPOSE.sub(_as_next_clause, sentence.rstrip(".!;? "))
        parts = list(_parts(sentence, directory))
        for number, (joint, piece) in enumerate(parts, 1):
            yield Clause(piece, line, number == 1, joint, number == len(parts), inert)


def _parts(sentence: str, directory: Directory) -> Iterator[tuple[str, str]]:
    pieces, joint, held = [""], "", ""
    for part in _BREAK.split(sentence):
        if _BREAK.fullmatch(part) and _JOINT.search(part):
            pieces += [part, ""]
        else:
            pieces[-1] += part
    for piece, after in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        piece, held = f"{held}{piece}".strip(), ""
        if after and _is_subject(piece, directory):
            held = piece + ("+" if "and" in after.lower() or "&" in after else ", ")
            continue
        if piece:
            yield joint, piece
        joint = after.strip().lower()


def _as_next_clause(to: re.Match[str]) -> str:
    """ "Go to the Hall to search it" is two orders, but "I want to go to search it" is one."""
    return (
        " and " if re.search(r"(?i)\b(?:to|into) the [\w' ]+$", to.string[: to.start()]) else to[0]
    )


def _is_subject(piece: str, directory: Directory) -> bool:
    """Whether it only says who is to act, as "Send Hob" does, so that the verb is still to come."""
    piece = re.sub(r"(?i)^(?:send|dispatch|recall) ", "", without(words.LEAD_IN, piece))
    names = re.split(r"\+|, ", without(words.DELEGATING, piece))
    return all(directory.follower(name) or _PARTY.fullmatch(name) for name in names)
