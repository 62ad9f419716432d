import pytest

from tests.rules.belmain.scene import Scene, terrace


def facing(inches, order):
    return Scene(terrace(0), terrace(inches)).plan("Ada", order)


def melee_factors(scene, name, factor):
    sides = [side for line in scene.told("melee") for side in line["scores"]]
    throws = [throw for side in sides for throw in side["throws"] if throw["who"] == name]
    return [dict(throw["factors"]).get(factor, 0) for throw in throws]


@pytest.mark.parametrize(
    ("order", "inches"),
    [
        ("charm Marl", 4),
        ("detect magic on Marl", 3),
        ("cast Magic Bolt at Marl", 6),
        ("cast Sleep on Marl", 4),
        ("cast Terror Shriek at Marl", 6),
        ("cast Blinding Flash at Marl", 5),
        ("trip Marl", 15),
    ],
)
def test_the_range_of_each_spell(order, inches):
    scene = Scene(terrace(0), strangers={"Marl": terrace(15)}).plan("Ada", order)
    scene.move({"trip": 9}, moves=3)
    assert scene["Osric"].at == terrace(15 - inches) and scene.told("cast")[0]["works"]


@pytest.mark.parametrize("spell", ["flash", "shriek", "bolt", "sleep", "detect"])
@pytest.mark.parametrize(("rolled", "works"), [(2, False), (3, True)])
def test_a_spell_works_on_3_and_is_otherwise_tried_again(spell, rolled, works):
    scene = facing(3, f"cast {spell} on Rollo").move({spell: rolled})
    assert scene.told("cast")[0]["works"] == works == (not scene["Ada"].plan)


@pytest.mark.parametrize(("rolled", "crowned"), [(2, None), (3, "Ada")])
def test_the_acceptance_spell_crowns_on_3(rolled, crowned):
    scene = Scene("Great Hall").holds("Hob").plan("Ada", "claim the throne")
    assert scene.move({"acceptance": rolled}).crowned == crowned
    assert bool(scene["Ada"].plan) == bool(scene.sounds) == (not crowned)


def test_the_acceptance_needs_the_regal_orb_the_queens_own_orb_a_magician_and_peace():
    def claim(at="Great Hall", rival="Cellar"):
        return Scene(at, rival).holds("Draffa").plan("Ada", "claim the throne")

    assert not claim(at="Terrace").move().crowned
    orbless = claim()
    orbless["Draffa"].dropped = True
    assert orbless.move().told("hindered") and orbless.move().crowned
    unaided = claim()
    unaided["Osric"].lost = "killed"
    assert unaided.move().told("given_up")[0]["why"] == "no_magician"
    assert claim(rival="Great Hall").plan("Bram", "guard").move().told("hindered")[0]["beset"]


def test_blinding_flash_is_minus_4_in_the_first_round_and_minus_2_in_the_second():
    scene = facing(1, "attack Parsifa and cast Blinding Flash").keep("Bram", "Rollo")
    scene.card("Rollo", wounded=30, crippled=30, dead=30).move()
    assert melee_factors(scene, "Rollo", "blinded") == [-4, -2]
    assert melee_factors(scene, "Hob", "blinded") == [0, 0]


@pytest.mark.parametrize(("inches", "blinded"), [(5, True), (6, False)])
def test_blinding_flash_bursts_1_inch_ahead_and_reaches_4(inches, blinded):
    assert bool(facing(inches, "cast flash").move().told("blinded")) == blinded


def test_blinding_flash_blinds_ones_own_party_unless_warned():
    [line] = facing(9, "cast flash without warning").move().told("blinded")
    assert line["who"] == ["Draffa", "Hob", "Tilda", "Garth"]


@pytest.mark.parametrize(
    ("name", "need"),
    [
        pytest.param("Marl", 3, id="needs 3"),
        pytest.param("Lord Fulke", 4, id="High Courtier -1"),
        pytest.param("Sister Agnes", 4, id="magic powers -1"),
        pytest.param("Gro Abh", 5, id="both"),
    ],
)
def test_charm_wins_a_follower_of_morale_plus_1(name, need):
    scene = Scene("Terrace", strangers={name: terrace(4)})
    assert scene.plan("Ada", f"charm {name}").move({"charm": need - 1})[name].side is None
    assert not scene["Ada"].plan
    assert scene.plan("Ada", f"charm {name}").move({"charm": need}).told("charmed")
    assert (scene[name].side, scene[name].morale) == ("Ada", 1)


@pytest.mark.parametrize(("hide", "haze"), [("sideboard", True), ("high table", False)])
def test_detect_magic_finds_the_sceptre_from_3_inches(hide, haze):
    scene = Scene("Terrace/Great Hall/13").plan("Ada", f"detect magic on the {hide}").move()
    assert scene.told("detected")[0]["haze"] == haze and not scene.told("moved")
    assert (scene.move().board.sceptre.holder == "Draffa") == haze


@pytest.mark.parametrize(("name", "haze"), [("Zenobe", True), ("Rollo", False), ("Finch", True)])
def test_detect_magic_shows_a_haze_about_a_person(name, haze):
    scene = facing(3, f"detect magic on {name}").holds("Finch").move()
    assert scene.told("aura")[0]["haze"] == haze


def test_magic_bolt_stuns_a_round_for_each_point_over_the_wound_value_then_demoralises_two():
    scene = facing(6, "cast bolt at Rollo").move({"stun": 8})
    assert scene.factors("stun") == {"wound_value": -5}
    assert (scene["Rollo"].stunned, scene["Rollo"].demoralised) == (3 - 2, 2)
    assert (scene.move()["Rollo"].stunned, scene["Rollo"].demoralised) == (0, 1)
    assert facing(6, "cast bolt at Rollo").move({"stun": 5})["Rollo"].conditions == []


@pytest.mark.parametrize(
    ("pace", "order", "factors"),
    [
        pytest.param(2, "go to", {}, id="moving under 3 inches"),
        pytest.param(3, "go to", {"moving": -1}, id="moving 3 inches -1"),
        pytest.param(5, "go to", {"moving": -1}, id="moving 5 inches -1"),
        pytest.param(3, "hurry to", {"moving": -2}, id="moving 6 inches -2"),
    ],
)
def test_sleep_factors(pace, order, factors):
    scene = facing(4, "cast sleep on Rollo").card("Rollo", move=pace)
    assert scene.plan("Bram", f"{order} Courtyard").move().factors("cast") == factors
    assert scene.told("sleeps")


def test_sleep_is_plus_1_on_somebody_caught_unawares():
    scene = facing(4, "cast sleep on Rollo")
    scene["Bram"].in_sight = []
    assert scene.move({"sleep": 2}).factors("cast") == {"unawares": 1} and scene["Rollo"].asleep


def test_a_sleeper_wakes_on_9_and_is_dazed_for_a_move_at_minus_2():
    scene = facing(1, "cast sleep on Rollo").keep("Ada", "Osric", "Hob").keep("Bram", "Rollo")
    assert scene.move().move({"wake": 8})["Rollo"].asleep
    assert scene.plan("Ada", "attack Rollo").move({"wake": 9}).told("stirs")[0]["wakes"]
    assert melee_factors(scene, "Rollo", "dazed") == [-2, -2] and not scene["Rollo"].dazed


@pytest.mark.parametrize(
    ("inches", "order", "throws"),
    [(6, "cast shriek", 5), (7, "cast shriek", 0), (7, "cast shriek without warning", 4)],
)
def test_terror_shriek_makes_all_unwarned_within_6_inches_throw_for_morale(inches, order, throws):
    assert len(facing(inches, order).move().told("morale")) == throws


@pytest.mark.parametrize(
    ("order", "factors"),
    [
        pytest.param("stay here", {"static": -2}, id="static -2"),
        pytest.param("go to Terrace", {}, id="walking"),
        pytest.param("hurry to Terrace", {"doubling": 2}, id="double moving +2"),
    ],
)
def test_trip_factors(order, factors):
    assert facing(15, "trip Rollo").plan("Bram", order).move().factors("cast") == factors


@pytest.mark.parametrize(
    ("score", "results"),
    [(2, []), (3, ["fumbles"]), (4, ["falls"]), (5, ["falls"]), (6, ["falls", "stun"])],
)
def test_the_table_of_trip_results(score, results):
    scene = facing(9, "trip Rollo").move({"trip": score + 2})
    assert [kind for kind in ("fumbles", "falls", "stun") if scene.told(kind)] == results


def test_what_a_trip_makes_one_drop_takes_a_round_to_pick_up():
    scene = facing(1, "attack Rollo and trip Rollo").keep("Ada", "Osric", "Hob")
    scene.keep("Bram", "Rollo").move({"trip": 5})
    assert [line["blow"]["strike"] for line in scene.told("melee")] == [0, 3]


def test_a_fall_takes_a_move_to_get_up_from():
    scene = facing(9, "trip Rollo").move({"trip": 6}).plan("Bram", "go to Orchard")
    assert scene.move().told("gets_up") and not scene.told("moved", "Bram")
    assert scene.move().told("moved", "Bram")


def test_a_hard_fall_stuns_for_a_d10_less_4_rounds_then_demoralises_two():
    scene = facing(9, "trip Rollo").move({"trip": 8, "stun": 9})
    assert (scene["Rollo"].stunned, scene["Rollo"].demoralised) == (5 - 2, 2)


def test_the_news_tells_of_blindness_though_a_wound_follows():
    scene = facing(1, "attack Parsifa and cast Blinding Flash").turn()
    [states] = [n["states"] for n in scene.view().headlines(scene.lines["Bram"]) if "states" in n]
    hurt = {who for state in ("wounded", "crippled", "killed") for who in states.get(state, ())}
    assert hurt and hurt <= set(states["blinded"])
