"""The palace's data file."""

from pbm.api import SettingError, as_flag, as_texts, as_whole
from pbm.rules.belmain.palace import CLIMBS, COLUMNS, Palace
from pbm.rules.belmain.tables import (
    Keys,
    Row,
    as_name,
    distinct,
    entry,
    load,
    named_rows,
    one_of,
    rows,
)

_PLACE: Keys = {
    "name": as_name,
    "row": as_whole(1, 30),
    "column": as_whole(1, COLUMNS),
    "width": (as_whole(1, COLUMNS), 1),
    "outside": (as_flag, False),
    "table": (as_flag, False),
    "hides": (lambda value: [as_name(name) for name in as_texts(value)], []),
}
_WAY: Keys = {
    "from": as_name,
    "to": as_name,
    "inches": as_whole(3, 60),
    "climb": (one_of(CLIMBS), None),
    "door": (as_name, None),
    "door_name": (as_name, None),
}
_DOOR: Keys = {
    "resistance": as_whole(1, 12),
    "fastening": one_of(("bar", "bolt", "lock")),
    "fastened": (as_flag, False),
}
_FILE: Keys = {
    "regal_orb": as_name,
    "starts": as_texts,
    "places": rows(_PLACE),
    "ways": rows(_WAY),
    "doors": (named_rows(_DOOR), {}),
}


def read_palace(text: str) -> Row:
    plan = load(text, _FILE)
    places = [place["name"] for place in plan["places"]]
    hides = [hide for place in plan["places"] for hide in place["hides"]]
    distinct(places + hides, "places")
    if not hides:
        raise SettingError('places: The Sceptre has nowhere to hide. Give one hides = ["chest"].')
    _check_grid(plan["places"])
    plan["regal_orb"] = one_of(places, "regal_orb: ")(plan["regal_orb"])
    plan["starts"] = [one_of(places, "starts: ")(start) for start in plan["starts"]]
    distinct(plan["starts"], "starts")
    kinds = plan.pop("doors")
    for number, way in enumerate(plan["ways"], 1):
        _complete(way, f"ways: {entry(number, way)}: ", places, kinds)
    distinct((" - ".join(sorted((way["from"], way["to"]))) for way in plan["ways"]), "ways")
    distinct((way["door"]["name"] for way in plan["ways"] if way["door"]), "ways: door_name")
    reached = Palace(plan).within(plan["regal_orb"], 10**6)
    if cut_off := [place for place in places if place not in reached]:
        raise SettingError(
            f"ways: Nothing leads from {cut_off[0]!r} to {plan['regal_orb']!r}. Add a way."
        )
    return plan


def _complete(way: Row, where: str, places: list[str], kinds: dict[str, Row]) -> None:
    for end in ("from", "to"):
        way[end] = one_of(places, f"{where}{end}: ")(way[end])
    if way["from"] == way["to"]:
        raise SettingError(f"{where}Both ends are the same place. Change one.")
    name = way.pop("door_name")
    if way["door"]:
        kind = kinds[one_of(kinds, f"{where}door: ")(way["door"])]
        way["door"] = {"name": name or f"{way['to']} door", **kind}
    elif name:
        raise SettingError(f"{where}It has a door_name but no door. Add door = ...")


def _check_grid(places: list[Row]) -> None:
    taken: dict[tuple[int, int], str] = {}
    for number, place in enumerate(places, 1):
        for column in range(place["column"], place["column"] + place["width"]):
            other = taken.setdefault((place["row"], column), place["name"])
            if column > COLUMNS or other != place["name"]:
                fault = f"past column {COLUMNS}" if column > COLUMNS else f"over {other!r}"
                raise SettingError(
                    f"places: {entry(number, place)}: It would be drawn {fault}. "
                    "Change its row, column or width."
                )
