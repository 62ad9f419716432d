"""A critter's sheet. Each part is an order of its own, named after the part."""

import re
from collections.abc import Sequence

from pbm.api import Names, Order, Verdict, accept, refuse

SKILLS = 3
_LONGEST = {"species": 40, "backstory": 500, "ambition": 200, "items": 200}
_LONGEST_SKILL = 30
_COURTESY = re.compile(
    r"(?i)[,;.! ]*(?<!\bto)(?<!\bsay)(?<!\bsaying)(?<!\bgive) (?:please|pl[sz]|thanks|thank you|thx"
    r"|cheers|lol|ha(?:ha)+|xx+|xoxo|(?-i:x)|[:;]-?[)D]|[☀-➿🌀-🫿]+)\W*$"
)


def skill_names(skills: Sequence[str]) -> Names:
    return Names({skill: [skill] for skill in skills})


def are_distinct(skills: Sequence[str]) -> bool:
    """Whether each skill, when typed, would be understood as itself."""
    names = Names({str(place): [skill] for place, skill in enumerate(skills)})
    return all(names.find(skill).key == str(place) for place, skill in enumerate(skills))


def without_courtesies(text: str) -> str:
    """Without a closing "please xx". Somebody who is eager to please keeps the word."""
    while (end := _COURTESY.search(text, max(len(text) - 40, 0))) and end.start():
        text = text[: end.start()]
    return text


def check_part(order: Order) -> Verdict:
    part = order.form
    [typed] = map(without_courtesies, order.args.values())
    if not any(letter.isalnum() for letter in typed):
        return refuse("blank", word=part.upper())
    if part == "skills":
        return _check_skills(typed)
    if len(typed) > _LONGEST[part]:
        return refuse("too_long", what=part, length=len(typed), longest=_LONGEST[part])
    return accept("described", args={"value": typed}, part=part, value=typed)


def _check_skills(typed: str) -> Verdict:
    skills = _split(typed, "[,;]")
    if len(skills) < SKILLS:
        skills = _split(typed, r"[,;&]|\band\b")
    if len(skills) != SKILLS:
        return refuse("three_skills", count=len(skills))
    if (length := max(map(len, skills))) > _LONGEST_SKILL:
        return refuse("too_long", what="skill", length=length, longest=_LONGEST_SKILL)
    if not are_distinct(skills):
        return refuse("same_skills")
    return accept("described", args={"value": skills}, part="skills", value=skills)


def _split(typed: str, separators: str) -> list[str]:
    # A colon ends the skill's name in a MISCHIEF order, so a name can't hold one.
    pieces = (" ".join(piece.replace(":", " ").split()) for piece in re.split(separators, typed))
    return [piece.removeprefix("and ").rstrip(".") for piece in pieces if piece]
