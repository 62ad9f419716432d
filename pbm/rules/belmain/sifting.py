"""Which clauses of a mail are obeyed, which are passed over, and which spoil the whole of it."""

import re

from pbm.rules.belmain import mood, words
from pbm.rules.belmain.clauses import ClauseReader
from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.naming import Directory, Fault
from pbm.rules.belmain.sentences import Clause


class Sifter:
    def __init__(self, draft: Draft, directory: Directory) -> None:
        self.draft, self.directory = draft, directory
        self.reader = ClauseReader(draft, directory)
        self._supposing = False  # within an "if" that a party can't test
        self._forbidding = False  # the last clause was negated
        self._before = 0  # how many steps there were when the sentence began

    def read(self, clause: Clause) -> Fault | None:
        """The fault of a clause that was passed over. One that spoils the mail is raised."""
        draft, saved = self.draft, self.draft.saved()
        if clause.opens:
            self._supposing, self._forbidding, self._before = False, False, len(draft.plan)
        try:
            self._read(clause)
        except Fault as fault:
            if not self._can_pass(fault):
                raise
            if self.reader.name_alone and clause.joint == "and":
                raise Fault("hedged", fatal=True) from None  # "the Kitchen and the Hall are traps"
            self.reader.talk_in = clause.line
            draft.restore(saved)
            if fault.note == "unclear":
                self.reader.deeds.meant.note(clause.text)
            weighty = self.directory.spans(clause.text) or words.verbs_in(clause.text)
            draft.pass_over(
                clause.text, bool(weighty or not clause.opens or fault.note != "unclear")
            )
            return fault
        return None

    def _read(self, clause: Clause) -> None:
        draft = self.draft
        text = self.reader.core(clause) if not clause.inert else clause.text
        if not (draft.plan or draft.stays):
            text = words.without(mood.FRESH_START, text)
        if self._supposing and (otherwise := words.OTHERWISE.match(text)):
            self._supposing, text = False, text[otherwise.end() :].strip()
        if not text or words.PLEASANTRY.fullmatch(text) or mood.LOOKOUT.fullmatch(text):
            return
        if clause.opens and self._is_signature(text):
            return
        if self.directory.is_player(text) and clause.joint != "and":
            raise Fault("hedged", fatal=True)  # the words were said to a friend
        forbidding, self._forbidding = self._forbidding, bool(mood.NEGATION.search(text))
        peaceful = mood.is_peaceful(text)
        if mood.DOUBT.search(text) and not peaceful:
            raise Fault("hedged", fatal=True)
        if clause.inert or self._supposing or words.OTHERWISE.match(text):
            raise Fault("hedged")
        if mood.CONDITION.search(text):
            self._suppose(text, clause)
        if peaceful:
            if draft.fights:
                raise Fault("hedged", fatal=True)
            draft.peace = True
        elif self._forbidding or (forbidding and clause.joint == "and"):
            raise Fault("negated")
        elif formation := mood.FORMATION.search(text):
            self._keep_formation(text[: formation.start()], clause)
        elif self._excepts(text, clause):
            raise Fault("hedged", fatal=True)  # "everybody but Rollo"
        else:
            self.reader.obey(text, clause)

    def _is_signature(self, text: str) -> bool:
        first, _, surname = text.partition(" ")
        full_name = surname.istitle() and not (
            words.verbs_in(text) or self.directory.spans(surname)
        )
        return self.directory.is_player(text) or (full_name and self.directory.is_player(first))

    def _excepts(self, text: str, clause: Clause) -> bool:
        excepting = "but" in clause.joint or text.lower().startswith(("except", "apart from"))
        return excepting and bool(self.directory.spans(text)) and not words.verbs_in(text)

    def _suppose(self, text: str, clause: Clause) -> None:
        """What hangs on the condition is passed over, unless it may already have been obeyed."""
        leads = mood.CONDITION.match(text.removeprefix("only "))
        if leads:
            self._supposing = True
            fatal = clause.closes and not re.search(r"(?i)\w .*\b(?:we|i)\b", text)
        else:
            fatal = self.draft.fights and len(self.draft.plan) > self._before
        raise Fault("hedged", fatal=fatal)

    def _keep_formation(self, before: str, clause: Clause) -> None:
        self.draft.formation = True
        order = re.split(r"(?i)(?:^| )with ", before)
        if len(order) > 1 and order[0]:  # "to the Hall with Hob in front"
            self.reader.obey(order[0], clause)

    def _can_pass(self, fault: Fault) -> bool:
        """A slip is better mended, and the steps after a walk may depend on where it led."""
        if fault.note == "name":
            lost = fault.facts["kind"] == "place" and fault.facts["typed"] and not self.draft.plan
            return not (fault.facts["options"] or lost)
        passable = fault.note in ("unclear", "hedged", "negated", "nobody")
        return passable and not fault.facts.get("fatal")
