"""Mafia, as the engine sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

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
    SettingError,
    Settings,
    Setup,
    Status,
    Verdict,
    Wait,
    fact,
)
from pbm.rules.hidden.messages import MOST_RESULTS, past_results, results_due
from pbm.rules.hidden.pace import day_and_night
from pbm.rules.hidden.reveal import status
from pbm.rules.mafia import fates, odds, orders
from pbm.rules.mafia.bot import Bot
from pbm.rules.mafia.day import end_day
from pbm.rules.mafia.deal import deal, own_card
from pbm.rules.mafia.forms import GRAVEYARD, forms_of, vocabularies_of
from pbm.rules.mafia.night import end_night
from pbm.rules.mafia.scenario import Scenario
from pbm.rules.mafia.settings import SETTINGS, any_game
from pbm.rules.mafia.terms import Terms, terms_of
from pbm.rules.mafia.town import NOBODY, Town, apply
from pbm.rules.mafia.view import View, view_of


class Mafia(Ruleset[Town, View]):
    title = "Mafia"
    usual_table = 9
    templates = TEMPLATES / "mafia"
    settings = SETTINGS
    league = "mafia"
    letters_a_day = MOST_RESULTS

    def __init__(self, scenario: Scenario | None = None) -> None:
        self.picks_character = scenario is None or bool(scenario.theme["characters"])
        self._scenario = scenario = scenario or Scenario(any_game())
        self._vocabularies = vocabularies_of(scenario)
        self.players = scenario.sizes()
        self.forms = forms_of(scenario.possible_orders(self.players), scenario.theme["verbs"])

    def tailored(self, settings: Settings) -> "Mafia":
        try:
            return Mafia(Scenario(settings))
        except SettingError:  # `review` says what is wrong
            return self

    def terms(self) -> Terms:
        return terms_of(self._scenario)

    def review(self, settings: Settings, players: int) -> None:
        if fault := Scenario(settings).misfit(players):
            raise fault

    def balance(self, settings: Settings, players: int) -> Sequence[str]:
        return odds.report(Scenario(settings), players)

    def characters(self, settings: Settings) -> Sequence[str]:
        return list(settings["theme"]["characters"])

    def paces(self, settings: Settings) -> Mapping[str, Pace]:
        return day_and_night(settings)

    def calendar(self, settings: Settings) -> Sequence[Wait]:
        halves = ("Day", "Night") if settings["first_phase"] == "Day" else ("Night", "Day")
        return [Wait(f"{half} {n}", half.lower()) for n in (1, 2, 3) for half in halves]

    def new(self, setup: Setup) -> Town:
        seats = [entrant.seat for entrant in setup.entrants]
        return Town(Scenario(setup.settings), seats, setup.settings["first_phase"].lower())

    def apply(self, state: Town, event: Event) -> None:
        apply(state, event)

    def start(self, state: Town, dice: Dice) -> Iterable[Event]:
        return deal(state, dice)

    def wait(self, state: Town) -> Wait | None:
        if state.revealed:
            return None
        if state.timer == "night":
            return Wait(state.phase, "night", over=state.decided, secret=True)
        awaited = frozenset(() if state.hammer else set(state.living) - set(state.votes))
        return Wait(state.phase, "day", over=state.decided, awaited=awaited, sudden=state.hammer)

    def view(self, state: Town, seat: Seat | None) -> View:
        return view_of(state, seat)

    def check(self, view: View, order: Order, names: Names) -> Verdict:
        return orders.check(view, order)

    def obey(self, state: Town, order: Order, dice: Dice) -> Iterable[Event]:
        return orders.obey(state, order)

    def expire(self, state: Town, dice: Dice) -> Iterator[Event]:
        night = state.timer == "night"
        if not state.decided:
            yield from end_night(state) if night else end_day(state, dice)
            yield from fates.check_win(state, phase_ends=True)
        if state.decided:
            yield fates.end_game(state)
        else:
            yield fact("opened", PUBLIC, timer="day" if night else "night")

    def remove(self, state: Town, seat: Seat, dice: Dice) -> Iterable[Event]:
        return fates.remove(state, seat)

    def revive(self, state: Town, seat: Seat, dice: Dice) -> Iterable[Event]:
        return fates.revive(state, seat)

    def outcome(self, state: Town) -> Outcome | None:
        return Outcome(points=fates.points(state)) if state.revealed else None

    def letters_due(self, state: Town, seats: int) -> int:
        return results_due(state, len(state.living)) if state.timer == "night" else 0

    def handover(self, state: Town, seat: Seat) -> Iterator[Event]:
        yield own_card(state, seat)
        yield from past_results(state, seat, sides=state.scenario.theme["sides"])

    def removed(self, state: Town, seat: Seat) -> bool:
        return state.fates.get(seat) == "removed"

    def check_talk(self, view: View, seat: Seat, public: bool) -> Verdict | None:
        return orders.check_talk(view, seat, public)

    def talk_form(self, view: View, seat: Seat) -> str | None:
        buried = seat in view.graveyard and view.terms.options["dead_talk"] == "graveyard"
        return GRAVEYARD.name if buried else None

    def vocabularies(self, view: View) -> Mapping[str, Names]:
        return self._vocabularies

    def status(self, state: Town, names: Names, spoilers: bool) -> Status:
        votes = {
            names.name(voter): NOBODY.title() if target == NOBODY else names.name(target)
            for voter, target in state.votes.items()
        }
        states = {seat: "dead" if seat in state.fates else "alive" for seat in state.seats}
        told = state.shown if state.scenario.settings["reveal"] == "role" else ()
        plain = status(state, states, votes, spoilers, {seat: state.roles[seat] for seat in told})
        return replace(plain, worded=_themed(state, plain))

    def bot(self, state: Town, seat: Seat, names: Names, random: Random) -> Sequence[str]:
        return Bot(state, seat, names, random).mails()


def _themed(town: Town, plain: Status) -> Status:
    winner = plain.game["winner"] and fates.ending(town)["side"]
    players = {
        seat: {**own, "role": own["role"] and town.scenario.name_of(own["role"])}
        for seat, own in plain.players.items()
    }
    return Status({**plain.game, "winner": winner}, players)
