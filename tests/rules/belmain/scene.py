"""A game set up by hand, with loaded dice. Ada is Draffa, Bram is Parsifa and Cleo is Ysolt."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from pbm.api import Dice, Entrant
from pbm.rules.belmain import Belmain
from pbm.rules.belmain.moves import look_around, play_move
from pbm.rules.belmain.settings import SETTINGS
from pbm.rules.belmain.state import Figure, Sceptre
from pbm.rules.belmain.turn import Turn
from tests.rules.table import Table

QUEENS = {"Ada": "Draffa", "Bram": "Parsifa", "Cleo": "Ysolt"}
FILES = {key: Path(__file__).parent / "data" / f"{key}.toml" for key in ("palace", "characters")}


class Quick(Belmain):
    """Reads each data file once for all tests."""

    settings = tuple(replace(each, read=cache(each.read)) for each in SETTINGS)


class Loaded(Dice):
    """Rolls by the end of a label. Any other D10 is 5, a D6 is 3, and a draw takes the first."""

    def __init__(self, rolls):
        super().__init__("")
        self.rolls = rolls

    def roll(self, label, sides=6):
        for ending, rolled in self.rolls.items():
            if label.endswith(ending):
                return rolled.pop(0) if isinstance(rolled, list) else rolled
        drawn = label.endswith(("precedence", "chance card", "mark", "falls on"))
        return 1 if drawn else {10: 5, 6: 3}.get(sides, 1)


def terrace(inches):
    """A spot on the long open way from the Terrace (0) to the Orchard (16)."""
    return f"Orchard/Terrace/{16 - inches}" if inches else "Terrace"


class Scene(Table):
    """No stranger is about unless `strangers` places them."""

    def __init__(self, ada, bram="Cellar", cleo=None, strangers=(), hide="sideboard", **settings):
        places = dict(zip(QUEENS, filter(None, (ada, bram, cleo)), strict=False))
        entrants = [Entrant(seat, QUEENS[seat]) for seat in places]
        super().__init__(Quick(), 0, entrants=entrants, **FILES | settings)
        board = self.board = self.state.board
        board.sceptre, self.state.hidden = Sceptre(hide=hide), hide
        board.figures = {name: each for name, each in board.figures.items() if each.side}
        for figure in board.figures.values():
            figure.at = places[figure.side]
        for name, at in dict(strangers).items():
            board.figures[name] = Figure(name, at, morale=self.state.cards[name].morale)
        self.look()

    def __getitem__(self, name):
        return self.board.parties[name] if name in QUEENS else self.board.figures[name]

    def look(self):
        turn = Turn(self.state, Loaded({}))
        for party in turn.parties():
            party.seen, party.visited = {}, [turn.palace.place_of[turn.at(party)]]
        look_around(turn)
        self.board.update(turn.board.changes_since(self.board))

    def keep(self, seat, *names):
        """Cut a party down to its Queen and these."""
        for figure in self.board.members(seat):
            if figure.name not in (QUEENS[seat], *names):
                del self.board.figures[figure.name]
        self.look()
        return self

    def card(self, name, **changes):
        self.state.cards[name] = replace(self.state.cards[name], **changes)
        return self

    def holds(self, name):
        self.board.sceptre = Sceptre(holder=name)
        self.look()
        return self

    def plan(self, seat, text):
        [verdict] = self.send(seat, text)
        assert verdict.ok, verdict
        return self

    def move(self, rolls=None, moves=1):
        """Play single moves, so that a rule's effects can be seen before they wear off."""
        turn = Turn(self.state, Loaded(rolls or {}))
        for _ in range(moves):
            play_move(turn)
        self.board.update(turn.board.changes_since(self.board))
        self.lines, self.sounds, self.crowned = turn.lines, turn.sounds, turn.crowned
        return self

    def turn(self, rolls=None):
        self.play.dice = Loaded(rolls or {})
        self.lines = {e.audience: e.data["lines"] for e in self.expire() if e.type == "report"}
        return self

    def told(self, kind, seat="Ada"):
        """The lines of a kind, each of which must also have words."""
        lines = [line for line in self.lines[seat] if line["kind"] == kind]
        self.page("letters/report.txt", turn=1, lines=lines, reader=seat, view=self._over())
        return lines

    def _over(self):
        return replace(self.view(), ending={"how": "undecided", "winner": None})

    def factors(self, kind, seat="Ada"):
        return dict(self.told(kind, seat)[0]["throw"]["factors"])

    def letter(self, event):
        seat = event.audience
        return self.mail(
            f"letters/{event.type}.txt", reader=seat, view=self.view(seat), **event.data
        )
