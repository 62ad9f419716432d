"""The order of play: the deal, and the moves of a turn."""

from pbm.rules.belmain.chance import draw_chance
from pbm.rules.belmain.doors import breach, work_door
from pbm.rules.belmain.errands import rejoin, send_off
from pbm.rules.belmain.fighting import aim_missiles, shoot
from pbm.rules.belmain.melee import fight_round
from pbm.rules.belmain.morale import check_morale, put_out
from pbm.rules.belmain.movement import move_parties
from pbm.rules.belmain.plans import drop_idle_double, tidy
from pbm.rules.belmain.recruiting import dismiss, recruit
from pbm.rules.belmain.sceptre import hand_over, pick_up, search
from pbm.rules.belmain.sight import look, stop_for_news
from pbm.rules.belmain.spells import begin_spells, cast
from pbm.rules.belmain.state import DoorState, Figure, Party, Sceptre
from pbm.rules.belmain.turn import Turn

MOVES = 3  # in a turn
ROUNDS = (1, 2)  # in a move
WAKES = 9  # on a D10


def deal(turn: Turn, queens: dict[str, str]) -> None:
    board, palace, dice = turn.board, turn.palace, turn.dice
    board.sceptre = Sceptre(hide=dice.choice("the Sceptre's hiding place", list(palace.hides)))
    for name, door in palace.doors.items():
        board.doors[name] = DoorState("fastened" if door.fastened else "open", door.resistance)
    places = dict(
        zip(queens.values(), dice.sample("start", palace.starts, len(queens)), strict=True)
    )
    for card in turn.cards.values():
        if card.places:
            places[card.name] = dice.choice(f"place of {card.name}", card.places)
    sides = {queen: seat for seat, queen in queens.items()}
    for card in turn.cards.values():
        if (leader := card.follows or card.name) in places:
            figure = Figure(card.name, places[leader], sides.get(leader), card.morale)
            board.figures[card.name] = figure
    for seat, queen in queens.items():
        board.parties[seat] = Party(seat, queen, visited=[places[queen]])
        turn.lines[seat] = []
    turn.order = list(queens)
    look_around(turn)


def play_turn(turn: Turn) -> None:
    for party in turn.parties():
        if turn.steps(party, "surrender"):
            put_out(turn, party, "surrendered")
    look_around(turn)
    while turn.move < MOVES and not turn.crowned and len(turn.queens_parties()) > 1:
        play_move(turn)


def play_move(turn: Turn) -> None:
    turn.move += 1
    for party in turn.queens_parties():
        send_off(turn, party)
    rejoin(turn)
    # Where two parties reach for the same thing the lot decides, not the seating or the post.
    seats = [seat for seat, party in turn.board.parties.items() if not party.out]
    turn.order = turn.dice.sample(turn.label("all", "precedence"), seats, len(seats))
    turn.aware = {party.seat: party.in_sight for party in turn.parties()}
    _wake_sleepers(turn)
    for party in turn.parties():
        dismiss(turn, party)
    move_parties(turn)
    for party in turn.queens_parties():
        drop_idle_double(turn, party)
        draw_chance(turn, party)
    look_around(turn)

    for _ in ROUNDS:
        for party in turn.parties():
            recruit(turn, party)
    for act in (search, pick_up, hand_over, work_door):
        for party in turn.parties():
            act(turn, party)
            tidy(turn, party)

    shots, castings = aim_missiles(turn), begin_spells(turn)
    for archer, mark in shots:
        shoot(turn, archer, mark)
    for casting in castings:
        cast(casting)
    if not turn.crowned:
        check_morale(turn)
        for number in ROUNDS:
            fight_round(turn, number)
            _end_round(turn)
            check_morale(turn)
        for party in turn.parties():
            breach(turn, party)
        rejoin(turn)
    look_around(turn)
    for party in turn.parties():
        if turn.move < MOVES:
            stop_for_news(turn, party)


def look_around(turn: Turn) -> None:
    for party in turn.parties():
        look(turn, party)
        tidy(turn, party)


def _wake_sleepers(turn: Turn) -> None:
    for figure in turn.board.figures.values():
        if figure.asleep and not figure.lost:
            throw = turn.throw(figure.name, "wake")
            wakes = throw["total"] >= WAKES
            turn.show([figure.at], "stirs", who=figure.name, throw=throw, wakes=wakes)
            if wakes:
                figure.asleep, figure.dazed = False, len(ROUNDS)


def _end_round(turn: Turn) -> None:
    for party in turn.parties():
        pick_up(turn, party)
    for figure in turn.board.figures.values():
        if figure.lost:
            continue
        if figure.steady:
            figure.dropped = False
        if figure.stunned:
            figure.stunned -= 1
        else:
            figure.demoralised = max(0, figure.demoralised - 1)
        figure.dazed, figure.blinded = max(0, figure.dazed - 1), max(0, figure.blinded - 1)
