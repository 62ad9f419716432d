"""Striking from a plan the steps that are done, or that can no longer be done."""

from pbm.rules.belmain.state import Party, Step
from pbm.rules.belmain.steps import known_door
from pbm.rules.belmain.turn import Turn


def tidy(turn: Turn, party: Party) -> None:
    while True:
        steps = turn.steps(party)
        if steps and steps[0]["do"] == "double":
            steps = party.plan[:2]  # a double move waits on the step that it speeds
        for step in steps:
            if _done(turn, party, step):
                party.plan.remove(step)
                break
            if why := _hopeless(turn, party, step):
                turn.give_up(party, step, why)
                break
        else:
            return


def drop_idle_double(turn: Turn, party: Party) -> None:
    """After movement: a double move with nowhere to go must not hold up the rest of the plan."""
    if all(each.steady and not each.dropped for each in turn.members(party)):
        for step in turn.steps(party, "double"):
            if party.seat not in turn.moved:
                turn.give_up(party, step, "no_room")


def _done(turn: Turn, party: Party, step: Step) -> bool:
    if "if" in step and (step["if"] == "found") != (party.sceptre is not None):
        return True
    if step["do"] == "go":
        return bool(turn.at(party) == step["place"])
    if "hide" in step:
        return step["hide"] in party.empty or party.sceptre is not None
    if step["do"] == "take":
        return turn.holds_sceptre(party)
    if "who" in step:
        rivals = turn.board.queens_parties().values()
        return any(rival.out and rival.queen == step["who"] for rival in rivals)
    if "door" in step and step["do"] in ("breach", "cast"):
        state = known_door(turn.palace, party, step["door"])
        at_door = turn.at(party) == turn.palace.doors[step["door"]].outer
        return state == "broken" or (at_door and turn.board.doors[step["door"]].state != "fastened")
    return False


def _hopeless(turn: Turn, party: Party, step: Step) -> str | None:
    """Why not, from what the party knows."""
    if step["do"] == "go":
        return None
    members = {figure.name: turn.card(figure) for figure in turn.members(party)}
    if "spell" in step and not any(card.magic for card in members.values()):
        return "no_magician"
    if step["do"] == "shoot" and not any(card.missile for card in members.values()):
        return "no_missiles"
    if step["do"] == "give" or step.get("spell") == "acceptance":
        lying_here = turn.board.sceptre.at == turn.at(party)
        on_its_way = any(map(turn.holds_sceptre, turn.board.errands(party.seat)))
        if not (turn.holds_sceptre(party) or lying_here or on_its_way):
            return "no_sceptre"
    if step["do"] == "take" and (not party.sceptre or party.sceptre["holder"]):
        return "borne" if party.sceptre else "not_lying"
    if "who" not in step or (step["who"] in members and step["do"] in ("give", "dismiss")):
        return None
    if step["who"] in members:
        return "own"
    if step["do"] == "dismiss" or step["who"] not in party.seen:
        return "gone"
    recruiting = step["do"] == "recruit" or step.get("spell") == "charm"
    if recruiting and party.seen[step["who"]]["side"]:
        return "taken"
    return "asked" if step["do"] == "recruit" and step["who"] in party.asked else None
