"""Critters, the target and the first Leader."""

import pytest

from pbm.api import Entrant, Names, Order, SettingError
from pbm.rules.norman import Norman
from pbm.rules.norman.state import SHEET
from tests.rules.norman.coat import GM, Coat
from tests.rules.table import Table


def entry(part, typed):
    return Norman().check_entry({}, Order(part, "Ada", {"typed": typed}), Names({}))


def test_what_sign_up_gave_is_kept_and_the_rest_is_drawn():
    typed = {"species": "newt", "skills": "Smash and Grab, Sulking, and Tap Dance."}
    orders = {part: entry(part, text).args for part, text in typed.items()}
    entrants = [Entrant("Ada", orders=orders), Entrant("Bram"), Entrant("Cleo")]
    heist = Table(Norman(), 3, entrants=entrants, target="the Mint").state
    assert heist.target == "the Mint"
    assert heist.critters["Ada"]["species"] == "newt"
    assert heist.critters["Ada"]["skills"] == ["Smash and Grab", "Sulking", "Tap Dance"]
    assert all(set(sheet) == set(SHEET) for sheet in heist.critters.values())


def test_a_blank_heist_is_all_drawn_with_no_species_twice():
    heist = Table(Norman(), 8).state
    assert heist.target in heist.settings["lots"]["target"]
    assert len({sheet["species"] for sheet in heist.critters.values()}) == 8
    assert all(len(set(sheet["skills"])) == 3 for sheet in heist.critters.values())


@pytest.mark.parametrize(
    ("part", "typed", "note"),
    [
        ("skills", "Biting, Digging", "three_skills"),
        ("skills", "a, b, c, d", "three_skills"),
        ("skills", "Biting, biting!, Digging", "same_skills"),
        ("skills", "Biting, ?, Digging", "same_skills"),
        ("skills", f"Biting, Digging, {'z' * 31}", "too_long"),
        ("species", "newt" * 11, "too_long"),
        ("items", "...", "blank"),
    ],
)
def test_a_faulty_part_of_a_sheet_is_refused(part, typed, note):
    verdict = entry(part, typed)
    assert (verdict.ok, verdict.note) == (False, note)


def test_a_sheet_can_be_changed_until_the_first_caper_ends():
    coat = Coat(3)
    coat.write("Bram", "Species: newt\nSKILLS Swimming, Sulking and Singing")
    coat.plan("Human Dialog by Ada, Bram, Cleo")
    coat.write(GM, "RULING FAILURE")
    assert coat.write("Bram", "SPECIES frog") == ["sheet_is_fixed"]
    sheet = coat.state.critters["Bram"]
    assert (sheet["species"], sheet["skills"]) == ("newt", ["Swimming", "Sulking", "Singing"])


@pytest.mark.parametrize(
    ("votes", "leader", "why"),
    [
        ("Bram Bram Bram", "Bram", "elected"),
        ("Bram Bram Ada Cleo Dov", "Bram", "elected"),
        ("Bram Bram Ada Ada Dov", "Bram", "tie"),
    ],
)
def test_the_election_ends_with_a_majority_or_the_last_vote(votes, leader, why):
    coat = Coat(elect=False)
    for seat, choice in zip(coat.seats, votes.split(), strict=False):
        assert coat.wait.phase == "Election"
        coat.write(seat, f"I vote for {choice}")
    assert coat.told("led") == [{"seat": leader, "why": why}]


def test_a_silent_election_goes_by_lot():
    tables = [Table(Norman(), 3, seed=str(seed)) for seed in range(12)]
    assert {table.expire()[0].data["seat"] for table in tables} == {"Ada", "Bram", "Cleo"}


def test_a_host_may_supply_the_lots(tmp_path):
    path = tmp_path / "lots.toml"
    lists = "".join(f'{part} = ["x", "y", "z"]\n' for part in SHEET)
    path.write_text(f'{lists}target = ["the moon"]')
    assert Table(Norman(), 4, lots=path).state.target == "the moon"
    for text, fault in ((lists, "target ="), ("target = [", "not TOML")):
        path.write_text(text)
        with pytest.raises(SettingError, match=fault):
            Table(Norman(), 4, lots=path)


def test_tests_needed_is_all_or_most():
    with pytest.raises(SettingError, match='"all" or "most"'):
        Table(Norman(), 4, tests_needed="some")


def test_animal_is_another_word_for_species():
    coat = Coat()
    assert coat.write("Bram", "Animal magnetism, I call it") == []
    coat.write("Bram", "Animal: rabbit")
    assert coat.state.critters["Bram"]["species"] == "rabbit"
