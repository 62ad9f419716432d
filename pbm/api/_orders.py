"""The orders that a ruleset takes, and what it says to one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Final, Literal

from pbm.api._events import Seat

SIGNUP: Final = "signup"
"""The timer that runs before the deal. Name it in `Form.during` for an order given at sign-up."""


@dataclass(frozen=True)
class Form:
    """One row of a ruleset's table of orders. The parser, HELP and the rulebook all read it.

    A pattern is words and slots, such as "POWER {first:seat} [AND {second:seat}]". Letter case is
    free, `[...]` is optional and `(A|B)` is a choice. A slot is `{argument:kind}`, of these kinds:

    - `seat`, or a key of `Ruleset.vocabularies`: one name, given to the rules as its key.
      `seat|role` takes a name of either, and `seat+` a list such as "Ann, Bob and Gwen".
    - `line`: free text within the line.
    - `text`: all the rest of the mail.
    """

    name: str
    patterns: tuple[str, ...]
    """The first is the one that players are shown."""
    by: Literal["player", "referee", "host"] = "player"
    during: tuple[str, ...] | None = None
    """The timers under which it can be given. None is any time after the deal."""
    public: bool = False
    """Whether the rest of its mail may be published. No mail with a private order is."""
    timed: bool = True
    """Whether it must arrive while a wait is open, not between a deadline and the next opening."""
    anchored: bool = False
    """Whether its meaning depends on the phase. If so it must answer a mail of this phase, or
    come well into the phase."""
    in_threads: bool = False
    """Whether a line that is exactly this order counts even inside a whisper or other private
    talk. It is then not passed on."""
    single: bool = False
    """Whether two different ones in a mail count as neither."""
    confirm: bool = False
    """Whether it waits for YES. Block `NAME_confirm` of receipts.txt asks."""
    everyday: bool = False
    """Whether its first word is so common that it counts only in capitals or with a colon."""
    gather: bool = False
    """Whether all its lines in a mail make one order, whose one argument `lines` lists them."""
    talk: bool = False
    """Whether it only relays its `text` argument. Its events are mailed, but neither applied to
    the state nor exported."""
    sentences: tuple[str, ...] = ()
    """Patterns for plain sentences that count too, under the timers in `during`."""
    hints: tuple[str, ...] = ()
    """Regular expressions. A sentence that holds one and is no order earns a question, unless
    the form is public and the words are only asked, denied, reported or put off. An expression
    that holds `{seat}` matches only with a player's name in that place."""
    now_words: tuple[tuple[str, str], ...] = (("night", "tonight"),)
    """Pairs: a word in a phase's name, and what players say instead of "today" in such a phase.
    An order may end in the word for the present phase. One for another phase earns a question."""
    closers: tuple[str, ...] = ()
    """Of a `gather` form: the lines, such as "READY", without which its plan can still be replaced.
    A line beside the plan that looks like a step and was not read holds back only these. With
    none, it holds back the whole plan."""
    verbs: tuple[str, ...] = ()
    """Of a public form that takes one name: the regular verb for giving it, such as "vote", and
    then any for what it does, as in "vote to banish". A clause in which the sender does this now,
    to one name, counts. If the verb is "vote", a trained model reads other wordings too."""

    def __hash__(self) -> int:
        """Forms are looked up for each line of a mail, and all their fields take long to hash."""
        return hash(self.name)


@dataclass(frozen=True)
class Order:
    form: str
    seat: Seat  # REFEREE for the referee's and the host's orders
    args: Mapping[str, Any] = field(default_factory=dict)  # an optional slot left out is absent


@dataclass(frozen=True)
class Verdict:
    """The answer to an order. Block `note` of receipts.txt words it, from `data` and the view."""

    ok: bool
    note: str
    data: Mapping[str, Any]
    args: Mapping[str, Any] | None = None
    copies: int = 0


def accept(
    note: str, /, *, args: Mapping[str, Any] | None = None, copies: int = 0, **data: Any
) -> Verdict:
    """Let an order through. `args`, if given, replace the order's own: the plan as understood.

    `copies` is the most letters that it could send at once for any sender in this view. They are
    charged against the send limit whether they are sent or not, so the charge tells nothing.
    """
    return Verdict(True, note, data, args, copies)


def refuse(note: str, /, **data: Any) -> Verdict:
    """Turn an order down. Nothing is spent."""
    return Verdict(False, note, data)
