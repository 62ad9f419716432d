"""What one Queen, or the whole palace, may know."""

from dataclasses import dataclass

from pbm.api import Picture, Seat
from pbm.rules.belmain.advice import likely_orders
from pbm.rules.belmain.cards import Card
from pbm.rules.belmain.drawing import draw
from pbm.rules.belmain.headlines import explained, headlines
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.moves import MOVES, WAKES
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
    d10_from_zero: bool
    queens: dict[Seat, str]
    out: dict[Seat, str]  # why each beaten Queen is out
    ready: list[Seat]
    heard: list[Row]
    ending: Row | None
    own: Knowledge | None
    secrets: Row | None  # once the game is over: hidden, reports, places
    served: list[str]  # all who are, or fell as, the reader's people
    moves: int = MOVES

    @property
    def sceptre_found(self) -> bool:
        return any(sound["kind"] == "sceptre" for turn in self.heard for sound in turn["sounds"])

    @property
    def waking_odds(self) -> int:
        """In ten, for each move."""
        return 11 - WAKES - self.d10_from_zero

    def picture(self, alt: str, legend: dict[str, str]) -> Picture:
        return draw(
            self.palace, self.own, self.secrets["places"] if self.secrets else {}, alt, legend
        )

    def headlines(self, lines: list[Row]) -> list[Row]:
        return headlines(lines)

    def explained(self, lines: list[Row]) -> list[Row]:
        return explained(lines)

    def any_dice(self, lines: list[Row]) -> bool:
        """Whether the full story has anything to add to the headlines."""
        return any(line["kind"] in ("chance", "melee") or "throw" in line for line in lines)

    def likely_orders(self, peaceful: bool = False) -> list[str]:
        return likely_orders(self.own, self.sceptre_found, peaceful) if self.own else []


def _served(state: State, seat: Seat | None) -> list[str]:
    if seat not in state.board.parties:
        return []
    sides = [seat, *(errand.seat for errand in state.board.errands(seat, ended=True))]
    return [figure.name for figure in state.board.figures.values() if figure.side in sides]


def view_of(state: State, seat: Seat | None) -> View:
    board, own, secrets = state.board, None, None
    if seat in board.parties:
        errands = tuple(
            Knowledge(state.palace, state.cards, errand, board.members(errand.seat))
            for errand in board.errands(seat)
        )
        party = board.parties[seat]
        own = Knowledge(state.palace, state.cards, party, board.members(seat), errands)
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
        state.settings["d10_from_zero"],
        state.queens,
        {each: party.out for each, party in board.queens_parties().items() if party.out},
        state.ready,
        state.heard,
        state.ending,
        own,
        secrets,
        _served(state, seat),
    )
