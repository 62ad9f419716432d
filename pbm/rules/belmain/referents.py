"""What "him", "it" or "the door" points at, going by the plan so far and the one that stands."""

import re
from contextlib import suppress

from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.naming import Directory, Fault
from pbm.rules.belmain.words import SCEPTRE, regex

LOOKING = regex(
    r"^(?:(?:what(?:'s| is)|around|round|about|in|inside|into|through|under|at|on|over|out) )+"
)
_FOR_IT = regex(rf"(?:^| )for (?:{SCEPTRE}|it|clues)\b|^{SCEPTRE}\b| by hand$| manually$")


class Referents:
    def __init__(self, draft: Draft, directory: Directory) -> None:
        self.draft, self.directory, self.own = draft, directory, draft.own
        self.named: str | None = None  # the last person named
        self.there: str | None = None  # the last place that a remark spoke of

    def note(self, remark: str) -> None:
        """What an aside names, "there" or "him" may then point at."""
        named = self.directory.mentioned(remark)
        places = [name for name in named if name in self.own.palace.places]
        people = [name for name in named if name in self.own.party.seen]
        self.there = places[0] if len(places) == 1 else self.there
        self.named = people[0] if len(people) == 1 else self.named

    def hides(self, words: str) -> list[str]:
        words = LOOKING.sub("", _FOR_IT.sub("", words).strip() + " ").strip()
        try:
            hides = self.directory.hides(words, self.door_ahead() or self.draft.place)
        except Fault as fault:
            # Of two chests, it is the one that the party is already making for.
            bound = [
                self.own.palace.place_of[leg["at"]] for leg in self.own.legs(self.own.party.plan)
            ]
            fits = self.directory.fitting_hides(words)
            hides = [hide for hide in fits if self.own.palace.hides[hide] in bound]
            if len(hides) != 1:
                hides = self._much_nearest(fits)
            if len(hides) != 1:
                raise fault from None
        return [hide for hide in hides if hide not in self.own.party.empty] or hides

    def _much_nearest(self, hides: tuple[str, ...]) -> list[str]:
        palace = self.own.palace
        far = {hide: len(palace.route(self.draft.spot, palace.hides[hide], ())) for hide in hides}
        return [hide for hide in hides if far[hide] < 2 * min(far.values()) or not far[hide]]

    def is_hide(self, words: str) -> bool:
        return bool(self.directory.fitting_hides(re.sub(r"(?i)^(?:the|that) ", "", words)))

    def is_room(self, words: str) -> bool:
        """A place, named otherwise than by a hiding place in it."""
        return self.is_place(words) and not (
            self.is_hide(words) and not self.directory.fitting_places(words)
        )

    def figure(self, words: str, likely: list[str] | tuple[()]) -> str:
        """A name that the mail has just used is likelier than any other that is `likely`."""
        singular = words.lower() in ("", "him", "her", "them")
        side = self.named and self.own.party.seen.get(self.named, {}).get("side")
        fits = self.named and (bool(side) == (likely == self.own.foes) or not likely)
        self.named = self.directory.figure(
            words, [str(self.named)] if singular and fits else likely
        )
        return self.named

    def door(self, words: str) -> str:
        """With no other clue, it is the door that the standing plan would have to break."""
        try:
            return self.directory.door(words, self.draft.spot)
        except Fault as fault:
            legs = self.own.legs(self.own.party.plan)
            ahead = [door for leg in legs for door in leg["breaking"]]
            if ahead and ahead[0] in fault.facts["options"]:
                return str(ahead[0])
            raise

    def door_ahead(self) -> str | None:
        """The place behind the door that the plan has just broken."""
        last, palace = self.draft.steps[-1:], self.own.palace
        if last and last[0]["do"] == "breach":
            return palace.place_of[palace.doors[last[0]["door"]].inner]
        return None

    def is_place(self, words: str) -> bool:
        with suppress(Fault):
            return bool(self.directory.place(words, self.own.at))
        return False

    def is_foe(self, words: str) -> bool:
        with suppress(Fault):
            return bool(words) and self.directory.figure(words, self.own.foes[:1]) in self.own.foes
        return False

    def is_sceptre(self, words: str) -> bool:
        return bool(re.match(f"(?i){SCEPTRE}$", words)) and bool(self.own.party.sceptre)
