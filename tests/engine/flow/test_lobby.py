"""Sign-up, and who may sit."""

import pytest

from pbm.api._dice import commitment
from pbm.engine.game.points import standings
from pbm.reports import export
from tests.rules.table import NAMES
from tests.world import address, at

OPEN = 'registration = "open"'


def signing_up(world, players=0, **more):
    world.write_game(players, extra=OPEN, **more)
    world.run()
    return world


def test_a_joiner_gets_the_calendar_and_the_others_hear_in_the_digest(world):
    signing_up(world, 1).send("Zoe", "JOIN cave AS Zoë", None)
    sent = world.run()
    welcome = sent.one("Zoe").text
    assert "Day 1 ends Sun 10 Jan" in welcome and "accept the rulebook" in welcome
    assert world.game.commitment in welcome and sent.readers() == {"Zoe"}
    assert "Zoë has signed up" in world.run("01-07 18:00").one("Ada").text
    assert "already" in world.ask("Zoe", "JOIN", None).text


@pytest.mark.parametrize("name", ["ada", "The Storyteller", "x@example.org"])
def test_a_name_that_would_mislead_is_refused(world, name):
    assert "not signed up" in signing_up(world, 1).ask("Zoe", f"JOIN AS {name}", None).text
    assert world.names() == ["Ada"]


def test_a_character_who_shares_a_players_name_is_neither_claimed_nor_drawn(world):
    (world.folder / "games" / "cast.txt").write_text(
        "\n".join(["Ada", *(f"Elf {n}" for n in range(30))])
    )
    world.write_game(extra='characters = "cast.txt"')
    world.run()
    assert "A player is called Ada" in world.ask("Bram", "CHARACTER Ada").text
    world.run("01-07 23:01")
    drawn_from = export.export(world.context, world.game)["characters"]
    assert len(drawn_from) == 30 and "Ada" not in drawn_from


def test_a_friend_joins_by_answering_a_forwarded_invitation(world):
    invitation = signing_up(world, 1).sent.one("Ada")
    assert "Welcome" in world.ask("Zoe", "JOIN AS Zoe", invitation).text


def test_a_refused_joiner_can_give_no_other_order(world):
    world.start().send("Zoe", "JOIN cave AS Zoe\nHISTORY\nWHISPER Ada: A heron.", None)
    assert world.run().readers() == {"Zoe"} and "so far" not in world.sent.one("Zoe").text


def test_an_unproven_join_waits_for_the_new_address(world):
    question = signing_up(world).ask("Zoe", "JOIN cave AS Zoe\nCHARACTER Jotun", None, proof="none")
    assert world.names() == [] and "Jotun" not in question.text
    world.ask("Zoe", "YES", question, proof="none")
    assert world.names(character="Jotun") == ["Zoe"]


def test_sign_up_closes_to_the_second(world):
    signing_up(world, 8)
    world.send("Yan", "JOIN AS Yan", None, when="01-07 22:59:59")
    world.send("Zoe", "JOIN cave AS Zoe", None, when="01-07 23:00:00")
    assert "has closed" in world.run("01-07 23:05").one("Zoe").text
    assert world.names()[-1] == "Yan" and world.game.phase == "Day 1"


def test_a_listed_game_is_closed(world):
    world.write_game()
    world.run()
    assert "Ask them for a seat" in world.ask("Zoe", "JOIN cave AS Zoe", None).text


def test_the_first_claim_wins_a_character_and_a_typo_earns_a_suggestion(world):
    signing_up(world, 9).ask("Ada", "CHARACTER syvarris")
    assert "Ada claimed Syvarris first" in world.ask("Bram", "CHARACTER Syvarris").text
    world.ask("Bram", "YES", world.ask("Bram", "CHARACTER Nilfhiem"))
    assert "Nothing was counted" in world.ask("Cleo", "CHARACTER Ne-Gok-Sa").text
    world.run("01-07 23:01")
    characters = [player["character"] for player in world.status()["players"]]
    assert characters[:2] == ["Syvarris", "Nilfheim"] and len(set(characters) - {None}) == 9


def test_leaving_is_free_before_the_deal_and_survives_an_edit(world):
    signing_up(world, 10).ask("Ada", "LEAVE")
    world.write_game(11, extra=OPEN)
    world.run()
    assert world.names() == NAMES[1:11]


def test_walking_out_needs_a_yes_and_ends_all_speech(world):
    world.start(12)
    leaver = world.names(role="Warrior")[0]
    question = world.ask(leaver, "LEAVE")
    assert world.names(state="summoned") == []
    world.ask(leaver, "YES", question)
    assert world.names(state="summoned") == [leaver]
    world.send(leaver, "A heron.")
    assert world.run().readers() == {leaver}


def test_with_too_few_nothing_is_dealt_until_the_start_moves(world):
    signing_up(world, 8)
    assert world.run("01-07 23:01").readers("nothing was dealt") == {*NAMES[:8], "Host"}
    assert world.run("01-09 23:01") == []
    world.write_game(8, starts="2027-01-14T23:00:00", extra=OPEN)
    world.run()
    world.ask("Zoe", "JOIN AS Zoe", None)
    world.run("01-14 23:01")
    assert (world.game.phase, world.game.deadline) == ("Day 1", at("01-17 23:00"))


def test_a_crowd_is_split_and_each_cave_plays_alone(world):
    signing_up(world, [*NAMES, "Yan", "Zoe"])
    invitation = world.sent.one("Ada")
    sent = world.run("01-07 23:01")
    caves = [world.context.game(id) for id in ("cave-1", "cave-2")]
    assert sorted(len(cave.seats) for cave in caves) == [12, 13]
    assert all(commitment(cave.seed) in sent.to("Ada")[0].text for cave in caves)
    [home] = [cave for cave in caves if cave.names().find("Ada").key]
    world.send("Ada", "A heron.", invitation, proof="none")
    assert world.run().readers("heron") == {h.name for h in home.holders.values()} - {"Ada"}


def win(world):
    for puppet in world.names(role="Puppet"):
        world.host(f"SUMMON {puppet}")
    world.run()


def test_one_game_at_a_time_and_a_basic_one_before_an_advanced(world):
    world.start()
    world.write_game(0, "curse-advanced", "2027-03-01", id="next")
    world.run()
    player = world.names(role="Warrior")[0]
    assert "one game at a time" in world.ask(player, "JOIN next AS Me", None).text
    assert "finished a basic one" in world.ask("Zoe", "JOIN next AS Zoe", None).text
    win(world)
    assert "Welcome" in world.ask(player, f"JOIN next AS {player}").text


def test_a_ban_lasts_until_it_is_lifted(world):
    signing_up(world, 2).host("BAN Ada")
    world.run()
    assert "banned" in world.ask("ada+new@example.org", "JOIN AS Ada", None).text
    world.host(f"UNBAN {address('Ada')}")
    world.run()
    assert "Welcome" in world.ask("Ada", "JOIN AS Ada", None).text


def test_the_league_moves_only_when_the_awards_close(world):
    world.start()
    star = world.names(role="Warrior")[0]
    win(world)
    world.ask(star, f"AWARD FUN {star}")
    assert standings(world.context.store) == []
    assert "The league" in world.resolve().one(star).text
    points = {row.name: row.points for row in standings(world.context.store)}
    assert next(iter(points)) == star and points["The Storyteller"] == 2
