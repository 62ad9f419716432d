"""The state of one game, and how each event changes it."""

from collections import Counter
from dataclasses import dataclass, field

from pbm.api import Event, Seat
from pbm.rules.hidden.state import Entry, HiddenGame, apply_shared
from pbm.rules.hidden.tally import tally, without
from pbm.rules.mafia.roles import Role
from pbm.rules.mafia.scenario import Scenario

NOBODY = "nobody"
"""The target of a vote for no elimination, and of a Night order that is taken back."""

_STORY = frozenset({"counted", "acted", "dawn", "removed", "revived", "forged"})


@dataclass
class Town(HiddenGame):
    scenario: Scenario
    seats: list[Seat]
    timer: str  # day or night
    turn: int = 0  # how many phases have ended
    fates: dict[Seat, str] = field(default_factory=dict)  # eliminated, killed or removed
    shown: set[Seat] = field(default_factory=set)  # whose death told what `reveal` allows
    last_death: int = -1  # its turn
    former: dict[Seat, list[Seat]] = field(default_factory=dict)  # who has voted for each today
    hammer: bool = False
    orders: list[Entry] = field(default_factory=list)
    """Tonight's, from players of any role, oldest first: seat, power and target."""
    spent: Counter[Seat] = field(default_factory=Counter)  # shots
    dented: set[Seat] = field(default_factory=set)  # who has survived their one kill

    @property
    def number(self) -> int:
        return self.turn // 2 + 1

    @property
    def phase(self) -> str:
        return f"{self.timer.title()} {self.number}"

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in self.seats if seat not in self.fates]

    @property
    def graveyard(self) -> list[Seat]:
        """The dead, but for those who left the game."""
        return [seat for seat, fate in self.fates.items() if fate != "removed"]

    @property
    def majority(self) -> int:
        return len(self.living) // 2 + 1

    def role(self, seat: Seat) -> Role:
        return self.scenario.roles[self.roles[seat]]

    def mates(self, seat: Seat) -> list[Seat]:
        team = self.role(seat).team
        return [
            each for each in self.seats if team and each != seat and self.role(each).team == team
        ]

    def tally(self) -> list[Entry]:
        """Today's. Rows with no vote left are kept, for the picture."""
        rows = tally([*self.seats, NOBODY], self.votes, {})
        left = [target for target in self.former if target not in self.votes.values()]
        rows += [{"target": target, "count": 0, "voters": [], "random": []} for target in left]
        for row in rows:
            row["former"] = [
                each for each in self.former[row["target"]] if each not in row["voters"]
            ]
        return rows


def apply(town: Town, event: Event) -> None:
    data = event.data
    if event.type in _STORY:
        town.story.append({"type": event.type, "phase": town.phase, **data})
    apply_shared(town, event)
    match event.type:
        case "voted":
            if data["voter"] not in (voters := town.former.setdefault(data["target"], [])):
                voters.append(data["voter"])
            town.hammer |= data["hammer"]
        case "unvoted":
            del town.votes[data["voter"]]
        case "ordered":
            same = (data["seat"], data["power"])
            town.orders = [o for o in town.orders if (o["seat"], o["power"]) != same] + [dict(data)]
        case "acted":
            town.spent.update(data["spent"])
            town.dented.update(data["dented"])
        case "counted" | "dawn" | "removed":
            for death in data["deaths"]:
                _bury(town, death["seat"], death["fate"])
            if event.type == "counted":
                town.votes, town.former = {}, {}
        case "revived":
            del town.fates[data["seat"]]
        case "opened":
            town.timer, town.turn, town.orders = data["timer"], town.turn + 1, []
    if town.hammer:  # it lasts as long as its majority does
        town.hammer = max(Counter(town.votes.values()).values(), default=0) >= town.majority


def _bury(town: Town, seat: Seat, fate: str) -> None:
    town.fates[seat], town.last_death = fate, town.turn
    town.shown.add(seat)
    town.votes = without(town.votes, [seat])
    town.orders = [each for each in town.orders if seat not in (each["seat"], each["target"])]
