"""The orders that a Queen is likeliest to want next, for her buttons."""

from collections.abc import Iterator
from itertools import islice

from pbm.rules.belmain.knowledge import Knowledge

_MOST = 7


def likely_orders(own: Knowledge, sceptre_found: bool, peaceful: bool = False) -> list[str]:
    """The most pressing first. Each is a whole plan."""
    searching = not sceptre_found and not own.party.sceptre
    offers = (*_prize(own), *_fights(own), *_strangers(own), *_walks(own, searching))
    fit = (offer for offer in offers if not (peaceful and offer.startswith(("ATTACK", "CAST"))))
    return list(islice(dict.fromkeys(fit), _MOST))


def _prize(own: Knowledge) -> Iterator[str]:
    last = own.party.sceptre
    if own.has_sceptre and own.figures[0].asleep:
        return  # a sleeping Queen can't be accepted
    if own.has_sceptre and own.has_magic:
        yield "CLAIM the throne"
        if own.party.doubles and own.distance(own.palace.orb) > own.speed:
            yield f"HURRY to the {own.palace.orb} and claim the throne"
    elif last and not last["holder"]:
        yield "TAKE the Sceptre"
    elif last and last["holder"] in own.party.seen:
        yield f"ATTACK {own.leader_of(last['holder'])}"


def _fights(own: Knowledge) -> Iterator[str]:
    for foe in own.foes[:2]:
        yield f"ATTACK {foe}"
    if own.foes and own.has_magic:
        yield f"CAST Sleep on {own.foes[0]} and attack"
    if own.foes and (refuge := own.refuge()):
        yield f"RETREAT to the {refuge}"


def _strangers(own: Knowledge) -> Iterator[str]:
    then = " and carry on" if own.party.plan else ""
    for name in own.leading_strangers[:1]:
        if name not in own.party.asked and not own.foes:
            yield f"RECRUIT {name}{then}"
        if own.has_magic:
            yield f"CHARM {name}{then}"


def _walks(own: Knowledge, searching: bool) -> Iterator[str]:
    orb, places = own.palace.orb, own.places_to_search if searching else []
    for place in places[:1]:
        if own.has_magic:
            yield f"DETECT magic in the {place}"
        yield f"SEARCH the {place}"
    if own.palace.place_of[own.at] != orb:
        yield f"GO to the {orb}"
    for place in places[1:3]:
        yield f"DETECT magic in the {place}" if own.has_magic else f"SEARCH the {place}"
    if not searching and not own.has_sceptre:
        yield f"GUARD the {orb}"
    for errand in own.errands[:1]:
        yield f"RECALL {errand.party.queen}"
