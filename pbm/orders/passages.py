"""Cutting a mail into parts: sentences, and orders that take their lines whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pbm.orders import english
from pbm.orders.context import Context
from pbm.orders.decoration import TypedLine, rejoined
from pbm.orders.found import Found, doubted
from pbm.orders.free_text import read_line
from pbm.orders.matching import is_marked, skip
from pbm.orders.patterns import key
from pbm.orders.sentences import Sentence, is_full, split, wraps


@dataclass(frozen=True)
class Part:
    sentence: Sentence
    whole: Found | None  # the order that takes these lines whole
    opens_paragraph: bool
    wrapped: bool  # the line above may run on into it
    bulleted: bool
    struck: bool
    doubtful: bool


def parts_of(lines: list[TypedLine], context: Context) -> list[Part]:
    return list(_Cutter(lines, context).parts())


class _Cutter:
    def __init__(self, lines: list[TypedLine], context: Context) -> None:
        self.lines = lines
        self.grammar = context.grammar
        self.index = context.index
        self.times = context.grammar.times

    def parts(self) -> Iterator[Part]:
        at = 0
        while at < len(self.lines):
            stop = at + 1
            if self.lines[at].bare and (found := self._free_text(at)):
                found = self._with_overflow(found)
                stop = found.lines.stop
                text = "\n".join(line.bare for line in self.lines[at:stop] if not line.doubtful)
                sentence = Sentence(text, bytes(len(text)), found.typed, found.lines, True, True)
                yield self._part(sentence, found, first=True)
            elif self.lines[at].bare:
                while stop < len(self.lines) and self._joins(stop):
                    stop += 1
                for number, sentence in enumerate(split(self.lines, range(at, stop))):
                    yield self._part(sentence, None, first=number == 0)
            at = stop

    def _part(self, sentence: Sentence, whole: Found | None, first: bool) -> Part:
        at = sentence.lines.start
        line, above = self.lines[at], self.lines[at - 1] if at else None
        return Part(
            sentence,
            whole,
            opens_paragraph=first and not (above and above.bare),
            wrapped=bool(first and above and wraps(above, line, self.times)),
            bulleted=line.bulleted,
            struck=any(self.lines[number].struck for number in sentence.lines),
            doubtful=line.doubtful,
        )

    def _free_text(self, at: int, lines: Sequence[TypedLine] = ()) -> Found | None:
        lines, rules = lines or self.lines, self.grammar
        starting = rules.starting(lines[at].text, lines[at].start) + rules.slot_first
        wanted = any(rule.whole_line for rule in starting)
        return read_line(starting, lines, at, self.index) if wanted else None

    def _with_overflow(self, found: Found) -> Found:
        at, stop = found.lines.start, found.lines.stop
        while self._is_overflow(stop):
            stop += 1
        if stop == found.lines.stop:
            return found
        whole = self._free_text(0, [rejoined(self.lines[at:stop])])
        return replace(whole or doubted(found, "unclear"), lines=range(at, stop))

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
        if key(last) in self.grammar.before_names:
            named = self.index.fits(first[0]) or self.index.fits(line.bare)
            return bool(named) and not self.index.is_sender(line.bare)
        return bool(last and self.index.fits(f"{last} {first[0]}"))

    def _begins_order(self, at: int) -> bool:
        """Whether the line is too like an order to pass as the middle of a sentence."""
        line, rules = self.lines[at], self.grammar
        starting = rules.starting(line.text, line.start)
        if starting and line.highlight[line.start] and not line.bare[0].islower():
            return True
        if any(not rule.sentence for rule in starting):
            first = key(line.bare[:40].split()[0])
            if is_marked(line.text, line.start):
                return True
            if self.index.fits(line.bare.partition(" ")[2]) and line.bare[-1].isalnum():
                return True
            if line.bare[0].isupper() and first not in english.FIRST_PERSON:
                return True
        if not (starting or rules.slot_first) or not (found := self._free_text(at)):
            return False
        below = at + 1 < len(self.lines) and self._free_text(at + 1)
        return not line.bare[0].islower() or bool(found.form.gather and below)
