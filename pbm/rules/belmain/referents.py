"""Whom the words of a phrase mean: which of the party, or which of those whom it knows of."""

from collections.abc import Callable, Sequence

from pbm.rules.belmain.clauses import HOSTILE, WALKS
from pbm.rules.belmain.naming import Fault
from pbm.rules.belmain.phrases import Phrase
from pbm.rules.belmain.steps import fighting
from pbm.rules.belmain.whereabouts import Whereabouts
from pbm.rules.belmain.words import Word

PEOPLE = ("figure", "them", "they", "foe", "bearer", "party", "fighters", "others")


class Referents(Whereabouts):
    def ours(self, word: Word) -> bool:
        """Whether it could mean the Queen, her party or some of it."""
        if word.side == "theirs" or (word.side in ("other", "some") and word.kind == "figure"):
            return False
        if word.kind == "figure":
            if word.text.lower() == "queens":
                return False
            return any(name in self.own.people for name in word.fits["figure"])
        if word.side == "some" and word.tag == "party":
            return False  # "an army marches on its stomach"
        counted = word.tag in ("two", "three", "four") and word.side == "other"
        return counted or word.tag in ("we", "me", "party", "fighters", "others")

    def followers(self, words: Sequence[Word]) -> list[str]:
        """Nobody, if the words take in the Queen."""
        own, names = self.own, list[str]()
        for word in words:
            if word.kind == "figure":
                fits = [name for name in word.fits["figure"] if name in own.people]
                titled = [n for n in fits if own.cards[n].title.lower() in word.text.lower()]
                names += fits if word.form else [self.choose("figure", "", titled or fits)]
            elif word.tag in ("we", "me", "party"):
                return []
        return [] if own.party.queen in names else list(dict.fromkeys(names))

    def group(self, words: Sequence[Word]) -> list[str]:
        """The followers meant by "the men", "the others" or "the other three"."""
        own, counts = self.own, {"two": 2, "three": 3, "four": 4}
        rest = [each.name for each in own.figures[1:] if each.name not in self.named]
        fighters = [name for name in rest if not own.cards[name].magic]
        count = next((counts[word.tag] for word in words if word.tag in counts), None)
        if count is None and not any(word.tag == "anyone" for word in words):
            return rest if any(word.tag == "others" for word in words) else fighters
        if count not in (len(rest), len(fighters)) and self.guess is None:
            raise Fault("name", kind="figure", typed="", options=rest)
        return rest if count == len(rest) else fighters[: count or 1]

    def targets(self, phrase: Phrase) -> list[Word]:
        """The words that may name somebody else, to whom the deed is done."""
        return [
            word
            for word in phrase.having(*PEOPLE)
            if word.role not in ("with", "except", "without") or not self.ours(word)
            if word.role != "except" and not self._only_ours(word, phrase.deed)
        ]

    def is_stranger(self, phrase: Phrase) -> bool:
        """Whether the one to whom it is done can only be a stranger who is at peace."""
        own, seen, words = self.own, self.own.party.seen, self.targets(phrase)
        words.sort(key=lambda word: word.kind != "figure")  # "the lady knight"
        names = list(words[0].fits.get("figure", ())) if words else []
        if not words or words[0].tag == "foe" or set(names) & set(own.foes):
            return False
        names = names or [name for name in self.named if name in seen][:1] or own.party.in_sight
        names = [name for name in names if name not in own.people]
        return bool(names) and all(name in seen and not seen[name]["side"] for name in names)

    def _only_ours(self, word: Word, deed: str) -> bool:
        if word.kind != "figure":
            theirs = word.side in ("any", "other") or self._is_all(word)
            return self.ours(word) and not (theirs and deed in (*HOSTILE, "ignore", "recruit"))
        if deed in (*WALKS, "guard", "hold", "shelter", "keep") and self.ours(word):
            return True
        return word.side == "ours" or set(word.fits["figure"]) <= set(self.own.people)

    def _is_all(self, word: Word) -> bool:
        return word.text.lower() in ("everyone", "everybody")

    def figures(self, phrase: Phrase, likely: list[str]) -> list[str]:
        """Those to whom it is done. `likely` are those whom "him", or no word, could mean."""
        words = self.targets(phrase)
        words = [word for word in words if word.role != "past"] or words
        named = [word for word in words if word.kind == "figure"]
        if sure := [word for word in named if len(word.fits["figure"]) == 1]:
            return [self._figure(word, likely) for word in sure[:1]]
        holder = (self.own.party.sceptre or {}).get("holder")
        if phrase.having("sceptre", "bearer") and holder in self.own.party.seen:
            return [holder]
        if phrase.having("bearer") or any(w.role == "with" for w in phrase.having("sceptre")):
            raise Fault("unseen", who="the Sceptre's bearer")
        if named and named[0].form == "s" and named[0].text.lower() == "queens":
            return likely
        if named:
            return [self._figure(named[0], likely)]
        ours = [word for word in phrase.having("figure") if word.role in ("", "to", "at")]
        if ours and not words:
            return self.followers(ours) or [self.own.party.queen]
        if phrase.strange and self.guess is None and not (words or phrase.having("nearest", "all")):
            raise Fault("name", kind="figure", typed=phrase.strange, options=[])
        every = likely if likely == self.own.foes else self.own.strangers_in_sight
        if likely and (phrase.having("all") or any(map(self._is_all, words))):
            return [name for name in every if name not in self.draft.barred] or likely
        word = words[0] if words else next(iter(phrase.having("nearest")), Word("", (0, 0)))
        picky = any(not each.tag and each.side for each in phrase.words)  # "the weakest one"
        if picky and word.tag not in ("", "foe") and every[1:]:
            return [self.choose("figure", word.text, every)]
        return [self._figure(word, likely)]

    def _figure(self, word: Word, likely: list[str]) -> str:
        own, seen = self.own, self.own.party.seen
        hostile = bool(likely) and likely == own.foes
        # "Cast Sleep and attack Ysolt" has one target, but a pronoun never points forward.
        ahead = [] if word.tag in ("them", "they") else self.ahead

        def fits(name: str) -> bool:
            return name in seen and (bool(seen[name]["side"]) or name in own.foes) == hostile

        if word.kind == "figure":
            options = [name for name in word.fits["figure"] if name not in own.people]
        else:
            spoken = [n for n in (*self.named, *ahead) if n in seen and n not in self.draft.barred]
            won = [step.get("who") for step in self.draft.steps if not fighting(step)]
            spoken = [name for name in spoken if not (hostile and name in won)]
            if hostile and spoken and word.tag == "them" and not any(map(fits, spoken)):
                # The stranger who was last spoken of, or the foe who is there.
                return self.choose("figure", word.text, [*likely, spoken[0]])
            spoken = [*filter(fits, spoken)] or spoken * (word.tag != "foe")
            options = [] if word.trait or word.tag == "nearest" else spoken[:1]
            options = options or likely or own.leading_strangers * bool(word.tag)
        if word.trait in ("wounded", "asleep") and word.kind != "figure":
            options = [n for n in own.party.in_sight if word.trait in seen[n]["conditions"]]
        if word.owner:
            leaders = {own.leader_of(name) for name in word.owner.fits["figure"]}
            mine = [name for name in options if own.leader_of(name) in leaders]
            options = mine if word.kind == "figure" else sorted(leaders)
        if not options:
            raise Fault("nobody")
        far = {name: own.distance(seen[name]["at"]) if name in seen else 999 for name in options}
        tests: list[Callable[[str], object]] = [
            own.party.in_sight.__contains__,
            lambda name: name in seen and word.trait in seen[name]["conditions"],
            fits,
            lambda name: "nearest" in (word.trait, word.tag) and far[name] == min(far.values()),
            *map(self._with, self._in_mind(ahead)),
            lambda name: name in seen and "hostile" in seen[name]["conditions"],
            lambda name: far[name] <= 1,
        ]
        return self.choose("figure", word.text, sorted(options, key=far.__getitem__), *tests)

    def _in_mind(self, ahead: list[str]) -> list[str]:
        """Whom the mail names, whom the standing plan is aimed at, and who has the Sceptre."""
        party = self.own.party
        aims = [step.get("who") for step in party.plan] + [(party.sceptre or {}).get("holder")]
        return [name for name in (*self.named, *ahead, *aims) if name in party.seen]

    def _with(self, other: str) -> Callable[[str], bool]:
        return lambda name: self.own.leader_of(name) == self.own.leader_of(other)
