"""The plan as a table top: one spot for each inch of each way, so every range can be measured."""

import heapq
import json
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from pbm.rules.belmain.tables import Row

Spot = str
"""A place's name for its middle, or "from/to/inches" for a spot along a way."""

COLUMNS = 4  # as many names as fit across a phone
CLIMBS = {"stairs": (1, 0), "ladder": (2, 2), "newel": (2, 2)}  # inches lost going up, and down
SIGHT = 15  # the longest range in the game
_BREAKING_IN = 15  # a party walks up to this many inches further to avoid breaking a door


@dataclass(frozen=True)
class Door:
    name: str
    resistance: int
    fastening: str
    fastened: bool  # at the start
    outer: Spot
    inner: Spot  # the side that it is fastened from


@dataclass(frozen=True)
class Stride:
    to: Spot
    cost: int = 1
    door: Door | None = None
    climb: str | None = None


class Palace:
    def __init__(self, plan: Row) -> None:
        self.orb: str = plan["regal_orb"]
        self.starts: list[str] = plan["starts"]
        self.ways: list[Row] = plan["ways"]
        self.places: dict[str, Row] = {place["name"]: place for place in plan["places"]}
        self.hides: dict[str, str] = {
            hide: name for name, place in self.places.items() for hide in place["hides"]
        }
        self.doors: dict[str, Door] = {}
        self.place_of: dict[Spot, str] = {name: name for name in self.places}
        self.strides: dict[Spot, list[Stride]] = {name: [] for name in self.places}
        # Most of a turn's work is to ask these two the same things again.
        self.sight = lru_cache(maxsize=2048)(self._sight)
        self._ways_from = lru_cache(maxsize=256)(self._search)
        for way in self.ways:
            self._lay(way)

    def _lay(self, way: Row) -> None:
        start, end, inches = way["from"], way["to"], way["inches"]
        spots = [start, *(f"{start}/{end}/{inch}" for inch in range(1, inches)), end]
        middle = inches // 2  # the door or the climb lies just past this spot
        for inch, spot in enumerate(spots):
            self.place_of[spot] = start if inch <= middle else end
            self.strides.setdefault(spot, [])
        for inch, (near, far) in enumerate(pairwise(spots)):
            climb, door = way["climb"] if inch == middle else None, None
            if inch == middle and way["door"]:
                door = Door(**way["door"], outer=near, inner=far)
                self.doors[door.name] = door
            up, down = CLIMBS[climb] if climb else (0, 0)
            self.strides[near].append(Stride(far, 1 + up, door, climb))
            self.strides[far].append(Stride(near, 1 + down, door, climb))

    def where(self, spot: Spot) -> Row:
        """A spot as a player is told it: its place, and how far from the middle towards what."""
        place = self.place_of[spot]
        if spot == place:
            return {"place": place, "inches": 0, "towards": None}
        start, end, _ = spot.split("/")
        inches = self.within(place, 60)[spot]
        return {"place": place, "inches": inches, "towards": end if place == start else start}

    def within(
        self, spot: Spot, inches: int, clear: Collection[str] | None = None
    ) -> dict[Spot, int]:
        """The spots in range, and their distances. Given `clear`, other doors and climbs block."""
        found, queue = {spot: 0}, deque([spot])
        while queue and found[here := queue.popleft()] < inches:
            for stride in self.strides[here]:
                blocked = clear is not None and (
                    stride.climb or (stride.door and stride.door.name not in clear)
                )
                if stride.to not in found and not blocked:
                    found[stride.to] = found[here] + 1
                    queue.append(stride.to)
        return found

    def _sight(self, spot: Spot, broken: frozenset[str]) -> dict[Spot, int]:
        """What can be seen from a spot, and how far off. Doors swing shut unless broken."""
        return self.within(spot, SIGHT, broken)

    def route(self, start: Spot, end: Spot, shut: Collection[str]) -> list[Stride]:
        """The quickest way, for a party that must break the `shut` doors to get in."""
        came, strides = self._ways_from(start, frozenset(shut)), []
        while end != start:
            end, stride = came[end]
            strides.append(stride)
        return strides[::-1]

    def _search(self, start: Spot, shut: frozenset[str]) -> dict[Spot, tuple[Spot, Stride]]:
        """The last stride of the quickest way to each spot, and where that stride starts."""
        came: dict[Spot, tuple[Spot, Stride]] = {}
        best, queue = {start: 0}, [(0, start)]
        while queue:
            so_far, here = heapq.heappop(queue)
            for stride in self.strides[here]:
                cost = so_far + stride.cost
                if stride.door and stops(stride, shut):
                    cost += _BREAKING_IN
                if stride.to not in best or cost < best[stride.to]:
                    best[stride.to], came[stride.to] = cost, (here, stride)
                    heapq.heappush(queue, (cost, stride.to))
        return came


def palace_of(plan: Row) -> Palace:
    """One Palace for all the games that have this plan, so that they share what it works out."""
    return _laid_out(json.dumps(plan))


@lru_cache(maxsize=4)
def _laid_out(plan: str) -> Palace:
    return Palace(json.loads(plan))


def stops(stride: Stride, shut: Collection[str]) -> bool:
    """Any door opens from the inside."""
    return stride.door is not None and stride.door.name in shut and stride.to == stride.door.inner
