"""The orders in the game master's own words: which are given, and which are asked about."""

from collections.abc import Collection
from typing import Any

from pbm.api import REFEREE, Names, Order, Verdict, accept, refuse
from pbm.rules.norman.clauses import unwrapped
from pbm.rules.norman.master import check
from pbm.rules.norman.mentions import declines, sentences, words
from pbm.rules.norman.narration import told, without_chatter, without_orders
from pbm.rules.norman.prizes import read_prize
from pbm.rules.norman.state import HOLD, RULING, Heist
from pbm.rules.norman.verdicts import Sign, ending_in, is_aside, verdict_in


def read_master(
    heist: Heist, text: str, names: Names, given: Collection[str], answers: str | Order
) -> Verdict | None:
    if not text:
        return None
    due = heist.stage == RULING and REFEREE in heist.awaited and "ruling" not in given
    paragraphs, text = text, "\n".join(unwrapped(text))
    offered = answers if isinstance(answers, Order) else None
    posted = answers in ("opening", "table")
    met = verdict_in(heist, names, text, answers == "opening") if due else None
    if due and offered and "verdict" in offered.args and not (met and met.sure):
        drafted = offered.args["verdict"] == "success"
        met = Sign(not drafted, sure=False) if declines(text) else met
    asked = bool(offered and offered.form == "heist")
    over, won = (False, None) if "heist" in given else ending_in(text, asked)
    if due and won and won.sure and not (met and met.sure):
        met = won
    give = [_ruling(met)] if met and met.sure else []
    ruled = bool(give) or "ruling" in given
    teachable = heist.fresh_prize or (heist.stage == RULING and not (give and met and not met.good))
    if teachable and "new_action" not in given and (prize := read_prize(heist, names, text)):
        give.append(prize)
    # Words that are posted are in the tale. Any others need NARRATE to get there.
    untold = told(paragraphs) if len(words(text)) > 5 and not posted else ""
    held = offered.args.get("text", "") if offered and "narrate" not in given else ""
    if offered and (ruled or (won and won.sure)):  # it answers a question about those words
        both = untold if held in untold else f"{held}\n\n{untold}".strip()
        give, untold = give + _narrate(both), ""
        if asked and not won and not declines(text):  # a verdict alone leaves the ending open
            won = Sign(offered.args["result"] == "won", sure=False)
    elif offered and offered.form != "narrate":
        untold = untold if held in untold else f"{held}\n\n{untold}".strip()
    story = _narrate(untold)
    end = [_heist(won.good)] if won and won.sure and not untold else []
    if posted and (end or "heist" in given) and (ruled or not due) and "narrate" not in given:
        # The last words go whole into the tale. As a post too, they would be in its mail twice.
        last = _narrate(without_orders(paragraphs) if any(map(told, sentences(text))) else "")
        if last and check(heist, last[0]).ok:
            return accept("", give=[*give, *end, *last], spent=True)
    if end:
        return accept("", give=[*give, *end])
    if story and "heist" in given and answers == "earlier":  # too late to ask, and for the table
        return accept("", give=[*give, *story], spent=True)
    if offered and not (due or give or won) and declines(text):
        return accept("let_go")
    if (is_aside(text) or not without_chatter(text)) and not (give or met or over or won):
        return accept("", talk=True)
    facts: dict[str, Any] = {"give": give, "untold": untold, "posted": posted and told(text)}
    if due and not ruled:
        lean = met or won or Sign(heist.caper.most_passed, sure=False)
        ending = [_heist((won or lean).good)] if won or over else []
        facts |= {"whole": [_ruling(lean), *ending, *story], "ending": bool(ending)}
        offer = [*ending, _ruling(lean)][0]
        return refuse("is_it_a_ruling", offer=offer, caper=heist.caper, **facts)
    if over or won:
        likely = met.good if met else any(caper.met for caper in heist.capers[-2:])
        close = _heist(won.good if won else likely)
        if (won and won.sure) or (over and due):  # the ruling alone would open another Caper
            return accept("last_words", offer=close, whole=[*give, close, *story])
        return accept("is_it_the_end", offer=close, whole=[close, *story], **facts)
    if story and (give or ruled or answers != "earlier"):
        return accept("untold", offer=story[0], **facts)
    if posted and heist.stage == HOLD and REFEREE in heist.awaited and "next" not in given:
        narrates = told(text) and "narrate" not in given
        return accept("", give=[*give, Order("next", REFEREE)] if narrates else give)
    return accept("", give=give)


def _narrate(text: str) -> list[Order]:
    return [Order("narrate", REFEREE, {"text": text})] if text else []


def _heist(won: bool) -> Order:
    return Order("heist", REFEREE, {"result": "won" if won else "lost"})


def _ruling(met: Sign) -> Order:
    return Order("ruling", REFEREE, {"verdict": "success" if met.good else "failure"})
