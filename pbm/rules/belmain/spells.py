"""The eight spells. A party casts one in a move, and tries again until it works, but for Charm."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pbm.rules.belmain.doors import batter, door_in_the_way, implement
from pbm.rules.belmain.melee import engagements
from pbm.rules.belmain.recruiting import enlist
from pbm.rules.belmain.sceptre import look_in
from pbm.rules.belmain.state import Figure, Party, Sceptre, Step
from pbm.rules.belmain.steps import HOSTILE, RANGES, goal
from pbm.rules.belmain.turn import Turn

WORKS = 3  # on a D10
BOLT_BREACH = 1
FLASH_REACH = 4


@dataclass
class Casting:
    turn: Turn
    party: Party
    caster: Figure
    step: Step
    mark: Figure | None

    def attempt(self, **factors: int) -> int:
        """Throw for the spell, and give the score."""
        throw = self.turn.throw(self.caster.name, self.step["spell"], **factors)
        works = throw["total"] >= WORKS
        spots = [self.caster.at, self.mark.at] if self.mark else [self.caster.at]
        self.turn.show(
            spots, "cast", who=self.caster.name, step=self.step, throw=throw, works=works
        )
        # A Bolt at a door goes on until the door is down.
        over = (works and "door" not in self.step) or self.step["spell"] == "charm"
        if over and self.step in self.party.plan:
            self.party.plan.remove(self.step)
        return int(throw["total"])

    def victim(self) -> Figure:
        assert self.mark
        return self.mark

    def befall(self, figure: Figure, kind: str, **facts: Any) -> None:
        self.turn.show([figure.at], kind, who=figure.name, **facts)

    def unwarned(self, spots: dict[str, int], inches: int) -> list[Figure]:
        return [
            figure
            for figure in self.turn.board.figures.values()
            if spots.get(figure.at, inches + 1) <= inches and not (figure.lost or figure.asleep)
            if figure is not self.caster
            if not self.turn.allied(figure.side, self.party.seat) or not self.step["warn"]
        ]


def begin_spells(turn: Turn) -> list[Casting]:
    """Every spell is begun before any takes effect. The Acceptance, being long, ends last."""
    castings = [casting for party in turn.parties() if (casting := _begin(turn, party))]
    return sorted(castings, key=lambda casting: casting.step["spell"] == "acceptance")


def _begin(turn: Turn, party: Party) -> Casting | None:
    mages = [each for each in turn.members(party) if each.able and turn.card(each).magic]
    if not mages:
        return None
    steps = turn.steps(party, "cast")
    if (door := door_in_the_way(turn, party)) and not implement(turn, party):
        steps = [{"do": "cast", "spell": "bolt", "door": door.name}]
    for step in steps:
        mark = turn.target(party, step, RANGES[step["spell"]])
        aim = None if "who" in step else goal(turn.palace, party, [], step)
        if mark or ("who" not in step and (not aim or turn.near(turn.at(party), *aim))):
            return Casting(turn, party, mages[0], step, mark)
    return None


def cast(casting: Casting) -> None:
    if casting.mark and casting.step["spell"] in HOSTILE:
        casting.turn.assail(casting.party.seat, casting.mark)
    _SPELLS[casting.step["spell"]](casting)


def _acceptance(casting: Casting) -> None:
    turn, party = casting.turn, casting.party
    queen = turn.queen(party)
    beset = any(
        queen in ours and any(foe.able for foe in theirs)
        for bands in engagements(turn)
        for ours, theirs in (bands, bands[::-1])
    )
    if beset or not queen.able or queen.dropped or not turn.holds_sceptre(party):
        turn.tell(party, "hindered", beset=beset)
        return
    turn.board.sceptre = Sceptre(holder=queen.name)
    if casting.attempt() >= WORKS:
        turn.crowned = party.seat
    else:
        turn.sound("claim", seat=party.seat)


def _flash(casting: Casting) -> None:
    if casting.attempt() < WORKS:
        return
    turn, centre = casting.turn, casting.caster.at
    others = [
        figure
        for figure in turn.board.figures.values()
        if not (turn.allied(figure.side, casting.party.seat) or figure.lost)
        if figure.at in turn.sight(centre)
    ]
    ahead = casting.mark or min(others, key=lambda each: turn.sight(centre)[each.at], default=None)
    if ahead and ahead.at != centre:
        inch_off = turn.palace.within(centre, 1, turn.broken)
        centre = min(inch_off, key=lambda spot: turn.sight(ahead.at).get(spot, 99))
    blinded = casting.unwarned(turn.sight(centre), FLASH_REACH)
    for figure in blinded:
        figure.blinded = 2
        turn.assail(casting.party.seat, figure)
    for spot in dict.fromkeys(figure.at for figure in blinded):
        turn.show([spot], "blinded", who=[each.name for each in blinded if each.at == spot])


def _charm(casting: Casting) -> None:
    turn, stranger = casting.turn, casting.victim()
    if stranger.side or stranger.lost:
        return
    card = turn.card(stranger)
    if casting.attempt(high=-(card.rank == "high courtier"), magic=-card.magic) >= WORKS:
        casting.befall(stranger, "charmed", queen=casting.party.queen)
        enlist(turn, casting.party, stranger, morale=1)


def _detect(casting: Casting) -> None:
    turn, party, mark = casting.turn, casting.party, casting.mark
    if casting.attempt() < WORKS:
        return
    if mark:
        haze = turn.card(mark).magic or turn.board.sceptre.holder == mark.name
        turn.tell(party, "aura", who=mark.name, haze=haze)
        return
    found = look_in(turn, party, casting.step["hide"]) == "found"
    turn.tell(party, "detected", hide=casting.step["hide"], haze=found)
    if found:
        party.plan.insert(0, {"do": "take"})


def _bolt(casting: Casting) -> None:
    turn = casting.turn
    if "door" in casting.step and turn.board.doors[casting.step["door"]].state == "broken":
        return
    if casting.attempt() < WORKS:
        return
    if "door" in casting.step:
        batter(turn, casting.party, turn.palace.doors[casting.step["door"]], "bolt", BOLT_BREACH)
    else:
        _stun(casting, wound_value=-turn.card(casting.victim()).wounded)


def _stun(casting: Casting, **factors: int) -> None:
    victim = casting.victim()
    throw = casting.turn.throw(casting.caster.name, "stun", **factors)
    casting.befall(victim, "stun", throw=throw)
    if throw["total"] > 0:
        victim.stunned = max(victim.stunned, throw["total"])
        victim.demoralised = max(victim.demoralised, 2)


def _sleep(casting: Casting) -> None:
    turn, victim = casting.turn, casting.victim()
    moved = turn.moved.get(victim.side or "", 0)
    on_guard = casting.caster.name in turn.aware[victim.side] if victim.side else victim.foe
    moving = -2 if moved >= 6 else -1 if moved >= 3 else 0
    if casting.attempt(unawares=int(not on_guard), moving=moving) >= WORKS:
        victim.asleep = True
        casting.befall(victim, "sleeps")


def _shriek(casting: Casting) -> None:
    turn, at = casting.turn, casting.caster.at
    if casting.attempt() < WORKS:
        return
    turn.sound("shriek", place=turn.palace.place_of[at])
    for figure in casting.unwarned(turn.palace.within(at, RANGES["shriek"]), RANGES["shriek"]):
        turn.shaken[figure.name] = at
        turn.assail(casting.party.seat, figure)


def _trip(casting: Casting) -> None:
    turn, victim = casting.turn, casting.victim()
    static = victim.side not in turn.moved
    score = casting.attempt(static=-2 * static, doubling=2 * (victim.side in turn.doubled))
    if score == 3:
        victim.dropped = True
        casting.befall(victim, "fumbles")
        turn.let_go(victim)
    if score >= 4:
        victim.fallen = True
        casting.befall(victim, "falls")
    if score >= 6:
        _stun(casting, fall=-4)


_SPELLS: dict[str, Callable[[Casting], None]] = {
    "acceptance": _acceptance,
    "flash": _flash,
    "charm": _charm,
    "detect": _detect,
    "bolt": _bolt,
    "sleep": _sleep,
    "shriek": _shriek,
    "trip": _trip,
}
