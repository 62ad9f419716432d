from pbm.api import REFEREE
from tests.rules.curse.caves import at_night, basic, the

SEEDS = [str(n) for n in range(40)]


def test_the_first_valid_vote_stands_for_good():
    table = basic()
    assert table.say("Dov", "VOTE Edda").ok
    assert [event.telling for event in table.last] == ["news"]
    again = table.say("Dov", "I VOTE FOR Femi")
    assert not again.ok and again.data == {"target": "Edda"}
    assert table.status().game["votes"] == {"Dov": "Edda"}


def test_a_vote_may_name_a_character():
    table = basic()
    assert table.say("Dov", f"MY VOTE = {table.cast['Edda'][1]}").data == {"target": "Edda"}


def test_a_self_vote_is_legal():
    assert basic().say("Dov", "VOTE Dov").ok


def test_a_vote_by_or_for_a_player_who_is_not_active_is_refused_and_spends_nothing():
    table = at_night(basic())
    table.night("Hana")
    table.summon("Gus")
    assert table.say("Ivo", "VOTE Dov").note == "not_active"
    assert table.say("Dov", "VOTE Ivo").note == table.say("Dov", "VOTE Gus").note == "target_out"
    assert table.say("Dov", "VOTE Ada").ok


def test_a_day_awaits_those_who_have_not_voted_and_never_ends_early():
    table = basic()
    table.vote("Dov", *table.seats[1:])
    assert table.wait.awaited == {"Ada"} and not table.wait.secret
    table.vote("Dov", "Ada")
    assert not table.wait.over


def test_plurality_decides():
    table = basic()
    table.vote("Dov", "Ada", "Bram", "Cleo", "Dov")
    table.vote("Ada", "Edda", "Femi", "Gus")
    table.vote("Ivo", "Hana", "Ivo")
    assert the(table.expire(), "counted")["tied"] == []
    assert table.those("paralyzed") == ["Dov"] and table.wait.phase == "Night 1"


def test_a_missing_vote_goes_evenly_to_a_player_who_has_a_real_one():
    drawn = {"Dov": 0, "Edda": 0}
    for seed in SEEDS:
        table = basic(seed=seed)
        table.vote("Dov", "Ada", "Bram", "Cleo")
        table.vote("Edda", "Dov")
        for row in the(table.expire(), "counted")["tally"]:
            drawn[row["target"]] += len(row["random"])
    assert sum(drawn.values()) == 5 * len(SEEDS) and abs(drawn["Dov"] - drawn["Edda"]) < 40


def test_with_no_real_vote_any_active_player_may_draw_one_whatever_their_role():
    pairs = {
        (voter, row["target"])
        for seed in SEEDS
        for row in the(basic(seed=seed).expire(), "counted")["tally"]
        for voter in row["random"]
    }
    assert {target for _, target in pairs} == set(basic().seats) and ("Ada", "Bram") in pairs


def test_a_tie_is_drawn_by_lot_and_the_result_says_so():
    victims = set()
    for seed in SEEDS[:10]:
        table = basic(10, seed=seed)
        table.vote("Dov", *table.seats[:5])
        table.vote("Edda", *table.seats[5:])
        result = the(table.expire(), "counted")
        victims.update(table.those("paralyzed"))
    assert victims == {"Dov", "Edda"}
    assert "Dov and Edda are tied, so I draw lots" in table.words("news.txt", "counted", **result)


def test_the_result_marks_random_votes():
    table = basic()
    table.vote("Dov", *table.seats[:7])
    words = table.words("news.txt", "counted", **the(table.expire(), "counted"))
    assert "Femi and Gus; at random: Hana and Ivo" in words


def test_a_vote_whose_target_stops_being_active_may_be_cast_again():
    table = basic()
    table.vote("Dov", "Edda")
    assert the(table.summon("Dov"), "summoned")["freed"] == ["Edda"]
    assert table.say("Edda", "VOTE Femi").ok


def test_a_vote_whose_voter_stops_being_active_is_void_and_not_replaced():
    table = basic()
    table.vote("Dov", "Edda")
    table.vote("Femi", "Gus")
    table.summon("Edda")
    [row] = the(table.expire(), "counted")["tally"]
    assert (row["target"], row["count"]) == ("Femi", 8)


def test_the_host_voids_a_misread_vote_in_public():
    table = basic()
    assert table.say(REFEREE, "VOID Dov").note == "nothing_to_void"
    table.vote("Edda", "Dov")
    assert table.say(REFEREE, "VOID Dov").ok
    assert [event.telling for event in table.last] == ["notice"]
    assert table.say("Dov", "VOTE Femi").ok
