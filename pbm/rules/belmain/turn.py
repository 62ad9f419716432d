"""A turn in play: a copy of the board, the dice, and a note of what each party witnesses."""

import pickle
from typing import Any

from pbm.api import Dice, Seat
from pbm.rules.belmain.cards import Card
from pbm.rules.belmain.palace import Spot
from pbm.rules.belmain.state import Board, Figure, Party, Sceptre, State, Step
from pbm.rules.belmain.steps import together
from pbm.rules.belmain.tables import Row

CONTACT = 1  # inches: for melee, talk and handing things over


class Turn:
    def __init__(self, state: State, dice: Dice) -> None:
        self.board: Board = pickle.loads(pickle.dumps(state.board))  # a deep copy, but quick
        for seat in state.contenders:
            for errand in self.board.errands(seat):
                errand.share_knowledge(self.board.parties[seat])
        self.d10_from_zero: bool = state.settings["d10_from_zero"]
        self.palace, self.cards, self.deck = state.palace, state.cards, state.settings["chance"]
        self.dice, self.number, self.move = dice, state.turn, 0
        self.order = list(self.board.parties)  # drawn afresh for each move
        self.lines: dict[Seat, list[Row]] = {seat: [] for seat in state.contenders}
        self.sounds: list[Row] = []
        self.crowned: Seat | None = None
        self.halted: set[Seat] = set()
        self.assailants: dict[Seat, list[Seat]] = {}  # who has attacked each party, latest last
        self.shaken: dict[str, Spot] = {}  # who must throw for morale, and what they would flee
        self.moved: dict[Seat, int] = {}  # inches, in this move
        self.doubled: set[Seat] = set()
        self.blocked: dict[Seat, str] = {}  # the door in each party's way
        self.aware: dict[Seat, list[str]] = {}  # who was in sight as this move began
        self.broken = frozenset(
            name for name, door in self.board.doors.items() if door.state == "broken"
        )

    # Who is where

    def parties(self) -> list[Party]:
        return [party for seat in self.order if not (party := self.board.parties[seat]).out]

    def queens_parties(self) -> list[Party]:
        return [party for party in self.parties() if not party.sender]

    def owner(self, side: Seat | None) -> Seat | None:
        """The seat that commands a party, be it the Queen's own or an errand."""
        return side and (self.board.parties[side].sender or side)

    def allied(self, one: Seat | None, other: Seat | None) -> bool:
        return self.owner(one) == self.owner(other)

    def members(self, party: Party) -> list[Figure]:
        return self.board.members(party.seat)

    def queen(self, party: Party) -> Figure:
        return self.board.figures[party.queen]

    def at(self, party: Party) -> Spot:
        return self.queen(party).at

    def card(self, figure: Figure) -> Card:
        return self.cards[figure.name]

    def sight(self, spot: Spot) -> dict[Spot, int]:
        return self.palace.sight(spot, self.broken)

    def near(self, one: Spot, other: Spot, inches: int = CONTACT) -> bool:
        return self.sight(one).get(other, inches + 1) <= inches

    def target(self, party: Party, step: Step, inches: int = CONTACT) -> Figure | None:
        """The figure that a step names, if it is in sight and in range."""
        figure = self.board.figures.get(step.get("who", ""))
        if figure and not figure.lost and self.near(self.at(party), figure.at, inches):
            return figure
        return None

    # Orders

    def steps(self, party: Party, *kinds: str) -> list[Step]:
        """The steps in hand, or those of them that are of these kinds."""
        in_hand = [] if party.seat in self.halted else together(party.plan)
        return [step for step in in_hand if not kinds or step["do"] in kinds]

    def give_up(self, party: Party, step: Step, why: str) -> None:
        party.plan.remove(step)
        self.tell(party, "given_up", step=step, why=why)

    def halt(self, party: Party, why: str) -> None:
        if party.plan and party.seat not in self.halted:
            self.halted.add(party.seat)
            self.tell(party, "halted", why=why)

    # Dice

    def label(self, who: str, purpose: str) -> str:
        """No label is shared between figures or moves, so no throw shifts another."""
        return f"turn {self.number} move {self.move}: {who}: {purpose}"

    def throw(self, who: str, purpose: str, sides: int = 10, **factors: int) -> Row:
        rolled = self.dice.roll(self.label(who, purpose), sides)
        if sides == 10 and self.d10_from_zero:
            rolled -= 1
        factors = {name: amount for name, amount in factors.items() if amount}
        total = rolled + sum(factors.values())
        return {
            "die": sides,
            "rolled": rolled,
            "factors": [*map(list, factors.items())],
            "total": total,
        }

    # Who learns of it

    def tell(self, party: Party, kind: str, /, **facts: Any) -> None:
        line = {"kind": kind, "move": self.move, **facts}
        if party.sender:
            line["errand"] = party.queen
        self.lines[party.sender or party.seat].append(line)

    def show(self, spots: list[Spot], kind: str, /, **facts: Any) -> None:
        """Tell each Queen, once, if she or an errand of hers can see all of these spots."""
        told = set()
        for party in sorted(self.parties(), key=lambda party: bool(party.sender)):
            sight, seat = self.sight(self.at(party)), self.owner(party.seat)
            if seat not in told and all(spot in sight for spot in spots):
                told.add(seat)
                self.tell(party, kind, **facts)

    def place_sceptre(self, party: Party, last_seen: Row | None) -> None:
        """Note where a party, and so all who serve the same Queen, last saw the Sceptre."""
        for each in self.parties():
            if self.allied(each.seat, party.seat):
                each.sceptre = last_seen

    def sound(self, kind: str, /, **facts: Any) -> None:
        """Something that the whole palace hears."""
        if (sound := {"kind": kind, **facts}) not in self.sounds:
            self.sounds.append(sound)

    # What several rules share

    def assail(self, seat: Seat | None, victim: Figure) -> None:
        if seat and victim.side and not self.allied(victim.side, seat):
            others = [each for each in self.assailants.get(victim.side, []) if each != seat]
            self.assailants[victim.side] = [*others, seat]

    def let_go(self, figure: Figure) -> None:
        """If the figure has the Sceptre, it falls."""
        if self.board.sceptre.holder == figure.name:
            self.board.sceptre = Sceptre(at=figure.at)
            self.show([figure.at], "sceptre_falls", who=figure.name)

    def holds_sceptre(self, party: Party) -> bool:
        return any(figure.name == self.board.sceptre.holder for figure in self.members(party))
