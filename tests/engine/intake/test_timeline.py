"""Mail, console orders and file edits take effect in the order in which they happened."""

import os
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from unittest.mock import patch

import pytest

from pbm.api import Setting, as_whole
from pbm.engine.flow.phases import advance
from pbm.engine.game.play import Cause, CauseKind
from pbm.mail.server import ServerError
from pbm.reports import export
from pbm.reports.site import write_site
from pbm.rules.curse import Curse
from pbm.store import Source
from tests.rules.table import NAMES
from tests.secrecy.rigging import new_world, open_game
from tests.world import address, at


def edit(world, players=9, **changes):
    path = world.write_game(players, **changes)
    os.utime(path, (world.now.timestamp(),) * 2)


def moved(name, to):
    entry = f'name = "{name}"\nemail = "{address(to)}"'
    return [entry, *NAMES[1:9]]


@contextmanager
def mailbox_down(world):
    with patch.object(world.cycle.inbox, "poll", side_effect=ServerError("login", "No.")):
        yield


def test_a_pause_after_the_deadline_lets_no_late_vote_in(world):
    world.start().send("Ada", "VOTE Bram", when="01-10 22:00")
    for name in ("Bram", "Cleo"):
        world.send(name, "VOTE Dov", when="01-11 01:00")
    world.now = at("01-11 02:00")
    assert world.host("PAUSE") == ["host_done"]
    assert world.names(state="paralyzed") == ["Bram"] and world.game.paused


def test_an_order_waits_for_a_mailbox_that_is_down_and_keeps_its_place(world):
    world.start().send("Ada", "VOTE Bram")
    with mailbox_down(world):
        assert world.host("REPLACE Ada WITH Zoe <zoe@example.org>") is None
        assert world.host("PAUSE") is world.host("PAUSE") is None
    assert world.context.store.alerts.standing(world.now) == []
    sent = world.run("01-11 09:00")
    assert world.status()["votes"] == {"Zoe": "Bram"} and world.game.paused
    assert "already paused" in sent.one("host", private=True).text


def test_an_edit_changes_nothing_for_mail_or_a_deadline_from_before_it(world):
    world.start().send("Ada", "VOTE Bram")
    for name in ("Bram", "Cleo"):
        world.send(name, "VOTE Dov", when="01-11 01:00")
    world.now = at("01-11 02:00")
    edit(world, moved("Ada", "zoe"), extra="skip = [2027-01-10]")
    assert "Zoe" in world.run().readers("role card")
    assert world.names(state="paralyzed") == ["Bram"]


def test_a_game_that_is_stuck_at_its_deadline_can_be_cancelled(world):
    world.start().faults_expected = True
    with patch.object(Curse, "expire", side_effect=ZeroDivisionError):
        world.run("01-10 23:05")
        assert world.host("PAUSE") is None and world.host("CANCEL") == ["host_done"]
    assert world.game.phase == "Cancelled"


def test_no_route_gets_a_late_order_to_the_rules(world):
    context, game = world.start().context, world.game
    with pytest.raises(RuntimeError, match="after its deadline"), context.transaction():
        vote = Cause(CauseKind.ORDER, "vote", "s1", {"target": "s2"})
        advance(context, game, vote, source=Source(None, "s1", game.deadline))


def test_a_redeal_loses_no_mail_and_no_history(world):
    world.start(12)
    gone, reader = world.names(role="Warrior")[-2:]
    world.ask(reader, f"VOTE {gone}")
    world.send("Ada", f"WHISPER {reader}: A heron.")
    for order in (f"SUMMON {gone}", "ANNOUNCE A card was shown.", "REDEAL"):
        world.host(order)
    sent = world.run()
    assert reader in sent.readers("A heron.") & sent.readers("A card was shown.")
    assert gone in sent.readers("Summoned") & sent.readers("starts afresh")
    assert f"voted for {gone}" in world.ask(reader, "HISTORY").text
    write_site(world.context, world.folder / "site")
    assert gone in (world.folder / "site/games/cave/thread.html").read_text()


@pytest.mark.parametrize("how", ["SUMMON Ivo", "BAN Ivo", "file"])
def test_a_player_who_is_put_out_during_sign_up_is_told(world, how):
    world.write_game()
    world.run()
    edit(world, 8) if how == "file" else world.host(how)
    assert "The host has" in world.run().one("Ivo").text and "Ivo" not in world.names()


def test_another_time_zone_does_not_undo_an_extension_of_sign_up(world):
    world.write_game()
    world.run()
    world.host("EXTEND 2d")
    edit(world, extra='timezone = "Europe/London"')
    world.run()
    assert world.game.deadline == at("01-09 23:00")


def test_a_later_start_set_in_a_pause_is_the_start(world):
    world.write_game()
    world.run()
    world.host("PAUSE")
    edit(world, starts="2027-01-14T23:00:00")
    world.run("01-10 12:00")
    world.host("RESUME")
    assert world.game.deadline == at("01-14 23:00")


@pytest.mark.parametrize("name", ["Ada", "Zoe"])
def test_an_address_can_be_corrected_after_a_replacement(world, name):
    world.start().host(f"REPLACE Ada WITH {name} <typo@example.org>")
    edit(world, moved(name, "right"))
    assert "Right" in world.run().readers("role card")


def test_an_edit_of_a_replaced_players_entry_is_refused_with_the_fix(world):
    world.start().host("REPLACE Ada WITH Zoe <zoe@example.org>")
    edit(world, moved("Ada", "right"))
    assert world.run().readers("put that player's name") == {"Host"}


def test_a_seat_cannot_go_to_the_games_own_mailbox(world):
    assert world.start().host("REPLACE Ada WITH Zoe <teller+z@example.org>") == ["address_in_use"]


def test_a_stored_game_gets_the_default_of_a_setting_that_is_new(world):
    world.start()
    new = Setting("lanterns", as_whole(1, 9), "How many.", 3)
    with (
        patch.object(Curse, "settings", (*Curse.settings, new)),
        patch.object(Curse, "player_settings", (*Curse.player_settings, new)),
    ):
        world.restart()
        setup = world.game.play.setup
        kept = [world.game.options, setup, setup.entrants[0], world.game.holders["s1"]]
    assert [each.settings["lanterns"] for each in kept] == [3] * 4


class Walk:
    """Random mail, orders and edits. With `eager` a round follows each; else hardly any does."""

    def __init__(self, world, seed, eager):
        self.world, self.random, self.eager = world, Random(seed), eager
        self.entries, self.owed, self.whispers, self.edited = list(NAMES[:12]), [], {}, False
        open_game(world, seed, 12)
        world.run("01-07 23:01")
        self.address = {seat: address(holder.name) for seat, holder in world.game.holders.items()}
        self.name = {seat: holder.name for seat, holder in world.game.holders.items()}
        self.ever = {seat: {mine} for seat, mine in self.address.items()}

    def round(self):
        self.world.now -= timedelta(minutes=1)
        self.world.run()
        self.edited = False

    def play(self):
        steps = [self.vote] * 5 + [self.whisper, self.order, self.order, self.replace, self.move]
        for number in range(26):
            self.world.now += timedelta(minutes=self.random.randrange(20, 360))
            self.seat, self.other = self.random.sample(sorted(self.name), 2)
            self.random.choice(steps)(f"mark{chr(97 + number)}.")
            self.world.now += timedelta(minutes=1)
            if self.eager:
                self.round()
        self.round()

    def mail(self, text):
        self.world.send(self.address[self.seat], text, None, "Re: [cave]")

    def vote(self, mark):
        self.mail(f"VOTE {self.name[self.other]}")

    def whisper(self, mark):
        self.mail(f"WHISPER {self.name[self.other]}: {mark}")
        self.whispers[mark] = self.other

    def order(self, mark):
        who = self.name[self.seat]
        text = self.random.choice(
            ["PAUSE", "RESUME", "RESUME", "EXTEND 1h", f"VOID {who}", f"ANNOUNCE {mark}"]
        )
        self.world.host(text)
        self.owed += [(mark, seat, self.address[seat]) for seat in self.name if mark in text]

    def hand_over(self, mark):
        self.address[self.seat] = address(mark[:-1])
        self.ever[self.seat].add(self.address[self.seat])

    def replace(self, mark):
        old, self.name[self.seat] = self.name[self.seat], mark[:-1].title()
        self.hand_over(mark)
        with mailbox_down(self.world):
            self.world.host(
                f"REPLACE {old} WITH {self.name[self.seat]} <{self.address[self.seat]}>"
            )

    def move(self, mark):
        if self.edited:  # a file holds only its last edit
            self.round()
        self.hand_over(mark)
        entry = f'name = "{self.name[self.seat]}"\nemail = "{self.address[self.seat]}"'
        self.entries[int(self.seat[1:]) - 1], self.edited = entry, True
        edit(self.world, self.entries)

    def first_day(self):
        """Its votes and its deadline, and who fell."""
        log = self.world.context.store.events.after("cave", 0)
        end = next((n for n, each in enumerate(log) if each.event.type == "counted"), len(log))
        votes = [each.event for each in log[:end] if each.event.type in ("voted", "voided")]
        return votes, self.world.game.deadlines[1], self.world.names(state="paralyzed")

    def check(self):
        world, store = self.world, self.world.context.store
        assert not store.received.waiting() and not store.alerts.standing(world.now)
        got = lambda words: {mail.to for mail in world.sent if words in mail.text}  # noqa: E731
        for mark, seat, then in self.owed:
            assert then in got(mark) or then != self.address[seat], f"{mark} was lost"
        for mark, seat in self.whispers.items():
            assert got(mark) <= self.ever[seat], f"{mark} leaked"
            assert got(mark) or len(self.ever[seat]) > 1, f"{mark} was lost"
        turn = 0
        for entry in store.events.after("cave", 0):
            turn += entry.event.type == "turned"
            if entry.event.type == "voted":
                mail = store.received.get(entry.mail)
                assert mail.sender in self.ever[entry.event.data["voter"]]
                assert mail.arrived < world.game.deadlines[turn] or world.game.paused
        world.host("CANCEL")
        assert export.verify(export.export(world.context, world.game))


@pytest.mark.parametrize("seed", range(int(os.environ.get("PBM_WALK_SEEDS", "2"))))
def test_a_daemon_that_is_down_changes_no_order_no_deadline_and_no_secret(tmp_path, seed):
    days = []
    for eager in (True, False):
        with new_world(tmp_path / str(eager)) as world:
            walk = Walk(world, seed, eager)
            walk.play()
            days.append(walk.first_day())
            walk.check()
    assert days[0] == days[1] and days[0][0]
