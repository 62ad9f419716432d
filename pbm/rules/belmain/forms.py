"""The table of orders. The parser only finds a plan's lines; reading.py makes sense of them."""

from collections.abc import Iterable

from pbm.api import Form

TIMER = "turn"


def _any(words: Iterable[str]) -> str:
    return f"({'|'.join(dict.fromkeys(word.upper() for word in words))})"


# The reader gets the whole of a mail. These patterns find a plan where the engine must look for one
# itself: within a SAY or a whisper, in a subject, or in a quote.
_VERBS = (
    "go,move,walk,head,return,enter,proceed,march,advance,climb,visit,make for,sneak,hurry,run,"
    "rush,dash,double,flee,retreat,withdraw,disengage,fall back,follow,scout,explore,search,look,"
    "check,examine,inspect,detect,scan,recruit,persuade,cast,use,charm,trip,sleep,blind,zap,attack,"
    "kill,hit,fight,charge,strike,chase,shoot,fire,guard,ambush,stay,wait,hold,defend,breach,"
    "break,smash,bolt,bar,lock,open,unbolt,unbar,unlock,take,pick up,grab,seize,bring,give,"
    "hand,claim,dismiss,send,recall,carry on,continue,press on,ignore"
)
_SHORT = _any(_VERBS.split(","))
_OPENERS = _any(["to the", "try", "ask", "call", "keep", "get", "put", "stand", "warn my"])
_LEADS = (
    "(I|WE|I'LL|WE'LL|I'D|WE'D|I'M|WE'RE|LET'S|LET|MY|OUR|EVERYONE|EVERYBODY|ALL|HAVE|TELL|ORDER"
    "|AND|THEN|FIRST|NEXT|FINALLY|AFTER|PLEASE|NOW|ALSO|OKAY|SO|JUST|QUICKLY|MEANWHILE"
    "|IF|WHEN|ONCE|UNLESS|OTHERWISE|OR|DON'T|CAN)"
)
_GERUNDS = "heading moving looking checking staying running"
# These mark an order wherever they stand in a line, as in "Hob hits Rollo".
_TELLING = (
    "go goes head heads move moves walk walks run runs search searches check checks scout scouts "
    "detect detects cast casts charm charms recruit recruits attack attacks shoot shoots fire "
    "fires hit hits fight fights charge charges kill kills breach breaks chop chops smash smashes "
    "guards stays tries uses takes grabs puts opens bolts bars proceeds continues"
)
_VERB = f"({_SHORT}|{_OPENERS}|{_any(_GERUNDS.split())})"
_ROOMS = "hall chamber bedroom room office tower garden yard courtyard kitchen cellar corridor"

FORMS = (
    Form(
        "plan",
        (
            "GO TO {place:line}",
            "READY [TO GO]",
            f"{_VERB} [{{rest:line}}]",
            f"{_LEADS} [{{before:line}}] [,] {_VERB} [{{rest:line}}]",
            "(AND|THEN|FINALLY|I'M|I AM|WE'RE|WE ARE) [,] READY",
            f"{{before:line}} (,|!|.) {_VERB} [{{rest:line}}]",
            f"{{before:line}} {_any(_TELLING.split())} [{{rest:line}}]",
            f"{{name:line}} {_any(_ROOMS.split())}",
            _any(_ROOMS.split()),
        ),
        during=(TIMER,),
        anchored=True,  # a plan made for the last turn may be folly in this one
        gather=True,
        closers=("READY", "READY TO GO", "AND READY", "THEN READY", "I'M READY"),
    ),
    Form(
        "surrender",
        ("SURRENDER", "I SURRENDER", "WE SURRENDER"),
        during=(TIMER,),
        confirm=True,
        everyday=True,
    ),
)
