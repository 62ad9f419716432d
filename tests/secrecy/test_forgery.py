"""The forgery property, on the wire. Every role in the catalogue is dealt, so a new one is covered.

The same table plays twice. In the second game each player has another role, and orders a forgery
of every mail that their role brought them in the first.
"""

from dataclasses import dataclass

import pytest

from pbm.orders import spell
from pbm.rules.curse.forms import FORGED_RESULTS
from pbm.rules.curse.roles import ROLES
from tests.rules.table import NAMES
from tests.secrecy.rigging import deal_roles, new_world, on_the_wire, open_game
from tests.world import Post

HOLDERS = dict(zip(ROLES, NAMES, strict=False))
READER, MATE, BY_DAY, BY_NIGHT = NAMES[len(ROLES) : len(ROLES) + 4]
EXTRAS = {READER: "Warrior", MATE: "Puppet", BY_DAY: "Warrior", BY_NIGHT: "Warrior"}
TEAM_TALK = "Who is next?\nThink hard."


@dataclass
class Cycle:
    deal: Post
    night: Post
    dawn: Post
    shown: Post


def until_night(world, roles):
    roles = dict(zip(HOLDERS.values(), roles, strict=True)) | EXTRAS
    open_game(world, "forgery", list(roles), "curse-advanced", extra='delivery = "hourly"')
    deal = deal_roles(world, roles)
    world.send(BY_DAY, f"VOTE {BY_DAY}")
    world.resolve()
    return deal


def from_night(world, deal, orders, results=None):
    """Each holder sends their `orders`, and next day shows their card and their result. Given the
    real `results`, they show the copy of that."""
    for name, lines in orders.items():
        for line in lines:
            world.send(name, line, None)
    world.send(MATE, f"PARALYZE {BY_NIGHT}", None)
    night = world.run("01-11 12:00")
    dawn = world.resolve()
    for name in HOLDERS.values():
        wanted = results and [*map(on_the_wire, tokens(results, name))]
        mine = [m for m in tokens(dawn, name) if not results or on_the_wire(m) in wanted]
        for token in (*tokens(night, name), *mine[:1]):
            world.send(name, f"SHOW {READER}\nSHOW", token)
    return Cycle(deal, night, dawn, Post(world.run("01-12 09:30") + world.run("01-12 10:00")))


def tokens(post, name):
    return [mail for mail in post.to(name, private=True) if not mail.headers["References"]]


def forging(world, seat):
    """The orders that forge this seat's card, result and team mail."""
    game, log = world.game, world.context.store.events.after(world.id, 0)
    forms = {form.name: form for form in game.rules.forms}
    names = {"seat": game.names(), **game.rules.vocabularies(game.view(None))}
    events = {e.event.type: e.event.data for e in log if e.event.audience == seat}
    card = {key: value for key, value in events["card"].items() if value}
    yield spell(forms["forge_role"], card, names)
    if result := events.get("result"):
        [form] = [name for name, power in FORGED_RESULTS.items() if power == result["power"]]
        yield spell(forms[form], result["answer"], names)
    if ROLES[card["role"]].puppet:
        yield f"FORGE TEAM {MATE}: {TEAM_TALK}"


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    folder, roles = tmp_path_factory.mktemp("forgery"), list(ROLES)
    powers = [f"ROLE\nVISION {MATE}\nPOWER {READER}", f"POWER {READER} AND {MATE}"]
    with new_world(folder / "real") as world:
        deal = until_night(world, roles)
        world.send(MATE, f"TEAM {TEAM_TALK}", None)
        real = from_night(world, deal, dict.fromkeys(HOLDERS.values(), powers))
        orders = {name: [*forging(world, f"s{NAMES.index(name) + 1}")] for name in HOLDERS.values()}
    with new_world(folder / "forged") as world:
        deal = until_night(world, [*roles[1:], roles[0]])
        return real, from_night(world, deal, orders, real.dawn)


def role_bearing(post, name):
    return {on_the_wire(m) for m in post.to(name, private=True) if not m.headers["In-Reply-To"]}


@pytest.mark.parametrize("role", ROLES)
def test_another_role_gets_the_same_bytes_in_the_same_round(games, role):
    (real, forged), name = games, HOLDERS[role]
    at_night, at_dawn = role_bearing(real.night, name), role_bearing(real.dawn, name)
    assert len(at_night) == 1 + ROLES[role].puppet
    assert len(at_dawn) == bool(ROLES[role].forgery)
    assert role_bearing(real.deal, name) <= at_night <= role_bearing(forged.night, name)
    assert at_dawn <= role_bearing(forged.dawn, name)
    assert role_bearing(real.deal, name) != role_bearing(forged.deal, name)


def test_a_forgery_that_is_shown_looks_like_the_real_thing(games):
    real, forged = (game.shown.to(READER) for game in games)
    shown = len(ROLES) + sum(bool(role.forgery) for role in ROLES.values())
    assert len(real.to(READER, private=True)) == shown
    assert sum(mail.text.count("claims to have had") for mail in real.to(READER, False)) == shown
    assert [*map(on_the_wire, real)] == [*map(on_the_wire, forged)]


def test_a_real_result_is_not_known_by_its_place_among_forgeries(world):
    until_night(world, list(ROLES))
    seers = [HOLDERS[role.name] for role in ROLES.values() if role.forgery]
    for name in seers:
        world.send(name, f"VISION {MATE}\nPOWER {READER}", None)
        world.send(name, f"POWER {READER} AND {MATE}", None)
        for _ in range(4):
            world.send(name, f"FORGE CONFIDANT {BY_NIGHT} FOR {BY_NIGHT}", None)
    dawn = world.resolve()
    places = {
        [f"{name} (" in mail.text for mail in tokens(dawn, name)].index(True) for name in seers
    }
    assert len(places) > 1  # nine shuffles of five agree once in 390,625 runs
