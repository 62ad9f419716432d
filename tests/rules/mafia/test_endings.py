import pytest

from pbm.rules.mafia.theme import THEMES
from tests.rules.mafia.towns import bot_game, town


def test_the_town_wins_when_no_mafia_and_no_serial_killer_lives():
    table = town(7, Ada="Goon", Bram="Serial Killer")
    table.day("Ada")
    table.night()
    assert table.winner is None
    table.day("Bram")
    assert table.winner == "Town" and table.wait is None


def test_the_mafia_win_at_half_of_the_living():
    table = town(6, Ada="Goon", Bram="Goon")
    table.day("Cleo")
    assert table.winner is None
    table.night(Ada="KILL Dov")
    assert table.winner == "Mafia"


def test_a_serial_killer_holds_off_the_mafia_and_wins_as_one_of_the_last_two():
    table = town(5, Ada="Goon", Bram="Goon", Cleo="Serial Killer")
    table.day("Dov")
    assert table.winner is None
    table.night(Ada="KILL Edda", Cleo="SHOOT Ada")
    assert table.winner == "Serial Killer"
    assert table.points == dict.fromkeys(table.seats, 1) | {"Cleo": 3}


def test_the_jester_wins_by_being_voted_out_and_the_game_goes_on():
    table = town(7, Ada="Goon", Bram="Jester", Cleo="Jester")
    table.day("Bram")
    table.night(Ada="KILL Cleo")
    assert "Bram won too" in table.told(table.day("Ada")[-1])
    assert (table.winner, table.points["Bram"], table.points["Cleo"]) == ("Town", 3, 1)


def test_nobody_alive_is_a_draw():
    table = town(5, Ada="Goon", Bram="Serial Killer", Cleo="Vigilante", Dov="Vigilante")
    table.day("Edda")
    table.night(Ada="KILL Bram", Bram="SHOOT Cleo", Cleo="SHOOT Dov", Dov="SHOOT Ada")
    assert table.winner == "Draw" and set(table.points.values()) == {1}


@pytest.mark.parametrize("death_first", [False, True])
def test_three_days_and_nights_with_no_death_is_a_draw(death_first):
    table = town(Ada="Goon")
    if death_first:
        table.day("Gus")
    for _ in range(5):
        table.expire()
    assert "last chance." in table.words("opening.txt", view=table.view(), phase=table.wait.phase)
    table.expire()
    assert table.winner == "Draw"


def test_a_win_is_3_points_dead_or_alive_any_other_finish_1_and_leaving_none():
    table = town(6, Ada="Goon")
    table.remove("Femi")
    table.night(Ada="KILL Bram")
    table.day("Ada")
    assert table.points == dict.fromkeys(table.seats, 3) | {"Ada": 1, "Femi": 0}


def test_a_revival_undoes_a_removal_even_one_that_decided_the_game():
    table = town(Ada="Goon")
    table.remove("Ada")
    assert table.wait.over
    assert table.step({"kind": "revive", "seat": "Ada"}) and not table.wait.over
    assert table.step({"kind": "revive", "seat": "Ada"}) == []
    table.night(Ada="KILL Gus")
    assert table.dead == ["Gus"]


def test_no_wording_can_change_who_is_said_to_have_won(tmp_path):
    theme = tmp_path / "theme.toml"
    theme.write_text('[sides]\nTown = "The Crew"\nMafia = "Spies"\n[story]\ntown_wins = ""')
    table = town(5, {"theme": theme}, Ada="Goon")
    assert "Victory for the Crew: Bram, Cleo, Dov and Edda." in table.told(table.day("Ada")[-1])
    assert table.winner == "Town"


@pytest.mark.parametrize("seed", range(6))
def test_bots_end_a_random_game_that_verifies_and_whose_mail_renders(seed):
    table = bot_game(seed, range(5, 12))
    assert table.verifies()
    for event in table.events:
        assert event.telling == "silent" or table.told(event)
    winners = table.words("opening.txt", view=table.view(), phase="Finished")
    assert "what happened in the dark" in winners and table.page("page.txt", view=table.view())


def test_the_built_in_themes_word_every_role():
    tables = [town(keys={"theme": theme}, Ada="Goon") for theme in THEMES]
    plain, wolves = (table.state.scenario.theme["roles"] for table in tables)
    assert all(
        plain[role]["text"] and plain[role]["name"] != wolves[role]["name"] for role in plain
    )
