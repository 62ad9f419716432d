"""Orders in people's own words. What is clear is reworded; the rest is only ever suggested."""

import re
from collections.abc import Sequence

from pbm.api import REFEREE, Names, Order, Seat, Verdict, accept, refuse
from pbm.rules.norman import drafts
from pbm.rules.norman.state import ELECTION, HOLD, PLAN, RULING, TYPES, Heist

_TYPE = rf"(?P<type>{'|'.join(TYPES)}|arms|leg|coat)(?: [123])?"
_NAME, _THEN = r"(?P<name>[^:()]{1,60}?)", r"(?: ?:|,| [-–—]) ?"
_NEW_ACTION = re.compile(r"(?i)\W*new action ?[:–—-]? ?(.{1,400})")
_NAMINGS = [
    re.compile(rf"(?i){shape}(?P<about>\S.*)")
    for shape in (
        rf"{_NAME} ?\({_TYPE}\)(?:{_THEN}| )",
        rf"{_NAME}{_THEN}{_TYPE}{_THEN}",
        rf"\(?{_TYPE}\)?(?:{_THEN}| ){_NAME}(?: ?:| [-–—]) ?",
    )
]
_CALL = re.compile(r"(?i)(?:the )?heist (?:is )?(won|lost)[.!]*")
_VOTE_ME = re.compile(r"(?i)(?:i )?vote:? (?:for )?(?:me|myself)[.!]*")
_BACKING = re.compile(r"(?i)\b(?:lead|leader|in charge|boss|nominate|back|pick|choose)\b")
_DENIAL = re.compile(r"(?i)\b(?:not|never|no|nope|cannot)\b|n['’]t\b")
_FAILED = re.compile(r"(?i)\bfail|\bcaught\b")
_WORKED = re.compile(r"(?i)\b(?:yes|yep|work(?:s|ed)|succe\w+|well done|made it|pulls? it off)\b")
_ENDING = re.compile(
    r"(?i)\b(?:w[io]n|los[et])\b.{0,12}\b(?:heist|game)\b|\bgame over\b|(?:^|[.!] )the end\b(?! of)"
    r"|\bheist\b.{0,12}\b(?:won|lost|over|complete)\b|\byou(?:.ve| have)? (?:w[io]n|los[et])[.!]",
    re.M,
)
_DEED = re.compile(r"(?im)^\W*(mischief|stunt) ?[:–—-] ?(\S.{0,299})")
_ORDER_WORDS = re.compile(r"(?im)^\W*(?:ruling\W+(?:succe|fail)\w*[ .,:!–—-]*|new action\b.*)")


def reword(heist: Heist, seat: Seat, lines: Sequence[str], names: Names) -> Sequence[str]:
    if seat == REFEREE:
        return [_masters_order(line) for line in lines]
    if heist.stage == ELECTION:
        return [f"VOTE {names.name(seat)}" if _VOTE_ME.fullmatch(x.strip()) else x for x in lines]
    if heist.stage == PLAN and seat in heist.awaited:
        return drafts.in_form(heist, lines, names)
    return lines


def _masters_order(line: str) -> str:
    if call := _CALL.fullmatch(line.strip()):
        return f"HEIST {call[1].upper()}"
    new = _NEW_ACTION.fullmatch(line)
    if new and not line.endswith("?"):
        for naming in filter(None, (shape.fullmatch(new[1]) for shape in _NAMINGS)):
            return f"NEW ACTION {naming['type']} {naming['name']}: {naming['about']}"
    return line


def story(text: str) -> str:
    """The game master's post, without the words of any order that shared a line with it."""
    return _ORDER_WORDS.sub("", text).strip()


def suggest(heist: Heist, seat: Seat, text: str, names: Names, posted: bool) -> Verdict | None:
    if heist.called or heist.result:
        return None
    if seat == REFEREE:
        return _ask_master(heist, text, posted)
    if heist.stage == ELECTION:
        return _ask_voter(heist, seat, text, names) if seat in heist.awaited else None
    if heist.stage == PLAN and seat in heist.awaited and (plan := drafts.draft(heist, text, names)):
        return refuse(
            "draft_plan", about="plan", plan="\n".join(plan), has_goal=plan[0] != "GOAL: ..."
        )
    if (deed := _DEED.search(text)) and (heist.may_meddle(seat) or not heist.caper.steps):
        skills = heist.critters[seat]["skills"]
        return refuse(
            "which_skill", about=deed[1].lower(), word=deed[1].upper(), deed=deed[2], skills=skills
        )
    return None


def _ask_voter(heist: Heist, seat: Seat, text: str, names: Names) -> Verdict | None:
    for sentence in re.findall(r"[^.!?\n]+[.!?]?", text[:1000]):
        alone = len(text.split()) == 1
        if (alone or _BACKING.search(sentence)) and not (
            "?" in sentence or _DENIAL.search(sentence)
        ):
            others = set(drafts.named(heist, sentence, names, None))
            offers = re.search(r"(?i)\bme\b|\bI(?:.ll| will| can) (?:lead|be)\b", sentence)
            if len(backed := others or ({seat} if offers else set())) == 1:
                [choice] = backed
                return refuse("is_it_a_vote", offer=Order("vote", seat, {"choice": choice}))
    return None


def _ask_master(heist: Heist, text: str, posted: bool) -> Verdict | None:
    awaited, ending = REFEREE in heist.awaited, bool(_ENDING.search(text))
    untold = "" if posted or len(text.split()) < 4 else story(text)
    if heist.stage == RULING and awaited:
        worked, failed = _WORKED.search(text), _FAILED.search(text) or _DENIAL.search(text)
        clear = bool(worked) != bool(failed) and "?" not in text and not (ending or untold)
        order = Order("ruling", REFEREE, {"verdict": "success" if worked else "failure"})
        return refuse("is_it_a_ruling", ending=ending, untold=untold, offer=clear and order)
    if ending:
        return accept("is_it_the_end", untold=untold)
    if untold:
        return accept("untold", untold=untold)
    return accept("dice_still_wait") if heist.stage == HOLD and awaited and posted else None
