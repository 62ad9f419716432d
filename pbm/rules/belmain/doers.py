"""Who is to carry out an order: the whole party, or followers on an errand."""

from dataclasses import replace

from pbm.rules.belmain.clauses import WALKS, Clause
from pbm.rules.belmain.deeds import Deeds
from pbm.rules.belmain.naming import Fault
from pbm.rules.belmain.phrases import Phrase
from pbm.rules.belmain.words import Word


class Doers:
    def __init__(self, deeds: Deeds, commands: list[Clause]) -> None:
        self.deeds, self.draft, self.meant = deeds, deeds.draft, deeds.meant
        self._splits = any(map(_splits, commands))
        self._sent = False  # the errand in hand began with SEND, so the Queen is still the subject

    def assign(self, subject: list[Word], part: Phrase, clause: Clause) -> Phrase | None:
        """Start or end an errand if need be, and give what is left to do."""
        self.deeds.addressed = bool(subject)
        if subject or clause.joints != {"and"} or part.deed in WALKS:
            self.deeds.doers = self.meant.followers(subject)
        sent = [w for w in part.words if not w.role and (self.meant.ours(w) or w.tag == "anyone")]
        if part.deed == "send" or (part.deed == "leave" and self.meant.followers(sent)):
            rest = replace(part, words=[word for word in part.words if word not in sent])
            return self._send(sent, rest, clause)
        self._choose(subject, part)
        return replace(part, words=subject + part.words) if part.deed == "shelter" else part

    def _send(self, sent: list[Word], part: Phrase, clause: Clause) -> Phrase | None:
        draft, targets = self.draft, self.meant.targets(part)
        if not sent:
            raise Fault("not_follower", who=targets[0].text) if targets else Fault("unclear")
        named = any(word.kind in ("figure", "party", "me", "we") for word in sent)
        who = self.deeds.doers = self.meant.followers(sent) if named else self.meant.group(sent)
        draft.errand = None
        # Nobody is sent into a fight alone, when the party is there to back them.
        charge = draft.own.foes and (targets or clause.words[-1].text.lower() == "in")
        if who and not (clause.hostile or charge):
            draft.send(who, "then" in clause.joints)
            self._sent = True
        if part.deed == "leave" and not clause.has("guard"):
            draft.stay(firmly=True)
            draft.errand = None
        elif part.deed == "send" and (charge or part.things):
            return replace(part, deed="attack" if charge else "go")
        elif part.deed == "send" and sum(word.is_verb for word in clause.words) < 2:
            raise Fault("unclear")
        return None

    def _choose(self, subject: list[Word], part: Phrase) -> None:
        """Followers leave the party only if told to go or to stay. All else it does with them."""
        draft, who = self.draft, self.deeds.doers
        going = part.deed in WALKS and part.having("place", "orb") and part.deed != "bring"
        if not subject:
            if going and self._sent and draft.errand and draft.errand["plan"]:
                draft.errand = None
        elif not (draft.errand and draft.errand["figures"] == who):
            draft.errand = None
            posted = part.deed in ("stay", "guard", "hold") and part.having("here", "place", "door")
            looks = part.having("hide", "place")
            away = all(map(draft.own.is_away, who))
            if who and (going or posted or away or (looks and self._splits)):
                draft.send(who)
                self._sent = False


def _splits(clause: Clause) -> bool:
    """As in "while we go to the Hall"."""
    subjects = {word.tag for word in clause.lead}
    apart = "others" in subjects or ("we" in subjects and "while" in clause.joints)
    return clause.has("split") or (apart and clause.has("place", "hide") and clause.has(*WALKS))
