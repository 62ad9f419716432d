"""Followers who leave their Queen with a plan of their own, and come back to her.

An errand is a Party with a `sender`, so it walks, searches and fights by the same rules.
"""

from pbm.rules.belmain.state import Figure, Party, Step
from pbm.rules.belmain.turn import Turn


def send_off(turn: Turn, party: Party) -> None:
    """It takes no time, so both can walk on in the same move."""
    while steps := turn.steps(party, "send"):
        step = steps[0]
        named = [turn.board.figures[name] for name in step["figures"]]
        going = [each for each in named if turn.owner(each.side) == party.seat and not each.lost]
        if not going:
            turn.give_up(party, step, "gone")
            continue
        party.plan.remove(step)
        # Those who are in different places go separately.
        for side in dict.fromkeys(figure.side for figure in going):
            _form(turn, party, [each for each in going if each.side == side], step["plan"])
        regroup(turn)


def _form(turn: Turn, sender: Party, figures: list[Figure], plan: list[Step]) -> None:
    key = f"{sender.seat}/{len(turn.board.errands(sender.seat, ended=True)) + 1}"
    errand = Party(key, figures[0].name, list(plan), press_on=True, doubles=0, sender=sender.seat)
    errand.fatigue, errand.losses = sender.fatigue, sender.losses
    errand.triumphant = sender.triumphant
    errand.in_sight = list(turn.board.parties[str(figures[0].side)].in_sight)
    errand.share_knowledge(sender)
    turn.board.parties[key] = errand
    turn.order.append(key)
    for figure in figures:
        figure.side = key
    turn.tell(sender, "sent", who=[figure.name for figure in figures], plan=plan)


def rejoin(turn: Turn) -> None:
    """Those who are on their way back, and have reached their Queen, are of her party again."""
    for errand in turn.parties():
        if not errand.sender:
            continue
        if turn.holds_sceptre(errand):
            errand.plan = [{"do": "rejoin"}]
        sender = turn.board.parties[errand.sender]
        if turn.steps(errand, "rejoin") and turn.near(turn.at(errand), turn.at(sender)):
            figures = turn.members(errand)
            turn.tell(sender, "rejoined", who=[figure.name for figure in figures])
            for figure in figures:
                figure.side, figure.at = sender.seat, turn.at(sender)
            errand.out, errand.plan = "over", []


def regroup(turn: Turn) -> None:
    """An errand that has lost its leader takes another, or is over."""
    for errand in turn.parties():
        names = [figure.name for figure in turn.members(errand)]
        if not errand.sender or errand.queen in names:
            continue
        if names:
            errand.queen = names[0]
        else:
            errand.out, errand.plan = "over", []
