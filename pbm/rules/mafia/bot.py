"""A player for demos and rehearsals. It goes by its own card, its own results and public facts."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from pbm.api import Names, Seat
from pbm.rules.hidden.messages import MOST_RESULTS
from pbm.rules.mafia.powers import KILL, SHOOT
from pbm.rules.mafia.reading import data_file
from pbm.rules.mafia.roles import MAFIA, TOWN
from pbm.rules.mafia.town import NOBODY, Town

SAYINGS: dict[str, list[str]] = data_file("bot.toml")


@dataclass
class Bot:
    town: Town
    seat: Seat
    names: Names
    random: Random

    def mails(self) -> list[str]:
        town = self.town
        if town.decided or town.hammer:
            return []
        if self.seat in town.living:
            return self._night() if town.timer == "night" else self._day()
        haunts = town.scenario.settings["dead_talk"] == "graveyard" and len(town.graveyard) > 1
        if haunts and self.random.random() < 0.15:
            return [self._say("haunt", self.random.choice(town.living))]
        return []

    def _say(self, kind: str, about: Seat) -> str:
        return self.random.choice(SAYINGS[kind]).format(self.names.name(about))

    def _order(self, power: str, target: Seat) -> str:
        return f"{self.town.scenario.theme['verbs'][power]} {self.names.name(target)}"

    def _found(self, finding: str) -> list[Seat]:
        """The Mafia go by their forgeries, and the others by real results."""
        lying = self.town.role(self.seat).side == MAFIA
        results = self.town.results.get(self.seat, [])
        answers = [each["message"]["answer"] for each in results if each["forged"] == lying]
        return [answer["target"] for answer in answers if answer.get("finding") == finding]

    def _suspects(self) -> list[Seat]:
        others = [seat for seat in self.town.living if seat != self.seat]
        trusted = [*self.town.mates(self.seat), *self._found("innocent")]
        return [seat for seat in others if seat not in trusted] or others

    def _day(self) -> list[str]:
        town, suspects = self.town, self._suspects()
        against = Counter(town.votes.values())
        accused = [seat for seat in suspects if seat in self._found("guilty")]
        if mine := town.votes.get(self.seat):
            leader = max(suspects, key=lambda seat: against[seat])
            free = town.scenario.settings["votes"] == "changeable" and not accused
            if free and leader != mine and against[leader] >= against[mine]:
                switch = f"{self._say('switch', leader)}\n\n{self._say('vote', leader)}"
                return self.random.choice([[switch], [switch], ["UNVOTE"], [], []])
            return []
        if accused:
            return [f"{self._say('claim', accused[0])}\n\n{self._say('vote', accused[0])}"]
        if self.random.random() < 0.05:
            return [f"VOTE {NOBODY.upper()}"]
        [target] = self.random.choices(suspects, [1 + 3 * against[seat] for seat in suspects])
        talk = self._say("agree" if against[target] else "suspect", target)
        return [self.random.choice(["", f"{talk}\n\n"]) + self._say("vote", target)]

    def _night(self) -> list[str]:
        town, seat, role = self.town, self.seat, self.town.role(self.seat)
        given = {order["power"] for order in town.orders if order["seat"] == seat}
        team = [seat, *town.mates(seat)]
        planned = any(o["power"] == KILL.name and o["seat"] in team for o in town.orders)
        mails = self._plot() if role.side == MAFIA and not planned else []
        if role.orders and given.isdisjoint(role.orders):
            power = self.random.choice(role.orders)
            if power == SHOOT.name and role.side == TOWN and self.random.random() < 0.5:
                return [*mails, f"{power.upper()} {NOBODY.upper()}"]
            mails.append(self._order(power, self.random.choice(self._suspects())))
        return mails

    def _plot(self) -> list[str]:
        town, prey = self.town, self._suspects()
        target, framed = self.random.choice(prey), self.random.choice(prey)
        mails = [self._say("propose", target)] if town.mates(self.seat) else []
        mails.append(self._order(KILL.name, target))
        plausible = "investigate" in town.scenario.possible_orders([len(town.seats)])
        room = len(town.forgeries.get(self.seat, [])) < MOST_RESULTS
        if plausible and room and self.random.random() < 0.25:
            mails.append(f"FORGE {self._order('investigate', framed)} IS guilty")
        return mails
