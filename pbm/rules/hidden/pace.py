"""How long Days and Nights last."""

from datetime import timedelta

from pbm.api import Pace, Setting, Settings, as_duration, as_weekdays

PACE_KEYS = (
    Setting("days_end", as_weekdays, "The weekdays on which a Day ends.", ["Sun", "Wed"]),
    Setting("day_length", as_duration, 'A fixed Day, such as "24h", in place of days_end.'),
    Setting("night_length", as_duration, 'A fixed Night, such as "12h".'),
)


def day_and_night(settings: Settings) -> dict[str, Pace]:
    day = Pace(timedelta(hours=20), tuple(settings["days_end"]))
    night = Pace(timedelta(hours=12), tuple(range(7)))
    if settings["day_length"]:
        day = Pace(timedelta(seconds=settings["day_length"]))
    if settings["night_length"]:
        night = Pace(timedelta(seconds=settings["night_length"]))
    return {"day": day, "night": night}
