"""All that a ruleset may use, and the only Python interface on offer. See docs/rulesets.md.

Some hooks and fields here serve only the built-in games. docs/stable.md lists those.
"""

from pbm.api._dice import Dice
from pbm.api._events import (
    PUBLIC,
    REFEREE,
    SECRET,
    Event,
    Seat,
    card,
    fact,
    letter,
    news,
    notice,
    token,
)
from pbm.api._names import Lookup, Names
from pbm.api._orders import SIGNUP, Form, Order, Verdict, accept, refuse
from pbm.api._pictures import Box, Dot, Label, Picture, Stroke
from pbm.api._ruleset import TEMPLATES, Entrant, Outcome, Pace, Ruleset, Setup, Status, Wait
from pbm.api._settings import (
    Setting,
    SettingError,
    Settings,
    as_duration,
    as_flag,
    as_text,
    as_texts,
    as_weekdays,
    as_whole,
)

__all__ = [
    "PUBLIC", "REFEREE", "SECRET", "SIGNUP", "TEMPLATES", "Box", "Dice", "Dot", "Entrant", "Event",
    "Form", "Label", "Lookup", "Names", "Order", "Outcome", "Pace", "Picture", "Ruleset", "Seat",
    "Setting", "SettingError", "Settings", "Setup", "Status", "Stroke", "Verdict", "Wait", "accept",
    "as_duration", "as_flag", "as_text", "as_texts", "as_weekdays", "as_whole", "card", "fact",
    "letter", "news", "notice", "refuse", "token",
]  # fmt: skip
