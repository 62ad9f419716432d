"""Reading a mail from top to bottom, each order in the light of the words around it."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from pbm.api import Form, Names
from pbm.orders import english
from pbm.orders.decoration import TypedLine, rejoined, typed_lines
from pbm.orders.found import Found, doubted, settle
from pbm.orders.free_text import read_line
from pbm.orders.grammar import grammar
from pbm.orders.matching import is_marked, skip
from pbm.orders.naming import NameIndex
from pbm.orders.patterns import key, parse, slots
from pbm.orders.plans import missed_steps
from pbm.orders.sentence_orders import SentenceParser
from pbm.orders.sentences import Sentence, is_full, split, still_quoting, wraps

_STARRED = re.compile(r"\*\w[^*]{0,40}|\w[^*]{0,40}\*")  # how chat corrects a word


def read(
    lines: Sequence[str],
    forms: Sequence[Form],
    names: Mapping[str, Names],
    *,
    timer: str,
    phase: str,
    doubtful: Container[int] = (),
) -> list[Found]:
    """The orders and attempts in these lines, in the order typed.

    `doubtful` numbers the lines that the sender may only have quoted.
    """
    parser = SentenceParser(grammar(tuple(forms), timer), NameIndex(names), phase)
    return _MailParser(typed_lines(lines, doubtful), parser).read()


class _MailParser:
    def __init__(self, lines: list[TypedLine], parser: SentenceParser) -> None:
        self.lines = lines
        self.parser = parser
        self.index = parser.index
        self.times = parser.grammar.times
        self.one_line = sum(bool(line.bare) for line in lines) == 1
        self.finds: list[Found] = []
        self.hinted: dict[Form, list[Found]] = {}
        self.retracted = 0  # how many finds, from the first, the sender took back
        self.talk = ""  # the sentence before, unless it was an order
        self.since_order = 0  # sentences of talk since the last find
        self.quote = ""  # the quote mark that is open
        self.paragraph: list[str] = []  # this paragraph's talk, and the sentence before it

    def read(self) -> list[Found]:
        at = 0
        while at < len(self.lines):
            if not self.lines[at].bare:
                self.quote, self.paragraph = "", [self.talk]
                at += 1
            elif found := self._free_text(at):
                at = self._take_line(found)
            else:
                at = self._take_passage(at)
        taken_back = [doubted(found, "hedged") for found in self.finds[: self.retracted]]
        finds = taken_back + self.finds[self.retracted :]
        finds += missed_steps(self.lines, finds)
        return settle(sorted(finds, key=lambda found: found.lines.start), self.hinted)

    def _free_text(self, at: int, lines: Sequence[TypedLine] = ()) -> Found | None:
        lines, rules = lines or self.lines, self.parser.grammar
        starting = rules.starting(lines[at].text, lines[at].start) + rules.slot_first
        wanted = any(rule.whole_line for rule in starting)
        return read_line(starting, lines, at, self.index) if wanted else None

    def _take_line(self, found: Found) -> int:
        at, stop = found.lines.start, found.lines.stop
        while self._is_overflow(stop):
            stop += 1
        if stop > found.lines.stop:
            whole = self._free_text(0, [rejoined(self.lines[at:stop])])
            found = replace(whole or doubted(found, "unclear"), lines=range(at, stop))
        if any(slot.kinds == ("text",) for slot in slots(parse(found.form.patterns[0]))):
            typed = (line.bare for line in self.lines[at:stop] if not line.doubtful)
            if self.finds and any(map(english.RETRACTION.search, typed)):
                self.retracted = len(self.finds)
        self._keep(found, self._continues(at))
        return stop

    def _is_overflow(self, at: int) -> bool:
        """Whether this line is only the wrapped end of the one above."""
        if at == len(self.lines):
            return False
        above, line = self.lines[at - 1], self.lines[at]
        if not (line.bare and is_full(above, line)) or line.bulleted:
            return False
        goes_on = line.bare[0].islower() or not english.FINISHED.search(above.bare[-9:])
        signs_off = self.index.is_sender(line.bare) or skip(english.COURTESY, line.bare, 0)
        if signs_off or not goes_on or above.doubtful != line.doubtful:
            return False
        return not (self._free_text(at) or self._begins_order(at))

    def _take_passage(self, at: int) -> int:
        stop = at + 1
        while stop < len(self.lines) and self._joins(stop):
            stop += 1
        continues, line = self._continues(at), self.lines[at]
        for sentence in split(self.lines, range(at, stop)):
            found = self.parser.read(sentence, line.bulleted)
            if not found and not self.talk.endswith(":"):  # a name under a heading is a list
                found = self.parser.lone_name(sentence, self.one_line)
            if not line.doubtful and self.finds:
                self._reconsider(sentence, bool(found))
            if found:
                struck = any(self.lines[number].struck for number in found.lines)
                self._keep(replace(found, exact=False) if struck else found, continues)
                if english.RETRACTION.search(sentence.flat) and not found.doubt:
                    self.finds[-1] = doubted(found, "hedged")
            else:
                self._note_talk(sentence)
            self.quote = still_quoting(self.quote, sentence.text)
            continues = False
        return stop

    def _joins(self, at: int) -> bool:
        above, line = self.lines[at - 1], self.lines[at]
        if not line.bare or above.struck or above.doubtful != line.doubtful:
            return False
        if wraps(above, line, self.times):
            return not self._begins_order(at)
        if not (above.bare[-1].isalnum() or above.bare[-1] in ":=.'\""):
            return False
        last = above.bare[-60:].rstrip(":= ").rpartition(" ")[2]
        first = english.WORD.search(line.bare[:60])
        if not first or self._begins_order(at):
            return False
        if key(last) in self.parser.grammar.before_names:
            named = self.index.fits(first[0]) or self.index.fits(line.bare)
            return bool(named) and not self.index.is_sender(line.bare)
        return bool(last and self.index.fits(f"{last} {first[0]}"))

    def _begins_order(self, at: int) -> bool:
        """Whether the line is too like an order to pass as the middle of a sentence."""
        line, rules = self.lines[at], self.parser.grammar
        starting = rules.starting(line.text, line.start)
        if any(not rule.sentence for rule in starting):
            first = key(line.bare[:40].split()[0])
            if is_marked(line.text, line.start):
                return True
            if line.bare[0].isupper() and first not in english.FIRST_PERSON:
                return True
        if not (starting or rules.slot_first) or not (found := self._free_text(at)):
            return False
        below = at + 1 < len(self.lines) and self._free_text(at + 1)
        return not line.bare[0].islower() or bool(found.form.gather and below)

    def _continues(self, at: int) -> bool:
        return bool(at and self.talk and wraps(self.lines[at - 1], self.lines[at], self.times))

    def _keep(self, found: Found, continues: bool) -> None:
        if self.lines[found.lines.start].doubtful:
            found = replace(doubted(found, "untrusted"), doubt="untrusted", unknown="")
        elif continues or self.quote or self._is_introduced(found.form):
            found = doubted(found, "hedged")
        if found.form.single and not found.doubt:
            self.hinted.pop(found.form, None)  # earlier hints only led up to this order
        self.finds.append(found)
        self.talk, self.since_order = "", 0

    def _is_introduced(self, form: Form) -> bool:
        """Whether the talk before makes what follows a report or a supposition."""
        self.paragraph = [talk for talk in self.paragraph if english.SUPPOSING.search(talk)][:1]
        talk = self.talk
        if self.paragraph or self.parser.names_other_phase(talk):
            return True
        if talk.endswith(":"):
            return bool(
                english.INTRODUCTION.search(talk)
                or (form.single and not self.times.own_heading.search(talk))
                or self.index.mentioned(talk.replace("'", " "), ["seat"])
            )
        if talk.endswith(",") and not (english.GREETING.fullmatch(talk) or self.index.fits(talk)):
            return True
        finished = english.FINISHED.search(talk) and not talk.endswith("..")
        return not finished and bool(english.UNFINISHED_CONDITION.search(talk))

    def _note_talk(self, sentence: Sentence) -> None:
        words = sentence.flat
        doubtful = self.lines[sentence.lines.start].doubtful
        for form in () if doubtful else dict.fromkeys(self.parser.grammar.hinted(words)):
            self.hinted.setdefault(form, []).append(self.parser.attempt(form, sentence))
        if skip(english.COURTESY, words, 0) < len(words.rstrip(".!")):
            self.talk = words[-400:]
            self.paragraph.append(self.talk)
            self.since_order += 1

    def _reconsider(self, sentence: Sentence, is_order: bool) -> None:
        """Put earlier orders in doubt if this sentence may take them back."""
        words = sentence.flat
        if english.RETRACTION.search(words):
            self.retracted = len(self.finds)
        if is_order:
            return
        words, last = words[:400], self.finds[-1]
        correcting = english.CORRECTION.search(words)
        if not correcting and self.since_order:
            return
        size = len(words.split())
        names_another = (correcting or size < 5) and self._names_another(sentence, last)
        if correcting and (size < 3 or (names_another and (self.since_order < 2 or size < 7))):
            self.retracted = len(self.finds)
        elif not self.since_order and (
            names_another or english.AFTERTHOUGHT.match(words) or self._runs_into(last, sentence)
        ):
            self.finds[-1] = doubted(last, "hedged")

    def _runs_into(self, order: Found, sentence: Sentence) -> bool:
        """Whether an order in prose, with no full stop, goes on in lower case on the next line."""
        above, words = self.lines[order.lines.stop - 1].bare, sentence.text
        if sentence.lines.start != order.lines.stop or not order.typed.startswith(("I ", "I'")):
            return False
        fresh = english.NEW_CLAUSE.match(words) or skip(english.COURTESY, words, 0)
        return above[-1].isalnum() and words[0].islower() and not (fresh or self.index.fits(words))

    def _names_another(self, sentence: Sentence, order: Found) -> bool:
        """Whether it names somebody whom the order does not, other than as a signature."""
        if not order.args or order.form.gather:
            return False
        signed = sentence.opens_line and english.SIGN_OFF.match(sentence.flat)
        if signed and self.index.fits(signed["name"]) and not _STARRED.fullmatch(sentence.typed):
            return False
        known = [*order.args.values(), *self.index.fits("myself")]
        return any(named not in known for named in self.index.mentioned(sentence.flat))
