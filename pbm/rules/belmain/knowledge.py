"""One party's own knowledge, arranged for its report, its receipts and its bot."""

from collections.abc import Collection
from dataclasses import dataclass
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

    def door(self, name: str) -> str:
        return known_door(self.palace, self.party, name)

    def distance(self, spot: Spot) -> int:
        return len(self.palace.route(self.at, spot, self._shut()))

    def others(self) -> list[Row]:
        """Those met, grouped by side and spot: first those in sight, then the freshest news."""

        def group(name: str) -> tuple[bool, int, str, str]:
            last = self.party.seen[name]
            return name not in self.party.in_sight, -last["turn"], last["side"] or "", last["at"]

        return [
            {
                "who": list(names),
                "in_sight": not unseen,
                "turn": -turn,
                "side": side,
                "place": self.palace.place_of[at],
                "inches": self.palace.within(self.at, 10**6)[at],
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
                    "alongside": number > 0 and len(together(plan[number - 1 :])) > 1,
                }
            )
        return legs

    def _approach(self, at: Spot, spot: Spot, reach: int, shut: Collection[str]) -> list[Stride]:
        broken = frozenset(name for name, state in self.party.doors.items() if state == "broken")
        sight, strides = self.palace.sight(spot, broken), []
        for stride in self.palace.route(at, spot, shut):
            if sight.get(at, reach + 1) <= reach:
                break
            strides.append(stride)
            at = stride.to
        return strides

    def _shut(self) -> set[str]:
        return shut_doors(self.palace, self.party, self.own_cards)
