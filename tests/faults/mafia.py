"""Mafia's players, and its rules worked out again from their letters alone.

The tables have Goons, a Cop and Townies, so the Goons' last order alone says who dies by Night.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

NOBODY = "nobody"


def order(game, seat, random):
    """A letter's text and target, or None. Most votes go one way, so that hammers fall."""
    living, names = game.play.state.living, game.names()
    if seat not in living:
        return None
    others = [other for other in living if other != seat]
    if game.timer == "night":
        word, target = random.choice(["KILL", "KILL", "INVESTIGATE"]), random.choice(others)
    elif random.random() < 0.1:
        return "UNVOTE", None
    else:
        word, target = "VOTE", random.choice([living[0]] * 2 * len(living) + [*others, NOBODY])
    return f"{word} {'NOBODY' if target == NOBODY else names.name(target)}", target


@dataclass
class Phase:
    obeyed: list = field(default_factory=list)  # letters; by Day, those that changed a vote
    votes: dict = field(default_factory=dict)
    hammer: datetime | None = None
    dead: str | None = None


def phases(players):
    """What should have happened, by turn."""
    game = players.game
    goons = {seat for seat, role in game.play.state.roles.items() if role == "Goon"}
    found, living = {}, len(game.seats)
    for turn in range(1, game.turn):
        letters = [m for m in sorted(players.letters) if m.to_answer.turn == turn]
        letters = [m for m in letters if m.at < players.told[turn]]
        if players.timers[turn] == "night":
            kills = [m.target for m in letters if m.seat in goons and m.text.startswith("KILL")]
            found[turn] = Phase(letters, dead=kills[-1] if kills else None)
        else:
            hammers = game.options.settings["majority_ends_day"]
            letters = _as_handed_over(players, letters)
            found[turn] = _day(letters, living // 2 + 1 if hammers else None)
        living -= found[turn].dead is not None
    return found


def _as_handed_over(players, letters):
    """A withheld letter can't undo the votes that were announced before it turned up. Its place
    among them is all that is taken from the log."""
    get = players.context.store.received.get
    read = [f"<{get(entry.mail).message_id}>" for entry in players.log if entry.mail]
    ordered = list(letters)
    for letter in letters:
        if letter.id in players.withheld and letter.id in read:
            before = read[: read.index(letter.id)]
            last = max(n for n, m in enumerate(ordered) if m.id in before or m is letter)
            ordered.remove(letter)
            ordered.insert(last, letter)
    return ordered


def _day(letters, majority):
    day = Phase()
    for letter in letters:
        if day.hammer and letter.at >= day.hammer:
            continue
        was = day.votes.pop(letter.seat, None)
        if letter.target:
            day.votes[letter.seat] = letter.target
        day.obeyed += [letter] * (letter.target != was)
        most = max(Counter(day.votes.values()).values(), default=0)
        day.hammer = day.hammer or letter.at if majority and most >= majority else None
    counts = Counter(day.votes.values())
    leaders = [target for target in counts if counts[target] == max(counts.values())]
    if len(leaders) == 1 and leaders != [NOBODY]:
        [day.dead] = leaders
    return day


def wrong_results(players):
    """Where the tallies and deaths that the table was told are not those of the letters."""
    turn, due, dead = 0, phases(players), {}
    for entry in players.log:
        event = entry.event
        turn += (entry.origin, event.type) == ("engine", "turned")
        for death in event.data.get("deaths", []):
            dead[turn] = death["seat"]
        if event.type == "counted":
            votes = {v: row["target"] for row in event.data["tally"] for v in row["voters"]}
            if votes != due[turn].votes:
                yield f"turn {turn} has the tally {votes}, and not {due[turn].votes}"
            if bool(event.data["hammer"]) != bool(due[turn].hammer):
                yield f"turn {turn} is wrong about the hammer"
    for turn, phase in due.items():
        if dead.get(turn) != phase.dead:
            yield f"turn {turn} killed {dead.get(turn)}, and not {phase.dead}"
