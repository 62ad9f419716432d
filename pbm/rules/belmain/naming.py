"""Finding the place, door, figure or spell that typed words mean, among those a party knows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from pbm.api import Lookup, Names
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.words import SCEPTRE, VERBS, regex

SPELLS = {
    "acceptance": ["Acceptance", "Accession"],
    "flash": ["Blinding Flash", "blind", "dazzle"],
    "charm": ["Charm", "enchant", "bewitch"],
    "detect": ["Detect Magic", "detection"],
    "bolt": ["Magic Bolt", "zap", "blast", "stun"],
    "sleep": ["Sleep"],
    "shriek": ["Terror Shriek", "scream", "terrify", "scare", "frighten"],
    "trip": ["Trip", "trip up"],
}
_SPELL_NAMES = Names(SPELLS, ["up"])
# Words that are too common in chat to name anything by themselves.
_WEAK = ("long great upper high top foot bed side main sir lord dame doctor",)
_SYNONYMS = {
    "bed ?room|bedchamber": "bed chamber",
    "guard room": "guardroom",
    "council room": "council chamber",
    "bell (?:tower|room)|belfry": "bell chamber",
    "stables?(?! yard)": "stable yard",
    "throne room|main hall": "great hall",
    "wizard|mage|sorcerer|sorceress|witch|(?:spell)?caster": "magician",
    "bowman": "archer",
    r"king grocus'?s?": "king's",
}
_HERE = regex(r"|here|there|around|inside|(?:the|this|that) (?:whole )?(?:room|place|area)")
_ALL_HIDES = regex(
    r"every(?:thing|where)|(?:them )?all(?: of them| three)?|them|both|(?:the )?furniture|"
    r"(?:all|each|every)(?: of)?(?: the)?(?: three)? (?:hiding )?(?:places?|spots?)|"
    r"(?:the )?hiding (?:places|spots)"
)
_NEAREST = regex(r"(?:the )?(?:nearest|closest|next)(?: (?:hiding )?(?:place|spot|one))?")
_SOMEBODY = regex(
    r"|back|him|her|them(?: all)?|(?:any|every)(?:one|body)(?: (?:we meet|we see|here|in "
    r"sight))?|(?:the |that |this |these |those |their |her )?(?:other |nearest |closest )?"
    r"(?:enemy|enemies|rivals?|foes?|part(?:y|ies)|attackers?|queen|strangers?|man|woman|guy|"
    r"person|people|men|guards|followers|lot|guys)"
)
_BEARER = regex(rf".*\b(?:with|has|holds|holding|carrying) {SCEPTRE}|{SCEPTRE}[ -](?:bear|hold)er")
_THEIRS = regex(r"^(?:their|her|(?:the )?(?:enemy|rival|other)(?:'s)?|that|\w+'s) ")


class Fault(Exception):
    """What is wrong with a clause. `note` is a block of receipts.txt, which `facts` fill in."""

    def __init__(self, note: str, /, **facts: Any) -> None:
        self.note, self.facts = note, facts


class Directory:
    def __init__(self, own: Knowledge, queens: Mapping[str, str], seats: Names) -> None:
        self._own, self._queens, self._seats = own, queens, seats
        self._places = _names(own.palace.places)
        self._hides = _names(own.palace.hides)

    def place(self, typed: str, here: str) -> str:
        """A place, by its name or by a thing that is in it."""
        palace = self._own.palace
        if re.fullmatch(r"(?i)(?:the )?(?:(?:regal )?orb|throne)", typed):
            return palace.orb
        if _NEAREST.fullmatch(typed) and self._own.unsearched:
            return palace.hides[self._own.unsearched[0]]
        if places := self._in_direction(typed.lower().removeprefix("the "), here):
            return places[0]
        found = _find(self._places, typed)
        if not found.key and not self._places.fits(typed):
            hide = _find(self._hides, typed).key
            found = Lookup(palace.hides[hide]) if hide else found
        return _certain("place", typed, found)

    def _in_direction(self, word: str, here: str) -> list[str]:
        """Nearest first."""
        palace = self._own.palace
        stairs = [way for way in palace.ways if way["climb"]]
        if word in ("outside", "outdoors", "out", "inside", "indoors"):
            outside = word.startswith("out")
            places = [name for name, each in palace.places.items() if each["outside"] == outside]
        elif word in ("upstairs", "up the stairs", "downstairs", "down the stairs"):
            stairs = [way for way in stairs if way["climb"] == "stairs"]
            places = [way["to" if word.startswith("up") else "from"] for way in stairs]
        else:
            return []
        return sorted(places, key=lambda place: len(palace.route(here, place, ())))

    def hides(self, typed: str, here: str) -> list[str]:
        """One hiding place, or all those of a place. "The desk" is the one `here`, if any."""
        own, palace = self._own, self._own.palace
        thing, *room = re.split(r"(?i)(?:^| )(?:in|of|at) (?!them|the hiding)", typed, maxsplit=1)
        here = self.place(room[0], here) if room else here
        local: list[str] = palace.places[here]["hides"]
        left = [hide for hide in local if hide not in own.party.empty]
        if own.unsearched and (_NEAREST.fullmatch(thing) or not (typed or left)):
            return list(palace.places[palace.hides[own.unsearched[0]]]["hides"])
        vague = _HERE.fullmatch(thing) or _ALL_HIDES.fullmatch(thing) or thing.lower() == "it"
        hide = _find(_names(local), re.sub(r"(?i)\bgreat ", "", thing)).key
        if hide and not vague and not self._places.fits(thing):
            return [hide]
        if place := here if vague else _find(self._places, thing).key:
            if not palace.places[place]["hides"]:
                raise Fault("no_hide", place=place)
            return list(palace.places[place]["hides"])
        if thing.lower().endswith("s") and (
            both := self._hides.fits(re.sub(r"(?i)^(?:both|all)(?: the)? |s$", "", thing))
        ):
            return sorted(both, key=lambda hide: own.distance(palace.hides[hide]))
        if room:
            raise Fault("name", kind="hide", typed=typed, options=local)
        found = _find(self._hides, typed)
        unsearched = [hide for hide in self._hides.fits(typed) if hide in own.unsearched]
        if len(unsearched) == 1:
            return unsearched
        if not found.key:
            meant = unsearched or found.suggestions or _find(self._places, typed).suggestions
            nearest = sorted(meant, key=lambda name: own.distance(palace.hides.get(name) or name))
            raise Fault("name", kind="hide", typed=typed, options=nearest)
        return [found.key]

    def fitting_hides(self, typed: str) -> tuple[str, ...]:
        return self._hides.fits(typed)

    def fitting_places(self, typed: str) -> tuple[str, ...]:
        return self._places.fits(re.sub(r"(?i)^the ", "", typed))

    def door(self, typed: str, at: str) -> str:
        """ "The door" is the one that the party stands at, or the only likely one of the place."""
        palace = self._own.palace
        if into := re.fullmatch(r"(?i)(?:the )?door (?:to|of|into) (.+)", typed):
            at, typed = self.place(into[1], at), "door"
        if not re.fullmatch(r"(?i)|it|(?:the |this |that )?(?:locked )?doors?", typed):
            return _certain("door", typed, _find(_names(palace.doors), typed))
        here, every = palace.place_of[at], palace.doors.values()
        doors = (
            [door for door in every if at in (door.inner, door.outer)]
            or [door for door in every if here == palace.place_of[door.inner]]
            or [door for door in every if here == palace.place_of[door.outer]]
        )
        if len(doors) != 1:
            raise Fault("name", kind="door", typed=typed, options=[door.name for door in doors])
        return doors[0].name

    def follower(self, typed: str) -> str | None:
        """One of the Queen's own people, by name or as "my magician"."""
        own = self._own
        entries = {name: [name, own.cards[name].title] for name in own.people}
        words = re.sub(r"(?i)^(?:my|our|the|queen) ", "", _standard(typed))
        mages = [name for name in entries if own.cards[name].magic]
        keys = Names(entries, _WEAK).fits(words) or (words.lower() == "magician") * mages
        return keys[0] if len(keys) == 1 else None

    def figure(self, typed: str, likely: Sequence[str] = ()) -> str:
        """Somebody seen, of the party, or a Queen, by her name or her player's.

        `likely` are those whom "him" or "the enemy" could mean.
        """
        own = self._own
        if _BEARER.fullmatch(typed) and own.party.sceptre and own.party.sceptre["holder"]:
            return str(own.party.sceptre["holder"])
        if _BEARER.fullmatch(typed):
            raise Fault("unseen", who="the Sceptre's bearer")
        if _SOMEBODY.fullmatch(typed):
            if len(likely) == 1:
                return likely[0]
            raise Fault("name" if likely else "nobody", kind="figure", typed=typed, options=likely)
        name = re.sub(r"(?i)^queen |'s (?:party|group|men|people|lot|guards|guys)$", "", typed)
        if re.match(r"(?i)my |our ", name) and (follower := self.follower(name)):
            return follower
        if theirs := _THEIRS.match(name):
            name = name[theirs.end() :]
        seen = {each: [each, own.cards[each].title] for each in own.party.seen}
        whose = theirs and self._whose(theirs[0].strip().removesuffix("'s"))
        if whose:
            seen = {each: seen[each] for each in seen if own.party.seen[each]["side"] == whose}
        in_sight = {each: seen[each] for each in own.party.in_sight if each in seen}
        known = {each: [each] for each in (*own.people, *self._queens.values())} | seen
        found = _find(Names(known, _WEAK), name)
        if not found.key and (near := Names(in_sight, _WEAK).fits(_standard(name))):
            found = Lookup(near[0] if len(near) == 1 else None, near)
        played = self._queens.get(self._seats.find(name).key or "")
        if played and found.key and found.key != played and found.key.lower() != name.lower():
            found = Lookup(None, (found.key, played))
        elif played and not found.key:
            return played
        return _certain("figure", typed, found)

    def _whose(self, name: str) -> str | None:
        seats = (seat for seat, queen in self._queens.items() if queen.lower() == name.lower())
        return next(seats, None) or self._seats.find(name).key

    def spans(self, text: str) -> list[str]:
        """The runs of words in a text that name a place, a hiding place or somebody known."""
        words, spans = re.findall(r"[\w'-]+", _standard(text))[:30], []
        while words:
            runs = (" ".join(words[:size]) for size in range(min(4, len(words)), 0, -1))
            span = next((run for run in runs if any(each.fits(run) for each in self._lists)), "")
            spans += [span] * bool(span)
            del words[: len(span.split()) or 1]
        return spans

    def is_player(self, text: str) -> bool:
        return bool(self._seats.fits(text))

    def mentioned(self, text: str, slips: bool = False) -> list[str]:
        """The known names that a text holds or, failing that, may have `slips` for."""
        sure = [key for span in self.spans(text) for each in self._lists for key in each.fits(span)]
        long = (word for word in text.split()[:30] if slips and len(word) > 4 and word.isalpha())
        long = (word for word in long if word.lower() not in VERBS)  # "guard" is no slip
        near = (key for word in long for each in self._lists for key in each.find(word).suggestions)
        return list(dict.fromkeys(sure or near))

    @cached_property
    def _lists(self) -> tuple[Names, ...]:
        own = self._own
        people = {name: [name] for name in (*own.people, *self._queens.values())}
        people |= {name: [name, own.cards[name].title] for name in own.party.seen}
        return self._places, self._hides, Names(people, _WEAK), self._seats


def spell_named(typed: str) -> str:
    found = _SPELL_NAMES.find(re.sub(r"(?i)^(?:an?|my|his|her) | spell$", "", typed))
    if not found.key:
        options = [SPELLS[key][0] for key in found.suggestions]
        raise Fault("name", kind="spell", typed=typed, options=options)
    return found.key


def _names(names: Iterable[str]) -> Names:
    return Names({name: [name] for name in names}, _WEAK)


def _standard(typed: str) -> str:
    for others, word in _SYNONYMS.items():
        typed = re.sub(rf"(?i)\b(?:{others})(?!\w)", word, typed)
    return typed


def _find(names: Names, typed: str) -> Lookup:
    """A host's own names come before our other words for things."""
    typed = re.sub(r"(?i)^(?:the|that|this) ", "", typed)
    found = names.find(typed)
    if found.key:
        return found
    found = found if _standard(typed) == typed else names.find(_standard(typed))
    # "The King's room" has only words of the King's Bed Chamber.
    wanted = set(re.sub(r"\broom\b", "chamber", typed.lower()).split())
    wider = [name for name in names.spellings() if wanted <= _words_of(name)]
    return names.find(wider[0]) if len(wanted) > 1 and len(wider) == 1 else found


def _words_of(name: str) -> set[str]:
    return {word for end in ("'s", "s", "") for word in name.lower().replace("'s", end).split()}


def _certain(kind: str, typed: str, found: Lookup) -> str:
    if not found.key:
        raise Fault("name", kind=kind, typed=typed, options=list(found.suggestions))
    return found.key
