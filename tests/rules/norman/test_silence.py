"""Whoever goes quiet or leaves, the heist ends."""

import json
from datetime import timedelta

import pytest

from pbm.rules.norman import Norman
from pbm.rules.norman.state import Action
from tests.rules.norman.coat import FAIL, GM, Coat
from tests.rules.table import NAMES, Table

TALK = "Human Dialog by Ada, Bram, Cleo"


def without(*silent):
    class Quiet(Norman):
        def bot(self, state, seat, names, random):
            return [] if seat in silent else super().bot(state, seat, names, random)

    return Quiet()


@pytest.mark.parametrize("players", Norman.players)
@pytest.mark.parametrize("seed", "abc")
def test_bots_finish_a_heist_that_verifies(players, seed):
    table = Table(Norman(), players, seed=seed, narrate_each=seed == "c").play_out()
    assert table.state.result in ("won", "lost")
    assert not {"no_plan", "lapsed"} & {event.type for event in table.events}
    assert table.verifies()
    status = table.rules.status(table.state, table.names, spoilers=False)
    assert json.loads(json.dumps(vars(status)))["game"]["result"] == table.state.result


@pytest.mark.parametrize("players", [3, 5, 8])
@pytest.mark.parametrize("silent", NAMES[:3])
def test_a_heist_in_which_one_player_never_writes_is_still_decided(players, silent):
    table = Table(without(silent), players, seed=silent).play_out()
    assert table.state.result in ("won", "lost")
    assert table.verifies()


@pytest.mark.parametrize(
    ("silent", "why", "capers"), [([GM], "no_rulings", 3), ([GM, *NAMES], "no_plans", 1)]
)
def test_three_silences_in_a_row_end_the_heist_undecided(silent, why, capers):
    table = Table(without(*silent), 5, narrate_each=True).play_out()
    assert table.events[-1].data == {"result": "undecided", "why": why}
    assert len(table.state.capers) == capers


def test_an_answer_breaks_a_run_of_silences():
    coat = Coat(3)
    for answer in (None, None, "RULING FAILURE", None, None):
        coat.expire()
        coat.expire()
        coat.plan(TALK)
        coat.write(GM, answer) if answer else coat.expire()
    assert coat.wait.phase == "Caper 6"


def test_a_silent_leader_loses_the_lead_and_the_next_gets_a_full_wait():
    coat = Coat()
    wait = coat.wait
    coat.expire()
    assert (coat.wait.phase, coat.wait.awaited) == ("Caper 1", {"Bram"})
    assert not coat.same_wait(wait)


@pytest.mark.parametrize(("failures", "met"), [(1, True), (2, False)])
def test_without_a_ruling_a_caper_succeeds_if_most_of_its_actions_did(failures, met):
    coat = Coat(3)
    coat.load(*FAIL * failures)
    coat.plan(TALK, TALK, "Thumbs by Ada", goal="get in, and (quietly) out again")
    coat.expire()
    prize = Action("Arm", 2, "Firm Handshake", "Greet a human with the claws in.")
    assert (coat.state.actions[4:], coat.state.leader) == (
        ([prize], "Ada") if met else ([], "Bram")
    )


def test_an_unnamed_action_never_takes_anothers_name():
    coat = Coat(3)
    for _ in range(2):
        coat.plan(TALK)
        coat.expire()
    assert [action.name for action in coat.state.actions[4:]] == ["Small Talk", "Knowing Nod"]


def test_the_dice_stop_waiting_for_a_quiet_player_until_they_write():
    coat, first_waits = Coat(4), []
    for caper in range(4):
        if caper == 3:
            coat.step({"kind": "posted", "seat": "Dov"})
        coat.plan(TALK)
        first_waits.append(coat.wait.timer)
        while coat.wait.timer == "hold":
            coat.expire()
        coat.write(GM, f"RULING SUCCESS\nNEW ACTION Arm Trick {caper}: Wave")
    assert first_waits == ["hold", "ruling", "ruling", "hold"]


def test_a_leader_who_leaves_hands_on_the_lead_with_a_new_deadline():
    coat = Coat()
    wait = coat.wait
    coat.step({"kind": "remove", "seat": "Ada"})
    assert coat.wait.awaited == {"Bram"} and not coat.same_wait(wait)
    assert coat.rules.removed(coat.state, "Ada") and not coat.rules.removed(coat.state, GM)


def test_a_fixed_plan_outlives_its_performer():
    coat = Coat()
    coat.plan("Thumbs by Dov")
    coat.step({"kind": "remove", "seat": "Dov"})
    coat.all_pass()
    takers = [{test["seat"] for test in roll["tests"]} for roll in coat.told("rolled")]
    assert takers[:2] == [{"Dov"}, {"Ada", "Bram", "Cleo", "Edda"}]


def test_a_player_who_leaves_cannot_be_elected():
    coat = Coat(elect=False)
    coat.write("Ada", "VOTE Dov")
    coat.step({"kind": "remove", "seat": "Dov"})
    assert coat.write("Bram", "VOTE Dov") == ["not_in_crew"]
    assert "Ada" in coat.wait.awaited


def test_fewer_than_three_cannot_go_on():
    coat = Coat(4)
    for seat in ("Ada", "Cleo", "Dov"):
        coat.step({"kind": "remove", "seat": seat})
    assert (coat.wait, coat.told("ended")) == (None, [{"result": "undecided", "why": "too_few"}])


def test_turn_length_paces_every_wait():
    coat = Coat(turn_length="2h")
    paces = coat.rules.paces(coat.state.settings)
    waits = coat.rules.calendar(coat.state.settings)
    assert {paces[wait.timer].length for wait in waits} == {timedelta(hours=2)}
