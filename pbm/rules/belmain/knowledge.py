"""One party's own knowledge, arranged for its report, its receipts and its bot."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from pbm.rules.belmain.cards import Card
from pbm.rules.belmain.palace import Palace, Spot, Stride, stops
from pbm.rules.belmain.state import Figure, Party, Step
from pbm.rules.belmain.steps import goal, known_door, shut_doors, speed, together
from pbm.rules.belmain.tables import Row


@dataclass(frozen=True)
class Knowledge:
    palace: Palace
    cards: dict[str, Card]
    party: Party
    figures: list[Figure]  # none once the Queen is out
    errands: tuple["Knowledge", ...] = ()

    @property
    def people(self) -> list[str]:
        """All who serve the Queen, with her or away."""
        return [figure.name for band in (self, *self.errands) for figure in band.figures]

    def is_away(self, name: str) -> bool:
        return any(figure.name == name for errand in self.errands for figure in errand.figures)

    def of(self, names: Collection[str]) -> "Knowledge":
        """As it would be for just these followers, sent off from where they stand."""
        figures = (figure for band in (self, *self.errands) for figure in band.figures)
        return replace(
            self, figures=[each for each in figures if each.name in names] or self.figures
        )

    @property
    def at(self) -> Spot:
        return self.figures[0].at

    @property
    def own_cards(self) -> list[Card]:
        return [self.cards[figure.name] for figure in self.figures]

    @property
    def speed(self) -> int:
        return speed(self.party, self.own_cards)

    @property
    def has_magic(self) -> bool:
        return any(card.magic for card in self.own_cards)

    @property
    def has_sceptre(self) -> bool:
        last = self.party.sceptre
        return any(last and last["holder"] == figure.name for figure in self.figures)

    @property
    def sees_sceptre(self) -> bool:
        """Whether it is in sight now, out of its hiding place."""
        last = self.party.sceptre
        if not last or last["hide"]:
            return False
        if last["holder"]:
            return last["holder"] in self.party.in_sight and last["at"] in self._sight(self.at)
        return last["at"] in self._sight(self.at)

    @property
    def unsearched(self) -> list[str]:
        """Nearest first."""
        hides = [hide for hide in self.palace.hides if hide not in self.party.empty]
        return sorted(hides, key=lambda hide: self.distance(self.palace.hides[hide]))

    @property
    def rivals_in_sight(self) -> list[str]:
        return [name for name in self.party.in_sight if self.cards[name].rank == "queen"]

    @property
    def strangers_in_sight(self) -> list[str]:
        return [name for name in self.party.in_sight if not self.party.seen[name]["side"]]

    @property
    def places_to_search(self) -> list[str]:
        return list(dict.fromkeys(self.palace.hides[hide] for hide in self.unsearched))

    @property
    def leading_strangers(self) -> list[str]:
        """Those in sight, but for followers whose High Courtier is there to speak for them."""
        strangers = self.strangers_in_sight
        return [name for name in strangers if self.cards[name].follows not in strangers]

    @property
    def strangers_to_ask(self) -> list[str]:
        return [name for name in self.leading_strangers if name not in self.party.asked]

    @property
    def foes(self) -> list[str]:
        """The leader of each rival party in sight, and any stranger who has turned on the Queen."""
        seen = self.party.seen
        hostile = (
            name
            for name in self.party.in_sight
            if seen[name]["side"] or "hostile" in seen[name]["conditions"]
        )
        return list(dict.fromkeys(map(self.leader_of, hostile)))

    def leader_of(self, name: str) -> str:
        """The Queen whom a figure was seen with; or else the first of those it was seen among."""
        seen = self.party.seen
        if name not in seen or not seen[name]["side"]:
            return name
        group = [
            other
            for other, last in seen.items()
            if (last["side"], last["at"]) == (seen[name]["side"], seen[name]["at"])
        ]
        return min(group, key=lambda other: self.cards[other].rank != "queen")

    @property
    def neighbours(self) -> list[str]:
        here = self.palace.place_of[self.at]
        ends = [(way["from"], way["to"]) for way in self.palace.ways]
        return [one if other == here else other for one, other in ends if here in (one, other)]

    @property
    def doors_ahead(self) -> list[str]:
        """Those that the standing plan is to break."""
        legs = self.legs(self.party.plan)
        named = [leg["step"]["door"] for leg in legs if leg["step"]["do"] == "breach"]
        return named + [door for leg in legs for door in leg["breaking"]]

    def refuge(self) -> str | None:
        """The next place that is furthest from the foes, with no shut door or foe on the way."""
        foes, shut = {self.party.seen[name]["at"] for name in self.foes}, self._shut()
        clear = [
            place
            for place in self.neighbours
            if not any(
                stride.to in foes or stops(stride, shut)
                for stride in self.palace.route(self.at, place, shut)
            )
        ]
        if not foes or not clear:
            return None
        return max(clear, key=lambda to: min(len(self.palace.route(at, to, ())) for at in foes))

    def door(self, name: str) -> str:
        return known_door(self.palace, self.party, name)

    def distance(self, spot: Spot) -> int:
        return len(self.palace.route(self.at, spot, self._shut()))

    def others(self) -> list[Row]:
        """Those met, grouped by side and spot: first those in sight, then the freshest news."""

        in_sight = {name for band in (self, *self.errands) for name in band.party.in_sight}

        def group(name: str) -> tuple[bool, int, str, str]:
            last = self.party.seen[name]
            return name not in in_sight, -last["turn"], last["side"] or "", last["at"]

        return [
            {
                "who": list(names),
                "in_sight": not unseen,
                "turn": -turn,
                "side": side,
                "place": self.palace.place_of[at],
                "inches": len(self.palace.route(self.at, at, ())),
            }
            for (unseen, turn, side, at), names in groupby(
                sorted(self.party.seen, key=group), group
            )
        ]

    def legs(self, plan: list[Step]) -> list[Row]:
        """Each step with the walk that it should take, and the spot where that ends."""
        at, shut, legs = self.at, self._shut(), list[Row]()
        for number, step in enumerate(plan):
            strides: list[Stride] = []
            if aim := goal(self.palace, self.party, self.own_cards, step):
                strides = self._approach(at, *aim, shut)
            breaking = [
                stride.door.name for stride in strides if stride.door and stops(stride, shut)
            ]
            places = dict.fromkeys(self.palace.place_of[s] for s in (at, *(s.to for s in strides)))
            shut -= {*breaking, step["door"]} if "door" in step else set(breaking)
            at = strides[-1].to if strides else at
            doubles = sum(earlier["do"] == "double" for earlier in plan[:number])
            legs.append(
                {
                    "step": step,
                    "inches": len(strides),
                    "via": list(places)[1:-1],
                    "breaking": breaking,
                    "at": at,
                    "free": doubles < self.party.doubles,
                    "errand": self.of(step["figures"]).legs(step["plan"]) if "plan" in step else [],
                    "alongside": number > 0 and len(together(plan[number - 1 :])) > 1,
                }
            )
        return legs

    def _approach(self, at: Spot, spot: Spot, reach: int, shut: Collection[str]) -> list[Stride]:
        sight, strides = self._sight(spot), []
        for stride in self.palace.route(at, spot, shut):
            if sight.get(at, reach + 1) <= reach:
                break
            strides.append(stride)
            at = stride.to
        return strides

    def _sight(self, spot: Spot) -> Mapping[Spot, int]:
        broken = frozenset(name for name, state in self.party.doors.items() if state == "broken")
        return self.palace.sight(spot, broken)

    def _shut(self) -> set[str]:
        return shut_doors(self.palace, self.party, self.own_cards)
