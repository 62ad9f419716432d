"""What one reader may know. Until the reveal it holds no living role, not even the reader's own,
so that no receipt and no public mail can depend on one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pbm.api import Picture, Seat
from pbm.rules.hidden import chart
from pbm.rules.hidden.state import Entry
from pbm.rules.mafia import fates
from pbm.rules.mafia.roles import MAFIA
from pbm.rules.mafia.scenario import Scenario
from pbm.rules.mafia.terms import Terms, terms_of
from pbm.rules.mafia.town import Town


@dataclass(frozen=True)
class View:
    _scenario: Scenario  # templates can't reach a name that starts with an underscore
    phase: str
    timer: str
    line: str  # the theme's, for this phase
    seats: Sequence[Seat]
    living: Sequence[Seat]
    dead: Mapping[Seat, Entry]  # as `fates.death` tells of each
    graveyard: Sequence[Seat]  # the dead who have not left the game
    votes: Mapping[Seat, Seat]
    tally: Sequence[Entry]
    majority: int
    hammer: bool
    quiet: int  # how many phases have ended since the last death
    ballots: Sequence[Entry]  # the Days that are over

    # The reader's own, kept whether or not they fit the reader's role.
    orders: Mapping[str, Seat]
    forgeries: int

    # Empty until the reveal.
    ending: Entry | None
    roles: Mapping[Seat, str]
    mafia: Sequence[Seat]
    story: Sequence[Entry]

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self._scenario, len(self.seats))

    @property
    def team_readers(self) -> int:
        """The most readers of TEAM, going by what is public. Under a send limit, lines from
        several senders share their mails, so it counts the members of both teams, less one."""
        scenario, players = self._scenario, len(self.seats)
        most = max(
            sum(bool(scenario.roles[r].team) for r in pack) for pack in scenario.packs(players)
        )
        # A closed set-up is charged for half the table, which few have in teams.
        return max(most, 1 if scenario.settings["open_setup"] else players // 2) - 1

    def usual_mates(self, role: str) -> list[int]:
        """How many others a real card of this role could name; empty if players can't tell."""
        scenario, team = self._scenario, self._scenario.roles[role].team
        if team is None:
            return [0]
        packs = scenario.packs(len(self.seats)) if scenario.settings["open_setup"] else []
        sizes = {sum(scenario.roles[each].team == team for each in pack) for pack in packs}
        return sorted(size - 1 for size in sizes if size)

    def has_team(self, role: str) -> bool:
        return self._scenario.roles[role].team is not None

    def role_name(self, role: str) -> str:
        return self._scenario.name_of(role)

    def chart(
        self, rows: Sequence[Entry], victim: Seat | None, names: Mapping[Seat, str], alt: str
    ) -> Picture:
        """A picture of one tally, for a template, which alone knows the names."""
        return chart.draw(rows, names, victim, self.mafia, alt)


def view_of(town: Town, seat: Seat | None) -> View:
    over, scenario = town.revealed, town.scenario
    return View(
        _scenario=scenario,
        phase=town.phase,
        timer=town.timer,
        line=scenario.line(town.timer, town.number),
        seats=list(town.seats),
        living=town.living,
        dead={each: fates.death(town, each, fate) for each, fate in town.fates.items()},
        graveyard=town.graveyard,
        votes=dict(town.votes),
        tally=town.tally(),
        majority=town.majority,
        hammer=town.hammer,
        quiet=town.turn - town.last_death - 1,
        ballots=[entry for entry in town.story if entry["type"] == "counted"],
        orders={each["power"]: each["target"] for each in town.orders if each["seat"] == seat},
        forgeries=len(town.forgeries.get(seat or "", [])),
        ending=fates.ending(town) if over else None,
        roles={each: scenario.name_of(role) for each, role in town.roles.items() if over},
        mafia=[each for each in town.seats if over and town.role(each).side == MAFIA],
        story=list(town.story) if over else [],
    )
