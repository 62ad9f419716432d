"""The dice wait only for those who are at the table, and nobody else loses their chance."""

import pytest

from tests.rules.norman.coat import FAIL, GM, PASS, Coat

WALK, THUMBS = "Normal Walk by Ada, Bram", "I Have Thumbs by Cleo"


def talk(coat, seat):
    coat.step({"kind": "posted", "seat": seat})


@pytest.mark.parametrize("players", [3, 5, 8])
def test_a_plan_a_ruling_and_silence_take_two_waits_though_every_action_fails(players):
    coat = Coat(players, quiet=True)
    coat.load(*FAIL * 3)
    coat.plan(WALK, WALK, THUMBS)
    assert (coat.wait.timer, coat.wait.awaited) == ("ruling", {GM})
    coat.write(GM, "RULING SUCCESS")
    assert (coat.wait.phase, coat.wait.timer) == ("Caper 2", "plan")


def test_talk_holds_the_dice_for_one_caper_and_asking_for_all():
    coat = Coat(quiet=True)
    talk(coat, "Dov")
    coat.write("Edda", "WAIT FOR ME")
    for awaited in ({"Dov", "Edda"}, {"Edda"}):
        coat.plan(WALK)
        assert (coat.wait.timer, coat.wait.awaited) == ("hold", awaited)
        coat.all_pass()
        coat.write(GM, "RULING SUCCESS")


def test_whoever_lets_the_dice_wait_in_vain_is_not_awaited_again():
    coat = Coat()
    coat.plan(WALK, WALK, WALK)
    coat.load(*FAIL * 3)
    coat.expire()
    assert coat.wait.timer == "ruling"


def test_a_pass_in_advance_lasts_one_caper_outlasts_talk_and_can_be_undone():
    coat = Coat()
    for seat in ("Cleo", "Dov", "Edda"):
        assert coat.write(seat, "PASS") == ["pass_all"]
    talk(coat, "Dov")
    coat.write("Edda", "WAIT FOR ME")
    coat.plan(WALK, WALK)
    assert coat.wait.awaited == {"Edda"}
    coat.load(*FAIL)
    coat.write("Edda", "PASS ALL")
    assert coat.write("Dov", "PASS") == ["no_hold"]
    coat.write(GM, "RULING SUCCESS")
    coat.plan(WALK)
    assert coat.wait.awaited == {"Cleo", "Dov", "Edda"}


def test_a_leader_who_passes_is_told_that_the_plan_is_still_theirs():
    coat = Coat()
    for seat in ("Ada", "Bram"):
        [verdict] = coat.send(seat, "PASS ALL")
        receipt = coat.mail("receipts.txt", verdict.note, **verdict.data).text
        assert ("Leader" in receipt) == (seat == "Ada")
    assert coat.wait.awaited == {"Ada"}


def test_mischief_sent_before_the_plan_is_rolled_first_if_the_plan_allows():
    coat = Coat(quiet=True)
    for seat, skill in (("Bram", "Biting"), ("Dov", "Biting"), ("Dov", "Digging")):
        assert coat.write(seat, f"MISCHIEF {skill}") == ["readied"]
    coat.plan(WALK)
    assert [(each["seat"], each["skill"]) for each in coat.told("mischief")] == [("Dov", "Digging")]
    assert coat.told("too_busy") == [{"seat": "Bram"}]
    assert [roll["extra_dice"] for roll in coat.told("rolled")] == [1, 0, 0]
    assert coat.wait.timer == "ruling"


@pytest.mark.parametrize("actions", [[WALK], [WALK, "Patience"], [WALK, "Patience", THUMBS]])
def test_a_failed_patience_opens_the_takeover(actions):
    coat = Coat(quiet=True)
    coat.load(*PASS, 1)
    coat.plan(*actions)
    assert coat.write("Bram", "TAKEOVER") == ["already_rolled"]
    assert coat.write("Cleo", "TAKEOVER") == ["great_idea"]
    assert coat.write("Dov", "TAKEOVER") == ["no_window"]


def test_a_failed_patience_stops_the_dice_for_those_at_the_table():
    coat = Coat(3)
    coat.load(1)
    coat.plan("Patience", "Human Dialog by Ada, Bram, Cleo")
    assert (coat.wait.timer, coat.wait.awaited) == ("hold", {"Ada", "Bram", "Cleo"})
    assert coat.write("Bram", "TAKEOVER") == ["great_idea"]


def test_a_goal_changed_before_the_ruling_is_put_to_the_game_master_afresh():
    coat = Coat(quiet=True)
    coat.load(*FAIL)
    coat.plan(WALK)
    wait = coat.wait
    coat.write("Dov", "TAKEOVER\nNEW GOAL Crawl in")
    assert not coat.same_wait(wait) and not coat.told("settled")
    assert (coat.wait.awaited, coat.caper.goal) == ({GM}, "Crawl in")


def test_a_plan_that_the_first_release_stored_is_played_as_it_was_then():
    coat = Coat(quiet=True)
    [verdict] = Coat().send("Ada", f"GOAL: Get in\nACTION 1: Patience\nACTION 2: {WALK}")
    stored = {key: verdict.args[key] for key in ("goal", "steps")}
    coat.step({"kind": "order", "form": "plan", "seat": "Ada", "args": stored})
    coat.expire()
    assert coat.wait.awaited == {"Cleo", "Dov", "Edda"}
    coat.load(1)
    coat.expire()
    assert coat.write("Dov", "TAKEOVER") == ["already_rolled"]
