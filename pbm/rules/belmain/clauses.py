"""Reading a clause that commands something: who is to act, the verb, and the rest."""

import re

from pbm.rules.belmain import mood, words
from pbm.rules.belmain.deeds import Deeds
from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.naming import Directory, Fault
from pbm.rules.belmain.sentences import Clause
from pbm.rules.belmain.words import VERBS, Deed, regex, verb_of, without

_PARTY = regex(words.PARTY)
_WALKS = (Deed.GO, Deed.HURRY, Deed.SNEAK, Deed.SCOUT)
_LISTS = (Deed.SEARCH, Deed.DETECT, Deed.RECRUIT, Deed.FASTEN)
_HARMLESS = (Deed.GO, Deed.SNEAK, Deed.FLEE, Deed.SEARCH, Deed.DETECT, Deed.RECRUIT)
# Before a verb, these make it somebody else's deed, or only the subject of a remark.
_NO_LEAD = regex(r"\b(?:to|they|she|he|it|who|why|how|what|\w+(?:ed|'s|'re))\b")


class ClauseReader:
    def __init__(self, draft: Draft, directory: Directory) -> None:
        self.draft, self.directory = draft, directory
        self.deeds = Deeds(draft, directory)
        self._verb: str | None = None  # the last one, which a list goes on with
        self._sent = False  # the errand in hand began with SEND, so the Queen is still the subject
        self._condition: str | None = None  # the last one
        self.talk_in: str | None = None  # the last line that had a clause passed over
        self.name_alone = False  # the last clause that was obeyed had no verb

    def core(self, clause: Clause) -> str:
        """The clause without its lead-in and its reasons. Words of manner are acted on."""
        if clause.opens:
            self.draft.errand = self.draft.condition = self._verb = None
        text = mood.as_condition(clause.text)
        text = words.WOULD_JOIN.sub(r"recruit \1", without(words.LEAD_IN, text))
        text = re.sub(r"(?i)^recruit (?:s?he|they)$", "recruit them", text)
        text = re.sub(r"(?i)^(?:because|cos|since|that way|so that)\b.*", "", text)
        return self._manner(self._conditions(words.REASON.sub("", text)))

    def obey(self, text: str, clause: Clause) -> None:
        who, text = self._subject(text)
        if words.JOINING.search(text) and self.draft.own.strangers_in_sight:
            named = self.directory.spans(text) or re.findall(r"(?i)\b(?:him|her|them)\b", text)[:1]
            if len(named) == 1 and not mood.is_hostile(text):
                text = f"recruit {named[0]}"
        if not (verb := verb_of(text) or self._later_verb(text, clause)):
            return self._verbless(text, clause)
        self.name_alone = False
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
            self.draft.pass_over(clause.text)

    def _gist(self, verb: str, rest: str) -> str | None:
        """The one thing that these words name, if nothing among them could change the order."""
        rest = re.sub(r"(?i)^past \w+ (?=to )", "", rest)
        if verb == "get":
            return None  # with more words, it is seldom an attack
        if words.TWISTS.search(rest) or mood.NEGATION.search(rest) or _holds_order(rest):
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
            text = text[: match.start()] + text[match.end() :]

    def _subject(self, text: str) -> tuple[list[str] | None, str]:
        """Who is to act, and the rest. That is None if the clause does not say, and nobody for the
        party as a whole."""
        who: list[str] | None = None
        while True:
            text = without(words.LEAD_IN, text)
            ordered = without(words.DELEGATING, text)
            named, rest = self._names(ordered)
            if named is None or (ordered != text and not verb_of(without(words.LEAD_IN, rest))):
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
            parting = going or verb in ("stay", "wait", "remain") or verb.startswith("hold ")
            if who and (parting or all(map(draft.own.is_away, who))):
                draft.send(who)
                self._sent = False

    def _verbless(self, text: str, clause: Clause) -> None:
        """The next of a list, as in "search the desk and the chest"; or only a place or a thing."""
        verb, meant = self._verb, self.deeds.meant
        if verb == "cast" and self.draft.steps and "hide" in self.draft.steps[-1]:
            verb = "detect"
        if not text or clause.line in (f"{text}.", f"{text},"):
            raise Fault("unclear")  # a name alone may be the wrapped end of a sentence
        listed = verb and (VERBS[verb] in _LISTS or (clause.joint == "and" and meant.is_foe(text)))
        if verb and listed and not (clause.later and meant.is_room(text)):
            return self.deeds.do(verb, text)
        if self.talk_in == clause.line and text == clause.text and not clause.later:
            raise Fault("unclear")  # amid talk, a name alone is more of the talk
        self.name_alone = not verb
        if meant.is_room(text):
            self._verb = "go"
        elif meant.is_hide(text):
            self._verb = "search"
        else:
            raise Fault("unclear")
        return self.deeds.do(self._verb, text)

    def _later_verb(self, text: str, clause: Clause) -> tuple[str, str] | None:
        """An order after a few words that mean nothing here. A fight is never begun on a guess."""
        parts = text.split()
        for start in range(1, min(len(parts), 8)):
            lead, verb = " ".join(parts[:start]), verb_of(" ".join(parts[start:]))
            if _NO_LEAD.search(lead) or words.TWISTS.search(lead) or self.directory.spans(lead):
                return None
            if parts[start].lower() in ("into", "towards", "toward"):
                verb = "go", " ".join(parts[start:])
            if not verb or VERBS[verb[0]] not in _HARMLESS:
                continue
            spans = self.directory.spans(verb[1])
            if spans and (VERBS[verb[0]] is not Deed.GO or self.deeds.meant.is_place(spans[0])):
                self.draft.pass_over(clause.text)
                return verb
        return None


def _holds_order(text: str) -> bool:
    """Whether any of its words is a verb that does something, or a call for haste or magic."""
    telling = re.search(rf"(?i)magic|spell|door|{words.SCEPTRE}|surrender", text)
    return bool(telling) or any(VERBS[verb] is not Deed.GO for verb in words.verbs_in(text))


def _second_verb(text: str) -> tuple[str, str] | None:
    """The verb of "to search the chest", but none of "to the Hall" or "back to the Hall"."""
    verb = verb_of(re.sub(r"(?i)^to ", "", text))
    walking = verb and VERBS[verb[0]] is Deed.GO and verb[0] not in ("go", "walk", "head")
    return None if walking or re.match(r"(?i)(?:to )?guard room", text) else verb
