"""The heist as the engine sees it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import timedelta
from random import Random

from pbm.api import (
    PUBLIC,
    REFEREE,
    Dice,
    Event,
    Names,
    Order,
    Outcome,
    Pace,
    Ruleset,
    Seat,
    Settings,
    Setup,
    Status,
    Verdict,
    Wait,
    fact,
    news,
    refuse,
)
from pbm.rules.norman import bots, critters, flow, fold, forms, loose, master, players, sheets
from pbm.rules.norman.narration import without_orders
from pbm.rules.norman.settings import FOLDER, SETTINGS
from pbm.rules.norman.state import ELECTION, FEWEST, HOLD, PLAN, RULING, STAGES, Heist
from pbm.rules.norman.view import View


def _phase(stage: str, caper: int) -> str:
    return "Election" if stage == ELECTION else f"Caper {caper}"


class Norman(Ruleset[Heist, View]):
    title = "The Norman Heist"
    players = range(FEWEST, 9)
    templates = FOLDER
    forms = forms.FORMS
    settings = SETTINGS
    referee = "game_master"
    # Waits end early, so no clock bounds this. It is two Capers with every hold that they can have.
    openings_a_day = 12
    letters_a_day = 0

    def check_entry(self, settings: Settings, order: Order, names: Names) -> Verdict:
        return critters.check_part(order)

    def paces(self, settings: Settings) -> Mapping[str, Pace]:
        return dict.fromkeys(STAGES, Pace(timedelta(seconds=settings["turn_length"])))

    def calendar(self, settings: Settings) -> Sequence[Wait]:
        return [Wait(_phase(STAGES[0], 1), STAGES[0])]  # the rest goes as fast as people answer

    def new(self, setup: Setup) -> Heist:
        entries = {
            entrant.seat: {part: args["value"] for part, args in entrant.orders.items()}
            for entrant in setup.entrants
        }
        return Heist(setup.settings, list(entries), entries)

    def apply(self, state: Heist, event: Event) -> None:
        fold.apply(state, event)

    def start(self, state: Heist, dice: Dice) -> Iterator[Event]:
        return flow.start(state, dice)

    def wait(self, state: Heist) -> Wait | None:
        if state.result:
            return None
        phase, awaited = _phase(state.stage, state.caper.number), frozenset(state.awaited)
        return Wait(phase, state.stage, state.turn, over=not awaited, awaited=awaited)

    def view(self, state: Heist, seat: Seat | None) -> View:
        return View(state, seat)

    def vocabularies(self, view: View) -> Mapping[str, Names]:
        return forms.vocabularies(view)

    def check(self, view: View, order: Order, names: Names) -> Verdict:
        if view.heist.result:
            return refuse("heist_is_over")
        if order.seat == REFEREE:
            return master.check(view.heist, order)
        return players.check(view.heist, order, names)

    def obey(self, state: Heist, order: Order, dice: Dice) -> Iterator[Event]:
        if order.seat in state.lapses:
            yield fact("heard", PUBLIC, seat=order.seat)
        if order.seat == REFEREE:
            yield from master.obey(state, order)
        else:
            yield from players.obey(state, order, dice)

    def posted(self, state: Heist, seat: Seat) -> Iterator[Event]:
        arrives = seat in state.crew and seat not in state.caper.present
        if seat in state.lapses or (arrives and state.stage in (PLAN, HOLD)):
            yield fact("heard", PUBLIC, seat=seat)

    def referee_posted(self, state: Heist, text: str) -> Iterator[Event]:
        if story := without_orders(text):
            yield fact("recounted", PUBLIC, teller=REFEREE, text=story)
        if state.stage == RULING and REFEREE in state.awaited:
            yield news("unruled", teller=REFEREE)

    def interpret(
        self, view: View, text: str, names: Names, given: Mapping[str, Order], answers: str | Order
    ) -> Verdict | None:
        return loose.interpret(view.heist, view.seat or REFEREE, text, names, given, answers)

    def interpret_entry(
        self, seat: Seat, text: str, given: Mapping[str, Order], entered: Collection[str]
    ) -> Verdict | None:
        return sheets.read_entry(seat, text, given, entered)

    def expire(self, state: Heist, dice: Dice) -> Iterator[Event]:
        return flow.expire(state, dice)

    def remove(self, state: Heist, seat: Seat, dice: Dice) -> Iterator[Event]:
        return flow.remove(state, seat)

    def removed(self, state: Heist, seat: Seat) -> bool:
        return seat in state.critters and seat not in state.crew

    def outcome(self, state: Heist) -> Outcome | None:
        return Outcome() if state.result else None

    def status(self, state: Heist, names: Names, spoilers: bool) -> Status:
        game = {
            "target": state.target,
            "leader": state.leader and names.name(state.leader),
            "goal": state.caper.goal or None,
            "waiting_for": None if state.result else state.stage,
            "actions": [{"type": a.type, "level": a.level, "name": a.name} for a in state.actions],
            "result": state.result,
        }
        crew = {
            seat: {"state": "active" if seat in state.crew else "left", **sheet}
            for seat, sheet in state.critters.items()
        }
        return Status(game, crew)

    def bot(self, state: Heist, seat: Seat, names: Names, random: Random) -> Sequence[str]:
        return [bots.mail(state, seat, names, random)] if seat in state.awaited else []
