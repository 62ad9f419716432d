"""Whether a step can be done, as far as its party knows."""

from pbm.rules.belmain.doors import RAM_CREW
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.naming import Fault
from pbm.rules.belmain.state import Step


def vet(own: Knowledge, before: list[Step], step: Step) -> None:
    """Raise the Fault of a step that follows the steps `before`."""
    party, do = own.party, step["do"]
    recruited = [own.cards[each["who"]] for each in before if _recruits(each)]
    cards = own.own_cards + recruited
    if "spell" in step and not any(card.magic for card in cards):
        raise Fault("no_magician", **{key: step[key] for key in step.keys() & {"hide"}})
    if do == "shoot" and not any(card.missile for card in cards):
        raise Fault("no_missiles", who=step["who"])
    if "hide" in step and (party.sceptre or step["hide"] in party.empty):
        raise Fault("looked", hide=step["hide"], found=bool(party.sceptre))
    if "door" in step and own.door(step["door"]) == "broken":
        raise Fault("broken", door=step["door"])
    may_win_it = any(
        "hide" in each or each["do"] in ("take", "attack", "shoot", "cast") for each in before
    )
    lying = party.sceptre and not party.sceptre["holder"]
    may_win_it |= bool(party.sceptre and own.is_away(party.sceptre["holder"]))
    if do == "take" and (own.has_sceptre or not (lying or may_win_it)):
        raise Fault("not_lying", held=own.has_sceptre)
    if (do == "give" or step.get("spell") == "acceptance") and not (own.has_sceptre or may_win_it):
        raise Fault("no_sceptre")
    if "who" in step:
        _vet_figure(own, step)


def vet_errand(band: Knowledge, before: list[Step], step: Step) -> None:
    """Some things take the Queen herself, and a lone archer can break no door."""
    if _recruits(step) or step["do"] in ("give", "dismiss") or step.get("spell") == "acceptance":
        raise Fault("queen_only")
    doors = band.legs([*before, step])[-1]["breaking"]
    armed = any(card.magic or card.breach is not None for card in band.own_cards)
    if doors and not armed and len(band.figures) < RAM_CREW:
        raise Fault("no_implement", door=doors[0])


def _recruits(step: Step) -> bool:
    return step["do"] == "recruit" or step.get("spell") == "charm"


def _vet_figure(own: Knowledge, step: Step) -> None:
    party, do, who = own.party, step["do"], step["who"]
    ours = who in own.people
    if do in ("give", "dismiss") and own.is_away(who):
        raise Fault("away", who=who)
    if do == "dismiss":
        if not ours or who == party.queen:
            raise Fault("not_follower", who=who)
    elif ours:
        if do != "give":
            raise Fault("own", who=who)
    elif who not in party.seen:
        raise Fault("unseen", who=who)
    elif _recruits(step) and party.seen[who]["side"]:
        raise Fault("taken", who=who)
    elif do == "recruit" and who in party.asked:
        raise Fault("asked", who=who)
    elif do == "give" and not party.seen[who]["side"]:
        raise Fault("stranger", who=who)
