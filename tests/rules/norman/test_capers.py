"""Mischief, great ideas and rulings."""

import pytest

from tests.rules.norman.coat import FAIL, GM, PASS, Coat

WALK, THUMBS = "Normal Walk by Ada, Bram", "I Have Thumbs by Cleo"
TALK = "Human Dialog by Ada, Bram, Cleo"


def pools(coat):
    return [len(roll["tests"][0]["dice"]) for roll in coat.told("rolled")]


def after_a_fall(*actions):
    coat = Coat()
    coat.plan(*actions)
    coat.load(*FAIL)
    while not coat.told("rolled"):
        coat.write(coat.state.awaited[0], "PASS")
    return coat


def ready_for_a_ruling():
    coat = Coat(3)
    coat.plan(TALK)
    return coat


def test_the_dice_wait_only_for_those_free_for_mischief():
    coat = Coat()
    coat.plan(WALK, THUMBS)
    assert coat.wait.awaited == {"Dov", "Edda"}
    assert coat.write("Cleo", "MISCHIEF Biting") == ["performing"]
    assert ready_for_a_ruling().wait.timer == "ruling"


def test_each_passed_mischief_adds_a_die_to_the_next_action_alone():
    coat = Coat(6)
    coat.plan(WALK, THUMBS)
    coat.load(1, 3, 3, 1, 2, 2)
    for seat in ("Dov", "Edda", "Femi"):
        coat.write(seat, "Mischief playing dead: I flop")
    assert [each["passed"] for each in coat.told("mischief")] == [True, True, False]
    assert pools(coat) == [3, 1, 1]


def test_a_stunt_or_a_mischief_after_the_dice_asks_the_game_master_for_an_effect():
    coat = Coat()
    coat.plan(WALK, THUMBS)
    coat.write("Dov", "STUNT Biting")
    coat.all_pass()
    coat.write("Edda", "MISCHIEF Digging - straight down")
    assert (pools(coat), coat.caper.effects_owed) == ([1, 1, 1], ["Dov", "Edda"])


def test_mischief_comes_once_a_caper_and_not_before_the_election():
    assert Coat(elect=False).write("Dov", "MISCHIEF Biting") == ["no_caper"]
    coat = Coat()
    coat.plan(WALK, THUMBS)
    assert coat.write("Dov", "MISCHIEF Biting\nSTUNT Digging") == ["mischief", "mischief_used"]


def test_failing_patience_earns_a_free_mischief_that_keeps():
    coat = Coat(3)
    coat.load(*PASS, 2, 1, 2)
    coat.plan(TALK)
    coat.write(GM, "RULING FAILURE")
    coat.plan(TALK)
    assert coat.wait.awaited == {"Bram"}
    assert coat.write("Bram", "MISCHIEF Biting\nSTUNT Biting") == ["mischief", "performing"]


def test_a_learned_trenchcoat_action_leaves_nobody_free():
    coat = ready_for_a_ruling()
    coat.write(GM, "RULING SUCCESS\nNEW ACTION Trenchcoat Boo: Lurk")
    coat.plan("Boo")
    assert coat.write("Bram", "MISCHIEF Biting") == ["performing"]


def test_the_first_great_idea_from_one_who_has_not_rolled_takes_the_lead():
    coat = after_a_fall(WALK, THUMBS)
    assert coat.wait.awaited == {"Cleo", "Dov", "Edda"}
    coat.write("Edda", "STUNT Biting")
    notes = [coat.write(seat, "TAKEOVER")[0] for seat in ("Ada", "Bram", "Edda", "Cleo", "Dov")]
    assert notes == ["already_leader", *["already_rolled"] * 2, "great_idea", "no_window"]
    assert coat.write("Ada", "NEW GOAL Run") == ["goal_is_fixed"]
    assert coat.write("Cleo", "NEW GOAL Run\nPASS") == ["new_goal", "pass"]
    assert coat.write("Cleo", "NEW GOAL Hide") == ["goal_is_fixed"]


def test_the_lead_can_change_hands_after_each_failure_even_the_last():
    coat = after_a_fall(WALK, WALK, WALK)
    for seat in ("Cleo", "Dov", "Edda"):
        rolled = len(coat.told("rolled"))
        assert coat.write(seat, "hang on a minute I have a great idea") == ["great_idea"]
        coat.load(*FAIL)
        while coat.wait.timer == "hold" and len(coat.told("rolled")) == rolled:
            coat.write(coat.state.awaited[0], "PASS")
    assert (coat.wait.timer, coat.state.leader) == ("ruling", "Edda")


def test_nobody_takes_over_before_a_failure():
    coat = Coat()
    coat.plan(WALK)
    assert coat.write("Dov", "TAKEOVER") == ["no_window"]


def test_the_dice_can_wait_for_narration_between_actions():
    coat = Coat(3, narrate_each=True)
    coat.plan(TALK, WALK, THUMBS)
    for rolled, answer in ((1, "NARRATE He speaks."), (2, "NEXT")):
        assert (len(coat.told("rolled")), coat.wait.awaited) == (rolled, {GM})
        assert coat.write(GM, "RULING SUCCESS") == ["no_ruling_due"]
        coat.write(GM, answer)
    assert coat.wait.timer == "ruling"


def test_a_new_action_may_be_named_before_the_ruling_or_until_the_next_plan():
    coat = ready_for_a_ruling()
    coat.write(GM, "Ruling: success")
    assert coat.wait.awaited == {"Ada"}
    assert coat.write(GM, "NEW ACTION Legs Get In: The same name") == ["new_action"]
    coat.write(GM, "New action: head Hello: Greet")
    coat.plan(TALK)
    coat.write(GM, "NEW ACTION Arms Wave: Greet from afar\nRULING SUCCESS")
    assert [action.name for action in coat.state.actions[4:]] == ["Hello", "Wave"]


def test_levels_stop_at_three_and_filler_does_not_hold_them_down():
    coat = ready_for_a_ruling()
    for name in ("Hello", "Howdy", "Ahoy"):
        coat.write(GM, f"RULING SUCCESS\nNEW ACTION Head {name}: Greet")
        coat.plan(f"{name} by Ada, Bram, Cleo")
    assert [action.level for action in coat.state.actions[4:]] == [2, 3, 3]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("NEW ACTION Legs normal walk: Again", "action_name"),
        ("NEW ACTION Legs Head: Confusing", "action_name"),
        ("NEW ACTION Legs Run (fast): Brackets", "action_name"),
        (f"NEW ACTION Legs {'Far' * 14}: Long", "too_long"),
        ("RULING FAILURE\nNEW ACTION Legs Run: Go", "no_prize"),
        ("NARRATE It works.\nRULING SUCCESS", "buried_order"),
        ("NARRATE ...", "blank"),
        ("NEXT", "no_hold"),
    ],
)
def test_the_game_masters_slips_are_refused(text, note):
    coat = ready_for_a_ruling()
    assert coat.write(GM, text)[-1] == note
    assert not coat.told("named") and not coat.told("narrated")


def test_one_mail_can_rule_end_the_heist_and_narrate():
    coat = ready_for_a_ruling()
    coat.write(GM, "RULING SUCCESS\nHEIST WON\nNARRATE Away!\n\nThe end.")
    assert [type for type, _ in coat.caper.story[-2:]] == ["narrated", "settled"]
    assert (coat.wait, coat.state.result) == (None, "won")
    assert coat.rules.outcome(coat.state)


@pytest.mark.parametrize(
    "talk",
    [
        "Pass the biscuits",
        "Goal achieved, I'd say",
        "Action stations!",
        "Mischief is my middle name",
        "Great idea!",
        "Hang on a minute, whose foot is that?",
        "Items like that are heavy",
        "New goal posts would help",
        "Next time, I drive",
        "Heist won, if you ask me",
        "Ruling success out would be harsh",
    ],
)
def test_table_talk_is_no_order(talk):
    coat = after_a_fall(WALK, THUMBS)
    assert coat.write("Dov", talk) == coat.write(GM, talk) == []
