"""A few seeds of benchmarks/faults.py, and proof that its oracle can fail."""

from datetime import timedelta
from secrets import token_bytes

import pytest

from pbm.api import Dice
from pbm.engine.game.calendar import Calendar
from pbm.rules.mafia import day
from pbm.rules.mafia.town import Town
from pbm.store.outbox import Outbox
from pbm.store.received import ReceivedMails
from tests.faults.providers import PROVIDERS, Gmail
from tests.faults.simulation import GAMES, MAFIA, SMALLEST, Simulation


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES)))
def test_a_game_survives_a_storm(tmp_path, seed, game):
    simulation = Simulation(tmp_path, seed, game)
    assert simulation.play() == []
    assert simulation.players.letters


def test_storms_bring_faults_of_many_kinds(tmp_path):
    seen = set()
    for seed in range(20):  # one short game may meet few
        (folder := tmp_path / str(seed)).mkdir()
        simulation = Simulation(folder, seed, SMALLEST)
        assert simulation.play() == []
        if len(seen := seen | set(simulation.weather.seen)) > 8:
            return
    pytest.fail(f"the storms brought only {seen}")


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_game_survives_a_provider(tmp_path, provider):
    simulation = Simulation(tmp_path, 3, SMALLEST, provider=provider)
    simulation.smtp.quota = 15
    assert simulation.play() == []
    assert simulation.weather.seen["mail dropped after 250"]


def test_the_oracle_finds_mail_that_was_dropped_for_good(tmp_path, monkeypatch):
    monkeypatch.setattr("pbm.engine.outgoing.dropped.claim", lambda *_: None)
    simulation = Simulation(tmp_path, 2, SMALLEST, provider=Gmail)
    simulation.smtp.quota = 15
    assert any("never got" in fault for fault in simulation.play())


@pytest.mark.parametrize("place", range(3, 200, 37))
def test_a_game_survives_one_crash(tmp_path, place):
    simulation = Simulation(tmp_path, 1, SMALLEST, calm=True)
    simulation.weather.fatal = place
    assert simulation.play() == []
    assert "power cut" in simulation.weather.spells


def _marked_before_sending(patch):
    unsent = Outbox.unsent
    patch.setattr(Outbox, "unsent", lambda box, id: (unsent(box, id), box.mark_sent(id, 1))[0])


def _known_by_all_bytes(patch):
    add = ReceivedMails.add
    patch.setattr(
        ReceivedMails, "add", lambda letters, _, at, raw: add(letters, raw.hex(), at, raw)
    )


def _dice_that_wander(patch):
    patch.setattr(
        Dice, "__init__", lambda dice, _, new=Dice.__init__: new(dice, token_bytes().hex())
    )


def _no_regard_for_held_copies(patch):
    patch.setattr(Outbox, "untried", lambda *_: False)
    patch.setattr(Calendar, "too_near", lambda *_: False)


def _stamps_read_early(patch):
    add = ReceivedMails.add
    early = timedelta(seconds=2)
    patch.setattr(
        ReceivedMails, "add", lambda letters, id, at, raw: add(letters, id, at - early, raw)
    )


def _no_margin(patch):
    patch.setattr("pbm.engine.flow.timers.MARGIN", timedelta())


def _clock_ahead_at_a_deadline(patch):
    patch.setattr(Simulation, "keep_clock_within_limit", lambda _: None)


def _first_vote_stands(patch):
    vote = day.vote
    patch.setattr(day, "vote", lambda town, by, on: () if by in town.votes else vote(town, by, on))


def _hammer_a_vote_late(patch):
    patch.setattr(Town, "majority", property(lambda town: len(town.living) // 2 + 2))


@pytest.mark.parametrize(
    ("plant", "finding", "first_seed"),
    [
        (_no_margin, "in time, but not counted", 4),
        (_stamps_read_early, "counted, but late", 0),
        (_marked_before_sending, "never got", 1),
        (_known_by_all_bytes, "under another Message-ID", 0),
        (_dice_that_wander, "draws: ", 0),
        (_no_regard_for_held_copies, "heard of turn", 0),
        (_clock_ahead_at_a_deadline, "but players were told", 23),
        (_first_vote_stands, "has the tally", 0),
        (_hammer_a_vote_late, "wrong about the hammer", 0),
    ],
)
def test_the_oracle_finds_a_planted_fault(tmp_path, monkeypatch, plant, finding, first_seed):
    plant(monkeypatch)
    game = MAFIA if plant in (_first_vote_stands, _hammer_a_vote_late) else SMALLEST
    # Not every storm brings out a given fault, and a change to the engine shifts the storms.
    for seed in range(first_seed, first_seed + 60):
        (folder := tmp_path / str(seed)).mkdir()
        if any(finding in fault for fault in Simulation(folder, seed, game).play()):
            return
    pytest.fail("the oracle found nothing")


def test_a_notice_that_is_read_after_a_long_outage_still_counts(tmp_path):
    simulation = Simulation(tmp_path, 2, SMALLEST, calm=True, provider=Gmail)
    simulation.smtp.quota, weather, take = 15, simulation.weather, simulation.smtp.take

    def take_and_go_dark(copy, raw):
        take(copy, raw)
        if simulation.smtp.notices:
            weather.spells.setdefault("power cut", weather.now + timedelta(days=8))
            simulation.smtp.quota = 1000

    simulation.smtp.take = take_and_go_dark
    assert [fault for fault in simulation.play() if fault.startswith("mail")] == []
    assert weather.seen["power cut"]
