from pbm.api import REFEREE, Entrant
from tests.rules.curse.caves import basic, round_a_table, the
from tests.rules.table import NAMES


def won(rules=basic, drawn=(), moved=()):
    """The Warriors have won: Ada was Paralyzed, and Bram Summoned."""
    entrants = [
        Entrant(name, None if name in drawn else f"Hero {n}", settings={"moved": name in moved})
        for n, name in enumerate(NAMES[:9])
    ]
    table = rules(entrants=entrants)
    table.day("Ada")
    table.summon("Bram")
    table.expire()
    return table


def award(table, category, **received):
    voters = iter(table.state.present)
    for target, count in received.items():
        for _ in range(count):
            assert table.say(next(voters), f"AWARD {category} {target}").ok


def bonuses(table):
    rows = the(table.expire(), "scored")["rows"]
    return {row["seat"]: row["rp"] + row["fun"] for row in rows if row["rp"] + row["fun"]}


def test_winners_get_three_losers_one_the_storyteller_two_and_the_summoned_nothing():
    table = won()
    table.expire()
    assert table.wait is None
    assert table.outcome.points == {"Ada": 1, "Bram": 0, REFEREE: 2, **dict.fromkeys(NAMES[2:9], 3)}


def test_each_player_has_one_public_vote_for_each_award():
    table = won()
    assert all(verdict.ok for verdict in table.send("Ada", "AWARD RP Ada\nAWARD FUN Dov"))
    assert [event.telling for event in table.last] == ["news"]
    assert table.say("Ada", "AWARD RP Dov").note == "awarded_already"


def test_an_award_may_go_to_the_storyteller_but_not_to_the_summoned():
    table = won()
    assert table.say("Dov", "AWARD FUN Bram").note == "target_out"
    assert table.say("Dov", "AWARD FUN the Storyteller").ok
    assert the(table.expire(), "scored")["best"] == [REFEREE]
    assert table.outcome.points[REFEREE] == 5


def test_each_ranking_gives_three_two_and_one():
    table = won(drawn=["Dov", "Edda"])
    award(table, "RP", Dov=3, Edda=2, Femi=2, Gus=1)
    assert bonuses(table) == {"Dov": 3, "Edda": 2, "Femi": 1}


def test_ties_share_the_higher_award_and_the_next_is_skipped():
    table = won()
    award(table, "FUN", Dov=2, Edda=2, Femi=1)
    assert bonuses(table) == {"Dov": 3, "Edda": 3, "Femi": 1}


def test_a_drawn_character_is_one_role_play_vote_and_a_move_is_one_fun_vote():
    table = won(drawn=["Dov", "Bram"], moved=["Edda"])
    assert table.view().award_votes == {"rp": [("Dov", 1)], "fun": [("Edda", 1)]}
    assert the(table.expire(), "scored")["best"] == ["Dov", "Edda"]


def test_a_player_summoned_during_the_awards_leaves_all_counts():
    table = won()
    table.say("Dov", "AWARD RP Edda")
    table.say("Edda", "AWARD RP Dov")
    table.summon("Dov")
    assert bonuses(table) == {} and table.outcome.points["Dov"] == 0


def test_at_the_table_an_award_is_one_point_to_all_who_tie_and_a_drawn_character_earns_none():
    table = won(round_a_table, drawn=NAMES[:9])
    award(table, "RP", Dov=2, Edda=2, Femi=1)
    assert bonuses(table) == {"Dov": 1, "Edda": 1}
    assert bonuses(won(round_a_table, drawn=NAMES[:9])) == {}
