"""The ruleset, as the engine sees it.

A turn is played on a copy of the board. One secret event then holds the board's changes, and each
Queen's letter holds what her party witnessed, so a stored game needs no rule to replay it.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from random import Random

from pbm.api import (
    PUBLIC,
    SECRET,
    TEMPLATES,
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
    accept,
    fact,
    letter,
    news,
    notice,
)
from pbm.rules.belmain import bot
from pbm.rules.belmain.forms import FORMS, TIMER
from pbm.rules.belmain.morale import put_out
from pbm.rules.belmain.moves import deal, look_around, play_turn
from pbm.rules.belmain.palace import palace_of
from pbm.rules.belmain.reading import read_plan
from pbm.rules.belmain.settings import SETTINGS, fitted_cards, queens, review
from pbm.rules.belmain.state import State
from pbm.rules.belmain.turn import Turn
from pbm.rules.belmain.view import View, view_of


class Belmain(Ruleset[State, View]):
    title = "Queens of Belmain"
    players = range(2, 7)
    templates = TEMPLATES / "belmain"
    forms = FORMS
    settings = SETTINGS
    prose_form = "plan"
    picks_character = False
    openings_a_day = letters_a_day = 4  # turns can end early

    def review(self, settings: Settings, players: int) -> None:
        review(settings, players)

    def characters(self, settings: Settings) -> Sequence[str]:
        return queens(settings)

    def paces(self, settings: Settings) -> Mapping[str, Pace]:
        return {TIMER: Pace(timedelta(seconds=settings["turn_length"]))}

    def calendar(self, settings: Settings) -> Sequence[Wait]:
        return [Wait(f"Turn {n}", TIMER, n) for n in range(1, min(3, settings["turn_limit"]) + 1)]

    def new(self, setup: Setup) -> State:
        palace = palace_of(setup.settings["palace"])
        drawn = {entrant.seat: str(entrant.character) for entrant in setup.entrants}
        return State(setup.settings, drawn, palace, fitted_cards(setup.settings, palace))

    def apply(self, state: State, event: Event) -> None:
        data = event.data
        match event.type:
            case "board":
                state.board.update(dict(data))
                state.hidden = state.hidden or state.board.sceptre.hide
            case "orders":
                vars(state.board.parties[event.audience]).update(data)
            case "ready":
                state.ready = data["seats"]
            case "report":
                state.reports.setdefault(event.audience, []).append(dict(data))
            case "heard" | "withdrew":
                state.heard.append(dict(data))
            case "next":
                state.turn, state.ready = data["turn"], []
            case "ending":
                state.ending = dict(data)

    def start(self, state: State, dice: Dice) -> Iterator[Event]:
        turn = Turn(state, dice)
        deal(turn, state.queens)
        yield fact("board", SECRET, **turn.board.changes_since(state.board))
        yield news("bell", seats=list(state.queens))
        for seat in state.queens:
            yield letter("briefing", seat, last=None)

    def wait(self, state: State) -> Wait | None:
        if state.ending:
            return None
        # Who is ready is public on purpose: it tells nothing of a plan, and friends can nudge.
        awaited = frozenset(state.contenders) - frozenset(state.ready)
        over = state.settings["early_turns"] and not awaited
        return Wait(f"Turn {state.turn}", TIMER, state.turn, over, secret=True, awaited=awaited)

    def view(self, state: State, seat: Seat | None) -> View:
        return view_of(state, seat)

    def check(self, view: View, order: Order, names: Names) -> Verdict:
        if order.form == "surrender":
            plan = [{"do": "surrender"}]
            return accept("surrender", args={"plan": plan, "press_on": False, "ready": True})
        assert view.own
        contenders = {seat: queen for seat, queen in view.queens.items() if seat not in view.out}
        return read_plan(view.own, contenders, names, order.args["lines"])

    def obey(self, state: State, order: Order, dice: Dice) -> Iterator[Event]:
        plan = {} if order.args["plan"] is None else {"plan": order.args["plan"]}
        yield fact("orders", order.seat, press_on=order.args["press_on"], **plan)
        ready = {*state.ready, order.seat} if order.args["ready"] else {*state.ready} - {order.seat}
        yield fact("ready", PUBLIC, seats=[seat for seat in state.queens if seat in ready])

    def expire(self, state: State, dice: Dice) -> Iterator[Event]:
        turn = Turn(state, dice)
        play_turn(turn)
        yield fact("board", SECRET, **turn.board.changes_since(state.board))
        yield news("heard", turn=turn.number, sounds=turn.sounds)
        yield from _ending(state, turn.crowned, last=turn.number >= state.settings["turn_limit"])
        if not state.ending:
            yield fact("next", PUBLIC, turn=turn.number + 1)
        for seat, lines in turn.lines.items():
            yield letter("report", seat, turn=turn.number, lines=lines)

    def remove(self, state: State, seat: Seat, dice: Dice) -> Iterator[Event]:
        if state.ending or seat not in state.contenders:
            return
        turn = Turn(state, dice)
        put_out(turn, turn.board.parties[seat], "withdrew")
        look_around(turn)
        yield fact("board", SECRET, **turn.board.changes_since(state.board))
        yield notice("withdrew", turn=turn.number, sounds=turn.sounds)
        yield from _ending(state, None, last=False)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome() if state.ending else None

    def handover(self, state: State, seat: Seat) -> Iterator[Event]:
        if seat in state.contenders and not state.ending:
            yield letter("briefing", seat, last=state.reports.get(seat, [None])[-1])

    def removed(self, state: State, seat: Seat) -> bool:
        return seat in state.board.parties and bool(state.board.parties[seat].out)

    def status(self, state: State, names: Names, spoilers: bool) -> Status:
        board, known = state.board, spoilers or bool(state.ending)
        winner = state.ending and state.ending["winner"]
        game = {
            "turn": state.turn,
            "winner": names.name(winner) if winner else None,
            "ending": state.ending["how"] if state.ending else None,
            "hiding_place": state.hidden if known else None,
        }
        players = {
            seat: {
                "state": "out" if party.out else "active",
                "ready": seat in state.ready and not state.ending,
                "place": state.palace.place_of[board.figures[party.queen].at] if known else None,
            }
            for seat, party in board.queens_parties().items()
        }
        return Status(game, players)

    def bot(self, state: State, seat: Seat, names: Names, random: Random) -> Sequence[str]:
        view = view_of(state, seat)
        if not view.own or view.ending or seat in view.out or seat in view.ready:
            return ()
        return ["\n".join([*bot.orders(view, view.own, random), "READY"])]


def _ending(state: State, crowned: Seat | None, last: bool) -> Iterator[Event]:
    left = state.contenders
    if crowned:
        yield news("ending", how="accepted", winner=crowned)
    elif len(left) == 1:
        yield news("ending", how="survived", winner=left[0])
    elif last or not left:
        yield news("ending", how="undecided", winner=None)
