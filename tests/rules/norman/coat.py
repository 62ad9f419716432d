"""A heist whose dice a test can load. A wait that is over ends once the mail has been read."""

from pbm.api import REFEREE, Dice
from pbm.rules.norman import Norman
from tests.rules.table import Table

PASS, FAIL = [6, 6, 6], [6, 1, 6]  # the three tests of an Action with one die
GM = REFEREE


class Loaded(Dice):
    """Rolls what is in `next`, and then sixes."""

    def __init__(self):
        super().__init__("")
        self.next = []

    def roll(self, label, sides=6):
        return self.next.pop(0) if self.next else sides


class Coat(Table):
    """Unless `elect` is false, Ada has just been elected. Everybody is good at Biting and,
    unless they are `quiet`, has asked the dice to wait."""

    def __init__(self, players=5, elect=True, quiet=False, **settings):
        super().__init__(Norman(), players, **settings)
        self.play.dice = Loaded()
        for seat in self.seats:
            self.order(seat, "skills", skills="Biting, Digging, Playing Dead")
            if not quiet:
                self.order(seat, "wait")
        while elect and self.wait.timer == "election":
            self.write(self.state.awaited[0], "VOTE Ada")

    @property
    def caper(self):
        return self.state.caper

    def load(self, *dice):
        self.play.dice.next += dice

    def write(self, seat, text):
        """The notes of the verdicts on one mail."""
        self.verdicts = self.send(seat, text)
        if self.wait and self.wait.over:
            self.expire()
        return [verdict.note for verdict in self.verdicts]

    def plan(self, *actions, goal="Get in"):
        lines = [f"ACTION {place}: {action}" for place, action in enumerate(actions, 1)]
        [note] = self.write(self.state.leader, "\n".join([f"GOAL: {goal}", *lines]))
        return note

    def all_pass(self):
        """Nobody does anything until the ruling is due."""
        while self.wait.timer == "hold":
            seat = self.state.awaited[0]
            self.write(seat, "NEXT" if seat == GM else "PASS")

    def told(self, type):
        return [event.data for event in self.events if event.type == type]
