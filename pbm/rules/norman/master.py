"""The game master's orders: whether each may be given, and what it does."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from pbm.api import PUBLIC, REFEREE, Event, Order, Verdict, accept, fact, news, refuse
from pbm.rules.norman.actions import LONGEST_NAME, is_taken
from pbm.rules.norman.mentions import words
from pbm.rules.norman.narration import told
from pbm.rules.norman.plans import LONGEST_GOAL
from pbm.rules.norman.state import HOLD, RULING, Action, Heist

_LONGEST_NARRATION = 5000
_BURIED_ORDER = re.compile(r"^\W*((RULING|NEW ACTION|HEIST)\b|(?i:ruling|new action|heist):)", re.M)


def check(heist: Heist, order: Order) -> Verdict:
    args, caper = order.args, heist.caper
    match order.form:
        case "narrate":
            return _check_narration(heist, args["text"])
        case "next":
            return accept("pass") if heist.stage == HOLD else refuse("no_hold")
        case "heist":
            return accept("heist", args={**args, "no_prize": True}, result=args["result"])
        case "new_action" if heist.fresh_prize:
            return _check_action(heist, args)
        case _ if heist.stage != RULING:
            return refuse("no_ruling_due")
        case "ruling":
            return accept("ruling", met=args["verdict"] == "success")
    return refuse("no_prize") if caper.met is False else _check_action(heist, args)


def _check_narration(heist: Heist, text: str) -> Verdict:
    # Narration runs to the end of the mail, so an order below it would be lost without a word.
    if buried := _BURIED_ORDER.search(text):
        return refuse("buried_order", word=buried[1].rstrip(":").upper())
    if not any(letter.isalnum() for letter in text):
        return refuse("blank", word="NARRATE")
    if len(text) > _LONGEST_NARRATION:
        return refuse("too_long", what="narration", length=len(text), longest=_LONGEST_NARRATION)
    posted = any(words(told(post)) == words(text) for post in heist.caper.posts[-3:])
    return accept("narrate", args={"text": text, "posted": posted or bool(heist.called)})


def _check_action(heist: Heist, args: Mapping[str, str]) -> Verdict:
    # People write the level too, as the list of Actions does, but it is not theirs to choose.
    name = re.sub(r"^[123][\s,]+", "", args["name"].strip()).strip('"“” ,')
    about = args["description"]
    for what, text, longest in (("name", name, LONGEST_NAME), ("description", about, LONGEST_GOAL)):
        if len(text) > longest:
            return refuse("too_long", what=what, length=len(text), longest=longest)
    if "(" in name or is_taken(heist, name):
        return refuse("action_name", name=name)
    fresh = heist.fresh_prize
    level = fresh.level if fresh else heist.caper.prize_level
    action = asdict(Action(args["type"], level, name, about))
    ruled = bool(fresh or heist.caper.met)
    return accept("new_action", args={"action": action}, action=action, ruled=ruled)


def obey(heist: Heist, order: Order) -> Iterator[Event]:
    """A ruling is told when its wait ends, after the narration that came with it."""
    args = order.args
    match order.form:
        case "narrate" if args.get("posted"):  # the table has read it, or is about to in the tale
            yield fact("narrated", PUBLIC, teller=REFEREE, text=args["text"])
        case "narrate":
            yield news("narrated", teller=REFEREE, text=args["text"])
        case "next":
            yield fact("answered", PUBLIC, seat=REFEREE)
        case "ruling":
            yield fact("ruled", PUBLIC, met=args["verdict"] == "success")
        case "new_action" if heist.fresh_prize:
            yield news("renamed", was=heist.fresh_prize.name, action=args["action"])
        case "new_action":
            yield fact("named", PUBLIC, action=args["action"])
        case "heist":
            yield fact("called", PUBLIC, **args)
