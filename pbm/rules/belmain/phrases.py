"""Finding in a clause who is to act, and each deed with the words that say what it is done to."""

from dataclasses import dataclass

from pbm.rules.belmain.clauses import WALKS, Clause, IsOurs
from pbm.rules.belmain.words import Word, vocabulary

# With no object, these only help the next verb, as in "try to" or "go and".
_EMPTY = ("", "vague", "tackle", "carry_on", "take", "give")
_HELPING = (*_EMPTY, "go", "cast", "keep", "check", "search", "bring", "recruit")
# After "to", most verbs give only a purpose. These give another step.
_SEQUELS = ("take", "claim", "press_on", "ignore", "double", "hurry")
_PAIRS = ("breach go", "open go", "stay guard", "leave guard", "stay recruit")
_RESUMED = {"search": "check", "go": "carry_on"}  # to keep searching is to look as before


@dataclass
class Phrase:
    """A deed, and the words that say what it is done to."""

    deed: str
    words: list[Word]
    verb: str = ""  # as typed

    def having(self, *kinds: str) -> list[Word]:
        return [word for word in self.words if word.kind in kinds or word.tag in kinds]

    @property
    def things(self) -> list[Word]:
        return [word for word in self.words if word.is_thing]

    @property
    def strange(self) -> str:
        """Unknown words where its object would stand, as in "attack the weather"."""
        unknown = (word for word in self.words if not word.tag and word.role in ("", "to", "at"))
        return " ".join(word.text for word in unknown)


def phrases(clause: Clause, ours: IsOurs) -> tuple[list[Word], list[Phrase]]:
    lead = clause.lead
    subject = [word for word in lead if ours(word) and not word.role]
    parts: list[Phrase] = []
    for word in clause.words[len(lead) :]:
        if word.is_verb:
            parts.append(Phrase(word.tag, [], word.text.lower()))
        else:
            parts[-1].words.append(word)
    before = [word for word in lead if word not in subject and (word.tag or not parts)]
    merged = parts[:1] or [Phrase("", [])]
    if parts and any(word.role == "to" and word.kind == "place" for word in before):
        merged.insert(0, Phrase("go", before))  # "to the Hall to search it"
    else:
        merged[0].words[:0] = before
    for part in parts[1:]:
        if not _absorb(merged[-1], part, subject, ours):
            merged.append(part)
    for part in merged:
        part.deed = _by_its_nouns(part)
    return subject, merged


def _absorb(last: Phrase, part: Phrase, subject: list[Word], ours: IsOurs) -> bool:
    """Merge a later verb's phrase into the last one, unless it is a step of its own."""
    spells = vocabulary().spells
    objects = [word for word in last.things if not ours(word) and word.tag != "magic"]
    means = part.deed in (*spells, "join", "doom", "peace")  # "hit her with Sleep"
    lulls = last.deed == "send" and means and not any(map(ours, last.things))
    walks = last.deed in WALKS and (objects or last.deed not in _HELPING)
    if walks and part.deed != "join" and not lulls:
        return False
    if (means and last.deed not in spells) or (last.deed in _HELPING and not objects):
        # "Get the magician to cast it", but "put the magician to sleep".
        if not objects and (not means or (part.things and part.deed != "join")):
            subject += [word for word in last.things if ours(word) and not word.role]
        last.words = [word for word in last.words if word not in subject] + part.words
        last.verb = "" if means and last.deed != "go" else part.verb
        resumes = last.deed in ("carry_on", "keep")
        last.verb = f"keep {last.verb}" if resumes and part.deed in WALKS else last.verb
        charms = (last.deed, part.deed) == ("cast", "join")
        last.deed = _RESUMED.get(part.deed, part.deed) if resumes else part.deed
        last.deed = "charm" if charms else last.deed
    elif part.deed in spells and not part.things:
        last.deed = part.deed
    elif objects and part.deed == "claim" and part.verb.endswith("ing"):
        pass  # "stop her claiming"
    elif part.deed in _SEQUELS or f"{last.deed} {part.deed}" in _PAIRS:
        return False
    elif not objects:
        last.words += part.words
    return True


def _by_its_nouns(part: Phrase) -> str:
    """As in "cast a charm" or "have a look"."""
    spells = vocabulary().spells
    for word in part.words:
        if word.form != "noun" or word.tag in ("go", "vague"):
            continue
        spell = word.tag in spells and part.deed not in (
            "ignore",
            "shelter",
            "hold",
            "watch",
            *spells,
        )
        light = part.deed in _EMPTY and word.role in ("", "with", "to")
        if spell or light or word.tag in ("double", "peace"):
            part.verb = ""
            return _RESUMED.get(word.tag, word.tag) if part.deed == "carry_on" else word.tag
    return part.deed
