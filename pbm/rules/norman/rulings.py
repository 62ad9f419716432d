"""The orders in the game master's own words: which are given, and which are asked about."""

from collections.abc import Collection
from typing import Any

from pbm.api import REFEREE, Names, Order, Verdict, accept, refuse
from pbm.rules.norman.clauses import unwrapped
from pbm.rules.norman.mentions import words
from pbm.rules.norman.narration import told, without_chatter
from pbm.rules.norman.prizes import read_prize
from pbm.rules.norman.state import HOLD, RULING, Heist
from pbm.rules.norman.verdicts import Sign, ending_in, is_aside, verdict_in


def read_master(
    heist: Heist, text: str, names: Names, given: Collection[str], answers: str | Order
) -> Verdict | None:
    due = heist.stage == RULING and REFEREE in heist.awaited and "ruling" not in given
    paragraphs, text = text, "\n".join(unwrapped(text))
    offered = answers if isinstance(answers, Order) else None
    posted = answers in ("opening", "table")
    met = verdict_in(heist, names, text, answers == "opening") if due else None
    asked = bool(offered and offered.form == "heist")
    over, won = (False, None) if "heist" in given else ending_in(text, asked)
    if due and won and won.sure and not (met and met.sure):
        met = won
    give = [_ruling(met)] if met and met.sure else []
    ruled = bool(give) or "ruling" in given
    teachable = heist.fresh_prize or (heist.stage == RULING and not (met and not met.good))
    if teachable and "new_action" not in given and (prize := read_prize(heist, names, text)):
        give.append(prize)
    # Words that are posted beside a ruling are in the tale. Any others need NARRATE to get there.
    untold = told(paragraphs) if len(words(text)) > 5 and not (posted and ruled) else ""
    story = _narrate(untold)
    if offered and not untold and (ruled or (won and won.sure)):
        give += _narrate(offered.args.get("text", ""))  # it answers a question about those words
        if asked and not won:  # a verdict alone leaves the ending open
            won = Sign(offered.args["result"] == "won", sure=False)
    if won and won.sure and (posted or not untold):
        return accept("", give=[*give, _heist(won.good)])
    if story and "heist" in given and answers == "earlier":  # too late to ask, and for the table
        return accept("", give=[*give, *story], spent=True)
    if (is_aside(text) or not without_chatter(text)) and not (give or met or over or won):
        return accept("", talk=True)
    facts: dict[str, Any] = {"give": give, "untold": untold, "posted": posted}
    if due and not ruled:
        ruling = _ruling(met or won or Sign(heist.caper.most_passed, sure=False))
        ending = [_heist(won.good)] if won else []
        facts |= {"whole": [ruling, *ending, *story], "ending": over or bool(won)}
        return refuse("is_it_a_ruling", offer=[*ending, ruling][0], caper=heist.caper, **facts)
    if over or won:
        likely = met.good if met else any(caper.met for caper in heist.capers[-2:])
        end = _heist(won.good if won else likely)
        if won and won.sure:  # the ruling alone would open another Caper
            return accept("last_words", offer=end, whole=[*give, end, *story])
        return accept("is_it_the_end", offer=end, whole=[end, *story], **facts)
    if story and not posted and (give or ruled or answers != "earlier"):
        return accept("untold", offer=story[0], **facts)
    held = heist.stage == HOLD and REFEREE in heist.awaited and "next" not in given
    return accept("dice_still_wait" if held and posted else "", give=give)


def _narrate(text: str) -> list[Order]:
    return [Order("narrate", REFEREE, {"text": text})] if text else []


def _heist(won: bool) -> Order:
    return Order("heist", REFEREE, {"result": "won" if won else "lost"})


def _ruling(met: Sign) -> Order:
    return Order("ruling", REFEREE, {"verdict": "success" if met.good else "failure"})
