import pytest

from pbm.rules.curse import TableCurse
from tests.rules.curse.caves import answer, at_night, basic, mail_to, round_a_table, the

SEEDS = [str(n) for n in range(25)]


def tie(table):
    table.vote("Dov", *table.seats[:4])
    table.vote("Edda", *table.seats[4:])
    table.expire()
    return table


def test_characters_are_always_drawn():
    assert not TableCurse.picks_character


def test_a_tied_day_has_a_second_vote_among_the_tied():
    table = tie(round_a_table())
    assert (table.wait.phase, table.wait.timer, table.those("paralyzed")) == ("Day 1", "revote", [])
    assert table.say("Ada", "VOTE Femi").note == "not_tied"
    table.day("Edda")
    assert table.those("paralyzed") == ["Edda"] and table.wait.phase == "Night 1"


def test_a_second_tie_goes_to_the_lot():
    victims = {tie(tie(round_a_table(seed=seed))).those("paralyzed")[0] for seed in SEEDS[:10]}
    assert victims == {"Dov", "Edda"}


def test_missing_second_votes_stay_among_the_tied():
    rows = the(tie(round_a_table()).expire(), "counted")["tally"]
    assert {row["target"] for row in rows} <= {"Dov", "Edda"}


def test_unanimous_puppets_choose_the_victim():
    assert the(at_night(round_a_table()).night("Dov"), "dawn")["victims"] == ["Dov"]


@pytest.mark.parametrize("second_vote", ["Edda", None])
def test_a_split_or_missing_vote_fells_a_random_player_who_is_no_puppet(second_vote):
    victims = set()
    for seed in SEEDS:
        table = at_night(round_a_table(seed=seed))
        table.vote("Dov", "Ada")
        if second_vote:
            table.vote(second_vote, "Bram")
        victims.update(the(table.expire(), "dawn")["victims"])
    assert victims == {"Cleo", "Dov", "Edda", "Femi", "Gus"}


def test_a_vision_says_only_puppet_or_not():
    others = [seat for seat in round_a_table().seats if seat != "Cleo"]
    dawns = [at_night(round_a_table()).night("Dov", Cleo=f"VISION {seat}") for seat in others]
    assert [answer(dawn, "Cleo")["role"] for dawn in dawns] == ["Puppet"] * 2 + ["Warrior"] * 5


@pytest.mark.parametrize("public", [True, False])
def test_at_night_only_team_is_open(public):
    def may_talk(table):
        return table.rules.check_talk(table.view("Dov"), "Dov", public) is None

    assert may_talk(round_a_table()) and may_talk(at_night(basic()))
    table = at_night(round_a_table())
    assert not may_talk(table)
    assert table.say("Ada", "TEAM Dov?").ok and mail_to(table.last, "Bram")


def test_a_summoning_ends_the_day_with_no_other_effect():
    table = round_a_table()
    table.vote("Dov", "Ada", "Bram")
    table.summon("Gus")
    assert table.wait.over
    table.expire()
    assert (table.wait.phase, table.wait.over, table.those("paralyzed")) == ("Night 1", False, [])


def test_a_summoning_ends_the_night_with_no_victim_and_no_vision_real_or_forged():
    table = at_night(round_a_table(10))
    table.vote("Dov", "Ada", "Bram")
    table.say("Cleo", "VISION Ada")
    table.say("Edda", "FORGE VISION Ada IS Warrior")
    table.summon("Gus")
    dawn = table.expire()
    assert the(dawn, "dawn")["victims"] == [] and table.wait.phase == "Day 2"
    assert not mail_to(dawn, "Cleo") and not mail_to(dawn, "Edda")
    table.day("Hana")
    assert the(table.night("Ivo"), "result")["night"] == 2
