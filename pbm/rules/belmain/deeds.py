"""The steps that each verb adds to a draft, given the words after it."""

import re
from collections.abc import Callable
from contextlib import suppress

from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.naming import Directory, Fault
from pbm.rules.belmain.referents import Referents
from pbm.rules.belmain.spell_deeds import BY_MAGIC, TO_JOIN, SpellDeeds
from pbm.rules.belmain.words import PARTY, SCEPTRE, VERBS, Deed, regex, verb_of

_TOWARDS = regex(
    r"^(?:(?:back|up|down|out|over|on|off|straight|directly|across|along|upstairs|downstairs|"
    r"outside|inside|"
    r"the stairs|north|south|east|west) )*(?:to|into|towards?|for|in|at|onto|through)(?: to)? "
)
_VIA = regex(r"(.+?) (?:via|through|by way of) (.+)")
_AT = regex(r"^(?:(?:an? |the )?(?:arrows?|bows?|crossbows?|volley) ?)?(?:(?:at|on|into) |$)?")
_IN_PLACE = regex(
    r"|here|there|put|still|firm|fast|where (?:we are|i am|you are)|in place|ourselves|myself|me|"
    r"(?:our |my |the |your |their )?(?:ground|positions?|line|queen|turn)|(?:for )?a turn|back|"
    r"only"
)
_AT_HAND = regex(r"the (?:door|room|way)|them|her|(?:for )?(?:any|every)(?:one|body)")
_THE_SCEPTRE = regex(rf"(?:up )?(?:{SCEPTRE}|it)(?: up| back)?(?: (?:from|off) (.+))?")
_THRONE = regex(
    rf"|me|myself|queen|ruler|(?:the |my )?(?:throne|crown|realm|kingdom|victory)|"
    rf"(?:{SCEPTRE}|it) to the (?:regal )?orb"
)


class Deeds:
    def __init__(self, draft: Draft, directory: Directory) -> None:
        self.draft, self.directory, self.own = draft, directory, draft.own
        self.meant = Referents(draft, directory)
        self.spells = SpellDeeds(draft, self.meant)

    def do(self, verb: str, words: str) -> None:
        """`words` are all that follows the verb. Any that mean nothing here raise a Fault."""
        deed = VERBS[verb]
        if deed is Deed.SPELL:
            self.spells.as_verb(verb, words)
        elif verb == "bolt" and set(self.directory.mentioned(words)) & set(self.own.party.seen):
            self.spells.as_verb("magic bolt", words)
        elif verb in ("run", "leg it") and self.own.foes and re.fullmatch(r"(?i)|from .*", words):
            self.flee("")
        elif verb in ("go", "get", "grab", "take") and self._is_thing(words):
            self.search(words.removeprefix("for "))
        elif (
            words.lower().startswith("for ") and verb == "go" and not self.meant.is_place(words[4:])
        ):
            self.attack(words[4:])
        elif verb in ("get", "find", "try", "go after") and self.meant.is_sceptre(words):
            self.take(words)
        elif verb == "get" and not self.meant.is_foe(words):
            raise Fault("unclear")  # to get a stranger may be to kill or to recruit
        else:
            handle: Callable[[str], None] = getattr(self, deed.name.lower())
            handle(words)

    def _is_thing(self, words: str) -> bool:
        """To go for a chest, or to grab it, is to look inside."""
        words = words.removeprefix("for ")
        return self.meant.is_hide(words) and not self.meant.is_room(words)

    # Walking

    def go(self, words: str) -> None:
        draft = self.draft
        words = _TOWARDS.sub("", re.sub(rf"(?i)^{PARTY} ", "", words))
        if draft.errand and words.lower() in ("", "back", "me", "us", "the queen", "the party"):
            return draft.add("rejoin")
        if words.lower() in ("", "in", "inside", "on", "through") and self.meant.door_ahead():
            return draft.add("go", place=self.meant.door_ahead())
        if self.meant.there and re.fullmatch(r"(?i)(?:\w+ )?there", words):
            words = self.meant.there
        if via := _VIA.fullmatch(words):
            self.go(via[2])
            words = via[1]
        if not self.meant.is_place(words):
            with suppress(Fault):
                who = self.meant.figure(words, self.own.strangers_to_ask)
                if who in self.own.party.seen:
                    words = self.own.palace.place_of[self.own.party.seen[who]["at"]]
        return draft.add("go", place=self.directory.place(words, draft.spot))

    def sneak(self, words: str) -> None:
        self.go(words)
        self.press_on("")

    def hurry(self, words: str) -> None:
        if words.lower().startswith("at ") or self.meant.is_foe(words):
            return self.attack(words)
        self.draft.add("double")
        return self.go(words) if words else None

    def flee(self, words: str) -> None:
        words = re.sub(
            r"(?i)^(?:of here|of there|the (?:room|fight)|from \w+(?: \w+)?) ?", "", words
        )
        bound = any(step["do"] == "go" for step in self.draft.steps[-1:])
        if self.own.foes and self.own.party.doubles and {"do": "double"} not in self.draft.plan:
            self.draft.add("double")
        if words:
            return self.sneak(words)
        if bound:  # the mail has just said where to
            return self.press_on("")
        if not (refuge := self.own.refuge()):
            raise Fault("name", kind="place", typed="", options=self.own.neighbours)
        self.sneak(refuge)
        self.draft.refuge = self.draft.steps[-1]
        return None

    def scout(self, words: str) -> None:
        with suppress(Fault):
            return self.search(words)
        return self.go(words)

    def bring(self, words: str) -> None:
        """The Sceptre, or the party, to a place."""
        match = re.fullmatch(rf"(?i)(?:({SCEPTRE}|it)|{PARTY}) (?:back)? ?(.*)", words + " ")
        if not match:
            raise Fault("unclear")
        if match[1] and self.draft.errand:
            return self.draft.add("rejoin")
        return self.go(match[2].strip() or self.own.palace.orb)

    def stay(self, words: str) -> None:
        if not _IN_PLACE.fullmatch(words) and words != self.own.party.queen:
            self.go(words)
        self.draft.stay()

    def guard(self, words: str) -> None:
        if not _IN_PLACE.fullmatch(words) and not _AT_HAND.fullmatch(words):
            self.go(words)
        self.draft.add("guard")

    def carry_on(self, words: str) -> None:
        if verb := verb_of(re.sub(r"(?i)^(?:on|to) ", "", words)):  # "keep fighting"
            return self.do(*verb)
        if not re.fullmatch(
            r"(?i)|on|as \w+(?: turn)?|(?:with )?(?:the|my|our) (?:\w+ )?(?:plan|orders)", words
        ):
            raise Fault("unclear")
        return self.draft.carry_on()

    def press_on(self, words: str) -> None:
        """With somebody to ignore, it means to keep to the plan."""
        if words and not self.meant.is_foe(words):
            self.meant.figure(words, self.own.party.in_sight[:1] or [self.own.party.queen])
        self.draft.press_on |= not self.draft.errand

    def ready(self, words: str) -> None:
        if words.lower() not in ("", "to go"):
            raise Fault("unclear")
        self.draft.ready = True

    # The Sceptre

    def search(self, words: str) -> None:
        if BY_MAGIC.search(words):
            return self.detect(words)
        for hide in self.meant.hides(words):
            self.draft.add("search", hide=hide)
        return None

    def detect(self, words: str) -> None:
        self.spells.detect(words)

    def take(self, words: str) -> None:
        if down := re.fullmatch(r"(?i)(.+) (?:down|out)", words):
            return self.attack(down[1])
        if not (match := _THE_SCEPTRE.fullmatch(words)):
            return self.claim(words) if _THRONE.fullmatch(words) else self.bring(words)
        last, steps = self.own.party.sceptre, self.draft.steps
        places = self.own.places_to_search
        could_search = places and (not steps or self.draft.place in places)
        if match[1] or (last and last["holder"] and last["holder"] not in self.own.people):
            self.attack(match[1] or (last or {})["holder"])
        elif not (last or any("hide" in step for step in steps)) and could_search:
            self.search("")
        return self.draft.add("take")

    def give(self, words: str) -> None:
        match = re.fullmatch(rf"(?i)(?:{SCEPTRE}|it)(?: over)? to (.+)|(.+) {SCEPTRE}", words)
        if not match:
            raise Fault("unclear")
        self.draft.add("give", who=self.meant.figure(match[1] or match[2].removesuffix(" the"), ()))

    def claim(self, words: str) -> None:
        if not _THRONE.fullmatch(words):
            raise Fault("unclear")
        self.draft.add("cast", spell="acceptance")

    # People

    def recruit(self, words: str) -> None:
        who = self.meant.figure(TO_JOIN.sub("", words), self.own.strangers_to_ask)
        self.draft.add("recruit", who=who)

    def dismiss(self, words: str) -> None:
        self.draft.add(
            "dismiss", who=self.directory.follower(words) or self.meant.figure(words, ())
        )

    def send(self, words: str) -> None:
        """The reader takes every SEND that names followers, so this one names none."""
        if not re.match(rf"(?i){PARTY} ", words):
            raise Fault("not_follower", who=re.split(r"(?i) (?:to|into|off) ", words)[0])
        self.go(words)

    def recall(self, words: str) -> None:
        draft, words = self.draft, re.sub(r"(?i) ?\bback$|^to ", "", words)
        if not (draft.errand and re.fullmatch(rf"(?i)|{PARTY}", words)):
            away = [name for name in self.own.people if self.own.is_away(name)]
            named = [self.directory.follower(each) for each in words.split("+")]
            figures = away if re.fullmatch(rf"(?i)|them|him|her|{PARTY}", words) else named
            if not figures or not set(figures) <= set(away):
                raise Fault("not_away")
            draft.send([str(name) for name in figures])
        draft.add("rejoin")
        draft.errand = None

    def attack(self, words: str) -> None:
        if self.spells.as_weapon(words):
            return
        words = re.sub(r"(?i)^(?:at|on|into|for) | (?:down|off)$", "", words)
        if "door" in words.lower().split():
            return self.breach(words)
        who, steps = self.meant.figure(words, self.own.foes), self.draft.steps
        if steps and "warn" in steps[-1]:  # a Flash or a Shriek waits until the enemy is in range
            steps[-1].setdefault("who", self.own.leader_of(who))
        who = self.own.leader_of(who)  # to attack one of a party is to attack them all
        follower = (
            self.own.party.seen.get(who, {}).get("side") and self.own.cards[who].rank != "queen"
        )
        self.draft.add("attack", who=who, **({"escort": True} if follower else {}))

    def shoot(self, words: str) -> None:
        if self.spells.as_weapon(words):
            return
        if re.match(r"(?i)(?:an? )?magic bolt", words):
            return self.cast(words)
        self.draft.add("shoot", who=self.meant.figure(_AT.sub("", words), self.own.foes))

    # Spells

    def cast(self, words: str) -> None:
        if double := re.fullmatch(r"(?i)(?:\w+ )?(?:free )?double(?: move)?(?: (.+))?", words):
            self.draft.add("double")
            rest = double[1] or ""
            verb = verb_of(re.sub(r"(?i)^to ", "", rest)) or verb_of(rest)
            return self.do(*verb) if verb else self.go(rest) if rest else None
        return self.spells.cast(words)

    # Doors

    def breach(self, words: str) -> None:
        words = re.sub(r"(?i)^(?:down|open|through|in|at)\b ?| (?:down|open|in)$", "", words)
        if self.meant.is_foe(words):  # "smash them"
            return self.attack(words)
        if words.lower().startswith("into "):
            return self.go(words)  # a party breaks any door that is in its way
        door, last = self.meant.door(words), self.draft.steps[-1:]
        inside = self.own.palace.place_of[self.own.palace.doors[door].inner]
        if last != [{"do": "go", "place": inside}]:
            self.draft.add("breach", door=door)
        return None

    def fasten(self, words: str) -> None:
        if not re.fullmatch(r"(?i)(?:all )?(?:the )?doors", words):
            return self.draft.add("fasten", door=self.meant.door(words))
        palace, here = self.own.palace, self.draft.place
        doors = [name for name, door in palace.doors.items() if palace.place_of[door.inner] == here]
        for name in doors or [self.meant.door(words)]:
            self.draft.add("fasten", door=name)
        return None

    def open(self, words: str) -> None:
        if "door" not in words.lower():
            with suppress(Fault):
                return self.search(words)
        door = self.own.palace.doors[self.meant.door(words)]
        inside = self.own.palace.place_of[door.inner]
        if self.draft.steps[-1:] == [{"do": "go", "place": inside}]:
            return None  # to go in is to open it
        if self.draft.place == inside:
            return self.draft.add("open", door=door.name)
        return self.draft.add("go", place=inside)
