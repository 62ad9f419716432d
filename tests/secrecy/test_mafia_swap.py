"""The swap property for Mafia, over random set-ups and options.

Two games have the same public history and other roles among those who stay alive. If the set-up
is closed, even the list of roles differs. PBM_SWAP_SEEDS=100 plays that many more pairs.
"""

import json
import os
from collections import Counter
from random import Random

import pytest

from pbm.rules.mafia import orders
from pbm.rules.mafia.powers import ORDERED
from tests.rules.mafia.towns import SEATS, MafiaTable, dealing, random_game
from tests.secrecy.rigging import new_world, on_the_wire, open_game

MORE = int(os.environ.get("PBM_SWAP_SEEDS", "0"))


def twins(random, sizes):
    """Each game's keys and roles, and the places of those who will be put to death."""
    players, keys = random_game(random, sizes)
    one, other = (MafiaTable(players, f"{random.random()}", **keys) for _ in range(2))
    roles, pool = list(one.state.roles.values()), list(other.state.roles.values())
    doomed = random.sample(range(players), 3)
    for place in doomed:
        pool.remove(roles[place] if roles[place] in pool else pool[0])
    swapped = [roles[place] if place in doomed else pool.pop() for place in range(players)]
    other_keys = keys
    if not keys["open_setup"] and "roles" in keys:
        spare = ["Cop", "Tracker", "Miller"]
        swapped = [
            random.choice(spare) if role == "Townie" and place not in doomed else role
            for place, role in enumerate(swapped)
        ]
        other_keys = keys | {"roles": dict(Counter(swapped))}
    if swapped == roles:
        return twins(random, sizes)
    return [(keys, roles), (other_keys, swapped)], doomed


def mails(random, game_rules, timer, living, victim):
    """What everybody sends in both games, whatever their role, as (sender, text)."""
    for seat in living:
        other = random.choice(living)
        texts = ["TEAM Anybody?", f"FORGE ROLE Goon WITH {other}", "FORGE NO RESULT", "ROLE"]
        yield seat, random.choice(texts)
        if timer == "day":
            yield seat, f"VOTE {victim}"
        for form in game_rules.forms if timer == "night" else ():
            if form.name in ORDERED and (form.name == "kill" or random.random() < 0.4):
                yield (
                    seat,
                    f"{form.name.upper()} {victim if form.name in ('kill', 'shoot') else other}",
                )


def seen_by_all(table, events):
    """Every word and figure that is no card, result or team line."""
    view, reader = table.view(), table.seats[table.state.turn]
    return [
        [table.told(event) for event in events if event.telling in ("news", "notice")],
        table.words("opening.txt", view=view, phase=view.phase),
        table.words("board.txt", view=view),
        table.words("todo.txt", view=table.view(reader), reader=reader),
        table.page("page.txt", view=view).blocks,
        table.rules.letters_due(table.state, len(table.seats)),
        (table.status(), table.wait),
        [vars(table.view(seat)) | {"_scenario": None, "terms": None} for seat in table.seats],
    ]


def compare_on_the_rules(seed):
    """Returns how many phases the two games had in common."""
    random = Random(seed)
    games, doomed = twins(random, range(8, 13))
    tables = []
    for keys, roles in games:
        with dealing(roles):
            tables.append(MafiaTable(len(roles), **keys))
    one, other = tables
    assert (one.rulebook(), one.rules.forms) == (other.rulebook(), other.rules.forms)
    for played, victim in enumerate(SEATS[place] for place in doomed):
        living = one.view().living
        for seat, text in mails(random, one.rules, one.wait.timer, living, victim):
            assert one.send(seat, text) == other.send(seat, text)
        other.say(living[0], f"FORGE TEAM {victim}: Hush.")  # a secret in one game alone
        assert seen_by_all(one, []) == seen_by_all(other, [])
        events = [table.expire() for table in tables]
        if one.dead != other.dead or not (one.wait and other.wait):
            return played  # a death or a win is public, and has parted them
        assert seen_by_all(one, events[0]) == seen_by_all(other, events[1])
    return len(doomed)


def test_other_roles_look_the_same():
    seeds = range(6 + MORE)
    assert sum(map(compare_on_the_rules, seeds)) > 1.5 * len(seeds)


def test_a_charge_that_depends_on_a_role_is_caught(monkeypatch):
    monkeypatch.setattr(
        orders.View, "team_readers", property(lambda view: hash(str(view._scenario.listed)))
    )
    with pytest.raises(AssertionError):
        for seed in range(20):
            compare_on_the_rules(seed)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {toml(each)}' for key, each in value.items()) + "}"
    return json.dumps(value)


def on_the_wire_in(folder, seed, keys, roles, doomed):
    """After each round, the dead and all the mail that is no card, result or team line."""
    random, rounds = Random(seed), []
    with new_world(folder) as world, dealing(roles):
        world.configure(smtp="daily_limit = 250")
        extra = "\n".join(f"{key} = {toml(value)}" for key, value in keys.items())
        open_game(world, seed, SEATS[: len(roles)], "mafia", extra=extra)
        world.run("01-07 23:01")
        for place in doomed[:2]:
            game, living = world.game, world.names(state="alive")
            for seat, text in mails(random, game.rules, game.timer, living, SEATS[place]):
                world.send(seat, text, world.sent.to(seat, private=False)[-1])
            for play in (world.run, world.resolve):
                sent = [m for m in play() if m.headers["References"] and "A voice" not in m.subject]
                sent.sort(key=lambda mail: mail.to)  # each reader sees only their own order
                if world.game.outcome:
                    return rounds
                rounds.append((world.names(state="dead"), [*map(on_the_wire, sent)]))
    return rounds


@pytest.mark.parametrize("seed", [1, *range(100, 100 + MORE // 10)])
def test_other_roles_send_the_same_bytes_under_a_send_limit(tmp_path, seed):
    games, doomed = twins(Random(seed), range(8, 10))
    one, other = (
        on_the_wire_in(tmp_path / str(n), seed, *game, doomed) for n, game in enumerate(games)
    )
    for (dead, ours), (their_dead, theirs) in zip(one, other, strict=False):
        if dead != their_dead:
            break
        assert ours == theirs
    assert seed >= 100 or (len(one) == 4 and one == other)
