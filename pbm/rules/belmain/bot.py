"""A middling player, who knows only what her view shows and types her orders out."""

from random import Random

from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.view import View

_ENOUGH = 8  # figures in a party


def orders(view: View, own: Knowledge, random: Random) -> list[str]:
    """No lines at all lets the standing orders stand."""
    sceptre = own.party.sceptre
    if own.has_sceptre and own.has_magic:
        hurry = ["double move"] if own.party.doubles and own.at != own.palace.orb else []
        return [*hurry, "claim the throne", "press on"]
    if sceptre and not sceptre["holder"]:
        return ["take the Sceptre", "press on"]
    if rival := _quarry(own, random):
        return _fight(own, rival, random)
    if lines := _recruit(own, random):
        return lines
    if own.has_sceptre:
        return _seek_magician(own, random)
    if view.sceptre_found or sceptre:
        # Two guards in one room would only fight each other.
        then = "wait" if own.rivals_in_sight else "guard"
        return [f"go to the {own.palace.orb} and {then}"]
    if any("hide" in step for step in own.party.plan):
        return []
    places = list(dict.fromkeys(own.palace.hides[hide] for hide in own.unsearched))
    place = random.choice(places[:2])
    return [f"detect magic in the {place}" if own.has_magic else f"search the {place}"]


def _quarry(own: Knowledge, random: Random) -> str | None:
    party = own.party
    for queen in own.rivals_in_sight:
        theirs = [n for n in party.in_sight if party.seen[n]["side"] == party.seen[queen]["side"]]
        if party.sceptre and party.sceptre["holder"] in theirs:
            return queen
        if len(own.figures) > len(theirs) + 1 and random.random() < 0.2:
            return queen
    return None


def _fight(own: Knowledge, queen: str, random: Random) -> list[str]:
    lines = [f"attack {queen}"]
    if own.has_magic:
        spell = random.choice(["Blinding Flash", "Magic Bolt", "Sleep", "Terror Shriek", "Trip"])
        lines.append(f"cast {spell} at {queen}")
    return lines


def _recruit(own: Knowledge, random: Random) -> list[str]:
    for name in own.strangers_in_sight:
        card = own.cards[name]
        if card.magic and not own.has_magic and name not in own.party.asked:
            return [f"recruit {name}"]
        if len(own.figures) < _ENOUGH and card.move >= own.speed and random.random() < 0.5:
            if own.has_magic and (name in own.party.asked or random.random() < 0.7):
                return [f"charm {name}"]
            if name not in own.party.asked:
                return [f"recruit {name}"]
    return []


def _seek_magician(own: Knowledge, random: Random) -> list[str]:
    party = own.party
    for name, last in party.seen.items():
        if own.cards[name].magic and not last["side"] and name not in party.asked:
            return [f"recruit {name}", "press on"]
    for queen in own.rivals_in_sight:
        return [f"attack {queen}"]
    unvisited = [place for place in own.palace.places if place not in party.visited]
    return [] if party.plan else [f"go to {random.choice([own.palace.orb, *unvisited[-1:]])}"]
