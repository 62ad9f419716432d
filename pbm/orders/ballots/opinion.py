"""What the model makes of one mail, and the odds at which that is acted on."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from pbm.api import Form
from pbm.orders import english, mood
from pbm.orders.attempts import attempt
from pbm.orders.ballots.guards import is_unsafe
from pbm.orders.ballots.network import networks, odds
from pbm.orders.ballots.tokens import NAME, SLIP, VOTING, Token, tokens_of
from pbm.orders.bearing import Read
from pbm.orders.clauses import Force
from pbm.orders.context import Context
from pbm.orders.declarations import Declaration
from pbm.orders.found import Found, distinct, doubted
from pbm.orders.patterns import slots_of

# Logarithms of odds, chosen on mails that the model had not been fitted to.
_SURE = 2.5  # above it, "lynch" will do for "vote", and no lead-in is held against the vote
_COUNTS = 2.0  # above it, a vote that the grammar missed counts
_LIKELY = -1.0  # above it, a name is suggested, and keeps another from counting
_DOUBTED = -1.5  # below it, a vote that the grammar found is asked about
_MARKED = -2.5  # lowers that for capitals, bold or a colon, unless it reads as half meant
_ASKED = 2.5  # above it, a sentence earns a question. Each sign of a vote lowers that:
_A_NAME, _A_VERB, _THE_SENDER, _FEW_WORDS = 1.4, 1.1, 1.0, 1.0
_MUSING = 5.0  # raises it

_CONDEMNING = {"lynch", "eliminate", "elimination", "hammer", "hammering"}


class Opinion:
    def __init__(self, form: Form, mail: Sequence[Read], context: Context) -> None:
        self._form, self._mail, self._context = form, mail, context
        self._parts = [each.part for each in mail]
        self._tokens = tokens_of(self._parts, context, networks()[0].words)
        self._cast: dict[str, float] = {}  # by player, at their likeliest mention
        self._mention: dict[str, Token] = {}
        self._meant: dict[int, float] = {}  # by part
        judged = odds(tuple(each.word for each in self._tokens))
        for token, (cast, meant) in zip(self._tokens, judged, strict=True):
            self._meant[token.part] = max(meant, self._meant.get(token.part, meant))
            if token.word == NAME and cast >= self._cast.get(token.keys[0], cast):
                self._cast[token.keys[0]], self._mention[token.keys[0]] = cast, token
        self._likely = [key for key, cast in self._cast.items() if cast > _LIKELY]

    def revised(self) -> list[Read]:
        """The grammar's reading, with the model's vote in place of its own tries at that, or else
        with the model's doubts."""
        said = [one.found for each in self._mail for one in each.declarations]
        if (
            len(distinct(found.args for found in said if found.form is self._form and found.args))
            > 1
        ):
            return list(self._mail)  # they are asked about as rivals
        number, vote = self._vote() or (0, None)
        if vote and all(_gives_way(found, vote.found) for found in said):
            kept = [
                [one for one in each.declarations if one.found.form is not self._form]
                for each in self._mail
            ]
            kept[number].append(vote)
        else:
            kept = [
                [self._judged(one, number) for one in each.declarations]
                for number, each in enumerate(self._mail)
            ]
        return list(map(Read, self._parts, kept))

    def attempts(self) -> dict[int, Found]:
        """The parts whose writer may believe that they give a vote, by number."""
        meant = {self._mention[key].part: [key] for key in self._likely if self._cast[key] > 0}
        best = max(self._meant.values(), default=0)
        for number, its in self._meant.items():
            tokens = self._within(number, number)
            own_verb = its > _ASKED and any(each.word in VOTING for each in tokens)
            if its != best and not own_verb:
                continue
            if its > _bar(tokens) + _MUSING * self._only_muses(tokens):
                named = [key for each in tokens for key in each.keys]
                slips = [key for each in tokens if each.word == SLIP for key in each.keys]
                likely = [key for key in self._likely if key in named or not named]
                meant[number] = likely or slips
        return {
            number: attempt(self._form, self._parts[number].sentence, self._context, keys)
            for number, keys in meant.items()
        }

    def _only_muses(self, tokens: list[Token]) -> bool:
        """Whether in each word of voting the grammar sees a question, a denial or a report."""
        verbs = [each for each in tokens if each.word in VOTING]
        text = self._parts[tokens[0].part].sentence.text
        return bool(verbs) and all(mood.only_muses(text, each.start, each.end) for each in verbs)

    def _vote(self) -> tuple[int, Declaration] | None:
        """The model is trusted only with one name, near a word such as "vote"."""
        if len(self._likely) != 1:
            return None
        [key] = self._likely
        cast, name = self._cast[key], self._mention[key]
        words = VOTING | _CONDEMNING if cast > _SURE else VOTING
        verbs = (each for each in self._tokens if each.word in words)
        verb = min(verbs, key=lambda each: abs(each.part - name.part), default=None)
        if cast < _COUNTS or not verb:
            return None
        between = self._within(*sorted((verb.part, name.part)))
        if is_unsafe(verb, name, between, self._parts, self._context):
            return None
        sentence = self._parts[verb.part].sentence
        own = [each for each in (verb, name) if each.part == verb.part]
        lead = "" if cast > _SURE else sentence.text[: min(each.start for each in own)]
        aside = sentence.text[max(each.end for each in own) :]
        args = {slots_of(self._form)[0].argument: key}
        found = Found(self._form, args, sentence.typed, sentence.lines, False, None)
        return verb.part, Declaration(found, Force.STATED, lead, aside)

    def _judged(self, said: Declaration, number: int) -> Declaration:
        """It can doubt only a vote whose name it saw, and not a name alone: it sees no colour."""
        tokens, found = self._within(number, number), said.found
        if found.form is not self._form or self._context.index.fits(
            self._parts[number].sentence.flat
        ):
            return said
        seen = {each.keys[0] for each in tokens if each.word == NAME}
        marked = said.force in (Force.CAPITALS, Force.SET_OFF)
        least = _DOUBTED + _MARKED * (marked and self._meant.get(number, 0) < _ASKED)
        if any(key in seen and self._cast[key] < least for key in found.args.values()):
            return replace(said, found=doubted(found, "hedged"))
        return said

    def _within(self, first: int, last: int) -> list[Token]:
        return [each for each in self._tokens if first <= each.part <= last]


def _bar(sentence: list[Token]) -> float:
    """The odds above which it earns a question."""
    names = [at for at, each in enumerate(sentence) if each.keys]
    lead = sentence[: names[-1]] if names else sentence
    verb = any(each.word in VOTING for each in sentence)
    sender = any(each.word in english.FIRST_PERSON for each in lead)
    if not (names or verb):
        return inf
    if all(each.keys or each.word in ("BOLD", "PLAIN", "LINE") for each in sentence):
        return _ASKED  # a heading
    aimed = bool(names) or len(sentence) == 2  # "vote bbo" names somebody, if only by a slip
    terse = len(sentence) <= 4 and not (verb or sender)  # "Fine. Bob."
    return _ASKED - _A_NAME * aimed - _A_VERB * verb - _THE_SENDER * sender - _FEW_WORDS * terse


def _gives_way(found: Found, vote: Found) -> bool:
    """Whether it stands apart from this vote, or is only another reading of it."""
    if found.form is not vote.form:
        return found.lines != vote.lines
    if not found.doubt:
        return found.args == vote.args and not found.exact
    failed = found.doubt in ("unclear", "hedged")
    return failed and (vote.args in found.suggestions or found.lines == vote.lines)
