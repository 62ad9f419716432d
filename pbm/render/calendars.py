"""The deadlines as a calendar file."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from urllib.parse import quote

from pbm.render.layout import WORDS
from pbm.render.page import one_line
from pbm.render.times import in_utc


def calendar_file(
    game_id: str,
    title: str,
    mailbox: str,
    entries: Sequence[tuple[str, datetime]],
    sequence: int,
    now: datetime,
) -> bytes:
    """An event for each (phase, deadline). A later file with a higher `sequence` moves them."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//pbm//deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    seen: Counter[str] = Counter()
    for phase, deadline in entries:
        seen[phase] += 1  # a phase may have several waits
        words = {"title": one_line(title), "phase": one_line(phase), "mailbox": mailbox}
        event = Event()
        event.add("uid", f"{quote(game_id)}/{quote(phase)}/{seen[phase]}/{mailbox}")
        event.add("sequence", sequence)
        event.add("dtstamp", in_utc(now))
        event.add("dtstart", in_utc(deadline))
        event.add("summary", WORDS["calendar_summary"].format(**words))
        event.add("description", WORDS["calendar_description"].format(**words))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
