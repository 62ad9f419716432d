"""Boiling a turn's lines down to its news: what came of each thing, and not how."""

from collections.abc import Iterator

from pbm.rules.belmain.tables import Row

_DETAIL = ("waits", "heart", "unfastened", "gets_up", "morale", "stirs", "mishap", "stun")
_STATES = ("sleeps", "falls", "fumbles")
_HURTS = ("killed", "crippled", "wounded")
_GONE = ("killed", "crippled", "flees", "surrenders")
_MORALE = {"flees": "flees", "surrenders": "surrenders", "demoralised": "shaken", "drops": "shaken"}


def headlines(lines: list[Row]) -> list[Row]:
    """Lines on one topic become one, which stands where the last of them stood."""
    news: dict[object, Row] = {}
    casualties = _casualties(lines)
    for number, line in enumerate(explained(lines)):
        if casualties and any(_states(line)):
            news.setdefault("states", {"kind": "states", "states": casualties})
        topic, told = _topic(line, news)
        if told:
            if topic == "fight" and topic in news:
                news[topic] = told  # before its casualties
            else:
                news.pop(topic, None)
                news[topic or number] = told
        if told and topic == "fight" and "states" in news:
            news["states"] = news.pop("states")
    return list(news.values())


def explained(lines: list[Row]) -> list[Row]:
    """A step given up for somebody who is gone gets their `fate`, if the party saw it. A Queen
    is out at the end of a round, but that is told where she fell."""
    fates: dict[str, str] = {}
    told: list[Row] = []
    for line in lines:
        if line["kind"] == "out" and line["who"] in fates:
            fall = line["who"], fates[line["who"]]
            told.insert(max(n for n, each in enumerate(told, 1) if fall in _states(each)), line)
            continue
        fates |= {who: state for who, state in _states(line) if state in _GONE}
        gone = line["kind"] == "given_up" and line["why"] == "gone"
        fate = gone and fates.get(line["step"].get("who"))
        told.append(line | {"fate": fate} if fate else line)
    return told


def _casualties(lines: list[Row]) -> dict[str, list[str]]:
    """Who ends the turn in which state, the gravest first. Blindness and sleep are told beside a
    wound, since they are why somebody fought badly or can't walk. A Queen's fall is told apart."""
    states: dict[str, str] = {}
    sleep: dict[str, str] = {}
    blinded: dict[str, str] = {}
    for who, state in (each for line in lines for each in _states(line)):
        if state == "blinded":
            blinded[who] = state
        elif state in ("sleeps", "wakes"):
            sleep[who] = "napped" if state == "wakes" and who in sleep else state
        elif states.get(who) not in _HURTS or state in (*_HURTS, *_GONE):
            states[who] = state
    sleep = {who: state for who, state in sleep.items() if states.get(who) not in _GONE}
    out = {line["who"] for line in lines if line["kind"] == "out"}
    pairs = [pair for each in (states, sleep, blinded) for pair in each.items()]
    pairs = [(who, state) for who, state in pairs if who not in out]
    order = dict.fromkeys([*_GONE, "wounded", *(state for _, state in pairs)])
    named = {state: [who for who, its in pairs if its == state] for state in order}
    return {state: who for state, who in named.items() if who}


def _topic(line: Row, news: dict[object, Row]) -> tuple[object, Row | None]:
    """What a line is about, if later lines may be too; and the news of that so far."""
    kind = line["kind"]
    if kind == "moved":
        topic: object = (kind, line.get("errand"))
        return topic, line | {"inches": line["inches"] + news.get(topic, {}).get("inches", 0)}
    if kind in ("melee", "shot"):
        before = news.get("fight", {})
        melee = kind == "melee" or before.get("melee")
        hurt = before.get("hurt") or any(_states(line))
        return "fight", {"kind": "fight", "melee": melee, "hurt": hurt}
    if line.get("result") == "unsure":
        return ("look", line["hide"]), {"kind": "looked", "unsure": True, "hides": [line["hide"]]}
    if kind in ("search", "detected"):
        news.pop(("look", line["hide"]), None)
        if line.get("haze") or line.get("result") == "found":
            return None, line
        hides = [*news.get("empty", {}).get("hides", ()), line["hide"]]
        return "empty", {"kind": "looked", "unsure": False, "hides": hides}
    if kind == "cast":
        topic = (kind, line["who"], line["step"]["spell"])
        news.pop(topic, None)
        # The line of its effect tells that a spell worked, but a Flash or a Shriek may have none.
        return topic, line if not line["works"] or "warn" in line["step"] else None
    if kind in ("breach", "battering", "hindered"):
        return (kind, line.get("door")), line
    if kind == "sighted":
        return (kind, *line["who"][:1]), line
    return None, None if _is_detail(line) else line


def _is_detail(line: Row) -> bool:
    match line["kind"]:
        case "chance":
            return bool(line["effect"] != "double")
        case "doubled":
            return bool(line["free"])
        case "given_up":
            return "fate" in line  # the casualties say why
        case "follower":
            return not line["joins"]
    return line["kind"] in (*_DETAIL, *_STATES, "blinded")


def _states(line: Row) -> Iterator[tuple[str, str]]:
    """Who is the worse for this line, or awake, and how."""
    kind, blow = line["kind"], line.get("blow") or line
    if blow.get("result") in _HURTS:
        yield blow.get("whom") or blow["who"], blow["result"]
    elif kind == "morale" and line["result"] in _MORALE:
        yield line["who"], _MORALE[line["result"]]
    elif kind in _STATES or (kind == "stun" and line["throw"]["total"] > 0):
        yield line["who"], kind
    elif kind == "stirs" and line["wakes"]:
        yield line["who"], "wakes"
    elif kind == "blinded":
        yield from ((who, kind) for who in line["who"])
