"""Settling the sense of each tagged word by its neighbours, and finding its noun phrase."""

import re
from dataclasses import dataclass
from itertools import takewhile

from pbm.rules.belmain.words import Word

_ROLES = ("to", "at", "against", "from", "via", "past", "with", "except", "without")
_SIDES = {
    "the": "any",
    "a": "some",
    "that": "any",
    "my": "ours",
    "their": "theirs",
    "other": "other",
}
_TRAITS = ("wounded", "asleep", "nearest", "two", "three", "four")
_OWNED = ("place", "hide", "door", "magic", "bow")
_EDGE = Word("", (0, 0), "stop")
_BREAKS = ("stop", "query", "comma", "and", "then", "so", "but", "before", "because")


@dataclass
class _Setting:
    """A word with those on each side of it."""

    earlier: list[Word]
    word: Word
    later: list[Word]

    @property
    def text(self) -> str:
        return self.word.text.lower()

    @property
    def before(self) -> Word:
        return self.earlier[-1] if self.earlier else _EDGE

    @property
    def after(self) -> Word:
        """The next word, past any determiner."""
        return next((each for each in self.later[:2] if each.tag not in _SIDES), _EDGE)

    @property
    def ahead(self) -> list[str]:
        return [each.tag for each in self.later[:2]]

    @property
    def closes(self) -> bool:
        """Whether its clause ends with it."""
        return next((each for each in self.later if each.tag != "filler"), _EDGE).tag in _BREAKS


def settled(words: list[Word]) -> list[Word]:
    for number, word in enumerate(words):
        setting = _Setting(words[:number], word, words[number + 1 :])
        for settle in (_mark, _no_verb, _exclamation, _other_deed, _joint, _idiom):
            settle(setting)
    _group(words)
    return words


def _mark(at: _Setting) -> None:
    word, before = at.word, at.before
    if at.text.endswith("->") and (before.is_deed or before.kind == "figure"):
        word.tag = "to"
    if at.text in (":", "/") and (before.is_deed or before.text.lower() == "w"):
        word.tag = "filler"  # "Attack: Bram"
    emoji = word.tag == "comma" and at.text >= "\u2600"
    if emoji and at.later and at.later[0].text.istitle() and at.later[0].tag != "name":
        word.tag = "stop"


def _no_verb(at: _Setting) -> None:
    """Words that only look like a verb."""
    word, before, after = at.word, at.before, at.after
    last, near = before.text.lower(), [each.tag for each in at.earlier[-4:-1]]
    passive = last.endswith("be") or (before.is_thing and "let" in near[-2:])
    stated = any(each.text.lower() in ("is", "are", "was", "were") for each in at.later[:1])
    if word.form == "ed" and not passive:
        word.tag, word.form = "" if before.tag in _SIDES else "was", ""
    elif word.form == "ing" and before.tag == "filler" and last.startswith("what"):
        word.tag, word.form = "filler", ""  # "what's going on"
    elif word.form == "ing" and last in ("of", "about") and word.tag != "join":
        word.tag, word.form = "", ""  # "bored of walking"
    elif word.is_verb and word.form != "ing" and stated and "the" in near:
        word.tag = ""  # "the group chat is"
    elif at.text == "going" and at.ahead in (["to", "let"], ["to", "be"]):
        word.tag, word.form = "will", ""
    elif at.text in ("hand", "hands") and last in ("her", "his", "their"):
        word.tag, word.form = "filler", ""
    elif at.text == "close" and after.kind not in ("door", "it", "place"):
        word.tag = "filler"
    elif word.tag == "flee" and at.text.endswith("off") and after.tag == "them":
        word.tag = "from"  # "get it back off her"


def _exclamation(at: _Setting) -> None:
    """Verbs that only lead up to something: "look, let's go" or "wait, who is she?"."""
    sentence = [*takewhile(lambda each: each.tag != "stop", at.later)]
    opens, ahead = at.before.tag in ("stop", "query"), at.ahead
    if at.text == "look":
        idle = opens and ahead[:1] == ["comma"] and not {"then", "and"} & set(ahead)
    elif at.text == "wait":
        asks = any(each.tag in ("query", "status", "rulebook") for each in sentence)
        stays = at.after.tag in ("here", "query", "at", "and", "or")
        idle = opens and (asks or "wh" in ahead) and not stays
    else:
        urges = ahead[:1] == ["and"] or ahead == ["then", "comma"]
        idle = at.text in ("go on", "go ahead") and urges and any(w.is_deed for w in sentence)
    if idle:
        at.word.tag = "filler"


def _other_deed(at: _Setting) -> None:
    word, before, after = at.word, at.before, at.after
    aimed = after.kind in ("them", "figure", "hide") and before.tag not in _SIDES
    if word.tag == "magic" and aimed and before.tag not in _ROLES and not before.is_deed:
        word.tag = "cast"  # "magic him"
    ceasing = word.tag in ("ignore", "without") or at.text == "stop"
    ceasing |= (word.tag == "from" or at.text in ("done", "finished")) and after.form == "ing"
    if ceasing and after.is_deed and before.tag != "not":
        word.tag = "not"  # "stop fighting", "avoid a fight"


def _joint(at: _Setting) -> None:
    """Words that look as if they join clauses, and the reverse."""
    word, before, after = at.word, at.before, at.after
    if at.text == "that" and after.tag == "they":
        word.tag = "because"
    if at.text == "just" and before.tag in ("be", "was", "will", "not", "we", "they"):
        word.tag = "filler"
    if at.text == "if" and before.tag in ("check", "detect"):
        word.tag = "filler" if after.tag in ("it", "sceptre") else "if"
    if at.text == "after" and before.tag in ("be", "was"):
        word.tag = "at"  # "they are after the chest"
    person = after.kind in ("them", "figure") and _Setting([], after, at.later[1:]).closes
    if at.text == "after" and person and before.tag in ("stop", "query", "party"):
        word.tag = "chase"
    if at.text.endswith("between") and "and" in (tags := [each.tag for each in at.later[:4]]):
        for each in at.later[: tags.index("and") + 1]:  # "between her and the Orb" is at the Orb
            each.tag, each.fits = "filler", {}
    if at.text == "as" and at.later and (at.later[0].tag in ("a", "") or at.later[0].is_deed):
        word.tag = "because"  # "as revenge"
    if at.text == "of" and before.text.lower().endswith("out"):
        word.tag = "from"


def _idiom(at: _Setting) -> None:
    word, before, after = at.word, at.before, at.after
    if at.text == "still" and after.form == "ing" and after.tag in ("go", "hurry", "carry_on"):
        word.tag = "carry_on"
    closing = at.ahead in (["be"], ["be", "stop"], ["be", "comma"])
    if before.kind in ("place", "hide") and word.tag == "it" and closing:
        word.tag = at.later[0].tag = "filler"  # "the Hall it is"
    if at.text == "her" and before.tag == "bring" and before.form == "s":
        word.tag = "my" if {"party", "fighters"} & set(at.ahead) else word.tag
    doing = after.is_deed and (after.form == "ing" or after.text.lower().startswith("off"))
    if at.text == "were" and doing and before.tag in (*_BREAKS, "filler"):
        subject = next((each for each in reversed(at.earlier) if each.tag != "filler"), _EDGE)
        word.tag = "we" if subject.tag in _BREAKS else word.tag  # it lacks its apostrophe
    if word.tag == "we" and after.text.lower() in ("think", "reckon", "guess", "suppose"):
        word.tag = "filler"
    if at.text == "one" and before.tag in ("asleep", "wounded"):
        word.tag = "them"
    if at.text == "one" and "hide" in before.fits and any(w.kind == "hide" for w in at.earlier):
        before.fits = {"hide": before.fits["hide"]}  # "this chest, then the King's one"
    if word.tag == "will" and at.earlier and at.ahead == ["you", "query"]:
        word.tag = at.later[0].tag = "please"  # "shoot her, would you?"
    bound = any(each.kind in ("place", "orb") for each in at.earlier[-4:])
    if at.text in ("quickly", "quick", "fast") and bound and at.closes:
        word.tag = "haste"


def _group(words: list[Word]) -> None:
    """Give each word the preposition, determiner and owner of its noun phrase."""
    role, side, trait, owner, gap = "", "", "", None, 0
    for word, following in zip(words, [*words[1:], _EDGE], strict=False):
        word.role, word.side, word.trait, word.owner = role, side, trait, owner
        title = following.kind in ("party", "fighters") or (
            following.kind == "figure" and not following.text.istitle()
        )
        title = title or following.text.lower() in ("magician", "queen")
        queen_before = word in words[2:3] and words[0].kind == "figure" and words[1].tag == "and"
        if word.tag in _ROLES:
            role, side, trait, owner = word.tag, "", "", None
        elif word.tag in _SIDES:
            side, gap = _SIDES[word.tag], 0
            if word.tag == "that" and following.is_deed:
                side = ""
        elif title and word.text.lower() == "her" and queen_before:
            word.tag, side = "the", "any"  # "Draffa and her men"
        elif word.text.lower() == "her" and following.kind in _OWNED:
            word.tag, side = "the", "any"
        elif title and (word.tag == "foe" or word.text.lower() == "her"):
            word.tag, side = "their", "theirs"
        elif title and word.kind == "figure" and re.search(r"(?i)s$", word.text):
            owner = Word(word.text, word.span, "name", fits=word.fits)
            word.tag, word.fits, side = "their", {}, "theirs"
        elif word.tag in _TRAITS:
            trait = word.tag
            side = "" if side == "other" and following.is_deed else side  # "the other two wait"
        elif word.tag in ("", "filler"):
            gap += 1
        else:
            if word.is_deed and side and gap < 3:
                word.form = "noun"
            role, side, trait, owner = "", "", "", None
