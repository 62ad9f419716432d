from pbm.rules.curse import Curse
from tests.rules.curse.caves import CurseTable, at_night, basic, mail_to, the


def nobody_has_spoken():
    return CurseTable(Curse(), 12).redeal(Ada="Puppet", Bram="Puppet", Cleo="Visionary")


def test_a_drink_waits_for_yes():
    assert [form.name for form in Curse.forms if form.confirm] == ["drink"]


def test_the_first_drink_of_a_day_voids_its_vote_and_the_deadline_stays():
    table = basic()
    table.vote("Edda", "Ada", "Bram")
    wait = table.wait
    assert table.say("Dov", "I DRINK FROM THE WELLSPRING").ok
    assert table.same_wait(wait) and not table.wait.over and not table.wait.awaited
    assert table.status().game["votes"] == {} and table.say("Gus", "VOTE Edda").note == "day_void"
    table.expire()
    assert table.those("paralyzed") == ["Dov"] and table.wait.phase == "Night 1"


def test_a_later_drink_only_paralyzes_the_drinker():
    table = basic()
    table.drink("Dov")
    assert not the(table.drink("Edda"), "drank")["first"]
    assert the(table.expire(), "uncounted")["drinker"] == "Dov"


def test_a_drink_at_night_only_paralyzes_the_drinker():
    table = at_night(basic())
    table.drink("Dov")
    table.night("Edda")
    assert table.those("paralyzed") == ["Dov", "Edda", "Ivo"] and table.say("Gus", "VOTE Ada").ok


def test_the_silent_are_summoned_at_the_third_dawn_paralyzed_or_not():
    table = nobody_has_spoken()
    table.vote("Lars", "Bram", "Cleo", "Dov", "Edda", "Femi", "Gus")
    table.expire()
    table.night("Gus", Kit="PARALYZE Ada")
    table.step({"kind": "posted", "seat": "Hana"})
    table.vote("Femi", "Ivo", "Juno")
    table.expire()
    assert table.those("summoned") == []
    table.night("Edda")
    # Ada and Kit wrote only in private, and the dice voted for them by Day.
    assert table.those("summoned") == ["Ada", "Kit", "Lars"] and table.wait.phase == "Day 3"


def test_the_silent_are_warned_in_public_first():
    table = nobody_has_spoken()
    table.vote("Lars", *table.seats[:-2], "Lars")
    table.expire()
    assert not mail_to(table.night("Gus"), "Kit")
    assert "A warning to Kit:" in table.words("opening.txt", view=table.view(), phase="Day 2")
    for seat, warned in [("Kit", True), ("Dov", False)]:
        assert ("Summoned" in table.words("todo.txt", view=table.view(seat), reader=seat)) == warned


def test_a_summoning_does_not_end_the_phase():
    table = basic()
    wait = table.wait
    table.summon("Dov")
    assert table.same_wait(wait) and not table.wait.over
    assert table.rules.removed(table.state, "Dov") and table.summon("Dov") == []


def test_the_role_of_the_summoned_stays_secret():
    table = at_night(basic())
    table.say("Cleo", "VISION Ada")
    table.summon("Ada")
    assert table.status().players["Ada"] == {"state": "summoned", "role": None}
    assert table.say("Cleo", "VISION Ada").note == "target_out"
    assert table.say("Cleo", "VISION Dov").ok


def test_the_warriors_win_when_no_puppet_is_active():
    table = basic()
    table.day("Ada")
    table.night("Dov")
    assert table.outcome is None
    table.day("Bram")
    assert table.status().game["winner"] == "Warriors" and table.wait.phase == "Awards"
    assert table.status().players["Cleo"] == {"state": "active", "role": "Visionary"}


def test_the_puppets_win_when_they_equal_the_others():
    table = at_night(basic())
    table.night("Hana")
    table.day("Gus")
    table.night("Femi")
    assert table.outcome is None
    table.day("Edda")
    assert table.status().game["winner"] == "Puppets"


def test_a_win_is_checked_after_every_change_and_the_first_one_stands():
    table = basic()
    table.summon("Ada")
    table.drink("Bram")
    assert table.wait.over
    for seat in table.those("active"):
        table.drink(seat)
    assert the(table.expire(), "revealed")["winner"] == "Warriors"


def test_with_nobody_active_the_game_is_cancelled_and_nobody_scores():
    table = nobody_has_spoken()
    for _ in range(4):
        table.expire()
    assert table.wait is None and table.outcome.cancelled and not table.outcome.points
    assert table.status().game["winner"] is None


def test_the_reveal_tells_roles_votes_visions_and_forgeries_but_no_team_talk():
    table = basic()
    table.day("Ada")
    table.say("Bram", "TEAM Alone at last.")
    table.say("Gus", "FORGE ROLE Visionary")
    table.night("Dov", Cleo="VISION Bram", Edda="FORGE VISION Femi IS Puppet FOR Cleo")
    roles = table.words("news.txt", "revealed", **the(table.day("Bram"), "revealed"))
    assert "Puppets: Ada and Bram" in roles and "Visionary: Cleo" in roles
    story = table.words("opening.txt", view=table.view(), phase="Awards")
    for told in [
        "9 for Ada (Ada; at random: Bram, Cleo,",
        "1 for Dov (Bram)",
        "Cleo (Visionary): The vision shows the true role of Bram",
        "Edda (Warrior) ordered a forged result for Cleo",
        "Gus (Warrior) ordered a forged card: Visionary",
    ]:
        assert told in story
    assert "Alone" not in story
