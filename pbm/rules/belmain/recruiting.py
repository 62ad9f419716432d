"""Winning strangers over by word or by Charm, and letting followers go."""

from pbm.rules.belmain.morale import flee
from pbm.rules.belmain.plans import tidy
from pbm.rules.belmain.sight import note
from pbm.rules.belmain.state import Figure, Party
from pbm.rules.belmain.turn import Turn


def recruit(turn: Turn, party: Party) -> None:
    """One round's try."""
    tidy(turn, party)
    for step in turn.steps(party, "recruit"):
        stranger = turn.target(party, step)
        if not stranger or stranger.side or stranger.asleep or not turn.queen(party).able:
            return
        party.plan.remove(step)
        high = bool(_followers(turn, stranger))
        need = 6 if high else 5
        throw = turn.throw(party.queen, f"recruit {stranger.name}", 6)
        result = "joins" if throw["total"] >= need else "neutral"
        if throw["total"] == 1:
            result = "attacks" if turn.card(stranger).knight else "runs"
        facts = {"who": party.queen, "whom": stranger.name, "need": need, "result": result}
        turn.show([turn.at(party), stranger.at], "recruit", throw=throw, **facts)
        if result == "joins":
            enlist(turn, party, stranger, morale=2 if high else 0)
            return
        party.asked.append(stranger.name)
        if result == "attacks":
            stranger.foe = party.seat
        elif result == "runs":
            flee(turn, stranger, turn.at(party))


def enlist(turn: Turn, party: Party, stranger: Figure, morale: int) -> None:
    followers = _followers(turn, stranger)
    _join(turn, party, stranger, morale)
    for follower in followers:
        throw = turn.throw(follower.name, "follow", 6)
        joins = throw["total"] >= 4
        turn.show([turn.at(party)], "follower", who=follower.name, throw=throw, joins=joins)
        if joins:
            _join(turn, party, follower, 0)


def _join(turn: Turn, party: Party, figure: Figure, morale: int) -> None:
    figure.side, figure.at, figure.morale, figure.foe = party.seat, turn.at(party), morale, None


def _followers(turn: Turn, leader: Figure) -> list[Figure]:
    """Those of a High Courtier's people who are still at their leader's side."""
    return [
        figure
        for figure in turn.board.figures.values()
        if turn.card(figure).follows == leader.name and figure.at == leader.at
        if not (figure.side or figure.lost)
    ]


def dismiss(turn: Turn, party: Party) -> None:
    """It takes no time, so the party can walk on in the same move."""
    tidy(turn, party)
    while steps := turn.steps(party, "dismiss"):
        party.plan.remove(steps[0])
        figure = turn.board.figures[steps[0]["who"]]
        turn.show([figure.at], "dismissed", who=figure.name)
        turn.let_go(figure)
        figure.side = None
        note(turn, party, figure)
        tidy(turn, party)
