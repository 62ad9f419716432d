"""The three variants, as the engine sees them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import ClassVar

from pbm.api import (
    PUBLIC,
    TEMPLATES,
    Dice,
    Event,
    Names,
    Order,
    Outcome,
    Pace,
    Ruleset,
    Seat,
    Setting,
    SettingError,
    Settings,
    Setup,
    Status,
    Verdict,
    Wait,
    fact,
    refuse,
)
from pbm.rules.curse import bot, fates, messages, orders, scores, voting
from pbm.rules.curse.cave import Cave, Variant, apply
from pbm.rules.curse.day import end_day
from pbm.rules.curse.deal import deal, special_counts
from pbm.rules.curse.forms import forms_of, vocabularies_of
from pbm.rules.curse.night import end_night
from pbm.rules.curse.settings import ADVANCED, COMMON, PLAYER, allowed_characters, paces_of
from pbm.rules.curse.view import View, view_of
from pbm.rules.hidden.messages import MOST_RESULTS, results_due
from pbm.rules.hidden.reveal import reveal, status

_VOCABULARIES: Mapping[Variant, Mapping[str, Names]] = {
    variant: vocabularies_of(variant) for variant in ("basic", "advanced", "table")
}


class Curse(Ruleset[Cave, View]):
    variant: ClassVar[Variant] = "basic"
    title = "The Curse of Ne-Gok-Sa"
    players = range(9, 24)
    templates = TEMPLATES / "curse"
    forms = forms_of(variant)
    settings: ClassVar[Sequence[Setting]] = COMMON
    player_settings = PLAYER
    league = "curse"
    letters_a_day = MOST_RESULTS

    def review(self, settings: Settings, players: int) -> None:
        have, need = len(allowed_characters(settings)), self._cave_size(players)
        if have < need:
            raise SettingError(
                f"{need} players need {need} characters, and the file allows {have}. Add more.",
                "characters",
            )

    def _cave_size(self, players: int) -> int:
        """The largest cave that this many could be dealt into, once they are enough."""
        caves = max(1, -(-players // self.players[-1]))
        return max(self.players[0], -(-players // caves))

    def characters(self, settings: Settings) -> Sequence[str]:
        return allowed_characters(settings)

    def paces(self, settings: Settings) -> Mapping[str, Pace]:
        return paces_of(settings)

    def calendar(self, settings: Settings) -> Sequence[Wait]:
        return [Wait(f"{half} {n}", half.lower()) for n in (1, 2, 3) for half in ("Day", "Night")]

    def new(self, setup: Setup) -> Cave:
        return Cave(setup, self.variant, {entrant.seat: "active" for entrant in setup.entrants})

    def apply(self, state: Cave, event: Event) -> None:
        apply(state, event)

    def start(self, state: Cave, dice: Dice) -> Iterable[Event]:
        return deal(state, dice)

    def wait(self, state: Cave) -> Wait | None:
        if state.revealed:
            return Wait(state.phase, "awards") if state.timer == "awards" else None
        over = state.decided or state.cut_short
        if state.timer == "night":
            return Wait(state.phase, "night", over=over, secret=True)
        awaited = frozenset(() if state.day_victim else set(state.active) - set(state.votes))
        return Wait(state.phase, state.timer, over=over, awaited=awaited)

    def view(self, state: Cave, seat: Seat | None) -> View:
        return view_of(state, seat)

    def check(self, view: View, order: Order, names: Names) -> Verdict:
        return orders.check(view, order)

    def obey(self, state: Cave, order: Order, dice: Dice) -> Iterable[Event]:
        return orders.obey(state, order)

    def expire(self, state: Cave, dice: Dice) -> Iterator[Event]:
        if state.revealed:
            yield from scores.close_awards(state)
            return
        if not state.decided:
            yield from (end_night if state.timer == "night" else end_day)(state, dice)
        else:
            yield from voting.shelve(state)
        if state.decided:
            yield reveal(state)

    def remove(self, state: Cave, seat: Seat, dice: Dice) -> Iterable[Event]:
        return fates.summon(state, seat)

    def revive(self, state: Cave, seat: Seat, dice: Dice) -> Iterable[Event]:
        return fates.revive(state, seat)

    def outcome(self, state: Cave) -> Outcome | None:
        if not state.revealed:
            return None
        if state.winner is None:
            return Outcome(cancelled=True)
        return Outcome(points={row["seat"]: row["total"] for row in scores.score_sheet(state)})

    def letters_due(self, state: Cave, seats: int) -> int:
        return results_due(state, len(state.active)) if state.timer == "night" else 0

    def posted(self, state: Cave, seat: Seat) -> Iterator[Event]:
        if seat in state.silent:
            yield fact("heard", PUBLIC, seat=seat)

    def handover(self, state: Cave, seat: Seat) -> Iterable[Event]:
        return messages.hand_over(state, seat)

    def removed(self, state: Cave, seat: Seat) -> bool:
        return state.states.get(seat) == "summoned"

    def vocabularies(self, view: View) -> Mapping[str, Names]:
        return _VOCABULARIES[self.variant]

    def status(self, state: Cave, names: Names, spoilers: bool) -> Status:
        votes = state.counted_votes if spoilers else state.votes
        named = {names.name(voter): names.name(target) for voter, target in votes.items()}
        return status(state, state.states, named, spoilers, known={})

    def bot(self, state: Cave, seat: Seat, names: Names, random: Random) -> Sequence[str]:
        return bot.Bot(state, seat, names, random).mails()


class AdvancedCurse(Curse):
    variant = "advanced"
    title = "The Curse of Ne-Gok-Sa, advanced"
    forms = forms_of("advanced")
    settings = (*COMMON, *ADVANCED)
    requires = ("curse", "curse-table")

    def review(self, settings: Settings, players: int) -> None:
        super().review(settings, players)
        size = self._cave_size(players)
        have, need = len(settings["special_roles"]), special_counts(size)[-1]
        if have < need:
            raise SettingError(
                f"A game of {size} may use {need} special roles, and this names {have}. "
                "Name more, or delete the key to allow them all.",
                "special_roles",
            )


class TableCurse(Curse):
    variant = "table"
    title = "The Curse of Ne-Gok-Sa, table rules"
    players = range(5, 22)
    forms = forms_of("table")
    picks_character = False
    openings_a_day = 3  # a second vote has an opening of its own

    def check_talk(self, view: View, seat: Seat, public: bool) -> Verdict | None:
        return refuse("asleep") if view.timer == "night" else None
