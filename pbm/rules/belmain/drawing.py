"""The plan as a party knows it, drawn to fit a phone."""

from collections.abc import Iterator, Mapping
from textwrap import wrap

from pbm.api import Box, Dot, Label, Picture, Stroke
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.palace import COLUMNS, Palace
from pbm.rules.belmain.tables import Row

Shape = Box | Stroke | Dot | Label
Point = tuple[float, float]

_WIDTH, _MARGIN, _GAP = 330, 2, 18
_CELL = (_WIDTH - 2 * _MARGIN + _GAP) / COLUMNS
_TALL, _PITCH, _TOP = 32, 60, 10
_LETTERS = 11  # of a name, to a line of one column
_INK, _WALL, _WHITE = "#222222", "#77726a", "#ffffff"
_OURS, _RIVAL, _GOLD, _STRANGER = "#4b2e83", "#b3261e", "#f2c230", "#2b6a99"
_ORB, _MEASURE = "#0b7a6b", "#8a4b00"
_FLOORS = {  # by whether it is outside, and whether it has been visited
    (False, True): _WHITE,
    (False, False): "#e6e3dd",
    (True, True): "#dff2d0",
    (True, False): "#ccd8c2",
}
_BADGES = {  # fill, sign, colour of the sign
    "hide": (_GOLD, "?", _INK),
    "empty": (_WHITE, "x", _WALL),
    "sceptre": (_GOLD, "S", _INK),
    "rival": (_RIVAL, "Q", _WHITE),
    "stranger": (_STRANGER, "+", _WHITE),
    "errand": (_OURS, "E", _WHITE),
    "orb": (_ORB, "O", _WHITE),
}
_DOORS = {"open": (_WHITE, _INK), "fastened": (_INK, _INK), "broken": (_WHITE, _RIVAL)}


def draw(
    palace: Palace,
    own: Knowledge | None,
    queens: Mapping[str, str],
    alt: str,
    legend: Mapping[str, str],
) -> Picture:
    """`queens` gives the places of Queens to show to a reader who has no party."""
    shapes: list[Shape] = []
    for way in palace.ways:
        shapes += _way(palace, own, way)
    here = palace.place_of[own.at] if own and own.figures else None
    for name, place in palace.places.items():
        known = not own or name in own.party.visited
        fill = _OURS if name == here else _FLOORS[place["outside"], known]
        shapes += _room(place, fill, _WHITE if name == here else _INK)
    for name, badges in _badges(palace, own, queens).items():
        left, top, width = _box(palace.places[name])
        spacing = min(15, (width - 12) / max(1, len(badges) - 1))
        for number, (kind, sign) in enumerate(badges):
            shapes += _badge((left + 6 + number * spacing, top - 3), kind, sign)
    bottom = _TOP + _PITCH * max(place["row"] for place in palace.places.values()) - 10
    for number, (kind, words) in enumerate(legend.items()):
        x, y = 10 + number % 3 * 108, bottom + number // 3 * 18
        shapes += [*_sign((x, y), kind), Label(x + 11, y, words, align="start")]
    bottom += (len(legend) + 2) // 3 * 18 + 4
    for name, hides in _hiding_places(palace, own).items():
        for number, line in enumerate(wrap(f"{name}: {', '.join(hides)}", 54)):
            shapes += _badge((10, bottom), "hide") if not number else []
            shapes.append(Label(21, bottom, line, align="start"))
            bottom += 16
    return Picture(_WIDTH, bottom - 6, alt, tuple(shapes))


def _hiding_places(palace: Palace, own: Knowledge | None) -> dict[str, list[str]]:
    """Where the Sceptre may still be, by place."""
    if own and own.party.sceptre:
        return {}
    left = own.unsearched if own else list(palace.hides)
    places = dict.fromkeys(palace.hides[hide] for hide in left)
    return {place: [hide for hide in left if palace.hides[hide] == place] for place in places}


def _box(place: Row) -> tuple[float, float, float]:
    left = _MARGIN + (place["column"] - 1) * _CELL
    return left, _TOP + (place["row"] - 1) * _PITCH, place["width"] * _CELL - _GAP


def _room(place: Row, fill: str, ink: str) -> Iterator[Shape]:
    left, top, width = _box(place)
    yield Box(left, top, width, _TALL, fill, _WALL)
    name, room = place["name"], _LETTERS * place["width"]
    lines = wrap(name, room + 2, max_lines=2, placeholder="...")
    size = 11 if max(map(len, lines)) <= room else 10
    for number, line in enumerate(lines):
        middle = top + _TALL / 2 + 1 + (number - (len(lines) - 1) / 2) * 12
        yield Label(left + width / 2, middle, line, ink, size)


def _way(palace: Palace, own: Knowledge | None, way: Row) -> Iterator[Shape]:
    (x0, y0), (x1, y1) = ends = _ends(palace.places[way["from"]], palace.places[way["to"]])
    yield Stroke(ends, _WALL, 2, dashed=bool(way["climb"]))
    x, y, inches = (x0 + x1) / 2, (y0 + y1) / 2, str(way["inches"])
    if y0 == y1:
        yield Label(x, y - 11, inches, _MEASURE, 10)
    else:
        yield Label(x + 6, y - 2, inches, _MEASURE, 10, "start")
    if door := way["door"]:
        state = own.door(door["name"]) if own else "fastened" if door["fastened"] else "open"
        yield from _sign((x, y), state)


def _ends(one: Row, other: Row) -> tuple[Point, Point]:
    """Straight across or straight down where the two boxes face each other."""
    (left0, top0, width0), (left1, top1, width1) = _box(one), _box(other)
    if top0 == top1:
        (a, wide), (b, _) = sorted([(left0, width0), (left1, width1)])
        return (a + wide, top0 + _TALL / 2), (b, top0 + _TALL / 2)
    y0, y1 = (top0 + _TALL, top1) if top0 < top1 else (top0, top1 + _TALL)
    start, stop = max(left0, left1), min(left0 + width0, left1 + width1)
    if start < stop:
        x = stop - 20  # clear of the badges, which start from the left
        return (x, y0), (x, y1)
    return (left0 + width0 / 2, y0), (left1 + width1 / 2, y1)


def _badges(
    palace: Palace, own: Knowledge | None, queens: Mapping[str, str]
) -> dict[str, list[tuple[str, str]]]:
    badges: dict[str, list[tuple[str, str]]] = {name: [] for name in palace.places}
    badges[palace.orb].append(("orb", ""))
    for errand in own.errands if own else ():
        badges[palace.place_of[errand.at]].append(("errand", errand.party.queen[0]))
    if not own:
        for queen, place in queens.items():
            badges[place].append(("rival", queen[0]))
    if own and own.party.sceptre:
        badges[palace.place_of[own.party.sceptre["at"]]].append(("sceptre", ""))
    elif own or not queens:
        for hide, place in palace.hides.items():
            badges[place].append(("empty" if own and hide in own.party.empty else "hide", ""))
    for name, last in own.party.seen.items() if own else ():
        there = badges[palace.place_of[last["at"]]]
        if own and own.cards[name].rank == "queen":
            there.append(("rival", name[0]))
        elif not last["side"] and ("stranger", "") not in there:
            there.append(("stranger", ""))
    return badges


def _badge(at: Point, kind: str, letter: str = "") -> list[Shape]:
    fill, sign, ink = _BADGES[kind]
    return [Dot(*at, 7, fill, _WALL), Label(*at, letter or sign, ink, 11)]


def _sign(at: Point, kind: str) -> list[Shape]:
    x, y = at
    if kind in _BADGES:
        return _badge(at, kind)
    if kind == "climb":
        return [Stroke(((x, y - 8), (x, y + 8)), _WALL, 2, dashed=True)]
    if kind == "inches":
        return [Label(x, y, "12", _MEASURE, 10)]
    floors = {"ours": _OURS, "unvisited": _FLOORS[False, False], "outside": _FLOORS[True, True]}
    if kind in floors:
        return [Box(x - 7, y - 6, 14, 12, floors[kind], _WALL)]
    shapes: list[Shape] = [Box(x - 4, y - 4, 8, 8, *_DOORS[kind])]
    if kind == "broken":
        shapes.append(Stroke(((x - 4, y + 4), (x + 4, y - 4)), _RIVAL, 1.5))
    return shapes
