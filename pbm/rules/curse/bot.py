"""A player for demos and rehearsals. It goes by its own card, its own results and public facts."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from pbm.api import Names, Seat
from pbm.rules.curse.cave import CATEGORIES, Cave
from pbm.rules.curse.messages import mates
from pbm.rules.curse.roles import ROLES
from pbm.rules.hidden.messages import MOST_RESULTS
from pbm.rules.hidden.state import Entry


@cache
def sayings() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("bot.toml").read_text("utf-8"))


@dataclass
class Bot:
    cave: Cave
    seat: Seat
    names: Names
    random: Random

    def mails(self) -> list[str]:
        cave = self.cave
        if cave.timer == "awards" and self.seat in cave.present:
            return self._awards()
        if self.seat not in cave.active or cave.decided or cave.cut_short:
            return []
        return self._night() if cave.timer == "night" else self._day()

    def _say(self, kind: str, *about: Seat) -> str:
        return self.random.choice(sayings()[kind]).format(*map(self.names.name, about))

    def _findings(self, forged: bool) -> list[Entry]:
        """The roles that its real results have shown, or that its forgeries claim."""
        results = self.cave.results.get(self.seat, [])
        answers = [each["message"]["answer"] for each in results if each["forged"] == forged]
        return [answer for answer in answers if "role" in answer]

    def _day(self) -> list[str]:
        cave, seat = self.cave, self.seat
        if seat in cave.votes or cave.day_victim:
            return []
        others = [s for s in (cave.tied if cave.timer == "revote" else cave.active) if s != seat]
        findings = self._findings(forged=seat in cave.puppets)
        exposed = [f["target"] for f in findings if ROLES[f["role"]].puppet]
        trusted = [f["target"] for f in findings if not ROLES[f["role"]].puppet]
        if accused := [other for other in others if other in exposed]:
            return [f"{self._say('claim', accused[0])}\n\n{self._say('vote', accused[0])}"]
        suspects = [s for s in others if s not in trusted and s not in mates(cave, seat)] or others
        against = list(cave.votes.values())
        [target] = self.random.choices(suspects, [1 + 3 * against.count(s) for s in suspects])
        vote = self._say("vote", target)
        if cave.votes.get(target) == seat:
            return [f"{self._say('retort', target)}\n\n{vote}"]
        if self.random.random() < 0.5:
            return [vote]
        return [f"{self._say('agree' if target in against else 'suspect', target)}\n\n{vote}"]

    def _night(self) -> list[str]:
        cave, seat = self.cave, self.seat
        role, given = ROLES[cave.roles[seat]], cave.orders.get(seat, {})
        mails = self._plot() if role.puppet and "vote" not in given else []
        if role.order and role.order not in given:
            known = [seat, *mates(cave, seat), *cave.last_uses.get(seat, [])]
            known += [finding["target"] for finding in self._findings(forged=False)]
            others = [other for other in cave.present if other != seat]
            self.random.shuffle(others)
            others.sort(key=lambda other: (other in known, other not in cave.active))
            mails.append(self._say(role.order, *others[:2]))
        return mails

    def _plot(self) -> list[str]:
        cave = self.cave
        prey = [other for other in cave.active if other not in cave.puppets]
        # A Puppet who votes tells the team first, so the others know whom to follow.
        chosen = list(cave.counted_votes.values())
        target = chosen[0] if chosen else self.random.choice(prey)
        mails = [self._say("paralyze", target)]
        if mates(cave, self.seat):
            mails.insert(0, self._say("follow" if chosen else "propose", target))
        framed = [other for other in prey if other != target]
        room = len(cave.forgeries.get(self.seat, [])) < MOST_RESULTS
        if framed and room and self.random.random() < 0.25:
            mails.append(self._say("forge", self.random.choice(framed)))
        return mails

    def _awards(self) -> list[str]:
        cave = self.cave
        others = [other for other in cave.present if other != self.seat] or [self.seat]
        due = [category for category in CATEGORIES if self.seat not in cave.awards[category]]
        votes = [self._say(category, self.random.choice(others)) for category in due]
        return ["\n".join([self._say("farewell"), "", *votes])] if votes else []
