"""How each event changes a heist."""

from collections.abc import Mapping
from typing import Any

from pbm.api import REFEREE, Event
from pbm.rules.norman.mentions import words
from pbm.rules.norman.narration import told
from pbm.rules.norman.state import ELECTION, TRENCHCOAT, Action, Caper, Heist, Hold, Step

_STORY = frozenset(
    {"narrated", "planned", "rolled", "mischief", "great_idea", "new_goal", "settled", "left"}
)


def apply(heist: Heist, event: Event) -> None:
    data, caper = event.data, heist.caper
    if event.type == "narrated":  # it may be a post, sent again
        caper.story = [beat for beat in caper.story if not _tells(beat, "recounted", data["text"])]
    if event.type in _STORY:
        caper.story.append((event.type, data))
    match event.type:
        case "gathered":
            heist.target = data["target"]
            heist.critters = {seat: dict(sheet) for seat, sheet in data["critters"].items()}
        case "described":
            heist.critters[data["seat"]][data["part"]] = data["value"]
        case "voted":
            heist.votes[data["seat"]] = data["choice"]
        case "led":
            heist.leader = data["seat"]
            heist.hold.new_goal = False
        case "waiting":
            heist.stage, heist.hold = data["stage"], Hold(**data["hold"])
            heist.turn += 1
        case "readied":
            caper.readied[data["seat"]] = data
        case "too_busy":
            del caper.readied[data["seat"]]
        case "passing":
            caper.passing.add(data["seat"])
        case "watching":
            heist.watching.add(data["seat"])
            heist.hold.answered.discard(data["seat"])
            caper.passing.discard(data["seat"])
        case "handed_over":
            caper.stood_down.add(data["seat"])
            caper.passing.add(data["seat"])
            heist.hold.answered.add(data["seat"])
        case "no_plan":
            heist.missed_plans += 1
        case "planned":
            caper.goal, heist.missed_plans = data["goal"], 0
            caper.brisk = data.get("brisk", False)
            caper.stock_prize = data.get("stock_prize", False)
            caper.described_prize = data.get("described_prize", False)
            caper.needed = data.get("needed", "")
            if data.get("not_talk"):  # a plan in prose is a post too, but must not hold the dice
                caper.present.discard(data["seat"])
            caper.steps = [Step(**{**s, "action": Action(**s["action"])}) for s in data["steps"]]
        case "rolled":
            _rolled(heist, data)
        case "mischief":
            _mischief(heist, data)
        case "great_idea":
            heist.leader = data["seat"]
            heist.hold.takeover, heist.hold.new_goal = False, True
            heist.hold.answered.discard(data["seat"])
            caper.challengers.clear()
            caper.present.add(data["seat"])
            caper.passing.discard(data["seat"])
        case "new_goal":
            caper.goal, heist.hold.new_goal, heist.hold.goal_changed = data["goal"], False, True
        case "answered":
            heist.hold.answered.add(data["seat"])
        case "narrated":
            caper.effects_owed.clear()
            heist.hold.answered.add(REFEREE)
        case "recounted":
            _recounted(caper, data)
        case "lapsed":
            heist.lapses[data["seat"]] = heist.lapses.get(data["seat"], 0) + 1
            heist.watching.discard(data["seat"])
            caper.present.discard(data["seat"])
        case "heard":
            heist.lapses.pop(data["seat"], None)
            if heist.stage != ELECTION:
                caper.present.add(data["seat"])
        case "ruled":
            caper.met = data["met"]
        case "named":
            caper.prize = Action(**data["action"])
        case "renamed":
            heist.capers[-2].story.append((event.type, data))
            heist.actions[-1] = heist.capers[-2].prize = Action(**data["action"])
        case "settled":
            _settled(heist, data)
        case "next_caper":
            heist.capers.append(Caper(caper.number + 1))
        case "left":
            heist.crew.remove(data["seat"])
            heist.votes = {a: b for a, b in heist.votes.items() if data["seat"] not in (a, b)}
        case "called":
            heist.called, caper.no_prize = data["result"], data.get("no_prize", False)
        case "ended":
            heist.result = data["result"]


def _tells(beat: tuple[str, Mapping[str, Any]], type: str, text: str) -> bool:
    return beat[0] == type and words(told(beat[1]["text"])) == words(told(text))


def _recounted(caper: Caper, data: Mapping[str, Any]) -> None:
    caper.posts.append(data["text"])
    caper.effects_owed.clear()
    story = told(data["text"])
    again = any(
        _tells(b, type, story) for b in caper.story[-3:] for type in ("narrated", "recounted")
    )
    if story and not again:
        caper.story.append(("recounted", {**data, "text": story}))


def _rolled(heist: Heist, data: Mapping[str, Any]) -> None:
    caper = heist.caper
    step = caper.left[0]
    step.passed, heist.extra_dice = data["passed"], 0
    # Everybody takes a Trenchcoat test. If that counted, nobody could take over when one fails.
    if step.action.type != TRENCHCOAT or not caper.brisk:
        caper.rolled.update(test["seat"] for test in data["tests"])
    if not step.passed:
        caper.challengers |= set(heist.crew) - caper.rolled
    if step.action.type == TRENCHCOAT:
        heist.free_mischief += [test["seat"] for test in data["tests"] if not test["passed"]]


def _mischief(heist: Heist, data: Mapping[str, Any]) -> None:
    seat, caper = data["seat"], heist.caper
    if data["free"]:
        heist.free_mischief.remove(seat)
    else:
        caper.meddled.add(seat)
    caper.rolled.add(seat)
    caper.challengers.discard(seat)
    caper.readied.pop(seat, None)
    if data["passed"] and data["for_die"]:
        heist.extra_dice += 1
    elif data["passed"]:
        caper.effects_owed.append(seat)


def _settled(heist: Heist, data: Mapping[str, Any]) -> None:
    caper = heist.caper
    caper.met, caper.prize = data["met"], data["prize"] and Action(**data["prize"])
    heist.missed_rulings = heist.missed_rulings + 1 if data["by_default"] else 0
    if caper.prize:
        heist.actions.append(caper.prize)
