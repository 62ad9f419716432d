"""Checking a finished plan against its mail: what in it is a guess, and what the mail spoke of that
is not in it. Either is shown in the receipt, and keeps a READY from counting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from pbm.rules.belmain.clauses import CONDITIONS, HOSTILE, WALKS, Clause, Mood
from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.knowledge import Knowledge
from pbm.rules.belmain.mood import is_reported
from pbm.rules.belmain.state import Step
from pbm.rules.belmain.steps import fighting, with_errands
from pbm.rules.belmain.words import Word, vocabulary

# The steps that answer to each deed, by their spell or else their `do`. A spell answers to itself.
_ANSWERS = {
    **dict.fromkeys(WALKS, ("go", "follow", "search", "detect", "acceptance", "take", "send")),
    **dict.fromkeys(("attack", "strike", "knock_out", "doom", "chase"), ("attack", *HOSTILE)),
    **dict.fromkeys(("search", "check", "scout"), ("search", "detect", "take")),
    **dict.fromkeys(("recruit", "join"), ("recruit", "charm")),
    **{deed: (deed,) for deed in ("shoot", "follow", "guard", "fasten", "give", "dismiss")},
    "take": ("take", "search", "detect", "acceptance"),
    "claim": ("acceptance",),
    "recall": ("rejoin",),
}
_ALL_ON = [[who, "at", whom] for who in ("party", "others") for whom in ("figure", "them")]
# With an unknown object these are figures of speech, as in "bring the axe" or "break a leg".
_IDIOMATIC = (
    "bring",
    "recruit",
    "take",
    "give",
    "hold",
    "keep",
    "breach",
    "ignore",
    "stay",
    "send",
)


@dataclass
class Effect:
    """What came of one clause."""

    steps: list[Step] = field(default_factory=list)
    repeats: list[Step] = field(default_factory=list)  # those that an earlier clause had given
    heeded: bool = False  # it changed the draft, or asked for what the rules do anyway
    guessed: bool = False


def guesses(effects: dict[Clause, Effect], draft: Draft) -> list[str]:
    """The clauses that gave a step without saying so in plain words."""
    steps, own = list(with_errands(draft.plan)), draft.own
    asked = any(effect.heeded and _fights_plainly(each, own) for each, effect in effects.items())
    new = any(step not in own.party.plan for step in steps)
    looked = {own.palace.hides[step["hide"]] for step in steps if "hide" in step}

    def is_guess(step: Step, clause: Clause) -> bool:
        if fighting(step):
            listed = "and" in clause.joints and all(word.tag == "name" for word in clause.words)
            joins_in = asked and (listed or _one_enemy(steps, draft))
            if step in own.party.plan:
                return not new
            return not (_fights_plainly(clause, own) or joins_in)
        if new and "hide" in step and step in own.party.plan:
            return False
        if clause.tells_of_others and any(each.has("we", "me") for each in effects):
            return True
        # Among searches, a place with no verb may be one more to search.
        bare = not any(word.is_verb or word.role == "to" for word in clause.words)
        if bare and looked and step.get("place") in set(own.places_to_search) - looked:
            return True
        return effects[clause].guessed

    return _texts(
        clause
        for clause, effect in effects.items()
        for step in effect.steps
        if (new or (effect.guessed and draft.carries_on)) and step in steps
        if all(
            is_guess(step, each)
            for each in effects
            if each is clause or step in effects[each].repeats
        )
    )


def attacks_unasked(effects: dict[Clause, Effect], own: Knowledge) -> bool:
    """Whether a new attack comes of a clause with no word of fighting in it."""
    return any(
        step["do"] == "attack" and step not in own.party.plan
        for clause, effect in effects.items()
        if not (clause.hostile or any(map(vocabulary().is_blunt, clause.words)))
        for step in effect.steps
    )


def tires_unasked(clauses: Iterable[Clause], draft: Draft) -> bool:
    """Whether a double move with a lasting cost was read from such a word as "run"."""
    double, party = {"do": "double"}, draft.own.party
    words = (word for clause in clauses for word in clause.words)
    asked = any(word.tag == "double" or word.text.lower() == "hurry" for word in words)
    return draft.plan.count(double) > max(party.doubles, party.plan.count(double)) and not asked


def _one_enemy(steps: list[Step], draft: Draft) -> bool:
    return len({draft.own.leader_of(s["who"]) for s in steps if fighting(s) and "who" in s}) < 2


def _fights_plainly(clause: Clause, own: Knowledge) -> bool:
    english, plain = vocabulary(), own.foes and all(word.tag for word in clause.words)
    said = [word for word in clause.words if word.tag not in ("filler", "please")]
    if [word.kind for word in said] in _ALL_ON and said[1].text.lower() == "on":
        return True
    return any(
        (word.tag in HOSTILE and not english.is_mild(word)) or (plain and english.is_blunt(word))
        for word in clause.words
        if word.tag in (*HOSTILE, "tackle")
    )


def skimmed(clauses: Sequence[Clause], draft: Draft, plan: list[Step]) -> list[str]:
    """Those that were passed over, but for any in which nothing of substance can be lost."""
    dealt = set(_dealt_with(draft.own, plan))
    ours = set(draft.own.people)
    sought = any(step["do"] == "take" or step.get("spell") == "acceptance" for step in plan)

    def is_idle(clause: Clause) -> bool:
        names = {name for word in clause.words for name in word.fits.get(word.kind, ())}
        deeds = {word.tag for word in clause.words if word.is_deed}
        if deeds == {"peace"}:  # an offer to another player
            return bool(names) and names.isdisjoint(dealt)
        if deeds:
            strange = any(word.side and not word.tag for word in clause.words)
            return strange and names <= ours and deeds <= set(_IDIOMATIC)
        if clause.has("sceptre", "orb"):
            return sought and not names
        called = clause.has("you") or clause.words[-1].kind == "figure"
        return bool(names) and names <= dealt | (ours if called else set())

    idle = _texts(filter(is_idle, clauses))
    return [text for text in draft.skimmed if text not in idle]


def omissions(
    clauses: Sequence[Clause], effects: dict[Clause, Effect], draft: Draft, plan: list[Step]
) -> list[str]:
    """The clauses with a place, a figure or a deed in them that the plan has nothing for."""
    planned = set(_names(draft, plan))
    names = planned | draft.barred
    done = {step.get("spell", step["do"]) for step in with_errands(plan)}
    done |= {"take"} if draft.own.has_sceptre else set()

    # The mail has said in so many words where to go, or with whom to deal.
    led = all(each.has("name", "orb", "carry_on") for each in effects if effects[each].steps)
    led &= any(effect.heeded and not each.has("ready") for each, effect in effects.items())

    def is_left(word: Word, clause: Clause, effect: Effect) -> bool:
        somewhere, past = word.kind in ("place", "hide"), clause.has("was")
        if clause.mood is Mood.NEGATED:
            return _is_preferred(word, clause) and planned.isdisjoint(word.fits[word.kind])
        if clause.mood is Mood.REMARK and past and (led or not somewhere):
            return False
        if word.tag == "name":
            mere = word.kind == "hide" and not clause.has("be")  # "stupid chest"
            accounted = (mere or clause.has("they", "figure", "failed")) and not clause.asks
            if led and _is_aside(clause) and (accounted or not somewhere):
                return False
            left = names.isdisjoint(word.fits[word.kind])
            ordered = clause.mood is Mood.COMMAND and not effect.heeded and not clause.has("you")
            ordered &= (
                sum(each.tag not in ("filler", "the") for each in clause.words) > 1
                and len(clause.words) > 2
            )
            return left and word.role not in ("from", "past") and (word.kind != "figure" or ordered)
        answers = (word.tag,) if word.tag in vocabulary().spells else _ANSWERS.get(word.tag)
        if effect.heeded or not (word.is_verb and answers):
            return False
        if (
            word.tag == "go"
            and clause.words[-1] is word
            and any(each.steps for each in effects.values())
        ):
            return False  # "let's go and attack her"
        if clause.has("willing") and "recruit" in done:
            return False
        theirs = clause.words[0].kind == "figure" and set(draft.own.people).isdisjoint(
            clause.words[0].fits["figure"]
        )
        if (
            (theirs or word.tag in ("join", "doom"))
            and clause.mood is Mood.REMARK
            and _is_aside(clause)
        ):
            return False
        if clause.mood is Mood.COMMAND and word.tag in WALKS and clause.words[-1] is not word:
            return any(each.kind == "figure" and not each.role for each in clause.words[1:])
        return done.isdisjoint(answers) and _may_be_an_order(clause, word)

    return _texts(
        clause
        for clause in clauses
        if not is_reported(clause)
        if any(is_left(word, clause, effects.get(clause, Effect())) for word in clause.words)
    )


def _is_preferred(word: Word, clause: Clause) -> bool:
    """As the first place is in "the Hall not the Cellar"."""
    said = [each for each in clause.words if each.kind in ("place", "hide", "not", "nobody")]
    return word.tag == "name" and word in said[:1] and said[-1] is not word and bool(said[-1].fits)


def _is_aside(clause: Clause) -> bool:
    """Whether it tells of other people, or of how things are, and can be no order of hers."""
    told = clause.mood in (Mood.REMARK, Mood.QUESTION) and not clause.joints & {*CONDITIONS, "then"}
    hers = clause.tells_of_others or clause.follows_if or clause.has("lets", "please")
    hers |= any(word.tag == "we" for word in clause.words) and clause.has("will", *WALKS)
    stated = (
        clause.has("they", "be", "figure", "failed", "gesture", "aside", "two", "three")
        or len(clause.words) < 4
    )
    return told and stated and not hers


def _may_be_an_order(clause: Clause, verb: Word) -> bool:
    """Unlike a question, or what is said of somebody else or of the past."""
    if clause.mood is Mood.COMMAND and not clause.joints & CONDITIONS:
        return True
    elsewhere = any(
        word.tag in ("they", "them", "anyone", "was", "not", "wh", "aside") for word in clause.lead
    )
    return not (verb.form or clause.asks or elsewhere or clause.has("aside"))


def _dealt_with(own: Knowledge, steps: list[Step]) -> list[str]:
    aims = {own.leader_of(step["who"]) for step in steps if "who" in step}
    return [name for name in own.party.seen if own.leader_of(name) in aims]


def _names(draft: Draft, plan: list[Step]) -> Iterator[str]:
    """All that the plan deals with or passes, and all that it has no more need to."""
    own, palace = draft.own, draft.own.palace
    steps = list(with_errands(plan))
    yield from _dealt_with(own, steps)
    yield from (*own.people, *palace.doors, *own.party.empty, palace.place_of[own.at])
    yield from (step[key] for step in steps for key in ("place", "hide") if key in step)
    yield from (palace.hides[step["hide"]] for step in steps if "hide" in step)
    yield from (palace.hides[hide] for hide in own.party.empty)
    yield from palace.hides if own.party.sceptre else ()
    for leg in own.legs(plan):
        yield from (palace.place_of[leg["at"]], *leg["via"])


def _texts(clauses: Iterable[Clause]) -> list[str]:
    return list(dict.fromkeys(clause.text for clause in clauses))
