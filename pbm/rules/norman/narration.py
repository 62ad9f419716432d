"""Which of the game master's words are the story, and so belong in the tale."""

import re

from pbm.rules.norman.clauses import unwrapped
from pbm.rules.norman.mentions import sentences, words
from pbm.rules.norman.prizes import named_in
from pbm.rules.norman.verdicts import SPEECH, only_rules

# Said to the players, about the game, and not of Norman's world.
_CHATTER = re.compile(
    r"(?i)\b(?:(?:it['’]?s|it is|game(?:['’]s| is)|we['’]?re|^still|^just) (?:still |just )?waiting"
    r"|^waiting (?:on|for)|your (?:turn|move|go|plan|vote)\W*$|over to you|deadline|caper \d"
    r"|(?:the|those|your) dice|lol|lmao|btw|brb|(?:nice|good|bad|terrible|awful|your) rolls?"
    r"|(?:send|reply with) (?:\w+ ){0,2}(?:plan|vote|pass)|i (?:think|guess|reckon)\W*$)"
    r"|^(?:thanks|thank you|gg|good game|well played|that was (?:\w+ )?fun)\b"
    r"|\b(?:you|anyone|anybody|everyone|we|guys)\b.*\?$"
    r"|^(?:\w+,? )?i\b(?!(?:['’]m| am) afraid)"
    r"|^(?:\W*\b(?:oo+f|ouch|wow|ha(?:ha)*|oh|ok|okay|sorry|thanks|nice|one|good|luck|well|done"
    r"|hi|hello|all|guys|everyone|folks|yikes|oops|hm+|dear)\b)+\W*$"
)
_QUOTED = re.compile(rf"{SPEECH.pattern}|(?<!\w)['‘].*?['’](?!\w)")
_ORDER_WORDS = re.compile(r"(?im)^\W*(?:ruling\W+(?:succe|fail)\w*[ .,:!–—-]*|new action\b.*)")


def without_orders(text: str) -> str:
    """The game master's post, without the words of any order that shared a line with it."""
    return _ORDER_WORDS.sub("", text).strip()


def without_chatter(text: str) -> str:
    """Without the sentences that are table talk. What a character says never is."""
    lines = []
    for line in unwrapped(text):
        own = _QUOTED.sub(lambda quote: "§" * len(quote[0]), line)
        for sentence in sentences(own):
            if "§" not in sentence and _CHATTER.search(sentence):
                line = line.replace(sentence, "", 1)
        lines.append(line if words(line) else "")
    return "\n".join(lines).strip()


def told(text: str) -> str:
    """The story in these words: no table talk, and no bare verdict or new Action."""
    lines = []
    for line in "\n\n".join(map(without_chatter, text.split("\n\n"))).split("\n"):
        for sentence in sentences(line):
            if only_rules(sentence) or named_in(sentence):
                line = line.replace(sentence, "", 1)
        lines.append(" ".join(line.split()))
    return "\n".join(lines).strip()
