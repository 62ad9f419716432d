"""Which place, hiding place or door the words of a phrase mean, going by what the mail has
said so far, by the plan that stands, and by what is near."""

from collections.abc import Callable, Iterable, Sequence

from pbm.rules.belmain.clauses import WALKS
from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.naming import Fault
from pbm.rules.belmain.palace import SIGHT
from pbm.rules.belmain.phrases import Phrase
from pbm.rules.belmain.words import Word

_ELSEWHERE = ("from", "via", "past", "except")


class Whereabouts:
    def __init__(self, draft: Draft, guess: int | None) -> None:
        """With a `guess`, each doubt is settled by taking the option of that number."""
        self.draft, self.own, self.palace, self.guess = draft, draft.own, draft.own.palace, guess
        self.named: list[str] = []  # all that the mail has named so far, the latest first
        self.ahead: list[str] = []  # the figures that its commands name, wherever they stand

    def note(self, words: Iterable[Word]) -> None:
        for word in words:
            names = list(word.fits.get(word.kind, ()))
            names = [name for name in names if name in self.own.places_to_search] or names
            if (
                len(names) == 1
                and word.role != "except"
                and (word.role, word.kind) != ("with", "hide")
            ):
                self.named.insert(0, names[0])

    def choose(
        self, kind: str, typed: str, options: Sequence[str], *tests: Callable[[str], object]
    ) -> str:
        """Each test narrows the options, unless it would leave none."""
        for test in (lambda name: name not in self.draft.barred, *tests):
            options = [name for name in options if test(name)] or options
        if len(options) != 1 and (self.guess is None or not options):
            raise Fault("name", kind=kind, typed=typed, options=list(options))
        self.named.insert(0, options[min(self.guess or 0, len(options) - 1)])
        return self.named[0]

    def _latest(self, names: Sequence[str]) -> Callable[[str], bool]:
        latest = next((name for name in self.named if name in names), None)
        return lambda name: name == latest

    def _far(self, spot: str) -> int:
        return len(self.palace.route(self.draft.spot, spot, ()))

    # Places

    @property
    def bound_for(self) -> list[str]:
        """The places that the standing plan leads to."""
        legs = self.own.legs(self.own.party.plan)
        return [self.palace.place_of[leg["at"]] for leg in legs if "who" not in leg["step"]]

    def places(self, phrase: Phrase, roles: Sequence[str] = ()) -> list[str]:
        """Those that it leads to or is done in; or else those of these `roles`."""
        away = _ELSEWHERE if self.guess is None or phrase.having("to") else ("from", "except")
        away = away if phrase.deed in WALKS else ("except", "from")
        words = [w for w in phrase.words if (w.role in roles if roles else w.role not in away)]
        named = [self._place(word) for word in words if word.kind in ("place", "orb", "throne")]
        ways = (word.tag for word in words if word.tag in ("upstairs", "downstairs", "outside"))
        return list(dict.fromkeys(named or map(self._in_direction, ways)))

    def _place(self, word: Word) -> str:
        if word.tag != "name":
            return self.palace.orb
        options = sorted(word.fits["place"], key=self._far)
        tests = self.bound_for.__contains__, self.own.places_to_search.__contains__
        return self.choose("place", word.text, options, self._latest(options), *tests)

    def _in_direction(self, way: str) -> str:
        stairs = [each for each in self.palace.ways if each["climb"] == "stairs"]
        places = [each["to" if way == "upstairs" else "from"] for each in stairs]
        if way == "outside":
            places = [name for name, place in self.palace.places.items() if place["outside"]]
        return self.choose("place", way, sorted(places, key=self._far)[:1])

    def there(self) -> str | None:
        """Where "there" or "in" is: behind a door, lately named, aimed for, or just ahead."""
        palace, last = self.palace, self.draft.steps[-1:]
        if last and last[0]["do"] == "breach":
            return palace.place_of[palace.doors[last[0]["door"]].inner]
        named = (palace.hides.get(name, name) for name in self.named)
        near = [place for place in self.own.places_to_search if self._far(place) <= SIGHT]
        options = [*(name for name in named if name in palace.places), *self.bound_for, *near]
        return next((place for place in options if place not in self.draft.barred), None)

    # Hiding places

    def hides(self, phrase: Phrase) -> list[str]:
        """Of several, those that are known to be empty are left out."""
        words = [word for word in phrase.having("hide") if word.role != "except"]
        places = self.places(phrase) if phrase.having("place", "orb") or not words else []
        hides = [hide for word in words for hide in self._hides(word, places, phrase)]
        if not words and (phrase.strange and not phrase.things and self.guess is None):
            raise Fault("name", kind="hide", typed=phrase.strange, options=[])
        if not (words or places) and phrase.having("it"):
            hides = [name for name in self.named[:1] if name in self.palace.hides]
        for place in [] if hides else places or [self._place_to_search(phrase)]:
            if not (local := self.palace.places[place]["hides"]) and place == [place, *places][-1]:
                raise Fault("no_hide", place=place)
            hides += [hide for hide in local if hide not in self.draft.barred]
        return [hide for hide in hides if hide not in self.own.party.empty] or hides

    def _hides(self, word: Word, places: list[str], phrase: Phrase) -> list[str]:
        where = self.palace.hides
        options = sorted(word.fits["hide"], key=lambda hide: self._far(where[hide]))
        if places and not (options := [hide for hide in options if where[hide] in places]):
            raise Fault("name", kind="hide", typed=word.text, options=word.fits["hide"])
        if word.form == "s" or phrase.having("all"):
            return options
        left = [hide for hide in options if hide in self.own.unsearched] or options
        nearest = self._far(where[left[0]])
        owned = word.side == "theirs" and any(each.text.lower() == "his" for each in phrase.words)
        tests: list[Callable[[str], object]] = [
            lambda hide: word.trait == "nearest" and hide == left[0],
            lambda hide: owned and "'s " in hide,  # "his chest" is the King's
            lambda hide: hide in left or hide == (self.own.party.sceptre or {}).get("hide"),
            lambda hide: phrase.having("there") and where[hide] == self.there(),
            lambda hide: where[hide] == self.draft.place,
            lambda hide: phrase.having("that") and where[hide] == self.there(),
            lambda hide: where[hide] in self.bound_for,
            lambda hide: self._latest(list(self.palace.places))(where[hide]),
            lambda hide: self._far(where[hide]) < 1.5 * nearest,
        ]
        return [self.choose("hide", word.text, options, *tests)]

    def _place_to_search(self, phrase: Phrase) -> str:
        here, left = self.draft.place, self.own.places_to_search
        left = sorted((place for place in left if place not in self.draft.barred), key=self._far)
        walked = any(step["do"] == "go" for step in self.draft.steps[-1:])
        elsewhere = phrase.having("nearest") or any(w.trait == "nearest" for w in phrase.words)
        if (
            not left
            or (here in left and not (elsewhere and self._done_with(here)))
            or (walked and not elsewhere)
        ):
            return here
        left = [place for place in left if not self._done_with(place)] or left
        if not elsewhere and (there := self.there()) in left:
            self.draft.guesses += not (there in self.named or phrase.having("there", "here"))
            return str(there)
        if phrase.having("there") and not elsewhere:
            return self.choose("place", phrase.having("there")[0].text, left)
        self.draft.guesses += not elsewhere
        return here if phrase.having("here") and self._far(left[0]) > SIGHT else left[0]

    def _done_with(self, place: str) -> bool:
        """Whether the plan has looked everywhere in it."""
        planned = {step.get("hide") for step in self.draft.steps}
        left = [hide for hide in self.own.unsearched if self.palace.hides[hide] == place]
        return planned.issuperset(left)

    # Doors

    def door(self, phrase: Phrase) -> str:
        """ "The door" is the one at hand, or the one that a plan would have to break."""
        palace, at, here = self.palace, self.draft.spot, self.draft.place
        words, into = phrase.having("door"), self.places(phrase)
        if phrase.strange and not (words or into):
            raise Fault("name", kind="door", typed=phrase.strange, options=[])
        doors, place = palace.doors, palace.place_of
        options = list(words[0].fits["door"] if words else doors)
        tests: list[Callable[[str], object]] = [
            lambda door: place[doors[door].inner] in into,
            lambda door: at in (doors[door].inner, doors[door].outer),
            lambda door: place[doors[door].inner] == here,
            lambda door: door in self.own.doors_ahead[:1],
            lambda door: place[doors[door].inner] == self.there(),
            lambda door: place[doors[door].outer] == here,
        ]
        return self.choose("door", words[0].text if words else "", options, *tests)
