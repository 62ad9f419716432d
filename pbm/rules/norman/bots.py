"""Players and a scripted game master, for the demo. Each mail ends its sender's part in a wait."""

import tomllib
from functools import cache
from random import Random
from typing import Any

from pbm.api import REFEREE, Names, Seat
from pbm.rules.norman.actions import is_taken
from pbm.rules.norman.plans import PERFORMERS
from pbm.rules.norman.settings import FOLDER
from pbm.rules.norman.state import ELECTION, HOLD, PLAN, Heist

_FAILURES_ALLOWED = 3


@cache
def _script() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "script.toml").read_text("utf-8"))


def _scene(heist: Heist) -> Any:
    """The first obstacle that the crew has not got past."""
    scenes = _script()["scenes"]
    return scenes[min(sum(bool(c.met) for c in heist.capers[:-1]), len(scenes) - 1)]


def mail(heist: Heist, seat: Seat, names: Names, random: Random) -> str:
    if seat == REFEREE:
        return "NEXT" if heist.stage == HOLD else _ruling(heist)
    if heist.stage == ELECTION:
        return f"VOTE {names.name(random.choice(heist.crew))}\nWAIT FOR ME"
    if heist.stage == PLAN:
        return _plan(heist, names, random)
    if heist.may_take_over(seat) and random.random() < 0.4:
        return f"Hang on a minute, I have a great idea!\nNEW GOAL: {_scene(heist)['new_goal']}"
    if heist.may_meddle(seat) and random.random() < 0.7:
        word = "MISCHIEF" if random.random() < 0.8 else "STUNT"
        skill = random.choice(heist.critters[seat]["skills"])
        return f"{word} {skill}: {random.choice(_script()['deeds'])}"
    return "PASS"


def _plan(heist: Heist, names: Names, random: Random) -> str:
    scene = _scene(heist)
    lines = [f"GOAL: {scene['goal']}"]
    # Mostly the same few perform, which leaves the others free for Mischief.
    cast = random.sample(heist.crew, min(len(heist.crew), random.randint(3, 4)))
    for place, (type, note) in enumerate(scene["actions"], 1):
        action = max((a for a in heist.actions if a.type == type), key=lambda a: a.level)
        performers = ", ".join(map(names.name, random.sample(cast, PERFORMERS[type])))
        lines.append(f"ACTION {place}: {action.name} by {performers or 'all'} ({note})")
    return "\n".join(lines)


def _ruling(heist: Heist) -> str:
    script, scene, caper = _script(), _scene(heist), heist.caper
    if not (caper.most_passed or caper.effects_owed):
        if sum(not each.met for each in heist.capers) > _FAILURES_ALLOWED:
            return f"RULING FAILURE\nHEIST LOST\nNARRATE {scene['failure']}\n\n{script['lost']}"
        return f"RULING FAILURE\nNARRATE {scene['failure']}"
    type, name, about = scene["prize"]
    name = f"{name} {caper.number}" if is_taken(heist, name) else name
    ending = "HEIST WON\n" if scene is script["scenes"][-1] else ""
    return f"RULING SUCCESS\nNEW ACTION {type} {name}: {about}\n{ending}NARRATE {scene['success']}"
