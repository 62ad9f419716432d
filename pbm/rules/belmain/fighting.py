"""Who fights whom, what a blow does, and missiles."""

from pbm.rules.belmain.palace import Spot
from pbm.rules.belmain.state import Figure, Party
from pbm.rules.belmain.turn import Turn


def wants_to_fight(turn: Turn, party: Party, rival: Party) -> bool:
    """By order, or in its own defence."""
    provoked = rival.seat in turn.assailants.get(party.seat, []) or any(
        step["do"] == "guard"
        or (step["who"] == rival.queen and not rival.sender)
        or ("escort" in step and turn.board.figures[step["who"]].side == rival.seat)
        for step in turn.steps(party, "attack", "guard")
    )
    if not provoked or turn.allied(party.seat, rival.seat):
        return False
    return any(figure.able for figure in turn.members(party))


def harm(turn: Turn, figure: Figure, effect: int) -> str:
    """What an effect would do, by the figure's Dead-Crippled-Wounded numbers."""
    card = turn.card(figure)
    if effect >= card.dead:
        return "killed"
    if effect >= card.crippled or (effect >= card.wounded and figure.wounded):
        return "crippled"
    return "wounded" if effect >= card.wounded else "unhurt"


def suffer(turn: Turn, figure: Figure, result: str, threat: Spot) -> None:
    if result == "wounded":
        figure.wounded = True
    if result not in ("killed", "crippled") or figure.lost:
        return
    figure.lost = result
    turn.let_go(figure)
    if figure.side:
        turn.board.parties[figure.side].losses += 1
        if result == "killed":
            turn.shaken |= {each.name: threat for each in turn.board.members(figure.side)}


def aim_missiles(turn: Turn) -> list[tuple[Figure, Figure]]:
    """Every shot is aimed before any lands."""
    return [
        (archer, mark)
        for party in turn.parties()
        for archer in turn.members(party)
        if archer.able and not archer.dropped and (mark := _mark(turn, party, archer))
    ]


def _mark(turn: Turn, party: Party, archer: Figure) -> Figure | None:
    if not (missile := turn.card(archer).missile):
        return None
    named = [
        turn.target(party, step, missile["range"]) for step in turn.steps(party, "shoot", "attack")
    ]
    foes = [
        turn.queen(rival)
        for rival in turn.parties()
        if rival is not party and wants_to_fight(turn, party, rival)
        if turn.near(archer.at, turn.at(rival), missile["range"])
    ]
    marks = (each for each in (*named, *foes) if each and not turn.allied(each.side, party.seat))
    mark = next(marks, None)
    if mark and mark.side and turn.card(mark).rank == "queen":  # her people are all about her
        return turn.dice.choice(turn.label(archer.name, "mark"), turn.board.members(mark.side))
    return mark


def shoot(turn: Turn, archer: Figure, mark: Figure) -> None:
    missile = turn.card(archer).missile
    assert missile
    turn.assail(archer.side, mark)
    throw, effect, result = turn.throw(archer.name, "shoot"), None, "missed"
    if throw["total"] >= missile["hit"]:
        effect = turn.throw(archer.name, "missile strike", strike=missile["strike"])
        result = harm(turn, mark, effect["total"])
    facts = {"who": archer.name, "whom": mark.name, "need": missile["hit"], "result": result}
    turn.show([archer.at, mark.at], "shot", throw=throw, effect=effect, **facts)
    suffer(turn, mark, result, archer.at)
