"""Which of the game master's words are the story, and so belong in the tale."""

import re

from pbm.rules.norman.clauses import unwrapped
from pbm.rules.norman.mentions import sentences, words
from pbm.rules.norman.prizes import named_in
from pbm.rules.norman.verdicts import SPEECH, only_rules, without_verdict

# Table business: the game master speaks for themselves, to the players, or of the game itself.
_OWN_VOICE = (
    r"(?<!\w)(?:i(?!(?:['’]m| am) afraid)|im|ive|my|me|let['’]s|^lets"
    r"|we(?:['’](?:ll|re)| (?:will|can|need|should|are)))(?!\w)"
    r"|^(?:sorry|apologies|thanks|thank you|cheers|gg|glad|hope|please|note|ooc|fyi|p\.?s"
    r"|happy \w+day|welcome(?: back)?,? (?:all|every\w+)|well played)\b"
    r"|\b(?:lol|lmao|btw|brb|afk)\b|\b(?:that was|this is) (?:\w+ ){0,2}fun\b"
    r"|^(?:\w+,? )?(?:nice|good|great|bad|terrible|awful|unlucky) "
    r"(?:rolls?|rolling|plan|idea|work|job|game|luck)\b"
)
_OF_THE_GAME = (
    r"\b(?:(?:it['’]?s|it is|game(?:['’]s| is)|^still|^just) (?:still |just )?waiting"
    r"|^waiting (?:on|for)|(?:your (?:turn|move|go|plan|vote)|you['’]?re up)(?=\W*$)|over to you"
    r"|deadline|capers?|rul(?:ing|ebook)|re-?roll\w*|e-?mails?|inbox|typo|game master|gm|a reminder"
    r"|(?:the|this) (?:bot|game(?! is up))|(?:the|those|your) (?:dice|rolls)|no (?:rush|pressure)"
    r"|(?:send|reply with) (?:\w+ ){0,2}(?:plan|vote|pass)|(?:to|you can|can still) (?:vote|reply)"
    r"|(?:get|put) your \w+ in(?=\W*$)|(?:can|may) use your|counts? as|(?:how|free) mischief)\b"
)
_LOGISTICS = (
    r"^(?:back|away|off|out|busy|running|travell?ing|will|going|heading|see you|talk|more)\b.{0,30}"
    r"\b(?:tonight|tomorrow|today|later|late|soon|shortly|lunch|dinner|bed|work|week(?:end)?"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|in (?:an?|\d+) ?(?:bit|min\w*|hours?))\b"
)
_NOISES = (
    r"^(?:\W*\b(?:oo+f|ouch|wow|ha(?:ha)*|oh|ok|okay|yes|no|yep|nope|sure|nice|one|good|great|luck"
    r"|well|done|hi|hello|morning|night|all|guys|everyone|folks|yikes|oops|hm+|dear|love|it|this"
    r"|that|brilliant|amazing|agreed|exactly|unlucky|bad|can|you|x+)\b)+\W*$"
)
_ASKING = r"\b(?:your?|any\w+|everyone|we|guys)\b.*\?[!?]*$"
_CHATTER = re.compile(rf"(?i){_OWN_VOICE}|{_OF_THE_GAME}|{_LOGISTICS}|{_NOISES}|{_ASKING}")
_SHORT = 25  # words
_LEAD_IN = re.compile(
    r"(?i)^(?:\W*(?:yes|yeah|yep|ok|okay|oo+h|oh|ha(?:ha)+|lol|sure|right|(?:like|as) i said)"
    r"[,.!:]+)+\s*"
)
_QUOTED = re.compile(rf"{SPEECH.pattern}|(?<!\w)['‘].*?['’](?!\w)")
_ORDER_WORDS = re.compile(r"(?im)^\W*(?:ruling\W+(?:succe|fail)\w*[ .,:!–—-]*|new action\b.*)")


def without_orders(text: str) -> str:
    """The game master's post, without the words of any order that shared a line with it."""
    return _ORDER_WORDS.sub("", text).strip()


def without_chatter(text: str) -> str:
    """Without the sentences that are table business. What a character says never is, and a short
    post that is mostly business, or any that only asks, is nothing else."""
    lines = []
    for line in unwrapped(text):
        own = _QUOTED.sub(lambda quote: "§" * len(quote[0]), line)
        for sentence in sentences(own):
            if "§" not in sentence and _CHATTER.search(without_verdict(sentence)):
                line = line.replace(sentence, "", 1)
        lines.append(line if words(line) else "")
    story = "\n".join(lines).strip()
    scrap = len(words(text)) < _SHORT and 3 * len(words(story)) < len(words(text))
    only_asks = all(each.endswith("?") for each in sentences(_QUOTED.sub("Speech.", story)))
    return "" if scrap or only_asks else story


def told(text: str) -> str:
    """The story in these words: no table business, and no bare verdict or new Action."""
    lines = []
    for line in "\n\n".join(map(without_chatter, text.split("\n\n"))).split("\n"):
        for sentence in sentences(line):
            bare = only_rules(sentence) or named_in(sentence)
            line = line.replace(sentence, "" if bare else without_verdict(sentence), 1)
        lines.append(" ".join(line.split()))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def deed_told(text: str) -> str:
    return _LEAD_IN.sub("", text) or text
