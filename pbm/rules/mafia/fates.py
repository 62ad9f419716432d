"""Deaths, and the wins that they bring about."""

from collections.abc import Iterator

from pbm.api import SECRET, Event, Seat, fact, notice
from pbm.rules.hidden.reveal import reveal
from pbm.rules.hidden.state import Entry
from pbm.rules.mafia.powers import JESTER
from pbm.rules.mafia.roles import ALONE, MAFIA, SERIAL_KILLER, TOWN
from pbm.rules.mafia.town import Town
from pbm.rules.mafia.wins import DRAW, winner_among

_QUIET_PHASES = 6  # three Days and three Nights
_ENDINGS = {TOWN: "town_wins", MAFIA: "mafia_wins", SERIAL_KILLER: "killer_wins", DRAW: "draw"}


def disclosed(town: Town, seat: Seat) -> Entry:
    """What a death tells the table, in the theme's words."""
    scenario, side = town.scenario, town.role(seat).side
    reveals = scenario.settings["reveal"]
    return {
        "role": scenario.name_of(town.roles[seat]) if reveals == "role" else None,
        "side": scenario.theme["sides"].get(side) if reveals != "nothing" else None,
        "alone": side == ALONE and reveals != "nothing",
    }


def death(town: Town, seat: Seat, fate: str) -> Entry:
    return {"seat": seat, "fate": fate, **disclosed(town, seat)}


def remove(town: Town, seat: Seat) -> Iterator[Event]:
    if seat in town.living:
        freed = [voter for voter, target in town.votes.items() if target == seat != voter]
        deaths = [death(town, seat, "removed")]
        yield notice("removed", deaths=deaths, freed=freed, night=town.timer == "night")
        yield from check_win(town)


def revive(town: Town, seat: Seat) -> Iterator[Event]:
    if seat in town.fates:
        yield notice("revived", seat=seat)
        yield from check_win(town)


def check_win(town: Town, phase_ends: bool = False) -> Iterator[Event]:
    """Settle the game the moment that it is won. It is announced when the wait ends."""
    winner = winner_among([town.role(seat) for seat in town.living])
    if not winner and phase_ends and town.turn - town.last_death >= _QUIET_PHASES:
        winner = DRAW
    if winner and not town.decided:
        yield fact("decided", SECRET, winner=winner)


def victors(town: Town) -> list[Seat]:
    """Those of the winning side, alive or dead, unless they left the game."""
    if town.winner == SERIAL_KILLER:
        return [seat for seat in town.living if town.role(seat).lone_killer]
    stayed = (seat for seat in town.seats if town.fates.get(seat) != "removed")
    return [seat for seat in stayed if town.role(seat).side == town.winner]


def jesters(town: Town) -> list[Seat]:
    """Those who have won by being voted out."""
    out = (seat for seat, fate in town.fates.items() if fate == "eliminated")
    return [seat for seat in out if JESTER.name in town.role(seat).powers]


def points(town: Town) -> dict[Seat, int]:
    won = {*victors(town), *jesters(town)}
    return {s: 3 if s in won else int(town.fates.get(s) != "removed") for s in town.seats}


def ending(town: Town) -> Entry:
    """Who won, worked out here so that no wording can get it wrong."""
    scenario, won = town.scenario, victors(town)
    killers = " and the ".join(sorted({scenario.name_of(town.roles[seat]) for seat in won}))
    return {
        "side": scenario.theme["sides"].get(town.winner, killers),  # empty in a draw
        "victors": won,
        "jesters": jesters(town),
        "line": scenario.line(_ENDINGS[town.winner or DRAW]),
    }


def end_game(town: Town) -> Event:
    return reveal(town, ending=ending(town))
