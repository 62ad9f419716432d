"""Morale, flight, and the end of a Queen's claim."""

from pbm.rules.belmain.errands import regroup
from pbm.rules.belmain.palace import Spot
from pbm.rules.belmain.state import Figure, Party
from pbm.rules.belmain.turn import Turn


def check_morale(turn: Turn) -> None:
    """All who have just seen a comrade killed, or heard a Terror Shriek, throw."""
    _put_out_lost_queens(turn)
    shaken, turn.shaken = turn.shaken, {}
    for name, threat in shaken.items():
        figure = turn.board.figures[name]
        if not (figure.lost or figure.asleep):
            _throw(turn, figure, threat)
    _put_out_lost_queens(turn)


def _throw(turn: Turn, figure: Figure, threat: Spot) -> None:
    party = turn.board.parties[figure.side] if figure.side else None
    throw = turn.throw(
        figure.name,
        "morale",
        morale=figure.morale,
        wounded=-figure.wounded,
        losses=-party.losses if party else 0,
        triumph=2 if party and party.triumphant else 0,
    )
    total = throw["total"]
    result = "firm" if total >= 6 else "demoralised" if total == 5 else "drops"
    if total <= 3:
        result = "flees" if figure.able else "surrenders"
    turn.show([figure.at], "morale", who=figure.name, throw=throw, result=result)
    if result == "demoralised":
        figure.demoralised = max(figure.demoralised, 2)
    elif result == "drops":
        figure.demoralised, figure.dropped = max(figure.demoralised, 4), True
    elif result == "surrenders":
        figure.lost = "surrendered"
    elif result == "flees" and party and figure.name == party.queen and not party.sender:
        figure.lost = "fled"
    if total <= 4:
        turn.let_go(figure)
    if result == "flees" and not figure.lost:
        figure.side = figure.foe = None
        flee(turn, figure, threat)
        regroup(turn)


def flee(turn: Turn, figure: Figure, threat: Spot) -> None:
    """A double move, as far from the threat as it can get without a key."""
    turn.let_go(figure)
    left = 2 * turn.card(figure).move
    distance = turn.palace.within(threat, 100)
    while True:
        onward = [
            stride
            for stride in turn.palace.strides[figure.at]
            if stride.cost <= left and distance.get(stride.to, 0) > distance.get(figure.at, 0)
            if not stride.door or turn.board.doors[stride.door.name].state != "fastened"
        ]
        if not onward:
            return
        stride = onward[0]
        if len(onward) > 1:
            stride = turn.dice.choice(turn.label(figure.name, "flight"), onward)
        figure.at, left = stride.to, left - stride.cost


def _put_out_lost_queens(turn: Turn) -> None:
    regroup(turn)
    for party in turn.queens_parties():
        if why := turn.queen(party).lost:
            put_out(turn, party, why)


def put_out(turn: Turn, party: Party, why: str) -> None:
    turn.show([turn.at(party)], "out", who=party.queen, why=why)
    for band in (*turn.board.errands(party.seat), party):
        for figure in turn.members(band):
            turn.let_go(figure)
            figure.lost = "left"
        band.out, band.plan = why, []
    turn.sound("out", seat=party.seat, why=why)
    for victor in turn.assailants.get(party.seat, [])[-1:]:
        for band in turn.board.parties.values():
            band.triumphant |= turn.allied(band.seat, victor)
