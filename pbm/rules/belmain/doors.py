"""Passing, fastening and breaching doors."""

from pbm.rules.belmain.palace import Door, Stride, stops
from pbm.rules.belmain.state import Party
from pbm.rules.belmain.steps import has_key, known_door
from pbm.rules.belmain.turn import Turn

RAM, RAM_CREW = 0, 3  # a table's Breaching Strike, and the figures that it takes


def try_door(turn: Turn, party: Party, stride: Stride) -> bool:
    """Whether the party can take this stride. If not it learns why, and halts if that is news."""
    door = stride.door
    if not door or turn.board.doors[door.name].state != "fastened":
        return True
    cards = [turn.card(figure) for figure in turn.members(party)]
    if not stops(stride, [door.name]) or has_key(cards, door.name):
        return True
    turn.blocked[party.seat] = door.name
    if known_door(turn.palace, party, door.name) != "fastened":
        party.doors[door.name] = "fastened"
        turn.tell(party, "shut_out", door=door.name)
        if not party.press_on:
            turn.halt(party, "door")
    return False


def opens(turn: Turn, party: Party, door: Door) -> None:
    """A door that is passed stays unfastened."""
    state = turn.board.doors[door.name]
    if state.state == "fastened":
        state.state = "open"
        turn.tell(party, "unfastened", door=door.name)
    if known_door(turn.palace, party, door.name) != state.state:
        party.doors[door.name] = state.state


def work_door(turn: Turn, party: Party) -> None:
    for step in turn.steps(party, "fasten", "open"):
        door, state = turn.palace.doors[step["door"]], turn.board.doors[step["door"]]
        if turn.at(party) != door.inner or not any(each.able for each in turn.members(party)):
            return
        if state.state == "broken":
            turn.give_up(party, step, "broken")
            return
        party.plan.remove(step)
        state.state = party.doors[door.name] = "fastened" if step["do"] == "fasten" else "open"
        kind = "fastened" if step["do"] == "fasten" else "unfastened"
        turn.show([door.inner], kind, door=door.name)


def door_in_the_way(turn: Turn, party: Party) -> Door | None:
    """The fastened door that the party stands at and means to break."""
    steps = turn.steps(party)
    if not steps:
        return None
    name = steps[0]["door"] if steps[0]["do"] == "breach" else turn.blocked.get(party.seat)
    if not name or turn.at(party) != turn.palace.doors[name].outer:
        return None
    return turn.palace.doors[name] if turn.board.doors[name].state == "fastened" else None


def implement(turn: Turn, party: Party) -> tuple[str | None, int] | None:
    """The best thing to hand, and its Breaching Strike. A table used as a ram has no name."""
    crew = [figure for figure in turn.members(party) if figure.steady and not figure.dropped]
    cards = [turn.card(figure) for figure in crew]
    tools: list[tuple[str | None, int]] = [
        (card.weapon, card.breach) for card in cards if card.breach is not None
    ]
    if len(crew) >= RAM_CREW and turn.palace.places[turn.palace.place_of[turn.at(party)]]["table"]:
        tools.append((None, RAM))
    return max(tools, key=lambda tool: tool[1], default=None)


def breach(turn: Turn, party: Party) -> None:
    if not (door := door_in_the_way(turn, party)):
        return
    members = turn.members(party)
    if tool := implement(turn, party):
        batter(turn, party, door, *tool)
    elif all(each.steady and not turn.card(each).magic for each in members):
        turn.give_up(party, party.plan[0], "no_implement")


def batter(turn: Turn, party: Party, door: Door, tool: str | None, strike: int) -> None:
    state = turn.board.doors[door.name]
    throw = turn.throw(party.queen, "breach", implement=strike, resistance=-state.resistance)
    result = "holds" if throw["total"] < 0 else "weakened" if throw["total"] == 0 else "broken"
    turn.show([turn.at(party)], "breach", door=door.name, tool=tool, throw=throw, result=result)
    if result == "weakened":
        state.resistance -= 1
    if result == "broken":
        state.state = party.doors[door.name] = "broken"
        turn.broken |= {door.name}
        turn.sound("door", door=door.name)
        return
    party.doors[door.name] = "fastened"
    for inside in turn.parties():
        if turn.palace.place_of[turn.at(inside)] == turn.palace.place_of[door.inner]:
            turn.tell(inside, "battering", door=door.name)
