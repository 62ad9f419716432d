"""Finding what a phrase means, by the rules in data/meanings.toml."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from pbm.rules.belmain.actions import Actions
from pbm.rules.belmain.naming import Fault
from pbm.rules.belmain.phrases import Phrase
from pbm.rules.belmain.words import Word, data_file, vocabulary

SPOTS = ("place", "orb", "throne", "upstairs", "downstairs", "outside")
Rule = tuple[list[str], list[str]]  # tests, and actions


@cache
def meanings() -> dict[str, list[Rule]]:
    halves = {deed: [r.split(">") for r in rules] for deed, rules in data_file("meanings").items()}
    return {deed: [(a.split(), b.split()) for a, b in rules] for deed, rules in halves.items()}


class Deeds(Actions):
    def do(self, phrase: Phrase) -> None:
        if phrase.having("haste") and self.own.party.doubles:
            self.draft.add("double")
        for word in phrase.words:
            if word.role == "except" and word.fits:
                self.draft.bar(map(self.own.leader_of, word.fits[word.kind]))
        self.act(phrase.deed or "implied", phrase)

    def act(self, action: str, phrase: Phrase) -> None:
        if action not in meanings():
            return getattr(self, action)(phrase)  # type: ignore[no-any-return]
        if action in vocabulary().spells and phrase.deed not in vocabulary().spells:
            phrase = replace(phrase, deed=action)
        for tests, actions in meanings()[action]:
            if all(any(self._passes(each, phrase) for each in test.split("|")) for test in tests):
                for each in actions:
                    self.act(each, phrase)
                return None
        raise Fault("unclear")

    def _passes(self, test: str, phrase: Phrase) -> bool:
        if test.startswith("!"):
            return not self._passes(test[1:], phrase)
        if test.startswith("~"):
            typed = " ".join([phrase.verb, *(word.text.lower() for word in phrase.words)])
            return f" {test[1:]}{' ' * (len(test) < 4)}" in f" {typed} "
        if test.isupper():
            return bool(FACTS[test](self, phrase))
        role, dot, kind = test.rpartition(".")
        return any(word.role == role or not dot for word in self._words(kind, phrase))

    def _words(self, kind: str, phrase: Phrase) -> list[Word]:
        if kind in ("foe", "stranger"):
            return self.meant.targets(phrase) * (self.meant.is_stranger(phrase) != (kind == "foe"))
        if kind == "ours":
            others = self.meant.targets(phrase)
            return [word for word in phrase.things if self.meant.ours(word) and word not in others]
        return phrase.having(*SPOTS) if kind == "spot" else phrase.having(kind)


def _last(deeds: Deeds, key: str) -> object:
    return deeds.draft.steps[-1].get(key) if deeds.draft.steps else None


def _bearer(deeds: Deeds) -> object:
    return (deeds.own.party.sceptre or {}).get("holder")


FACTS: dict[str, Callable[[Deeds, Phrase], object]] = {
    # Of the phrase
    "VERB": lambda d, p: p.deed,
    "BARE": lambda d, p: not p.things,
    "ONE_WORD": lambda d, p: not (p.words or " " in p.verb or d.addressed or d.before),
    "UNKNOWN": lambda d, p: not all(word.tag for word in p.words),
    "STRANGE": lambda d, p: p.strange,
    "STRANGE_NOUN": lambda d, p: any(not (word.tag or word.role) for word in p.words),
    "NAMED": lambda d, p: any(len(word.fits["figure"]) == 1 for word in p.having("figure")),
    "ADDRESSED": lambda d, p: d.addressed,
    "AIMED": lambda d, p: _last(d, "spell") and [_last(d, "who")] == d.meant.figures(p, d.own.foes),
    "DOERS": lambda d, p: d.doers,
    "MAGICIAN": lambda d, p: d.doers and all(d.own.cards[name].magic for name in d.doers),
    "ARCHERS": lambda d, p: d.doers and all(d.own.cards[name].missile for name in d.doers),
    "SPOT": lambda d, p: d.meant.places(p),
    "ELSEWHERE": lambda d, p: d.meant.places(p)[-1:] not in ([], [d.draft.place]),
    "TO_ORB": lambda d, p: d.meant.places(p)[-1:] == [d.palace.orb],
    "HIDES": lambda d, p: d.meant.places(p)[-1] in d.own.places_to_search,
    "BOUND": lambda d, p: d.meant.places(p)[-1] in d.meant.bound_for,
    "THERE": lambda d, p: d.meant.there(),
    "POINTS": lambda d, p: any(
        d.palace.hides.get(name, name) in d.own.places_to_search for name in d.meant.named[:1]
    ),
    # Of the mail, and of its plan so far
    "GUESS": lambda d, p: d.meant.guess is not None,
    "AT_LAST": lambda d, p: d.draft.at_last,
    "MEETS": lambda d, p: d.meets,
    "PLANNED": lambda d, p: d.draft.steps,
    "ERRAND": lambda d, p: d.draft.errand,
    "PRESSING": lambda d, p: d.draft.press_on or d.draft.errand,
    "PEACE": lambda d, p: d.draft.peace,
    "WALKS": lambda d, p: d.draft.walks,
    "LOOKS": lambda d, p: d.draft.looks,
    "OPEN_LOOKS": lambda d, p: d.draft.open_looks,
    "FIGHTS": lambda d, p: d.draft.fights,
    "ATTACKS": lambda d, p: d.draft.attacks,
    "ARRIVES": lambda d, p: _last(d, "do") == "go",
    "APPEALED": lambda d, p: _last(d, "do") == "recruit",
    "WINS_OVER": lambda d, p: d.before and d.before.deed in ("recruit", "join", "charm"),
    "CHARMED": lambda d, p: _last(d, "spell") == "charm",
    "BEARS": lambda d, p: (
        (d.own.has_sceptre or {"do": "take"} in d.draft.plan)
        and d.own.has_magic
        and not d.draft.errand
    ),
    # Of the party
    "STANDING": lambda d, p: d.own.party.plan,
    "UNDER_WAY": lambda d, p: (
        set(d.meant.bound_for) - {d.draft.place} and not any("who" in s for s in d.own.party.plan)
    ),
    "POSTED": lambda d, p: (
        {"do": "guard"} in d.own.party.plan and set(d.meant.bound_for) == {d.draft.place}
    ),
    "AT_DOOR": lambda d, p: any(
        d.palace.doors[door].outer == d.own.at for door in d.own.doors_ahead
    ),
    "FOES": lambda d, p: d.own.foes,
    "STRANGERS": lambda d, p: d.own.strangers_in_sight,
    "AWAY": lambda d, p: d.own.errands,
    "FREE": lambda d, p: d.own.party.doubles and {"do": "double"} not in d.draft.plan,
    "MAGIC": lambda d, p: d.draft.doers.has_magic,
    "BOWS": lambda d, p: any(card.missile for card in d.own.own_cards),
    "FETCHING": lambda d, p: {"do": "take"} in d.own.party.plan[:1] and not _bearer(d),
    "HIDDEN": lambda d, p: d.own.unsearched,
    "SEEN": lambda d, p: d.own.party.sceptre,
    "HELD": lambda d, p: d.own.has_sceptre,
    "LYING": lambda d, p: d.own.party.sceptre and not _bearer(d),
    "BORNE": lambda d, p: _bearer(d) not in (None, *d.own.people),
}
