"""What each party sees and remembers, and when that makes it stop for orders."""

from pbm.rules.belmain.state import Figure, Party
from pbm.rules.belmain.steps import known_door
from pbm.rules.belmain.turn import Turn


def note(turn: Turn, party: Party, figure: Figure) -> None:
    hostile = ["hostile"] if figure.foe == party.seat else []
    party.seen[figure.name] = {
        "at": figure.at,
        "turn": turn.number,
        "side": turn.owner(figure.side),
        "conditions": figure.conditions + hostile,
    }


def look(turn: Turn, party: Party) -> None:
    sight = turn.sight(turn.at(party))
    others = [
        figure
        for figure in turn.board.figures.values()
        if figure.at in sight and not figure.lost and not turn.allied(figure.side, party.seat)
    ]
    # A rival is news whenever she comes back into sight; a stranger only at first.
    known = {True: party.in_sight, False: party.seen}
    new = [each for each in others if each.name not in known[each.side is not None]]
    party.in_sight = [figure.name for figure in others]
    own = {figure.name for figure in turn.members(party)}
    for name, last in list(party.seen.items()):
        if last["at"] in sight or name in own or not _still_in(turn, last["side"]):
            del party.seen[name]
    for figure in others:
        note(turn, party, figure)
    for side in dict.fromkeys(figure.side for figure in new):
        group = [figure for figure in new if figure.side == side]
        if side is None or turn.board.parties[side].queen in (each.name for each in group):
            places = dict.fromkeys(turn.palace.place_of[figure.at] for figure in group)
            who = [figure.name for figure in group]
            turn.tell(party, "sighted", who=who, side=turn.owner(side), places=list(places))
    for name in sorted(turn.broken):
        door = turn.palace.doors[name]
        if known_door(turn.palace, party, name) != "broken" and door.inner in sight:
            party.doors[name] = "broken"
    _look_for_sceptre(turn, party)


def _still_in(turn: Turn, side: str | None) -> bool:
    """That a Queen is out is public."""
    return side is None or not turn.board.parties[side].out


def _look_for_sceptre(turn: Turn, party: Party) -> None:
    sceptre, sight = turn.board.sceptre, turn.sight(turn.at(party))
    at = turn.board.figures[sceptre.holder].at if sceptre.holder else sceptre.at
    last = party.sceptre
    if at and at in sight:
        if not turn.holds_sceptre(party) and (not last or last["holder"] != sceptre.holder):
            turn.tell(party, "sceptre_seen", who=sceptre.holder, place=turn.palace.place_of[at])
        seen = {"at": at, "turn": turn.number, "holder": sceptre.holder, "hide": None}
        turn.place_sceptre(party, seen)
    elif last and not last["holder"] and not sceptre.hide and last["at"] in sight:
        turn.place_sceptre(party, None)


def stop_for_news(turn: Turn, party: Party) -> None:
    """At the end of a move, halt for anybody newly met whom the plan does not deal with."""
    named = {step.get("who") for step in party.plan}
    if party.press_on or turn.steps(party, "guard", "attack"):
        return
    for line in turn.lines[party.seat]:
        if line["kind"] == "sighted" and line["move"] == turn.move and "errand" not in line:
            still_there = set(line["who"]) & set(party.in_sight)
            if still_there and not still_there & named:
                turn.halt(party, "rival" if line["side"] else "stranger")
