"""The English of an order: the verbs for each deed, and the words that may stand around them."""

import re
from enum import Enum
from functools import partial

regex = partial(re.compile, flags=re.IGNORECASE)


class Deed(Enum):
    """What a verb asks for. Its value lists the verbs, each of which may be several words."""

    GO = (
        "go, goto, move, walk, head, return, enter, proceed, travel, march, advance, climb, visit, "
        "reach, make a beeline, take the stairs, take the ladder, "
        "ascend, descend, approach, cross, step, wander, venture, journey, come, set off, set out, "
        "make for, make way, make our way, make my way, make their way, make her way, get to, "
        "get into, get over, get ourselves, get down, get up, get back, take us, take me, lead us, "
        "off to, on to, onward, onwards, back to, over to, up to, down to, to, leave for, "
        "onward to, onwards to, repair to, hie, stroll, wend our way, pop, nip, "
        "carry on towards, keep heading, continue to, continue on to, continue towards, "
        "carry on to, keep going to"
    )
    SNEAK = "sneak, creep, slip, press on to, push on to"
    HURRY = (
        "hurry, run, rush, dash, race, sprint, hasten, double move, double, make haste, leg it, fly"
    )
    FLEE = (
        "flee, retreat, escape, withdraw, disengage, run away, run for it, get away, get out, "
        "break off, fall back, pull back, back off, back away, leave the room, "
        "make a run for it, get us out, bail, scarper, sound the retreat"
    )
    SCOUT = "scout, scout out, explore, reconnoitre, start with, begin with, start at"
    SEARCH = (
        "search, look, check, check out, examine, inspect, investigate, rummage, rifle, ransack, "
        "hunt, seek, see, find, peek, try, go through, comb, loot, have a look, take a look, "
        "have a rummage, have a good look, have a good rummage, poke around, "
        "have a peek, dig through, turn over"
    )
    DETECT = "detect, detect magic, scan, sense, scry, sense magic, cast about"
    RECRUIT = (
        "recruit, persuade, convince, enlist, hire, invite, ask, talk, speak, appeal, befriend, "
        "win over, bribe, greet, offer, say hello, say hi, chat, have a word, sweet talk"
    )
    CAST = "cast, use, throw, hurl, unleash, recite, perform, do the"
    SPELL = (
        "charm, enchant, bewitch, trip, trip up, sleep, put, blind, dazzle, flash, blinding flash, "
        "zap, blast, stun, magic bolt, shriek, scream, terrify, scare, frighten, terror shriek"
    )
    ATTACK = (
        "attack, kill, hit, fight, charge, strike, stab, slay, engage, assault, swing, finish, "
        "finish off, murder, smite, slash, chase, pursue, go after, take out, take down, take on, "
        "cut down, get, target, focus, gang up, beat, stop her, stop them, tackle, "
        "intercept, close in, press the attack, counterattack, pile in, pile on, jump, "
        "wallop, clobber, whack, crush, hunt down, have at, lay into, deal with, "
        "have a go at, death to, down with, atk"
    )
    SHOOT = "shoot, focus fire, fire, open fire, loose, snipe, aim"
    GUARD = (
        "guard, stand guard, ambush, lie in wait, block, set an ambush, keep watch, watch, "
        "take up position by, take up position at, take up position in, "
        "hold them off, hold her off, hold them back"
    )
    STAY = (
        "stay, wait, rest, remain, hold, stand, do nothing, pass, halt, defend, protect, shield, "
        "hide, fight back, sit tight, camp"
    )
    BREACH = "breach, break, smash, bash, batter, ram, chop, kick, force, knock, hack"
    FASTEN = "bolt, bar, lock, close, shut, barricade, fasten, secure"
    OPEN = "open, unbolt, unbar, unlock, unfasten"
    TAKE = "take, pick up, pick, grab, seize, snatch, steal, fetch, collect, retrieve"
    BRING = "bring, carry, lead"
    GIVE = "give, hand, hand over"
    CLAIM = "claim, crown, touch, become"
    DISMISS = "dismiss"
    SEND = "send, dispatch"
    RECALL = "recall, call back, call, rejoin, regroup, come back, report back"
    CARRY_ON = (
        "carry on, continue, keep going, keep on, keep moving, keep walking, keep, "
        "same as before, same again, same orders, as before, no change, "
        "stick to the plan, keep to the plan, keep to the same plan"
    )
    PRESS_ON = "press on, push on, ignore, avoid"
    READY = "ready"


VERBS = {verb: deed for deed in Deed for verb in deed.value.split(", ")}
_LONGEST_VERB = max(len(verb.split()) for verb in VERBS)


def verb_of(clause: str) -> tuple[str, str] | None:
    """The longest verb that starts the clause, as the table spells it, and the words after it."""
    first, *others = clause.split() or [""]
    for size in range(min(_LONGEST_VERB, len(others) + 1), 0, -1):
        for stem in _stems(first.lower()):
            if (verb := " ".join([stem, *others[: size - 1]]).lower()) in VERBS:
                return verb, " ".join(others[size - 1 :])
    return None


def verbs_in(text: str) -> list[str]:
    parts = re.findall(r"[\w']+", text)[:60]
    return [verb[0] for n in range(len(parts)) if (verb := verb_of(" ".join(parts[n:])))]


def without(lead: re.Pattern[str], text: str) -> str:
    while match := lead.match(text):
        text = text[match.end() :]
    return text


def _stems(word: str) -> list[str]:
    """What "goes", "hurries", "moving" or "running" may be a form of."""
    if word.endswith("ing"):
        return [word, word[:-3], word[:-3] + "e", word[:-4]]
    if word.endswith("s"):
        return [word, word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"]
    return [word]


SCEPTRE = r"(?:the )?(?:elvish )?(?:scept(?:re|er)|septre|septer)"
PARTY = (
    r"(?:i|we|me|us|everyone|everybody|all of us|all|both|(?:all )?(?:the |my |our |her )?"
    r"(?:whole |entire |other )?(?:party|group|team|lot|people|men|guys|troops|guards|fighters|"
    r"soldiers|warriors|followers|retinue|entourage|queen|majesty|lads|gang|rest|others|archers))"
    r"(?: else| of (?:us|them|you|(?:the|my) party))?"
)
# Words that may come before the verb, and change nothing.
LEAD_IN = regex(
    r"(?:(?:(?:can|could|would) you|first(?:ly)?|second(?:ly)?|"
    r"next|finally|lastly|please|now|also|so|ok|okay|right|"
    r"alright|well|just|quickly|carefully|quietly|immediately|meanwhile|afterwards|after that|"
    r"this turn|for (?:this|my) turn|my (?:orders?|plan|move)(?: (?:is|are))?|orders?|plan|"
    r"turn \d+|(?:once|when) (?:we get |we are |we're )?(?:there|inside|in)|when we arrive|"
    r"on arrival|let'?s|let us|(?:i )?think(?: it(?: is|'s)? best)?(?: that)?|"
    r"hiya|haha|ugh|fine|ooh|woo+(?:hoo+)?|yay|hooray|pray|"
    r"i guess|(?:i|we)'(?:d|ll|m|re)|will|shall|should|must|"
    r"would|can|am|are|is|(?:like|wants?|wish|needs?|going|time|plan|intend)(?= to )|gonna|wanna|"
    r"probably|(?:try|tries|attempts?)(?: to)(?= )|(?:start|begin)(?: by|(?! with| at))|"
    r"ok+|k|yeah|yep|um+|hmm+|oh|lol|pls|plz|kindly|where(?= \w+ (?:will|shall|can))|"
    r"(?:i|we) (?:reckon|suppose|say|command|decree)(?: that)?|(?:had )?better|gotta|"
    r"(?:have|got|decided|love|prefer)(?= to )|(?:i|we)'ve|ill|im|hereby|anyway|still|"
    r"in that case|this time|come on|quick|if you (?:would|could|please)|"
    r"split up|yes|simply|go ahead)(?: |$))"
)
DELEGATING = regex(r"(?:have|get|tell|order|ask|let|make|use|command|instruct|want|like) ")
# Words that may come after the order, and change nothing.
TRAILING = regex(
    r"(?:^| )(?:(?:when|once) (?:we|you|they) (?:get there|arrive|are there)|forthwith|lol|plz|thx|"
    r"for (?:me|us)$|with your lives|quickly|quick|if (?:you|we) (?:would|could|please)|"
    r"if that's (?:ok|okay|alright)|"
    r"with (?:all|everything) we(?:'ve)? (?:got|have)|please|pls|thanks|thank you|now|again|"
    r"first|next|too|as well|instead|anyway|"
    r"this turn|for (?:now|a turn|the moment|a bit)|together|carefully|quietly|cautiously|"
    r"thoroughly|straight away|right away|immediately|at once|at will|we go|behind (?:us|me)|"
    r"from (?:behind|here|afar|a distance|the (?:rear|side|flank))|by force(?: if need be)?|"
    r"on the way|along the way|on our way|as we go|to the death|with everything(?: we have)?|"
    rf"with {PARTY}|with (?:his|her|their|my|our) \w+|"
    r"with (?:the |a )?(?:(?:cross)?bows?|arrows?|swords?|axes?)|"
    rf"until (?:we|i) find (?:it|{SCEPTRE})|"
    r"if (?:needed|necessary|possible|(?:we|you|he|she) (?:can|must|have to|needs? to))|"
    r"if (?:it's|it is) (?:locked|shut))$"
)
REASON = regex(
    r" (?:because|cos|cuz|since|before (?:they|she|he|any\w+|some\w+)|"
    r"so that|so (?:we|i|she|he|they|it)|as (?:it|that)(?:'s| is| has)|in case|"
    r"hoping|to (?:scare|slow|stop|keep|buy|get away|escape|see (?:what|if|whether)))\b.*"
)
COURTESY = regex(
    r"\bif (?:(?:that|it)(?:'s| is) (?:possible|ok|okay|all ?right|not too much \w+)|"
    r"you don'?t mind|(?:we|i) may)\b|"
    r"(?:i|we)(?:'d| would) be \w+ if you (?:c|w)ould|while (?:we|you)(?:'re| are) at it"
)
JOINING = regex(r"\b(?:join|(?:on|to) (?:our|my) side)\b")
WOULD_JOIN = regex(
    r"(?:see|ask) (?:if|whether) (.+?)(?: wants to| fancies| will| would|'ll|'d) join.*"
)
HASTE = regex(
    r"(?:^| )(?:as (?:fast|quick(?:ly)?) as (?:possible|(?:we|i|you) can)|at (?:the double|full "
    r"speed|(?:top|double) speed)|(?:using|with) (?:a|my|our|the) (?:free )?double(?: move)?|"
    r"asap|fast)$"
    r"| with all (?:haste|speed)"
)
NO_HALTS = regex(
    r"(?:^| )(?:(?:do not|don'?t|without|no|never) (?:stop|halt)(?:p?ing)?(?: for \w+)?|"
    r"(?:avoiding|ignoring) (?:every|any)\w+)$"
)
WARNING = regex(
    rf"(?:^| )(?:(?P<none>without (?:a )?warning)|(?:with (?:a )?|after )?warn(?:s|ing)?)"
    rf"(?: {PARTY})?(?: first)?(?: to (?:shut|close) their eyes)?$"
)
# Beside a name, these may turn an order into its opposite, or put it at another time.
TWISTS = regex(
    r"\b(?:from|away|past|out of|except|than|instead of|opposite|before|after|next|last|near|"
    r"outside|behind|without|only|alone|yesterday|week|was|were|did|is|would|could|your?|home|"
    r"truce)\b"
    r'|["“”]'
)
PLEASANTRY = regex(
    r"(?:hi|hello|hey|dear|good (?:morning|evening|luck)|thanks|thank you|cheers|take care|"
    r"best|regards|(?:kind|best) \w+|many thanks|sent from|(?:looks|sounds|all) good|morning|"
    r"here (?:we go|goes)|wish me luck|fingers crossed|(?:i )?hope|long live|sorry)\b[^,.!]{0,30}"
)
# The two conditions that a party can test, and one that it acts on anyway.
IF_FOUND = regex(
    rf"(?:if|when|once) (?:(?:(?:we|i|you|he|she|they) )?"
    r"(?:finds?|found|have|get)(?! there)(?: it| "
    rf"{SCEPTRE})?|(?:it|{SCEPTRE})(?:'s| is) (?:there|here|found|inside|in there)|so)\b,?"
)
IF_MISSING = regex(
    rf"(?:if (?:not(?: found| there)?|(?:it|{SCEPTRE})(?:'s not| is not| isn'?t) (?:there|here|"
    r"found)|(?:(?:it|that)(?:'s| is) )?empty|nothing(?:'s| is)?(?: there| found)?|no luck|"
    r"(?:we|i) (?:don'?t|do not) find it)|failing that)\b,?"
)
OTHERWISE = regex(r"(?:otherwise|else)\b,?")
ALL_COMERS = regex(
    r"\b(?:attack|kill|fight|shoot|ambush|jump|stop|get) (?:any|who)\w*"
    r"(?: (?:queen|rival|enemy|foe|party))?(?: (?:who|that|else))? "
    r"(?:comes?|enters?|arrives?|shows? up|approaches|tries to \w+)(?: (?:in|near|close|by))?"
    r"|(?<=and )(?:attack|kill|fight) any(?:one|body) we (?:meet|find)(?: there)?(?=[.!]*$)"
)
# Our own mail words a plan like this, so that it is no order if it comes back.
REPORTED = re.compile(
    r"(?:Going|Making|Searching|Recruiting|Casting|Attacking|Shooting|Standing|Breaching|"
    r"Fastening|Unfastening|Picking|Handing|Dismissing|Returning|Recalling|Sending|"
    r"Keeping)\b.*(?:[.;]$|a walk|″)"
    r"|Your (?:party|plan|orders)\b|.*\bD(?:6|10)\b"
)
_IF_ATTACKED = r"if (?:(?:we are |we're )?attacked|\w+ attacks?(?: us| me| first)?)"
_FIGHT_BACK = r"(?:(?:we|i)(?:'ll| will| shall)? )?(?:fight(?: back)?|defend \w+)"
SELF_DEFENCE = regex(
    r"(?<=wait) and see|"
    rf"{_IF_ATTACKED},? (?:then )?{_FIGHT_BACK}(?:\W+(?:but )?(?:otherwise|else|if not))?|"
    rf"(?:only )?{_FIGHT_BACK} (?:only )?{_IF_ATTACKED}"
)
