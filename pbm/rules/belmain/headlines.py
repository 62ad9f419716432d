"""Boiling a turn's lines down to its news: what came of each thing, and not how."""

from collections.abc import Iterator

from pbm.rules.belmain.tables import Row

_DETAIL = ("waits", "heart", "unfastened", "gets_up", "morale", "stirs", "mishap", "stun")
_STATES = ("sleeps", "falls", "fumbles")
_HURTS = ("killed", "crippled", "wounded")
_MORALE = {"flees": "flees", "surrenders": "surrenders", "demoralised": "shaken", "drops": "shaken"}


def headlines(lines: list[Row]) -> list[Row]:
    """Lines on one topic become one, which stands where the last of them stood."""
    news: dict[object, Row] = {}
    states: dict[str, str] = {}  # by figure
    blinded: list[str] = []  # whatever befell them next, since it is why they fought badly
    for number, line in enumerate(lines):
        for who, state in _states(line):
            if state == "blinded":
                blinded += [who] * (who not in blinded)
            elif states.get(who) not in _HURTS or state in (*_HURTS, "flees", "surrenders"):
                states[who] = state
            news.setdefault("states", {"kind": "states"})
        topic, told = _topic(line, news)
        if told:
            if topic == "fight" and topic in news:
                news[topic] = told  # before its casualties
            else:
                news.pop(topic, None)
                news[topic or number] = told
        if told and topic == "fight" and "states" in news:
            news["states"] = news.pop("states")
    if "states" in news:
        news["states"]["states"] = ({"blinded": blinded} if blinded else {}) | {
            state: [who for who in states if states[who] == state] for state in states.values()
        }
    return list(news.values())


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
