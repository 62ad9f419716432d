"""Which questions are polite orders."""

from pbm.rules.belmain.clauses import CONDITIONS, Clause, IsOurs, Mood
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.steps import fighting
from pbm.rules.belmain.words import vocabulary

_REQUESTS = ("can", "could", "would", "will", "shall", "may")


def as_asked(sentence: list[Clause], clause: Clause, own: Knowledge, ours: IsOurs) -> Mood:
    """What is left of a command, given the question that it may be part of."""
    return _asking(_request(sentence, clause), own, ours)


def _request(sentence: list[Clause], clause: Clause) -> list[Clause]:
    """The sentence without what leads up to its request: "I am lost, can Osric scan?". Nothing, if
    the clause is among what does, and so is not asked."""
    for number in reversed(range(1, len(sentence))):
        first = next(word for word in sentence[number].words if word.tag != "filler")
        asks = first.tag == "lets" or first.text.lower() in _REQUESTS
        if asks and not sentence[number].joints & {"or", *CONDITIONS}:
            if number <= sentence.index(clause):
                return sentence[number:]
            if "but" in sentence[number].joints and clause.words[0].is_verb and not clause.hostile:
                return []
    return sentence


def _asking(sentence: list[Clause], own: Knowledge, ours: IsOurs) -> Mood:
    """The most that a sentence can be, if it is put as a question. "Could we go to the Hall?"
    asks for it, but to start a fight it takes a "please", a spell or a follower's name."""
    words = [word for clause in sentence for word in clause.words if word.tag != "filler"]
    if not words or (words[-1].tag == "please" and (words[0].is_verb or words[0].kind == "figure")):
        return Mood.COMMAND
    if words[0].kind == "figure" and [word.tag for word in words[1:3]] == ["will", "you"]:
        words = words[ours(words[0]) :]  # "Osric, would you lead us there?"
    first, inverted = words[0], [word.tag for word in words[1:2]] == ["we"]
    if not (sentence[0].asks or (inverted and first.tag in ("will", "be"))):
        return Mood.COMMAND
    opener, tags = first.text.lower(), {word.tag for word in words}
    subject = next((word for word in words if word.is_thing), first)
    to_us = ours(subject) or subject.tag == "you"
    if first.tag in ("lets", "please") or (opener in _REQUESTS and to_us) or "join" in tags:
        sure = "please" in tags or any(map(fighting, own.party.plan[:1]))
        sure |= bool(tags & {"guard", "anyone"})  # it waits for a fight, and starts none
        sure |= to_us and bool(subject.kind == "figure" or tags & vocabulary().spells)
        return Mood.COMMAND if sure or not any(c.hostile for c in sentence) else Mood.DOUBTFUL
    terse = (first.is_verb and not inverted) or (
        first.tag in ("name", "the", "") and len(words) < 4
    )
    return Mood.DOUBTFUL if terse else Mood.QUESTION
