"""The kinds of mail that we send, what an answer to one means, and the verdicts on mail that came.

All the values here are stored, so none may change.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self


class MailKind(StrEnum):
    rank: int  # lower leaves first
    public: bool
    has_calendar: bool

    def __new__(cls, value: str, rank: int = 0, public: bool = False, ics: bool = False) -> Self:
        kind = str.__new__(cls, value)
        kind._value_, kind.rank, kind.public, kind.has_calendar = value, rank, public, ics
        return kind

    INVITATION = "invitation", 0, True, True
    RESCHEDULING = "rescheduling", 0, True, True
    NOTICE = "notice", 0, True
    OPENING = "opening", 0, True
    TOKEN = "token", 1, False  # a role card or a secret result, which carries no key
    LETTER = "letter", 1, False
    ALERT = "alert", 1, False
    DIGEST = "digest", 2, True
    REMINDER = "reminder", 2, False
    WELCOME = "welcome", 3, False, True
    RECEIPT = "receipt", 3, False
    WHISPER = "whisper", 3, False
    TALK = "talk", 4, True


class MailVerdict(StrEnum):
    """templates/engine/explain.txt says what each means."""

    WAIT = "wait"  # never stored: the mail is read again once its game has moved on
    READ = "heard"
    MUTED = "muted"
    UNPROVEN = "unproven"
    OVERTAKEN = "overtaken"
    RESPONDER = "responder"
    RESTORED = "restored"
    TOO_LARGE = "too_large"
    TOO_DEEP = "too_deep"
    UNREADABLE = "unreadable"
    OWN = "own"
    MACHINE = "machine"
    NOT_SENT = "not_sent"
    NO_SENDER = "no_sender"
    STRANGER = "stranger"
    WHICH_GAME = "which_game"
    SET_ASIDE = "set_aside"


@dataclass(frozen=True)
class Thread:
    """An answer is this order of private talk, with the answer's words as its text."""

    form: str
    args: Mapping[str, Any]


@dataclass(frozen=True)
class OrderQuestion:
    """YES gives this order or, if it is one of several that were meant together, the `whole`."""

    form: str
    args: Mapping[str, Any]
    whole: Sequence[tuple[str, Mapping[str, Any]]] = ()
    sense: str = ""  # if any, YES counts in a later wait for as long as the order has this sense

    @property
    def orders(self) -> Sequence[tuple[str, Mapping[str, Any]]]:
        return self.whole or [(self.form, self.args)]


@dataclass(frozen=True)
class PostQuestion:
    """YES posts this text."""

    text: str


@dataclass(frozen=True)
class MailQuestion:
    """YES has this held mail read."""

    mail: int


@dataclass(frozen=True)
class Choice:
    """An answer that is only one of these names, folded, gives the order with its arguments."""

    form: str
    by_name: Mapping[str, Mapping[str, Any]]


Question = OrderQuestion | PostQuestion | MailQuestion
Meaning = Thread | Choice | Question


def dump_meaning(meaning: Meaning | None) -> str | None:
    match meaning:
        case Thread():
            return json.dumps({"thread": vars(meaning)})
        case Choice():
            return json.dumps({"choice": vars(meaning)})
        case OrderQuestion():
            return json.dumps({"question": vars(meaning)})
        case PostQuestion(text):
            return json.dumps({"question": {"publish": text}})
        case MailQuestion(mail):
            return json.dumps({"question": {"letter": mail}})
    return None


def load_meaning(stored: str | None) -> Meaning | None:
    match json.loads(stored) if stored else None:
        case {"thread": thread}:
            return Thread(**thread)
        case {"choice": choice}:
            return Choice(**choice)
        case {"question": {"publish": text}}:
            return PostQuestion(text)
        case {"question": {"letter": mail}}:
            return MailQuestion(mail)
        case {"question": order}:
            return OrderQuestion(**order)
    return None
