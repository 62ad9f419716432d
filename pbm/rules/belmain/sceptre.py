"""Searching for the Sceptre, picking it up and handing it over."""

from pbm.rules.belmain.state import Figure, Party, Sceptre
from pbm.rules.belmain.turn import Turn

SURE = 5  # on a D6


def search(turn: Turn, party: Party) -> None:
    for step in turn.steps(party, "search"):
        hide = step["hide"]
        if turn.at(party) != turn.palace.hides[hide] or not _free_hand(turn, party):
            return
        throw = turn.throw(party.queen, "search", 6)
        result = "unsure" if throw["total"] < SURE else look_in(turn, party, hide)
        turn.tell(party, "search", hide=hide, throw=throw, result=result)
        if result == "found":
            pick_up(turn, party)


def look_in(turn: Turn, party: Party, hide: str) -> str:
    """The one way in which anybody learns what a hiding place holds."""
    if turn.board.sceptre.hide != hide:
        if hide not in party.empty:
            party.empty.append(hide)
        return "empty"
    at = turn.palace.hides[hide]
    turn.place_sceptre(party, {"at": at, "turn": turn.number, "holder": None, "hide": hide})
    return "found"


def pick_up(turn: Turn, party: Party) -> None:
    """No party leaves the Sceptre lying within reach."""
    sceptre, hand = turn.board.sceptre, _free_hand(turn, party)
    known = sceptre.hide and party.sceptre and party.sceptre["at"] == turn.at(party)
    if hand and (known or (sceptre.at and turn.near(hand.at, sceptre.at))):
        turn.board.sceptre = Sceptre(holder=hand.name)
        turn.show([hand.at], "sceptre_taken", who=hand.name)
        if sceptre.hide:
            turn.sound("sceptre")
            for hearer in turn.queens_parties():
                hearer.empty[:] = list(turn.palace.hides)
                turn.tell(hearer, "bell")


def hand_over(turn: Turn, party: Party) -> None:
    for step in turn.steps(party, "give"):
        taker = turn.target(party, step)
        if taker and taker.able and turn.holds_sceptre(party):
            party.plan.remove(step)
            turn.board.sceptre = Sceptre(holder=taker.name)
            turn.show([taker.at], "sceptre_given", who=party.queen, whom=taker.name)


def _free_hand(turn: Turn, party: Party) -> Figure | None:
    hands = [each for each in turn.members(party) if each.steady and not turn.queen(party).lost]
    return min(hands, key=lambda figure: figure.name != party.queen, default=None)
