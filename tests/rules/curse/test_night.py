from pbm.api import PUBLIC, REFEREE
from tests.rules.curse.caves import answer, at_night, basic, mail_to, the

SEEDS = [str(n) for n in range(40)]


def test_a_night_is_secret_awaits_nobody_and_never_ends_early():
    table = at_night(basic())
    table.vote("Dov", "Ada", "Bram")
    assert table.wait.secret and not table.wait.awaited and not table.wait.over


def test_only_puppets_night_votes_count_and_only_spoilers_show_them():
    table = at_night(basic())
    table.vote("Ada", "Cleo", "Dov", "Edda")
    table.vote("Dov", "Ada")
    assert table.status().game["votes"] == {}
    assert table.status(spoilers=True).game["votes"] == {"Ada": "Dov"}
    assert the(table.expire(), "dawn")["victims"] == ["Dov"]


def test_vote_and_paralyze_are_one_first_vote():
    table = at_night(basic())
    assert table.say("Ada", "PARALYSE Dov").ok and table.say("Bram", "VOTE Dov").ok
    assert not table.say("Ada", "VOTE Edda").ok and not table.say("Bram", "PARALYZE Edda").ok


def test_a_puppet_may_name_a_puppet():
    assert the(at_night(basic()).night("Bram"), "dawn")["victims"] == ["Bram"]


def test_a_tie_at_night_is_drawn_by_lot():
    victims = set()
    for seed in SEEDS[:10]:
        table = at_night(basic(seed=seed))
        table.vote("Dov", "Ada")
        table.vote("Edda", "Bram")
        victims.update(the(table.expire(), "dawn")["victims"])
    assert victims == {"Dov", "Edda"}


def test_with_no_real_vote_the_victim_is_an_active_player_who_is_no_puppet():
    victims = {the(at_night(basic(seed=seed)).expire(), "dawn")["victims"][0] for seed in SEEDS}
    assert victims == {"Cleo", "Dov", "Edda", "Femi", "Gus", "Hana"}


def test_dawn_shows_the_victim_and_nothing_else():
    public = [event.data for event in at_night(basic()).night("Dov") if event.audience == PUBLIC]
    assert public == [{"night": 1, "victims": ["Dov"]}, {"seats": ["Dov"]}, {"timer": "day"}]


def test_the_visionary_alone_gets_mail_at_dawn_even_as_the_victim():
    table = at_night(basic())
    dawn = table.night("Cleo", Cleo="VISION Ada", Dov="VISION Ada")
    assert answer(dawn, "Cleo") == {"target": "Ada", "role": "Puppet"}
    assert [seat for seat in table.seats if mail_to(dawn, seat)] == ["Cleo"]


def test_a_vision_names_one_other_player_paralyzed_or_not():
    table = at_night(basic())
    assert table.say("Cleo", "VISION Cleo").note == "name_others"
    assert table.say("Cleo", "VISION Ivo").ok and not table.say("Cleo", "VISION Ada").ok
    assert answer(table.night("Dov"), "Cleo") == {"target": "Ivo", "role": "Warrior"}


def test_no_question_no_vision():
    assert not mail_to(at_night(basic()).night("Dov"), "Cleo")


def test_paralyzed_players_have_no_powers():
    table = at_night(basic())
    table.say("Cleo", "VISION Ada")
    table.drink("Cleo")
    assert table.say("Cleo", "VISION Bram").note == "not_active"
    assert not mail_to(table.night("Dov"), "Cleo")


def test_a_night_vote_whose_target_drinks_may_be_cast_again_but_a_vision_stands():
    table = at_night(basic())
    table.send("Cleo", "VISION Dov\nPARALYZE Dov")
    table.drink("Dov")
    assert table.say("Cleo", "PARALYZE Edda").ok and not table.say("Cleo", "VISION Edda").ok


def test_the_host_voids_a_night_vote_blind_and_unannounced():
    table = at_night(basic())
    table.vote("Dov", "Ada")
    before = len(table.events)
    voided, idle = table.say(REFEREE, "VOID Ada"), table.say(REFEREE, "VOID Edda")
    assert (voided.ok, voided.note) == (idle.ok, idle.note) == (True, "void_night")
    assert {event.telling for event in table.events[before:]} == {"silent"}
    assert table.say("Ada", "PARALYZE Edda").ok


def test_team_talk_reaches_the_other_puppets_unless_they_are_summoned():
    table = basic(12).redeal(Ada="Puppet", Bram="Puppet", Dov="Puppet")
    table.drink("Bram")
    table.summon("Dov")
    table.say("Ada", "TEAM Who is next?")
    assert [(event.type, event.audience) for event in table.last] == [("team", "Bram")]
    assert table.say("Edda", "TEAM Anyone there?").ok and table.last == []
