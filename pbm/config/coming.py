"""Dates and times in the near future, as people put them in a mail: "Sunday 9 pm", "12 Jan"."""

import re
from datetime import date, datetime, timedelta

from pbm.api import as_weekdays
from pbm.api._reading import shown
from pbm.config.times import as_moment, parse_date

_DAYS_ON = {"today": 0, "tonight": 0, "tomorrow": 1}
_DAY_AND_TIME = re.compile(
    r"(?i)(?:(?:to|on) )?(.+?)(?:,? at |,? |(?<=\d)t)"
    r"(\d\d?[:h]\d\d\b.*|\d\d?(?:\.\d\d)? ?[ap]\.? ?m\b.*|noon|midnight)"
)


def parse_coming_date(text: str, today: date, least_days: int = 0) -> date:
    """A weekday alone is the first one at least `least_days` on. A date with no year is the
    nearest one, so that a slip of a day reads as past and not as next year's."""
    words = text.lower().strip(" .,")
    if words in _DAYS_ON:
        return today + timedelta(_DAYS_ON[words])
    if words.isalpha():
        try:
            [weekday] = as_weekdays(words)
        except ValueError:
            raise ValueError(f"{shown(text)} is no date that I know.") from None
        return today + timedelta(least_days + (weekday - today.weekday() - least_days) % 7)
    if re.search(r"\d{4}", words):
        return parse_date(text)
    dates, fault = [], ValueError()
    for year in (today.year + 1, today.year - 1, today.year):
        try:
            dates.append(parse_date(f"{text} {year}"))
        except ValueError as error:
            fault = error
    near = [day for day in dates if abs((day - today).days) <= 183]
    if not near:
        raise fault if fault.args else ValueError(f"{shown(text)} needs its year.")
    return near[0]


def parse_coming(text: str, today: date, zone: str) -> datetime:
    """In UTC. Neither the day nor the time is ever guessed."""
    if not (parts := _DAY_AND_TIME.fullmatch(" ".join(text.split())[:100])):
        raise ValueError(
            f"{shown(text)} is not a day and then a time. Write it like Sunday 21:00, "
            "tomorrow 9 PM or 2027-01-10 21:00."
        )
    return as_moment(f"{parse_coming_date(parts[1], today)} {parts[2]}", zone)
