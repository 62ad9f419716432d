import pytest

from tests.rules.belmain.scene import Scene

COUNCIL = "Long Corridor/Council Chamber/6"  # outside its door, near a table
KINGS = "Upper Gallery/King's Bed Chamber/6"  # no table here


@pytest.mark.parametrize(
    ("door", "resistance", "fastening"),
    [
        ("Hall main door", 8, "bar"),
        ("Hall east door", 6, "bolt"),
        ("Hall west door", 6, "bolt"),
        ("Palace front door", 6, "bolt"),
        ("Garden side door", 5, "bolt"),
        ("Courtyard side door", 5, "bolt"),
        ("Vizier's Office door", 4, "lock"),
        ("Vizier's Bed Chamber door", 4, "lock"),
        ("King's Bed Chamber door", 4, "lock"),
        ("Council Chamber door", 4, "lock"),
        ("Cellar door", 4, "lock"),
        ("Kitchen door", 3, "bolt"),
    ],
)
def test_the_table_of_breaching_resistances(door, resistance, fastening):
    found = Scene("Terrace").state.palace.doors[door]
    assert (found.resistance, found.fastening) == (resistance, fastening)
    assert found.fastened == (fastening == "lock")


def test_each_queens_bed_chamber_has_a_lock_of_resistance_4():
    state = Scene("Terrace").state
    keys = {card.keys[0] for card in state.cards.values() if card.rank == "queen"}
    assert [state.palace.doors[key].resistance for key in keys] == [4] * 6


def test_the_table_of_breaching_strikes():
    strikes = {card.weapon: card.breach for card in Scene("Terrace").state.cards.values()}
    assert {weapon: strike for weapon, strike in strikes.items() if strike is not None} == {
        "two-handed axe": -1, "axe": -2, "mace": -3, "two-handed sword": -2, "sword": -3,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("rolled", "result", "resistance"), [(5, "holds", 4), (6, "weakened", 3), (7, "broken", 4)]
)
def test_breaching_fails_below_0_weakens_on_0_and_succeeds_on_1(rolled, result, resistance):
    scene = Scene(KINGS, "King's Bed Chamber").plan("Ada", "breach the door")
    scene.move({"breach": rolled})
    assert scene.factors("breach") == {"implement": -2, "resistance": -4}  # the axe, not the sword
    assert scene.told("breach")[0]["result"] == result
    assert scene.board.doors["King's Bed Chamber door"].resistance == resistance
    assert bool(scene.sounds) == (result == "broken") != bool(scene.told("battering", "Bram"))


def test_a_table_ram_has_strike_0_and_takes_three():
    three = Scene(COUNCIL).keep("Ada", "Osric", "Hob").plan("Ada", "go to Council Chamber")
    assert three.move().factors("breach") == {"resistance": -4}
    two = Scene(COUNCIL).keep("Ada", "Hob").plan("Ada", "go to Council Chamber")
    assert two.move().factors("breach")["implement"] == -2


def test_a_magic_bolt_has_breaching_strike_plus_1():
    scene = Scene("Upper Gallery").plan("Ada", "cast Magic Bolt at the King's Bed Chamber door")
    assert scene.move({"breach": 4}).factors("breach") == {"implement": 1, "resistance": -4}
    assert scene["Ada"].plan == []


def test_a_party_with_no_implement_uses_magic_or_gives_up():
    scene = Scene(KINGS).keep("Ada", "Osric").plan("Ada", "go to King's Bed Chamber").move()
    assert scene.told("breach")[0]["tool"] == "bolt"
    scene = Scene(KINGS).keep("Ada").plan("Ada", "go to King's Bed Chamber").move()
    assert scene.told("given_up")[0]["why"] == "no_implement"


def test_a_key_opens_a_lock():
    scene = Scene("Upper Gallery").plan("Ada", "go to Rose Bed Chamber").turn()
    assert scene["Draffa"].at == "Rose Bed Chamber" and scene.told("unfastened")


def test_a_barred_door_halts_a_party_that_did_not_know_and_is_then_broken_or_avoided():
    scene = Scene("Terrace", "Great Hall").plan("Bram", "bar the main door").turn()
    assert scene.told("fastened", "Bram")
    [receipt] = scene.send("Ada", "go to Great Hall")
    assert receipt.data["legs"][0]["breaking"] == []
    assert scene.turn().told("shut_out") and scene.told("halted") and not scene.told("breach")
    assert scene.turn().factors("breach")["resistance"] == -8
    assert scene.plan("Bram", "open the door").turn().turn()["Draffa"].at == "Great Hall"
