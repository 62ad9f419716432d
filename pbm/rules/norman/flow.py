"""What happens between waits: the deal, the dice, and each deadline's default."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict

from pbm.api import PUBLIC, REFEREE, Dice, Event, Seat, fact, news
from pbm.rules.norman.actions import default_prize
from pbm.rules.norman.critters import SKILLS
from pbm.rules.norman.rolls import attempt, meddle
from pbm.rules.norman.state import ELECTION, FEWEST, HOLD, PLAN, RULING, SHEET, SILENCES, Heist

Events = Iterator[Event]


def start(heist: Heist, dice: Dice) -> Events:
    """Draw whatever sign-up left blank."""
    lots = heist.settings["lots"]
    critters = {seat: dict(sheet) for seat, sheet in heist.critters.items()}
    for part in SHEET:
        for seat, sheet in critters.items():
            label = f"{part} of {seat}"
            if part in sheet:
                continue
            if part == "skills":
                sheet[part] = dice.sample(label, lots[part], SKILLS)
            else:
                taken = [other.get(part) for other in critters.values()]
                unused = [lot for lot in lots[part] if lot not in taken]
                sheet[part] = dice.choice(label, unused or lots[part])
    target = heist.settings["target"] or dice.choice("target", lots["target"])
    yield news("gathered", target=target, critters=critters, crew=heist.crew, teller=REFEREE)


def expire(heist: Heist, dice: Dice) -> Events:
    caper = heist.caper
    if heist.called:
        if caper.met is not None:
            yield _settle(heist)
        yield news("ended", result=heist.called, why="called")
    elif heist.stage == ELECTION:
        yield from _elect(heist, dice)
    elif heist.stage == PLAN and not caper.steps and heist.leader in heist.hold.answered:
        yield _pass_lead(heist)
        yield _wait(PLAN)
    elif heist.stage == PLAN and not caper.steps:
        yield from _miss_plan(heist)
    elif heist.stage == PLAN:
        yield from _readied_mischief(heist, dice)
        yield _wait(HOLD)
        if not heist.awaited:
            yield from _roll_on(heist, dice)
    elif heist.stage == HOLD:
        for seat in heist.awaited:
            yield fact("lapsed", PUBLIC, seat=seat)
        yield from _roll_on(heist, dice)
    elif caper.met is None and heist.hold.goal_changed:
        yield _wait(RULING)  # the game master is asked afresh, about the new Goal
    else:
        yield from _close_caper(heist)


def remove(heist: Heist, seat: Seat) -> Events:
    """A fixed plan keeps the player's tests: their critter sees the Caper out."""
    if heist.result or seat not in heist.crew:
        return
    heir = heist.after(seat)
    yield news("left", seat=seat)
    if len(heist.crew) < FEWEST:
        yield news("ended", result="undecided", why="too_few")
    elif seat == heist.leader:
        yield news("led", seat=heir, why="next")
        if heist.stage == PLAN and not heist.caper.steps:
            yield _wait(PLAN)


def _wait(stage: str, **hold: bool) -> Event:
    return fact("waiting", PUBLIC, stage=stage, hold=hold)


def _pass_lead(heist: Heist) -> Event:
    assert heist.leader
    return news("led", seat=heist.after(heist.leader), why="next")


def _elect(heist: Heist, dice: Dice) -> Events:
    tally = Counter(heist.votes.values())
    best = [seat for seat in heist.crew if tally[seat] == max(tally.values(), default=0)]
    if len(best) == 1:
        yield news("led", seat=best[0], why="elected")
    else:
        yield news("led", seat=dice.choice("first Leader", best), why="tie" if tally else "lot")
    yield _wait(PLAN)


def _miss_plan(heist: Heist) -> Events:
    yield news("no_plan", seat=heist.leader)
    if heist.missed_plans >= SILENCES:
        yield news("ended", result="undecided", why="no_plans")
    else:
        yield _pass_lead(heist)
        yield _wait(PLAN)


def _readied_mischief(heist: Heist, dice: Dice) -> Events:
    for seat in [seat for seat in heist.crew if seat in heist.caper.readied]:
        if heist.may_meddle(seat):
            yield meddle(heist, dice, **heist.caper.readied[seat])
        else:
            yield news("too_busy", seat=seat)


def _roll_on(heist: Heist, dice: Dice) -> Events:
    """Roll Actions in order until somebody has a choice to make. Each wait costs everybody a mail
    and up to a day, so a hold that awaits nobody is passed straight through."""
    caper = heist.caper
    for step in caper.left:
        place = len(caper.steps) - len(caper.left) + 1
        tests, passed = attempt(
            dice,
            f"Caper {caper.number}, Action {place}",
            step.action.type,
            step.tests or heist.crew,
            step.action.level + heist.extra_dice,
            heist.settings["tests_needed"],
        )
        yield news(
            "rolled",
            place=place,
            action=asdict(step.action),
            note=step.note,
            extra_dice=heist.extra_dice,
            tests=tests,
            passed=passed,
            **({"needed": caper.needed} if caper.needed else {}),
        )
        more = any(not each.filler for each in caper.left)
        narration = heist.settings["narrate_each"] and more
        # With no planned Action left, a great idea can share the wait for the ruling.
        may_hold = more if caper.brisk else not step.filler
        if may_hold and (narration or not passed):
            yield _wait(HOLD, takeover=not passed, narration=narration)
            if heist.awaited:
                return
    yield _wait(RULING)


def _settle(heist: Heist) -> Event:
    caper = heist.caper
    by_default = caper.met is None
    met = caper.most_passed if by_default else caper.met
    prize = asdict(caper.prize or default_prize(heist)) if met and not caper.no_prize else None
    return news("settled", number=caper.number, met=met, by_default=by_default, prize=prize)


def _close_caper(heist: Heist) -> Events:
    yield _settle(heist)
    if heist.missed_rulings >= SILENCES:
        yield news("ended", result="undecided", why="no_rulings")
        return
    if not heist.caper.met:
        yield _pass_lead(heist)
    yield fact("next_caper", PUBLIC)
    yield _wait(PLAN)
