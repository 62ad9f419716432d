"""The table of orders. The parser only finds a plan's lines; reading.py makes sense of them."""

from pbm.api import Form

TIMER = "turn"

_THEN = "[AND] [THEN|FIRST|NEXT|FINALLY|PLEASE]"
_LINES = (
    "(GO|MOVE|WALK|HEAD|RETURN|HURRY|RUN|DOUBLE|ENTER|RECRUIT|CAST|CHARM|TRIP|DETECT|ATTACK|SHOOT"
    "|BREACH|BREAK|BOLT|BAR|LOCK|OPEN|UNBOLT|UNBAR|UNLOCK|DISMISS|GIVE|HAND) {rest:line}",
    "(SEARCH|GUARD|DETECT|PRESS ON|CARRY ON|STAY HERE|STAY PUT|WAIT HERE) [{rest:line}]",
    "(TAKE|PICK UP|GRAB|CLAIM) [THE] (SCEPTRE|SCEPTER|ELVISH|THRONE|CROWN) [{rest:line}]",
    "READY",
)

FORMS = (
    Form(
        "plan",
        ("GO TO {place:line}", *(f"{_THEN} {line}" for line in _LINES)),
        during=(TIMER,),
        gather=True,
        hints=(
            r"\b(?:I|we)(?:'ll| will| want to| would like to)? "
            r"(?:go to|head to|move to|search|attack|recruit|cast|shoot|breach)\b",
        ),
    ),
    Form("surrender", ("SURRENDER", "I SURRENDER"), during=(TIMER,), confirm=True, everyday=True),
)
