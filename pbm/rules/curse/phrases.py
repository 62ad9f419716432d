"""The plain sentences that count as the Curse's own orders, and the words that earn a question."""

_WISH = "[I|I'LL|I WILL|I WANT TO|I CHOOSE TO|I'D LIKE TO|I WOULD LIKE TO]"

PARALYZE_SENTENCES = (
    f"{_WISH} (PARALYZE|PARALYSE|PARALIZE|KILL) {{target:seat}}",
    "[MY] TARGET [TONIGHT] [IS] {target:seat}",
)
PARALYZE_HINTS = (r"\b(paral[iy][sz](e|ing)|kill|target|take out)\b",)

VISION_SENTENCES = (
    f"{_WISH} (INVESTIGATE|CHECK) {{target:seat}}",
    "MY VISION [TONIGHT] [IS] [ON|OF|FOR] {target:seat}",
)
VISION_HINTS = (
    r"\b(vision|investigate|inspect|scry)\b",
    r"\bcheck\b(?! (in|back|my|your|this|that|it)\b)",
    r"\bwhat\b.{0,60}\brole\b",
)

POWER_HINTS = (r"\b(my|use|using) (\w+ )?(power|ability)\b", r"\bprotect\b")

DRINK_HINTS = (
    r"\bi('ll|'?m| will| am| shall| want to)?( now| hereby)? drink(ing)?\b(?=\W*$|.{0,30}well)",
)
