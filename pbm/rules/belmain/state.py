"""The state of a game. Every record holds only JSON, so that an event can carry its changes."""

from dataclasses import dataclass, field
from typing import Any

from pbm.api import Seat, Settings
from pbm.rules.belmain.cards import Card
from pbm.rules.belmain.palace import Palace, Spot
from pbm.rules.belmain.tables import Row

Step = Row
"""One thing to do: `do`, and as need be `place`, `hide`, `door`, `who`, `spell` and `warn`.

A step with `if` is skipped unless the Sceptre is by then "found", or still "missing".
An attack with `escort` is also on whoever is with its target. A `send` has `figures` and a `plan`.
"""


@dataclass
class Figure:
    name: str
    at: Spot
    side: Seat | None = None  # its party's key; None for a stranger
    morale: int = 0
    wounded: bool = False
    lost: str = ""  # killed, crippled, fled, surrendered, or left with a beaten Queen
    asleep: bool = False
    fallen: bool = False
    dropped: bool = False  # whatever was in hand: weapon, shield, a Queen's Orb
    stunned: int = 0  # these four count rounds
    demoralised: int = 0
    dazed: int = 0
    blinded: int = 0
    foe: Seat | None = None  # the Queen whom a stranger has turned on

    @property
    def able(self) -> bool:
        return not (self.lost or self.asleep or self.fallen or self.stunned)

    @property
    def steady(self) -> bool:
        """Able to walk, or to pick something up."""
        return self.able and not self.demoralised

    @property
    def conditions(self) -> list[str]:
        shown = ("wounded", "asleep", "fallen", "stunned", "demoralised", "dazed", "blinded")
        return [name for name in (*shown, "dropped") if getattr(self, name)]


@dataclass
class Party:
    """A Queen's orders, her fortunes, and what she knows. She may see all of it.

    Followers on an errand are a party too. Their `seat` is a key of their own, and their `queen`
    is whoever leads them.
    """

    seat: Seat
    queen: str
    plan: list[Step] = field(default_factory=list)
    press_on: bool = False
    out: str = ""  # why
    doubles: int = 1  # free double moves left
    fatigue: int = 0  # double moves paid for
    pace: int = 0  # inches that a chance card adds to the next move
    losses: int = 0  # figures crippled or killed
    triumphant: bool = False  # has removed a rival Queen
    asked: list[str] = field(default_factory=list)  # strangers who have said no
    visited: list[str] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)  # hiding places known not to hold the Sceptre
    doors: dict[str, str] = field(default_factory=dict)  # as last found, if not as at the start
    seen: dict[str, Row] = field(default_factory=dict)  # by figure: at, turn, side, conditions
    in_sight: list[str] = field(default_factory=list)
    sceptre: Row | None = None  # as last seen: at, turn, holder, hide
    sender: Seat = ""  # for an errand, its Queen's seat

    def share_knowledge(self, sender: "Party") -> None:
        """Use the same records as the Queen, so that what either learns both know."""
        self.visited, self.empty, self.doors = sender.visited, sender.empty, sender.doors
        self.seen, self.sceptre = sender.seen, sender.sceptre


@dataclass
class DoorState:
    state: str  # open, fastened or broken
    resistance: int


@dataclass
class Sceptre:
    """It is in a hiding place, in somebody's hand, or on the floor."""

    hide: str | None = None
    holder: str | None = None
    at: Spot | None = None


@dataclass
class Board:
    figures: dict[str, Figure] = field(default_factory=dict)
    parties: dict[Seat, Party] = field(default_factory=dict)
    doors: dict[str, DoorState] = field(default_factory=dict)
    sceptre: Sceptre = field(default_factory=Sceptre)

    def members(self, seat: Seat) -> list[Figure]:
        return [each for each in self.figures.values() if each.side == seat and not each.lost]

    def queens_parties(self) -> dict[Seat, Party]:
        return {seat: party for seat, party in self.parties.items() if not party.sender}

    def errands(self, seat: Seat, ended: bool = False) -> list[Party]:
        sent = (party for party in self.parties.values() if party.sender == seat)
        return [party for party in sent if ended or not party.out]

    def changes_since(self, before: "Board") -> Row:
        changes: Row = {"sceptre": _changed(before.sceptre, self.sceptre)}
        for group in _RECORDS:
            old, new = getattr(before, group), getattr(self, group)
            changes[group] = {
                key: fields for key in new if (fields := _changed(old.get(key), new[key]))
            }
        return changes

    def update(self, changes: Row) -> None:
        vars(self.sceptre).update(changes["sceptre"])
        for group, kind in _RECORDS.items():
            records = getattr(self, group)
            for key, fields in changes[group].items():
                if key in records:
                    vars(records[key]).update(fields)
                else:
                    records[key] = kind(**fields)


_RECORDS: dict[str, Any] = {"figures": Figure, "parties": Party, "doors": DoorState}


def _changed(old: object, new: object) -> Row:
    # The records of release 1.0.0 have no `sender`, and must replay to the same events.
    before = {"sender": ""} if old is None else vars(old)
    return {key: now for key, now in vars(new).items() if key not in before or before[key] != now}


@dataclass
class State:
    settings: Settings
    queens: dict[Seat, str]
    palace: Palace = field(compare=False)  # these two only restate the settings
    cards: dict[str, Card] = field(compare=False)
    board: Board = field(default_factory=Board)
    turn: int = 1  # the one that orders are now for
    ready: list[Seat] = field(default_factory=list)
    hidden: str | None = None  # where the Sceptre began
    heard: list[Row] = field(default_factory=list)  # the public story: turn, sounds
    reports: dict[Seat, list[Row]] = field(default_factory=dict)  # turn, lines
    ending: Row | None = None  # how, winner

    @property
    def contenders(self) -> list[Seat]:
        return [seat for seat, party in self.board.queens_parties().items() if not party.out]
