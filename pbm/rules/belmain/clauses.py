"""Reading a plan's sentences clause by clause: who is to act, the verb, and the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pbm.rules.belmain import words
from pbm.rules.belmain.deeds import Deeds
from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.naming import Directory, Fault
from pbm.rules.belmain.words import VERBS, Deed, regex, verb_of

_SENTENCE = regex(r"[^.!;?]+[.!;?]*")
_BREAK = regex(r"((?:,|&| - |—|–|\band\b|\bthen\b|\bwhile\b|\bbut (?=don|do not|warn)|\(|\)| )+)")
_JOINT = regex(r"[,&—–()]| - |\b(?:and|then|while|but)\b")
_PURPOSE = regex(r" to (?=(?:search|look|check|find|detect|cast|recruit|claim|attack|guard)\b)")
_PARTY = regex(words.PARTY)
_WALKS = (Deed.GO, Deed.HURRY, Deed.SNEAK, Deed.SCOUT)
_LISTS = (Deed.SEARCH, Deed.DETECT, Deed.RECRUIT, Deed.FASTEN)


@dataclass(frozen=True)
class Clause:
    text: str
    line: str
    opens: bool  # its sentence
    later: bool = False  # it follows "then"


def clauses(line: str, directory: Directory) -> Iterator[Clause]:
    """Followers who are listed together stay in one clause, joined by "+"."""
    text = line.replace("’", "'").replace(":", " ").replace("+", " and ")
    text = words.ALL_COMERS.sub("guard here", words.SELF_DEFENCE.sub("", text))
    for sentence in _SENTENCE.findall(text):
        sentence = re.sub(r"(?i)\b(try|tries) and\b", r"\1 to", sentence.rstrip(".!; "))
        sentence = _PURPOSE.sub(_as_next_clause, sentence)
        pieces, joint = [""], ""
        for part in _BREAK.split(sentence.strip()):
            if _BREAK.fullmatch(part) and _JOINT.search(part):
                pieces += [part, ""]
            else:
                pieces[-1] += part
        opens, held = True, ""
        for piece, after in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
            piece, held = f"{held}{piece}".strip(), ""
            if after and _is_subject(piece, directory):
                held = piece + ("+" if "and" in after.lower() or "&" in after else ", ")
            elif piece:
                yield Clause(piece, line, opens, "then" in joint.lower())
                opens, joint = False, after
            else:
                joint = after


def _as_next_clause(to: re.Match[str]) -> str:
    """ "Go to the Hall to search it" is two orders, but "I want to go to search it" is one."""
    return (
        " and " if re.search(r"(?i)\b(?:to|into) the [\w' ]+$", to.string[: to.start()]) else to[0]
    )


def _is_subject(piece: str, directory: Directory) -> bool:
    """Whether it only says who is to act, as "Send Hob" does, so that the verb is still to come."""
    piece = re.sub(r"(?i)^(?:send|dispatch|recall) ", "", _without(words.LEAD_IN, piece))
    names = re.split(r"\+|, ", _without(words.DELEGATING, piece))
    return all(directory.follower(name) or _PARTY.fullmatch(name) for name in names)


def _without(lead: re.Pattern[str], text: str) -> str:
    while match := lead.match(text):
        text = text[match.end() :]
    return text


class ClauseReader:
    def __init__(self, draft: Draft, directory: Directory) -> None:
        self.draft, self.directory = draft, directory
        self.deeds = Deeds(draft, directory)
        self._verb: str | None = None  # the last one, which a list goes on with
        self._sent = False  # the errand in hand began with SEND, so the Queen is still the subject
        self._condition: str | None = None  # the last one

    def read(self, clause: Clause) -> None:
        draft = self.draft
        if clause.opens:
            draft.errand = draft.condition = self._verb = None
        if words.QUESTION.match(clause.text):
            raise Fault("hedged")
        if clause.opens and words.REPORTED.match(clause.text):
            raise Fault("unclear")
        text = words.WOULD_JOIN.sub(r"recruit \1", _without(words.LEAD_IN, clause.text))
        text = self._manner(self._conditions(words.REASON.sub("", text)))
        if words.NO_FIGHT.fullmatch(text) and not any("who" in step for step in draft.steps):
            return  # a party starts no fight unless it is told to
        if not text or words.PLEASANTRY.fullmatch(text):
            return
        if words.HEDGE.search(re.sub(r"(?i)\b(?:everyone|everybody) else", "", text)):
            raise Fault("hedged")
        who, text = self._subject(text)
        if not (verb := verb_of(text)):
            return self._verbless(text, clause)
        going = VERBS[verb[0]] in _WALKS
        if VERBS[verb[0]] is Deed.SEND and (errand := self._send(verb[1], clause.later)):
            verb = errand
        else:
            while VERBS[verb[0]] is Deed.GO and (inner := _second_verb(verb[1])):
                verb = inner  # "go search the chest"
            self._choose_doers(who, *verb, going=going)
        self._verb = verb[0]
        if verb != ("go", ""):  # the "go" of "go and look" adds nothing
            self._do(*verb, clause)
        return None

    def _do(self, verb: str, rest: str, clause: Clause) -> None:
        """If some words mean nothing, the verb and the one thing that is named will do."""
        try:
            self.deeds.do(verb, rest)
        except Fault as fault:
            slip = fault.facts.get("options")
            gist = fault.note in ("name", "unclear") and not slip and self._gist(verb, rest)
            if not gist:
                raise
            try:
                self.deeds.do(verb, gist)
            except Fault:
                raise fault from None
            self.draft.skimmed.append(clause.text)

    def _gist(self, verb: str, rest: str) -> str | None:
        """The one thing that these words name, if nothing among them could change the order."""
        if words.TWISTS.search(rest) or words.NEGATION.search(rest) or _holds_order(rest):
            return None
        if VERBS[verb] in _WALKS:  # "down the corridor to the Hall"
            rest = re.split(r"(?i)\b(?:to|towards?|into) ", rest)[-1]
        spans = self.directory.spans(rest) or re.findall(r"(?i)^(?:him|her|them)\b", rest)
        return spans[0] if len(spans) == 1 else None

    def _conditions(self, text: str) -> str:
        opposite = "found" if self._condition == "missing" else "missing"
        for pattern, condition in (
            (words.IF_MISSING, "missing"),
            (words.IF_FOUND, "found"),
            (words.OTHERWISE, opposite),
        ):
            if (match := pattern.match(text)) and self._is_looking():
                self.draft.condition = self._condition = condition
                return text[match.end() :].strip()
        return re.sub(rf"(?i)(?<=take it) {words.IF_FOUND.pattern}$", "", text)

    def _is_looking(self) -> bool:
        """Whether the plan looks for the Sceptre. To go somewhere and ask if it is there is to."""
        draft = self.draft
        if (
            draft.steps
            and draft.steps[-1]["do"] == "go"
            and draft.place in draft.own.places_to_search
        ):
            self.deeds.search("here")
        return any("hide" in step for step in draft.steps)

    def _manner(self, text: str) -> str:
        """Act on the words at the end that say how, and give what is left."""
        draft = self.draft
        while True:
            if match := words.WARNING.search(text):
                self.deeds.spells.warn = not match["none"]
                if draft.steps and "warn" in draft.steps[-1] and not match.start():
                    draft.steps[-1]["warn"] = self.deeds.spells.warn
            elif match := words.NO_HALTS.search(text):
                draft.press_on = True
            elif match := words.HASTE.search(text):
                draft.add("double")
            elif not (match := words.TRAILING.search(text)) or text.lower() in VERBS:
                return text
            text = text[: match.start()]

    def _subject(self, text: str) -> tuple[list[str] | None, str]:
        """Who is to act, and the rest. That is None if the clause does not say, and nobody for the
        party as a whole."""
        who: list[str] | None = None
        while True:
            text = _without(words.LEAD_IN, text)
            ordered = _without(words.DELEGATING, text)
            named, rest = self._names(ordered)
            if named is None or (ordered != text and not verb_of(_without(words.LEAD_IN, rest))):
                break
            who, text = named, rest
        if text.lower().startswith("to ") and verb_of(text[3:]):
            return who, self._subject(text[3:])[1]
        return who, text

    def _names(self, text: str) -> tuple[list[str] | None, str]:
        """The most words at the start that name the party or some of it, and those left."""
        parts = text.split()
        for size in range(min(len(parts), 12), 0, -1):
            names = re.split(r"\+|, ", " ".join(parts[:size]).rstrip(","))
            followers = [self.directory.follower(name) for name in names]
            crowd = [bool(_PARTY.fullmatch(name)) for name in names]
            rest = " ".join(parts[size:])
            if all(any(pair) for pair in zip(followers, crowd, strict=True)):
                whole = any(crowd) or self.draft.own.party.queen in followers
                return [] if whole else [str(name) for name in followers], rest
            if self.draft.errand and names[0].lower() in (
                "them",
                "him",
                "her",
                "they",
                "he",
                "she",
            ):
                return self.draft.errand["figures"], rest
        return None, text

    def _send(self, text: str, later: bool) -> tuple[str, str] | None:
        """Start the errand, if the words name followers, and give its first order."""
        self.draft.errand = None
        who, rest = self._names(text)
        if not who:
            return None
        self.draft.send(who, later)
        self._sent = True
        rest = re.sub(r"(?i)^(?:(?:off|ahead|out|away|alone|on an errand) )+", "", rest)
        if not rest:
            raise Fault("unclear")
        return _second_verb(rest) or ("go", rest)

    def _choose_doers(self, who: list[str] | None, verb: str, rest: str, going: bool) -> None:
        """Followers leave the party only if told to go or to stay. All else it does with them."""
        draft, deed = self.draft, VERBS[verb]
        if who is None:
            elsewhere = going and self._sent and not re.fullmatch(r"(?i)|back", rest)
            if elsewhere or deed is Deed.READY:
                draft.errand = None
        elif not (draft.errand and draft.errand["figures"] == who):
            draft.errand = None
            parting = going or verb in ("stay", "wait", "remain")
            if who and (parting or all(map(draft.own.is_away, who))):
                draft.send(who)
                self._sent = False

    def _verbless(self, text: str, clause: Clause) -> None:
        """The next of a list, as in "search the desk and the chest"; or a place, to go to."""
        if words.NEGATION.search(text):
            raise Fault("hedged")
        verb = self._verb
        if verb == "cast" and self.draft.steps and "hide" in self.draft.steps[-1]:
            verb = "detect"
        if text and not (self.directory.mentioned(text) or _holds_order(text)) and clause.opens:
            return self.draft.skimmed.append(clause.text)  # a sentence of talk
        if text and verb and VERBS[verb] in _LISTS:
            return self.deeds.do(verb, text)
        alone = clause.opens and not self.draft.plan and not clause.line.endswith((".", ","))
        if text and (alone or (verb and VERBS[verb] in _WALKS)):
            try:
                self.draft.add("go", place=self.directory.place(text, self.draft.spot))
                self._verb = "go"
                return None
            except Fault as fault:
                if fault.note != "name":
                    raise
        raise Fault("unclear")


def _holds_order(text: str) -> bool:
    """Whether any of its words is a verb that does something, or a call for haste or magic."""
    parts = text.lower().split()
    verbs = [VERBS[verb[0]] for n in range(len(parts)) if (verb := verb_of(" ".join(parts[n:])))]
    telling = re.search(rf"(?i)magic|spell|door|{words.SCEPTRE}|surrender", text)
    return bool(telling) or any(deed is not Deed.GO for deed in verbs)


def _second_verb(text: str) -> tuple[str, str] | None:
    """The verb of "to search the chest", but none of "to the Hall" or "back to the Hall"."""
    verb = verb_of(re.sub(r"(?i)^to ", "", text))
    walking = verb and VERBS[verb[0]] is Deed.GO and verb[0] not in ("go", "walk", "head")
    return None if walking or re.match(r"(?i)(?:to )?guard room", text) else verb
