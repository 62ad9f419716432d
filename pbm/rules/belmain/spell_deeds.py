"""The steps that a spell adds to a draft, whether it is cast, used as a verb or struck with."""

import re

from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.naming import Fault, spell_named
from pbm.rules.belmain.referents import LOOKING, Referents
from pbm.rules.belmain.words import SCEPTRE, regex

BY_MAGIC = regex(r"(?:^| )(?:(?:for|with|by|using) (?:detect )?magic|magically)\b")
TO_JOIN = regex(r"^(?:to|with) | (?:to (?:join|help|follow|come)\b.*|to (?:our|my) \w+|over)$")
_CAST = regex(r"(.+?)(?: (?:on|at|in|upon|against|over|around) (.+)| (here))?")
_WITH_SPELL = regex(r"(.*?) ?\b(?:with|using) (?!the scept)(.+)")


class SpellDeeds:
    def __init__(self, draft: Draft, meant: Referents) -> None:
        self.draft, self.meant, self.own = draft, meant, draft.own
        self.warn = True  # the party, of a Flash or a Shriek

    def detect(self, words: str) -> None:
        try:
            hides = self.meant.hides(BY_MAGIC.sub("", words).strip())
        except Fault as fault:
            try:
                who = self.meant.figure(LOOKING.sub("", words), self.own.party.in_sight)
            except Fault:
                raise fault from None
            return self.draft.add("cast", spell="detect", who=who)
        for hide in hides:
            self.draft.add("cast", spell="detect", hide=hide)
        return None

    def cast(self, words: str) -> None:
        words = re.sub(rf"(?i) to (?:find|look for|locate) (?:{SCEPTRE}|it)$", "", words)
        if re.fullmatch(r"(?i)(?:the )?(?:spell|ritual)", words) and self.own.has_sceptre:
            return self._cast("acceptance", "")
        if words.lower() == "magic":
            return self.detect("")
        if not (match := _CAST.fullmatch(words)):
            raise Fault("name", kind="spell", typed="", options=[])
        return self._cast(spell_named(match[1]), match[2] or match[3] or "")

    def as_verb(self, verb: str, words: str) -> None:
        if verb == "put":
            if not (match := re.fullmatch(r"(?i)(.+) to sleep", words)):
                raise Fault("unclear")
            verb, words = "sleep", match[1]
        if not self.as_weapon(words):
            words = re.sub(r"(?i)^(?:spell ?)?(?:(?:on|at) )?| up$", "", words)
            self._cast(spell_named(verb), TO_JOIN.sub("", words))

    def as_weapon(self, words: str) -> bool:
        """Take "Rollo with a Magic Bolt" for the spell that it is."""
        if match := _WITH_SPELL.fullmatch(words):
            self._cast(spell_named(match[2]), match[1])
        return bool(match)

    def _cast(self, spell: str, target: str) -> None:
        draft, own = self.draft, self.own
        if spell == "detect":
            self.detect(target)
        elif spell == "acceptance":
            if target and not self.meant.is_place(target):
                raise Fault("target", spell=spell)
            draft.add("cast", spell=spell)
        elif spell == "bolt" and target.lower().endswith("door"):
            draft.add("cast", spell=spell, door=self.meant.directory.door(target, draft.spot))
        elif spell in ("flash", "shriek"):
            foe = draft.steps[-1] if draft.steps and draft.steps[-1]["do"] == "attack" else {}
            who = self.meant.figure(target, own.foes[:1]) if target else foe.get("who")
            draft.add("cast", spell=spell, warn=self.warn, **({"who": who} if who else {}))
        else:
            likely = own.leading_strangers if spell == "charm" else own.foes
            if not (target or likely or self.meant.named):
                raise Fault("target", spell=spell)
            draft.add("cast", spell=spell, who=self.meant.figure(target, likely))
