"""Mafia through the mail: the hammer, the graveyard, and a host's first game."""

import json
import shlex
from datetime import timedelta

import pytest

from pbm.reports import export
from pbm.reports.site import write_site
from tests.docs.test_pages import fenced
from tests.rules.mafia.towns import dealing
from tests.world import at

ROLES = ["Goon", "Townie", "Townie", "Townie", "Townie", "Townie", "Townie"]


def start(world, extra=""):
    with dealing(ROLES):
        return world.start(7, "mafia", extra=f"roles = {{ Goon = 1 }}\n{extra}")


@pytest.fixture
def three_votes(world):
    """One more for Gus is the hammer."""
    start(world, 'majority_ends_day = true\nnight_length = "12h"')
    world.all_vote("Gus", ["Ada", "Bram", "Cleo"])
    world.run()
    return world


def test_the_hammer_falls_at_its_arrival_through_an_outage(three_votes):
    world = three_votes
    world.send("Ada", "UNVOTE", when="01-08 12:00:31")
    world.send("Dov", "VOTE Gus\nSAY Sorry, Gus.", when="01-08 12:00:30")
    world.restart()
    sent = world.run("01-12 09:00")  # the Day's own deadline has passed too
    assert world.names(state="dead") == ["Gus"] and world.game.phase == "Night 1"
    assert world.game.anchor == at("01-08 12:00:30") and world.game.deadline.second == 0
    assert "Ada" in sent.readers("Sorry, Gus.") & sent.readers("The hammer ended Day 1")
    assert "after the last phase had ended" in sent.one("Ada", private=True).text


def test_the_hammer_outlives_a_crash_before_its_result(three_votes):
    world = three_votes
    world.send("Dov", "VOTE Gus", when="01-08 12:00:00")
    world.run("01-08 12:00:05")
    assert world.game.phase == "Day 1" and world.game.deadline == at("01-08 12:00")
    world.restart()
    world.send("Ada", "UNVOTE")
    world.run()
    assert world.names(state="dead") == ["Gus"]


def test_an_earlier_unvote_that_shows_up_late_lifts_the_hammer(three_votes):
    world, deadline = three_votes, three_votes.game.deadline
    world.send("Dov", "VOTE Gus", when="01-08 12:00:00")
    world.send("Edda", "VOTE Ada", when="01-08 12:00:02")
    world.run("01-08 12:00:05")
    world.send("Ada", "UNVOTE", when="01-08 11:59:58")
    world.run()
    assert world.game.deadline == deadline and world.status()["votes"]["Edda"] == "Ada"


def test_in_a_pause_the_hammer_closes_the_vote_and_the_result_waits(three_votes):
    world = three_votes
    world.host("PAUSE")
    world.send("Dov", "VOTE Gus")
    assert "had already ended Day 1" in world.ask("Ada", "UNVOTE").text
    world.now += timedelta(days=1)
    world.run()
    assert world.game.phase == "Day 1"
    world.host("RESUME")
    world.run()
    assert world.names(state="dead") == ["Gus"] and world.game.phase == "Night 1"


def test_in_a_pause_the_host_can_void_a_misread_hammer(three_votes):
    world, deadline = three_votes, three_votes.game.deadline
    world.host("PAUSE")
    world.send("Dov", "VOTE Gus")
    world.run()
    world.host("VOID Dov")
    world.host("RESUME")
    world.run()
    assert (world.game.phase, world.game.deadline) == ("Day 1", deadline)


@pytest.mark.parametrize(
    ("dead_talk", "readers"),
    [("graveyard", {"Femi"}), ("none", set()), ("public", {"Ada", "Femi"})],
)
def test_the_dead_talk_where_the_host_chose(world, dead_talk, readers):
    start(world, f'dead_talk = "{dead_talk}"').send("Ada", "VOTE Gus")
    world.resolve()
    world.send("Ada", "KILL Femi")
    assert {"Gus", "Femi"} <= world.resolve().readers("Femi was killed")
    for text in ("It is cold here.", "SAY It is cold here."):
        world.send("Gus", text)
        assert world.run().readers("cold here") & {"Ada", "Femi"} == readers
    if dead_talk == "graveyard":
        world.send("Femi", "So it is.", world.sent.to("Femi", private=True)[-1])
        assert world.run().readers("So it is.") == {"Gus"}


@pytest.mark.parametrize("whispers", [False, True])
def test_whispers_are_the_hosts_choice(world, whispers):
    start(world, "whispers = true" * whispers).send("Ada", "WHISPER Bram: Trust me.")
    assert world.run().readers("Trust me.") == ({"Bram"} if whispers else set())


def test_the_guide_opens_a_themed_game_with_an_own_role(world, pbm):
    [new], (keys, theme) = (
        fenced("docs/games/mafia.md", "sh")[:1],
        fenced("docs/games/mafia.md", "toml"),
    )
    pbm(*shlex.split(new.replace("2028-01-06", "2099-01-06"))[1:])
    path, world.id = world.folder / "games/saloon.toml", "saloon"
    path.write_text(path.read_text().replace("2099-01-06", "2027-01-07") + keys)
    world.run()
    (world.folder / "games/themes/western.toml").write_text(theme)  # after the daemon's first look
    assert "Under random play: Town" in pbm("check").out
    for number in range(9):
        world.send(f"rider{number}", f"JOIN saloon AS Rider{number}", None)
    assert len(world.run().readers("Dry Gulch")) == 9
    assert len(world.run("01-07 23:01").readers("You wear the star.")) == 1
    world.resolve()
    [sheriff], (outlaw, _) = world.names(role="Sheriff"), world.names(role="Goon")
    world.send(outlaw, f"AMBUSH {sheriff}")
    assert world.resolve().readers("Sheriff, with the Settlers")
    assert "AMBUSH name" in world.ask(outlaw, "RULES", None).text
    world.host(f"REVIVE {sheriff}")
    while world.game.wait:
        world.resolve()
    assert export.verify(json.loads(json.dumps(export.export(world.context, world.game))))


def test_the_themes_words_reach_the_host_the_page_and_a_new_holder(world):
    start(world, 'theme = "werewolf"\nfirst_phase = "Night"').send("Ada", "BITE Gus")
    secrets = world.ask("host", "ROLES").text
    assert "Werewolf" in secrets and "Villager" in secrets and "Goon" not in secrets
    world.host("REPLACE Ada WITH Zoe <zoe@example.org>")
    assert world.run().readers('The order "BITE Gus"') == {"Zoe"}
    world.host("SUMMON Zoe")
    world.run()
    write_site(world.context, world.folder / "site")
    assert "Won by: Village" in (world.folder / "site/games/cave/index.html").read_text("utf-8")
    assert world.status()["winner"] == "Town"


@pytest.mark.parametrize("side", ["Town", "town", "Settlers", "the settlers"])
def test_a_theme_is_read_as_loosely_as_a_games_file_and_names_the_sides(world, side):
    theme = "[sides]\r\nTown = “Settlers”\r\nmafia: Outlaws\r\n[story]\r\nsignup = It's late.\r\n"
    (world.folder / "western.toml").write_bytes(theme.encode("cp1252"))
    own = f'[own_roles.Sheriff]\nside = "{side}"\nappears = "outlaws"'
    keys = f'theme = "../western.toml"\nroles = {{ Goon = 1, Sheriff = 1 }}\n{own}'
    with dealing(["Sheriff", *ROLES[:-1]]):
        world.start(7, "mafia", extra=keys)
    assert "Ada" in world.sent.readers("It's late.")
    card = world.tokens("Ada")[0].text
    assert "You win with the Settlers" in card and "finds that you are one of the Outlaws" in card


@pytest.mark.parametrize("hosts", [("host",), ("Gus",)])
def test_words_in_answer_to_a_card_earn_the_same_hint_at_team_for_every_role(world, hosts):
    world.configure(hosts=hosts)
    start(world)
    goon, townie = (world.names(role=role)[0] for role in ("Goon", "Townie"))
    first, second = (
        world.ask(name, "Hey, lets get Dov tonight", world.tokens(name)[0])
        for name in (goon, townie)
    )
    assert 'if you have one, start with "TEAM"' in first.text and first.text == second.text


def test_team_is_not_suggested_before_there_are_teams(world):
    world.write_game(7, "mafia")
    world.run()
    assert "TEAM" not in world.ask("Ada", "Looking forward to it", None).text


@pytest.mark.parametrize("polled", ["01-08 12:00:05", "01-08 12:05"])
def test_mail_that_leaves_after_the_hammer_gives_no_deadline_for_that_day(three_votes, polled):
    world = three_votes
    world.send("Edda", "An owl.\nVOTE Ada", when="01-08 11:59")
    world.send("Dov", "VOTE Gus", when="01-08 12:00")
    sent = world.run(polled)
    assert sent.readers("An owl.") and sent.to("Edda", private=True)
    assert not sent.readers("Day 1 ends")


def test_a_conditional_vote_is_told_what_to_send_and_no_more(world):
    text = start(world).ask("Dov", "If Ada does not explain herself I will vote Ada").text
    assert "on a line of its own. Day 1 ends" in text


@pytest.mark.parametrize(
    ("typo", "answer", "target"), [("vote Eda", "Ada", "Ada"), ("vote Bramm", "YES", "Bram")]
)
def test_an_answer_changes_a_vote_from_before_its_question_but_none_since(
    world, typo, answer, target
):
    stale = start(world).ask("Cleo", typo)
    world.ask("Cleo", "VOTE Gus")
    assert "that one stands" in world.ask("Cleo", answer, stale).text
    assert world.status()["votes"] == {"Cleo": "Gus"}
    world.ask("Cleo", answer, world.ask("Cleo", typo))
    assert world.status()["votes"] == {"Cleo": target}
