"""Time zones by the names that people use."""

import re
from functools import cache

from pbm.api._names import fold
from pbm.api._reading import either, shown

# Whoever writes EST in July means New York's clocks, not the fixed offset that pytz calls EST.
_EVERYDAY = {
    "America/New_York": "eastern, et, est, edt, est5edt",
    "America/Chicago": "central, ct, cst, cdt, cst6cdt",
    "America/Denver": "mountain, mt, mdt, mst7mdt",
    "America/Phoenix": "arizona",
    "America/Los_Angeles": "pacific, pt, pst, pdt, pst8pdt",
    "America/Anchorage": "alaska, akst, akdt",
    "Pacific/Honolulu": "hawaii, hst",
    "Europe/London": "uk, gb, britain, british, bst",
    "Europe/Paris": "cet, cest, central european",
    "Europe/Athens": "eet, eest, eastern european",
    "Asia/Kolkata": "india",
    "Asia/Tokyo": "jst",
    "UTC": "utc, etc utc",
}
_ZONES = {name: zone for zone, names in _EVERYDAY.items() for name in names.split(", ")}
_UNSURE = {
    "gmt": ("Europe/London", "UTC"),
    "mst": ("America/Denver", "America/Phoenix"),
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
    "aest": ("Australia/Sydney", "Australia/Brisbane"),
}
_FIX = "Write a city's zone, such as America/Chicago or Europe/London."


def parse_zone(text: str) -> str:
    typed = str(text).strip()[:100]
    if re.search(r"[+−-]\s*\d", typed):
        raise ValueError(f"{shown(text)} is an offset, which can't follow summer time. {_FIX}")
    name = re.sub(
        "^u ?sa? |(?: standard| daylight| summer)? time(?: ?zone)?$| us$", "", fold(typed)
    )
    if name in _ZONES:
        return _ZONES[name]
    zones = _UNSURE.get(name) or _places().get(name, ())
    if len(zones) == 1:
        return zones[0]
    if zones:
        raise ValueError(f"{shown(text)} could be {either(zones)}. Write the one that you mean.")
    from difflib import get_close_matches

    known = _places() | {name: (zone,) for name, zone in _ZONES.items()}
    near = [zone for n in get_close_matches(name, known, 3, 0.8) for zone in known[n]]
    fix = f"Did you mean {either(dict.fromkeys(near))}?" if near else _FIX
    raise ValueError(f"{shown(text)} is not a time zone. {fix}")


@cache
def _places() -> dict[str, tuple[str, ...]]:
    """Zones by their full names, and by their cities."""
    import pytz

    places: dict[str, tuple[str, ...]] = {}
    for zone in pytz.common_timezones:
        city = fold(zone.rpartition("/")[2])
        places[city] = (*places.get(city, ()), zone)
    return places | {fold(zone): (zone,) for zone in pytz.all_timezones if "Etc/" not in zone}
