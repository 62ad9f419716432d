"""What the rules of data/meanings.toml can do to a draft. Each action takes the phrase in hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pbm.rules.belmain.clauses import HOSTILE
from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.naming import Fault
from pbm.rules.belmain.phrases import Phrase
from pbm.rules.belmain.referents import Referents
from pbm.rules.belmain.words import Word


def _adding(do: str, **details: str) -> Callable[["Actions", Phrase], None]:
    return lambda self, phrase: self.draft.add(do, **details)


def _setting(*flags: str) -> Callable[["Actions", Phrase], None]:
    return lambda self, phrase: vars(self.draft).update(dict.fromkeys(flags, True))


def _refusing(note: str, **facts: Any) -> Callable[["Actions", Phrase], None]:
    def refuse(self: "Actions", phrase: Phrase) -> None:
        raise Fault(note, typed=phrase.strange, options=[], **facts)

    return refuse


def _if_idle(action: str) -> Callable[["Actions", Phrase], None]:
    """An action for a mail that turns out to give no better order."""

    def defer(self: "Actions", phrase: Phrase) -> None:
        if action != "resume" or (self.own.party.plan and not self.draft.or_else):
            self.draft.or_else = partial(self.act, action, phrase)

    return defer


def _is_everywhere(said: list[Word]) -> bool:
    wide = [word.text.lower() for word in said if word.tag != "nearest"]
    return len(wide) == 1 and said[0].tag == "all" and wide[0].endswith(("where", "room", "rooms"))


class Actions:
    def __init__(self, draft: Draft, meant: Referents) -> None:
        self.draft, self.meant, self.own, self.palace = draft, meant, draft.own, draft.own.palace
        self.doers: list[str] = []  # the followers whom the clause in hand is said to
        self.addressed = False  # it is said to them, or to the whole party
        self.before: Phrase | None = None  # the last that was obeyed in its sentence
        self.meets = False  # the mail orders something to be done to somebody
        self.lists = False  # it names several places
        self.warn = True  # the party, of a Flash or a Shriek

    def act(self, action: str, phrase: Phrase) -> None:
        raise NotImplementedError

    double_move, mount_guard, pick_up, rejoin = map(_adding, ("double", "guard", "take", "rejoin"))
    recite = _adding("cast", spell="acceptance")
    nothing, call_off, formation = _setting(), _setting("peace"), _setting("formation")
    await_strangers, keep_post = _setting("unmet"), _setting("waits", "idles")
    unclear, wrong_target = _refusing("unclear"), _refusing("target", spell="acceptance")
    no_such_place, no_such_spell = _refusing("name", kind="place"), _refusing("name", kind="spell")
    carry_on_if_idle, flee_if_idle = _if_idle("resume"), _if_idle("flee")
    seek_if_idle, magic_if_idle = _if_idle("seek"), _if_idle("magic")
    attack_if_idle = _if_idle("attack")

    def guess(self, phrase: Phrase) -> None:
        self.draft.guesses += 1

    def grant(self, phrase: Phrase) -> None:
        self.draft.granted += 1

    # Walking and standing

    def walk(self, phrase: Phrase) -> None:
        draft, stops = self.draft, self.meant.places(phrase, ("via",))
        places = self.meant.places(phrase) or stops
        route = self.own.legs([*draft.steps, {"do": "go", "place": places[-1]}])[-1]["via"]
        for place in [
            stop for stop in stops if stop not in (draft.place, *route, *places)
        ] + places:
            draft.add("go", place=place)

    def walk_on(self, phrase: Phrase) -> None:
        """To where it leads, and not to any place that it leaves or takes a thing from."""
        self.walk(replace(phrase, words=[w for w in phrase.words if w.role == "to" or not w.fits]))

    def walk_to_hide(self, phrase: Phrase) -> None:
        self.draft.add("go", place=self.palace.hides[self.meant.hides(phrase)[0]])

    walk_to_nearest = walk_to_hide

    def walk_there(self, phrase: Phrase) -> None:
        draft, place = self.draft, self.meant.there()
        draft.resumes = place if place in self.meant.bound_for[-1:] else None
        if not (draft.steps and place == draft.place):
            draft.add("go", place=place)

    def stay_on_course(self, phrase: Phrase) -> None:
        """To hurry to where the standing plan leads is not to give up what it does there."""
        peaceful = not any("who" in step for step in self.own.party.plan)
        if peaceful and self.meant.bound_for[:1] == [self.draft.place]:
            self.draft.resumes = self.draft.place

    def take_refuge(self, phrase: Phrase) -> None:
        """A bare "run!" may also be to a place that the mail has spoken of."""
        named = [name for name in self.meant.named if name in self.own.places_to_search][:1]
        refuges = [refuge] if (refuge := self.own.refuge()) else self.own.neighbours
        options = named * (phrase.deed == "hurry") + refuges
        self.draft.refuge = partial(self.meant.choose, "place", "", options)

    def trail(self, phrase: Phrase) -> None:
        who = self.meant.figures(phrase, self.own.foes)[0]
        self.draft.add("follow", who=self.own.leader_of(who))

    def resume(self, phrase: Phrase) -> None:
        self.draft.carry_on()

    def halt_for_nobody(self, phrase: Phrase) -> None:
        self.draft.press_on |= not self.draft.errand

    def stand(self, phrase: Phrase) -> None:
        self.draft.stay(firmly=True)

    def idle(self, phrase: Phrase) -> None:
        self.draft.stay(firmly=False)
        self.grant(phrase)

    def rule_out(self, phrase: Phrase) -> None:
        for word in phrase.having("name"):
            self.draft.bar(name for name in word.fits[word.kind] if name not in self.own.people)

    # The Sceptre

    def look(self, phrase: Phrase, magic: bool | None = None) -> None:
        """With `magic` None, the words leave it open how."""
        draft, own, last = self.draft, self.own, self.own.party.sceptre
        said = phrase.having("hide", "place", "orb", "here", "there", "all", "nearest", "upstairs")
        if last and not last["holder"] and (not said or last["hide"] in self.meant.hides(phrase)):
            return draft.add("take")
        looking = not (said or draft.condition) and draft.steps and "hide" in draft.steps[-1]
        each = phrase.having("all") or not (phrase.verb or said or self.doers)  # "using magic"
        if looking and (draft.open_looks or magic is None):
            hides = list(draft.open_looks)  # at most it says how
        elif each and not phrase.having("hide", "place") and (tour := draft.tour()):
            hides = [
                hide
                for place in tour
                for hide in own.unsearched
                if self.palace.hides[hide] == place
            ]
        elif _is_everywhere(said) and not draft.steps:
            hides = [] if self.lists else own.unsearched
        elif self._heads_a_list(phrase):
            hides = []  # "do the other three: the Hall, the Bell Chamber, ..."
        else:
            hides = self.meant.hides(phrase)
        for hide in hides:
            draft.look(hide, magic)
        return None

    def _heads_a_list(self, phrase: Phrase) -> bool:
        several = phrase.having("all", "two", "three") and not phrase.having(
            "hide", "place", "here"
        )
        away = not (self.draft.steps or self.draft.place in self.own.places_to_search)
        return bool(self.lists and several and away)

    def by_hand(self, phrase: Phrase) -> None:
        self.look(phrase, magic=False)

    def by_magic(self, phrase: Phrase) -> None:
        self.look(phrase, magic=self.meant.guess is None or self.draft.doers.has_magic)

    def seek(self, phrase: Phrase) -> None:
        looking = any("hide" in step for step in self.own.party.plan)
        return self.draft.carry_on() if looking else self.look(phrase)

    def hand_over(self, phrase: Phrase) -> None:
        takers = replace(phrase, words=[word for word in phrase.words if word.tag != "sceptre"])
        who = (
            [self.own.party.queen]
            if phrase.having("me")
            else self.meant.figures(takers, self.own.foes)
        )
        self.draft.add("give", who=who[0])

    # Doors

    def break_in(self, phrase: Phrase) -> None:
        on_the_way = self.draft.doors_broken
        unsaid = all(len(word.fits["door"]) > 1 for word in phrase.having("door"))
        if not (unsaid and on_the_way) and (door := self.meant.door(phrase)) not in on_the_way:
            self.draft.add("breach", door=door)
            if door in self.own.doors_ahead and phrase.verb != "breach":
                self.draft.resumes = door

    def blast_door(self, phrase: Phrase) -> None:
        self.draft.add("cast", spell="bolt", door=self.meant.door(phrase))

    def shut(self, phrase: Phrase) -> None:
        doors, here = self.palace.doors.values(), self.draft.place
        every = [door.name for door in doors if self.palace.place_of[door.inner] == here]
        plural = any(word.form == "s" for word in phrase.having("door"))
        for door in every if plural and every else [self.meant.door(phrase)]:
            self.draft.add("fasten", door=door)

    def unfasten(self, phrase: Phrase) -> None:
        draft, door = self.draft, self.palace.doors[self.meant.door(phrase)]
        inside = self.palace.place_of[door.inner]
        named = any(len(word.fits["door"]) == 1 for word in phrase.having("door"))
        entering = draft.place != inside or draft.steps[-1:] == [{"do": "go", "place": inside}]
        if door.name in draft.doors_broken and not named:
            return None
        if entering and not named:
            return draft.add("go", place=inside)  # to go in is to open it
        return draft.add("open", door=door.name)

    # People

    def appeal(self, phrase: Phrase) -> None:
        own = self.own
        if phrase.deed == "join":  # "join my cause"
            phrase = replace(phrase, words=[word for word in phrase.words if word.tag])
        if phrase.having("they", "them"):  # "ask if he will serve the true Queen"
            cause = [
                word for word in phrase.having("figure") if own.party.queen in word.fits["figure"]
            ]
            phrase = replace(phrase, words=[word for word in phrase.words if word not in cause])
        for who in self.meant.figures(phrase, own.strangers_to_ask or own.leading_strangers):
            if self.meant.guess is not None and who in own.party.asked:
                self.draft.add("cast", spell="charm", who=who)
            else:
                self.draft.add("recruit", who=who)

    def let_go(self, phrase: Phrase) -> None:
        ours = [word for word in phrase.having("figure") if self.meant.ours(word)]
        for who in self.meant.followers(ours) or self.meant.figures(phrase, []):
            self.draft.add("dismiss", who=who)

    def call_back(self, phrase: Phrase) -> None:
        if not self.draft.errand:
            away = [name for name in self.own.people if self.own.is_away(name)]
            figures = self.meant.followers(phrase.having("figure")) or away
            if not figures or not set(figures) <= set(away):
                raise Fault("not_away")
            self.draft.send(figures)
        self.draft.add("rejoin")
        self.draft.errand = None

    # Fighting and spells

    def assail(self, phrase: Phrase) -> None:
        own = self.own
        # To attack one of a party is to attack them all.
        for mark in self.meant.figures(phrase, own.foes):
            who = own.leader_of(mark)
            if mark != who and phrase.deed in (*HOSTILE, "tackle") and phrase.having("figure"):
                self.draft.singled += [mark] * (mark not in self.draft.singled)
            if self.draft.steps and "warn" in self.draft.steps[-1]:
                self.draft.steps[-1].setdefault("who", who)  # a Flash waits until they are in range
            follower = own.party.seen.get(who, {}).get("side") and own.cards[who].rank != "queen"
            self.draft.add("attack", who=who, **({"escort": True} if follower else {}))

    def attack_bearer(self, phrase: Phrase) -> None:
        self.assail(
            Phrase("attack", [replace(word, tag="bearer", fits={}) for word in phrase.things])
        )

    def all_comers(self, phrase: Phrase) -> None:
        if not (self.draft.steps or self.draft.stays):
            self.draft.carry_on()
            posts = self.palace.place_of[self.own.at], self.palace.orb
            self.draft.guesses += self.draft.place not in posts
        self.draft.add("guard")

    def loose(self, phrase: Phrase) -> None:
        for who in self.meant.figures(phrase, self.own.foes):
            self.draft.add("shoot", who=who)

    def choose_spell(self, phrase: Phrase) -> None:
        self.aim(replace(phrase, deed=self.meant.choose("spell", "", ["sleep", "bolt"])))

    def aim(self, phrase: Phrase) -> None:
        own, spell = self.own, phrase.deed
        likely = own.leading_strangers if spell == "charm" else own.foes
        if not (likely or self.meant.targets(phrase) or self.meant.named):
            raise Fault("target", spell=spell)
        for who in self.meant.figures(phrase, likely)[: None if spell == "charm" else 1]:
            self.draft.add("cast", spell=spell, who=who)

    def burst(self, phrase: Phrase) -> None:
        aims = [step["who"] for step in self.draft.steps[-1:] if step["do"] == "attack"]
        # It strikes all who are near, so it goes where the fight is to be.
        likely = sorted(self.own.foes, key=lambda foe: foe not in self.meant.ahead)[:1]
        aims = self.meant.figures(phrase, likely) if self.meant.targets(phrase) else aims
        aim = {"who": aims[0]} if aims else {}
        self.draft.add("cast", spell=phrase.deed, warn=self.warn, **aim)
