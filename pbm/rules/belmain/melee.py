"""A round of melee."""

from itertools import combinations

from pbm.rules.belmain.fighting import harm, suffer, wants_to_fight
from pbm.rules.belmain.state import Figure, Party
from pbm.rules.belmain.tables import Row
from pbm.rules.belmain.turn import Turn

ODDS = {1: 0, 2: 3, 3: 5, 4: 6}  # added to the mean score of so many against one
BLINDED = {2: -4, 1: -2, 0: 0}  # by the rounds of blindness left

Side = list[Figure]


def engagements(turn: Turn) -> list[tuple[Side, Side]]:
    """Each two bands that are in contact, where at least one means to fight."""
    found = [
        (turn.members(one), turn.members(other))
        for one, other in combinations(turn.parties(), 2)
        if turn.near(turn.at(one), turn.at(other))
        if wants_to_fight(turn, one, other) or wants_to_fight(turn, other, one)
    ]
    for party in turn.parties():
        if strangers := _hostile_strangers(turn, party):
            found.append((turn.members(party), strangers))
    return found


def _hostile_strangers(turn: Turn, party: Party) -> Side:
    attacked = [step["who"] for step in turn.steps(party, "attack")]
    return [
        figure
        for figure in turn.board.figures.values()
        if not (figure.side or figure.lost)
        if figure.name in attacked or (figure.foe == party.seat and figure.able)
        if turn.near(figure.at, turn.at(party))
    ]


def fight_round(turn: Turn, number: int) -> None:
    bouts: list[tuple[Side, Side]] = []
    bands = engagements(turn)
    for ours, theirs in bands:
        _pair_off(turn, bouts, ours, theirs)
    for ours, theirs in bands:
        _gang_up(turn, bouts, ours, theirs)
        _gang_up(turn, bouts, theirs, ours)
    for one, other in bouts:
        bout(turn, one, other, number)


def _front(turn: Turn, band: Side) -> Side:
    """Queens and Magicians hang back while anybody else can fight."""
    able = sorted((each for each in band if each.able), key=lambda each: -turn.card(each).melee)
    return [each for each in able if turn.card(each).rank not in ("queen", "magician")] or able


def _idle(bouts: list[tuple[Side, Side]], band: Side) -> Side:
    busy = {figure.name for one, other in bouts for figure in one + other}
    return [figure for figure in band if figure.name not in busy]


def _pair_off(turn: Turn, bouts: list[tuple[Side, Side]], ours: Side, theirs: Side) -> None:
    def line_up(band: Side, foes: Side) -> Side:
        def turn_to_fight(figure: Figure) -> tuple[int, ...]:
            card = turn.card(figure)
            if card.rank == "queen" and any(foe.foe == figure.side for foe in foes):
                return (-1,)  # an affronted knight goes for the Queen herself
            return (card.rank == "queen", not figure.able, card.rank == "magician", -card.melee)

        return sorted(_idle(bouts, band), key=turn_to_fight)

    count = max(len(_idle(bouts, _front(turn, band))) for band in (ours, theirs))
    pairs = zip(line_up(ours, theirs)[:count], line_up(theirs, ours), strict=False)
    bouts.extend(([one], [other]) for one, other in pairs if one.able or other.able)


def _gang_up(turn: Turn, bouts: list[tuple[Side, Side]], ours: Side, theirs: Side) -> None:
    for figure in _idle(bouts, _front(turn, ours)):
        gangs = [
            gang
            for one, other in bouts
            for gang, lone in ((one, other), (other, one))
            if len(lone) == 1 and lone[0] in theirs and len(gang) < max(ODDS)
        ]
        if gangs:
            min(gangs, key=len).append(figure)


def bout(turn: Turn, one: Side, other: Side, number: int) -> None:
    for figure in one + other:
        turn.assail((other if figure in one else one)[0].side, figure)
    scores = [_score(turn, side, number) for side in (one, other)]
    lead = scores[0]["total"] - scores[1]["total"]
    winners, losers = (one, other) if lead > 0 else (other, one)
    winners = [figure for figure in winners if figure.able]
    blow = _blow(turn, winners, losers, abs(lead), number) if lead and winners else None
    turn.show([one[0].at, other[0].at], "melee", round=number, scores=scores, blow=blow)
    turn.sound("fight", place=turn.palace.place_of[one[0].at])
    if blow:
        suffer(turn, turn.board.figures[blow["whom"]], blow["result"], winners[0].at)


def _score(turn: Turn, side: Side, number: int) -> Row:
    """A figure that is down or asleep does not throw, and alone it scores nothing."""
    throws = [{"who": each.name, **_throw(turn, each, number)} for each in side if each.able]
    totals = [throw["total"] for throw in throws]
    odds = ODDS.get(len(totals), 0)
    total = sum(totals) // len(totals) + odds if totals else 0
    return {"who": [each.name for each in side], "throws": throws, "odds": odds, "total": total}


def _throw(turn: Turn, figure: Figure, number: int) -> Row:
    return turn.throw(
        figure.name,
        f"melee round {number}",
        melee=turn.card(figure).melee,
        fatigue=-turn.board.parties[figure.side].fatigue if figure.side else 0,
        demoralised=-2 if figure.demoralised else 0,
        dazed=-2 if figure.dazed else 0,
        blinded=BLINDED[figure.blinded],
    )


def _blow(turn: Turn, winners: Side, losers: Side, lead: int, number: int) -> Row:
    def strike(figure: Figure) -> int:
        return 0 if figure.dropped else turn.card(figure).strike

    striker, victim = winners[0], losers[0]
    if len({strike(figure) for figure in winners}) > 1:
        striker = turn.dice.choice(turn.label(striker.name, f"blow round {number}"), winners)
    if len(losers) > 1 and not striker.foe:
        victim = turn.dice.choice(turn.label(striker.name, f"victim round {number}"), losers)
    result = harm(turn, victim, lead + strike(striker))
    shield, parry = turn.card(victim).shield, None
    if shield and result != "unhurt" and victim.able and not victim.dropped:
        parry = turn.throw(victim.name, f"parry round {number}")
        if parry["total"] >= shield:
            result = "parried"
    return {
        "who": striker.name,
        "whom": victim.name,
        "lead": lead,
        "strike": strike(striker),
        "parry": parry,
        "need": shield,
        "result": result,
    }
