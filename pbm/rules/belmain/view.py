"""What one Queen, or the whole palace, may know."""

from dataclasses import dataclass

from pbm.api import Picture, Seat
from pbm.rules.belmain.advice import likely_orders
from pbm.rules.belmain.cards import Card
from pbm.rules.belmain.drawing import draw
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.moves import MOVES
from pbm.rules.belmain.palace import Palace
from pbm.rules.belmain.state import State
from pbm.rules.belmain.tables import Row


@dataclass(frozen=True)
class View:
    palace: Palace
    cards: dict[str, Card]
    turn: int
    turn_limit: int
    early_turns: bool
    queens: dict[Seat, str]
    out: dict[Seat, str]  # why each beaten Queen is out
    ready: list[Seat]
    heard: list[Row]
    ending: Row | None
    own: Knowledge | None
    secrets: Row | None  # once the game is over: hidden, reports, places
    moves: int = MOVES

    @property
    def sceptre_found(self) -> bool:
        return any(sound["kind"] == "sceptre" for turn in self.heard for sound in turn["sounds"])

    def picture(self, alt: str, legend: dict[str, str]) -> Picture:
        return draw(
            self.palace, self.own, self.secrets["places"] if self.secrets else {}, alt, legend
        )

    def likely_orders(self) -> list[Row]:
        return likely_orders(self.own, self.sceptre_found) if self.own else []


def view_of(state: State, seat: Seat | None) -> View:
    board, own, secrets = state.board, None, None
    if seat in board.parties:
        own = Knowledge(state.palace, state.cards, board.parties[seat], board.members(seat))
    if state.ending:
        places = {
            queen: state.palace.place_of[board.figures[queen].at] for queen in state.queens.values()
        }
        secrets = {"hidden": state.hidden, "reports": state.reports, "places": places}
    return View(
        state.palace,
        state.cards,
        state.turn,
        state.settings["turn_limit"],
        state.settings["early_turns"],
        state.queens,
        {each: party.out for each, party in board.parties.items() if party.out},
        state.ready,
        state.heard,
        state.ending,
        own,
        secrets,
    )
