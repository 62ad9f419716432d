"""The table of orders. The parser only finds a plan's lines; reading.py makes sense of them."""

from pbm.api import Form

TIMER = "turn"

_THEN = "[AND] [THEN|FIRST|NEXT|FINALLY|PLEASE] [,]"
_LINES = (
    "(GO|MOVE|WALK|HEAD|RETURN|HURRY|RUN|DOUBLE|ENTER|RECRUIT|CAST|CHARM|TRIP|DETECT|ATTACK|SHOOT"
    "|BREACH|BREAK|BOLT|BAR|LOCK|OPEN|UNBOLT|UNBAR|UNLOCK|DISMISS|GIVE|HAND) {rest:line}",
    "(SEARCH|GUARD|DETECT|PRESS ON|CARRY ON|STAY HERE|STAY PUT|WAIT HERE) [{rest:line}]",
    "(TAKE|PICK UP|GRAB|CLAIM) [THE] (SCEPTRE|SCEPTER|ELVISH|THRONE|CROWN) [{rest:line}]",
    "READY",
)
# No order, but likely meant as one. It is gathered so that it stops the mail: a plan that was
# taken without it would be another plan.
_ROUNDABOUT = (
    "(I|WE|I'LL|WE'LL|I'D|I'M|LET'S|IF|WHEN|UNLESS|OTHERWISE|OR|NOW|ALSO) [{before:line}] "
    "(GO TO|HEAD TO|MOVE TO|SEARCH|RECRUIT|CAST|ATTACK|SHOOT|BREACH) {rest:line}"
)

FORMS = (
    Form(
        "plan",
        ("GO TO {place:line}", *(f"{_THEN} {line}" for line in _LINES), _ROUNDABOUT),
        during=(TIMER,),
        anchored=True,  # a plan made for the last turn may be folly in this one
        gather=True,
        closers=("READY",),
    ),
    Form(
        "surrender",
        ("SURRENDER", "I SURRENDER"),
        during=(TIMER,),
        confirm=True,
        everyday=True,
    ),
)
