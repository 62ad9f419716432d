"""The forgery property for Mafia: whatever a role brings a player, any other role can order."""

import os
from random import Random

import pytest

from pbm.orders import spell
from pbm.rules.mafia.powers import ORDERED
from tests.rules.mafia.towns import MafiaTable, dealing, random_game
from tests.secrecy.rigging import new_world, on_the_wire, open_game


def forging(table, event):
    """The order that forges this mail, as a player would type it."""
    data, forms = event.data, {form.name: form for form in table.rules.forms}
    names = {"seat": table.names, **table.rules.vocabularies(table.view())}
    if event.type == "card":
        args = {key: data[key] for key in ("role", "mates") if data[key]}
        return spell(forms["forge_role"], args, names)
    if event.type == "team":
        return spell(forms["forge_team"], data, names)
    return spell(forms[f"forge_{data['power'] or 'no_result'}"], data["answer"], names)


def letters(events):
    return [event for event in events if event.telling in ("card", "token", "letter")]


@pytest.mark.parametrize("seed", range(12 + int(os.environ.get("PBM_SWAP_SEEDS", "0"))))
def test_another_role_can_order_the_same_mail_for_the_same_moment(seed):
    """Equal events are equal mails, since a token's template sees nothing else."""
    random = Random(seed)
    players, keys = random_game(random, range(7, 16))
    keys["first_phase"] = "Night"
    real = MafiaTable(players, f"{seed}", **keys)
    roles = list(real.state.roles.values())
    with dealing([*roles[1:], roles[0]]):
        forged = MafiaTable(players, **keys)
    at_once = letters(real.events)
    for seat in real.seats:
        real.order(seat, "team", text="Who is next?")
        at_once += real.last
        for form in real.rules.forms:
            if form.name in ORDERED:
                real.order(seat, form.name, target=random.choice(real.seats[:5]))
    for event in at_once:
        assert forged.say(event.audience, forging(forged, event)).ok
        assert letters(forged.last) == [event]
    at_dawn = letters(real.expire())
    for event in at_dawn:
        assert forged.say(event.audience, forging(forged, event)).ok
    assert letters(forged.expire()) == at_dawn


def test_a_forged_card_and_result_are_the_same_bytes(tmp_path):
    def tokens(name, roles, text):
        with new_world(tmp_path / name) as world, dealing([*roles, *["Townie"] * 3]):
            open_game(world, 0, 5, "mafia", extra='first_phase = "Night"\ntheme = "werewolf"')
            world.run("01-07 23:01")
            world.send("Ada", text, None)
            world.run()
            world.resolve()
            return [*map(on_the_wire, world.tokens("Ada"))]

    real = tokens("real", ["Cop", "Goon"], "ROLE\nSEE Bram")
    forged = tokens("forged", ["Goon", "Cop"], "FORGE ROLE Seer\nFORGE SEE Bram IS guilty")
    assert len(real) == 3 and real[0] != forged[0] and real[1:] == forged[1:]
