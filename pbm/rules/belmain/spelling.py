"""Steps written out as orders that read back as the same steps."""

from pbm.rules.belmain.state import Step

_ORDERS = {
    "go": "GO to the {place}",
    "double": "DOUBLE move",
    "search": "SEARCH the {hide}",
    "recruit": "RECRUIT {who}",
    "attack": "ATTACK {who}",
    "shoot": "SHOOT {who}",
    "follow": "FOLLOW {who}",
    "guard": "GUARD here",
    "breach": "BREACH the {door}",
    "fasten": "BOLT the {door}",
    "open": "OPEN the {door}",
    "take": "TAKE the Sceptre",
    "give": "GIVE the Sceptre to {who}",
    "dismiss": "DISMISS {who}",
    "rejoin": "come back",
}
_SPELLS = {
    "flash": "Blinding Flash",
    "detect": "Detect Magic",
    "bolt": "Magic Bolt",
    "shriek": "Terror Shriek",
}
_CONDITIONS = {"found": "If we find it, ", "missing": "If not, ", None: ""}


def spelt(step: Step) -> str:
    return _CONDITIONS[step.get("if")] + _order(step)


def _order(step: Step) -> str:
    if step["do"] == "send":
        who = " and ".join(step["figures"])
        if step["plan"] == [{"do": "rejoin"}]:
            return f"RECALL {who}"
        return f"SEND {who} to " + (", then have them ".join(map(_order, step["plan"])) or "wait")
    if step["do"] != "cast":
        return _ORDERS[step["do"]].format(**step)
    if step["spell"] == "acceptance":
        return "CLAIM the throne"
    thing = step.get("hide") or step.get("door")
    target = f" on the {thing}" if thing else f" on {step['who']}" if "who" in step else ""
    warning = " without warning" if step.get("warn") is False else ""
    return f"CAST {_SPELLS.get(step['spell'], step['spell'].title())}{target}{warning}"
