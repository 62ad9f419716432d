"""Words that take back an earlier order: "unvote", alone or before the vote that replaces it."""

from dataclasses import replace

from pbm.api import Form
from pbm.orders import english
from pbm.orders.context import Context
from pbm.orders.english import INTERJECTION, regex
from pbm.orders.found import Found
from pbm.orders.matching import is_marked, skip
from pbm.orders.patterns import key
from pbm.orders.sentences import Sentence

_UNDOING = regex(
    rf"(?:^|{english.CLAUSE_BREAK.pattern})\s{{0,40}}(?:(?:{INTERJECTION})[\s,]{{1,9}}){{0,3}}"
    r"(?P<own>(?:i|i'?m|i am|i'll|i will|i(?: want|'d like| would like) to|can i)\s)?"
    r"(?P<phrase>un-?(?P<verb>\w+)|(?:(?:withdraw|retract|rescind|cancel|remov|pull)(?:e|l?ing)?|"
    r"tak(?:e|ing) back) my (?P<noun>\w+))\b"
)
_PART_OF_UNDOING = regex("un|my")  # far quicker to look for
_GAP = regex(r"[\s:]{0,40}(?:(?:for|on|from|off)\s)?@?")
_LINK = regex(r"[\s,;:./&+|>–—-]{0,40}(?:and\s+)?(?:then\s+)?")
_ASIDE = regex(r"\s*(?:[,;(–—-]|(?:for now|because|since|while|until|please|then|and)\b)")


def withdrawal_in(sentence: Sentence, context: Context) -> tuple[Found | None, int]:
    """The withdrawal in this sentence, and where an order that replaces it would start."""
    text, grammar = sentence.text, context.grammar
    if not _PART_OF_UNDOING.search(text):
        return None, 0
    phrase = next(
        (
            each
            for each in _UNDOING.finditer(text, 0, 600)
            if _word(each["verb"], each["noun"]) in grammar.undoing
        ),
        None,
    )
    if not phrase or (not phrase["own"] and context.index.fits(text[: phrase.start()], ["seat"])):
        return None, 0
    word = _word(phrase["verb"], phrase["noun"])
    end = _past_name(text, phrase.end(), context)
    after = skip(_LINK, text, end)
    replaced = any(rule.form is grammar.undoing[word] for rule in grammar.starting(text, after))
    complete = english.ENDS.fullmatch(text, end) or _ASIDE.match(text, end) or text[end:] == "?"
    if not (replaced or complete or is_marked(text, phrase.start("phrase"))):
        return None, 0
    found = Found(grammar.undoing[word], {}, sentence.typed, sentence.lines, False, "withdrawn")
    if own := grammar.starting(_infinitive(word, context), 0):  # the game has an order for this
        found = replace(found, form=own[0].form, doubt="unclear", suggestions=({},))
    return found, after if replaced else 0


def _word(verb: str | None, noun: str | None) -> str:
    return f"un{key(verb or noun or '')}"


def _infinitive(word: str, context: Context) -> str:
    undoing = context.grammar.undoing
    return min((each for each in undoing if undoing[each] is undoing[word]), key=len)


def _past_name(text: str, at: int, context: Context) -> int:
    start = skip(_GAP, text, at)
    first = next(context.index.places(text[start : start + 80], "seat"), None)
    return start + first[1] if first and first[0] == 0 else at


def undone_by(found: Found, context: Context) -> Form | None:
    """The form whose order this one takes back, if it is a withdrawal."""
    if found.doubt == "withdrawn":
        return found.form
    return context.grammar.undoing.get(key(found.form.patterns[0].split()[0]))


def without_retracted(
    finds: list[Found], hints: dict[Form, list[Found]], context: Context
) -> list[Found]:
    """An order that the same mail takes back is never offered, and gives way to a later attempt."""
    kept: list[Found] = []
    later: set[Form] = set()
    retracted: dict[Form, bool] = {}  # and whether anything was put in its place
    for found in reversed(finds):
        if (undone := undone_by(found, context)) and found.doubt != "untrusted":
            below = any(each.lines.start >= found.lines.stop for each in hints.get(undone, []))
            retracted[undone] = undone in later or below
            if not (found.doubt == "withdrawn" and retracted[undone]):
                kept.append(found)
        elif found.form not in retracted or not found.doubt:
            later |= {found.form} if found.doubt != "untrusted" else set()
            kept.append(found)
        elif not retracted[found.form]:
            kept.append(replace(found, suggestions=()))
    return kept[::-1]


def without_replaced(finds: list[Found], context: Context) -> list[Found]:
    """Drop a withdrawal that only makes way for an order: "Unvote, Vote: Bob" is the vote alone.
    A game's own withdrawal still counts if the order after it fails."""
    kept: list[Found] = []
    given: set[Form] = set()
    misnamed: set[Form] = set()
    for found in reversed(finds):
        undone = undone_by(found, context)
        if not (undone in given or (found.doubt and undone in misnamed)):
            kept.append(found)
        if not found.doubt:
            given.add(found.form)
        elif found.doubt == "name":
            misnamed.add(found.form)
    return kept[::-1]
