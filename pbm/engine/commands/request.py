"""What one sender asks of one game, and the receipt that they will get for it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from pbm.api import REFEREE, Event, Form, Order, Seat, Verdict
from pbm.engine.context import Context
from pbm.engine.flow import phases
from pbm.engine.game.play import Cause
from pbm.engine.game.state import Game
from pbm.render import Page
from pbm.store import Mail, MailKind, Source
from pbm.store.kinds import Choice, Meaning, Question


class OrderResult(StrEnum):
    """The later ones are in more need of the sender's eye."""

    DONE = auto()
    TO_CONFIRM = auto()
    FAILED = auto()


@dataclass
class Receipt:
    notes: list[tuple[str, Page]] = field(default_factory=list)  # the rule applied, and its words
    enclosures: list[Page] = field(default_factory=list)
    question: tuple[Page, Question] | None = None  # YES answers it, so there is one at most
    choices: list[Choice] = field(default_factory=list)  # one for each list of guesses
    results: list[tuple[Form, OrderResult]] = field(default_factory=list)
    talk: list[tuple[str, str]] = field(default_factory=list)  # see Detail.talk
    kind: MailKind = MailKind.RECEIPT
    tried: bool = False  # the mail held an order or an attempt at one
    obeyed: bool = False
    refused: bool = False
    urgent: bool = False
    secret: bool = True  # a host who plays may not learn that the mail was sent
    published: bool = False
    relayed: int = 0  # how many of its notes say no more than that words were passed on

    @property
    def meaning(self) -> Meaning | None:
        """What an answer to it would be. Of two lists of guesses, a name picks from neither."""
        if self.question:
            return self.question[1]
        return self.choices[0] if len(self.choices) == 1 else None

    @property
    def bare(self) -> bool:
        """Whether all went well, and there is nothing else to say."""
        more = self.refused or self.urgent or self.question or self.enclosures
        return not more and len(self.notes) == self.relayed


@dataclass
class Request:
    context: Context
    game: Game
    address: str  # the registered one
    seat: Seat | None
    host: bool
    arrived: datetime
    parent: Mail | None = None  # the mail of ours that it answers, if that was sent to them
    turn: int | None = None  # the wait to which the mail that it answers belongs
    signature: str = ""  # the name in its From header
    mail: int | None = None  # its id; none for an order from the terminal
    receipt: Receipt = field(default_factory=Receipt)

    @property
    def name(self) -> str | None:
        return self.game.holders[self.seat].name if self.seat in self.game.holders else None

    @property
    def actor(self) -> Seat:
        return self.seat or REFEREE

    @property
    def payer(self) -> str | None:
        """Whom their mail is charged to: the person, so that leaving does not clear the count."""
        if holder := self.game.holders.get(self.seat or ""):
            return f"{self.game.id} {holder.person}"
        return f"{self.game.id} host" if self.host else None

    @property
    def late(self) -> bool:
        """Whether it came between a deadline and the next opening."""
        game = self.game
        if game.stage != "play" or self.turn == game.turn:
            return False
        return game.opened is None or self.arrived < game.opened

    @property
    def anchored(self) -> bool:
        """Whether it is plainly meant for this wait, and not for one that has ended."""
        game = self.game
        if self.late:
            return False
        if self.turn == game.turn or (game.turn <= game.first_turn and not self.turn):
            return True
        return self.turn is None and self.arrived >= game.first_quarter_end

    @property
    def source(self) -> Source:
        return Source(self.mail, self.seat, self.arrived)

    def record(self, event: Event) -> None:
        self.context.record(self.game, event, self.source)

    def advance(self, cause: Cause, charge: int | None = None) -> None:
        """Have the rules take one step because of this request."""
        phases.advance(self.context, self.game, cause, charge=charge, source=self.source)

    def relay(self, order: Order, charge: int | None) -> None:
        """Send the letters of a `talk` order. Its text is kept, whether or not anybody got it."""
        assert self.game.play
        phases.send_letters(self.context, self.game, self.game.play.relay(order), charge)
        if "text" in order.args:
            self.receipt.talk.append((order.form, order.args["text"]))

    def words(self, block: str, /, **data: Any) -> Page:
        """A block of receipts.txt or, if it is named "topic.block", of receipts/topic.txt."""
        topic, _, block = block.rpartition(".")
        name = f"engine/receipts/{topic}.txt" if topic else "engine/receipts.txt"
        facts = {"phase": self.game.phase, "arrived": self.arrived}
        return self.context.write(self.game, name, block, **facts | data)

    def tell(self, block: str, /, **data: Any) -> None:
        self.receipt.notes.append((block, self.words(block, **data)))

    def refuse(self, block: str, /, **data: Any) -> None:
        self.receipt.refused = True
        self.tell(block, **data)

    def parsed(self, parse: Callable[[str], Any], text: str) -> Any:
        """None, once the receipt says what is wrong with the text."""
        try:
            return parse(text)
        except ValueError as fault:
            self.refuse("bad_value", fault=str(fault))

    def ruling(self, verdict: Verdict, view: Any) -> None:
        data = {"view": view, "reader": self.seat, **verdict.data}
        page = self.context.write(self.game, "rules/receipts.txt", verdict.note, **data)
        self.receipt.notes.append((verdict.note, page))
        self.receipt.refused |= not verdict.ok

    def ask(self, block: str, question: Question, /, **data: Any) -> None:
        if self.receipt.question is None:
            self.receipt.question = (self.words(block, **data), question)
