"""Chance cards: one for each Queen's party, in each move that it ends outside the buildings."""

from pbm.rules.belmain.fighting import harm, suffer
from pbm.rules.belmain.sight import note
from pbm.rules.belmain.state import Party
from pbm.rules.belmain.turn import Turn


def draw_chance(turn: Turn, party: Party) -> None:
    if not turn.palace.places[turn.palace.place_of[turn.at(party)]]["outside"]:
        return
    deck = [card for card in turn.deck for _ in range(card["copies"])]
    card = turn.dice.choice(turn.label(party.queen, "chance card"), deck)
    turn.tell(party, "chance", text=card["text"], effect=card["effect"], amount=card["amount"])
    label = turn.label(party.queen, "chance falls on")
    followers = [figure for figure in turn.members(party) if figure.name != party.queen]
    rivals = [rival for rival in turn.board.queens_parties().values() if rival is not party]
    rivals = [rival for rival in rivals if not rival.out]
    match card["effect"]:
        case "double":
            party.doubles += 1
        case "pace":
            party.pace = card["amount"]
        case "morale" if followers:
            figure = turn.dice.choice(label, followers)
            figure.morale += card["amount"]
            turn.tell(party, "heart", who=figure.name, morale=figure.morale)
        case "heal":
            for figure in turn.members(party):
                figure.wounded = False
        case "strike" if followers:
            figure = turn.dice.choice(label, followers)
            throw = turn.throw(figure.name, "mishap", strike=card["amount"])
            result = harm(turn, figure, throw["total"])
            turn.show([figure.at], "mishap", who=figure.name, throw=throw, result=result)
            suffer(turn, figure, result, figure.at)
        case "glimpse" if rivals:
            queen = turn.queen(turn.dice.choice(label, rivals))
            note(turn, party, queen)
            turn.tell(party, "glimpse", who=queen.name, place=turn.palace.place_of[queen.at])
