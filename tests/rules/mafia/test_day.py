import pytest

from pbm.api import REFEREE, Stroke
from tests.rules.mafia.towns import MafiaTable, the, town


def day(players=9, **keys):
    return town(players, keys, Ada="Goon", Bram="Goon", Cleo="Cop")


def test_a_players_last_vote_stands():
    table = day()
    table.votes(Dov="Ada")
    table.votes(Dov="Bram")
    assert "changed their vote from Ada to Bram" in table.told(table.last[0])
    table.expire()
    assert table.dead == ["Bram"]


@pytest.mark.parametrize("text", ["UNVOTE", "unvote", "Unvote Ada", "I withdraw my vote."])
def test_unvote_leaves_no_vote(text):
    table = day()
    table.votes(Dov="Ada")
    assert table.say("Dov", text).ok and table.status().game["votes"] == {}
    assert not table.say("Dov", text).ok


def test_unvoting_somebody_else_takes_nothing_back():
    table = day()
    table.votes(Dov="Ada")
    assert not table.say("Dov", "UNVOTE Bram").ok and table.view().votes == {"Dov": "Ada"}


@pytest.mark.parametrize("first", ["UNVOTE", "UNVOTE Ada", "[b]Unvote[/b]"])
def test_an_unvote_and_a_vote_in_one_mail_change_the_vote(first):
    table = day()
    table.votes(Dov="Ada")
    table.send("Dov", f"{first}\nVOTE Bram")
    assert table.view().votes == {"Dov": "Bram"}


def test_final_votes_can_be_neither_changed_nor_taken_back():
    table = day(votes="final")
    table.votes(Dov="Ada")
    assert {table.say("Dov", text).note for text in ("VOTE Bram", "UNVOTE")} == {"vote_is_final"}
    assert table.order(REFEREE, "void", voter="Dov").ok and table.say("Dov", "VOTE Bram").ok


@pytest.mark.parametrize("text", ["VOTE NOBODY", "vote no one", "VOTE: No Lynch"])
def test_a_plurality_for_nobody_spares_everyone(text):
    table = day()
    table.votes(Dov="Ada", Edda="nobody")
    table.say("Femi", text)
    assert table.status().game["votes"]["Femi"] == "Nobody"
    table.expire()
    assert table.dead == []


def test_a_self_vote_is_legal_and_a_plurality_of_one_is_enough():
    table = day()
    table.day("Dov")
    assert table.dead == ["Dov"]


def test_nobody_votes_at_random_and_with_no_votes_nobody_is_out():
    table = day(tie="dice")
    assert the(table.expire(), "counted")["tally"] == [] == table.dead == table.steps[-1].draws


@pytest.mark.parametrize(("tie", "out"), [("nobody", 0), ("dice", 1)])
def test_a_tie_goes_to_nobody_or_to_the_dice(tie, out):
    table = day(tie=tie)
    table.votes(Ada="Dov", Dov="Ada")
    table.expire()
    assert len(table.dead) == len(table.steps[-1].draws) == out and {*table.dead} < {"Ada", "Dov"}


@pytest.mark.parametrize("target", ["Gus", "NOBODY"])
def test_the_hammer_takes_more_than_half_of_the_living(target):
    table = day(8, majority_ends_day=True)
    table.votes(**dict.fromkeys(table.seats[:4], target))
    assert not table.wait.sudden
    table.votes(Edda=target)
    assert table.wait.sudden


def test_a_majority_ends_nothing_without_the_hammer():
    table = day()
    table.votes(**dict.fromkeys(table.seats, "Gus"))
    assert not (table.wait.sudden or table.wait.over)


def test_a_majority_made_by_a_departure_is_no_hammer():
    table = day(8, majority_ends_day=True)
    table.votes(**dict.fromkeys(table.seats[:4], "Gus"))
    table.remove("Hana")
    assert not table.wait.sudden


@pytest.mark.parametrize(
    ("reveal", "role", "words"),
    [("role", "Cop", "Their role: Cop"), ("side", None, "with the Town"), ("nothing", None, "")],
)
def test_a_death_reveals_what_the_host_chose(reveal, role, words):
    table = day(reveal=reveal)
    told = table.told(table.day("Cleo")[0]) + table.words("board.txt", view=table.view())
    assert table.status().players["Cleo"] == {"state": "dead", "role": role}
    assert words in told and ("Their role" in told) == bool(role)
    assert ("with the Town" in told) == bool(words)


def test_the_dead_neither_vote_nor_are_voted_for():
    table = day()
    table.day("Dov")
    table.night()
    assert table.say("Dov", "VOTE Ada").note == "dead"
    assert table.say("Ada", "VOTE Dov").note == "target_dead"


def test_a_night_start_comes_before_day_1():
    table, phases = MafiaTable(9, first_phase="Night"), []
    for _ in range(3):
        phases.append(table.wait.phase)
        table.expire()
    calendar = table.rules.calendar(table.play.setup.settings)
    assert phases == ["Night 1", "Day 1", "Night 2"] == [wait.phase for wait in calendar[:3]]


def test_the_picture_shows_changed_votes():
    table = day()
    table.votes(Dov="Ada", Edda="Bram", Femi="nobody")
    table.votes(Dov="Bram")
    table.say("Femi", "UNVOTE")
    names = {seat: seat for seat in (*table.seats, "nobody")}
    shapes = table.view().chart(table.view().tally, None, names, "").shapes
    assert [s.dashed for s in shapes if isinstance(s, Stroke)] == [False, False, True, True]
    assert len(table.mail("page.txt", view=table.view()).images) == 1
