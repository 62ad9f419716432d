"""Finding the place, door, figure or spell that a typed name means, among those a party knows."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pbm.api import Lookup, Names
from pbm.rules.belmain.knowledge import Knowledge

SPELLS = {
    "acceptance": ["Acceptance", "Accession"],
    "flash": ["Blinding Flash"],
    "charm": ["Charm"],
    "detect": ["Detect Magic"],
    "bolt": ["Magic Bolt"],
    "sleep": ["Sleep"],
    "shriek": ["Terror Shriek"],
    "trip": ["Trip"],
}
_SPELL_NAMES = Names(SPELLS)
# Words that are too common in chat to name anything by themselves.
_WEAK = ("long great upper high top foot bed side main sir lord dame doctor",)


class Fault(Exception):
    """What is wrong with a line. `note` is a block of receipts.txt, which `facts` fill in."""

    def __init__(self, note: str, /, **facts: Any) -> None:
        self.note, self.facts = note, facts


class Directory:
    def __init__(self, own: Knowledge, queens: Mapping[str, str], seats: Names) -> None:
        self._own, self._queens, self._seats = own, queens, seats

    def place(self, typed: str) -> str:
        return _certain("place", typed, _find(_plain(self._own.palace.places), typed))

    def hides(self, typed: str, here: str) -> list[str]:
        """One hiding place, or all those of a place. "The desk" is the one `here`, if any."""
        palace = self._own.palace
        thing, *room = re.split(r" (?:in|of|at) ", typed, maxsplit=1, flags=re.IGNORECASE)
        here = self.place(room[0]) if room else here
        local = palace.places[here]["hides"]
        place = here if thing.lower() in ("", "here", "the room") else None
        place = place or _find(_plain(palace.places), thing).key
        if place:
            if not palace.places[place]["hides"]:
                raise Fault("no_hide", place=place)
            return list(palace.places[place]["hides"])
        if hide := _find(_plain(local), re.sub(r"(?i)\bgreat ", "", thing)).key:
            return [hide]
        if room:
            raise Fault("name", kind="hide", typed=typed, options=local)
        return [_certain("hide", typed, _find(_plain(palace.hides), typed))]

    def door(self, typed: str, at: str) -> str:
        """ "The door" is the one that the party stands at, or the only one of the place."""
        palace = self._own.palace
        if typed.lower() not in ("door", "the door"):
            return _certain("door", typed, _find(_plain(palace.doors), typed))
        here = palace.place_of[at]
        doors = [door for door in palace.doors.values() if at in (door.inner, door.outer)] or [
            door
            for door in palace.doors.values()
            if here in (palace.place_of[door.inner], palace.place_of[door.outer])
        ]
        if len(doors) != 1:
            raise Fault("name", kind="door", typed=typed, options=[door.name for door in doors])
        return doors[0].name

    def figure(self, typed: str) -> str:
        """Somebody of the party, somebody it has seen, or a Queen, by her name or her player's."""
        own, name = self._own, re.sub(r"(?i)^queen |['’]s party$", "", typed)
        known = [*(figure.name for figure in own.figures), *self._queens.values()]
        entries = _plain(known) | {each: [each, own.cards[each].title] for each in own.party.seen}
        found = _find(entries, name)
        played = self._queens.get(self._seats.find(name).key or "")
        if played and found.key and found.key != played and found.key.lower() != name.lower():
            found = Lookup(None, (found.key, played))
        elif played and not found.key:
            return played
        return _certain("figure", typed, found)


def spell_named(typed: str) -> str:
    found = _SPELL_NAMES.find(re.sub(r"(?i)^an? | spell$", "", typed))
    if not found.key:
        options = [SPELLS[key][0] for key in found.suggestions]
        raise Fault("name", kind="spell", typed=typed, options=options)
    return found.key


def _plain(names: Any) -> dict[str, list[str]]:
    return {name: [name] for name in names}


def _find(entries: Mapping[str, Sequence[str]], typed: str) -> Lookup:
    return Names(entries, _WEAK).find(re.sub(r"(?i)^the ", "", typed))


def _certain(kind: str, typed: str, found: Lookup) -> str:
    if not found.key:
        raise Fault("name", kind=kind, typed=typed, options=list(found.suggestions))
    return found.key
