"""A host's orders, and edits to a game's file."""

import pytest

from pbm import store
from pbm.reports import export
from pbm.reports import status as reports
from pbm.service.cycle import RESTORED
from tests.rules.table import NAMES
from tests.world import at

TABLE = {*NAMES[:9], "Host"}


def test_a_host_extends_by_mail_and_a_player_cannot(world):
    world.start()
    assert "Only a host" in world.ask("Ada", "EXTEND 24h").text
    world.send("host", "EXTEND 24h")
    assert world.run().readers("ends Mon 11 Jan, 11:00 PM") == TABLE
    assert world.game.deadline == at("01-11 23:00")


def test_everyday_words_from_a_host_are_no_orders(world):
    world.start().ask("host", "Cancel my dentist, and pause to think.\n\nPause")
    assert world.game.phase == "Day 1" and not world.game.paused


def test_in_a_pause_orders_go_on_and_the_time_left_is_given_back(world):
    world.start().host("PAUSE")
    world.run()
    world.send("Ada", "VOTE Bram", when="01-12 08:00")
    world.run("01-12 09:00")
    assert world.status()["votes"] == {"Ada": "Bram"} and world.status()["deadline"] is None
    world.host("resume")
    assert world.game.deadline == at("01-17 23:00")  # Wednesday would give back 38 hours of 62


def test_a_pause_that_is_undone_at_once_moves_nothing(world):
    world.start().host("PAUSE")
    world.run()
    world.host("RESUME")
    assert world.game.deadline == at("01-10 23:00")


def test_a_phase_that_a_restore_brings_back_takes_no_new_order(world):
    (puppet, _), _ = world.start().nightfall()
    store.backup(world.context.store, world.folder / "copy")
    world.resolve()
    dawn, fallen = world.sent.to(puppet, private=False)[-1], world.names(state="paralyzed")
    [target, *_] = world.names(role="Warrior", state="active")
    world.send(target, "Good morning.")
    world.stop()
    store.restore(world.folder / "copy", world.folder / "data", RESTORED)
    world.restart()
    assert puppet in world.run().readers("void until")
    assert "Nothing was counted" in world.ask(puppet, f"PARALYZE {target}", dawn).text
    world.host("EXTEND 24h")
    world.run()
    assert "did not count" in world.ask(puppet, f"VOTE {target}", dawn).text
    world.host("RESUME")
    world.resolve()
    assert world.names(state="paralyzed") == fallen
    assert world.context.store.alerts.standing(world.now) == []


@pytest.mark.parametrize("by_file", [True, False])
def test_a_holiday_moves_the_deadline(world, by_file):
    world.start()
    world.write_game(extra="skip = [2027-01-10]") if by_file else world.host("SKIP 2027-01-10")
    assert world.run().readers("ends Wed 13 Jan") == TABLE


def test_a_holiday_further_off_shows_where_its_deadline_goes(world):
    world.start().host("SKIP 2027-01-13")
    assert world.run().readers("Day 2: Sun 17 Jan") == TABLE


def test_a_replacement_takes_the_seat_and_the_old_address_is_cut_off(world):
    world.start().ask("Ada", "VOTE Bram")
    opening, role = (
        world.sent.to("Ada", private=False)[-1],
        world.status(True)["players"][0]["role"],
    )
    world.host("ANNOUNCE Queued for the old address.")
    assert world.host("REPLACE Ada WITH Zoe <zoe@example.org>") == ["seats.replaced"]
    sent = world.run()
    assert "Welcome" in sent.to("Zoe")[0].text
    assert "Thank you for playing" in sent.one("Ada").text
    assert role in world.tokens("Zoe")[0].text
    assert world.status()["votes"] == {"Zoe": "Bram"}
    world.send("Ada", "ROLE", opening)
    [answer] = world.run()
    assert answer.subject.endswith("You no longer have this seat") and "The Cave" in answer.text
    assert "don't know this address" in world.ask("Sam", "ROLE", opening).subject
    world.write_game(extra='digest_time = "19:00"')
    world.run()
    assert world.names()[0] == "Zoe"


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("REPLACE Ada WITH Zoe <bram@example.org>", "address_in_use"),
        ("REPLACE Ada WITH Bram <zoe@example.org>", "name_in_use"),
        ("REPLACE Ada WITH Zoe", "bad_value"),
        ("EXTEND a bit", "bad_value"),
        ("SUMMON Zork", "doubt_name"),
        ("RESUME", "not_paused"),
        ("SKIP 2026-01-01", "date_past"),
        ("DANCE", "no_host_order"),
    ],
)
def test_a_faulty_order_says_why_and_changes_nothing(world, order, rule):
    before = world.start().game.last_event
    assert world.host(order) == [rule] and world.game.last_event == before


@pytest.mark.parametrize("order", ["WARN Ada: Be a heron.", "ANNOUNCE Be a heron."])
def test_a_hosts_words_reach_everybody_at_once(world, order):
    world.start(extra='delivery = "daily"').host(order)
    assert world.run().readers("Be a heron.") == TABLE


def test_a_void_vote_may_be_cast_again(world):
    world.start().ask("Ada", "VOTE Bram")
    world.host("VOID Ada")
    assert world.run().readers() == TABLE
    world.ask("Ada", "VOTE Cleo")
    assert world.status()["votes"] == {"Ada": "Cleo"}


def test_a_redeal_seals_new_dice_and_old_mail_casts_no_vote(world):
    world.start().ask("Ada", "VOTE Bram")
    old_seed, old_opening = world.game.seed, world.sent.to("Cleo", private=False)[-1]
    world.host("REDEAL")
    first = world.run().to("Ada")[0]
    assert old_seed in first.text and world.game.commitment in first.text
    world.ask("Cleo", "VOTE Bram", old_opening)
    assert world.status()["votes"] == {} and len(world.tokens("Ada")) == 2
    world.host("CANCEL")
    world.restart()
    assert export.verify(export.export(world.context, world.game))[0] > 0


def test_a_cancelled_game_falls_silent(world):
    world.start().host("CANCEL")
    assert world.run().readers("cancelled") == TABLE
    assert world.status()["phase"] == "Cancelled" and world.run("01-20 19:00") == []
    assert "over" in world.ask("Ada", "VOTE Bram").text


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda world: world.write_game(extra="titel = 1"), "titel"),
        (lambda world: world.write_game().unlink(), "missing"),
        (lambda world: world.write_game().write_text(""), "title"),
        (lambda world: world.write_game(rules="curse-advanced"), "after the deal"),
        (lambda world: world.write_game(10), "REPLACE"),
    ],
)
def test_a_faulty_edit_changes_nothing_and_the_host_is_told_once(world, edit, words):
    before = world.start().status(spoilers=True)
    edit(world)
    [alert] = world.run()
    world.restart()
    assert words in alert.text and world.run() == [] and world.status(spoilers=True) == before
    world.write_game()
    world.run()
    assert world.context.store.alerts.standing(world.now) == []


def test_a_corrected_address_gets_the_seat_and_the_wrong_one_loses_its_keys(world):
    opening = world.start().sent.to("Ada", private=False)[-1]
    world.write_game(['name = "Ada"\nemail = "zoe@example.org"\nnicknames = ["Ace"]', *NAMES[1:9]])
    sent = world.run()
    assert len(world.tokens("Zoe")) == 1 and "Ace" in sent.one("Bram").text
    world.send("Ada", "VOTE Bram", opening)
    world.send("Bram", "VOTE Ace")
    world.run()
    assert world.status()["votes"] == {"Bram": "Ada"}


def test_a_new_pace_is_announced_and_leaves_the_open_deadline_alone(world):
    world.start().write_game(extra='deadline = "9 PM"')
    assert world.run().readers("changed the calendar") == TABLE
    assert world.game.deadline == at("01-10 23:00")
    world.resolve()
    assert world.game.deadline == at("01-11 21:00")


def test_a_faulty_file_stops_no_other_game_and_a_stale_one_opens_nothing(world):
    world.write_game(id="stale", starts="2027-01-01")
    world.start()
    assert world.context.store.games.ids() == ["cave"] and world.sent.readers("restore") == {"Host"}


def test_a_host_who_plays_is_shown_no_secret_mail_unless_the_table_is_told(world, pbm):
    world.configure(hosts=["Ivo"])
    world.start().ask("Ada", "VOTE Bramm")
    world.ask("Ada", "VISION Bram")
    world.send("Ada", "VOTE Cleo", when="01-10 23:00:30")
    world.resolve()
    world.ask("Ada", "VOTE Dov")

    def typed(spoilers):
        return [m.detail.typed for m in reports.mails(world.context, world.game, "s1", spoilers)]

    assert typed(False) == ["VOTE Bramm"] and len(typed(True)) == 4
    assert "its players are told" in pbm("status", "--spoilers").err
    assert world.run().readers("asked to see its secrets") == set(NAMES[:9])


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('night_length = "90m"', "calendar. After this phase, each Night lasts 90 minutes. Each"),
        ('days_end = ["Fri"]', "each Day ends at the first deadline on Fri that is at least 20 h"),
        ('deadline = "9 PM"', "calendar. The hour for later deadlines is 21:00. Each"),
        ('timezone = "Europe/London"', "keeps Europe/London time"),
    ],
)
def test_word_of_a_new_calendar_says_what_changed(world, keys, words):
    world.start().write_game(extra=keys)
    assert world.run().readers(words) == TABLE


def test_a_host_who_would_start_early_is_pointed_to_the_file_and_that_works(world):
    world.write_game()
    world.run()
    for order in ("START", "DEADLINE now", "DEADLINE today 12:30"):
        assert world.host(order)[-1] == "hosting.start_early"
    world.write_game(starts="2027-01-07T12:05:00")
    world.run()
    world.run("01-07 12:06")
    assert world.game.phase == "Day 1" and world.host("START") == ["no_host_order"]
