"""Dates and times of day as people type them. One that can be read in two ways is refused."""

import re
from datetime import UTC, date, datetime, time

from pbm.api._reading import shown
from pbm.config.section import as_list

_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DATE_FIX = "Write year-month-day, such as 2027-01-07."
_TIME = re.compile(r"(\d\d?)(?:[:.h]?(\d\d)(?::(\d\d))?|h)? ?(?:([ap])\.? ?(?:m\.?)?)?")
_TIME_AT_END = re.compile(
    r"(.*?\w)(?:,? at |,? @ ?|,? |(?<=\d)t)"
    r"(\d\d?[:.h]\d\d(?![./]\d).*|\d\d? ?[ap]\.? ?m\b.*|noon|midnight)"
)


def _plain(value: object) -> str:
    return re.sub("[‐-―−]", "-", " ".join(str(value).lower().split()))[:100]


def parse_date(text: str) -> date:
    numbers, months, weekdays = [], [], []
    for word in re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", _plain(text))):
        if word.isdecimal():
            numbers += [word[:4], word[4:6], word[6:]] if len(word) == 8 else [word]
        elif found := _named(word, _MONTHS):
            months += found
        elif found := _named(word, _WEEKDAYS):
            weekdays += found
        elif word not in ("of", "the", "on"):
            raise ValueError(f"{shown(text)} is not a date. {_DATE_FIX}")
    years = [int(number) for number in numbers if len(number) == 4]
    rest = [int(number) for number in numbers if len(number) != 4]
    if len(years) != 1 or len(months + rest) != 2 or not rest:
        raise ValueError(f"{shown(text)} is not one date with its year in full. {_DATE_FIX}")
    month, day = months + rest
    if not months and len(numbers[0]) != 4:
        if month != day and max(month, day) <= 12:
            raise ValueError(f"{shown(text)} could have the day or the month first. {_DATE_FIX}")
        month, day = sorted(rest)
    try:
        result = date(years[0], month, day)
    except (ValueError, OverflowError):
        raise ValueError(f"{shown(text)} is not in the calendar. {_DATE_FIX}") from None
    if not 2000 <= result.year < 3000:
        raise ValueError(f"{shown(text)} is in the year {result.year}. Correct the year.")
    if weekdays and weekdays != [result.isoweekday()]:
        raise ValueError(
            f"{result} is a {_WEEKDAYS[result.weekday()].title()}. Correct the date or the weekday."
        )
    return result


def _named(word: str, names: tuple[str, ...]) -> list[int]:
    return [n for n, name in enumerate(names, 1) if len(word) > 2 and name.startswith(word)]


def as_dates(value: object) -> tuple[date, ...]:
    # A comma also stands inside "Jan 7, 2027", so it separates dates only after a year.
    pieces = (
        piece
        for item in as_list(value)
        for piece in re.findall(r"[^;]*?\d{4}[^,;]*|[^;]+", str(item))
    )
    return tuple(sorted({parse_date(piece.strip(", ")) for piece in pieces if piece.strip(", ")}))


def as_time(value: object) -> time:
    if isinstance(value, time):
        return value.replace(microsecond=0)
    text = re.sub("^(?:12 ?)?noon$", "12:00", _plain(value))
    if text in ("midnight", "24:00", "24"):
        raise ValueError(
            f'{shown(value)} could begin or end a day. Write "23:59" for its end, '
            'or "00:00" for its beginning.'
        )
    if match := _TIME.fullmatch(text):
        hour, minute, second = (int(part or 0) for part in match.groups()[:3])
        if text.isdecimal() and len(text) < 4 and 1 <= hour <= 12:
            raise ValueError(f'{shown(value)} could be morning or evening. Add "AM" or "PM".')
        if match[4] and 1 <= hour <= 12:
            hour = hour % 12 + 12 * (match[4] == "p")
        if hour < 24 and minute < 60 and second < 60 and match[4] in (None, "ap"[hour >= 12]):
            return time(hour, minute, second)
    raise ValueError(
        f'{shown(value)} is not a time of day. Write it like "23:00" or "11 PM"; '
        "the zone goes in timezone."
    )


def as_moment(value: object, zone: str) -> datetime:
    """In UTC. A date alone means 00:00, and a time with no offset is one in `zone`."""
    import pytz

    text, offset = _plain(value), None
    if zoned := re.fullmatch(r"(.*?:\d\d)(?:\.\d+)? ?(z|utc|[+-]\d\d(?::?\d\d)?)?", text):
        text, offset = zoned.groups()
    parts = _TIME_AT_END.fullmatch(text)
    day, hour = (parts[1], as_time(parts[2])) if parts else (str(value), time())
    wall = datetime.combine(parse_date(day), hour)
    try:
        if offset:
            offset = offset.replace("utc", "z").upper()
            return datetime.fromisoformat(f"{wall}{offset}").astimezone(UTC)
        return pytz.timezone(zone).localize(wall, is_dst=None).astimezone(UTC)
    except ValueError:
        trouble = f"can't have the offset {offset}. Leave it out"
    except pytz.NonExistentTimeError:
        trouble = f"is skipped when the clocks go forward in {zone}. Choose another time"
    except pytz.AmbiguousTimeError:
        trouble = f"comes twice when the clocks go back in {zone}. Choose another time"
    raise ValueError(f"{wall:%Y-%m-%d %H:%M} {trouble}.")
