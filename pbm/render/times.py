"""Times in words, whatever the machine's own zone and locale."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

import pytz

from pbm.render.layout import WORDS
from pbm.render.page import Spans


@dataclass(frozen=True)
class TimeWords:
    """The zone that a page's times are shown in, and the words that stand for its deadline."""

    zone: str
    deadline: str

    def runs(self, spans: Spans) -> list[tuple[str, str]]:
        """(style, text), with the times filled in and neighbours of one style joined."""
        runs: list[tuple[str, str]] = []
        for style, kind, text in spans:
            if kind == "deadline":
                text = self.deadline
            elif kind == "when":
                text = format_time(datetime.fromisoformat(text), self.zone)
            if runs and runs[-1][0] == style:
                text = runs.pop()[1] + text
            runs.append((style, text))
        return runs


def in_utc(moment: datetime) -> datetime:
    if moment.utcoffset() is None:
        raise ValueError("A time needs its zone.")
    return moment.astimezone(UTC)


def format_time(moment: datetime, zone: str) -> str:
    """Such as "Sun 10 Jan, 11:00 PM CST"."""
    return _format_utc(in_utc(moment), zone)


@lru_cache(maxsize=256)  # each reader's copy of a mail shows the same deadline
def _format_utc(moment: datetime, zone: str) -> str:
    local = moment.astimezone(pytz.timezone(zone))
    day = f"{WORDS['weekdays'][local.weekday()]} {local.day} {WORDS['months'][local.month - 1]}"
    seconds = f":{local.second:02}" if local.second else ""
    clock = (
        f"{local.hour % 12 or 12}:{local.minute:02}{seconds} {WORDS['halves'][local.hour // 12]}"
    )
    name = local.tzname() or ""
    return f"{day}, {clock} {name if name[:1].isalpha() else 'UTC' + name}"


def deadline_words(deadline: datetime | None, zone: str, own_zone: str | None = None) -> str:
    if deadline is None:
        return str(WORDS["no_deadline"])
    words = format_time(deadline, zone)
    if own_zone and (own := format_time(deadline, own_zone)) != words:
        return str(WORDS["own_zone"].format(time=words, own=own))
    return words


def time_left(deadline: datetime, now: datetime) -> str:
    """Coarse and rounded down, so that it never promises time that isn't there."""
    seconds = (in_utc(deadline) - in_utc(now)).total_seconds()
    if seconds < 60:
        return str(WORDS["last_minute" if seconds > 0 else "passed"])
    minutes = int(seconds // 60)
    minutes -= minutes % (
        60 if minutes >= 180 else 15 if minutes >= 60 else 5 if minutes > 5 else 1
    )
    counts = {"days": minutes // 1440, "hours": minutes // 60 % 24, "minutes": minutes % 60}
    left = " ".join(f"{n} {WORDS[unit][n > 1]}" for unit, n in counts.items() if n)
    return str(WORDS["left"].format(left=left))
