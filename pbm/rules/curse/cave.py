"""The state of one game, and how each event changes it."""

from dataclasses import dataclass, field
from typing import Literal

from pbm.api import Event, Seat, Setup
from pbm.rules.hidden.state import HiddenGame, apply_shared
from pbm.rules.hidden.tally import without

Variant = Literal["basic", "advanced", "table"]

CATEGORIES = ("rp", "fun")

# The events that the reveal tells.
_STORY = frozenset(
    {"counted", "shelved", "drank", "summoned", "powers", "attacked", "dawn", "forged", "revived"}
)


@dataclass
class Cave(HiddenGame):
    setup: Setup
    variant: Variant
    states: dict[Seat, str]  # active, paralyzed or summoned
    puppets: list[Seat] = field(default_factory=list)
    heard: set[Seat] = field(default_factory=set)  # who has posted or voted in public

    day: int = 1  # a Night has the number of the Day before it
    timer: str = "day"  # day, revote, night, awards or, at the very end, none
    cut_short: bool = False
    tied: list[Seat] = field(default_factory=list)  # the candidates of a second vote
    day_victim: Seat | None = None  # set in mid-Day by a drink, which voids the vote
    orders: dict[Seat, dict[str, list[Seat]]] = field(default_factory=dict)
    """Tonight's orders of each kind (vote, vision, power, pair), from players of any role."""

    last_uses: dict[Seat, list[Seat]] = field(default_factory=dict)  # last Night's working powers
    withstood: set[Seat] = field(default_factory=set)
    paralyzed: set[Seat] = field(default_factory=set)  # even if Summoned since

    awards: dict[str, dict[Seat, Seat]] = field(
        default_factory=lambda: {category: {} for category in CATEGORIES}
    )

    @property
    def phase(self) -> str:
        if self.revealed:
            return "Awards"
        return f"Night {self.day}" if self.timer == "night" else f"Day {self.day}"

    @property
    def active(self) -> list[Seat]:
        return [seat for seat, state in self.states.items() if state == "active"]

    @property
    def present(self) -> list[Seat]:
        """Everyone but the Summoned."""
        return [seat for seat, state in self.states.items() if state != "summoned"]

    @property
    def silent(self) -> list[Seat]:
        """Who will be Summoned at the third dawn, unless they speak first."""
        if self.day > 2 or self.revealed:
            return []
        return [seat for seat in self.present if seat not in self.heard]

    @property
    def counted_votes(self) -> dict[Seat, Seat]:
        """This phase's real votes. At Night those are the Puppets' alone."""
        if self.timer != "night":
            return self.votes
        given = {seat: self.orders.get(seat, {}) for seat in self.puppets}
        return {seat: orders["vote"][0] for seat, orders in given.items() if "vote" in orders}


def apply(cave: Cave, event: Event) -> None:
    data = event.data
    if event.type in _STORY:
        cave.story.append({"type": event.type, "phase": cave.phase, **data})
    apply_shared(cave, event)
    match event.type:
        case "dealt":
            cave.puppets = data["puppets"]
        case "heard":
            cave.heard.add(data["seat"])
        case "voted":
            cave.heard.add(data["voter"])
        case "ordered":
            cave.orders.setdefault(data["seat"], {})[data["kind"]] = data["targets"]
        case "withdrawn":
            cave.orders.get(data["voter"], {}).pop("vote", None)
        case "drank":
            cave.heard.add(data["seat"])
            if data["first"]:
                cave.day_victim = data["seat"]
        case "shelved":
            cave.votes = {}
        case "counted":
            cave.day_victim, cave.tied, cave.votes = data["victim"], data["tied"], {}
        case "paralyzed":
            _take_out(cave, data["seats"], "paralyzed")
            cave.paralyzed.update(data["seats"])
        case "revived":
            cave.states[data["seat"]] = data["state"]
            cave.heard.add(data["seat"])  # or the next dawn might Summon them again
            if data["state"] == "active":
                cave.paralyzed.discard(data["seat"])
        case "summoned":
            _take_out(cave, data["seats"], "summoned")
        case "cut_short":
            cave.cut_short = True
        case "opened":
            _open(cave, data["timer"])
        case "powers":
            cave.last_uses = {use["seat"]: use["targets"] for use in data["uses"] if use["answer"]}
        case "attacked" if data["effect"] == "withstood":
            cave.withstood.add(data["victim"])
        case "revealed":
            _open(cave, "awards" if cave.winner else "none")
        case "awarded":
            cave.awards[data["category"]][data["voter"]] = data["target"]
        case "scored":
            _open(cave, "none")


def _open(cave: Cave, timer: str) -> None:
    cave.timer, cave.cut_short, cave.votes, cave.orders = timer, False, {}, {}
    if timer == "day":
        cave.day, cave.day_victim = cave.day + 1, None


def _take_out(cave: Cave, seats: list[Seat], state: str) -> None:
    """Change these seats' state, and void every order that this makes illegal."""
    for seat in seats:
        cave.states[seat] = state
        cave.orders.pop(seat, None)
    cave.votes = without(cave.votes, seats)
    for orders in cave.orders.values():
        for kind, targets in list(orders.items()):
            # A power may name the Paralyzed; a vote may not.
            if set(targets) & set(seats) and (kind == "vote" or state == "summoned"):
                del orders[kind]
    if state == "summoned":
        cave.awards = {category: without(votes, seats) for category, votes in cave.awards.items()}
