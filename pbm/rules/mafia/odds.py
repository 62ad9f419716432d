"""Each side's chance under random play, for `pbm check`.

Each Day one of the living is eliminated at random. Each Night the Mafia attack a random outsider,
and every power is used on a random other player.
"""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from random import Random

from pbm.rules.hidden.night import Step
from pbm.rules.mafia.night import resolve
from pbm.rules.mafia.powers import BULLETPROOF, JESTER, KILL, ORDERED
from pbm.rules.mafia.roles import ALONE, MAFIA, SERIAL_KILLER, TOWN, Role
from pbm.rules.mafia.scenario import Scenario
from pbm.rules.mafia.town import Town
from pbm.rules.mafia.wins import DRAW, winner_among

_SEATS_SAMPLED = 20_000  # over all the games, which take about as long as they have seats
_JESTER = JESTER.name.title()


def report(scenario: Scenario, players: int) -> list[str]:
    packs = [scenario.table(pack, players) for pack in scenario.packs(players)]
    if any(_bears_on_deaths(scenario.roles[role]) for pack in packs for role in pack):
        games = _SEATS_SAMPLED // players
        odds, method = sampled(scenario, packs, games), f"simulated, ±{1 / sqrt(games):.1%}"
    else:
        night_first = scenario.settings["first_phase"] == "Night"
        mafia = [sum(scenario.roles[role].side == MAFIA for role in pack) for pack in packs]
        town = sum(town_chance(players, each, night_first) for each in mafia) / len(packs)
        odds, method = {TOWN: town, MAFIA: 1 - town}, "exact"
    sides = (side for side in (TOWN, MAFIA, SERIAL_KILLER, _JESTER, DRAW) if odds.get(side))
    roles = ", ".join(f"{name} {count}" for name, count in scenario.counted(packs[0]))
    return [
        f"Roles for {players}: {scenario.named.title if scenario.named else roles}",
        f"Under random play: {', '.join(f'{side} {odds[side]:.1%}' for side in sides)} ({method})",
    ]


def _bears_on_deaths(role: Role) -> bool:
    acts = any(ORDERED[power].step is not Step.LEARN for power in role.orders)
    return acts or role.side == ALONE or BULLETPROOF.name in role.powers


def town_chance(living: int, mafia: int, night: bool) -> float:
    """Exactly, where the Mafia's kill is all that happens at Night."""
    if not mafia or 2 * mafia >= living:
        return float(not mafia)
    if night:
        return town_chance(living - 1, mafia, False)
    caught, missed = (town_chance(living - 1, left, True) for left in (mafia - 1, mafia))
    return (mafia * caught + (living - mafia) * missed) / living


def sampled(scenario: Scenario, packs: list[list[str]], games: int) -> Mapping[str, float]:
    random, wins = Random(0), Counter[str]()
    for number in range(games):
        wins.update(_play(scenario, packs[number % len(packs)], random))
    return {side: count / games for side, count in wins.items()}


def _play(scenario: Scenario, pack: list[str], random: Random) -> set[str]:
    roles = {f"s{place}": role for place, role in enumerate(pack)}
    town = Town(scenario, list(roles), scenario.settings["first_phase"].lower(), roles=roles)
    won = set()
    while not (winner := winner_among([town.role(seat) for seat in town.living])):
        if town.timer == "day":
            out = random.choice(town.living)
            town.fates[out] = "eliminated"
            if JESTER.name in town.role(out).powers:
                won.add(_JESTER)
        else:
            _night(town, random)
        town.timer, town.turn = "night" if town.timer == "day" else "day", town.turn + 1
    return won | {winner}


def _night(town: Town, random: Random) -> None:
    living, town.orders = town.living, []
    mafia = [seat for seat in living if town.role(seat).side == MAFIA]
    for seat in living:
        if powers := town.role(seat).orders:
            target = random.choice([other for other in living if other != seat])
            town.orders.append({"seat": seat, "power": random.choice(powers), "target": target})
    if mafia:
        target = random.choice([seat for seat in living if seat not in mafia])
        town.orders.append({"seat": random.choice(mafia), "power": KILL.name, "target": target})
    night = resolve(town)
    town.spent.update(night.spent)
    town.dented.update(night.dented)
    town.fates |= dict.fromkeys(night.victims, "killed")
