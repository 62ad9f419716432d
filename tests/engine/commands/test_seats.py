"""The queue, replacements, and players who move."""

import pytest

from tests.world import address

OPEN = 'registration = "open"'


def test_late_joiners_stand_by_and_take_the_seats_that_come_free(world):
    world.write_game(extra=f"{OPEN}\nmax_players = 9")
    world.run()
    world.ask("Sam", "STANDBY AS Sam", None)
    assert "number 2 in the queue" in world.ask("Zoe", "JOIN cave AS Zoe", None).text
    assert "already the name" in world.ask("Tom", "JOIN cave AS Zoe", None).text
    world.send("Ada", "LEAVE")
    world.send("Tom", "JOIN cave AS Tom", None)
    assert "a seat is kept" in world.run().one("Zoe").text
    assert "Standing by: Sam and Tom" in world.ask("host", "STATUS").text
    world.run("01-07 23:01")
    assert world.host("REPLACE Bram WITH Tim") == ["seats.no_standby"]
    world.host("REPLACE Bram WITH Tom")
    world.host("REPLACE Cleo")
    assert world.host("REPLACE Dov") == ["seats.no_standby"]
    assert world.names()[:2] == ["Tom", "Sam"] and world.names()[-1] == "Zoe"


def test_a_new_holder_gets_what_the_seat_knew_and_the_past_keeps_its_name(world, monkeypatch):
    world.configure(smtp="daily_limit = 500")
    world.start().send("Ada", "A heron.\n\nVOTE Bram")
    world.send("Ada", "WHISPER Bram: A wren.")
    world.send("Bram", "WHISPER Ada: A crane.")
    world.send("Bram", "WHISPER Cleo: A rook.")
    world.send("host", "WHISPER Ada: Get well.")
    world.run()
    with monkeypatch.context() as held:
        held.setattr("pbm.service.sending.release_held", lambda _: None)
        world.send("Cleo", "WHISPER Ada: An owl.")
        world.send("host", "WHISPER Ada: Farewell.")
        world.run()
    world.host("REPLACE Ada WITH Zoe <zoe@example.org>")
    sent = world.run()
    for words in ("heron", "wren", "crane", "An owl"):
        assert "Zoe" in sent.readers(words)
    assert sent.readers("An owl") == {"Zoe"} and sent.readers("Farewell") == {"Ada"}
    assert not sent.readers("A rook") and not sent.readers("Get well")
    world.restart()
    assert "Ada has voted for Bram" in world.ask("Dov", "HISTORY").text
    assert "heron" in world.ask("Dov", "POSTS Ada").text
    assert "Zoe took over from Ada" in world.ask("Dov", "STATUS").text


@pytest.mark.parametrize("side", [0, 1])
def test_a_new_holder_is_told_the_nights_orders_and_team_lines_whatever_the_role(world, side):
    sides = world.start().nightfall()
    old, victim = sides[side][0], sides[1][-1]
    world.send(old, f"PARALYZE {victim}")
    world.send(old, "TEAM A heron.")
    world.send(victim, "TEAM A wren.")
    world.run()
    world.host(f"REPLACE {old} WITH Zoe <zoe@example.org>")
    [brief] = [mail for mail in world.run().to("Zoe") if "Catching up" in mail.subject]
    assert f'The order "PARALYZE {victim}"' in brief.text
    assert "Your seat wrote with TEAM: A heron." in brief.text and "wren" not in brief.text


def test_mail_moves_once_both_addresses_agree_and_no_edit_moves_it_back(world):
    asked = world.start().ask("Ada", "ADDRESS Ada@New.example")
    assert "confirm" in asked.subject and not world.sent.to("ada@new.example")
    world.send("Ada", "YES", asked)
    there = world.run().one("ada@new.example")
    world.send("Bram", "YES", there)
    world.run()
    assert world.context.store.people.addresses("cave", "s1") == [address("Ada")]
    world.send("ada@new.example", "YES", there, proof="none")
    assert "has another address" in world.run().one("Ada").text
    nicknamed = f'name = "Ada"\nemail = "{address("Ada")}"\nnicknames = ["Addy"]'
    world.write_game([nicknamed, *world.names()[1:]])
    world.send("Bram", "A heron.")
    sent = world.run()
    assert sent.to("ada@new.example").readers("heron") and not sent.to("Ada")


def test_another_players_address_is_neither_confirmed_nor_taken(world):
    world.start().send("Ada", "YES", world.ask("Ada", f"ADDRESS {address('Bram')}"))
    sent = world.run()
    assert "I am writing to" in sent.one("Ada").text
    assert "has another seat" in world.ask("Bram", "YES", sent.one("Bram")).text


def test_only_a_volunteer_is_moved_and_the_rules_hear_of_it(world):
    world.write_game(10)
    world.write_game(["Zoe"], id="other")
    world.run()
    assert world.host("TRANSFER Ada TO other") == ["seats.no_volunteer"]
    world.send("Ada", "CHARACTER Syvarris\nVOLUNTEER")
    assert "TRANSFER Ada TO other" in world.run().one("host").text
    assert "Syvarris" not in world.ask("Bram", "CHARACTERS").text
    assert world.host("TRANSFER Ada TO nowhere") == ["seats.transfer_where"]
    world.host("TRANSFER Ada TO other")
    assert world.run().readers("[other] You are invited") == {"Ada"} and "Ada" not in world.names()
    moved = world.context.game("other").holders["s2"]
    assert (moved.name, moved.character, moved.settings) == ("Ada", "Syvarris", {"moved": True})


def test_a_follower_can_be_forgotten(world, pbm):
    world.start(extra=f'{OPEN}\nspectators = "open"').ask("Sam", "SPECTATE\nSTANDBY AS Sam", None)
    assert world.context.store.followers.standby("cave", address("Sam"))
    pbm("forget", address("Sam"))
    assert address("Sam") not in "".join(world.context.store.db.iterdump())


def test_a_host_who_plays_learns_no_secret_by_moving_their_mail(world):
    world.configure(hosts=["Ada"])
    world.start().send("Ada", "YES", world.ask("Ada", "ADDRESS ada@new.example"))
    world.send("ada@new.example", "YES", world.run().one("ada@new.example"))
    world.run()
    world.send("Bram", "Do Puppets know each other?", None)
    assert not world.run().readers("Do Puppets know")
    assert world.host("ROLES") == ["following.a_host_plays"]
    world.host("REPLACE Ada WITH Zoe <zoe@example.org>")
    assert world.host("ROLES") == []


def test_a_standby_who_has_held_a_seat_is_offered_no_other(world):
    world.start(extra=OPEN).host("REPLACE Ada WITH Zoe <zoe@example.org>")
    world.run()
    assert "queue" in world.ask("Ada", "STANDBY cave AS Ada", None).text
    assert world.host("REPLACE Bram") == ["seats.no_standby"]
    assert world.host("REPLACE Zoe") == ["seats.replaced"]
