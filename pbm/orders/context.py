"""What words mean at one moment of one game."""

import re
from dataclasses import dataclass

from pbm.api import Form
from pbm.orders.grammar import Grammar
from pbm.orders.naming import NameIndex

# A word and perhaps a number, as in "Day 2 vote: Bob".
LABEL = re.compile(r"(?:my\s)?(?P<label>(?P<word>[^\W\d]+)(?:\s?\d{1,3})?)[\s:,–-]{1,5}", re.I)
_PHASE = re.compile(r"\b[^\W\d]+(?: ?\d{1,3}\b|(?= vote\b))", re.I)  # "Day 2", "Night vote"
_PREPOSITION = re.compile(r"^(?:on|for|come) ", re.I)


@dataclass(frozen=True)
class Context:
    grammar: Grammar
    index: NameIndex
    phase: str

    def is_now(self, label: str) -> bool:
        words = self.phase.lower().split()
        return "".join(label.lower().split()) in ("".join(words), *words[:1])

    def names_other_phase(self, words: str) -> bool:
        """Whether these words are only a heading such as "Day 2", and that is not now."""
        label = LABEL.fullmatch(_PREPOSITION.sub("", words[:40]) + " ")
        if not label or self.is_now(label["label"]):
            return False
        return any(label["word"].lower() in (form.during or ()) for form in self.grammar.forms)

    def mentions_other_phase(self, sentence: str) -> bool:
        return any(self.names_other_phase(each[0]) for each in _PHASE.finditer(sentence))

    def means_now(self, form: Form, word: str) -> bool:
        now = [word for phase, word in form.now_words if phase in self.phase.lower()]
        return word.lower() in (now or ["today"])
