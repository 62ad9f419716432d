"""Going through a mail's clauses: which are obeyed, which are passed over, and which spoil it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pbm.rules.belmain.amending import amend
from pbm.rules.belmain.clauses import CONDITIONS, Clause, Mood
from pbm.rules.belmain.conditions import Scope, scope_of
from pbm.rules.belmain.deeds import Deeds
from pbm.rules.belmain.doers import Doers
from pbm.rules.belmain.doubts import Effect
from pbm.rules.belmain.draft import Draft
from pbm.rules.belmain.mood import set_moods
from pbm.rules.belmain.naming import Directory, Fault
from pbm.rules.belmain.phrases import Phrase, phrases
from pbm.rules.belmain.referents import PEOPLE, Referents
from pbm.rules.belmain.state import Step
from pbm.rules.belmain.steps import with_errands
from pbm.rules.belmain.words import Word, vocabulary

_PASSABLE = ("unclear", "hedged", "negated", "nobody", "no_sceptre", "broken")
# In a clause with unknown words, these show that it was misread, and likely only talk.
_MISFITS = ("taken", "no_hide", "own", "not_away", "not_follower", "target")
# The kinds of thing that a list may go on with, after each deed.
_LISTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("check", "search", "detect"), ("hide", "place")),
    **dict.fromkeys(("recruit", "attack", "strike", "shoot", "dismiss", "charm", "sleep"), PEOPLE),
    **dict.fromkeys(("ignore", "leave"), ("name",)),
    "fasten": ("door",),
}


class Stuck(Exception):
    def __init__(self, clause: Clause | None, fault: Fault) -> None:
        self.clause, self.fault = clause, fault


class Sifter:
    def __init__(
        self, draft: Draft, directory: Directory, mail: list[list[Clause]], guess: int | None
    ) -> None:
        """With a `guess` it settles every doubt, for a plan to suggest."""
        self.draft, self.directory, self.mail, self.guess = draft, directory, mail, guess
        self.meant = meant = Referents(draft, guess)
        self.deeds = deeds = Deeds(draft, meant)
        set_moods(mail, draft.own, meant.ours)
        self.clauses = [clause for sentence in mail for clause in sentence]
        self.commands = [
            each
            for each in self.clauses
            if each.mood is Mood.COMMAND and not each.joints & CONDITIONS
        ]
        self.doers = Doers(deeds, self.commands)
        self.passed: list[Stuck] = []
        self.effects: dict[Clause, Effect] = {}
        self._deferred: Clause | None = None  # the one whose order is the draft's `or_else`
        deeds.lists = sum(clause.has("place") for clause in self.commands) > 1
        for clause in self.commands:
            deeds.meets |= clause.hostile or clause.has("recruit", "join", "charm", "take")
            if not clause.has("ignore", "leave", "past"):
                people = (word.owner or word for word in clause.words)
                named = (word.fits["figure"] for word in people if word.kind == "figure")
                meant.ahead += [names[0] for names in named if len(names) == 1]

    def read(self) -> None:
        draft = self.draft
        scope = Scope.PLAIN
        for sentence in self.mail:
            draft.errand = draft.condition = self.deeds.before = None
            scope = scope if "otherwise" in sentence[0].joints else Scope.PLAIN
            trailing, self.deeds.doers = False, []
            for clause in sentence:
                if clause.joints & CONDITIONS and not clause.quoted:
                    with self._noting(clause):
                        scope, trailing = self._suppose(clause, len(sentence) == 1), clause.trailing
                    continue
                if "otherwise" in clause.joints:
                    scope = scope_of(clause, self.deeds, scope)
                goes_on = "then" in clause.joints and clause.has("claim", "acceptance", "carry_on")
                if scope is Scope.NEEDLESS and goes_on and not clause.follows_if:
                    scope = Scope.PLAIN
                with self._noting(clause) as effect:
                    self._try(clause, scope := Scope.PLAIN if "so" in clause.joints else scope)
                    needless = scope is Scope.NEEDLESS and not clause.has("go", "hurry", "flee")
                    effect.heeded = needless or clause.has("need")
                if trailing:
                    scope, trailing, draft.condition = Scope.PLAIN, False, None
        if self.guess is not None and not (draft.decided or draft.or_else):
            self._grasp()

    def finish(self) -> list[Step] | None:
        draft = self.draft
        before, guesses = list(with_errands(draft.plan)), draft.guesses
        try:
            plan = draft.finish()
        except Fault as fault:
            raise Stuck(None, fault) from None
        if self._deferred and draft.at_last:
            steps = [step for step in with_errands(draft.plan) if step not in before]
            self.effects[self._deferred] = Effect(
                steps, heeded=True, guessed=draft.guesses > guesses
            )
        return plan

    @contextmanager
    def _noting(self, clause: Clause) -> Iterator[Effect]:
        draft, effect = self.draft, self.effects.setdefault(clause, Effect())
        before, or_else = draft.saved(), draft.or_else
        yield effect
        old = list(with_errands(before["plan"]))
        effect.steps = [step for step in with_errands(draft.plan) if step not in old]
        effect.repeats = draft.repeats[len(before["repeats"]) :]
        effect.guessed = draft.guesses > before["guesses"]
        effect.heeded |= draft.saved() != before
        if draft.or_else is not or_else:
            self._deferred = clause

    def _suppose(self, clause: Clause, alone: bool) -> Scope:
        try:
            scope = scope_of(clause, self.deeds)
        except Fault as fault:
            raise Stuck(clause, fault) from None
        if alone and scope is not Scope.PLAIN and self.draft.fights and self.guess is None:
            raise Stuck(clause, Fault("hedged"))  # it may belong to the line above
        self.meant.note(clause.words)
        return scope

    def _try(self, clause: Clause, scope: Scope) -> None:
        draft, saved = self.draft, self.draft.saved()
        try:
            self._second_thoughts(clause)
            self._read(clause, scope)
        except Fault as fault:
            lost = fault.facts.get("kind") == "place" and _names_a_place(clause)
            unknown = fault.note == "name" and not (fault.facts["options"] or lost)
            passable = unknown or fault.note in _PASSABLE or self.guess is not None
            passable |= fault.note in _MISFITS and not all(word.tag for word in clause.words)
            if fault.facts.get("fatal") or not passable:
                raise Stuck(clause, fault) from None
            draft.restore(saved)
            self.passed.append(Stuck(clause, fault))
            if _like_an_order(clause):
                draft.pass_over(clause.text)
        if clause.mood is not Mood.NEGATED:
            self.meant.note(
                w for w in clause.words if clause.mood is not Mood.COMMAND or not w.role
            )

    def _second_thoughts(self, clause: Clause) -> None:
        """Words that may take back what came before leave nothing safe to obey."""
        draft, last = self.draft, self.deeds.before
        tags = {word.tag for word in clause.words} - {"filler"}
        to_a_friend = "comma" in clause.joints and last and draft.fights and tags == {"name"}
        if clause.has("joke") or (to_a_friend and self.directory.is_player(clause.text)):
            raise Fault("hedged", fatal=True)
        retracts = draft.plan and (clause.words[0].tag == "retract" or tags == {"not"})
        either = "or" in clause.joints and last and last.deed not in ("ignore", "recruit", "charm")
        either = either and clause.mood is Mood.COMMAND
        given = [each for each, effect in self.effects.items() if effect.steps]
        if retracts and len(given) == 1 and _withdraws(clause) and given[0] is not clause:
            given[0].mood, self.effects[given[0]] = Mood.NEGATED, Effect()
        elif (retracts or either) and self.guess is None:
            raise Fault("hedged", fatal=True)
        if retracts or (either and self.guess):
            draft.restore(Draft(draft.own).saved())

    def _read(self, clause: Clause, scope: Scope) -> None:
        tags = {word.tag for word in clause.words}
        if "ready" in tags and tags <= {"ready", "we", "be", "filler", "party", "please"}:
            self.draft.ready |= scope is Scope.PLAIN and not clause.asks
            return
        if clause.mood in (Mood.REMARK, Mood.QUESTION) or scope is Scope.NEEDLESS:
            return
        later = self.clauses[self.clauses.index(clause) + 1 :][:1] if clause in self.clauses else []
        manner = [w for each in later if not each.hostile for w in each.words] + clause.words
        self.deeds.warn = not any(word.tag == "warn" and word.role == "without" for word in manner)
        subject, parts = phrases(clause, self.meant.ours)
        if clause.has("place_in_line") and not clause.has("place", "hide"):
            aimed = any(self.meant.targets(part) for part in parts)
            parts = parts if aimed else [Phrase("shelter", clause.words)]
        for part in parts:
            if clause.mood is Mood.NEGATED:
                self._forbid(part)
            elif self._allowed(clause, scope):
                opens = any(clause is sentence[0] for sentence in self.mail)
                amend(self.meant, clause, part, opens, last=clause in self.commands[-1:])
                self._obey(subject, self._listed(part, clause, subject), clause)

    def _allowed(self, clause: Clause, scope: Scope) -> bool:
        """False if the clause is dealt with. One that must be asked about raises a Fault."""
        draft = self.draft
        if clause.hostile and clause.has("need"):
            return False
        if clause.hostile and scope is not Scope.PLAIN and {"do": "guard"} in draft.steps:
            draft.granted += 1  # that is what a guard does
            return False
        if clause.hostile and scope is Scope.COMERS and not draft.own.foes:
            self.deeds.all_comers(Phrase("guard", []))
            return False
        if clause.has("hold", "shelter") and not clause.has("name") and scope is not Scope.PLAIN:
            return False  # a party defends itself without orders
        rash = clause.has("flee") or ((clause.hostile or clause.has("guard")) and not draft.fights)
        unsure = scope in (Scope.UNTESTABLE, Scope.COMERS) or (scope is Scope.HARMLESS and rash)
        unsure &= not (scope is Scope.UNTESTABLE and self._invites(clause))
        unsure |= "or" in clause.joints and not (
            self.deeds.before and self.deeds.before.deed == "ignore"
        )
        if self.guess is not None:
            alternative = any("otherwise" in each.joints for each in self.commands)
            supposed = clause.hostile and scope is not Scope.PLAIN
            return not (unsure and (draft.plan or draft.or_else or alternative or supposed))
        if unsure or clause.mood is Mood.DOUBTFUL:
            raise Fault("hedged")
        return True

    def _invites(self, clause: Clause) -> bool:
        """To ask a stranger costs nothing, so no condition need stand in its way."""
        asks = clause.has("recruit", "join") or (clause.has("take") and clause.has("figure"))
        return asks and self.meant.is_stranger(Phrase("recruit", clause.words))

    def _forbid(self, part: Phrase) -> None:
        draft = self.draft
        if part.having("you") and not part.deed:
            return  # "oh no you don't, Bram"
        named = [word for word in part.having("name") if not self.meant.ours(word)]
        if part.deed == "attack" and draft.attacks and not (named or part.having("them")):
            raise Fault("hedged", fatal=self.guess is None)
        for word in named if part.deed or all(each.tag for each in part.words) else ():
            if len(word.fits[word.kind]) == 1 or word.kind != "figure":
                draft.bar(word.fits[word.kind], part.deed)
        if part.deed in ("attack", "strike", "chase", "shoot"):
            draft.peace = True
        elif part.deed in ("go", "flee", "hurry") and not named:
            draft.stay(firmly=False)
        elif (named or part.deed) and not draft.decided:
            self.passed.append(Stuck(None, Fault("negated")))

    def _listed(self, part: Phrase, clause: Clause, subject: list[Word]) -> Phrase:
        """With no verb, it may be the next of a list, as in "search the desk and the chest"."""
        last, rest = self.deeds.before, part.having("two", "three", "others", "other")
        rest += [word for word in subject if word.tag == "others" and word is clause.words[-1]]
        goes_on = part.deed in ("", "vague") and clause.joints & {"and", "then"}
        if self.draft.looks and rest and goes_on and not clause.has("name"):
            return Phrase("check", [replace(rest[0], tag="all")])
        if part.deed or not last or not part.having(*_LISTS.get(last.deed, ())):
            return part
        odd = not all(word.tag for word in part.words) and last.deed not in ("recruit", "charm")
        onward = any(word.role == "to" for word in part.having("place"))
        # A list goes on only from its first item: "detect, then the Hall" has none.
        onward |= bool(part.having("place")) and not last.having(
            "name", "all", "there", "two", "three"
        )
        onward |= last.deed == "ignore" and not last.having("name", *PEOPLE)
        if last.deed == "ignore" and "comma" in clause.joints and part.having("place", "hide"):
            instead = any(
                word.text.lower() in ("instead", "please", "first") for word in part.words
            )
            onward |= instead or not last.having("place", "hide")
        if odd or onward or (subject and last.deed in vocabulary().spells):
            return part
        if "but" in clause.joints:
            raise Fault("hedged", fatal=True)
        return replace(part, deed=last.deed, verb=last.verb)

    def _obey(self, subject: list[Word], part: Phrase, clause: Clause) -> None:
        draft, unknown = self.draft, not all(word.tag for word in part.words)
        if not (part.deed or part.things or part.having("again", "assent", "haste")):
            if unknown and clause.words[0] in subject and self.meant.followers(subject):
                self.deeds.doers = self.meant.followers(subject)
                return self.deeds.act("unclear" if self.guess is None else "implied", part)
            return None  # a signature, or a call to the party
        if left := self.doers.assign(subject, part, clause):
            self.deeds.do(left)
        if unknown and not part.deed:
            draft.pass_over(clause.text)  # its verb is unknown, so its deed is a guess
        step = draft.steps[-1] if draft.steps and part.deed not in _LISTS else {}
        deed = (
            "check" if "hide" in step else "recruit" if step.get("do") == "recruit" else part.deed
        )
        deed = "attack" if step.get("do") == "attack" and part.deed == "tackle" else deed
        self.deeds.before = replace(part, deed=deed)
        return None

    def _grasp(self) -> None:
        """For want of any command, guess from a question, or from the things that are named."""
        self.draft.at_last = True
        for clause in sorted(self.clauses, key=lambda each: each.mood is not Mood.QUESTION):
            if not (clause.has("not", "nobody", "failed") or self.draft.plan):
                things = [word for word in clause.words if word.is_thing]
                words = things if things and clause.mood is not Mood.QUESTION else clause.words
                self._try(replace(clause, words=words, mood=Mood.COMMAND), Scope.PLAIN)


def _withdraws(clause: Clause) -> bool:
    """As "scratch that" and "actually no" do. A mere "actually" may add to what came before."""
    first, *rest = clause.words
    bare = first.tag == "retract" and all(word.tag in ("not", "filler") for word in rest)
    return bare and (clause.has("not") or first.text.lower() not in ("actually", "oops", "i mean"))


def _names_a_place(clause: Clause) -> bool:
    """As "to the attic" and "to Narnia" do, and "to glory" does not."""
    unknown = (word for word in clause.words if not word.tag and word.role == "to")
    return any(word.side or word.text.istitle() for word in unknown)


def _like_an_order(clause: Clause) -> bool:
    """Unlike a name that is called out, or a few words of no known kind."""
    acts = any(word.is_verb and word.tag not in ("vague", "tackle") for word in clause.words)
    odd = not all(word.tag for word in clause.words) and clause.has("name", "orb", "sceptre")
    sequel = "then" in clause.joints and not clause.has("here")
    return acts or odd or sequel or clause.has("place", "hide")
