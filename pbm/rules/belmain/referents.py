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
                raise fault from None
        return [hide for hide in hides if hide not in self.own.party.empty] or hides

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
