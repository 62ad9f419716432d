"""The orders that a Queen is likeliest to want next, for her report's buttons."""

from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.tables import Row

_MOST = 7


def likely_orders(own: Knowledge, sceptre_found: bool) -> list[Row]:
    """Each has a `kind` and a `name` to word it by, and the `order` itself."""
    party, offers = own.party, []

    def offer(kind: str, name: str, order: str) -> None:
        offers.append({"kind": kind, "name": name, "order": order})

    if party.plan:
        offer("carry_on", "", "READY")
    if own.has_sceptre and own.has_magic:
        offer("claim", "", "CLAIM the throne")
    if party.sceptre and not party.sceptre["holder"]:
        offer("take", "", "TAKE the Sceptre")
    for queen in own.rivals_in_sight[:2]:
        offer("attack", queen, f"ATTACK {queen}")
        if own.has_magic:
            offer("sleep", queen, f"CAST Sleep on {queen}")
    then = " and carry on" if party.plan else ""
    # A High Courtier brings followers, so is the one to ask first.
    for name in sorted(own.strangers_in_sight, key=lambda name: not own.cards[name].places)[:1]:
        if name not in party.asked:
            offer("recruit", name, f"RECRUIT {name}{then}")
        if own.has_magic:
            offer("charm", name, f"CHARM {name}{then}")
    if not sceptre_found and not party.sceptre:
        for place in list(dict.fromkeys(own.palace.hides[hide] for hide in own.unsearched))[:3]:
            if own.has_magic:
                offer("detect", place, f"DETECT magic in the {place}")
            else:
                offer("search", place, f"SEARCH the {place}")
    elif not own.has_sceptre:
        offer("guard", own.palace.orb, f"GUARD the {own.palace.orb}")
    return offers[:_MOST]
